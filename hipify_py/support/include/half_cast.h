// Casts to and from half and bfloat16. ROCm's do not saturate on the way to an integer, round twice
// on the way to a bfloat16, and have no way there from a 64-bit integer or a half.
#pragma once

#include "half_convert.h"

namespace hipify {

#ifdef __HIP__
namespace halves {

template <class T>
constexpr bool kIsHalf = std::is_same<T, __half>::value || std::is_same<T, __hip_bfloat16>::value;
template <class T>
constexpr bool kIsInteger = std::is_integral<T>::value && !std::is_same<T, bool>::value;

// Where several fit, the one that takes an int wins.
template <class To, class From, std::enable_if_t<kIsInteger<To> && kIsHalf<From>>* = nullptr>
__host__ __device__ __forceinline__ To cast(From x, int) {
  return truncated<To>(wide(x));
}
template <class To, class From, std::enable_if_t<kIsHalf<To> && kIsHalf<From>>* = nullptr>
__host__ __device__ __forceinline__ To cast(From x, int) {
  return nearest<To>(wide(x));
}
template <class To, class From,
          std::enable_if_t<kIsHalf<To> && (kIsInteger<From> || std::is_same<From, double>::value)>* = nullptr>
__host__ __device__ __forceinline__ To cast(From x, int) {
  return narrow<To>(odd_double(x), 0);
}
template <class To, class From>
__host__ __device__ __forceinline__ To cast(const From& x, long) {
  return static_cast<To>(x);
}

}  // namespace halves
#endif

// Right for any two types, since a typedef may stand for another one in another build.
template <class To, class From>
__host__ __device__ __forceinline__ To half_cast(const From& x) {
#ifdef __HIP__
  return halves::cast<To>(x, 0);
#else
  return static_cast<To>(x);
#endif
}

}  // namespace hipify
