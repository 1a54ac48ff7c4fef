// The driver API's memset nodes. ROCm 6 has a struct for them that ROCm 7 removed, and ROCm 7 takes
// the runtime's, whose members are in another order. This one has CUDA's order on both.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

struct memset_node_params {
  hipDeviceptr_t dst;
  size_t pitch;
  unsigned value;
  unsigned elementSize;
  size_t width;
  size_t height;

  template <class Params>
  Params as() const {
    Params params{};
    params.dst = (decltype(params.dst))dst;
    params.pitch = pitch;
    params.value = value;
    params.elementSize = elementSize;
    params.width = width;
    params.height = height;
    return params;
  }
};

#ifdef __HIP_PLATFORM_NVIDIA__

inline hipError_t graph_add_memset_node(hipGraphNode_t *node, hipGraph_t graph,
                                        const hipGraphNode_t *dependencies, size_t count,
                                        const memset_node_params *params, hipCtx_t context) {
  if (!params) return hipErrorInvalidValue;
  const auto native = params->as<CUDA_MEMSET_NODE_PARAMS>();
  return hipCUResultTohipError(
      cuGraphAddMemsetNode(node, graph, dependencies, count, &native, context));
}

inline hipError_t graph_exec_set_memset_node(hipGraphExec_t exec, hipGraphNode_t node,
                                             const memset_node_params *params, hipCtx_t context) {
  if (!params) return hipErrorInvalidValue;
  const auto native = params->as<CUDA_MEMSET_NODE_PARAMS>();
  return hipCUResultTohipError(cuGraphExecMemsetNodeSetParams(exec, node, &native, context));
}

#else

#if HIP_VERSION_MAJOR < 7
using native_memset_node_params = HIP_MEMSET_NODE_PARAMS;
#else
using native_memset_node_params = hipMemsetParams;
#endif

inline hipError_t graph_add_memset_node(hipGraphNode_t *node, hipGraph_t graph,
                                        const hipGraphNode_t *dependencies, size_t count,
                                        const memset_node_params *params, hipCtx_t context) {
  if (!params) return hipErrorInvalidValue;
  const auto native = params->as<native_memset_node_params>();
  return hipDrvGraphAddMemsetNode(node, graph, dependencies, count, &native, context);
}

inline hipError_t graph_exec_set_memset_node(hipGraphExec_t exec, hipGraphNode_t node,
                                             const memset_node_params *params, hipCtx_t context) {
  if (!params) return hipErrorInvalidValue;
  const auto native = params->as<native_memset_node_params>();
  return hipDrvGraphExecMemsetNodeSetParams(exec, node, &native, context);
}

#endif

inline hipError_t graph_set_memset_node(hipGraphNode_t node, const memset_node_params *params) {
  if (!params) return hipErrorInvalidValue;
  const auto native = params->as<hipMemsetParams>();
  return hipGraphMemsetNodeSetParams(node, &native);
}

inline hipError_t graph_get_memset_node(hipGraphNode_t node, memset_node_params *params) {
  if (!params) return hipErrorInvalidValue;
  hipMemsetParams native{};
  const hipError_t status = hipGraphMemsetNodeGetParams(node, &native);
  if (status == hipSuccess) {
    *params = {(hipDeviceptr_t)native.dst, native.pitch, native.value,
               native.elementSize,         native.width, native.height};
  }
  return status;
}

}  // namespace hipify
