// PTX's `mma.sync`. Registers come in the instruction's order.
#pragma once

#include "ptx.h"

#ifdef __HIP__
#include "matrix_product.h"

namespace hipify {
namespace ptx {

using MmaFormat = matrix::Format;

namespace mma_detail {

// Accumulators in single precision. Halves come two to a register.
template <int kN>
HIPIFY_PTX_FUNCTION Vector<float, kN> as_floats(Vector<float, kN> sums) {
  return sums;
}
template <int kN>
HIPIFY_PTX_FUNCTION Vector<float, 2 * kN> as_floats(Vector<uint32_t, kN> pairs) {
  Vector<float, 2 * kN> sums;
#pragma unroll
  for (int i = 0; i < 2 * kN; ++i) sums.elements[i] = bit_cast<_Float16>(uint16_t(pairs[i / 2] >> 16 * (i % 2)));
  return sums;
}
template <int kN>
HIPIFY_PTX_FUNCTION Vector<float, kN> as_registers(float, Vector<float, kN> sums) {
  return sums;
}
template <int kN>
HIPIFY_PTX_FUNCTION Vector<uint32_t, kN / 2> as_registers(uint32_t, Vector<float, kN> sums) {
  Vector<uint32_t, kN / 2> pairs;
#pragma unroll
  for (int i = 0; i < kN; i += 2)
    pairs.elements[i / 2] = bit_cast<uint32_t>(matrix::Vector<_Float16, 2>{_Float16(sums[i]), _Float16(sums[i + 1])});
  return pairs;
}

// A's registers alternate between its upper and lower rows. With eight rows it has no lower ones.
template <MmaFormat kA, MmaFormat kB, int kRowWords, int kN>
HIPIFY_PTX_FUNCTION matrix::Product<kA> product(Vector<uint32_t, kRowWords> a, Vector<uint32_t, kN> b) {
  constexpr int bands = kRowWords / kN;
  matrix::Words<kN> upper, lower, columns;
#pragma unroll
  for (int i = 0; i < kN; ++i)
    upper.at[i] = a[i * bands], lower.at[i] = a[i * bands + bands - 1], columns.at[i] = b[i];
  return matrix::tile_product<kA, kB>(upper, lower, columns);
}

// The four lanes of a quad each hold a line of a 4 x 4 tile of halves. This gives the crossing one.
HIPIFY_PTX_FUNCTION matrix::Words<2> transposed_in_quad(matrix::Words<2> line) {
  const unsigned lane = wavefront::lane();
  uint64_t crossing = 0;
#pragma unroll
  for (unsigned i = 0; i < 4; ++i)
    crossing |= (wavefront::read(bit_cast<uint64_t>(line), (lane & ~3u) + i) >> lane % 4 * 16 & 0xffff) << 16 * i;
  return bit_cast<matrix::Words<2>>(crossing);
}

// Volta keeps a row in each lane if the sums are halves, and if they are floats, half of each of
// two rows. This turns either into the other.
HIPIFY_PTX_FUNCTION Vector<float, 8> in_other_layout(Vector<float, 8> sums) {
  const unsigned lane = wavefront::lane();
  const bool is_high = lane & 2;
  Vector<float, 8> other;
#pragma unroll
  for (int pair = 0; pair < 4; ++pair) {
    const int i = pair / 2 * 4 + pair % 2;
    const float got = wavefront::read(matrix::either(is_high, sums[i], sums[i + 2]), lane ^ 2);
    other.elements[i] = is_high ? got : sums[i];
    other.elements[i + 2] = is_high ? sums[i + 2] : got;
  }
  return other;
}

}  // namespace mma_detail

// D is float, or uint32_t for pairs of halves.
template <class D, MmaFormat kA, MmaFormat kB, class A, class B, class C>
HIPIFY_MATRIX_ENTRY auto mma(A a, B b, C c) {
  const matrix::Vector<float, 4> sums =
      matrix::accumulate(bit_cast<matrix::Vector<float, 4>>(mma_detail::as_floats(c)), mma_detail::product<kA, kB>(a, b));
  return mma_detail::as_registers(D(), bit_cast<Vector<float, 4>>(sums));
}

template <MmaFormat kA, MmaFormat kB, class A, class B, int kN>
HIPIFY_MATRIX_ENTRY Vector<int32_t, kN> mma_integers(A a, B b, Vector<int32_t, kN> sums, Flags flags = 0) {
  matrix::Vector<int, 4> four = {sums[0], sums[1], sums[kN - 2], sums[kN - 1]};
  four = matrix::accumulate(four, mma_detail::product<kA, kB>(a, b), flags & kSatFinite);
#pragma unroll
  for (int i = 0; i < kN; ++i) sums.elements[i] = four[i];
  return sums;
}

template <int kRowWords, int kDepth, int kN>
HIPIFY_MATRIX_ENTRY Vector<double, kN> mma_doubles(Vector<double, kRowWords> a, Vector<double, kDepth> b,
                                                   Vector<double, kN> sums) {
#pragma unroll
  for (int i = 0; i < kRowWords; ++i) {
    const int band = i % (kN / 2);
    matrix::Vector<double, 2> pair = {sums[2 * band], sums[2 * band + 1]};
    pair = matrix::add_double_product(a[i], b[i / (kN / 2)], pair);
    sums.elements[2 * band] = pair[0], sums.elements[2 * band + 1] = pair[1];
  }
  return sums;
}

// Volta's m8n8k4: four products in a warp, each in a quad and the one 16 lanes above it.
enum class MmaOrder { row, col };
template <class D, MmaOrder kA, MmaOrder kB, class C, int kN>
HIPIFY_MATRIX_ENTRY auto mma_in_quad_pairs(Vector<uint32_t, 2> a, Vector<uint32_t, 2> b, Vector<C, kN> c) {
  using namespace mma_detail;
  const unsigned lane = wavefront::lane();
  matrix::Words<2> row = {{a[0], a[1]}}, column = {{b[0], b[1]}};
  if (kA == MmaOrder::col) row = transposed_in_quad(row);
  if (kB == MmaOrder::row) column = transposed_in_quad(column);
  const matrix::Vector<float, 4> left = matrix::quad_products(wavefront::read(column, lane & ~16u), row);
  const matrix::Vector<float, 4> right = matrix::quad_products(wavefront::read(column, lane | 16), row);
  Vector<float, 8> products = {{left[0], left[1], left[2], left[3], right[0], right[1], right[2], right[3]}};
  Vector<float, 8> sums = as_floats(c);
  if (std::is_same<D, float>::value) products = in_other_layout(products);
  if (!std::is_same<D, C>::value) sums = in_other_layout(sums);
#pragma unroll
  for (int i = 0; i < 8; ++i) sums.elements[i] = matrix::pinned(sums[i] + products[i]);
  return as_registers(D(), sums);
}

}  // namespace ptx
}  // namespace hipify
#endif
