// The linear layer in half and bfloat16.
#include "half_linear_kernels.h"
#include <hip/hip_runtime.h>
#include "hipify_support/half_compare.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>

#include "linear_passes.cuh"

namespace kernels {

Status linear_forward(const HalfLinearForwardArgs<__half>& args, Stream stream) {
  return launch_forward_pass<HalfGemmArgs<__half>>(args, stream);
}

size_t linear_workspace_bytes(const HalfLinearBackwardArgs<__half>& args) {
  return workspace_bytes_for(args);
}

Status linear_backward(const HalfLinearBackwardArgs<__half>& args, Stream stream) {
  return launch_backward_pass<HalfGemmArgs<__half>>(args, stream);
}

Status linear_forward(const HalfLinearForwardArgs<BFloat16>& args, Stream stream) {
  return launch_forward_pass<HalfGemmArgs<BFloat16>>(args, stream);
}

size_t linear_workspace_bytes(const HalfLinearBackwardArgs<BFloat16>& args) {
  return workspace_bytes_for(args);
}

Status linear_backward(const HalfLinearBackwardArgs<BFloat16>& args, Stream stream) {
  return launch_backward_pass<HalfGemmArgs<BFloat16>>(args, stream);
}

}  // namespace kernels
