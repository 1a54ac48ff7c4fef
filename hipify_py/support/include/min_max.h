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

}  // namespace hipify

// A NaN loses. The parentheses keep macros of the same names away.
template <class A, class B>
HIPIFY_OVER_ROCM __host__ __device__ constexpr hipify::Promoted<A, B>(min)(A a, B b) {
  const hipify::Promoted<A, B> x = a, y = b;
  return y < x || x != x ? y : x;
}
template <class A, class B>
HIPIFY_OVER_ROCM __host__ __device__ constexpr hipify::Promoted<A, B>(max)(A a, B b) {
  const hipify::Promoted<A, B> x = a, y = b;
  return y > x || x != x ? y : x;
}
#endif
