// PTX's floating-point arithmetic, for float, double, Half, BFloat and pairs of the last two.
#pragma once

#include "ptx_formats.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

template <class T>
struct Elementwise {
  template <class Operation, class... Operands>
  static HIPIFY_PTX_FUNCTION Register<T> apply(Flags flags, Operation operation, Operands... x) {
    return finish<T>(operation(number_in<T>(x, flags)...), flags);
  }
};
template <class T>
struct Elementwise<Two<T>> {
  template <class Operation, class... Operands>
  static HIPIFY_PTX_FUNCTION uint32_t apply(Flags flags, Operation operation, Operands... x) {
    return join<T>(Elementwise<T>::apply(flags, operation, uint16_t(x >> 16)...),
                   Elementwise<T>::apply(flags, operation, uint16_t(x)...));
  }
};

// a + b, made odd if it is inexact, so that rounding it again gives the right narrower value.
HIPIFY_PTX_FUNCTION double sum_to_odd(double a, double b, Flags flags) {
#pragma clang fp contract(off)
  const double sum = a + b, part_of_b = sum - a;
  const double rest = (a - (sum - part_of_b)) + (b - part_of_b);
  if (sum == 0) return flags & kDown ? -(-a - b) : sum;
  if (!__builtin_isfinite(sum) || rest == 0) return sum;
  return bit_cast<double>((bit_cast<uint64_t>(sum) - ((rest < 0) != (sum < 0))) | 1);
}

template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> add(Register<T> a, Register<T> b, Flags flags = 0) {
#pragma clang fp contract(off)
  const auto sum = [=](auto x, auto y) { return flags & kDirected ? sum_to_odd(x, y, flags) : x + y; };
  return Elementwise<T>::apply(flags, sum, a, b);
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> sub(Register<T> a, Register<T> b, Flags flags = 0) {
#pragma clang fp contract(off)
  const auto difference = [=](auto x, auto y) { return flags & kDirected ? sum_to_odd(x, -y, flags) : x - y; };
  return Elementwise<T>::apply(flags, difference, a, b);
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> mul(Register<T> a, Register<T> b, Flags flags = 0) {
#pragma clang fp contract(off)
  const auto product = [=](auto x, auto y) { return flags & kDirected ? double(x) * y : x * y; };
  return Elementwise<T>::apply(flags, product, a, b);
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> fused(Register<T> a, Register<T> b, Register<T> c, Flags flags = 0) {
  const auto operation = [=](auto x, auto y, auto z) -> double {
    if (std::is_same<T, double>::value) return __builtin_fma(x, y, z);
    if (std::is_same<T, float>::value && !(flags & kDirected)) return __builtin_fmaf(x, y, z);
    if (std::is_same<T, Half>::value || std::is_same<T, Two<Half>>::value) return __builtin_fmaf16(x, y, z);
    return sum_to_odd(double(x) * y, z, flags);
  };
  return Elementwise<T>::apply(flags, operation, a, b, c);
}

// As a double, a quotient or root of floats equals a float only if it is exact.
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> divide(Register<T> a, Register<T> b, Flags flags = 0) {
  const auto quotient = [=](auto x, auto y) { return flags & kDirected ? double(x) / y : x / y; };
  return Elementwise<T>::apply(flags, quotient, a, b);
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> square_root(Register<T> a, Flags flags = 0) {
  const auto root = [=](auto x) {
    return flags & kDirected || sizeof(x) == 8 ? __builtin_sqrt(x) : __builtin_sqrtf(x);
  };
  return Elementwise<T>::apply(flags, root, a);
}
// PTX defines this with a reciprocal that is zero beyond 2^126.
HIPIFY_PTX_FUNCTION float divide_approx(float a, float b, Flags flags = 0) {
  const bool huge = __builtin_fabsf(b) > float(power_of_two(126));
  return ptx::divide(a, huge ? b * __builtin_inff() : b, flags);
}

// A NaN loses, or with kNaN wins. -0 is less than +0.
template <class Number>
HIPIFY_PTX_FUNCTION Number extreme(Number x, Number y, bool greater, Flags flags) {
  if (x != x || y != y) return (x != x) == bool(flags & kNaN) ? x : y;
  const bool x_is_less = x == y ? __builtin_copysign(1., x) < 0 : x < y;
  return x_is_less == greater ? y : x;
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> minimum(Register<T> a, Register<T> b, Flags flags = 0) {
  return Elementwise<T>::apply(flags, [=](auto x, auto y) { return extreme(x, y, false, flags); }, a, b);
}
template <class T = float>
HIPIFY_PTX_FUNCTION Register<T> maximum(Register<T> a, Register<T> b, Flags flags = 0) {
  return Elementwise<T>::apply(flags, [=](auto x, auto y) { return extreme(x, y, true, flags); }, a, b);
}

#define HIPIFY_PTX_UNARY(name, expression)                                     \
  template <class T = float>                                                   \
  HIPIFY_PTX_FUNCTION Register<T> name(Register<T> a, Flags flags = 0) {       \
    return Elementwise<T>::apply(flags, [](auto x) { return expression; }, a); \
  }
HIPIFY_PTX_UNARY(absolute, __builtin_elementwise_abs(x))
HIPIFY_PTX_UNARY(negative, -x)
// PTX only bounds the error of these, so the last bits differ from NVIDIA's.
HIPIFY_PTX_UNARY(ex2, __builtin_exp2f(x))
HIPIFY_PTX_UNARY(lg2, __builtin_log2f(x))
HIPIFY_PTX_UNARY(sine, ::__sinf(x))
HIPIFY_PTX_UNARY(cosine, ::__cosf(x))
HIPIFY_PTX_UNARY(hyperbolic_tangent, ::tanhf(x))
HIPIFY_PTX_UNARY(inverse_root, sizeof(x) == 8 ? ::rsqrt(double(x)) : ::rsqrtf(x))
#undef HIPIFY_PTX_UNARY

}  // namespace ptx
}  // namespace hipify
#endif
