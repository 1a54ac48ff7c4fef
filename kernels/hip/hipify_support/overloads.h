// Lets a project's own operators and overloads win over the ones that HIP adds to CUDA's.
// On NVIDIA all of this is empty.
#ifndef HIPIFY_SUPPORT_OVERLOADS_H
#define HIPIFY_SUPPORT_OVERLOADS_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Scalar) HIPIFY_M(T) HIPIFY_M(Vector) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(enable_if_t) HIPIFY_M(host)
HIPIFY_M(is_arithmetic) HIPIFY_M(is_enum) HIPIFY_M(op) HIPIFY_M(s) HIPIFY_M(std) HIPIFY_M(v) HIPIFY_M(value)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Scalar
#undef T
#undef Vector
#undef device
#undef enable_if
#undef enable_if_t
#undef host
#undef is_arithmetic
#undef is_enum
#undef op
#undef s
#undef std
#undef v
#undef value

#if defined(__clang__) && !defined(__HIP_PLATFORM_NVIDIA__) && !defined(__CUDACC__)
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

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Scalar) HIPIFY_M(T) HIPIFY_M(Vector) HIPIFY_M(device) HIPIFY_M(enable_if) HIPIFY_M(enable_if_t) HIPIFY_M(host)
HIPIFY_M(is_arithmetic) HIPIFY_M(is_enum) HIPIFY_M(op) HIPIFY_M(s) HIPIFY_M(std) HIPIFY_M(v) HIPIFY_M(value)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_OVERLOADS_H
