// Half and bfloat16 matrix multiplication on tensor cores, with a fused bias and activation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "gemm_kernels.h"

namespace kernels {

// The fields mean what they do in GemmArgs. T is __half or BFloat16. Sums, alpha, beta and the
// activation are float32, and each result is rounded once.
template <typename T>
struct HalfGemmArgs {
  int m = 0;
  int n = 0;
  int k = 0;
  int batch = 1;
  float alpha = 1.0f;
  float beta = 0.0f;
  bool transpose_a = false;
  bool transpose_b = false;

  const T* a = nullptr;
  const T* b = nullptr;
  T* c = nullptr;
  int lda = 0;
  int ldb = 0;
  int ldc = 0;
  int64_t stride_a = 0;
  int64_t stride_b = 0;
  int64_t stride_c = 0;

  const T* bias = nullptr;
  T* pre_activation = nullptr;
  Activation activation = Activation::kNone;
};

// Any size and alignment is right. On NVIDIA, a build for less than sm_80 refuses every product.
Status gemm(const HalfGemmArgs<__half>& args, Stream stream);
Status gemm(const HalfGemmArgs<BFloat16>& args, Stream stream);

Status gemm_split_k(const HalfGemmArgs<__half>& args, Workspace workspace, Stream stream);
Status gemm_split_k(const HalfGemmArgs<BFloat16>& args, Workspace workspace, Stream stream);

}  // namespace kernels
