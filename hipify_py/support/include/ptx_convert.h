// PTX's conversions to and from floating-point formats.
#pragma once

#include "ptx_formats.h"
#include "ptx_integer.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

// In a conversion, `.ftz` concerns only single precision.
template <class T>
HIPIFY_PTX_FUNCTION Flags flags_for(Flags flags) {
  return std::is_same<T, float>::value ? flags : flags & ~kFtz;
}

template <class To, class From>
HIPIFY_PTX_FUNCTION Register<To> convert(Register<From> a, Flags flags = 0) {
  // Whatever the manual says, NVIDIA's GPUs do not flush on the way to a half.
  const Flags reading = std::is_same<To, Half>::value ? 0 : flags_for<From>(flags);
  return finish<To>(number_in<From>(a, reading), flags_for<To>(flags));
}
template <class To>
HIPIFY_PTX_FUNCTION Register<Two<To>> convert_two(float high, float low, Flags flags = 0) {
  return join<To>(ptx::convert<To, float>(high, flags), ptx::convert<To, float>(low, flags));
}
template <class To, class From>
HIPIFY_PTX_FUNCTION Register<Two<To>> convert_pair(Register<Two<From>> a, Flags flags = 0) {
  const Register<From> high = Register<From>(a >> 4 * sizeof(a)), low = Register<From>(a);
  return convert_two<To>(number_in<From>(high), number_in<From>(low), flags);
}

template <class To, class From>
HIPIFY_PTX_FUNCTION Register<To> whole(Register<From> a, Flags flags = 0) {
  return finish<To>(round_to_integer(number_in<From>(a, flags_for<From>(flags)), flags), flags & kSat);
}

// Saturates. A NaN gives 0, or only the top bit if either type has 64 bits.
template <class To, class From>
HIPIFY_PTX_FUNCTION To to_integer(Register<From> a, Flags flags = 0) {
  constexpr bool has_sign = std::is_signed<To>::value;
  const auto x = round_to_integer(number_in<From>(a, flags_for<From>(flags)), flags);
  const float limit = float(power_of_two(kWidth<To> - has_sign));
  const To top_bit = To(uint64_t(1) << (kWidth<To> - 1));
  if (x != x) return sizeof(To) == 8 || sizeof(x) == 8 ? top_bit : To(0);
  if (x >= limit) return has_sign ? To(~top_bit) : To(-1);
  return x > (has_sign ? -limit : 0) ? To(x) : has_sign ? top_bit : To(0);
}

template <class To, class From>
HIPIFY_PTX_FUNCTION Register<To> from_integer(From a, Flags flags = 0) {
  if (!(flags & kDirected) && std::is_same<To, float>::value) return finish<To>(float(a), flags);
  if (sizeof(From) < 8) return finish<To>(double(a), flags);
  // A double cannot hold every value, so the digits that do not fit are rounded off as an integer.
  const bool negative = a < From(0);
  const uint64_t size = negative ? 0 - uint64_t(a) : uint64_t(a);
  const int excess = larger(64 - __builtin_clzll(size | 1) - Format<To>::kDigits, 0);
  const uint64_t unit = uint64_t(1) << excess, kept = size >> excess, rest = size & (unit - 1);
  const bool nearest_is_above = 2 * rest > unit || (2 * rest == unit && kept & 1);
  const bool up = flags & kDirected ? rest && flags & (negative ? kDown : kUp) : nearest_is_above;
  const double rounded = double(kept + up) * double(unit);
  return finish<To>(negative ? -rounded : rounded, flags);
}

}  // namespace ptx
}  // namespace hipify
#endif
