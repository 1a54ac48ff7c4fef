// atomicAdd on half and bfloat16, and on pairs of them.
#pragma once

#include "half_types.h"
#include "ptx_half_atomics.h"

#ifdef __HIP__
#define HIPIFY_HALF_ATOMIC(T, Format)                            \
  HIPIFY_HALF_DEVICE_FUNCTION T atomicAdd(T* address, T value) { \
    hipify::ptx::Register<Format> bits;                          \
    __builtin_memcpy(&bits, &value, sizeof bits);                \
    bits = hipify::ptx::atom_add_halves<Format>(address, bits);  \
    __builtin_memcpy((void*)&value, &bits, sizeof bits);         \
    return value;                                                \
  }
HIPIFY_HALF_ATOMIC(__half, hipify::ptx::Half)
HIPIFY_HALF_ATOMIC(__half2, hipify::ptx::Two<hipify::ptx::Half>)
HIPIFY_HALF_ATOMIC(__hip_bfloat16, hipify::ptx::BFloat)
HIPIFY_HALF_ATOMIC(__hip_bfloat162, hipify::ptx::Two<hipify::ptx::BFloat>)
#undef HIPIFY_HALF_ATOMIC
#endif
