// Tiled float32 matrix multiplication with a fused bias and activation.
#pragma once

#include <cstddef>
#include <cstdint>

#include "kernel_platform.h"

namespace kernels {

// kGelu is the exact form, x * Phi(x), not the tanh approximation.
enum class Activation : int { kNone, kRelu, kSigmoid, kTanh, kGelu };

// How the product is cut up. A zero leaves the choice to the launcher.
struct GemmTiling {
  int size = 0;   // Rows and columns of C that one block computes: 64 or 128.
  int depth = 0;  // Steps of k in each of the two shared-memory buffers: a multiple of 16.
};

// C = activation(alpha * op(A) * op(B) + beta * C + bias), for each matrix of a batch.
//
// Matrices are row-major. op(A) is m x k, op(B) is k x n and C is m x n. Leading dimensions and
// strides count elements. C is not read when beta is zero, nor A and B when alpha or k is zero.
struct GemmArgs {
  int m = 0;
  int n = 0;
  int k = 0;
  int batch = 1;
  float alpha = 1.0f;
  float beta = 0.0f;
  bool transpose_a = false;  // A is stored k x m.
  bool transpose_b = false;  // B is stored n x k.

  const float* a = nullptr;
  const float* b = nullptr;
  float* c = nullptr;
  int lda = 0;  // From one stored row to the next.
  int ldb = 0;
  int ldc = 0;
  int64_t stride_a = 0;  // From one matrix of the batch to the next; zero shares A or B.
  int64_t stride_b = 0;
  int64_t stride_c = 0;

  const float* bias = nullptr;      // Optional: n values, added to every row.
  float* pre_activation = nullptr;  // Optional: receives the activation's input, laid out as C.
  Activation activation = Activation::kNone;
  GemmTiling tiling;
};

// Any size and alignment is right. A tiling that needs more shared memory than the current device
// has is refused with the runtime's "invalid configuration" error.
Status gemm(const GemmArgs& args, Stream stream);

// Device memory that one call at a time may overwrite. It needs no initial value.
struct Workspace {
  float* memory = nullptr;
  size_t bytes = 0;
};

// On a device of up to 256 processors, no product gains from a larger workspace.
constexpr size_t kGemmWorkspaceBytes = size_t{32} << 20;

// As gemm, but faster where C is small and k is long: blocks take parts of k, as many as help and
// as the workspace has room for, at 4 * batch * m * n bytes each. No atomics: the same call on the
// same device gives the same bits.
Status gemm_split_k(const GemmArgs& args, Workspace workspace, Stream stream);

}  // namespace kernels
