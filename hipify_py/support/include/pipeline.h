// CUDA's pipeline primitives. On AMD each copy is done at once, so there is nothing to wait for.
#pragma once

#include "access.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <cuda_pipeline.h>
#elif defined(__HIP__)
__device__ __forceinline__ void __pipeline_memcpy_async(void* to, const void* from, size_t size,
                                                        size_t zeros = 0) {
  hipify::memory::copy_padded(to, from, size, size - zeros);
}
__device__ __forceinline__ void __pipeline_commit() {}
__device__ __forceinline__ void __pipeline_wait_prior(size_t) {}
#endif
