// CUDA's arithmetic with a stated rounding. ROCm has only the `_rn` forms, and lets the compiler
// fuse them. They keep their names, and on NVIDIA they are CUDA's own.
#pragma once

#include "overloads.h"
#include "ptx_float.h"

#ifdef __HIP__
namespace hipify {
namespace rounding {

using ptx::Flags;

// `excess` has the sign of the exact result less the nearest one, and is NaN if neither is finite.
HIPIFY_PTX_FUNCTION double directed(double nearest, double excess, Flags way) {
  const bool up = excess > 0 && (way & ptx::kUp || (way & ptx::kTowardZero && nearest < 0));
  const bool down = excess < 0 && (way & ptx::kDown || (way & ptx::kTowardZero && nearest > 0));
  if (!up && !down) return nearest;
  const bool outward = up != bool(__builtin_signbit(nearest));
  return __builtin_bit_cast(double, __builtin_bit_cast(int64_t, nearest) + (outward ? 1 : -1));
}

HIPIFY_PTX_FUNCTION double add(double a, double b, Flags way) {
#pragma clang fp contract(off)
  const double sum = a + b;
  if (sum == 0 && way & ptx::kDown) return -(-a - b);
  return directed(sum, __builtin_fabs(a) < __builtin_fabs(b) ? a - (sum - b) : b - (sum - a), way);
}

// These find the excess among mantissas, where it cannot underflow.
HIPIFY_PTX_FUNCTION double multiply(double a, double b, Flags way) {
#pragma clang fp contract(off)
  int i, j;
  const double x = __builtin_frexp(a, &i), y = __builtin_frexp(b, &j), product = a * b;
  return directed(product, __builtin_fma(x, y, -__builtin_ldexp(product, -i - j)), way);
}
HIPIFY_PTX_FUNCTION double divide(double a, double b, Flags way) {
  int i, j;
  const double x = __builtin_frexp(a, &i), y = __builtin_frexp(b, &j), quotient = a / b;
  return directed(quotient, __builtin_fma(-__builtin_ldexp(quotient, j - i), y, x) * y, way);
}
HIPIFY_PTX_FUNCTION double square_root(double a, Flags way) {
  int i;
  const double root = __builtin_sqrt(a), x = __builtin_frexp(root, &i);
  return directed(root, __builtin_fma(-x, x, __builtin_ldexp(a, -2 * i)), way);
}

}  // namespace rounding
}  // namespace hipify

#define HIPIFY_ROUNDED HIPIFY_OVER_ROCM __device__ __forceinline__
#define HIPIFY_ON_PAIRS(name, each) \
  HIPIFY_ROUNDED float2 name(float2 a, float2 b) { return make_float2(each(a.x, b.x), each(a.y, b.y)); }
#define HIPIFY_ARITHMETIC(mode, way)                                                                         \
  HIPIFY_ROUNDED float __fadd_##mode(float a, float b) { return hipify::ptx::add(a, b, way); }               \
  HIPIFY_ROUNDED float __fsub_##mode(float a, float b) { return hipify::ptx::sub(a, b, way); }               \
  HIPIFY_ROUNDED float __fmul_##mode(float a, float b) { return hipify::ptx::mul(a, b, way); }               \
  HIPIFY_ROUNDED float __fdiv_##mode(float a, float b) { return hipify::ptx::divide(a, b, way); }            \
  HIPIFY_ROUNDED float __frcp_##mode(float a) { return hipify::ptx::divide(1.f, a, way); }                   \
  HIPIFY_ROUNDED float __fsqrt_##mode(float a) { return hipify::ptx::square_root(a, way); }                  \
  HIPIFY_ROUNDED float __fmaf_##mode(float a, float b, float c) { return hipify::ptx::fused(a, b, c, way); } \
  HIPIFY_ROUNDED float __fmaf_ieee_##mode(float a, float b, float c) { return __fmaf_##mode(a, b, c); }      \
  HIPIFY_ROUNDED double __dadd_##mode(double a, double b) { return hipify::rounding::add(a, b, way); }       \
  HIPIFY_ROUNDED double __dsub_##mode(double a, double b) { return hipify::rounding::add(a, -b, way); }      \
  HIPIFY_ROUNDED double __dmul_##mode(double a, double b) { return hipify::rounding::multiply(a, b, way); }  \
  HIPIFY_ROUNDED double __ddiv_##mode(double a, double b) { return hipify::rounding::divide(a, b, way); }    \
  HIPIFY_ROUNDED double __drcp_##mode(double a) { return hipify::rounding::divide(1, a, way); }              \
  HIPIFY_ROUNDED double __dsqrt_##mode(double a) { return hipify::rounding::square_root(a, way); }           \
  HIPIFY_ON_PAIRS(__fadd2_##mode, __fadd_##mode)                                                             \
  HIPIFY_ON_PAIRS(__fmul2_##mode, __fmul_##mode)                                                             \
  HIPIFY_ROUNDED float2 __ffma2_##mode(float2 a, float2 b, float2 c) {                                       \
    return make_float2(__fmaf_##mode(a.x, b.x, c.x), __fmaf_##mode(a.y, b.y, c.y));                          \
  }
HIPIFY_ARITHMETIC(rn, 0)
HIPIFY_ARITHMETIC(rz, hipify::ptx::kTowardZero)
HIPIFY_ARITHMETIC(rd, hipify::ptx::kDown)
HIPIFY_ARITHMETIC(ru, hipify::ptx::kUp)
HIPIFY_ROUNDED float __frsqrt_rn(float a) { return float(1 / __builtin_sqrt(double(a))); }

#undef HIPIFY_ARITHMETIC
#undef HIPIFY_ON_PAIRS
#undef HIPIFY_ROUNDED
#endif
