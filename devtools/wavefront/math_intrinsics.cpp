// AMDGPU arithmetic intrinsics. Approximate instructions give the host's closer results here.
#include <math.h>

#include "emulator.h"

namespace {

template <class T>
T fraction(T x) {
  const T below_one = nextafter(T(1), T(0));
  return isinf(x) || isnan(x) ? T(NAN) : fmin(x - floor(x), below_one);
}

template <class T>
T mantissa(T x) {
  int exponent;
  return frexp(x, &exponent);
}

template <class T>
int exponent(T x) {
  return isfinite(x) && x != 0 ? ilogb(x) + 1 : 0;
}

// Bit 0 is a signalling NaN, 1 a quiet one, and 2 to 9 run from -infinity to +infinity.
template <class T>
bool in_class(T x, int mask) {
  if (isnan(x)) return mask >> !__builtin_issignaling(x) & 1;
  const int size = isinf(x) ? 3 : isnormal(x) ? 2 : x != 0;
  return mask >> (signbit(x) ? 5 - size : 6 + size) & 1;
}

// v_max and v_min take -0 for less than +0, where the host may give either.
template <class T>
T extreme(T a, T b, bool greater) {
  if (a == b) return bool(signbit(a)) == greater ? b : a;
  return isnan(a) || (greater ? b > a : b < a) ? b : a;
}

template <class T>
T bit_field(T value, unsigned offset, unsigned width) {
  offset &= 31, width &= 31;
  if (width == 0) return 0;
  if (offset + width >= 32) return value >> offset;
  return T(uint32_t(value) << (32 - offset - width)) >> (32 - width);
}

int64_t element(uint32_t packed, int index, int bits, bool is_signed) {
  return is_signed ? int64_t(bit_field<int32_t>(packed, index * bits, bits))
                   : int64_t(bit_field<uint32_t>(packed, index * bits, bits));
}

uint32_t dot(int bits, bool a_signed, uint32_t a, bool b_signed, uint32_t b, int64_t sum, bool clamp,
             int64_t low = INT32_MIN, int64_t high = INT32_MAX) {
  for (int i = 0; i < 32 / bits; ++i) sum += element(a, i, bits, a_signed) * element(b, i, bits, b_signed);
  return !clamp ? sum : sum < low ? low : sum > high ? high : sum;
}

// Two shorts, which the IR passes at the low end of a vector register.
typedef uint16_t Shorts __attribute__((vector_size(16)));
uint32_t packed(Shorts pair) { return pair[0] | uint32_t(pair[1]) << 16; }

uint32_t selected_byte(uint64_t bytes, unsigned selector) {
  if (selector < 8) return bytes >> 8 * selector & 0xff;
  if (selector < 12) return (bytes >> (16 * (selector - 8) + 15) & 1) * 0xff;
  return selector == 12 ? 0 : 0xff;
}

}  // namespace

INTRINSIC("rcp.f32", float, float x) { return 1 / x; }
INTRINSIC("rcp.f64", double, double x) { return 1 / x; }
INTRINSIC("rcp.f16", _Float16, _Float16 x) { return 1 / float(x); }
INTRINSIC("rsq.f32", float, float x) { return 1 / sqrt(x); }
INTRINSIC("rsq.f64", double, double x) { return 1 / sqrt(x); }
INTRINSIC("rsq.f16", _Float16, _Float16 x) { return 1 / sqrtf(x); }
INTRINSIC("sqrt.f32", float, float x) { return sqrt(x); }
INTRINSIC("sqrt.f64", double, double x) { return sqrt(x); }
INTRINSIC("exp2.f32", float, float x) { return exp2(x); }
INTRINSIC("log.f32", float, float x) { return log2(x); }
INTRINSIC("sin.f32", float, float turns) { return sin(2 * M_PI * turns); }
INTRINSIC("cos.f32", float, float turns) { return cos(2 * M_PI * turns); }
INTRINSIC("fract.f32", float, float x) { return fraction(x); }
INTRINSIC("fract.f64", double, double x) { return fraction(x); }
INTRINSIC("frexp.mant.f32", float, float x) { return mantissa(x); }
INTRINSIC("frexp.mant.f64", double, double x) { return mantissa(x); }
INTRINSIC("frexp.exp.i32.f32", int, float x) { return exponent(x); }
INTRINSIC("frexp.exp.i32.f64", int, double x) { return exponent(x); }
INTRINSIC("ldexp.f32", float, float x, int power) { return ldexp(x, power); }
INTRINSIC("ldexp.f64", double, double x, int power) { return ldexp(x, power); }
INTRINSIC("class.f32", bool, float x, int mask) { return in_class(x, mask); }
INTRINSIC("class.f64", bool, double x, int mask) { return in_class(x, mask); }
INTRINSIC("maxnum.f32", float, float a, float b) { return extreme(a, b, true); }
INTRINSIC("maxnum.f64", double, double a, double b) { return extreme(a, b, true); }
INTRINSIC("minnum.f32", float, float a, float b) { return extreme(a, b, false); }
INTRINSIC("minnum.f64", double, double a, double b) { return extreme(a, b, false); }
INTRINSIC("fmed3.f32", float, float a, float b, float c) {
  return isnan(a) || isnan(b) || isnan(c) ? fmin(fmin(a, b), c) : fmax(fmin(a, b), fmin(fmax(a, b), c));
}

// 53 bits of 2/pi, with which the device library reduces large angles.
INTRINSIC("trig.preop.f64", double, double x, int segment) {
  static const uint64_t two_over_pi[] = {
      0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0,
      0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4,
      0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
      0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};
  const int biased = __builtin_bit_cast(uint64_t, x) >> 52 & 0x7ff;
  const int shift = (segment & 31) * 53 + (biased > 1077 ? biased - 1077 : 0);
  uint64_t bits = 0;
  for (int i = shift; i < shift + 53; ++i) bits = bits << 1 | (i < 1201 && two_over_pi[i / 64] >> (63 - i % 64) & 1);
  return ldexp(double(bits), -53 - shift + (biased >= 1968 ? 128 : 0));
}

INTRINSIC("ubfe.i32", uint32_t, uint32_t x, unsigned offset, unsigned width) { return bit_field(x, offset, width); }
INTRINSIC("sbfe.i32", int32_t, int32_t x, unsigned offset, unsigned width) { return bit_field(x, offset, width); }
INTRINSIC("alignbit", uint32_t, uint32_t high, uint32_t low, unsigned bits) {
  return (uint64_t(high) << 32 | low) >> (bits & 31);
}
INTRINSIC("alignbyte", uint32_t, uint32_t high, uint32_t low, unsigned bytes) {
  return (uint64_t(high) << 32 | low) >> 8 * (bytes & 3);
}
INTRINSIC("perm", uint32_t, uint32_t high, uint32_t low, uint32_t selectors) {
  uint32_t result = 0;
  for (int i = 0; i < 32; i += 8) result |= selected_byte(uint64_t(high) << 32 | low, selectors >> i & 0xff) << i;
  return result;
}
INTRINSIC("sad.u8", uint32_t, uint32_t a, uint32_t b, uint32_t sum) {
  for (int i = 0; i < 4; ++i) sum += __builtin_llabs(element(a, i, 8, false) - element(b, i, 8, false));
  return sum;
}

INTRINSIC("sdot4", int, int a, int b, int sum, uint8_t clamp) { return dot(8, true, a, true, b, sum, clamp & 1); }
INTRINSIC("udot4", uint32_t, uint32_t a, uint32_t b, uint32_t sum, uint8_t clamp) {
  return dot(8, false, a, false, b, sum, clamp & 1, 0, UINT32_MAX);
}
INTRINSIC("sudot4", int, uint8_t a_signed, int a, uint8_t b_signed, int b, int sum, uint8_t clamp) {
  return dot(8, a_signed & 1, a, b_signed & 1, b, sum, clamp & 1);
}
INTRINSIC("sdot2", int, Shorts a, Shorts b, int sum, uint8_t clamp) {
  return dot(16, true, packed(a), true, packed(b), sum, clamp & 1);
}
INTRINSIC("udot2", uint32_t, Shorts a, Shorts b, uint32_t sum, uint8_t clamp) {
  return dot(16, false, packed(a), false, packed(b), sum, clamp & 1, 0, UINT32_MAX);
}
