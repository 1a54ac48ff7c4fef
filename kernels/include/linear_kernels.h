// A fully connected float32 layer. Link with gemm_kernels, which does its products.
#pragma once

#include <cstddef>

#include "gemm_kernels.h"

namespace kernels {

// output = activation(input * transpose(weight) + bias), in one kernel. Matrices are dense and
// row-major.
struct LinearForwardArgs {
  int rows = 0;
  int in_features = 0;
  int out_features = 0;
  Activation activation = Activation::kNone;
  const float* input = nullptr;     // rows x in_features
  const float* weight = nullptr;    // out_features x in_features
  const float* bias = nullptr;      // Optional: out_features values.
  float* output = nullptr;          // rows x out_features
  float* pre_activation = nullptr;  // Optional: the activation's input, for the backward pass.
};

// Each gradient is optional and is overwritten.
struct LinearBackwardArgs {
  int rows = 0;
  int in_features = 0;
  int out_features = 0;
  Activation activation = Activation::kNone;
  const float* grad_output = nullptr;
  const float* pre_activation = nullptr;  // From the forward pass; not needed with kNone.
  const float* input = nullptr;           // Needed for grad_weight.
  const float* weight = nullptr;          // Needed for grad_input.
  float* grad_input = nullptr;
  float* grad_weight = nullptr;
  float* grad_bias = nullptr;
  float* workspace = nullptr;  // Device memory; see linear_workspace_bytes.
  size_t workspace_bytes = 0;
};

Status linear_forward(const LinearForwardArgs& args, Stream stream);

// Depends on the shape, the activation and which gradients are wanted. It may be zero.
size_t linear_workspace_bytes(const LinearBackwardArgs& args);

// No atomics: the same call on the same device gives the same bits.
Status linear_backward(const LinearBackwardArgs& args, Stream stream);

}  // namespace kernels
