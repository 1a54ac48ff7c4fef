// CUDA 13's cuCtxCreate takes a block of options, which most programs leave empty.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

struct context_params {
  const void *execAffinityParams;
  int numExecAffinityParams;
  const void *cigParams;
};

inline hipError_t context_create(hipCtx_t *context, const context_params *params, unsigned flags,
                                 hipDevice_t device) {
  if (params && (params->execAffinityParams || params->cigParams)) return hipErrorNotSupported;
  return hipCtxCreate(context, flags, device);
}

}  // namespace hipify
