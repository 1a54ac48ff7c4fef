// CUDA's warp intrinsics, on warps of 32 lanes. A 64-lane wavefront holds two such warps: lane
// numbers and masks count within the caller's half, and no value crosses to the other half.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {
#if defined(__NVCC__) && defined(__CUDA_ARCH__)
__device__  // Or nvcc would refuse a reference to it, as in std::min(warpSize, n).
#endif
constexpr int warp_size = 32;
}

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include "warp_nvidia.h"
#elif defined(__HIP__)
#include "warp_amd.h"
#endif
