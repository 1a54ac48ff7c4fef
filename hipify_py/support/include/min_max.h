// CUDA's min and max. HIP computes mixed types in double on the device, and everything in int on
// the host. On NVIDIA they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>

#include "overloads.h"

#ifdef __HIP__
namespace hipify {

template <class A, class B, class Sum = decltype(A() + B())>
using Promoted = std::enable_if_t<std::is_arithmetic<Sum>::value && std::is_scalar<A>::value &&
                                      std::is_scalar<B>::value, Sum>;

// A NaN loses, and on the device -0 is less than +0.
template <class T>
__host__ __device__ constexpr T extreme(T x, T y, bool greater) {
  return (greater ? y > x : y < x) || x != x ? y : x;
}
__host__ __device__ constexpr float extreme(float x, float y, bool greater) {
  return greater ? __builtin_fmaxf(x, y) : __builtin_fminf(x, y);
}
__host__ __device__ constexpr double extreme(double x, double y, bool greater) {
  return greater ? __builtin_fmax(x, y) : __builtin_fmin(x, y);
}

}  // namespace hipify

// The parentheses keep macros of the same names away.
template <class A, class B>
HIPIFY_OVER_ROCM __host__ __device__ constexpr hipify::Promoted<A, B>(min)(A a, B b) {
  using Both = hipify::Promoted<A, B>;
  return hipify::extreme(Both(a), Both(b), false);
}
template <class A, class B>
HIPIFY_OVER_ROCM __host__ __device__ constexpr hipify::Promoted<A, B>(max)(A a, B b) {
  using Both = hipify::Promoted<A, B>;
  return hipify::extreme(Both(a), Both(b), true);
}
#endif
