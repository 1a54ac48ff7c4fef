// CUDA's warp intrinsics, on warps of 32 lanes. A 64-lane wavefront holds two such warps: lane
// numbers and masks count within the caller's half, and no value crosses to the other half.
#ifndef HIPIFY_SUPPORT_WARP_H
#define HIPIFY_SUPPORT_WARP_H

#include <hip/hip_runtime.h>

namespace hipify {
constexpr int warp_size = 32;
}

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include "warp_nvidia.h"
#elif defined(__HIP__)
#include "warp_amd.h"
#endif

#endif  // HIPIFY_SUPPORT_WARP_H
