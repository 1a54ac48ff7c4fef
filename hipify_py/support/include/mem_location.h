// Managed-memory hints take a device's number in HIP and CUDA 12, and a location in CUDA 13.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__
constexpr hipMemLocationType mem_location_host = cudaMemLocationTypeHost;
#elif HIP_VERSION >= 70200000
constexpr hipMemLocationType mem_location_host = hipMemLocationTypeHost;
#else
// ROCm 6.4 has no such location. The hints below know what is meant, and other calls refuse it.
constexpr hipMemLocationType mem_location_host = hipMemLocationTypeInvalid;
#endif

inline int device_number(int device) { return device; }

inline int device_number(const hipMemLocation &location) {
  return location.type == hipMemLocationTypeDevice ? location.id : hipCpuDeviceId;
}

inline hipError_t mem_prefetch_async(const void *pointer, size_t bytes, int device,
                                     hipStream_t stream) {
  return hipMemPrefetchAsync(pointer, bytes, device, stream);
}

inline hipError_t mem_prefetch_async(const void *pointer, size_t bytes,
                                     const hipMemLocation &location, unsigned flags,
                                     hipStream_t stream = nullptr) {
  if (flags != 0) return hipErrorInvalidValue;
  return hipMemPrefetchAsync(pointer, bytes, device_number(location), stream);
}

}  // namespace hipify
