// Products on the matrix cores of RDNA, where a wavefront is one warp.
#pragma once

#include "matrix_gather.h"

#ifdef HIPIFY_WMMA
namespace hipify {
namespace matrix {

template <>
struct HasCores<Halves> : std::true_type {};
template <>
struct HasCores<BFloats> : std::true_type {};
template <bool kFirstSigned, bool kSecondSigned>
struct HasCores<Bytes<kFirstSigned, kSecondSigned>> : std::true_type {};

// On gfx11 both halves of the wavefront hold the whole operands, and on gfx12 half the depth each.
#ifdef __GFX11__
#define HIPIFY_WMMA_BUILTIN(name) __builtin_amdgcn_wmma_##name##_w32
constexpr int kHolders = 4;
#else
#define HIPIFY_WMMA_BUILTIN(name) __builtin_amdgcn_wmma_##name##_w32_gfx12
constexpr int kHolders = 2;
#endif

// Words `first` and on, and zeros where they run out.
template <class T, int kCount, int kN>
HIPIFY_MATRIX_FUNCTION auto wmma_operand(Words<kN> words, int first = 0) {
  Vector<Word, kCount> operand = 0;
#pragma unroll
  for (int i = 0; i < kCount && first + i < kN; ++i) operand[i] = words.at[first + i];
  return Vector<T, 4 * kCount / sizeof(T)>(operand);
}

template <int kN>
HIPIFY_MATRIX_FUNCTION Vector<float, 8> wmma(Halves, Words<kN> x, Words<kN> y) {
  return HIPIFY_WMMA_BUILTIN(f32_16x16x16_f16)(wmma_operand<_Float16, 2 * kHolders>(x),
                                               wmma_operand<_Float16, 2 * kHolders>(y), Vector<float, 8>(0));
}
template <int kN>
HIPIFY_MATRIX_FUNCTION Vector<float, 8> wmma(BFloats, Words<kN> x, Words<kN> y) {
  return HIPIFY_WMMA_BUILTIN(f32_16x16x16_bf16)(wmma_operand<short, 2 * kHolders>(x),
                                                wmma_operand<short, 2 * kHolders>(y), Vector<float, 8>(0));
}
template <bool kFirstSigned, bool kSecondSigned, int kN>
HIPIFY_MATRIX_FUNCTION Vector<int, 8> wmma(Bytes<kFirstSigned, kSecondSigned>, Words<kN> x, Words<kN> y) {
  Vector<int, 8> sums = 0;
#pragma unroll
  for (int first = 0; first < kN; first += kHolders)
    sums = HIPIFY_WMMA_BUILTIN(i32_16x16x16_iu8)(kFirstSigned, wmma_operand<int, kHolders>(x, first), kSecondSigned,
                                                 wmma_operand<int, kHolders>(y, first), sums, false);
  return sums;
}
#undef HIPIFY_WMMA_BUILTIN

// A lane gets its column's products with the eight rows that its half of the warp has, and keeps
// the four of its pair of quads.
template <class Element, int kN>
HIPIFY_MATRIX_FUNCTION Sums<Element> step_products(std::true_type, Words<kN> upper, Words<kN> lower,
                                                   Words<kN> columns) {
  const unsigned lane = wavefront::lane(), first = kHolders == 4 ? 0 : lane / 16 * 2;
  const unsigned half = kHolders == 4 ? lane & 1 : lane >> 3 & 1, result = kHolders == 4 ? lane >> 1 & 7 : lane & 7;
  const auto all = wmma(Element(), gather_row<kHolders>(upper, lower, result >= 4, half * 16 + result % 4 * 4 + first),
                        gather<kHolders>(columns, column_holder() + first));
  return exchanged(either<Sums<Element>>(lane & 8, all.s2637, all.s0415));
}

}  // namespace matrix
}  // namespace hipify
#endif
