// Conversions of half and bfloat16. ROCm lacks most for bfloat16, and ignores the rounding mode of
// most for half.
#pragma once

#include "float_to_int.h"
#include "half_types.h"

#ifdef __HIP__
namespace hipify {
namespace halves {

// Both make an inexact value odd, so that rounding it again gives the right narrower value.
__host__ __device__ __forceinline__ float odd_float(double x) {
  const float nearest = float(x);
  if (nearest == x || x != x) return nearest;
  const bool too_large = __builtin_fabs(nearest) > __builtin_fabs(x);
  return __builtin_bit_cast(float, (__builtin_bit_cast(uint32_t, nearest) - too_large) | 1);
}
template <class T>
__host__ __device__ __forceinline__ double odd_double(T x) {
  if (sizeof(T) < 8 || __builtin_fabs(double(x)) < double(1ll << 53)) return double(x);
  const uint64_t bits = uint64_t(x);
  return double(T((bits & ~0xfffull) | (bits & 0xfff ? 0x800 : 0)));
}

template <class T>
__host__ __device__ __forceinline__ T narrow(double x, ptx::Flags way) {
  const T close = nearest<T>(odd_float(x));
  const double error = wide(close) - x;
  const bool up = error < 0 && (way & ptx::kUp || (way & ptx::kTowardZero && x < 0));
  const bool down = error > 0 && (way & ptx::kDown || (way & ptx::kTowardZero && x > 0));
  const int step = up || down ? (up == (x > 0) ? 1 : -1) : 0;
  return __builtin_bit_cast(T, uint16_t(__builtin_bit_cast(uint16_t, close) + step));
}

// Saturates. A NaN gives 0, or only the top bit if the integer has 64 bits.
template <class To>
__host__ __device__ __forceinline__ To truncated(float x) {
  constexpr bool has_sign = std::is_signed<To>::value;
  constexpr uint64_t top_bit = uint64_t(1) << (8 * sizeof(To) - 1);
  constexpr float limit = float(top_bit) * (has_sign ? 1 : 2);
  if (x != x) return To(sizeof(To) == 8 ? top_bit : 0);
  if (x >= limit) return To(has_sign ? top_bit - 1 : ~uint64_t(0));
  return x > (has_sign ? -limit : 0) ? To(x) : To(has_sign ? top_bit : 0);
}

}  // namespace halves
}  // namespace hipify

#define HIPIFY_NARROW(name, From, To, way)                                 \
  HIPIFY_HALF_FUNCTION To name(From x) {                                   \
    return hipify::halves::narrow<To>(hipify::halves::odd_double(x), way); \
  }
#define HIPIFY_NARROW_ALL_WAYS(stem, From, To)                 \
  HIPIFY_NARROW(stem##_rn, From, To, 0)                        \
  HIPIFY_NARROW(stem##_rz, From, To, hipify::ptx::kTowardZero) \
  HIPIFY_NARROW(stem##_rd, From, To, hipify::ptx::kDown)       \
  HIPIFY_NARROW(stem##_ru, From, To, hipify::ptx::kUp)
#define HIPIFY_WHOLE(name, From, To, whole) \
  HIPIFY_HALF_FUNCTION To name(From x) { return hipify::halves::truncated<To>(whole(hipify::halves::wide(x))); }
#define HIPIFY_BOTH_DIRECTIONS(name, T, integer, Integer)               \
  HIPIFY_NARROW_ALL_WAYS(__##integer##2##name, Integer, T)              \
  HIPIFY_WHOLE(__##name##2##integer##_rn, T, Integer, __builtin_rintf)  \
  HIPIFY_WHOLE(__##name##2##integer##_rz, T, Integer, )                 \
  HIPIFY_WHOLE(__##name##2##integer##_rd, T, Integer, __builtin_floorf) \
  HIPIFY_WHOLE(__##name##2##integer##_ru, T, Integer, __builtin_ceilf)
#define HIPIFY_CONVERSIONS(name, T)                        \
  HIPIFY_NARROW_ALL_WAYS(__float2##name, float, T)         \
  HIPIFY_BOTH_DIRECTIONS(name, T, short, short)            \
  HIPIFY_BOTH_DIRECTIONS(name, T, ushort, unsigned short)  \
  HIPIFY_BOTH_DIRECTIONS(name, T, int, int)                \
  HIPIFY_BOTH_DIRECTIONS(name, T, uint, unsigned)          \
  HIPIFY_BOTH_DIRECTIONS(name, T, ll, long long)           \
  HIPIFY_BOTH_DIRECTIONS(name, T, ull, unsigned long long) \
  HIPIFY_WHOLE(__##name##2char_rz, T, signed char, )       \
  HIPIFY_WHOLE(__##name##2uchar_rz, T, unsigned char, )    \
  HIPIFY_HALF_FUNCTION T __double2##name(double x) { return hipify::halves::narrow<T>(x, 0); }
HIPIFY_CONVERSIONS(half, __half)
HIPIFY_CONVERSIONS(bfloat16, __hip_bfloat16)
#undef HIPIFY_CONVERSIONS
#undef HIPIFY_BOTH_DIRECTIONS
#undef HIPIFY_WHOLE
#undef HIPIFY_NARROW_ALL_WAYS
#undef HIPIFY_NARROW

HIPIFY_HALF_FUNCTION __hip_bfloat162 make_bfloat162(__hip_bfloat16 x, __hip_bfloat16 y) { return {x, y}; }
HIPIFY_HALF_FUNCTION __hip_bfloat162 __floats2bfloat162_rn(float x, float y) {
  return {__float2bfloat16(x), __float2bfloat16(y)};
}
HIPIFY_HALF_FUNCTION __hip_bfloat162 __float2bfloat162_rn(float x) { return __floats2bfloat162_rn(x, x); }
#endif
