// CUDA's intrinsics on the bytes or halves of a word. They keep their names, and are templates so
// that a definition of ROCm's or your own takes precedence. On NVIDIA they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>
#include <stdint.h>

#ifdef __HIP__
#define HIPIFY_SIMD_FUNCTION __host__ __device__ __forceinline__

namespace hipify {
namespace simd {

// Element number `index` of a word that is packed with Es.
template <class E>
HIPIFY_SIMD_FUNCTION int element(unsigned word, int index) {
  return E(word >> 8 * sizeof(E) * index);
}

template <class E, class Operation, class... Words>
HIPIFY_SIMD_FUNCTION unsigned each(Operation operation, Words... words) {
  constexpr int width = 8 * sizeof(E);
  unsigned packed = 0;
#pragma unroll
  for (int i = 0; i < 32 / width; ++i)
    packed |= (unsigned(operation(element<E>(words, i)...)) & ((1u << width) - 1)) << width * i;
  return packed;
}

template <class T>
HIPIFY_SIMD_FUNCTION T smaller(T a, T b) { return b < a ? b : a; }
template <class T>
HIPIFY_SIMD_FUNCTION T larger(T a, T b) { return a < b ? b : a; }
HIPIFY_SIMD_FUNCTION int magnitude(int a) { return a < 0 ? -a : a; }

template <class E>
HIPIFY_SIMD_FUNCTION int saturate(int a) {
  constexpr int all = (1 << 8 * sizeof(E)) - 1, greatest = E(-1) < 0 ? all / 2 : all;
  return larger(greatest - all, smaller(a, greatest));
}

template <class E>
HIPIFY_SIMD_FUNCTION unsigned sum_of_differences(unsigned a, unsigned b) {
  unsigned sum = 0;
#pragma unroll
  for (int i = 0; i < int(4 / sizeof(E)); ++i) sum += magnitude(element<E>(a, i) - element<E>(b, i));
  return sum;
}

}  // namespace simd
}  // namespace hipify

// In `expression`, x and y are elements of type E.
#define HIPIFY_UNARY(name, Element, expression)                        \
  template <class E = Element>                                         \
  HIPIFY_SIMD_FUNCTION unsigned name(unsigned a) {                     \
    return hipify::simd::each<E>([](int x) { return expression; }, a); \
  }
#define HIPIFY_BINARY(name, Element, expression)                                 \
  template <class E = Element>                                                   \
  HIPIFY_SIMD_FUNCTION unsigned name(unsigned a, unsigned b) {                   \
    return hipify::simd::each<E>([](int x, int y) { return expression; }, a, b); \
  }
#define HIPIFY_SAD(name, Element)                              \
  template <class E = Element>                                 \
  HIPIFY_SIMD_FUNCTION unsigned name(unsigned a, unsigned b) { \
    return hipify::simd::sum_of_differences<E>(a, b);          \
  }
// Each of these defines name2 for halves and name4 for bytes.
#define HIPIFY_SIGNED(kind, name, ...) kind(name##2, int16_t, ##__VA_ARGS__) kind(name##4, int8_t, ##__VA_ARGS__)
#define HIPIFY_UNSIGNED(kind, name, ...) kind(name##2, uint16_t, ##__VA_ARGS__) kind(name##4, uint8_t, ##__VA_ARGS__)
// __vcmp gives all ones for true, and __vset gives 1.
#define HIPIFY_COMPARE(signedness, name, relation)         \
  signedness(HIPIFY_BINARY, __vcmp##name, -(x relation y)) \
  signedness(HIPIFY_BINARY, __vset##name, x relation y)

HIPIFY_SIGNED(HIPIFY_UNARY, __vabs, hipify::simd::magnitude(x))
HIPIFY_SIGNED(HIPIFY_UNARY, __vabsss, hipify::simd::saturate<E>(hipify::simd::magnitude(x)))
HIPIFY_SIGNED(HIPIFY_UNARY, __vneg, -x)
HIPIFY_SIGNED(HIPIFY_UNARY, __vnegss, hipify::simd::saturate<E>(-x))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vadd, x + y)
HIPIFY_SIGNED(HIPIFY_BINARY, __vaddss, hipify::simd::saturate<E>(x + y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vaddus, hipify::simd::saturate<E>(x + y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vsub, x - y)
HIPIFY_SIGNED(HIPIFY_BINARY, __vsubss, hipify::simd::saturate<E>(x - y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vsubus, hipify::simd::saturate<E>(x - y))
HIPIFY_SIGNED(HIPIFY_BINARY, __vavgs, (x + y + (x + y >= 0)) >> 1)
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vavgu, (x + y + 1) >> 1)
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vhaddu, (x + y) >> 1)
HIPIFY_SIGNED(HIPIFY_BINARY, __vabsdiffs, hipify::simd::magnitude(x - y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vabsdiffu, hipify::simd::magnitude(x - y))
HIPIFY_SIGNED(HIPIFY_BINARY, __vmins, hipify::simd::smaller(x, y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vminu, hipify::simd::smaller(x, y))
HIPIFY_SIGNED(HIPIFY_BINARY, __vmaxs, hipify::simd::larger(x, y))
HIPIFY_UNSIGNED(HIPIFY_BINARY, __vmaxu, hipify::simd::larger(x, y))
HIPIFY_SIGNED(HIPIFY_SAD, __vsads)
HIPIFY_UNSIGNED(HIPIFY_SAD, __vsadu)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, eq, ==)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, ne, !=)
HIPIFY_COMPARE(HIPIFY_SIGNED, lts, <)
HIPIFY_COMPARE(HIPIFY_SIGNED, les, <=)
HIPIFY_COMPARE(HIPIFY_SIGNED, gts, >)
HIPIFY_COMPARE(HIPIFY_SIGNED, ges, >=)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, ltu, <)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, leu, <=)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, gtu, >)
HIPIFY_COMPARE(HIPIFY_UNSIGNED, geu, >=)

#undef HIPIFY_UNARY
#undef HIPIFY_BINARY
#undef HIPIFY_SAD
#undef HIPIFY_SIGNED
#undef HIPIFY_UNSIGNED
#undef HIPIFY_COMPARE
#endif
