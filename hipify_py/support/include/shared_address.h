// CUDA's conversions between pointers and the 32-bit addresses of shared memory.
#pragma once

#include <hip/hip_runtime.h>
#include <stdint.h>

#ifdef __HIP__
// Takes no space. Its address lies in shared memory.
extern __shared__ char hipify_shared_anchor[];

namespace hipify {

// Casts by way of the address space let the compiler use LDS instructions.
#define HIPIFY_IN_SHARED __attribute__((address_space(3)))
__device__ __forceinline__ size_t cvta_generic_to_shared(const volatile void* pointer) {
  return uint32_t((uintptr_t)(const volatile HIPIFY_IN_SHARED void*)pointer);
}
__device__ __forceinline__ void* cvta_shared_to_generic(size_t address) {
  return (void*)(HIPIFY_IN_SHARED void*)uintptr_t(uint32_t(address));
}

// Global and constant addresses are the same as pointers.
__device__ __forceinline__ size_t cvta_generic_to_global(const volatile void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
__device__ __forceinline__ void* cvta_global_to_generic(size_t address) {
  return reinterpret_cast<void*>(address);
}
__device__ __forceinline__ size_t cvta_generic_to_constant(const volatile void* pointer) {
  return cvta_generic_to_global(pointer);
}
__device__ __forceinline__ void* cvta_constant_to_generic(size_t address) {
  return cvta_global_to_generic(address);
}

}  // namespace hipify

#elif defined(__CUDACC__)
namespace hipify {

#define HIPIFY_NATIVE_CVTA(space)                                                  \
  __device__ __forceinline__ size_t cvta_generic_to_##space(const void* pointer) { \
    return __cvta_generic_to_##space(pointer);                                     \
  }                                                                                \
  __device__ __forceinline__ void* cvta_##space##_to_generic(size_t address) {     \
    return __cvta_##space##_to_generic(address);                                   \
  }
HIPIFY_NATIVE_CVTA(shared)
HIPIFY_NATIVE_CVTA(global)
HIPIFY_NATIVE_CVTA(constant)
#undef HIPIFY_NATIVE_CVTA

}  // namespace hipify
#endif
