// Small parts of libcu++ that the standard library lacks, or offers device code only in C++20.
#pragma once

#include <type_traits>

#include "std_core.h"

namespace hipify {

#if defined(__HIP_PLATFORM_AMD__)
namespace device_std {

using ::std::swap;

// Device code prefers this overload, and host code keeps the standard one.
template <class T, class = enable_if_t<is_move_assignable<T>::value>>
__device__ void swap(T& a, T& b) {
  T old = ::std::move(a);
  a = ::std::move(b);
  b = ::std::move(old);
}

template <class T, class U = T>
constexpr T exchange(T& object, U&& value) {
  T old = ::std::move(object);
  object = ::std::forward<U>(value);
  return old;
}

struct identity {
  // A temporary comes back by value, since rocThrust's iterators cannot bind an rvalue reference.
  template <class T>
  constexpr T operator()(T&& value) const noexcept { return ::std::forward<T>(value); }
};

template <class T> struct type_identity { using type = T; };
template <class T> using type_identity_t = typename type_identity<T>::type;
template <class T> struct remove_cvref : remove_cv<remove_reference_t<T>> {};
template <class T> using remove_cvref_t = typename remove_cvref<T>::type;

}  // namespace device_std
#endif

// Only recent releases of libcu++ have these, so they are defined for both platforms.
template <class T, class U>
__host__ __device__ constexpr std::common_type_t<T, U> ceil_div(T a, U b) {
  return a / b + (a % b != 0);
}

template <class T = void>
struct maximum {
  __host__ __device__ constexpr T operator()(const T& a, const T& b) const { return a < b ? b : a; }
};

template <>
struct maximum<void> {
  template <class T, class U>
  __host__ __device__ constexpr std::common_type_t<T, U> operator()(const T& a, const U& b) const {
    return a < b ? b : a;
  }
};

template <class T = void>
struct minimum {
  __host__ __device__ constexpr T operator()(const T& a, const T& b) const { return a < b ? a : b; }
};

template <>
struct minimum<void> {
  template <class T, class U>
  __host__ __device__ constexpr std::common_type_t<T, U> operator()(const T& a, const U& b) const {
    return a < b ? a : b;
  }
};

}  // namespace hipify
