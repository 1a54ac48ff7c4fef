// CUDA's atomics that ROCm lacks, apart from those on halves. They keep their names, and on NVIDIA
// they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>

#include "overloads.h"
#include "ptx_memory.h"

#ifdef __HIP__
#define HIPIFY_ATOMIC HIPIFY_OVER_ROCM __device__ __forceinline__

HIPIFY_ATOMIC unsigned short atomicCAS(unsigned short* address, unsigned short expected, unsigned short value) {
  return hipify::ptx::atom_cas(address, expected, value);
}
HIPIFY_ATOMIC unsigned atomicInc_system(unsigned* address, unsigned limit) {
  return hipify::ptx::atom_inc(address, limit, hipify::ptx::kSystem);
}
HIPIFY_ATOMIC unsigned atomicDec_system(unsigned* address, unsigned limit) {
  return hipify::ptx::atom_dec(address, limit, hipify::ptx::kSystem);
}

// Signed 64-bit integers.
#define HIPIFY_BITWISE(name)                                            \
  HIPIFY_ATOMIC long long name(long long* address, long long value) {   \
    return name(reinterpret_cast<unsigned long long*>(address), value); \
  }
HIPIFY_BITWISE(atomicAnd)
HIPIFY_BITWISE(atomicOr)
HIPIFY_BITWISE(atomicXor)
HIPIFY_BITWISE(atomicAnd_system)
HIPIFY_BITWISE(atomicOr_system)
HIPIFY_BITWISE(atomicXor_system)

// As in CUDA, each element is atomic, and the vector as a whole is not.
#define HIPIFY_VECTOR_ADD(name)                                                                      \
  HIPIFY_ATOMIC float2 name(float2* to, float2 v) { return {name(&to->x, v.x), name(&to->y, v.y)}; } \
  HIPIFY_ATOMIC float4 name(float4* to, float4 v) {                                                  \
    return {name(&to->x, v.x), name(&to->y, v.y), name(&to->z, v.z), name(&to->w, v.w)};             \
  }
HIPIFY_VECTOR_ADD(atomicAdd)
HIPIFY_VECTOR_ADD(atomicAdd_system)

// What is atomic for the device is atomic for a block.
#define HIPIFY_BLOCK_ATOMIC(name)                                           \
  template <class T, class... Values>                                       \
  __device__ __forceinline__ T name##_block(T* address, Values... values) { \
    return name(address, T(values)...);                                     \
  }
HIPIFY_BLOCK_ATOMIC(atomicAdd)
HIPIFY_BLOCK_ATOMIC(atomicSub)
HIPIFY_BLOCK_ATOMIC(atomicMin)
HIPIFY_BLOCK_ATOMIC(atomicMax)
HIPIFY_BLOCK_ATOMIC(atomicInc)
HIPIFY_BLOCK_ATOMIC(atomicDec)
HIPIFY_BLOCK_ATOMIC(atomicAnd)
HIPIFY_BLOCK_ATOMIC(atomicOr)
HIPIFY_BLOCK_ATOMIC(atomicXor)
HIPIFY_BLOCK_ATOMIC(atomicExch)
HIPIFY_BLOCK_ATOMIC(atomicCAS)

#undef HIPIFY_BLOCK_ATOMIC
#undef HIPIFY_VECTOR_ADD
#undef HIPIFY_BITWISE
#undef HIPIFY_ATOMIC
#endif
