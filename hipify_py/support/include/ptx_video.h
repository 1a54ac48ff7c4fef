// PTX's video instructions, which work on a word or on each of its bytes or halves.
#pragma once

#include "ptx_integer.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

enum class Video { vadd, vsub, vavrg, vabsdiff, vmin, vmax };

// T is wider than the operands, so nothing overflows.
template <class T>
HIPIFY_PTX_FUNCTION T video_element(Video operation, T a, T b) {
  switch (operation) {
    case Video::vadd: return a + b;
    case Video::vsub: return a - b;
    case Video::vavrg: return (a + b + (a + b >= 0)) >> 1;
    case Video::vabsdiff: return magnitude(a - b);
    case Video::vmin: return smaller(a, b);
    default: return larger(a, b);
  }
}

// Whatever the manual says, an addition with only unsigned types wraps around on NVIDIA's GPUs.
template <class D, class A, class B>
HIPIFY_PTX_FUNCTION D video_word(Video operation, A a, B b, Flags flags = 0) {
  constexpr bool any_signed = std::is_signed<D>::value || std::is_signed<A>::value || std::is_signed<B>::value;
  const int64_t value = video_element<int64_t>(operation, a, b);
  return flags & kSat && (any_signed || operation != Video::vadd) ? saturate<D>(value) : D(value);
}

// Byte or half number `index`, extended as its word's type says.
template <class T>
HIPIFY_PTX_FUNCTION T selected(T word, int width, int index) {
  return T(element(word, width, index));
}

// The result in place of a byte or a half of `into`. Unlike in the manual, NVIDIA's GPUs saturate
// negative values to the greatest, and fill the upper half from the result's own upper half.
template <class D, class A, class B>
HIPIFY_PTX_FUNCTION D video_merged(Video operation, A a, B b, uint32_t into, int width, int index, Flags flags = 0) {
  const uint64_t mask = (1 << width) - 1, greatest = mask >> std::is_signed<D>::value;
  uint64_t value = video_element<int64_t>(operation, a, b);
  if (flags & kSat) value = smaller(value, greatest);
  const uint32_t place = mask << width * index;
  return D((into & ~place) | (uint32_t(width == 16 ? value : value << width * index) & place));
}

// Unlike in the manual, they cut a sum or a difference to a signed word before they compare it.
template <class D, class A, class B>
HIPIFY_PTX_FUNCTION D video_then(Video operation, A a, B b, D c, Video second, Flags flags = 0) {
  int64_t value = flags & kSat ? video_word<D, A, B>(operation, a, b, flags) : video_element<int64_t>(operation, a, b);
  if (operation == Video::vadd || operation == Video::vsub) value = int32_t(value);
  using Wide = std::conditional_t<std::is_signed<D>::value, int64_t, uint64_t>;
  return D((Wide(value) < Wide(c)) == (second == Video::vmin) ? value : c);
}

// The N results side by side. With kSat they are clamped, as signed if D is.
template <int kN, class D, class A, class B>
HIPIFY_PTX_FUNCTION uint32_t video(Video operation, A a, B b, Flags flags = 0) {
  constexpr int width = 32 / kN, mask = (1 << width) - 1;
  constexpr int greatest = mask >> std::is_signed<D>::value, least = greatest - mask;
  uint32_t packed = 0;
#pragma unroll
  for (int i = 0; i < kN; ++i) {
    int value = video_element(operation, element(a, width, i), element(b, width, i));
    if (flags & kSat) value = larger(least, smaller(value, greatest));
    packed |= uint32_t(value & mask) << width * i;
  }
  return packed;
}

// The N results added to `sum`.
template <int kN, class A, class B>
HIPIFY_PTX_FUNCTION uint32_t video_sum(Video operation, A a, B b, uint32_t sum) {
#pragma unroll
  for (int i = 0; i < kN; ++i)
    sum += video_element(operation, element(a, 32 / kN, i), element(b, 32 / kN, i));
  return sum;
}

}  // namespace ptx
}  // namespace hipify
#endif
