// Checks the arguments, and picks the kernels that suit the rows.
#include "layer_norm_kernels.h"

#include <cuda_bf16.h>
#include <cuda_fp16.h>
#include <cuda_runtime.h>

#include "device.cuh"
#include "layer_norm_backward_launch.cuh"
#include "layer_norm_forward_launch.cuh"

namespace kernels {
namespace {

template <typename T, typename... Pointers>
bool allows_vectors(int cols, Pointers... pointers) {
  return cols % kVectorWidth<T> == 0 && (misalignment(pointers) | ...) == 0;
}

Status refuse(const char* why) { return {cudaErrorInvalidValue, why}; }

template <typename T>
Status launch_forward(const LayerNormForwardArgs<T>& args, cudaStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  if (!(args.epsilon >= 0.0f)) return refuse("layer norm: epsilon must be zero or more");
  if (args.rows == 0 || args.cols == 0) return {};
  if (!args.input || !args.output) return refuse("layer norm: input or output is null");
  Device device;
  const cudaError_t error = describe_current_device(&device);
  if (error != cudaSuccess) return from_runtime(error);

  if (allows_vectors<T>(args.cols, args.input, args.output, args.scale, args.shift)) {
    return from_runtime(launch_forward_rows<Access::kVectors>(args, device, stream));
  }
  return from_runtime(args.cols <= kLongestShortRow
                          ? launch_short_forward(args, device, stream)
                          : launch_forward_rows<Access::kRagged>(args, device, stream));
}

template <typename T>
Status launch_backward(LayerNormBackwardArgs<T> args, cudaStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  const bool sums_columns = args.grad_scale || args.grad_shift;
  if (args.cols == 0 || !(sums_columns || args.grad_input)) return {};
  if (args.rows == 0) return from_runtime(launch_sums(args, nullptr, 0, stream));
  if (!args.grad_output || !args.input || !args.mean || !args.rstd) {
    return refuse("layer norm: grad_output, input, mean or rstd is null");
  }
  if (!sums_columns) {
    args.workspace = nullptr;
  } else if (!args.workspace ||
             args.workspace_bytes < layer_norm_workspace_bytes(args.rows, args.cols)) {
    return refuse("layer norm: the workspace must hold layer_norm_workspace_bytes(rows, cols)");
  }
  Device device;
  const cudaError_t error = describe_current_device(&device);
  if (error != cudaSuccess) return from_runtime(error);

  if (suits_one_launch(args, device)) return from_runtime(launch_small_backward(args, stream));
  if (allows_vectors<T>(args.cols, args.input, args.grad_output, args.scale, args.grad_input)) {
    return from_runtime(launch_backward_rows<Access::kVectors>(args, device, stream));
  }
  return from_runtime(args.cols <= kLongestShortRow
                          ? launch_short_backward(args, device, stream)
                          : launch_backward_rows<Access::kRagged>(args, device, stream));
}

}  // namespace

Status layer_norm_forward(const LayerNormForwardArgs<float>& args, Stream stream) {
  return launch_forward(args, stream);
}

Status layer_norm_forward(const LayerNormForwardArgs<__half>& args, Stream stream) {
  return launch_forward(args, stream);
}

Status layer_norm_forward(const LayerNormForwardArgs<BFloat16>& args, Stream stream) {
  return launch_forward(args, stream);
}

size_t layer_norm_workspace_bytes(int rows, int cols) {
  if (rows <= 0 || cols <= 0) return 0;
  return BackwardWorkspace::bytes_for(rows, cols);
}

Status layer_norm_backward(const LayerNormBackwardArgs<float>& args, Stream stream) {
  return launch_backward(args, stream);
}

Status layer_norm_backward(const LayerNormBackwardArgs<__half>& args, Stream stream) {
  return launch_backward(args, stream);
}

Status layer_norm_backward(const LayerNormBackwardArgs<BFloat16>& args, Stream stream) {
  return launch_backward(args, stream);
}

}  // namespace kernels
