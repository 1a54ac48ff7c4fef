// Arithmetic on half and bfloat16 that ROCm lacks for one of them or both, or where it mistreats a
// NaN or the sign of zero.
#pragma once

#include "half_types.h"
#include "ptx_float.h"

#ifdef __HIP__
namespace hipify {
namespace halves {

template <class T>
__host__ __device__ __forceinline__ T saturated(T a) {
  return wide(a) > 1 ? nearest<T>(1) : wide(a) > 0 ? a : nearest<T>(0);
}
template <class T>
__host__ __device__ __forceinline__ T rectified(T a) {
  return wide(a) <= 0 ? nearest<T>(0) : a;
}
// -0 is less than +0.
template <class T>
__host__ __device__ __forceinline__ T extreme(T a, T b, bool greater, bool nan_wins) {
  const float x = wide(a), y = wide(b);
  if (x != x || y != y) return (x != x) == nan_wins ? a : b;
  return (x == y ? bool(__builtin_signbit(x)) : x < y) == greater ? b : a;
}

}  // namespace halves
}  // namespace hipify

// ROCm's round twice, by way of float.
HIPIFY_HALF_DEVICE_FUNCTION __hip_bfloat16 __hfma(__hip_bfloat16 a, __hip_bfloat16 b, __hip_bfloat16 c) {
  return __ushort_as_bfloat16(hipify::ptx::fused<hipify::ptx::BFloat>(
      __bfloat16_as_ushort(a), __bfloat16_as_ushort(b), __bfloat16_as_ushort(c)));
}
HIPIFY_HALF_DEVICE_FUNCTION __hip_bfloat162 __hfma2(__hip_bfloat162 a, __hip_bfloat162 b, __hip_bfloat162 c) {
  return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)};
}

// A float has more than twice the digits of either type, so rounding twice does no harm here.
#define HIPIFY_BINARY(T, Pair, name, suffix, result)          \
  HIPIFY_HALF_FUNCTION T name##suffix(T a, T b) {             \
    _Pragma("clang fp contract(off)") return result;          \
  }                                                           \
  HIPIFY_HALF_FUNCTION Pair name##2##suffix(Pair a, Pair b) { \
    return {name##suffix(a.x, b.x), name##suffix(a.y, b.y)};  \
  }
#define HIPIFY_OPERATION(T, Pair, name, op)                                                                         \
  HIPIFY_BINARY(T, Pair, name, _rn, hipify::halves::nearest<T>(hipify::halves::wide(a) op hipify::halves::wide(b))) \
  HIPIFY_BINARY(T, Pair, name, _sat, hipify::halves::saturated(name##_rn(a, b)))
#define HIPIFY_FUSED(T, Pair, suffix, finish)                                                     \
  HIPIFY_HALF_DEVICE_FUNCTION T __hfma##suffix(T a, T b, T c) { return finish(__hfma(a, b, c)); } \
  HIPIFY_HALF_DEVICE_FUNCTION Pair __hfma2##suffix(Pair a, Pair b, Pair c) {                      \
    return {__hfma##suffix(a.x, b.x, c.x), __hfma##suffix(a.y, b.y, c.y)};                        \
  }
#define HIPIFY_TANH(T, Pair, suffix)                                                                                      \
  HIPIFY_HALF_DEVICE_FUNCTION T htanh##suffix(T a) { return hipify::halves::nearest<T>(tanhf(hipify::halves::wide(a))); } \
  HIPIFY_HALF_DEVICE_FUNCTION Pair h2tanh##suffix(Pair a) { return {htanh(a.x), htanh(a.y)}; }

#define HIPIFY_HALF_MATH(T, Pair)                                                                      \
  HIPIFY_OPERATION(T, Pair, __hadd, +)                                                                 \
  HIPIFY_OPERATION(T, Pair, __hsub, -)                                                                 \
  HIPIFY_OPERATION(T, Pair, __hmul, *)                                                                 \
  HIPIFY_BINARY(T, Pair, __hmax, , hipify::halves::extreme(a, b, true, false))                         \
  HIPIFY_BINARY(T, Pair, __hmin, , hipify::halves::extreme(a, b, false, false))                        \
  HIPIFY_BINARY(T, Pair, __hmax, _nan, hipify::halves::extreme(a, b, true, true))                      \
  HIPIFY_BINARY(T, Pair, __hmin, _nan, hipify::halves::extreme(a, b, false, true))                     \
  HIPIFY_FUSED(T, Pair, _sat, hipify::halves::saturated)                                               \
  HIPIFY_FUSED(T, Pair, _relu, hipify::halves::rectified)                                              \
  HIPIFY_TANH(T, Pair, )                                                                               \
  HIPIFY_TANH(T, Pair, _approx)                                                                        \
  HIPIFY_HALF_DEVICE_FUNCTION Pair __hcmadd(Pair a, Pair b, Pair c) {                                  \
    return {__hfma(__hneg(a.y), b.y, __hfma(a.x, b.x, c.x)), __hfma(a.y, b.x, __hfma(a.x, b.y, c.y))}; \
  }
HIPIFY_FOR_BOTH_HALVES(HIPIFY_HALF_MATH)

HIPIFY_HALF_DEVICE_FUNCTION __hip_bfloat16 __ldg(const __hip_bfloat16* address) { return *address; }
HIPIFY_HALF_DEVICE_FUNCTION __hip_bfloat162 __ldg(const __hip_bfloat162* address) { return *address; }

#undef HIPIFY_HALF_MATH
#undef HIPIFY_TANH
#undef HIPIFY_FUSED
#undef HIPIFY_OPERATION
#undef HIPIFY_BINARY
#endif
