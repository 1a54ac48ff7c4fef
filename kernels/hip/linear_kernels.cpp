// The linear layer in float32.
#include "linear_kernels.h"
#include <hip/hip_runtime.h>
#include "hipify_support/half_compare.h"

#include "linear_passes.cuh"

namespace kernels {

Status linear_forward(const LinearForwardArgs& args, Stream stream) {
  return launch_forward_pass<GemmArgs>(args, stream);
}

size_t linear_workspace_bytes(const LinearBackwardArgs& args) { return workspace_bytes_for(args); }

Status linear_backward(const LinearBackwardArgs& args, Stream stream) {
  return launch_backward_pass<GemmArgs>(args, stream);
}

}  // namespace kernels
