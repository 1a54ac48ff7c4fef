// The AMD half of warp.h. Lanes of a wavefront run in step, so a mask never has to make lanes
// wait: it only says whose votes and values count.
#pragma once

#include "warp_patterns.h"

namespace hipify {

__device__ __forceinline__ unsigned lane_id() { return wavefront::lane() & 31; }

namespace warp_detail {

// Where the caller's warp starts in its wavefront.
__device__ __forceinline__ unsigned first_lane() { return wavefront::lane() & 32; }

__device__ __forceinline__ unsigned own_half(wavefront::Mask lanes) {
  return static_cast<unsigned>(lanes >> first_lane());
}

// The bits of a lane number that tell its segment of `width` lanes from the others.
__device__ __forceinline__ int segment_bits(int width) { return (32 - width) & 31; }
__device__ __forceinline__ int segment_first(int width) { return lane_id() & segment_bits(width); }
__device__ __forceinline__ int segment_last(int width) {
  return lane_id() | (31 & ~segment_bits(width));
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> read(HIPIFY_MAYBE_UNSET T value, int lane) {
  return wavefront::read<wavefront::Promoted<T>>(value, first_lane() + lane);
}

using warp_patterns::Pattern;

// The same, where `lane` follows from a pattern that may be a constant.
template <class T>
__device__ __forceinline__ T read(Pattern pattern, HIPIFY_MAYBE_UNSET T value, int step, int width,
                                  int lane, bool stays = false) {
  return warp_patterns::read<T>(pattern, value, step, width, first_lane() + lane, stays);
}

}  // namespace warp_detail

__device__ __forceinline__ void syncwarp(unsigned = 0xffffffffu) { wavefront::sync(); }

// Shuffles. As on NVIDIA, only the low five bits of a lane number or distance count.

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_sync(unsigned, HIPIFY_MAYBE_UNSET T value,
                                                            int source, int width = 32) {
  using namespace warp_detail;
  const int lane = segment_first(width) | (source & 31 & ~segment_bits(width));
  return warp_detail::read<wavefront::Promoted<T> >(Pattern::index, value, source, width, lane);
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_up_sync(unsigned, HIPIFY_MAYBE_UNSET T value,
                                                               unsigned delta, int width = 32) {
  const int source = int(lane_id()) - int(delta & 31);
  return warp_detail::read<wavefront::Promoted<T> >(warp_detail::Pattern::up, value, delta, width, source,
                                                    source < warp_detail::segment_first(width));
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_down_sync(unsigned,
                                                                 HIPIFY_MAYBE_UNSET T value,
                                                                 unsigned delta, int width = 32) {
  const int source = int(lane_id()) + int(delta & 31);
  return warp_detail::read<wavefront::Promoted<T> >(warp_detail::Pattern::down, value, delta, width, source,
                                                    source > warp_detail::segment_last(width));
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_xor_sync(unsigned,
                                                                HIPIFY_MAYBE_UNSET T value,
                                                                int flipped, int width = 32) {
  using namespace warp_detail;
  const int source = lane_id() ^ (flipped & 31);
  const bool stays = (flipped & segment_bits(width)) && source > segment_last(width);
  return warp_detail::read<wavefront::Promoted<T> >(Pattern::flip, value, flipped, width, source, stays);
}

// A project's own branch for ROCm may make its masks 64 bits wide, also in its overloads of these.
// Without an exact match here, a call from within such an overload would be ambiguous.
#define HIPIFY_WIDE_MASK(name, Lane)                                                       \
  template <class T, class Mask, class = char[sizeof(Mask) == 8 ? 1 : -1]>                 \
  __device__ __forceinline__ wavefront::Promoted<T> name(Mask, HIPIFY_MAYBE_UNSET T value, \
                                                         Lane lane, int width = 32) {      \
    return hipify::name(~0u, value, lane, width);                                          \
  }
HIPIFY_WIDE_MASK(shfl_sync, int)
HIPIFY_WIDE_MASK(shfl_up_sync, unsigned)
HIPIFY_WIDE_MASK(shfl_down_sync, unsigned)
HIPIFY_WIDE_MASK(shfl_xor_sync, int)
#undef HIPIFY_WIDE_MASK

// Votes.

__device__ __forceinline__ unsigned ballot_sync(unsigned mask, int predicate) {
  return warp_detail::own_half(wavefront::votes(predicate)) & mask;
}

__device__ __forceinline__ unsigned activemask() { return ballot_sync(~0u, 1); }

__device__ __forceinline__ int any_sync(unsigned mask, int predicate) {
  return ballot_sync(mask, predicate) != 0;
}

__device__ __forceinline__ int all_sync(unsigned mask, int predicate) {
  return ballot_sync(mask, !predicate) == 0;
}

__device__ __forceinline__ int uni_sync(unsigned mask, int predicate) {
  const unsigned yes = ballot_sync(mask, predicate), no = ballot_sync(mask, !predicate);
  return !yes || !no;
}

// Matches.

template <class T>
__device__ __forceinline__ unsigned match_any_sync(unsigned mask, T value) {
  return warp_detail::own_half(wavefront::matches<wavefront::Promoted<T>>(value)) & mask;
}

template <class T>
__device__ __forceinline__ unsigned match_all_sync(unsigned mask, T value, int* all_equal) {
  const unsigned members = ballot_sync(mask, 1);
  *all_equal = hipify::match_any_sync(mask, value) == members;
  return *all_equal ? members : 0;
}

// Reductions.

namespace warp_detail {

template <class T, class Operation>
__device__ __forceinline__ T reduce(unsigned mask, T value, Operation operation) {
  const wavefront::Mask members = ballot_sync(mask, 1);
  if (members != 0xffffffffu) return wavefront::fold(members << first_lane(), 32, value, operation);
#pragma unroll
  for (int bit = 16; bit; bit /= 2) value = operation(value, shfl_xor_sync(mask, value, bit));
  return value;
}

}  // namespace warp_detail

#define HIPIFY_REDUCE(name, Type, Operation)                         \
  __device__ __forceinline__ Type name(unsigned mask, Type value) {  \
    return warp_detail::reduce(mask, value, wavefront::Operation()); \
  }
HIPIFY_REDUCE(reduce_add_sync, int, Add)
HIPIFY_REDUCE(reduce_add_sync, unsigned, Add)
HIPIFY_REDUCE(reduce_min_sync, int, Min)
HIPIFY_REDUCE(reduce_min_sync, unsigned, Min)
HIPIFY_REDUCE(reduce_max_sync, int, Max)
HIPIFY_REDUCE(reduce_max_sync, unsigned, Max)
HIPIFY_REDUCE(reduce_and_sync, unsigned, And)
HIPIFY_REDUCE(reduce_or_sync, unsigned, Or)
HIPIFY_REDUCE(reduce_xor_sync, unsigned, Xor)
#undef HIPIFY_REDUCE

// The older forms without a mask, which act on the active lanes. Projects often define these
// themselves, so they are the least specific of templates, and any overload wins over them.

#define HIPIFY_LEGACY(name)                                                      \
  template <class T, class... Rest>                                              \
  __device__ __forceinline__ auto name(HIPIFY_MAYBE_UNSET T value, Rest... rest) \
      -> decltype(hipify::name##_sync(~0u, value, rest...)) {                    \
    return hipify::name##_sync(~0u, value, rest...);                             \
  }
HIPIFY_LEGACY(shfl)
HIPIFY_LEGACY(shfl_up)
HIPIFY_LEGACY(shfl_down)
HIPIFY_LEGACY(shfl_xor)
HIPIFY_LEGACY(ballot)
HIPIFY_LEGACY(any)
HIPIFY_LEGACY(all)
#undef HIPIFY_LEGACY

}  // namespace hipify
