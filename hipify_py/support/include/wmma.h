// nvcuda::wmma. On AMD it keeps NVIDIA's layouts on 32-lane warps.
#pragma once

#include "warp.h"

namespace hipify {
namespace nvcuda {
namespace wmma {}
}  // namespace nvcuda
}  // namespace hipify

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <hip/hip_fp16.h>
#include <mma.h>
#if !defined(__CUDA_ARCH__) || __CUDA_ARCH__ >= 700
namespace hipify {
namespace nvcuda {
namespace wmma {
using namespace ::nvcuda::wmma;
}
}  // namespace nvcuda
}  // namespace hipify
#endif
#elif defined(__HIP__)
#include "wmma_multiply.h"
#endif
