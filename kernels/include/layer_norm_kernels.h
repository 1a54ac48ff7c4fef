// Layer normalisation over the rows of a dense matrix, in float32, half or bfloat16.
#pragma once

#include <cstddef>

#include "kernel_platform.h"

namespace kernels {

// output = (input - mean) * rstd * scale + shift, with rstd = 1 / sqrt(variance + epsilon).
//
// T is float, __half or BFloat16; arithmetic and statistics are always float32. Matrices are
// rows x cols, and output may be input. An empty matrix leaves mean and rstd unwritten.
template <typename T>
struct LayerNormForwardArgs {
  int rows = 0;
  int cols = 0;
  float epsilon = 1e-5f;
  const T* input = nullptr;
  const T* scale = nullptr;  // Optional: cols values.
  const T* shift = nullptr;  // Optional: cols values.
  T* output = nullptr;
  float* mean = nullptr;  // Optional: one value a row, for the backward pass.
  float* rstd = nullptr;  // Optional, likewise.
};

// Each gradient is optional and is overwritten. grad_input may be grad_output.
template <typename T>
struct LayerNormBackwardArgs {
  int rows = 0;
  int cols = 0;
  const T* grad_output = nullptr;
  const T* input = nullptr;
  const T* scale = nullptr;     // As in the forward pass.
  const float* mean = nullptr;  // From the forward pass.
  const float* rstd = nullptr;
  T* grad_input = nullptr;
  T* grad_scale = nullptr;
  T* grad_shift = nullptr;
  float* workspace = nullptr;  // Needed only for grad_scale and grad_shift.
  size_t workspace_bytes = 0;
};

Status layer_norm_forward(const LayerNormForwardArgs<float>& args, Stream stream);
Status layer_norm_forward(const LayerNormForwardArgs<__half>& args, Stream stream);
Status layer_norm_forward(const LayerNormForwardArgs<BFloat16>& args, Stream stream);

size_t layer_norm_workspace_bytes(int rows, int cols);

// No atomics: the same call on the same device gives the same bits.
Status layer_norm_backward(const LayerNormBackwardArgs<float>& args, Stream stream);
Status layer_norm_backward(const LayerNormBackwardArgs<__half>& args, Stream stream);
Status layer_norm_backward(const LayerNormBackwardArgs<BFloat16>& args, Stream stream);

}  // namespace kernels
