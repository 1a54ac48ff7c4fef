// The form of cudaGraphExecUpdate that CUDA 12 introduced.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__

using graph_update_info = cudaGraphExecUpdateResultInfo;

inline hipError_t graph_exec_update(hipGraphExec_t exec, hipGraph_t graph,
                                    graph_update_info *info) {
  return hipCUDAErrorTohipError(cudaGraphExecUpdate(exec, graph, info));
}

#else

struct graph_update_info {
  hipGraphExecUpdateResult result;
  hipGraphNode_t errorNode;
  hipGraphNode_t errorFromNode;  // ROCm does not say which edge differs, so this is always null.
};

inline hipError_t graph_exec_update(hipGraphExec_t exec, hipGraph_t graph,
                                    graph_update_info *info) {
  if (info == nullptr) return hipErrorInvalidValue;
  *info = {};
  return hipGraphExecUpdate(exec, graph, &info->errorNode, &info->result);
}

#endif

}  // namespace hipify
