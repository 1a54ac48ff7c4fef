// On NVIDIA a shift by the type's width or more moves every bit out, so `(1u << 32) - 1` is all
// ones. AMD uses only the count's low bits. `value << hipify::clamped(count)` has NVIDIA's meaning.
#pragma once

#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipify {

#if defined(__HIP_PLATFORM_AMD__) && defined(__HIP_DEVICE_COMPILE__)
namespace shifting {

template <class Count>
struct Clamped {
  Count count;
};

template <class T, class Plain = typename std::decay<T>::type>
using IsInteger = std::integral_constant<bool, std::is_integral<Plain>::value || std::is_enum<Plain>::value>;

#define HIPIFY_SHIFT(symbol, assignment, beyond)                                                       \
  template <class T, class Count, typename std::enable_if<IsInteger<T>::value, int>::type = 0>         \
  __host__ __device__ constexpr auto operator symbol(T value, Clamped<Count> by) {                     \
    using Result = decltype(value symbol by.count);                                                    \
    return unsigned(by.count) < 8 * sizeof(Result) ? value symbol Count(unsigned(by.count)) : beyond;  \
  }                                                                                                    \
  template <class T, class Count, typename std::enable_if<IsInteger<T>::value, int>::type = 0>         \
  __host__ __device__ constexpr T operator assignment(T &value, Clamped<Count> by) {                   \
    const typename std::remove_cv<T>::type shifted = value symbol by;                                  \
    value = shifted;                                                                                   \
    return shifted;                                                                                    \
  }                                                                                                    \
  /* A class has its own operators. */                                                                 \
  template <class T, class Count, typename std::enable_if<!IsInteger<T>::value, int>::type = 0>        \
  __host__ __device__ constexpr decltype(auto) operator symbol(T &&value, Clamped<Count> by)           \
      __attribute__((enable_if(true, ""))) {                                                           \
    return static_cast<T &&>(value) symbol by.count;                                                   \
  }                                                                                                    \
  template <class T, class Count, typename std::enable_if<!IsInteger<T>::value, int>::type = 0>        \
  __host__ __device__ constexpr decltype(auto) operator assignment(T &&value, Clamped<Count> by)       \
      __attribute__((enable_if(true, ""))) {                                                           \
    return static_cast<T &&>(value) assignment by.count;                                               \
  }

HIPIFY_SHIFT(<<, <<=, Result(0))
HIPIFY_SHIFT(>>, >>=, Result(Result(value) < 0 ? -1 : 0))
#undef HIPIFY_SHIFT

}  // namespace shifting

template <class Count, typename std::enable_if<shifting::IsInteger<Count>::value, int>::type = 0>
__host__ __device__ constexpr shifting::Clamped<Count> clamped(Count count) {
  return {count};
}
template <class Other, typename std::enable_if<!shifting::IsInteger<Other>::value, int>::type = 0>
__host__ __device__ constexpr Other &&clamped(Other &&other) {
  return static_cast<Other &&>(other);
}
#else
template <class Count, typename std::enable_if<std::is_arithmetic<Count>::value, int>::type = 0>
__host__ __device__ constexpr Count clamped(Count count) {
  return count;
}
template <class Other,
          typename std::enable_if<!std::is_arithmetic<typename std::decay<Other>::type>::value, int>::type = 0>
__host__ __device__ constexpr Other &&clamped(Other &&other) {
  return static_cast<Other &&>(other);
}
#endif

}  // namespace hipify
