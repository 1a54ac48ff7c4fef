// Lets a project's own operators and overloads win over the ones that HIP adds to CUDA's.
// On NVIDIA all of this is empty.
#pragma once

#if defined(__clang__) && !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__NVCC__) && !defined(__CUDA__)
#include <type_traits>

// clang takes a function with more `enable_if` attributes for another overload, and a better one.
// So support headers outrank ROCm, and the project outranks both.
#define HIPIFY_OVER_ROCM __attribute__((enable_if(true, "")))
#define HIPIFY_PREFERRED HIPIFY_OVER_ROCM HIPIFY_OVER_ROCM

// HIP's vector operators take a scalar of any type, so they fit `v + 1` better than an operator
// for a float does. These pass every other scalar type on to that operator, as CUDA would.
#define HIPIFY_SCALAR_FORWARDER                                                                  \
  template <class T,                                                                             \
            std::enable_if_t<std::is_arithmetic<T>::value || std::is_enum<T>::value>* = nullptr> \
  HIPIFY_OVER_ROCM __attribute__((host, device)) inline decltype(auto)
#define HIPIFY_ANY_RIGHT_SCALAR(op, Vector, Scalar) \
  HIPIFY_SCALAR_FORWARDER operator op(Vector v, T s) { return operator op(v, (Scalar)s); }
#define HIPIFY_ANY_LEFT_SCALAR(op, Scalar, Vector) \
  HIPIFY_SCALAR_FORWARDER operator op(T s, Vector v) { return operator op((Scalar)s, v); }
#else
#define HIPIFY_PREFERRED
#define HIPIFY_ANY_RIGHT_SCALAR(op, Vector, Scalar)
#define HIPIFY_ANY_LEFT_SCALAR(op, Scalar, Vector)
#endif
