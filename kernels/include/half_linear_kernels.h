// A fully connected half or bfloat16 layer. Link with half_gemm_kernels, which does its products.
#pragma once

#include <cstddef>

#include "half_gemm_kernels.h"

namespace kernels {

// The fields of both structs mean what they do in linear_kernels.h. T is __half or BFloat16, and
// sums are float32.
template <typename T>
struct HalfLinearForwardArgs {
  int rows = 0;
  int in_features = 0;
  int out_features = 0;
  Activation activation = Activation::kNone;
  const T* input = nullptr;
  const T* weight = nullptr;
  const T* bias = nullptr;
  T* output = nullptr;
  T* pre_activation = nullptr;
};

// The gradient before the activation is rounded to T ahead of its two products.
template <typename T>
struct HalfLinearBackwardArgs {
  int rows = 0;
  int in_features = 0;
  int out_features = 0;
  Activation activation = Activation::kNone;
  const T* grad_output = nullptr;
  const T* pre_activation = nullptr;
  const T* input = nullptr;
  const T* weight = nullptr;
  T* grad_input = nullptr;
  T* grad_weight = nullptr;
  T* grad_bias = nullptr;
  float* workspace = nullptr;
  size_t workspace_bytes = 0;
};

Status linear_forward(const HalfLinearForwardArgs<__half>& args, Stream stream);
Status linear_forward(const HalfLinearForwardArgs<BFloat16>& args, Stream stream);

size_t linear_workspace_bytes(const HalfLinearBackwardArgs<__half>& args);
size_t linear_workspace_bytes(const HalfLinearBackwardArgs<BFloat16>& args);

Status linear_backward(const HalfLinearBackwardArgs<__half>& args, Stream stream);
Status linear_backward(const HalfLinearBackwardArgs<BFloat16>& args, Stream stream);

}  // namespace kernels
