// Comparisons of half and bfloat16. ROCm lacks some, and others mistreat a NaN or the second
// element of a pair.
#pragma once

#include "half_types.h"

#ifdef __HIP__
// From one test on floats `x` and `y`: __hlt, __hlt2, __hlt2_mask and __hblt2, say.
#define HIPIFY_COMPARISON(T, Pair, name, test)                                \
  HIPIFY_HALF_FUNCTION bool __h##name(T a, T b) {                             \
    const float x = hipify::halves::wide(a), y = hipify::halves::wide(b);     \
    return test;                                                              \
  }                                                                           \
  HIPIFY_HALF_FUNCTION Pair __h##name##2(Pair a, Pair b) {                    \
    return {hipify::halves::nearest<T>(__h##name(a.x, b.x)),                  \
            hipify::halves::nearest<T>(__h##name(a.y, b.y))};                 \
  }                                                                           \
  HIPIFY_HALF_FUNCTION unsigned __h##name##2_mask(Pair a, Pair b) {           \
    return __h##name(a.x, b.x) * 0xffffu | __h##name(a.y, b.y) * 0xffff0000u; \
  }                                                                           \
  HIPIFY_HALF_FUNCTION bool __hb##name##2(Pair a, Pair b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }

#define HIPIFY_COMPARISONS(T, Pair)                                     \
  HIPIFY_COMPARISON(T, Pair, eq, x == y)                                \
  HIPIFY_COMPARISON(T, Pair, ne, x < y || x > y)                        \
  HIPIFY_COMPARISON(T, Pair, lt, x < y)                                 \
  HIPIFY_COMPARISON(T, Pair, le, x <= y)                                \
  HIPIFY_COMPARISON(T, Pair, gt, x > y)                                 \
  HIPIFY_COMPARISON(T, Pair, ge, x >= y)                                \
  HIPIFY_COMPARISON(T, Pair, equ, !(x < y || x > y))                    \
  HIPIFY_COMPARISON(T, Pair, neu, x != y)                               \
  HIPIFY_COMPARISON(T, Pair, ltu, !(x >= y))                            \
  HIPIFY_COMPARISON(T, Pair, leu, !(x > y))                             \
  HIPIFY_COMPARISON(T, Pair, gtu, !(x <= y))                            \
  HIPIFY_COMPARISON(T, Pair, geu, !(x < y))                             \
  HIPIFY_HALF_FUNCTION Pair __hisnan2(Pair a) { return __hneu2(a, a); } \
  HIPIFY_HALF_FUNCTION int __hisinf(T a) { return __builtin_isinf_sign(hipify::halves::wide(a)); }
HIPIFY_FOR_BOTH_HALVES(HIPIFY_COMPARISONS)

#define HIPIFY_RELATION(T, op, function) \
  HIPIFY_HALF_FUNCTION bool operator op(const T& a, const T& b) { return function(a, b); }
#define HIPIFY_RELATIONS(T)      \
  HIPIFY_RELATION(T, !=, __hneu) \
  HIPIFY_RELATION(T, <=, __hle)  \
  HIPIFY_RELATION(T, >=, __hge)
#define HIPIFY_PAIR_RELATIONS(Pair)   \
  HIPIFY_RELATION(Pair, ==, __hbeq2)  \
  HIPIFY_RELATION(Pair, !=, __hbneu2) \
  HIPIFY_RELATION(Pair, <, __hblt2)   \
  HIPIFY_RELATION(Pair, <=, __hble2)  \
  HIPIFY_RELATION(Pair, >, __hbgt2)   \
  HIPIFY_RELATION(Pair, >=, __hbge2)

// A build that switches the operators off has its own, or types that these would make ambiguous.
#ifndef __HIP_NO_HALF_OPERATORS__
HIPIFY_RELATIONS(__half)
#endif
#if !defined(__CUDA_NO_HALF2_OPERATORS__) && !defined(__HIP_NO_HALF2_OPERATORS__)
HIPIFY_PAIR_RELATIONS(__half2)
#endif
#ifndef __CUDA_NO_BFLOAT16_OPERATORS__
HIPIFY_RELATIONS(__hip_bfloat16)
#endif
#ifndef __CUDA_NO_BFLOAT162_OPERATORS__
HIPIFY_PAIR_RELATIONS(__hip_bfloat162)
#endif

#undef HIPIFY_PAIR_RELATIONS
#undef HIPIFY_RELATIONS
#undef HIPIFY_COMPARISONS
#undef HIPIFY_RELATION
#undef HIPIFY_COMPARISON
#endif
