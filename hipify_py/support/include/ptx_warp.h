// PTX's warp instructions, where they differ from CUDA's intrinsics.
#pragma once

#include "ptx.h"
#include "warp.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

HIPIFY_PTX_FUNCTION uint32_t lanemask_eq() { return 1u << lane_id(); }
HIPIFY_PTX_FUNCTION uint32_t lanemask_lt() { return lanemask_eq() - 1; }
HIPIFY_PTX_FUNCTION uint32_t lanemask_le() { return lanemask_lt() | lanemask_eq(); }
HIPIFY_PTX_FUNCTION uint32_t lanemask_gt() { return ~lanemask_le(); }
HIPIFY_PTX_FUNCTION uint32_t lanemask_ge() { return ~lanemask_lt(); }

enum class Shuffle { kUp, kDown, kButterfly, kIndex };

// The lane to read, or -1 if it is out of range. `bounds` holds the mask of a segment in bits
// 8 to 12, and the furthest lane within a segment in bits 0 to 4.
HIPIFY_PTX_FUNCTION int source_lane(Shuffle mode, uint32_t distance, uint32_t bounds) {
  const int self = lane_id(), step = distance & 31, segment = bounds >> 8 & 31;
  const int first = self & segment, limit = first | (bounds & 31 & ~segment);
  if (mode == Shuffle::kUp) return self - step >= limit ? self - step : -1;
  const int source = mode == Shuffle::kDown        ? self + step
                     : mode == Shuffle::kButterfly ? self ^ step
                                                   : first | (step & ~segment);
  return source <= limit ? source : -1;
}

HIPIFY_PTX_FUNCTION uint32_t shuffle(Shuffle mode, HIPIFY_MAYBE_UNSET uint32_t value, uint32_t distance,
                                     uint32_t bounds, uint32_t = ~0u) {
  const int source = source_lane(mode, distance, bounds);
  using warp_detail::Pattern;
  const Pattern pattern = mode == Shuffle::kUp          ? Pattern::up
                          : mode == Shuffle::kDown      ? Pattern::down
                          : mode == Shuffle::kButterfly ? Pattern::flip
                                                        : Pattern::index;
  return warp_detail::read(pattern, value, distance, 32 - (bounds >> 8 & 31), source, source < 0);
}

template <class T>
HIPIFY_PTX_FUNCTION uint32_t match_all(T value, uint32_t members) {
  int all_equal;
  return hipify::match_all_sync(members, value, &all_equal);
}

}  // namespace ptx
}  // namespace hipify
#endif
