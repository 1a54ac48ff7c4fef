// Shuffles within 32 lanes. A pattern that is a constant once clang has inlined and unrolled
// becomes DPP, a permlane, a readlane or a swizzle, none of which needs an address for each lane.
#ifndef HIPIFY_SUPPORT_WARP_PATTERNS_H
#define HIPIFY_SUPPORT_WARP_PATTERNS_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Pattern) HIPIFY_M(T) HIPIFY_M(always_inline) HIPIFY_M(bits) HIPIFY_M(broadcast) HIPIFY_M(column)
HIPIFY_M(columns) HIPIFY_M(control) HIPIFY_M(device) HIPIFY_M(distance) HIPIFY_M(down) HIPIFY_M(far) HIPIFY_M(first)
HIPIFY_M(flip) HIPIFY_M(flipped) HIPIFY_M(from_other_row) HIPIFY_M(hipify) HIPIFY_M(i) HIPIFY_M(index) HIPIFY_M(int)
HIPIFY_M(is_fixed) HIPIFY_M(is_up) HIPIFY_M(kSameColumns) HIPIFY_M(lane) HIPIFY_M(long) HIPIFY_M(maybe_undef)
HIPIFY_M(move) HIPIFY_M(moved) HIPIFY_M(near) HIPIFY_M(number) HIPIFY_M(offset) HIPIFY_M(other) HIPIFY_M(pattern)
HIPIFY_M(read) HIPIFY_M(second) HIPIFY_M(shifted) HIPIFY_M(shifted_in_row) HIPIFY_M(source) HIPIFY_M(stays)
HIPIFY_M(step) HIPIFY_M(unsigned) HIPIFY_M(up) HIPIFY_M(value) HIPIFY_M(warp_patterns) HIPIFY_M(wavefront)
HIPIFY_M(width) HIPIFY_M(word) HIPIFY_M(words)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Pattern
#undef T
#undef always_inline
#undef bits
#undef broadcast
#undef column
#undef columns
#undef control
#undef device
#undef distance
#undef down
#undef far
#undef first
#undef flip
#undef flipped
#undef from_other_row
#undef hipify
#undef i
#undef index
#undef int
#undef is_fixed
#undef is_up
#undef kSameColumns
#undef lane
#undef long
#undef maybe_undef
#undef move
#undef moved
#undef near
#undef number
#undef offset
#undef other
#undef pattern
#undef read
#undef second
#undef shifted
#undef shifted_in_row
#undef source
#undef stays
#undef step
#undef unsigned
#undef up
#undef value
#undef warp_patterns
#undef wavefront
#undef width
#undef word
#undef words

#include "wavefront.h"

namespace hipify {
namespace warp_patterns {

enum class Pattern { index, up, down, flip };

#if defined(__OPTIMIZE__) && (defined(__GFX9__) || defined(__GFX10__) || defined(__GFX11__) || defined(__GFX12__))

// These instructions take their pattern as an immediate, so each has a case of its own.
#define HIPIFY_CASE(move, number) \
  case number:                    \
    return move(number);
#define HIPIFY_4_CASES(move, first) \
  HIPIFY_CASE(move, first) HIPIFY_CASE(move, first + 1) HIPIFY_CASE(move, first + 2) HIPIFY_CASE(move, first + 3)
#define HIPIFY_8_CASES(move, first) HIPIFY_4_CASES(move, first) HIPIFY_4_CASES(move, first + 4)
#define HIPIFY_16_CASES(move, first) HIPIFY_8_CASES(move, first) HIPIFY_8_CASES(move, first + 8)
#define HIPIFY_32_CASES(move, first) HIPIFY_16_CASES(move, first) HIPIFY_16_CASES(move, first + 16)

// DPP moves within rows of 16 lanes, and a swizzle within 32.
#define HIPIFY_DPP(control) __builtin_amdgcn_update_dpp(0, word, control, 0xf, 0xf, true)
#define HIPIFY_SWIZZLE(offset) __builtin_amdgcn_ds_swizzle(word, offset)
#define HIPIFY_QUAD_XOR(bits) HIPIFY_DPP(0xe4 ^ 0x55 * (bits))
#define HIPIFY_QUAD_INDEX(lane) HIPIFY_DPP(0x55 * (lane))
#define HIPIFY_ROW_DOWN(distance) ((distance) ? HIPIFY_DPP(0x100 + ((distance) ? (distance) : 1)) : word)
#define HIPIFY_ROW_UP(distance) ((distance) ? HIPIFY_DPP(0x110 + ((distance) ? (distance) : 1)) : word)
#define HIPIFY_ROW_INDEX(lane) HIPIFY_DPP(0x150 + (lane))
#define HIPIFY_ROW_XOR(bits) HIPIFY_DPP(0x160 + (bits))
#define HIPIFY_WARP_XOR(bits) HIPIFY_SWIZZLE(0x1f | (bits) << 10)
#define HIPIFY_INDEX_IN_8(lane) HIPIFY_SWIZZLE(0x18 | (lane) << 5)
#define HIPIFY_INDEX_IN_16(lane) HIPIFY_SWIZZLE(0x10 | (lane) << 5)
#define HIPIFY_WARP_DOWN(distance) HIPIFY_SWIZZLE(0xc000 | (distance) << 5)
#define HIPIFY_WARP_UP(distance) HIPIFY_SWIZZLE(0xc400 | (distance) << 5)

#if !defined(__GFX9__)
// From the other row of the warp. `columns` has four bits for each lane.
__device__ __forceinline__ int from_other_row(int word, unsigned long long columns) {
  return __builtin_amdgcn_permlanex16(0, word, unsigned(columns), unsigned(columns >> 32), false, true);
}
constexpr unsigned long long kSameColumns = 0xfedcba9876543210;
#endif

__device__ __forceinline__ int flipped(int word, int bits) {
  if (bits == 0) return word;
  switch (bits) { HIPIFY_4_CASES(HIPIFY_QUAD_XOR, 0) }
#if defined(__GFX9__)
  if (bits == 7) return HIPIFY_DPP(0x141);   // Mirrors each half of a row.
  if (bits == 8) return HIPIFY_DPP(0x128);   // Rotates the row.
  if (bits == 15) return HIPIFY_DPP(0x140);  // Mirrors the row.
  if (bits == 4)                             // Even quads read from above, and odd ones from below.
    return __builtin_amdgcn_update_dpp(HIPIFY_ROW_DOWN(4), word, 0x114, 0xf, 0xa, true);
  switch (bits) { HIPIFY_32_CASES(HIPIFY_WARP_XOR, 0) }
  __builtin_unreachable();
#else
  switch (bits) { HIPIFY_16_CASES(HIPIFY_ROW_XOR, 0) }
  return from_other_row(word, kSameColumns ^ 0x1111111111111111ull * (bits & 15));
#endif
}

__device__ __forceinline__ int broadcast(int word, int lane, int width) {
  if (width == 1) return word;
  if (width == 2) return lane ? HIPIFY_DPP(0xf5) : HIPIFY_DPP(0xa0);
  if (width == 4) switch (lane) { HIPIFY_4_CASES(HIPIFY_QUAD_INDEX, 0) }
  if (width == 8) switch (lane) { HIPIFY_8_CASES(HIPIFY_INDEX_IN_8, 0) }
#if !defined(__GFX9__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
  if (width == 16) switch (lane) { HIPIFY_16_CASES(HIPIFY_ROW_INDEX, 0) }
#else
  if (width == 16) switch (lane) { HIPIFY_16_CASES(HIPIFY_INDEX_IN_16, 0) }
#endif
  const int first = __builtin_amdgcn_readlane(word, lane);
  if (warpSize == 32) return first;
  const int second = __builtin_amdgcn_readlane(word, lane + 32);
  return wavefront::lane() < 32 ? first : second;
}

__device__ __forceinline__ int shifted_in_row(int word, int distance, bool is_up) {
  if (is_up) switch (distance) { HIPIFY_16_CASES(HIPIFY_ROW_UP, 0) }
  switch (distance) { HIPIFY_16_CASES(HIPIFY_ROW_DOWN, 0) }
  return word;
}

// A lane whose source lies outside its segment gets any value.
__device__ __forceinline__ int shifted(int word, int distance, int width, bool is_up) {
  if (distance == 0 || distance >= width) return word;
  if (width <= 16) return shifted_in_row(word, distance, is_up);
#if defined(__GFX9__)
  if (distance == 1) return is_up ? HIPIFY_DPP(0x138) : HIPIFY_DPP(0x130);  // Across the wavefront.
  if (is_up) switch (distance) { HIPIFY_32_CASES(HIPIFY_WARP_UP, 0) }
  switch (distance) { HIPIFY_32_CASES(HIPIFY_WARP_DOWN, 0) }
  __builtin_unreachable();
#else
  const int columns = (is_up ? -distance : distance) & 15, column = wavefront::lane() & 15;
  const int far = from_other_row(word, __builtin_rotateright64(kSameColumns, 4 * columns));
  if (distance >= 16) return far;
  const int near = shifted_in_row(word, distance, is_up);
  return (is_up ? column >= distance : column + distance < 16) ? near : far;
#endif
}

__device__ __forceinline__ bool is_fixed(int step, int width) {
  return __builtin_constant_p(step) && __builtin_constant_p(width) && width >= 1 && width <= 32 &&
         !(width & (width - 1));
}

__device__ __forceinline__ int moved(Pattern pattern, int word, int step, int width) {
  if (pattern == Pattern::flip) return flipped(word, step & 31);
  if (pattern == Pattern::index) return broadcast(word, step & (width - 1), width);
  return shifted(word, step & 31, width, pattern == Pattern::up);
}

#undef HIPIFY_CASE
#undef HIPIFY_4_CASES
#undef HIPIFY_8_CASES
#undef HIPIFY_16_CASES
#undef HIPIFY_32_CASES
#undef HIPIFY_DPP
#undef HIPIFY_SWIZZLE
#undef HIPIFY_QUAD_XOR
#undef HIPIFY_QUAD_INDEX
#undef HIPIFY_ROW_DOWN
#undef HIPIFY_ROW_UP
#undef HIPIFY_ROW_INDEX
#undef HIPIFY_ROW_XOR
#undef HIPIFY_WARP_XOR
#undef HIPIFY_INDEX_IN_8
#undef HIPIFY_INDEX_IN_16
#undef HIPIFY_WARP_DOWN
#undef HIPIFY_WARP_UP

#else

__device__ __forceinline__ bool is_fixed(int, int) { return false; }
__device__ __forceinline__ int moved(Pattern, int word, int, int) { return word; }

#endif

// The value of lane `source` of the wavefront, or the caller's own if it `stays`. The pattern, with
// its step and its segments of `width` lanes, leads to the same source wherever that counts.
template <class T>
__device__ __forceinline__ T read(Pattern pattern, HIPIFY_MAYBE_UNSET T value, int step, int width,
                                  unsigned source, bool stays = false) {
  if (!is_fixed(step, width)) return wavefront::read<T>(value, stays ? wavefront::lane() : source);
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < sizeof(words) / 4; ++i) {
    const int other = moved(pattern, words[i], step, width);
    words[i] = stays ? words[i] : other;
  }
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

}  // namespace warp_patterns
}  // namespace hipify

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Pattern) HIPIFY_M(T) HIPIFY_M(always_inline) HIPIFY_M(bits) HIPIFY_M(broadcast) HIPIFY_M(column)
HIPIFY_M(columns) HIPIFY_M(control) HIPIFY_M(device) HIPIFY_M(distance) HIPIFY_M(down) HIPIFY_M(far) HIPIFY_M(first)
HIPIFY_M(flip) HIPIFY_M(flipped) HIPIFY_M(from_other_row) HIPIFY_M(hipify) HIPIFY_M(i) HIPIFY_M(index) HIPIFY_M(int)
HIPIFY_M(is_fixed) HIPIFY_M(is_up) HIPIFY_M(kSameColumns) HIPIFY_M(lane) HIPIFY_M(long) HIPIFY_M(maybe_undef)
HIPIFY_M(move) HIPIFY_M(moved) HIPIFY_M(near) HIPIFY_M(number) HIPIFY_M(offset) HIPIFY_M(other) HIPIFY_M(pattern)
HIPIFY_M(read) HIPIFY_M(second) HIPIFY_M(shifted) HIPIFY_M(shifted_in_row) HIPIFY_M(source) HIPIFY_M(stays)
HIPIFY_M(step) HIPIFY_M(unsigned) HIPIFY_M(up) HIPIFY_M(value) HIPIFY_M(warp_patterns) HIPIFY_M(wavefront)
HIPIFY_M(width) HIPIFY_M(word) HIPIFY_M(words)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_WARP_PATTERNS_H
