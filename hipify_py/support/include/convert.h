// Conversions from floating point to integers, with NVIDIA's result where the integer cannot hold
// the value. C++ leaves that undefined. On NVIDIA, and on the host, these are plain casts.
#pragma once

#include <hip/hip_runtime.h>

#include <type_traits>

#ifdef __HIP_PLATFORM_AMD__
struct __half;
struct __hip_bfloat16;
#endif

namespace hipify {
namespace conversion {

template <class T>
struct IsHalf : std::false_type {};
#ifdef __HIP_PLATFORM_AMD__
template <>
struct IsHalf<__half> : std::true_type {};
template <>
struct IsHalf<__hip_bfloat16> : std::true_type {};
#endif

template <class To, class From, class Plain = typename std::remove_cv<To>::type>
using Saturates = std::integral_constant<
    bool, std::is_integral<Plain>::value && !std::is_same<Plain, bool>::value &&
              (std::is_same<From, float>::value || std::is_same<From, double>::value || IsHalf<From>::value)>;

// Bit-fields, and constants that have no definition, cannot be passed by reference.
template <class T, class Plain = typename std::decay<T>::type>
using ByValue = std::integral_constant<bool, std::is_scalar<Plain>::value || IsHalf<Plain>::value ||
                                                 (std::is_empty<Plain>::value && std::is_trivially_copy_constructible<Plain>::value)>;

template <class To, class From>
__host__ __device__ constexpr To cast(From value, std::false_type) {
  return (To)value;
}

#if defined(__HIP_PLATFORM_AMD__) && defined(__HIP_DEVICE_COMPILE__)
// A NaN gives 0, or only the top bit if either type has 64 bits.
template <class Wide, class From>
__host__ __device__ constexpr Wide saturate(From value) {
  constexpr bool has_sign = std::is_signed<Wide>::value;
  constexpr Wide top_bit = Wide(1ull << (8 * sizeof(Wide) - 1));
  constexpr From limit = From(1ull << (8 * sizeof(Wide) - 1)) * (has_sign ? 1 : 2);
  if (__builtin_isnan(value)) return sizeof(Wide) == 8 || sizeof(From) == 8 ? top_bit : 0;
  if (value >= limit) return has_sign ? Wide(~top_bit) : Wide(-1);
  return value > (has_sign ? -limit : 0) ? Wide(value) : has_sign ? top_bit : 0;
}

// A narrow type gets the low bits of a float's 32-bit result. From a half it saturates by itself.
template <class To, class From>
__host__ __device__ constexpr To cast(From value, std::true_type) {
  using Word = typename std::conditional<std::is_signed<To>::value, int, unsigned>::type;
  using Wide = typename std::conditional<sizeof(To) == 8 || IsHalf<From>::value, To, Word>::type;
  return To(saturate<Wide>(typename std::conditional<IsHalf<From>::value, float, From>::type(value)));
}
#else
template <class To, class From>
__host__ __device__ constexpr To cast(From value, std::true_type) {
  return (To)value;
}
#endif

}  // namespace conversion

// `(To)value`, for any two types.
template <class To, class From,
          typename std::enable_if<conversion::ByValue<From>::value && !std::is_reference<To>::value, int>::type = 0>
__host__ __device__ constexpr To convert(From value) {
  return conversion::cast<To>(value, conversion::Saturates<To, From>());
}
template <class To, class From,
          typename std::enable_if<!conversion::ByValue<From>::value || std::is_reference<To>::value, int>::type = 0>
__host__ __device__ constexpr To convert(From &&value) {
  return (To) static_cast<From &&>(value);
}

// What to assign to a `Place`: the value itself, unless that would make an integer of a float.
template <class Place, class From, class To = typename std::decay<Place>::type,
          class Result = typename std::conditional<conversion::Saturates<To, From>::value, To, From>::type>
__host__ __device__ constexpr Result convert_for(From value) {
  return convert<Result>(value);
}

}  // namespace hipify
