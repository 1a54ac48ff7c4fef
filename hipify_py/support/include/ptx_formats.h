// PTX's floating-point formats, and rounding to them in every direction.
#pragma once

#include <type_traits>

#include "ptx.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

// These only name formats. As in PTX, their values travel in integer registers.
struct Half;
struct BFloat;
struct Tf32;
struct E4m3;
struct E5m2;
template <class T>
struct Two;

// `decode` and `encode` are exact, for values that the format has.
template <class T>
struct Format;
template <class T>
using Register = typename Format<T>::Register;

template <class Stored, int kSignificantBits, int kLeastExponent>
struct Layout {
  using Register = Stored;
  static constexpr int kDigits = kSignificantBits, kMinExponent = kLeastExponent;
};

template <>
struct Format<double> : Layout<double, 53, -1022> {
  static constexpr double kGreatest = __DBL_MAX__;
  static HIPIFY_PTX_FUNCTION double decode(double x) { return x; }
  static HIPIFY_PTX_FUNCTION double encode(double x) { return x; }
};
template <>
struct Format<float> : Layout<float, 24, -126> {
  static constexpr double kGreatest = __FLT_MAX__;
  static HIPIFY_PTX_FUNCTION float decode(float x) { return x; }
  static HIPIFY_PTX_FUNCTION float encode(double x) { return float(x); }
};
template <>
struct Format<Half> : Layout<uint16_t, 11, -14> {
  static constexpr double kGreatest = 65504;
  static HIPIFY_PTX_FUNCTION float decode(uint16_t x) { return bit_cast<_Float16>(x); }
  static HIPIFY_PTX_FUNCTION uint16_t encode(double x) { return bit_cast<uint16_t>(_Float16(float(x))); }
};
template <>
struct Format<BFloat> : Layout<uint16_t, 8, -126> {
  static constexpr double kGreatest = 3.3895313892515355e38;
  static HIPIFY_PTX_FUNCTION float decode(uint16_t x) { return bit_cast<float>(uint32_t(x) << 16); }
  static HIPIFY_PTX_FUNCTION uint16_t encode(double x) {
    return uint16_t(x != x ? 0x7fff : bit_cast<uint32_t>(float(x)) >> 16);
  }
};
template <>
struct Format<Tf32> : Layout<uint32_t, 11, -126> {
  static constexpr double kGreatest = 3.4011621342146535e38;
  static HIPIFY_PTX_FUNCTION float decode(uint32_t x) { return bit_cast<float>(x); }
  static HIPIFY_PTX_FUNCTION uint32_t encode(double x) { return bit_cast<uint32_t>(float(x)); }
};
// The upper byte of a half.
template <>
struct Format<E5m2> : Layout<uint8_t, 3, -14> {
  static constexpr double kGreatest = 57344;
  static HIPIFY_PTX_FUNCTION float decode(uint8_t x) { return Format<Half>::decode(x << 8); }
  static HIPIFY_PTX_FUNCTION uint8_t encode(double x) {
    return uint8_t(x != x ? 0x7f : Format<Half>::encode(x) >> 8);
  }
};
// Apart from its NaN, 256 times the half that has the same sign and the other bits one lower.
template <>
struct Format<E4m3> : Layout<uint8_t, 4, -6> {
  static constexpr double kGreatest = 448;
  static HIPIFY_PTX_FUNCTION float decode(uint8_t x) {
    if ((x & 0x7f) == 0x7f) return __builtin_nanf("");
    return 256 * Format<Half>::decode((x & 0x80) << 8 | (x & 0x7f) << 7);
  }
  static HIPIFY_PTX_FUNCTION uint8_t encode(double x) {
    const uint16_t scaled = Format<Half>::encode(x / 256);
    return uint8_t(x != x ? 0x7f : (scaled >> 8 & 0x80) | (scaled >> 7 & 0x7f));
  }
};
template <class T>
struct Format<Two<T>> {
  using Register = std::conditional_t<sizeof(ptx::Register<T>) == 1, uint16_t, uint32_t>;
};

constexpr Flags kDirected = kTowardZero | kDown | kUp | kTiesAway;

template <class T>
HIPIFY_PTX_FUNCTION T round_to_integer(T x, Flags flags) {
  if (flags & kTowardZero) return __builtin_elementwise_trunc(x);
  if (flags & kDown) return __builtin_elementwise_floor(x);
  if (flags & kUp) return __builtin_elementwise_ceil(x);
  return T(flags & kTiesAway ? __builtin_round(x) : sizeof(T) == 4 ? __builtin_rintf(x) : __builtin_rint(x));
}

HIPIFY_PTX_FUNCTION double power_of_two(int exponent) {
  return bit_cast<double>(uint64_t(exponent + 1023) << 52);
}

// The value of format T that x rounds to.
template <class T>
HIPIFY_PTX_FUNCTION double round_to(double x, Flags flags) {
  using F = Format<T>;
  if (F::kDigits == 53) return x;
  if (!(flags & kDirected) && float(x) == x) {  // The common cases, which have short forms.
    const uint32_t word = bit_cast<uint32_t>(float(x));
    if (std::is_same<T, Half>::value) return _Float16(float(x));
    if (std::is_same<T, BFloat>::value) return bit_cast<float>((word + 0x7fff + (word >> 16 & 1)) & ~0xffffu);
  }
  if (!(flags & kDirected) && F::kDigits == 24) return float(x);
  if (!__builtin_isfinite(x)) return x;
  const int exponent = int(bit_cast<uint64_t>(x) >> 52 & 0x7ff) - 1023;
  const int last = (exponent < F::kMinExponent ? F::kMinExponent : exponent) - F::kDigits + 1;
  const double rounded = round_to_integer(x * power_of_two(-last), flags) * power_of_two(last);
  if (__builtin_fabs(rounded) <= F::kGreatest) return rounded;
  const bool stays_finite = flags & (kTowardZero | (x < 0 ? kUp : kDown));
  return __builtin_copysign(stays_finite ? F::kGreatest : __builtin_inf(), x);
}

template <class T, class Number>
HIPIFY_PTX_FUNCTION Number flush(Number x, Flags flags) {
  const Number least_normal = Number(power_of_two(Format<T>::kMinExponent));
  const bool subnormal = -least_normal < x && x < least_normal;
  return flags & kFtz && subnormal ? Number(__builtin_copysign(0., x)) : x;
}

// What a register holds, as a float or a double.
template <class T>
HIPIFY_PTX_FUNCTION auto number_in(Register<T> x, Flags flags = 0) {
  return flush<T>(Format<T>::decode(x), flags);
}

// Rounds a result, and applies the instruction's other modifiers.
template <class T>
HIPIFY_PTX_FUNCTION Register<T> finish(double unrounded, Flags flags) {
  using Number = decltype(Format<T>::decode(0));
  constexpr Number greatest = Number(Format<T>::kGreatest);
  Number x = flush<T>(Number(round_to<T>(unrounded, flags)), flags);
  if (flags & kSatFinite) x = x > greatest ? greatest : x < -greatest ? -greatest : x;
  if (flags & kSat) x = x > 1 ? 1 : x > 0 ? x : 0;
  if (flags & kRelu) x = x <= 0 ? 0 : x;
  return Format<T>::encode(x);
}

template <class T>
HIPIFY_PTX_FUNCTION Register<Two<T>> join(Register<T> high, Register<T> low) {
  return Register<Two<T>>(uint32_t(high) << 8 * sizeof(low) | low);
}

}  // namespace ptx
}  // namespace hipify
#endif
