// Small CUDA intrinsics that ROCm lacks, or declares with other types. They keep their names, and
// on NVIDIA they are CUDA's own. Parentheses keep away the macros that projects write in their place.
#pragma once

#include <hip/hip_runtime.h>

#include "overloads.h"

#ifdef __HIP__
#define HIPIFY_INTRINSIC HIPIFY_OVER_ROCM __device__ __forceinline__

// ROCm's results have the other signedness.
HIPIFY_INTRINSIC int (__popc)(unsigned x) { return __builtin_popcount(x); }
HIPIFY_INTRINSIC int (__popcll)(unsigned long long x) { return __builtin_popcountll(x); }
HIPIFY_INTRINSIC unsigned (__umul24)(unsigned x, unsigned y) { return (x & 0xffffff) * (y & 0xffffff); }

// ROCm has two overloads, between which a uint64_t cannot choose.
HIPIFY_INTRINSIC int __ffsll(long long x) { return __builtin_ffsll(x); }
template <class T, std::enable_if_t<std::is_integral<T>::value>* = nullptr>
HIPIFY_INTRINSIC int __ffsll(T x) {
  return __builtin_ffsll(x);
}

// ROCm's overflows a signed integer.
HIPIFY_INTRINSIC unsigned __sad(int x, int y, unsigned z) { return z + (x > y ? 0u + x - y : 0u + y - x); }

// ROCm's lets a NaN through.
HIPIFY_INTRINSIC float (__saturatef)(float x) { return x > 1 ? 1 : x > 0 ? x : 0; }

HIPIFY_INTRINSIC float (__tanhf)(float x) { return tanhf(x); }
HIPIFY_INTRINSIC double fdivide(double x, double y) { return x / y; }
HIPIFY_OVER_ROCM __host__ __device__ inline void (sincos)(float x, float* sine, float* cosine) {
  sincosf(x, sine, cosine);
}
HIPIFY_INTRINSIC void sincospi(float x, float* sine, float* cosine) { sincospif(x, sine, cosine); }
HIPIFY_INTRINSIC ushort4 (__ldg)(const ushort4* address) { return *address; }

HIPIFY_OVER_ROCM __host__ __device__ inline unsigned short __nv_bswap16(unsigned short x) {
  return __builtin_bswap16(x);
}
HIPIFY_OVER_ROCM __host__ __device__ inline unsigned __nv_bswap32(unsigned x) { return __builtin_bswap32(x); }
HIPIFY_OVER_ROCM __host__ __device__ inline unsigned long long __nv_bswap64(unsigned long long x) {
  return __builtin_bswap64(x);
}

[[noreturn]] HIPIFY_INTRINSIC void (__trap)() { __builtin_trap(); }
HIPIFY_INTRINSIC void (__brkpt)() { __builtin_debugtrap(); }

// CUDA promises between none and twice the time, up to 1 ms. A step is 64 cycles: 25 to 64 ns.
HIPIFY_INTRINSIC void (__nanosleep)(unsigned nanoseconds) {
  for (unsigned steps = (nanoseconds < 1000000 ? nanoseconds : 1000000) / 40; steps; --steps)
    __builtin_amdgcn_s_sleep(1);
}

HIPIFY_INTRINSIC unsigned (__isShared)(const void* pointer) {
  return __builtin_amdgcn_is_shared((const __attribute__((address_space(0))) void*)pointer);
}
HIPIFY_INTRINSIC unsigned __isCtaShared(const void* pointer) { return __isShared(pointer); }
HIPIFY_INTRINSIC unsigned __isLocal(const void* pointer) {
  return __builtin_amdgcn_is_private((const __attribute__((address_space(0))) void*)pointer);
}
HIPIFY_INTRINSIC unsigned (__isGlobal)(const void* pointer) {
  return !__isShared(pointer) && !__isLocal(pointer);
}

#undef HIPIFY_INTRINSIC
#endif
