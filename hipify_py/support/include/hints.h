// Performance hints that CUDA has and HIP lacks. On AMD they succeed and do nothing.
#pragma once

#include "launch_config.h"

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__

inline hipError_t set_map_flags(hipGraphicsResource_t resource, unsigned flags) {
  return hipCUDAErrorTohipError(cudaGraphicsResourceSetMapFlags(resource, flags));
}

inline hipError_t set_persisting_l2_size(size_t bytes) {
  return hipCUDAErrorTohipError(cudaDeviceSetLimit(cudaLimitPersistingL2CacheSize, bytes));
}

inline hipError_t reset_persisting_l2() {
  return hipCUDAErrorTohipError(cudaCtxResetPersistingL2Cache());
}

inline hipError_t set_stream_attribute(hipStream_t stream, hipKernelNodeAttrID id,
                                       const launch_attribute_value *value) {
  return hipCUDAErrorTohipError(cudaStreamSetAttribute(stream, id, value));
}

#else

inline hipError_t set_map_flags(hipGraphicsResource_t, unsigned) { return hipSuccess; }

inline hipError_t set_persisting_l2_size(size_t) { return hipSuccess; }

inline hipError_t reset_persisting_l2() { return hipSuccess; }

inline hipError_t set_stream_attribute(hipStream_t, hipKernelNodeAttrID,
                                       const launch_attribute_value *) {
  return hipSuccess;
}

#endif

}  // namespace hipify
