// What the headers for half and bfloat16 share. In all of them CUDA's functions keep their names,
// and on NVIDIA they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>

#include "overloads.h"

#ifdef __HIP__
#include <hip/hip_bf16.h>

namespace hipify {
namespace halves {

// Casts would fail in builds that define __HIP_NO_HALF_CONVERSIONS__, as PyTorch's do.
__host__ __device__ __forceinline__ float wide(__half x) { return __half2float(x); }
__host__ __device__ __forceinline__ float wide(__hip_bfloat16 x) { return __bfloat162float(x); }
template <class T>
__host__ __device__ __forceinline__ T nearest(float x) {
  return T(x);
}
template <>
__host__ __device__ __forceinline__ __half nearest<__half>(float x) {
  return __float2half(x);
}

}  // namespace halves
}  // namespace hipify

#define HIPIFY_HALF_FUNCTION HIPIFY_OVER_ROCM __host__ __device__ __forceinline__
#define HIPIFY_HALF_DEVICE_FUNCTION HIPIFY_OVER_ROCM __device__ __forceinline__
#define HIPIFY_FOR_BOTH_HALVES(define) define(__half, __half2) define(__hip_bfloat16, __hip_bfloat162)
#endif
