// Comparisons of half and bfloat16. ROCm lacks some, and others mistreat a NaN or the second
// element of a pair.
#ifndef HIPIFY_SUPPORT_HALF_COMPARE_H
#define HIPIFY_SUPPORT_HALF_COMPARE_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Pair) HIPIFY_M(T) HIPIFY_M(__h) HIPIFY_M(__half) HIPIFY_M(__half2) HIPIFY_M(__hb) HIPIFY_M(__hbeq2)
HIPIFY_M(__hbequ2) HIPIFY_M(__hbge2) HIPIFY_M(__hbgeu2) HIPIFY_M(__hbgt2) HIPIFY_M(__hbgtu2) HIPIFY_M(__hble2)
HIPIFY_M(__hbleu2) HIPIFY_M(__hblt2) HIPIFY_M(__hbltu2) HIPIFY_M(__hbne2) HIPIFY_M(__hbneu2) HIPIFY_M(__heq)
HIPIFY_M(__heq2) HIPIFY_M(__heq2_mask) HIPIFY_M(__hequ) HIPIFY_M(__hequ2) HIPIFY_M(__hequ2_mask) HIPIFY_M(__hge)
HIPIFY_M(__hge2) HIPIFY_M(__hge2_mask) HIPIFY_M(__hgeu) HIPIFY_M(__hgeu2) HIPIFY_M(__hgeu2_mask) HIPIFY_M(__hgt)
HIPIFY_M(__hgt2) HIPIFY_M(__hgt2_mask) HIPIFY_M(__hgtu) HIPIFY_M(__hgtu2) HIPIFY_M(__hgtu2_mask) HIPIFY_M(__hisinf)
HIPIFY_M(__hisnan2) HIPIFY_M(__hle) HIPIFY_M(__hle2) HIPIFY_M(__hle2_mask) HIPIFY_M(__hleu) HIPIFY_M(__hleu2)
HIPIFY_M(__hleu2_mask) HIPIFY_M(__hlt) HIPIFY_M(__hlt2) HIPIFY_M(__hlt2_mask) HIPIFY_M(__hltu) HIPIFY_M(__hltu2)
HIPIFY_M(__hltu2_mask) HIPIFY_M(__hne) HIPIFY_M(__hne2) HIPIFY_M(__hne2_mask) HIPIFY_M(__hneu) HIPIFY_M(__hneu2)
HIPIFY_M(__hneu2_mask) HIPIFY_M(a) HIPIFY_M(always_inline) HIPIFY_M(b) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(eq)
HIPIFY_M(equ) HIPIFY_M(float) HIPIFY_M(function) HIPIFY_M(ge) HIPIFY_M(geu) HIPIFY_M(gt) HIPIFY_M(gtu) HIPIFY_M(halves)
HIPIFY_M(hipify) HIPIFY_M(host) HIPIFY_M(int) HIPIFY_M(le) HIPIFY_M(leu) HIPIFY_M(lt) HIPIFY_M(ltu) HIPIFY_M(name)
HIPIFY_M(ne) HIPIFY_M(nearest) HIPIFY_M(neu) HIPIFY_M(op) HIPIFY_M(test) HIPIFY_M(unsigned) HIPIFY_M(wide) HIPIFY_M(x)
HIPIFY_M(y)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Pair
#undef T
#undef __h
#undef __half
#undef __half2
#undef __hb
#undef __hbeq2
#undef __hbequ2
#undef __hbge2
#undef __hbgeu2
#undef __hbgt2
#undef __hbgtu2
#undef __hble2
#undef __hbleu2
#undef __hblt2
#undef __hbltu2
#undef __hbne2
#undef __hbneu2
#undef __heq
#undef __heq2
#undef __heq2_mask
#undef __hequ
#undef __hequ2
#undef __hequ2_mask
#undef __hge
#undef __hge2
#undef __hge2_mask
#undef __hgeu
#undef __hgeu2
#undef __hgeu2_mask
#undef __hgt
#undef __hgt2
#undef __hgt2_mask
#undef __hgtu
#undef __hgtu2
#undef __hgtu2_mask
#undef __hisinf
#undef __hisnan2
#undef __hle
#undef __hle2
#undef __hle2_mask
#undef __hleu
#undef __hleu2
#undef __hleu2_mask
#undef __hlt
#undef __hlt2
#undef __hlt2_mask
#undef __hltu
#undef __hltu2
#undef __hltu2_mask
#undef __hne
#undef __hne2
#undef __hne2_mask
#undef __hneu
#undef __hneu2
#undef __hneu2_mask
#undef a
#undef always_inline
#undef b
#undef device
#undef enable_if
#undef eq
#undef equ
#undef float
#undef function
#undef ge
#undef geu
#undef gt
#undef gtu
#undef halves
#undef hipify
#undef host
#undef int
#undef le
#undef leu
#undef lt
#undef ltu
#undef name
#undef ne
#undef nearest
#undef neu
#undef op
#undef test
#undef unsigned
#undef wide
#undef x
#undef y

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

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Pair) HIPIFY_M(T) HIPIFY_M(__h) HIPIFY_M(__half) HIPIFY_M(__half2) HIPIFY_M(__hb) HIPIFY_M(__hbeq2)
HIPIFY_M(__hbequ2) HIPIFY_M(__hbge2) HIPIFY_M(__hbgeu2) HIPIFY_M(__hbgt2) HIPIFY_M(__hbgtu2) HIPIFY_M(__hble2)
HIPIFY_M(__hbleu2) HIPIFY_M(__hblt2) HIPIFY_M(__hbltu2) HIPIFY_M(__hbne2) HIPIFY_M(__hbneu2) HIPIFY_M(__heq)
HIPIFY_M(__heq2) HIPIFY_M(__heq2_mask) HIPIFY_M(__hequ) HIPIFY_M(__hequ2) HIPIFY_M(__hequ2_mask) HIPIFY_M(__hge)
HIPIFY_M(__hge2) HIPIFY_M(__hge2_mask) HIPIFY_M(__hgeu) HIPIFY_M(__hgeu2) HIPIFY_M(__hgeu2_mask) HIPIFY_M(__hgt)
HIPIFY_M(__hgt2) HIPIFY_M(__hgt2_mask) HIPIFY_M(__hgtu) HIPIFY_M(__hgtu2) HIPIFY_M(__hgtu2_mask) HIPIFY_M(__hisinf)
HIPIFY_M(__hisnan2) HIPIFY_M(__hle) HIPIFY_M(__hle2) HIPIFY_M(__hle2_mask) HIPIFY_M(__hleu) HIPIFY_M(__hleu2)
HIPIFY_M(__hleu2_mask) HIPIFY_M(__hlt) HIPIFY_M(__hlt2) HIPIFY_M(__hlt2_mask) HIPIFY_M(__hltu) HIPIFY_M(__hltu2)
HIPIFY_M(__hltu2_mask) HIPIFY_M(__hne) HIPIFY_M(__hne2) HIPIFY_M(__hne2_mask) HIPIFY_M(__hneu) HIPIFY_M(__hneu2)
HIPIFY_M(__hneu2_mask) HIPIFY_M(a) HIPIFY_M(always_inline) HIPIFY_M(b) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(eq)
HIPIFY_M(equ) HIPIFY_M(float) HIPIFY_M(function) HIPIFY_M(ge) HIPIFY_M(geu) HIPIFY_M(gt) HIPIFY_M(gtu) HIPIFY_M(halves)
HIPIFY_M(hipify) HIPIFY_M(host) HIPIFY_M(int) HIPIFY_M(le) HIPIFY_M(leu) HIPIFY_M(lt) HIPIFY_M(ltu) HIPIFY_M(name)
HIPIFY_M(ne) HIPIFY_M(nearest) HIPIFY_M(neu) HIPIFY_M(op) HIPIFY_M(test) HIPIFY_M(unsigned) HIPIFY_M(wide) HIPIFY_M(x)
HIPIFY_M(y)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_HALF_COMPARE_H
