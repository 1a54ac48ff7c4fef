// PTX's video instructions, which work on each byte or half of a word.
#pragma once

#include "ptx_integer.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

enum class Video { vadd, vsub, vavrg, vabsdiff, vmin, vmax };

HIPIFY_PTX_FUNCTION int video_element(Video operation, int a, int b) {
  switch (operation) {
    case Video::vadd: return a + b;
    case Video::vsub: return a - b;
    case Video::vavrg: return (a + b + (a + b >= 0)) >> 1;
    case Video::vabsdiff: return magnitude(a - b);
    case Video::vmin: return smaller(a, b);
    default: return larger(a, b);
  }
}

// The N results side by side. With kSat they are clamped, as signed if D is.
template <int N, class D, class A, class B>
HIPIFY_PTX_FUNCTION uint32_t video(Video operation, A a, B b, Flags flags = 0) {
  constexpr int width = 32 / N, mask = (1 << width) - 1;
  constexpr int greatest = mask >> std::is_signed<D>::value, least = greatest - mask;
  uint32_t packed = 0;
#pragma unroll
  for (int i = 0; i < N; ++i) {
    int value = video_element(operation, element(a, width, i), element(b, width, i));
    if (flags & kSat) value = larger(least, smaller(value, greatest));
    packed |= uint32_t(value & mask) << width * i;
  }
  return packed;
}

// The N results added to `sum`.
template <int N, class A, class B>
HIPIFY_PTX_FUNCTION uint32_t video_sum(Video operation, A a, B b, uint32_t sum) {
#pragma unroll
  for (int i = 0; i < N; ++i)
    sum += video_element(operation, element(a, 32 / N, i), element(b, 32 / N, i));
  return sum;
}

}  // namespace ptx
}  // namespace hipify
#endif
