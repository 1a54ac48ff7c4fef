// CUB's lane functions on 32-lane warps. hipCUB's count in wavefronts, and ignore their limits
// and masks.
#pragma once

#include "warp.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <cub/util_ptx.cuh>
#endif

namespace hipify {

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)

using ::cub::ShuffleDown;
using ::cub::ShuffleIndex;
using ::cub::ShuffleUp;
using ::cub::WarpMask;

#elif defined(__HIP__)

template <int Lanes, class T>
__device__ T ShuffleUp(HIPIFY_MAYBE_UNSET T value, int delta, int first_lane, unsigned) {
  const int self = lane_id(), source = self - (delta & 31);
  const int first = (self & -Lanes) | (first_lane & (Lanes - 1));
  return warp_detail::read(warp_detail::Pattern::up, value, delta, Lanes, source, source < first);
}

template <int Lanes, class T>
__device__ T ShuffleDown(HIPIFY_MAYBE_UNSET T value, int delta, int last_lane, unsigned) {
  const int self = lane_id(), source = self + (delta & 31);
  const int last = (self & -Lanes) | (last_lane & (Lanes - 1));
  return warp_detail::read(warp_detail::Pattern::down, value, delta, Lanes, source, source > last);
}

template <int Lanes, class T>
__device__ T ShuffleIndex(HIPIFY_MAYBE_UNSET T value, int source, unsigned mask) {
  return T(hipify::shfl_sync(mask, value, source, Lanes));
}

template <int Lanes, int = 0>
__host__ __device__ unsigned WarpMask(unsigned logical_warp) {
  const bool several = Lanes < 32 && !(Lanes & (Lanes - 1));
  return ~0u >> (32 - Lanes) << (several ? logical_warp * Lanes : 0);
}

#endif

// CUB 3 dropped these, so they are defined here for both platforms.
#if defined(__CUDACC__) || defined(__HIP__)

__device__ inline unsigned LaneId() { return lane_id(); }
__device__ inline unsigned WarpId() {
  return ((threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x) / 32;
}
__device__ inline unsigned LaneMaskLt() { return (1u << lane_id()) - 1; }
__device__ inline unsigned LaneMaskLe() { return (2u << lane_id()) - 1; }
__device__ inline unsigned LaneMaskGt() { return ~LaneMaskLe(); }
__device__ inline unsigned LaneMaskGe() { return ~LaneMaskLt(); }
__device__ inline void WARP_SYNC(unsigned mask) { syncwarp(mask); }
__device__ inline int WARP_ANY(int predicate, unsigned mask) { return any_sync(mask, predicate); }
__device__ inline int WARP_ALL(int predicate, unsigned mask) { return all_sync(mask, predicate); }
__device__ inline int WARP_BALLOT(int vote, unsigned mask) { return ballot_sync(mask, vote); }

#endif

}  // namespace hipify
