// What launchers ask about the current device.
#pragma once

#include <hip/hip_runtime.h>

namespace kernels {
namespace {

#ifdef __HIP_PLATFORM_AMD__
constexpr bool kIsNvidia = false;
#else
constexpr bool kIsNvidia = true;
#endif

struct Device {
  int processors = 0;
  int standard_shared_bytes = 0;
  int most_shared_bytes = 0;  // What a kernel gets on request.
};

inline hipError_t describe_current_device(Device* device) {
  int id = 0;
  hipError_t error = hipGetDevice(&id);
  if (error != hipSuccess) return error;
  error = hipDeviceGetAttribute(&device->processors, hipDeviceAttributeMultiprocessorCount, id);
  if (error != hipSuccess) return error;
  error = hipDeviceGetAttribute(&device->standard_shared_bytes,
                                hipDeviceAttributeMaxSharedMemoryPerBlock, id);
  device->most_shared_bytes = device->standard_shared_bytes;
#ifndef __HIP_PLATFORM_AMD__
  // In this branch the call stays CUDA's own, as some of HIP's NVIDIA headers refuse the attribute.
  // It can fail only where the calls above have.
  (void)cudaDeviceGetAttribute(&device->most_shared_bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin,
                               id);
#endif
  return error;
}

// The grant belongs to the kernel, so all threads must ask for the same number of bytes, and for
// no more than most_shared_bytes.
template <typename Kernel>
hipError_t grant_shared_memory(const Device& device, Kernel kernel, int bytes) {
  if (bytes <= device.standard_shared_bytes) return hipSuccess;
  // hipify-py: ignore[target-limit]
  return hipFuncSetAttribute((const void*)kernel, hipFuncAttributeMaxDynamicSharedMemorySize,
                             bytes);
}

}  // namespace
}  // namespace kernels
