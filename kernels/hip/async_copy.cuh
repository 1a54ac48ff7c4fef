// Copies from global to shared memory that pass through no register. Before sm_80 they are ordinary
// loads and stores.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/ptx_memory.h"

#include "packs.cuh"

namespace kernels {
namespace {

// Writes 16 bytes: those at `from` if `present`, and otherwise zeros.
__device__ __forceinline__ void start_copy(void* to, const void* from, bool present) {
#if !(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) || __CUDA_ARCH__ >= 800 || \
    (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
  const unsigned address = shared_address(to);
#ifdef __HIP_PLATFORM_AMD__
  hipify::ptx::copy_now(hipify::ptx::in_shared(address), from, 16, uint32_t(present ? 16 : 0));
#else
  asm volatile("cp.async.cg.shared.global.L2::128B [%0], [%1], 16, %2;"
               :
               : "r"(address), "l"(from), "r"(present ? 16 : 0)
               : "memory");
#endif
#else
  *static_cast<uint4*>(to) = present ? *static_cast<const uint4*>(from) : uint4{};
#endif
}

__device__ __forceinline__ void close_copy_group() {
#if !(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) || __CUDA_ARCH__ >= 800 || \
    (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
#ifdef __HIP_PLATFORM_AMD__
  { /* Nothing to do on AMD. */
  }
#else
  asm volatile("cp.async.commit_group;" ::: "memory");
#endif
#endif
}

// Waits for all but the thread's latest kPending groups.
template <int kPending>
__device__ __forceinline__ void await_copy_groups() {
#if !(defined(__CUDA_ARCH__) || defined(__HIP_DEVICE_COMPILE__)) || __CUDA_ARCH__ >= 800 || \
    (defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__))
#ifdef __HIP_PLATFORM_AMD__
  {
    (void)(kPending);
  }
#else
  asm volatile("cp.async.wait_group %0;" : : "n"(kPending) : "memory");
#endif
#endif
}

}  // namespace
}  // namespace kernels
