// CUDA's dot products of packed integers. Like the intrinsics of simd.h they keep their names, and
// on NVIDIA they are CUDA's own.
#pragma once

#include "simd.h"

#ifdef __HIP__
namespace hipify {
namespace simd {

// The elements of `a` times the lowest bytes of `b`, added to `sum`.
template <class A, class B>
__device__ __forceinline__ unsigned dot(unsigned a, unsigned b, unsigned sum) {
#pragma unroll
  for (int i = 0; i < int(4 / sizeof(A)); ++i) sum += element<A>(a, i) * element<B>(b, i);
  return sum;
}

template <class Packed>
__device__ __forceinline__ unsigned word_of(Packed packed) {
  unsigned word;
  __builtin_memcpy(&word, &packed, sizeof(word));
  return word;
}

}  // namespace simd
}  // namespace hipify

#define HIPIFY_DOT(name, Sum, Left, Right, A, B, skipped_bits)                                               \
  template <class = void>                                                                                    \
  __device__ __forceinline__ Sum name(Left a, Right b, Sum sum) {                                            \
    return hipify::simd::dot<A, B>(hipify::simd::word_of(a), hipify::simd::word_of(b) >> skipped_bits, sum); \
  }
#define HIPIFY_DOTS(name, Left, UnsignedLeft, A, UnsignedA, skipped_bits)          \
  HIPIFY_DOT(name, int, int, int, A, int8_t, skipped_bits)                         \
  HIPIFY_DOT(name, int, Left, char4, A, int8_t, skipped_bits)                      \
  HIPIFY_DOT(name, unsigned, unsigned, unsigned, UnsignedA, uint8_t, skipped_bits) \
  HIPIFY_DOT(name, unsigned, UnsignedLeft, uchar4, UnsignedA, uint8_t, skipped_bits)
HIPIFY_DOTS(__dp4a, char4, uchar4, int8_t, uint8_t, 0)
HIPIFY_DOTS(__dp2a_lo, short2, ushort2, int16_t, uint16_t, 0)
HIPIFY_DOTS(__dp2a_hi, short2, ushort2, int16_t, uint16_t, 16)
#undef HIPIFY_DOT
#undef HIPIFY_DOTS
#endif
