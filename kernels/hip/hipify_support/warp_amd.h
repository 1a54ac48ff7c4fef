// The AMD half of warp.h. Lanes of a wavefront run in step, so a mask never has to make lanes
// wait: it only says whose votes and values count.
#ifndef HIPIFY_SUPPORT_WARP_AMD_H
#define HIPIFY_SUPPORT_WARP_AMD_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Add) HIPIFY_M(And) HIPIFY_M(Mask) HIPIFY_M(Max) HIPIFY_M(Min) HIPIFY_M(Operation) HIPIFY_M(Or)
HIPIFY_M(Pattern) HIPIFY_M(Promoted) HIPIFY_M(Rest) HIPIFY_M(T) HIPIFY_M(Type) HIPIFY_M(Xor) HIPIFY_M(_sync)
HIPIFY_M(activemask) HIPIFY_M(all) HIPIFY_M(all_equal) HIPIFY_M(all_sync) HIPIFY_M(always_inline) HIPIFY_M(any)
HIPIFY_M(any_sync) HIPIFY_M(ballot) HIPIFY_M(ballot_sync) HIPIFY_M(bit) HIPIFY_M(delta) HIPIFY_M(device) HIPIFY_M(down)
HIPIFY_M(first_lane) HIPIFY_M(flip) HIPIFY_M(flipped) HIPIFY_M(fold) HIPIFY_M(hipify) HIPIFY_M(index) HIPIFY_M(int)
HIPIFY_M(lane) HIPIFY_M(lane_id) HIPIFY_M(lanes) HIPIFY_M(mask) HIPIFY_M(match_all_sync) HIPIFY_M(match_any_sync)
HIPIFY_M(matches) HIPIFY_M(maybe_undef) HIPIFY_M(members) HIPIFY_M(name) HIPIFY_M(no) HIPIFY_M(operation)
HIPIFY_M(own_half) HIPIFY_M(pattern) HIPIFY_M(predicate) HIPIFY_M(read) HIPIFY_M(reduce) HIPIFY_M(reduce_add_sync)
HIPIFY_M(reduce_and_sync) HIPIFY_M(reduce_max_sync) HIPIFY_M(reduce_min_sync) HIPIFY_M(reduce_or_sync)
HIPIFY_M(reduce_xor_sync) HIPIFY_M(rest) HIPIFY_M(segment_bits) HIPIFY_M(segment_first) HIPIFY_M(segment_last)
HIPIFY_M(shfl) HIPIFY_M(shfl_down) HIPIFY_M(shfl_down_sync) HIPIFY_M(shfl_sync) HIPIFY_M(shfl_up) HIPIFY_M(shfl_up_sync)
HIPIFY_M(shfl_xor) HIPIFY_M(shfl_xor_sync) HIPIFY_M(source) HIPIFY_M(stays) HIPIFY_M(step) HIPIFY_M(sync)
HIPIFY_M(syncwarp) HIPIFY_M(uni_sync) HIPIFY_M(unsigned) HIPIFY_M(up) HIPIFY_M(value) HIPIFY_M(votes)
HIPIFY_M(warp_detail) HIPIFY_M(warp_patterns) HIPIFY_M(wavefront) HIPIFY_M(width) HIPIFY_M(yes)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Add
#undef And
#undef Mask
#undef Max
#undef Min
#undef Operation
#undef Or
#undef Pattern
#undef Promoted
#undef Rest
#undef T
#undef Type
#undef Xor
#undef _sync
#undef activemask
#undef all
#undef all_equal
#undef all_sync
#undef always_inline
#undef any
#undef any_sync
#undef ballot
#undef ballot_sync
#undef bit
#undef delta
#undef device
#undef down
#undef first_lane
#undef flip
#undef flipped
#undef fold
#undef hipify
#undef index
#undef int
#undef lane
#undef lane_id
#undef lanes
#undef mask
#undef match_all_sync
#undef match_any_sync
#undef matches
#undef maybe_undef
#undef members
#undef name
#undef no
#undef operation
#undef own_half
#undef pattern
#undef predicate
#undef read
#undef reduce
#undef reduce_add_sync
#undef reduce_and_sync
#undef reduce_max_sync
#undef reduce_min_sync
#undef reduce_or_sync
#undef reduce_xor_sync
#undef rest
#undef segment_bits
#undef segment_first
#undef segment_last
#undef shfl
#undef shfl_down
#undef shfl_down_sync
#undef shfl_sync
#undef shfl_up
#undef shfl_up_sync
#undef shfl_xor
#undef shfl_xor_sync
#undef source
#undef stays
#undef step
#undef sync
#undef syncwarp
#undef uni_sync
#undef unsigned
#undef up
#undef value
#undef votes
#undef warp_detail
#undef warp_patterns
#undef wavefront
#undef width
#undef yes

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

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Add) HIPIFY_M(And) HIPIFY_M(Mask) HIPIFY_M(Max) HIPIFY_M(Min) HIPIFY_M(Operation) HIPIFY_M(Or)
HIPIFY_M(Pattern) HIPIFY_M(Promoted) HIPIFY_M(Rest) HIPIFY_M(T) HIPIFY_M(Type) HIPIFY_M(Xor) HIPIFY_M(_sync)
HIPIFY_M(activemask) HIPIFY_M(all) HIPIFY_M(all_equal) HIPIFY_M(all_sync) HIPIFY_M(always_inline) HIPIFY_M(any)
HIPIFY_M(any_sync) HIPIFY_M(ballot) HIPIFY_M(ballot_sync) HIPIFY_M(bit) HIPIFY_M(delta) HIPIFY_M(device) HIPIFY_M(down)
HIPIFY_M(first_lane) HIPIFY_M(flip) HIPIFY_M(flipped) HIPIFY_M(fold) HIPIFY_M(hipify) HIPIFY_M(index) HIPIFY_M(int)
HIPIFY_M(lane) HIPIFY_M(lane_id) HIPIFY_M(lanes) HIPIFY_M(mask) HIPIFY_M(match_all_sync) HIPIFY_M(match_any_sync)
HIPIFY_M(matches) HIPIFY_M(maybe_undef) HIPIFY_M(members) HIPIFY_M(name) HIPIFY_M(no) HIPIFY_M(operation)
HIPIFY_M(own_half) HIPIFY_M(pattern) HIPIFY_M(predicate) HIPIFY_M(read) HIPIFY_M(reduce) HIPIFY_M(reduce_add_sync)
HIPIFY_M(reduce_and_sync) HIPIFY_M(reduce_max_sync) HIPIFY_M(reduce_min_sync) HIPIFY_M(reduce_or_sync)
HIPIFY_M(reduce_xor_sync) HIPIFY_M(rest) HIPIFY_M(segment_bits) HIPIFY_M(segment_first) HIPIFY_M(segment_last)
HIPIFY_M(shfl) HIPIFY_M(shfl_down) HIPIFY_M(shfl_down_sync) HIPIFY_M(shfl_sync) HIPIFY_M(shfl_up) HIPIFY_M(shfl_up_sync)
HIPIFY_M(shfl_xor) HIPIFY_M(shfl_xor_sync) HIPIFY_M(source) HIPIFY_M(stays) HIPIFY_M(step) HIPIFY_M(sync)
HIPIFY_M(syncwarp) HIPIFY_M(uni_sync) HIPIFY_M(unsigned) HIPIFY_M(up) HIPIFY_M(value) HIPIFY_M(votes)
HIPIFY_M(warp_detail) HIPIFY_M(warp_patterns) HIPIFY_M(wavefront) HIPIFY_M(width) HIPIFY_M(yes)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_WARP_AMD_H
