// How a team reads a row in packs, wherever the row starts and ends.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>
#include "hipify_support/half_compare.h"

#include <cstdint>
#include <type_traits>

#include "kernel_platform.h"
#include "packs.cuh"

namespace kernels {
namespace {

enum class Access {
  kVectors,   // Every row is whole, aligned vectors.
  kRagged,    // A row is a body of vectors, and a few single elements at each end.
  kElements,  // Rows are too short for a body to pay.
};

template <typename T, Access kAccess>
constexpr int kPackWidth = kAccess == Access::kElements ? 1 : kVectorWidth<T>;

// A ragged body is aligned in the row that is written. Other rows may have to be read in words,
// which reach up to this many elements beyond it; so each end keeps at least as many.
template <typename T>
constexpr int kShortestEnd = sizeof(uint32_t) / sizeof(T) - 1;

// Each thread takes at most one element of the ends.
template <typename T>
constexpr int kSmallestRaggedTeam = 2 * (kShortestEnd<T> + kVectorWidth<T> - 1);

template <typename T>
__device__ __forceinline__ unsigned ragged_head(const T* row) {
  return kShortestEnd<T> +
         (kVectorBytes - misalignment(row + kShortestEnd<T>)) % kVectorBytes / sizeof(T);
}

// Splits `cols` columns, or none, of `row`.
template <typename T, Access kAccess>
struct RowCut {
  __device__ RowCut(const T* row, unsigned cols) : body(cols) {
    if (kAccess != Access::kRagged || cols == 0) return;
    head = ragged_head(row);
    body = (cols - head - kShortestEnd<T>) / kVectorWidth<T> * kVectorWidth<T>;
    has_single = threadIdx.x < cols - body;
    single = threadIdx.x < head ? threadIdx.x : threadIdx.x + body;
  }

  unsigned head = 0, body;  // Counts of columns.
  bool has_single = false;
  unsigned single = 0;  // The column of this thread's element of the ends.
};

// Elements as they are in memory. Halves stay two to a register until they are used.
template <typename T, int kWidth>
struct Values {
  static constexpr int kCount = kWidth;

  __device__ static Values read(const T* from) { return {*reinterpret_cast<const uint4*>(from)}; }

  // As bits, since conversions to T are no constant expressions.
  __device__ static Values ones() {
    constexpr uint32_t kWord = sizeof(T) == 4              ? 0x3f800000
                               : std::is_same_v<T, __half> ? 0x3c003c00
                                                           : 0x3f803f80;
    return {make_uint4(kWord, kWord, kWord, kWord)};
  }

  __device__ __forceinline__ float operator[](int i) const {
    const uint32_t words[] = {bits.x, bits.y, bits.z, bits.w}, word = words[i * sizeof(T) / 4];
    const uint16_t half = i % 2 ? word >> 16 : word;
    if constexpr (std::is_same_v<T, __half>) return __half2float(__ushort_as_half(half));
    if constexpr (std::is_same_v<T, BFloat16>) return __bfloat162float(__ushort_as_bfloat16(half));
    return __uint_as_float(word);
  }

  uint4 bits;
};

template <typename T>
struct Values<T, 1> {
  static constexpr int kCount = 1;

  __device__ static Values read(const T* from) { return {*from}; }
  __device__ static Values ones() { return {T(1.0f)}; }
  __device__ __forceinline__ float operator[](int) const { return float(value); }

  T value;
};

// Reads packs of a body. That of a ragged row may be aligned otherwise than the one that is
// written.
template <typename T, Access kAccess>
class BodyReader {
 public:
  static constexpr int kWidth = kPackWidth<T, kAccess>;
  using Held = Values<T, kWidth>;

  // A null row is for read_or only.
  __device__ BodyReader(const T* row, unsigned head)
      : present_(row != nullptr), body_(row + head) {}

  __device__ bool is_aligned() const { return kAccess != Access::kRagged || !misalignment(body_); }

  __device__ __forceinline__ Held read_aligned(unsigned col) const {
    return Held::read(body_ + col);
  }

  // Words measured faster than picking a pack out of the two vectors around it.
  __device__ __forceinline__ Held read(unsigned col) const {
    if constexpr (kAccess == Access::kRagged) {
      const unsigned odd = sizeof(T) == 2 ? misalignment(body_) / 2 % 2 : 0;
      const uint32_t* const words = reinterpret_cast<const uint32_t*>(body_ - odd + col);
      const uint32_t last = odd ? words[4] : 0;
      auto join = [&](uint32_t low, uint32_t high) {
        return sizeof(T) == 2 ? __funnelshift_r(low, high, 16 * odd) : low;
      };
      return {make_uint4(join(words[0], words[1]), join(words[1], words[2]),
                         join(words[2], words[3]), join(words[3], last))};
    } else {
      return read_aligned(col);
    }
  }

  __device__ __forceinline__ Held read_or(unsigned col, Held absent) const {
    return present_ ? read(col) : absent;
  }

 private:
  bool present_;
  const T* body_;
};

// Has the L2 cache fetch what is at an address, which takes no register.
__device__ __forceinline__ void prefetch(const void* address) {
#ifdef __HIP_PLATFORM_AMD__
  {
    (void)(address);
  }
#else
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
#endif
}

}  // namespace
}  // namespace kernels
