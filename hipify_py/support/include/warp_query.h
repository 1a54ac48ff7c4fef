// The host's questions about the warp size, answered with the size that translated kernels use.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

inline int warp_size_of(const hipDeviceProp_t&) { return 32; }

// Any other structure with such a member is the project's own.
template <class T>
auto warp_size_of(const T& other) -> decltype(other.warpSize) {
  return other.warpSize;
}

inline hipError_t get_warp_size(int* size, int device) {
  const hipError_t status = hipDeviceGetAttribute(size, hipDeviceAttributeWarpSize, device);
  if (status == hipSuccess) *size = 32;
  return status;
}

}  // namespace hipify
