// The forward pass is one GEMM. The backward pass takes the gradient through the activation once,
// summing its columns for the bias on the way, and then runs a GEMM each for input and weight.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"

#include <algorithm>
#include <cstdint>

#include "gemm_kernels.h"
#include "hipify_support/half_compare.h"

namespace kernels {
namespace {

constexpr int kBlockColumns = 32;
constexpr int kBlockRows = 8;
constexpr int kLeastRowsPerGroup = 64;
constexpr int kMostGroups = 256;
constexpr int kLeastRowsPerPart = 256;
constexpr int kWeightsThatFillADevice = 256 * 128 * 128;

__device__ inline float slope(Activation activation, float x) {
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

__device__ inline float through_activation(Activation activation, float grad, float x) {
  if (activation == Activation::kRelu) return x <= 0.0f ? 0.0f : grad;
  return grad * slope(activation, x);
}

// Each blockIdx.y is a group of rows. With an activation, `grad` is taken through it into
// `inner_grad`. With `sums`, each group leaves one row of column sums there.
template <typename T, typename Sum>
__global__ void __launch_bounds__(kBlockColumns* kBlockRows)
    sum_gradient_kernel(int rows, int cols, Activation activation, const T* __restrict__ grad,
                        const T* __restrict__ pre_activation, T* __restrict__ inner_grad,
                        Sum* __restrict__ sums) {
  __shared__ float of_thread[kBlockRows][kBlockColumns];
  const unsigned col = blockIdx.x * kBlockColumns + threadIdx.x;
  const bool inside = col < unsigned(cols);
  float sum = 0.0f;
#pragma unroll 4
  for (int64_t row = blockIdx.y * kBlockRows + threadIdx.y; inside && row < rows;
       row += gridDim.y * kBlockRows) {
    const int64_t at = row * cols + col;
    float value = float(grad[at]);
    if (activation != Activation::kNone) {
      value = through_activation(activation, value, float(pre_activation[at]));
      inner_grad[at] = hipify::convert<T>(value);
    }
    sum += value;
  }
  of_thread[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (!sums || !inside || threadIdx.y != 0) return;
  for (int y = 1; y < kBlockRows; ++y) sum += of_thread[y][threadIdx.x];
  sums[int64_t{blockIdx.y} * cols + col] = hipify::convert<Sum>(sum);
}

inline int count_groups(int rows) { return std::clamp(rows / kLeastRowsPerGroup, 1, kMostGroups); }

// A small layer's grad_weight has too few tiles to fill a device, so its product gets room to cut
// the rows into parts.
template <typename Args>
int count_parts(const Args& args) {
  const int64_t weights =
      int64_t{std::max<int>(args.in_features, 128)} * std::max<int>(args.out_features, 128);
  return std::max<int>(
      1, std::min<int>(args.rows / kLeastRowsPerPart, int(kWeightsThatFillADevice / weights)));
}

// The workspace starts with the gradient before the activation. Partial sums follow: first those
// of the bias, then, in the same place, those of the weight.
template <typename Args>
size_t inner_grad_floats(const Args& args) {
  if (args.activation == Activation::kNone) return 0;
  const size_t bytes = size_t(args.rows) * args.out_features * sizeof *args.grad_output;
  return (bytes + sizeof(float) - 1) / sizeof(float);
}

template <typename Args>
size_t partial_sum_floats(const Args& args) {
  const size_t groups = count_groups(args.rows), parts = count_parts(args);
  const size_t for_bias = args.grad_bias && groups > 1 ? groups : 0;
  const size_t for_weight = args.grad_weight && parts > 1 ? parts * args.in_features : 0;
  return std::max<size_t>(for_bias, for_weight) * args.out_features;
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

template <typename Args>
size_t workspace_bytes_for(const Args& args) {
  if (find_shape_mistake(args)) return 0;
  return (inner_grad_floats(args) + partial_sum_floats(args)) * sizeof(float);
}

template <typename Args>
const char* find_forward_mistake(const Args& args) {
  if (const char* mistake = find_shape_mistake(args)) return mistake;
  if (args.rows == 0 || args.out_features == 0) return nullptr;
  if (!args.output) return "linear: output is null";
  if (args.in_features > 0 && !(args.input && args.weight))
    return "linear: input or weight is null";
  return nullptr;
}

template <typename Args>
const char* find_backward_mistake(const Args& args) {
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
  const size_t needed = workspace_bytes_for(args);
  if (needed > 0 && (!args.workspace || args.workspace_bytes < needed)) {
    return "linear: the workspace must hold linear_workspace_bytes(args)";
  }
  return nullptr;
}

// Fills `inner_grad` if there is an activation, and grad_bias if it is wanted.
template <typename Args, typename T>
hipError_t launch_inner_grad(const Args& args, T* inner_grad, hipStream_t stream) {
  const int cols = args.out_features, groups = count_groups(args.rows);
  const dim3 block(kBlockColumns, kBlockRows), grid((cols - 1) / kBlockColumns + 1, groups);
  if (!args.grad_bias || groups == 1) {
    hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_gradient_kernel<T, T>), grid, block, 0, stream,
                       args.rows, cols, args.activation, args.grad_output, args.pre_activation,
                       inner_grad, args.grad_bias);
    return hipGetLastError();
  }
  float* const sums = args.workspace + inner_grad_floats(args);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_gradient_kernel<T, float>), grid, block, 0, stream,
                     args.rows, cols, args.activation, args.grad_output, args.pre_activation,
                     inner_grad, sums);
  const hipError_t error = hipGetLastError();
  if (error != hipSuccess) return error;
  hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_gradient_kernel<float, T>), grid.x, block, 0, stream,
                     groups, cols, Activation::kNone, sums, nullptr, nullptr, args.grad_bias);
  return hipGetLastError();
}

template <typename Product, typename T>
Product dense_product(int m, int n, int k, const T* a, bool transpose_a, const T* b,
                      bool transpose_b, T* c) {
  Product product;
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

// Product is the type of gemm's arguments.
template <typename Product, typename Args>
Status launch_forward_pass(const Args& args, hipStream_t stream) {
  if (const char* mistake = find_forward_mistake(args)) return {hipErrorInvalidValue, mistake};
  auto product = dense_product<Product>(args.rows, args.out_features, args.in_features, args.input,
                                        false, args.weight, true, args.output);
  product.bias = args.bias;
  product.pre_activation = args.pre_activation;
  product.activation = args.activation;
  return gemm(product, stream);
}

template <typename Product, typename Args>
Status launch_backward_pass(const Args& args, hipStream_t stream) {
  if (const char* mistake = find_backward_mistake(args)) return {hipErrorInvalidValue, mistake};
  const bool activated = args.activation != Activation::kNone;
  const auto inner_grad = reinterpret_cast<decltype(args.grad_input)>(args.workspace);
  if (args.out_features > 0 && (activated || args.grad_bias)) {
    const hipError_t error = launch_inner_grad(args, inner_grad, stream);
    if (error != hipSuccess) return from_runtime(error);
  }
  const auto* const grad = activated ? inner_grad : args.grad_output;
  const int rows = args.rows, in = args.in_features, out = args.out_features;
  if (args.grad_input) {
    const Status status = gemm(
        dense_product<Product>(rows, in, out, grad, false, args.weight, false, args.grad_input),
        stream);
    if (!status.ok()) return status;
  }
  if (!args.grad_weight) return {};
  const Workspace parts{args.workspace + inner_grad_floats(args),
                        partial_sum_floats(args) * sizeof(float)};
  return gemm_split_k(
      dense_product<Product>(out, in, rows, grad, true, args.input, false, args.grad_weight), parts,
      stream);
}

}  // namespace
}  // namespace kernels
