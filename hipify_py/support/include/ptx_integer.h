// PTX's integer arithmetic. It wraps around, also for signed types.
#pragma once

#include <type_traits>

#include "ptx.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

template <class T>
using Unsigned = std::make_unsigned_t<T>;
template <class T>
constexpr unsigned kWidth = 8 * sizeof(T);
// Holds the product of any two Ts.
template <class T>
using Product = std::conditional_t<std::is_signed<T>::value,
                                   std::conditional_t<sizeof(T) == 8, __int128, int64_t>,
                                   std::conditional_t<sizeof(T) == 8, unsigned __int128, uint64_t>>;

template <class T>
HIPIFY_PTX_FUNCTION T saturate(__int128 value) {
  constexpr __int128 greatest = Unsigned<T>(-1) >> std::is_signed<T>::value;
  constexpr __int128 least = std::is_signed<T>::value ? -greatest - 1 : 0;
  return T(value < least ? least : value > greatest ? greatest : value);
}

template <class T>
HIPIFY_PTX_FUNCTION T mul_lo(T a, T b) { return T(uint64_t(a) * uint64_t(b)); }
template <class T>
HIPIFY_PTX_FUNCTION T mul_hi(T a, T b) { return T(Product<T>(a) * b >> kWidth<T>); }
template <class T>
HIPIFY_PTX_FUNCTION T mad_lo(T a, T b, T c) { return T(uint64_t(a) * uint64_t(b) + uint64_t(c)); }
template <class T>
HIPIFY_PTX_FUNCTION T mad_hi(T a, T b, T c) { return T(uint64_t(ptx::mul_hi(a, b)) + uint64_t(c)); }

// The 48-bit product of the low 24 bits of each operand.
template <class T>
HIPIFY_PTX_FUNCTION Product<T> product24(T a, T b) {
  return Product<T>(T(uint32_t(a) << 8) >> 8) * (T(uint32_t(b) << 8) >> 8);
}
template <class T>
HIPIFY_PTX_FUNCTION T mul24_lo(T a, T b) { return T(product24(a, b)); }
template <class T>
HIPIFY_PTX_FUNCTION T mul24_hi(T a, T b) { return T(product24(a, b) >> 16); }

template <class T>
HIPIFY_PTX_FUNCTION T negate(T a) { return T(0 - Unsigned<T>(a)); }
template <class T>
HIPIFY_PTX_FUNCTION T magnitude(T a) { return a < 0 ? ptx::negate(a) : a; }
template <class T>
HIPIFY_PTX_FUNCTION T smaller(T a, T b, Flags flags = 0) {
  const T least = b < a ? b : a;
  return flags & kRelu && least < T(0) ? T(0) : least;
}
template <class T>
HIPIFY_PTX_FUNCTION T larger(T a, T b, Flags flags = 0) {
  const T greatest = a < b ? b : a;
  return flags & kRelu && greatest < T(0) ? T(0) : greatest;
}
template <class T>
HIPIFY_PTX_FUNCTION T sad(T a, T b, T c) {
  return T(uint64_t(c) + uint64_t(ptx::larger(a, b)) - uint64_t(ptx::smaller(a, b)));
}

// Division by zero has no specified result in PTX, but unlike in C++ it is harmless.
template <class T>
HIPIFY_PTX_FUNCTION T quotient(T a, T b) {
  return b == 0 ? T(-1) : std::is_signed<T>::value && b == T(-1) ? ptx::negate(a) : T(a / b);
}
template <class T>
HIPIFY_PTX_FUNCTION T rem(T a, T b) {
  return b == 0 ? T(-1) : std::is_signed<T>::value && b == T(-1) ? T(0) : T(a % b);
}

// Element `index` of a word that is packed with elements of `width` bits.
template <class T>
HIPIFY_PTX_FUNCTION int element(T packed, int width, int index) {
  return T(uint32_t(packed) << (32 - width * (index + 1))) >> (32 - width);
}

template <class A, class B>
HIPIFY_PTX_FUNCTION uint32_t dp4a(A a, B b, uint32_t sum) {
#pragma unroll
  for (int i = 0; i < 4; ++i) sum += element(a, 8, i) * element(b, 8, i);
  return sum;
}
template <class A, class B>
HIPIFY_PTX_FUNCTION uint32_t dp2a_lo(A a, B b, uint32_t sum) {
  return sum + element(a, 16, 0) * element(b, 8, 0) + element(a, 16, 1) * element(b, 8, 1);
}
template <class A, class B>
HIPIFY_PTX_FUNCTION uint32_t dp2a_hi(A a, B b, uint32_t sum) {
  return dp2a_lo<A, B>(a, b >> 16, sum);
}

// An operation on both 16-bit halves of its operands.
template <class T, class Operation>
HIPIFY_PTX_FUNCTION uint32_t on_halves(uint32_t a, uint32_t b, Operation operation) {
  return uint32_t(operation(T(a >> 16), T(b >> 16))) << 16 | uint16_t(operation(T(a), T(b)));
}
template <class T>
HIPIFY_PTX_FUNCTION uint32_t add_x2(uint32_t a, uint32_t b, Flags = 0) {
  return on_halves<T>(a, b, [](T x, T y) { return x + y; });
}
template <class T>
HIPIFY_PTX_FUNCTION uint32_t min_x2(uint32_t a, uint32_t b, Flags flags = 0) {
  return on_halves<T>(a, b, [=](T x, T y) { return ptx::smaller(x, y, flags); });
}
template <class T>
HIPIFY_PTX_FUNCTION uint32_t max_x2(uint32_t a, uint32_t b, Flags flags = 0) {
  return on_halves<T>(a, b, [=](T x, T y) { return ptx::larger(x, y, flags); });
}

// Two values saturated to T, with the low part of `rest` above them.
template <class T>
HIPIFY_PTX_FUNCTION uint32_t pack_saturated(int32_t high, int32_t low, uint32_t rest = 0) {
  const uint64_t upper = uint64_t(rest) << kWidth<T> | Unsigned<T>(saturate<T>(high));
  return uint32_t(upper << kWidth<T> | Unsigned<T>(saturate<T>(low)));
}

}  // namespace ptx
}  // namespace hipify
#endif
