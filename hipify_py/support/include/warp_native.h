// Warp intrinsics at the hardware's own width, for `--warp native`. On AMD, masks have 64 bits,
// and a 32-bit mask with every bit set stands for all lanes.
#pragma once

#include "warp.h"

namespace hipify {
namespace native {

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)

using hipify::activemask;
using hipify::all_sync;
using hipify::any_sync;
using hipify::ballot_sync;
using hipify::match_all_sync;
using hipify::match_any_sync;
using hipify::reduce_add_sync;
using hipify::reduce_and_sync;
using hipify::reduce_max_sync;
using hipify::reduce_min_sync;
using hipify::reduce_or_sync;
using hipify::reduce_xor_sync;
using hipify::shfl_down_sync;
using hipify::shfl_sync;
using hipify::shfl_up_sync;
using hipify::shfl_xor_sync;
using hipify::syncwarp;
using hipify::uni_sync;

#elif defined(__HIP__)

struct Lanes {
  template <class T>
  __device__ Lanes(T mask)
      : bits(sizeof(T) == 4 && unsigned(mask) == ~0u ? ~0ull
             : sizeof(T) == 4                        ? unsigned(mask)
                                                     : wavefront::Mask(mask)) {}
  wavefront::Mask bits;
};

__device__ __forceinline__ void syncwarp(Lanes = ~0ull) { wavefront::sync(); }

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_sync(Lanes, HIPIFY_MAYBE_UNSET T value,
                                                            int source, int width = warpSize) {
  const int first = wavefront::lane() & -width;
  return warp_patterns::read<wavefront::Promoted<T> >(warp_patterns::Pattern::index, value, source, width,
                                                      first + (source & (width - 1)));
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_up_sync(Lanes, HIPIFY_MAYBE_UNSET T value,
                                                               unsigned delta,
                                                               int width = warpSize) {
  const unsigned self = wavefront::lane(), below = self & (width - 1);
  return warp_patterns::read<wavefront::Promoted<T> >(warp_patterns::Pattern::up, value, delta, width,
                                                      self - delta, delta > below);
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_down_sync(Lanes, HIPIFY_MAYBE_UNSET T value,
                                                                 unsigned delta,
                                                                 int width = warpSize) {
  const unsigned self = wavefront::lane(), above = ~self & (width - 1);
  return warp_patterns::read<wavefront::Promoted<T> >(warp_patterns::Pattern::down, value, delta, width,
                                                      self + delta, delta > above);
}

template <class T>
__device__ __forceinline__ wavefront::Promoted<T> shfl_xor_sync(Lanes, HIPIFY_MAYBE_UNSET T value,
                                                                int flipped, int width = warpSize) {
  const unsigned self = wavefront::lane(), source = self ^ flipped, last = self | (width - 1);
  const int reach = unsigned(flipped) < 32 ? 32 : 64;  // No pattern crosses between the halves.
  return warp_patterns::read<wavefront::Promoted<T> >(warp_patterns::Pattern::flip, value, flipped, reach, source,
                                                      unsigned(flipped) >= unsigned(width) && source > last);
}

__device__ __forceinline__ wavefront::Mask activemask() { return wavefront::votes(true); }

__device__ __forceinline__ wavefront::Mask ballot_sync(Lanes mask, int predicate) {
  return wavefront::votes(predicate) & mask.bits;
}

__device__ __forceinline__ int any_sync(Lanes mask, int predicate) {
  return ballot_sync(mask, predicate) != 0;
}

__device__ __forceinline__ int all_sync(Lanes mask, int predicate) {
  return ballot_sync(mask, !predicate) == 0;
}

__device__ __forceinline__ int uni_sync(Lanes mask, int predicate) {
  const int any = any_sync(mask, predicate), all = all_sync(mask, predicate);
  return all || !any;
}

template <class T>
__device__ __forceinline__ wavefront::Mask match_any_sync(Lanes mask, T value) {
  return wavefront::matches<wavefront::Promoted<T> >(value) & mask.bits;
}

template <class T>
__device__ __forceinline__ wavefront::Mask match_all_sync(Lanes mask, T value, int* all_equal) {
  const wavefront::Mask members = ballot_sync(mask, 1);
  *all_equal = native::match_any_sync(mask, value) == members;
  return *all_equal ? members : 0;
}

#define HIPIFY_REDUCE(name, Type, Operation)                                               \
  __device__ __forceinline__ Type name(Lanes mask, Type value) {                           \
    return wavefront::fold(ballot_sync(mask, 1), warpSize, value, wavefront::Operation()); \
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

#endif

}  // namespace native
}  // namespace hipify
