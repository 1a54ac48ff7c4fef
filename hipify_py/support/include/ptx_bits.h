// PTX's shifts and bit fields, which are defined for every count and position.
#pragma once

#include "ptx_integer.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

template <class T>
HIPIFY_PTX_FUNCTION T shl(T a, uint32_t count) {
  return count < kWidth<T> ? T(Unsigned<T>(a) << count) : T(0);
}
template <class T>
HIPIFY_PTX_FUNCTION T shr(T a, uint32_t count) {
  return count < kWidth<T> ? T(a >> count) : T(a < T(0) ? -1 : 0);
}

HIPIFY_PTX_FUNCTION uint32_t bit_count(uint32_t count, Flags flags = 0) {
  return flags & kClamp ? smaller(count, 32u) : count & 31;
}
HIPIFY_PTX_FUNCTION uint32_t shf_l(uint32_t low, uint32_t high, uint32_t count, Flags flags = 0) {
  return uint32_t((uint64_t(high) << 32 | low) << bit_count(count, flags) >> 32);
}
HIPIFY_PTX_FUNCTION uint32_t shf_r(uint32_t low, uint32_t high, uint32_t count, Flags flags = 0) {
  return uint32_t((uint64_t(high) << 32 | low) >> bit_count(count, flags));
}

template <class T>
HIPIFY_PTX_FUNCTION uint32_t popc(T a) { return __builtin_popcountll(a); }
template <class T>
HIPIFY_PTX_FUNCTION uint32_t clz(T a) {
  return !a ? kWidth<T> : sizeof(T) == 8 ? __builtin_clzll(a) : __builtin_clz(uint32_t(a));
}
template <class T>
HIPIFY_PTX_FUNCTION T brev(T a) { return T(__builtin_bitreverse64(a) >> (64 - kWidth<T>)); }

// The position of the highest bit that is not a sign bit, or 0xffffffff.
template <class T>
HIPIFY_PTX_FUNCTION uint32_t bfind(T a) {
  return kWidth<T> - 1 - clz(Unsigned<T>(a < T(0) ? ~a : a));
}
template <class T>
HIPIFY_PTX_FUNCTION uint32_t bfind_shiftamt(T a) {
  return bfind(a) == ~0u ? ~0u : kWidth<T> - 1 - bfind(a);
}

template <class T>
HIPIFY_PTX_FUNCTION T low_bits(uint32_t count) { return ~shl(T(-1), count); }

// The lowest `count` bits, extended with their sign if T has one.
template <class T>
HIPIFY_PTX_FUNCTION T extend(T a, uint32_t count) {
  if (count >= kWidth<T>) return a;
  return shr(shl(a, kWidth<T> - count), kWidth<T> - count);
}

// PTX's manual says that only the low byte counts. NVIDIA's GPUs do so only for 32-bit types.
template <class T>
HIPIFY_PTX_FUNCTION uint32_t field_operand(uint32_t value) {
  return sizeof(T) == 4 ? value & 0xff : value;
}

template <class T>
HIPIFY_PTX_FUNCTION T bfe(T a, uint32_t position, uint32_t length) {
  return extend(shr(a, field_operand<T>(position)), field_operand<T>(length));
}
template <class T>
HIPIFY_PTX_FUNCTION T bfi(T field, T base, uint32_t position, uint32_t length) {
  const T mask = shl(low_bits<T>(field_operand<T>(length)), field_operand<T>(position));
  return (base & ~mask) | (shl(field, field_operand<T>(position)) & mask);
}
template <class T>
HIPIFY_PTX_FUNCTION T szext(T a, uint32_t count, Flags flags = 0) {
  return extend(a, bit_count(count, flags));
}
HIPIFY_PTX_FUNCTION uint32_t bmsk(uint32_t position, uint32_t length, Flags flags = 0) {
  return shl(low_bits<uint32_t>(bit_count(length, flags)), bit_count(position, flags));
}

// Bit number 4a + 2b + c of `table` is the result for bits a, b and c.
HIPIFY_PTX_FUNCTION uint32_t lop3(uint32_t a, uint32_t b, uint32_t c, uint32_t table) {
  uint32_t any = 0;
#pragma unroll
  for (int i = 0; i < 8; ++i)
    if (table >> i & 1) any |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c);
  return any;
}

// Each hex digit of `selectors` picks one of the eight bytes, or with its top bit that byte's sign.
HIPIFY_PTX_FUNCTION uint32_t prmt(uint32_t low, uint32_t high, uint32_t selectors) {
  uint32_t picked = 0;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const uint32_t selector = selectors >> 4 * i;
    const int8_t byte = int8_t((uint64_t(high) << 32 | low) >> 8 * (selector & 7));
    picked |= uint32_t(uint8_t(selector & 8 ? byte >> 7 : byte)) << 8 * i;
  }
  return picked;
}
// The named modes choose one of four sets of selectors.
HIPIFY_PTX_FUNCTION uint32_t prmt(uint32_t low, uint32_t high, uint32_t choice, uint64_t sets) {
  return prmt(low, high, uint32_t(sets >> 16 * (choice & 3)));
}

}  // namespace ptx
}  // namespace hipify
#endif
