// Lets c10::BFloat16 convert to and from HIP's bfloat16, as it does with CUDA's. PyTorch has those
// conversions from ROCm 7.2 on, but behind a macro that only its own build defines. So this header
// goes ahead of PyTorch's.
#pragma once

#if defined(__HIP__) && !defined(TORCH_HIP_VERSION)
#include <hip/hip_version.h>

#define TORCH_HIP_VERSION (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR)
#endif

#ifdef __HIP__
#include <hip/hip_bf16.h>

// Arithmetic on one of each gives PyTorch's type, as its build turns CUDA's conversions off. HIP's
// cannot be turned off, and make it ambiguous. These know that type by two of its members.
#define HIPIFY_MIXED_OPERATOR(op)                                                                    \
  template <class T, class = typename T::from_bits_t, class = decltype(&T::operator __hip_bfloat16)> \
  __host__ __device__ __forceinline__ T operator op(const T& a, const __hip_bfloat16& b) {           \
    return a op T(b);                                                                                \
  }                                                                                                  \
  template <class T, class = typename T::from_bits_t, class = decltype(&T::operator __hip_bfloat16)> \
  __host__ __device__ __forceinline__ T operator op(const __hip_bfloat16& a, const T& b) {           \
    return T(a) op b;                                                                                \
  }
HIPIFY_MIXED_OPERATOR(+)
HIPIFY_MIXED_OPERATOR(-)
HIPIFY_MIXED_OPERATOR(*)
HIPIFY_MIXED_OPERATOR(/)
#undef HIPIFY_MIXED_OPERATOR
#endif
