// The AMD side of wmma.h: multiplying fragments. The matrix cores do it where they have the type, and
// otherwise shuffles and scalar arithmetic.
#pragma once

#include "matrix_product.h"
#include "wmma_fragments.h"

namespace hipify {
namespace nvcuda {
namespace wmma {
namespace wmma_detail {

// The type that a sum is kept in until its one rounding.
template <class T>
__device__ T widen(T value) {
  return value;
}
__device__ inline float widen(__half value) { return __half2float(value); }
__device__ inline float widen(__hip_bfloat16 value) { return __bfloat162float(value); }
__device__ inline long long widen(int value) { return value; }

// `finite` is CUDA's `satf`.
__device__ inline void narrow(double& into, double sum, bool) { into = sum; }
__device__ inline float clamp(float sum, float limit) {
  return sum != sum ? 0 : sum > limit ? limit : sum < -limit ? -limit : sum;
}
__device__ inline void narrow(float& into, float sum, bool finite) {
  into = finite ? clamp(sum, __FLT_MAX__) : sum;
}
__device__ inline void narrow(__half& into, float sum, bool finite) {
  into = __float2half(finite ? clamp(sum, 65504.f) : sum);
}
__device__ inline void narrow(int& into, long long sum, bool finite) {
  into = !finite || sum == int(sum) ? int(sum) : sum > 0 ? __INT_MAX__ : -__INT_MAX__ - 1;
}

// The product of two stored elements; for packed ones, the sum of their products.
template <class T>
struct Product {
  __device__ auto operator()(T a, T b) const { return widen(a) * widen(b); }
};
template <>
struct Product<precision::tf32> {
  __device__ static float cut(float x) { return __uint_as_float(__float_as_uint(x) & ~0x1fffu); }
  __device__ float operator()(float a, float b) const { return cut(a) * cut(b); }
};
template <class Stored>
struct NibbleProduct {
  __device__ static int nibble(Stored word, int i) { return Stored(unsigned(word) << 4 * i) >> 28; }
  __device__ int operator()(Stored a, Stored b) const {
    int sum = 0;
    for (int i = 0; i < 8; ++i) sum += nibble(a, i) * nibble(b, i);
    return sum;
  }
};
template <>
struct Product<experimental::precision::u4> : NibbleProduct<unsigned> {};
template <>
struct Product<experimental::precision::s4> : NibbleProduct<int> {};

struct BitProduct {
  experimental::bmmaBitOp operation;
  __device__ int operator()(unsigned a, unsigned b) const {
    return __builtin_popcount(operation == experimental::bmmaBitOpXOR ? a ^ b : a & b);
  }
};

// The lane's sums pair lines of `own`, which its four neighbours hold, with lines of `cross`.
template <class Sums, class Own, class Cross, class Sum, int Count, class OwnElements,
          class CrossElements, class Multiply>
__device__ __forceinline__ void add_products(Sum (&sums)[Count], const OwnElements& own,
                                             const CrossElements& cross, Multiply multiply) {
#pragma nounroll
  for (int holder = 0; holder < 4; ++holder) {
    const OwnElements line = warp_detail::read(own, lane_id() / 4 * 4 + holder);
    const CrossElements pair[2] = {warp_detail::read(cross, lane_id() % 4 * 8 + holder),
                                   warp_detail::read(cross, lane_id() % 4 * 8 + 4 + holder)};
#pragma unroll
    for (int i = 0; i < Count; ++i)
#pragma unroll
      for (int step = 0; step < Own::per_line; ++step)
        sums[i] += multiply(line.x[Own::index(Sums::band(i), step)],
                            pair[i % 2].x[Cross::index(Sums::cross_band(i), step)]);
  }
}

// A fragment without its repeated elements.
template <class Places, class Fragment>
__device__ __forceinline__ auto distinct(const Fragment& whole) {
  struct {
    typename Places::Stored x[Places::distinct];
  } part;
#pragma unroll
  for (int i = 0; i < Places::distinct; ++i) part.x[i] = whole.x[i];
  return part;
}

template <int kM, int kN, int kK, class T, class D, class A, class B, class C, class Multiply>
__device__ __forceinline__ void multiply_add(D& d, const A& a, const B& b, const C& c,
                                             Multiply multiply, bool finite) {
  using Sums = SumLayout<kM, kN>;
  using Rows = LayoutOf<matrix_a, kM, kN, kK, T>;
  using Columns = LayoutOf<matrix_b, kM, kN, kK, T>;
  decltype(widen(c.x[0])) sums[kM * kN / 32];
#pragma unroll
  for (int i = 0; i < kM * kN / 32; ++i) sums[i] = widen(c.x[i]);
  if (Sums::transposed)
    add_products<Sums, Columns, Rows>(sums, distinct<Columns>(b), distinct<Rows>(a), multiply);
  else
    add_products<Sums, Rows, Columns>(sums, distinct<Rows>(a), distinct<Columns>(b), multiply);
#pragma unroll
  for (int i = 0; i < kM * kN / 32; ++i) narrow(d.x[i], sums[i], finite);
}

template <matrix::Format kFormat>
using Named = std::integral_constant<matrix::Format, kFormat>;
__device__ Named<matrix::Format::f16> format_of(__half*);
__device__ Named<matrix::Format::bf16> format_of(__hip_bfloat16*);
__device__ Named<matrix::Format::tf32> format_of(precision::tf32*);
__device__ Named<matrix::Format::s8> format_of(signed char*);
__device__ Named<matrix::Format::u8> format_of(unsigned char*);
__device__ Named<matrix::Format::s4> format_of(experimental::precision::s4*);
__device__ Named<matrix::Format::u4> format_of(experimental::precision::u4*);

// A lane's share of the lines of one band.
template <class Places, class Fragment>
__device__ __forceinline__ auto words_of(const Fragment& whole, int band) {
  matrix::Words<Places::per_line / Places::run> words;
#pragma unroll
  for (int i = 0; i < Places::per_line / Places::run; ++i)
    __builtin_memcpy(&words.at[i], &whole.x[Places::index(band, i * Places::run)], sizeof(matrix::Word));
  return words;
}

// A product is made of tiles of 16 lines of `own` and 8 of `cross`, and each has four of the sums.
template <matrix::Format kFormat, class Own, class Cross, class D, class OwnElements, class CrossElements, class C>
__device__ __forceinline__ void add_tiles(D& d, const OwnElements& own, const CrossElements& cross, const C& c,
                                          bool finite) {
  constexpr int tile_bands = Own::bands == 1 ? 1 : 2;
#pragma unroll
  for (int band = 0; band < Own::bands * Cross::bands; band += tile_bands) {
    const auto products = matrix::tile_product<kFormat, kFormat>(words_of<Own>(own, band % Own::bands),
                                                                 words_of<Own>(own, band % Own::bands + tile_bands - 1),
                                                                 words_of<Cross>(cross, band / Own::bands));
    matrix::Product<kFormat> sums;
#pragma unroll
    for (int i = 0; i < 4; ++i) sums[i] = widen(c.x[2 * band + i % (2 * tile_bands)]);
    sums = matrix::accumulate(sums, products, finite);
#pragma unroll
    for (int i = 0; i < 2 * tile_bands; ++i) narrow(d.x[2 * band + i], sums[i], finite);
  }
}

template <int kM, int kN, int kK, class T, class D, class A, class B, class C>
__device__ __forceinline__ void multiply_add_as(T* type, D& d, const A& a, const B& b, const C& c, bool finite) {
  constexpr matrix::Format format = decltype(format_of(type))::value;
  using Rows = LayoutOf<matrix_a, kM, kN, kK, T>;
  using Columns = LayoutOf<matrix_b, kM, kN, kK, T>;
  if (!matrix::HasCores<matrix::ElementOf<format, format>>::value)
    multiply_add<kM, kN, kK, T>(d, a, b, c, Product<T>(), finite);
  else if (SumLayout<kM, kN>::transposed)
    add_tiles<format, Columns, Rows>(d, b, a, c, finite);
  else
    add_tiles<format, Rows, Columns>(d, a, b, c, finite);
}
template <int kM, int kN, int kK, class D, class A, class B, class C>
__device__ __forceinline__ void multiply_add_as(double*, D& d, const A& a, const B& b, const C& c, bool) {
  const auto sums = matrix::add_double_product(a.x[0], b.x[0], matrix::Vector<double, 2>{c.x[0], c.x[1]});
  d.x[0] = sums[0], d.x[1] = sums[1];
}

}  // namespace wmma_detail

template <int kM, int kN, int kK, class T, class D, class C, class LayoutA, class LayoutB>
HIPIFY_MATRIX_ENTRY void mma_sync(fragment<accumulator, kM, kN, kK, D>& d,
                                  const fragment<matrix_a, kM, kN, kK, T, LayoutA>& a,
                                  const fragment<matrix_b, kM, kN, kK, T, LayoutB>& b,
                                  const fragment<accumulator, kM, kN, kK, C>& c, bool finite = false) {
  wmma_detail::multiply_add_as<kM, kN, kK>(static_cast<T*>(nullptr), d, a, b, c, finite);
}

__device__ inline void bmma_sync(
    fragment<accumulator, 8, 8, 128, int>& d,
    const fragment<matrix_a, 8, 8, 128, experimental::precision::b1, row_major>& a,
    const fragment<matrix_b, 8, 8, 128, experimental::precision::b1, col_major>& b,
    const fragment<accumulator, 8, 8, 128, int>& c,
    experimental::bmmaBitOp operation = experimental::bmmaBitOpXOR,
    experimental::bmmaAccumulateOp = experimental::bmmaAccumulateOpPOPC) {
  wmma_detail::multiply_add<8, 8, 128, experimental::precision::b1>(
      d, a, b, c, wmma_detail::BitProduct{operation}, false);
}

}  // namespace wmma
}  // namespace nvcuda
}  // namespace hipify
