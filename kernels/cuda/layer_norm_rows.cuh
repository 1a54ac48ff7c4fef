// How a team reads a row in packs, wherever the row starts and ends.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include <cstdint>
#include <type_traits>

#include "kernel_platform.h"
#include "packs.cuh"

namespace kernels {
namespace {

enum class Access {
  kVectors,  // Every row is whole, aligned vectors.
  kRagged,   // A row is a body of vectors, and a few single elements at each end.
};

// The columns of this block's part. Parts start at whole vectors, and differ by at most one.
template <typename T>
struct Part {
  __device__ Part(unsigned row_cols, unsigned parts) {
    const unsigned part = blockIdx.x % parts, vectors = row_cols / kVectorWidth<T>;
    const unsigned each = vectors / parts, longer = vectors % parts;
    first = (part * each + (part < longer ? part : longer)) * kVectorWidth<T>;
    cols = part == parts - 1 ? row_cols - first : (each + (part < longer)) * kVectorWidth<T>;
  }

  unsigned first, cols;
};

// A ragged body is aligned in the row that is written. Other rows may have to be read in words,
// which reach up to this many elements beyond it; so each end keeps at least as many.
template <typename T>
constexpr int kShortestEnd = sizeof(uint32_t) / sizeof(T) - 1;

// Each thread takes at most one element of the ends.
template <typename T>
constexpr int kSmallestRaggedTeam = 2 * (kShortestEnd<T> + kVectorWidth<T> - 1);

// Splits `cols` columns, or none, of `row`.
template <typename T, Access kAccess>
struct RowCut {
  __device__ RowCut(const T* row, unsigned cols) : body(cols) {
    if (kAccess != Access::kRagged || cols == 0) return;
    head = kShortestEnd<T> + elements_before_vector(row + kShortestEnd<T>);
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
    if constexpr (std::is_same_v<T, __half>)
      return __half2float(__ushort_as_half(i % 2 ? word >> 16 : word));
    if constexpr (std::is_same_v<T, BFloat16>)
      return __uint_as_float(i % 2 ? word & 0xffff0000 : word << 16);
    return __uint_as_float(word);
  }

  // Stops the compiler from keeping halves as floats, in twice the registers, for a later use.
  __device__ __forceinline__ void forget_floats() {
    if (sizeof(T) == 2) asm volatile("" : "+r"(bits.x), "+r"(bits.y), "+r"(bits.z), "+r"(bits.w));
  }

  uint4 bits;
};

template <typename T>
struct Values<T, 1> {
  static constexpr int kCount = 1;

  __device__ static Values read(const T* from) { return {*from}; }
  __device__ static Values read_or(const T* row, unsigned col, float absent) {
    return {row ? row[col] : T(absent)};
  }
  __device__ __forceinline__ float operator[](int) const { return float(value); }

  T value;
};

// Has the L2 cache fetch what is at an address, which takes no register.
__device__ __forceinline__ void prefetch_line(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(address));
}

// Reads the words from kFirst to kEnd past a 16-byte boundary, in as few loads as reach no others.
template <int kFirst, int kEnd>
__device__ __forceinline__ void read_words(const uint32_t* boundary, uint32_t (&words)[8]) {
  if constexpr (kFirst < kEnd) {
    constexpr int kLeft = kEnd - kFirst;
    constexpr int kRun = kFirst % 4 == 0 && kLeft >= 4 ? 4 : kFirst % 2 == 0 && kLeft >= 2 ? 2 : 1;
    const Pack<uint32_t, kRun> run = load<kRun>(boundary + kFirst);
#pragma unroll
    for (int i = 0; i < kRun; ++i) words[kFirst + i] = run.at[i];
    read_words<kFirst + kRun, kEnd>(boundary, words);
  }
}

// Calls visit(value), with a value from kFirst to kEnd as a constant.
template <int kEnd, int kFirst = 0, typename Visit>
__device__ __forceinline__ void with_constant(unsigned value, Visit visit) {
  if constexpr (kEnd - kFirst == 1) {
    visit(std::integral_constant<int, kFirst>());
  } else if (value < (kFirst + kEnd) / 2) {
    with_constant<(kFirst + kEnd) / 2, kFirst>(value, visit);
  } else {
    with_constant<kEnd, (kFirst + kEnd) / 2>(value, visit);
  }
}

// Reads packs of a body. That of a ragged row may be aligned otherwise than the one that is
// written.
template <typename T, Access kAccess>
class BodyReader {
 public:
  static constexpr int kWidth = kVectorWidth<T>;
  using Held = Values<T, kWidth>;

  // A null row is for read_or only.
  __device__ BodyReader(const T* row, unsigned first)
      : present_(row != nullptr), body_(row + first) {}

  __device__ bool is_aligned() const { return kAccess != Access::kRagged || !misalignment(body_); }

  __device__ __forceinline__ Held read_aligned(unsigned col) const {
    return Held::read(body_ + col);
  }

  // The same, and leaves the L1 cache to other data.
  __device__ __forceinline__ Held read_aligned_once(unsigned col) const {
    uint4 bits;
    asm volatile("ld.global.L1::no_allocate.v4.u32 {%0, %1, %2, %3}, [%4];"
                 : "=r"(bits.x), "=r"(bits.y), "=r"(bits.z), "=r"(bits.w)
                 : "l"(body_ + col)
                 : "memory");
    return {bits};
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

  // Elements since the last 16-byte boundary.
  __device__ unsigned phase() const { return misalignment(body_) / sizeof(T); }

  // Takes half as many loads as `read`.
  template <int kPhase>
  __device__ __forceinline__ Held read_in_phase(unsigned col) const {
    constexpr int kFirst = kPhase * sizeof(T) / 4, kOdd = kPhase * sizeof(T) / 2 % 2;
    uint32_t words[8];
    read_words<kFirst, kFirst + 4 + kOdd>(reinterpret_cast<const uint32_t*>(body_ - kPhase + col),
                                          words);
    auto word = [&](int i) { return kOdd ? words[i] >> 16 | words[i + kOdd] << 16 : words[i]; };
    return {make_uint4(word(kFirst), word(kFirst + 1), word(kFirst + 2), word(kFirst + 3))};
  }

  __device__ __forceinline__ Held read_or(unsigned col, Held absent) const {
    return present_ ? read(col) : absent;
  }

 private:
  bool present_;
  const T* body_;
};

}  // namespace
}  // namespace kernels
