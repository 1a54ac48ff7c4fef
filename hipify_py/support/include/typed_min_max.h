// The minimum and maximum functions that CUDA names by type, and HIP lacks.
#pragma once

#include <hip/hip_runtime.h>

#ifndef __HIP_PLATFORM_NVIDIA__

namespace hipify {

__host__ __device__ inline unsigned umin(unsigned a, unsigned b) {
  return a < b ? a : b;
}

__host__ __device__ inline unsigned umax(unsigned a, unsigned b) {
  return a > b ? a : b;
}

__host__ __device__ inline long long llmin(long long a, long long b) {
  return a < b ? a : b;
}

__host__ __device__ inline long long llmax(long long a, long long b) {
  return a > b ? a : b;
}

__host__ __device__ inline unsigned long long ullmin(unsigned long long a, unsigned long long b) {
  return a < b ? a : b;
}

__host__ __device__ inline unsigned long long ullmax(unsigned long long a, unsigned long long b) {
  return a > b ? a : b;
}

}  // namespace hipify

using hipify::umin;
using hipify::umax;
using hipify::llmin;
using hipify::llmax;
using hipify::ullmin;
using hipify::ullmax;

#endif
