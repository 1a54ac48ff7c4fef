// What the headers for half and bfloat16 share. In all of them CUDA's functions keep their names,
// and on NVIDIA they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>

#include <hip/hip_fp16.h>

#include "overloads.h"

#ifdef __HIP__
#include <hip/hip_bf16.h>

#define HIPIFY_HALF_FUNCTION HIPIFY_OVER_ROCM __host__ __device__ __forceinline__
#define HIPIFY_HALF_DEVICE_FUNCTION HIPIFY_OVER_ROCM __device__ __forceinline__
#define HIPIFY_FOR_BOTH_HALVES(define) define(__half, __half2) define(__hip_bfloat16, __hip_bfloat162)
#endif
