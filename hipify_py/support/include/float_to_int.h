// CUDA's conversions to integers saturate, and ROCm's are undefined out of range and for a NaN.
// They keep their names, and on NVIDIA they are CUDA's own.
#pragma once

#include "overloads.h"
#include "ptx_convert.h"

#ifdef __HIP__
#define HIPIFY_TO_INTEGER(name, From, To, widen, direction)                      \
  HIPIFY_OVER_ROCM __device__ __forceinline__ To name(From x) {                  \
    return hipify::ptx::to_integer<To, decltype(widen(x))>(widen(x), direction); \
  }
#define HIPIFY_TO_INTEGER_ALL_WAYS(stem, From, To, widen)                 \
  HIPIFY_TO_INTEGER(stem##_rn, From, To, widen, 0)                        \
  HIPIFY_TO_INTEGER(stem##_rz, From, To, widen, hipify::ptx::kTowardZero) \
  HIPIFY_TO_INTEGER(stem##_rd, From, To, widen, hipify::ptx::kDown)       \
  HIPIFY_TO_INTEGER(stem##_ru, From, To, widen, hipify::ptx::kUp)
#define HIPIFY_TO_INTEGERS(stem, From, widen)                    \
  HIPIFY_TO_INTEGER_ALL_WAYS(stem##2int, From, int, widen)       \
  HIPIFY_TO_INTEGER_ALL_WAYS(stem##2uint, From, unsigned, widen) \
  HIPIFY_TO_INTEGER_ALL_WAYS(stem##2ll, From, long long, widen)  \
  HIPIFY_TO_INTEGER_ALL_WAYS(stem##2ull, From, unsigned long long, widen)

HIPIFY_TO_INTEGERS(__float, float, float)
HIPIFY_TO_INTEGERS(__double, double, double)
#endif
