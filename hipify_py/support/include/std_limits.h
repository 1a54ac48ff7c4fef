// cuda::std::numeric_limits. It knows the 16-bit floating-point types, for which
// std::numeric_limits would answer every question with zero.
#pragma once

#include "std_core.h"

#if defined(__HIP_PLATFORM_AMD__)

#include <limits>

struct __half;
struct __hip_bfloat16;

namespace hipify {
namespace std_detail {

// An IEEE format of 16 bits, `Digits` of them significant.
template <class T, int Digits>
struct ShortFloatLimits : std::numeric_limits<float> {
  static constexpr int digits = Digits;
  static constexpr int digits10 = (Digits - 1) * 301 / 1000;
  static constexpr int max_digits10 = 2 + Digits * 301 / 1000;
  static constexpr int max_exponent = 1 << (15 - Digits);
  static constexpr int min_exponent = 3 - max_exponent;
  static constexpr int max_exponent10 = max_exponent * 301 / 1000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 301 / 1000;

  __host__ __device__ static T min() { return power_of_two(min_exponent - 1); }
  __host__ __device__ static T max() { return from_bits(kInfinity - 1); }
  __host__ __device__ static T lowest() { return from_bits(0x8000 | (kInfinity - 1)); }
  __host__ __device__ static T epsilon() { return power_of_two(1 - Digits); }
  __host__ __device__ static T round_error() { return power_of_two(-1); }
  __host__ __device__ static T infinity() { return from_bits(kInfinity); }
  __host__ __device__ static T quiet_NaN() { return from_bits(kInfinity | 1 << (Digits - 2)); }
  __host__ __device__ static T signaling_NaN() { return from_bits(kInfinity | 1 << (Digits - 3)); }
  __host__ __device__ static T denorm_min() { return from_bits(1); }

 private:
  static constexpr int kInfinity = (2 * max_exponent - 1) << (Digits - 1);

  __host__ __device__ static T power_of_two(int exponent) {
    return from_bits((exponent + max_exponent - 1) << (Digits - 1));
  }
  __host__ __device__ static T from_bits(unsigned short bits) {
    T value;
    __builtin_memcpy(static_cast<void*>(&value), &bits, sizeof bits);
    return value;
  }
};

}  // namespace std_detail

namespace device_std {

template <class T> struct numeric_limits : ::std::numeric_limits<T> {};
template <class T> struct numeric_limits<const T> : numeric_limits<T> {};
template <> struct numeric_limits<__half> : std_detail::ShortFloatLimits<__half, 11> {};
template <>
struct numeric_limits<__hip_bfloat16> : std_detail::ShortFloatLimits<__hip_bfloat16, 8> {};

}  // namespace device_std
}  // namespace hipify

#else
#include <cuda/std/limits>
#endif
