// The forward pass is one GEMM. The backward pass takes the gradient through the activation once,
// summing its columns for the bias on the way, and then runs a GEMM each for input and weight.
#include "linear_kernels.h"
#include "hipify_support/half_compare.h"

#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>

namespace kernels {
namespace {

constexpr int kBlockColumns = 32;
constexpr int kBlockRows = 8;
constexpr int kLeastRowsPerGroup = 64;
constexpr int kMostGroups = 256;
constexpr int kLeastRowsPerPart = 256;
constexpr int kWeightsThatFillADevice = 256 * 128 * 128;

__device__ float slope(Activation activation, float x) {
  switch (activation) {
    case Activation::kSigmoid: {
      const float decay = expf(-fabsf(x));  // Unlike s * (1 - s), this does not cancel.
      return decay / ((1.0f + decay) * (1.0f + decay));
    }
    case Activation::kTanh: {
      const float decay = expf(-2.0f * fabsf(x));
      return 4.0f * decay / ((1.0f + decay) * (1.0f + decay));
    }
    case Activation::kGelu:
      return 0.5f * (1.0f + erff(x * 0.70710678f)) + x * 0.39894228f * expf(-0.5f * x * x);
    default:
      return 1.0f;
  }
}

__device__ float through_activation(Activation activation, float grad, float x) {
  if (activation == Activation::kRelu) return x <= 0.0f ? 0.0f : grad;
  return grad * slope(activation, x);
}

// Each blockIdx.y is a group of rows. With an activation, `grad` is taken through it into
// `inner_grad`. With `sums`, each group leaves one row of column sums there.
__global__ void __launch_bounds__(kBlockColumns* kBlockRows)
    sum_gradient_kernel(int rows, int cols, Activation activation, const float* __restrict__ grad,
                        const float* __restrict__ pre_activation, float* __restrict__ inner_grad,
                        float* __restrict__ sums) {
  __shared__ float of_thread[kBlockRows][kBlockColumns];
  const unsigned col = blockIdx.x * kBlockColumns + threadIdx.x;
  const bool inside = col < unsigned(cols);
  float sum = 0.0f;
#pragma unroll 4
  for (int64_t row = blockIdx.y * kBlockRows + threadIdx.y; inside && row < rows;
       row += gridDim.y * kBlockRows) {
    const int64_t at = row * cols + col;
    float value = grad[at];
    if (activation != Activation::kNone) {
      value = through_activation(activation, value, pre_activation[at]);
      inner_grad[at] = value;
    }
    sum += value;
  }
  of_thread[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (!sums || !inside || threadIdx.y != 0) return;
  for (int y = 1; y < kBlockRows; ++y) sum += of_thread[y][threadIdx.x];
  sums[int64_t{blockIdx.y} * cols + col] = sum;
}

int count_groups(int rows) { return std::clamp(rows / kLeastRowsPerGroup, 1, kMostGroups); }

// A small layer's grad_weight has too few tiles to fill a device, so the rows are cut into parts
// whose products are summed.
int count_parts(const LinearBackwardArgs& args) {
  const int64_t weights =
      int64_t{std::max(args.in_features, 128)} * std::max(args.out_features, 128);
  return std::max(1,
                  std::min(args.rows / kLeastRowsPerPart, int(kWeightsThatFillADevice / weights)));
}

// The workspace starts with the gradient before the activation. Partial sums follow: first those
// of the bias, then, in the same place, those of the weight.
size_t inner_grad_floats(const LinearBackwardArgs& args) {
  return args.activation == Activation::kNone ? 0 : size_t(args.rows) * args.out_features;
}

size_t partial_sum_floats(const LinearBackwardArgs& args) {
  const size_t groups = count_groups(args.rows), parts = count_parts(args);
  const size_t for_bias = args.grad_bias && groups > 1 ? groups : 0;
  const size_t for_weight = args.grad_weight && parts > 1 ? parts * args.in_features : 0;
  return std::max(for_bias, for_weight) * args.out_features;
}

template <typename Args>
const char* find_shape_mistake(const Args& args) {
  if (args.rows < 0 || args.in_features < 0 || args.out_features < 0) {
    return "linear: rows, in_features or out_features is negative";
  }
  if (args.activation < Activation::kNone || args.activation > Activation::kGelu) {
    return "linear: unknown activation";
  }
  return nullptr;
}

const char* find_mistake(const LinearForwardArgs& args) {
  if (const char* mistake = find_shape_mistake(args)) return mistake;
  if (args.rows == 0 || args.out_features == 0) return nullptr;
  if (!args.output) return "linear: output is null";
  if (args.in_features > 0 && !(args.input && args.weight))
    return "linear: input or weight is null";
  return nullptr;
}

const char* find_mistake(const LinearBackwardArgs& args) {
  if (const char* mistake = find_shape_mistake(args)) return mistake;
  if (args.rows == 0 || args.out_features == 0) return nullptr;
  const bool activated = args.activation != Activation::kNone;
  if (!args.grad_output) return "linear: grad_output is null";
  if (activated && !args.pre_activation) {
    return "linear: pre_activation is null; have the forward pass write it";
  }
  if (args.in_features > 0) {
    if (args.grad_input && !args.weight) return "linear: grad_input needs weight, which is null";
    if (args.grad_weight && !args.input) return "linear: grad_weight needs input, which is null";
  }
  const size_t needed = linear_workspace_bytes(args);
  if (needed > 0 && (!args.workspace || args.workspace_bytes < needed)) {
    return "linear: the workspace must hold linear_workspace_bytes(args)";
  }
  return nullptr;
}

hipError_t launch_column_sums(int rows, int cols, const float* matrix, float* sums,
                              hipStream_t stream) {
  const dim3 block(kBlockColumns, kBlockRows), grid((cols - 1) / kBlockColumns + 1);
  hipLaunchKernelGGL(sum_gradient_kernel, grid, block, 0, stream, rows, cols, Activation::kNone,
                     matrix, nullptr, nullptr, sums);
  return hipGetLastError();
}

// Fills the start of the workspace if there is an activation, and grad_bias if it is wanted.
hipError_t launch_inner_grad(const LinearBackwardArgs& args, hipStream_t stream) {
  const int cols = args.out_features;
  const int groups = count_groups(args.rows);
  const bool two_rounds = args.grad_bias && groups > 1;
  float* const sums = two_rounds ? args.workspace + inner_grad_floats(args) : args.grad_bias;
  const dim3 block(kBlockColumns, kBlockRows), grid((cols - 1) / kBlockColumns + 1, groups);
  hipLaunchKernelGGL(sum_gradient_kernel, grid, block, 0, stream, args.rows, cols, args.activation,
                     args.grad_output, args.pre_activation, args.workspace, sums);
  const hipError_t error = hipGetLastError();
  if (error != hipSuccess || !two_rounds) return error;
  return launch_column_sums(groups, cols, sums, args.grad_bias, stream);
}

GemmArgs dense_product(int m, int n, int k, const float* a, bool transpose_a, const float* b,
                       bool transpose_b, float* c) {
  GemmArgs product;
  product.m = m;
  product.n = n;
  product.k = k;
  product.transpose_a = transpose_a;
  product.transpose_b = transpose_b;
  product.a = a;
  product.b = b;
  product.c = c;
  product.lda = transpose_a ? m : k;
  product.ldb = transpose_b ? k : n;
  product.ldc = n;
  return product;
}

Status launch_grad_weight(const LinearBackwardArgs& args, const float* grad, hipStream_t stream) {
  const int in = args.in_features, out = args.out_features, parts = count_parts(args);
  GemmArgs rest =
      dense_product(out, in, args.rows, grad, true, args.input, false, args.grad_weight);
  if (parts == 1 || in == 0 || out == 0) return gemm(rest, stream);

  GemmArgs split = rest;
  split.batch = parts;
  split.k = args.rows / parts;
  split.c = args.workspace + inner_grad_floats(args);
  split.stride_a = int64_t{split.k} * out;
  split.stride_b = int64_t{split.k} * in;
  split.stride_c = out * in;
  Status status = gemm(split, stream);
  if (!status.ok()) return status;
  status = from_runtime(launch_column_sums(parts, out * in, split.c, args.grad_weight, stream));

  rest.k = args.rows % parts;
  if (!status.ok() || rest.k == 0) return status;
  rest.a += parts * split.stride_a;
  rest.b += parts * split.stride_b;
  rest.beta = 1.0f;
  return gemm(rest, stream);
}

}  // namespace

Status linear_forward(const LinearForwardArgs& args, Stream stream) {
  if (const char* mistake = find_mistake(args)) return {hipErrorInvalidValue, mistake};
  GemmArgs product = dense_product(args.rows, args.out_features, args.in_features, args.input,
                                   false, args.weight, true, args.output);
  product.bias = args.bias;
  product.pre_activation = args.pre_activation;
  product.activation = args.activation;
  return gemm(product, stream);
}

size_t linear_workspace_bytes(const LinearBackwardArgs& args) {
  if (find_shape_mistake(args)) return 0;
  return (inner_grad_floats(args) + partial_sum_floats(args)) * sizeof(float);
}

Status linear_backward(const LinearBackwardArgs& args, Stream stream) {
  if (const char* mistake = find_mistake(args)) return {hipErrorInvalidValue, mistake};
  const bool activated = args.activation != Activation::kNone;
  if (args.out_features > 0 && (activated || args.grad_bias)) {
    const hipError_t error = launch_inner_grad(args, stream);
    if (error != hipSuccess) return from_runtime(error);
  }
  const float* const grad = activated ? args.workspace : args.grad_output;
  const int rows = args.rows, in = args.in_features, out = args.out_features;
  if (args.grad_input) {
    const Status status = gemm(
        dense_product(rows, in, out, grad, false, args.weight, false, args.grad_input), stream);
    if (!status.ok()) return status;
  }
  return args.grad_weight ? launch_grad_weight(args, grad, stream) : Status{};
}

}  // namespace kernels
