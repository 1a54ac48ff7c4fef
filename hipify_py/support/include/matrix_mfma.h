// Products on the matrix cores of CDNA. The 4 x 4 MFMA instructions do a separate product in each
// four lanes, so the two warps of a wavefront keep their own operands and results.
#pragma once

#include "matrix_elements.h"

#ifdef HIPIFY_MFMA
namespace hipify {
namespace matrix {

template <>
struct HasCores<Halves> : std::true_type {};
template <>
struct HasCores<BFloats> : std::true_type {};
template <>
struct HasCores<Floats> : std::true_type {};
template <>
struct HasCores<Bytes<true, true>> : std::true_type {};

template <int kN>
HIPIFY_MATRIX_FUNCTION Vector<Word, 2> pair_of(Words<kN> words, int pair) {
  return Vector<Word, 2>{words.at[2 * pair], words.at[2 * pair + 1]};
}

// Adds to result i the products of the caller's `y` and the `x` of lane i of a quad. That is the
// caller's own quad or, if `kPaired`, quad `kQuad` of its pair.
template <int kPaired, int kQuad>
HIPIFY_MATRIX_FUNCTION Sums<Halves> mfma(Halves, Vector<Word, 2> x, Vector<Word, 2> y, Sums<Halves> sums) {
  using Four = Vector<_Float16, 4>;
  return __builtin_amdgcn_mfma_f32_4x4x4f16(Four(x), Four(y), sums, kPaired, kQuad, 0);
}
template <int kPaired, int kQuad>
HIPIFY_MATRIX_FUNCTION Sums<BFloats> mfma(BFloats, Vector<Word, 2> x, Vector<Word, 2> y, Sums<BFloats> sums) {
  using Four = Vector<short, 4>;
  return __builtin_amdgcn_mfma_f32_4x4x4bf16_1k(Four(x), Four(y), sums, kPaired, kQuad, 0);
}
template <int kPaired, int kQuad>
HIPIFY_MATRIX_FUNCTION Sums<Floats> mfma(Floats, Vector<Word, 2> x, Vector<Word, 2> y, Sums<Floats> sums) {
  using Two = Vector<float, 2>;
  sums = __builtin_amdgcn_mfma_f32_4x4x1f32(Two(x)[0], Two(y)[0], sums, kPaired, kQuad, 0);
  return __builtin_amdgcn_mfma_f32_4x4x1f32(Two(x)[1], Two(y)[1], sums, kPaired, kQuad, 0);
}
template <int kPaired, int kQuad>
HIPIFY_MATRIX_FUNCTION Vector<int, 4> mfma(Bytes<true, true>, Vector<Word, 2> x, Vector<Word, 2> y,
                                           Vector<int, 4> sums) {
  sums = __builtin_amdgcn_mfma_i32_4x4x4i8(x[0], y[0], sums, kPaired, kQuad, 0);
  return __builtin_amdgcn_mfma_i32_4x4x4i8(x[1], y[1], sums, kPaired, kQuad, 0);
}

// Whether MFMA would read one of these as zero, as it does subnormal 16-bit numbers on gfx90a.
template <class Element, int kN>
HIPIFY_MATRIX_FUNCTION bool is_flushed(Element, Words<kN>, long) {
  return false;
}
#ifdef __gfx90a__
template <class Element, int kN, int kLeastNormal = Element::kLeastNormal>
HIPIFY_MATRIX_FUNCTION bool is_flushed(Element, Words<kN> words, int) {
  using Pair = Vector<uint16_t, 2>;
  Pair least = 0xffff;  // Of the magnitudes less one, so that zero is the greatest.
#pragma unroll
  for (int i = 0; i < kN; ++i)
    least = __builtin_elementwise_min(least, __builtin_bit_cast(Pair, words.at[i] & 0x7fff7fff) - Pair(1));
  return (least[0] < kLeastNormal - 1) | (least[1] < kLeastNormal - 1);
}
#endif

// MFMA writes the registers of inactive lanes too, where the compiler may be keeping other values.
// So it needs the whole wavefront, which in a block of one warp is that warp.
template <class Element, int kN, int kM>
HIPIFY_MATRIX_FUNCTION bool can_use_mfma(Element element, Words<kN> x, Words<kM> y) {
  // Unlike blockDim, these are not read anew for each product.
  const unsigned threads =
      __builtin_amdgcn_workgroup_size_x() * __builtin_amdgcn_workgroup_size_y() * __builtin_amdgcn_workgroup_size_z();
  const bool x_is_flushed = is_flushed(element, x, 0), y_is_flushed = is_flushed(element, y, 0);
  return __builtin_expect(wavefront::votes(!x_is_flushed && !y_is_flushed) == (threads == 32 ? 0xffffffff : ~0ull), true);
}

}  // namespace matrix
}  // namespace hipify
#endif
