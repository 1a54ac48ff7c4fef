// CUDA's warp intrinsics, on warps of 32 lanes. A 64-lane wavefront holds two such warps: lane
// numbers and masks count within the caller's half, and no value crosses to the other half.
#ifndef HIPIFY_SUPPORT_WARP_H
#define HIPIFY_SUPPORT_WARP_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(device) HIPIFY_M(hipify) HIPIFY_M(int) HIPIFY_M(warp_size)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef device
#undef hipify
#undef int
#undef warp_size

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

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(device) HIPIFY_M(hipify) HIPIFY_M(int) HIPIFY_M(warp_size)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_WARP_H
