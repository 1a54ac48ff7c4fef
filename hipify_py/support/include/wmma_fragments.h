// The AMD side of wmma.h: fragments, and moving them to and from memory. CUDA leaves open which
// lane holds which element, yet code relies on it, so the layouts are those of sm_90.
#pragma once

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include <type_traits>

#include "warp.h"

namespace hipify {
namespace nvcuda {
namespace wmma {

struct row_major;
struct col_major;
struct matrix_a;
struct matrix_b;
struct accumulator;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}

namespace experimental {
namespace precision {
struct u4;
struct s4;
struct b1;
}  // namespace precision
enum bmmaBitOp { bmmaBitOpXOR = 1, bmmaBitOpAND = 2 };
enum bmmaAccumulateOp { bmmaAccumulateOpPOPC = 1 };
}  // namespace experimental

// Rounds to ten fraction bits, with ties away from zero.
__device__ inline float __float_to_tf32(float value) {
  const unsigned bits = __float_as_uint(value);
  return __uint_as_float((value != value ? bits : bits + 0x1000) & ~0x1fffu);
}

namespace wmma_detail {

// How an element type is stored: `packed` elements share one `Stored`.
template <class Stored, int Packed = 1>
struct StoredAs {
  using type = Stored;
  static constexpr int packed = Packed;
};
template <class T>
struct Storage : StoredAs<T> {};
template <>
struct Storage<precision::tf32> : StoredAs<float> {};
template <>
struct Storage<experimental::precision::u4> : StoredAs<unsigned, 8> {};
template <>
struct Storage<experimental::precision::s4> : StoredAs<int, 8> {};
template <>
struct Storage<experimental::precision::b1> : StoredAs<unsigned, 32> {};

template <class T, int Count>
struct alignas(8) Elements {
  using element_type = T;
  using storage_element_type = typename Storage<T>::type;
  enum { num_elements = Count * Storage<T>::packed, num_storage_elements = Count };
  storage_element_type x[Count];
};

// An operand has `Lines` rows (A) or columns (B) of depth K. Four neighbouring lanes share every
// eighth line, and take turns along it in runs of 32 bits. `Paired` alternates the runs of two
// lines.
template <class T, int Lines, int kK, bool Paired>
struct OperandLayout {
  using Stored = typename Storage<T>::type;
  static constexpr int bands = Lines / 8;
  static constexpr int run = sizeof(Stored) < 4 ? 4 / sizeof(Stored) : 1;
  static constexpr int per_line = kK / Storage<T>::packed / 4;
  static constexpr int distinct = bands * per_line;
  // Half fragments always have 16 elements, and repeat themselves to fill them.
  static constexpr int count = std::is_same<T, __half>::value ? 16 : distinct;

  // Where a lane keeps the `step`th of its elements of a line.
  __device__ static constexpr int index(int band, int step) {
    return Paired ? band / 2 * 2 * per_line + (step / run * 2 + band % 2) * run + step % run
                  : band * per_line + step;
  }
  __device__ static int depth(int step) {
    return (step / run * 4 + lane_id() % 4) * run + step % run;
  }
};

template <class Use, int kM, int kN, int kK, class T>
using LayoutOf =
    std::conditional_t<std::is_same<Use, matrix_a>::value, OperandLayout<T, kM, kK, (kM > 8)>,
                       OperandLayout<T, kN, kK, kN == 32>>;

// A lane holds pairs of neighbours. They lie along a row, or along a column in the 8 x 32 shape.
template <int kM, int kN>
struct SumLayout {
  static constexpr bool transposed = kM < kN;
  static constexpr int bands = (transposed ? kN : kM) / 8;

  __device__ static constexpr int band(int index) { return index / 2 % bands; }
  __device__ static constexpr int cross_band(int index) { return index / 2 / bands; }
  __device__ static size_t offset(int index, unsigned stride, layout_t layout) {
    const size_t line = band(index) * 8 + lane_id() / 4;
    const size_t cross = cross_band(index) * 8 + lane_id() % 4 * 2 + index % 2;
    return (layout == mem_row_major) != transposed ? line * stride + cross : cross * stride + line;
  }
};

// Copies of the low bits of `value`, side by side.
template <class Stored, int Packed>
struct Repeat {
  __device__ static Stored of(Stored value) {
    constexpr unsigned field = (1u << 32 / Packed) - 1;
    return (value & field) * (~0u / field);
  }
};
template <class Stored>
struct Repeat<Stored, 1> {
  __device__ static Stored of(Stored value) { return value; }
};

}  // namespace wmma_detail

template <class Use, int kM, int kN, int kK, class T, class Layout = void>
class fragment : public wmma_detail::Elements<T, wmma_detail::LayoutOf<Use, kM, kN, kK, T>::count> {};

template <int kM, int kN, int kK, class T>
class fragment<accumulator, kM, kN, kK, T, void> : public wmma_detail::Elements<T, kM * kN / 32> {};

template <class T, int Count>
__device__ void fill_fragment(wmma_detail::Elements<T, Count>& into,
                              const typename wmma_detail::Storage<T>::type& value) {
  using Storage = wmma_detail::Storage<T>;
#pragma unroll
  for (int i = 0; i < Count; ++i)
    into.x[i] = wmma_detail::Repeat<typename Storage::type, Storage::packed>::of(value);
}

template <class Use, int kM, int kN, int kK, class T, class Layout>
__device__ void load_matrix_sync(fragment<Use, kM, kN, kK, T, Layout>& into, const void* memory,
                                 unsigned stride) {
  using Places = wmma_detail::LayoutOf<Use, kM, kN, kK, T>;
  constexpr bool lines_are_contiguous =
      std::is_same<Use, matrix_a>::value == std::is_same<Layout, row_major>::value;
  const auto* const from = static_cast<const typename Places::Stored*>(memory);
  stride /= wmma_detail::Storage<T>::packed;
  syncwarp();
  // CUDA has every line start at a multiple of 16 bytes, so a run along it is an aligned word.
  constexpr int together = lines_are_contiguous ? Places::run : 1;
  constexpr size_t bytes = together * sizeof(*from);
#pragma unroll
  for (int i = 0; i < Places::distinct; i += together) {
    const int band = i / Places::per_line, step = i % Places::per_line;
    const size_t line = band * 8 + lane_id() / 4, depth = Places::depth(step);
    const auto* const first = from + (lines_are_contiguous ? line * stride + depth : depth * stride + line);
    __builtin_memcpy(static_cast<void*>(&into.x[Places::index(band, step)]), __builtin_assume_aligned(first, bytes), bytes);
  }
#pragma unroll
  for (int i = Places::distinct; i < Places::count; ++i) into.x[i] = into.x[i - Places::distinct];
  syncwarp();
}

template <int kM, int kN, int kK, class T>
__device__ void load_matrix_sync(fragment<accumulator, kM, kN, kK, T>& into,
                                 const typename wmma_detail::Storage<T>::type* memory,
                                 unsigned stride, layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < kM * kN / 32; ++i)
    into.x[i] = memory[wmma_detail::SumLayout<kM, kN>::offset(i, stride, layout)];
  syncwarp();
}

template <int kM, int kN, int kK, class T>
__device__ void store_matrix_sync(typename wmma_detail::Storage<T>::type* memory,
                                  const fragment<accumulator, kM, kN, kK, T>& from, unsigned stride,
                                  layout_t layout) {
  syncwarp();
#pragma unroll
  for (int i = 0; i < kM * kN / 32; ++i)
    memory[wmma_detail::SumLayout<kM, kN>::offset(i, stride, layout)] = from.x[i];
  syncwarp();
}

}  // namespace wmma
}  // namespace nvcuda
}  // namespace hipify
