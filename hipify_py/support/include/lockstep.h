// For loops in which the lanes of a wavefront wait for each other.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

// Gives its argument. As a loop's condition, it keeps the whole body inside the loop: clang would
// otherwise move the last round's work behind it, where it waits for the lanes that still spin.
template <class T>
__host__ __device__ __forceinline__ bool in_step(const T& condition) {
  int repeats = static_cast<bool>(condition);
#if defined(__HIP_PLATFORM_AMD__) && defined(__HIP_DEVICE_COMPILE__)
  __asm__ volatile("" : "+v"(repeats));
#endif
  return repeats;
}

}  // namespace hipify
