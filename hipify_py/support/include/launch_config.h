// cudaLaunchKernelEx, which ROCm 6.4 lacks. On AMD a cooperative launch stays one, and the other
// attributes here are hints: a kernel that may overlap the one before it may also wait for it.
#pragma once

#include <hip/hip_runtime.h>

#include <utility>

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__

using launch_attribute_value = cudaLaunchAttributeValue;
using launch_attribute = cudaLaunchAttribute;
using launch_config = cudaLaunchConfig_t;

constexpr auto launch_access_policy_window = cudaLaunchAttributeAccessPolicyWindow;
constexpr auto launch_cooperative = cudaLaunchAttributeCooperative;
constexpr auto launch_priority = cudaLaunchAttributePriority;
constexpr auto launch_programmatic_serialization =
    cudaLaunchAttributeProgrammaticStreamSerialization;

inline hipError_t launch_kernel_ex_c(const launch_config *config, const void *kernel, void **args) {
  return hipCUDAErrorTohipError(cudaLaunchKernelExC(config, kernel, args));
}

#else

union launch_attribute_value {
  hipAccessPolicyWindow accessPolicyWindow;
  int cooperative;
  int priority;
  int programmaticStreamSerializationAllowed;
#if HIP_VERSION >= 70200000
  hipSynchronizationPolicy syncPolicy;
  hipLaunchMemSyncDomainMap memSyncDomainMap;
  hipLaunchMemSyncDomain memSyncDomain;
  hipLaunchAttributeValue whole;  // ROCm's calls may read or write all of it.
#endif
};

struct launch_attribute {
  hipLaunchAttributeID id;
  launch_attribute_value val;
};

struct launch_config {
  dim3 gridDim;
  dim3 blockDim;
  size_t dynamicSmemBytes;
  hipStream_t stream;
  launch_attribute *attrs;
  unsigned numAttrs;
};

constexpr auto launch_access_policy_window = hipLaunchAttributeAccessPolicyWindow;
constexpr auto launch_cooperative = hipLaunchAttributeCooperative;
constexpr auto launch_priority = hipLaunchAttributePriority;
constexpr auto launch_programmatic_serialization = static_cast<hipLaunchAttributeID>(6);

inline hipError_t launch_kernel_ex_c(const launch_config *config, const void *kernel, void **args) {
  for (unsigned i = 0; i < config->numAttrs; ++i) {
    if (config->attrs[i].id == launch_cooperative && config->attrs[i].val.cooperative) {
      return hipLaunchCooperativeKernel(kernel, config->gridDim, config->blockDim, args,
                                        static_cast<unsigned>(config->dynamicSmemBytes),
                                        config->stream);
    }
  }
  return hipLaunchKernel(kernel, config->gridDim, config->blockDim, args, config->dynamicSmemBytes,
                         config->stream);
}

#endif

template <typename... Params, typename... Args>
hipError_t launch_kernel_ex(const launch_config *config, void (*kernel)(Params...),
                            Args &&...args) {
  // The lambda converts each argument to its parameter's type, as a launch does.
  return [&](Params... converted) {
    void *addresses[] = {(void *)&converted..., nullptr};
    return launch_kernel_ex_c(config, (const void *)kernel, addresses);
  }(std::forward<Args>(args)...);
}

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 900
__device__ inline void grid_dependency_synchronize() { cudaGridDependencySynchronize(); }
__device__ inline void trigger_launch_completion() { cudaTriggerProgrammaticLaunchCompletion(); }
#else
__device__ inline void grid_dependency_synchronize() {}
__device__ inline void trigger_launch_completion() {}
#endif

}  // namespace hipify
