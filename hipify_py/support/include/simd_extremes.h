// CUDA's minima and maxima for dynamic programming (DPX). Like those of simd.h they keep their
// names, and on NVIDIA they are CUDA's own.
#pragma once

#include "simd.h"

#ifdef __HIP__
// In `expression`, x, y and z have the type E: a whole word, or one of its halves.
#define HIPIFY_WORDS(name, Word, expression)                   \
  template <class E = Word>                                    \
  HIPIFY_SIMD_FUNCTION Word name(Word x, Word y, Word z = 0) { \
    return (void)z, expression;                                \
  }
#define HIPIFY_HALVES(name, Half, expression)                                                 \
  template <class E = Half>                                                                   \
  HIPIFY_SIMD_FUNCTION unsigned name(unsigned a, unsigned b, unsigned c = 0) {                \
    return hipify::simd::each<E>([](E x, E y, E z) { return (void)z, expression; }, a, b, c); \
  }
#define HIPIFY_WITH_RELU(name, expression)                                   \
  HIPIFY_WORDS(name##_s32_relu, int, hipify::simd::larger<E>(expression, 0)) \
  HIPIFY_HALVES(name##_s16x2_relu, int16_t, hipify::simd::larger<E>(expression, 0))
#define HIPIFY_ALL_TYPES(name, expression)          \
  HIPIFY_WORDS(name##_s32, int, expression)         \
  HIPIFY_WORDS(name##_u32, unsigned, expression)    \
  HIPIFY_HALVES(name##_s16x2, int16_t, expression)  \
  HIPIFY_HALVES(name##_u16x2, uint16_t, expression) \
  HIPIFY_WITH_RELU(name, expression)

// These also tell whether the first operand was chosen.
#define HIPIFY_CHOOSE_WORD(name, Word, pick)                    \
  template <class E = Word>                                     \
  HIPIFY_SIMD_FUNCTION Word name(Word a, Word b, bool* first) { \
    return *first = pick(a, b) == a, pick(a, b);                \
  }
#define HIPIFY_CHOOSE_HALVES(name, Half, pick)                                                    \
  template <class E = Half>                                                                       \
  HIPIFY_SIMD_FUNCTION unsigned name(unsigned a, unsigned b, bool* first_high, bool* first_low) { \
    const unsigned chosen = hipify::simd::each<E>([](int x, int y) { return pick(x, y); }, a, b); \
    *first_high = chosen >> 16 == a >> 16;                                                        \
    *first_low = E(chosen) == E(a);                                                               \
    return chosen;                                                                                \
  }

#define HIPIFY_EXTREMES(with_relu, of_three, of_sum, choosing, pick) \
  HIPIFY_WITH_RELU(with_relu, pick(x, y))                            \
  HIPIFY_ALL_TYPES(of_three, pick(pick(x, y), z))                    \
  HIPIFY_ALL_TYPES(of_sum, pick(E(unsigned(x) + unsigned(y)), z))    \
  HIPIFY_CHOOSE_WORD(choosing##_s32, int, pick)                      \
  HIPIFY_CHOOSE_WORD(choosing##_u32, unsigned, pick)                 \
  HIPIFY_CHOOSE_HALVES(choosing##_s16x2, int16_t, pick)              \
  HIPIFY_CHOOSE_HALVES(choosing##_u16x2, uint16_t, pick)

HIPIFY_EXTREMES(__vimin, __vimin3, __viaddmin, __vibmin, hipify::simd::smaller)
HIPIFY_EXTREMES(__vimax, __vimax3, __viaddmax, __vibmax, hipify::simd::larger)

#undef HIPIFY_WORDS
#undef HIPIFY_HALVES
#undef HIPIFY_WITH_RELU
#undef HIPIFY_ALL_TYPES
#undef HIPIFY_CHOOSE_WORD
#undef HIPIFY_CHOOSE_HALVES
#undef HIPIFY_EXTREMES
#endif
