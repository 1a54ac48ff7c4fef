// HIP's NVIDIA platform adds atomicMin and atomicMax for float and double, and nvcc cannot rank
// overloads. So there the project's get other names, which fall back on CUDA's.
#pragma once

#include <hip/hip_runtime.h>

#include "overloads.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <type_traits>

template <class T>
__device__ __forceinline__ T hipify_atomicMin(T* address, std::remove_cv_t<T> value) {
  return atomicMin(address, value);
}
template <class T>
__device__ __forceinline__ T hipify_atomicMax(T* address, std::remove_cv_t<T> value) {
  return atomicMax(address, value);
}
#define atomicMin hipify_atomicMin
#define atomicMax hipify_atomicMax
#endif
