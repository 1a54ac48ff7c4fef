// CUDA's vectors of 32 bytes, with CUDA's alignment. HIP aligns all of its own to 32 bytes.
// On NVIDIA they are CUDA's own.
#pragma once

#include <hip/hip_runtime.h>

// The struct is global as CUDA's is, so that templates find the operators that a project declares
// for it there.
#define HIPIFY_WIDE_STRUCT(Name, T, alignment)                                                \
  struct alignas(alignment) hipify_##Name {                                                   \
    T x, y, z, w;                                                                             \
  };                                                                                          \
  namespace hipify {                                                                          \
  using Name = hipify_##Name;                                                                 \
  __host__ __device__ constexpr Name make_##Name(T x, T y, T z, T w) { return {x, y, z, w}; } \
  }
#define HIPIFY_WIDE_CUDAS(Name, T, alignment)       \
  namespace hipify {                                \
  using ::Name;                                     \
  using ::make_##Name;                              \
  }

#ifdef __HIP_PLATFORM_NVIDIA__
#define HIPIFY_WIDE_PLAIN HIPIFY_WIDE_CUDAS
#else
#define HIPIFY_WIDE_PLAIN HIPIFY_WIDE_STRUCT
#endif
#if defined(__HIP_PLATFORM_NVIDIA__) && CUDART_VERSION >= 13000
#define HIPIFY_WIDE_ALIGNED HIPIFY_WIDE_CUDAS
#else
#define HIPIFY_WIDE_ALIGNED HIPIFY_WIDE_STRUCT
#endif
#define HIPIFY_WIDE_VECTORS(Name, T)           \
  HIPIFY_WIDE_PLAIN(Name, T, 16)               \
  HIPIFY_WIDE_ALIGNED(Name##_16a, T, 16)       \
  HIPIFY_WIDE_ALIGNED(Name##_32a, T, 32)

HIPIFY_WIDE_VECTORS(double4, double)
HIPIFY_WIDE_VECTORS(long4, long)
HIPIFY_WIDE_VECTORS(ulong4, unsigned long)
HIPIFY_WIDE_VECTORS(longlong4, long long)
HIPIFY_WIDE_VECTORS(ulonglong4, unsigned long long)

namespace hipify {

// For what ROCm's functions return.
__host__ __device__ inline double4 as_double4(::double4 v) { return {v.x, v.y, v.z, v.w}; }

}  // namespace hipify
