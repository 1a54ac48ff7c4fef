// PyTorch's warp helpers, on warps of 32 lanes. On ROCm its own span a whole wavefront.
#pragma once

#include "warp.h"

#define HIPIFY_WARP_SIZE 32

namespace hipify {
namespace aten {

inline int warp_size() { return 32; }

#if defined(__HIP__) || defined(__CUDACC__)
__device__ __forceinline__ unsigned active_mask() { return hipify::activemask(); }
__device__ __forceinline__ void warp_sync(unsigned mask = ~0u) { hipify::syncwarp(mask); }
__device__ __forceinline__ unsigned warp_ballot(int predicate, unsigned mask = ~0u) {
  return hipify::ballot_sync(mask, predicate);
}

#define HIPIFY_SHUFFLE(name, Lane)                                                                    \
  template <class T>                                                                                  \
  __device__ __forceinline__ T warp_##name(T value, Lane lane, int width = 32, unsigned mask = ~0u) { \
    return hipify::name##_sync(mask, value, lane, width);                                             \
  }
HIPIFY_SHUFFLE(shfl, int)
HIPIFY_SHUFFLE(shfl_up, unsigned)
HIPIFY_SHUFFLE(shfl_down, unsigned)
HIPIFY_SHUFFLE(shfl_xor, int)
#undef HIPIFY_SHUFFLE
#endif

}  // namespace aten
}  // namespace hipify
