// What happens to a finished sum, once alpha has scaled it: beta, the bias and the activation, all
// in float32.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"

#include <cstdint>

#include "gemm_kernels.h"
#include "hipify_support/half_compare.h"
#include "packs.cuh"

namespace kernels {
namespace {

constexpr int kResultRun = 4;  // A thread finishes this many neighbours in a row of C.

struct TileOrigin {
  int matrix, row, col;
};

template <int kCount>
__device__ __forceinline__ void activate(Activation activation, float (&values)[kCount]) {
  if (activation == Activation::kRelu) {
#pragma unroll
    for (float& x : values) x = x < 0.0f ? 0.0f : x;  // Unlike fmaxf, this keeps a NaN.
  } else if (activation == Activation::kSigmoid) {
#pragma unroll
    for (float& x : values) x = 1.0f / (1.0f + expf(-x));
  } else if (activation == Activation::kTanh) {
#pragma unroll
    for (float& x : values) x = tanhf(x);
  } else if (activation == Activation::kGelu) {
#pragma unroll
    for (float& x : values) x = 0.5f * x * (1.0f + erff(x * 0.70710678f));
  }
}

// Where a thread's runs lie in a matrix: `rows` of them, `step` elements apart, each `cols` long.
// Either count may exceed what the thread holds.
struct Runs {
  int64_t first, step;
  int rows, cols;

  template <typename T>
  __device__ bool are_vectors(const T* matrix) const {
    constexpr unsigned kBytes = kResultRun * sizeof(T);
    return cols >= kResultRun && (misalignment(matrix + first) | step * sizeof(T)) % kBytes == 0;
  }
};

template <int kCount, typename T>
__device__ __forceinline__ void add_runs(float (&values)[kCount], float factor, const T* matrix,
                                         Runs runs) {
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    const int row = i / kResultRun, col = i % kResultRun;
    const bool inside = row < runs.rows && col < runs.cols;
    values[i] += factor * float(inside ? matrix[runs.first + row * runs.step + col] : T());
  }
}

template <int kCount, typename T>
__device__ __forceinline__ void write_runs(T* matrix, Runs runs, const float (&values)[kCount]) {
  T* const first = matrix + runs.first;
  if (runs.are_vectors(matrix)) {
#pragma unroll
    for (int row = 0; row < kCount / kResultRun; ++row) {
      if (row < runs.rows) store<kResultRun>(first + row * runs.step, values + row * kResultRun);
    }
    return;
  }
#pragma unroll
  for (int i = 0; i < kCount; ++i) {
    const int row = i / kResultRun, col = i % kResultRun;
    if (row < runs.rows && col < runs.cols)
      first[row * runs.step + col] = hipify::convert<T>(values[i]);
  }
}

template <typename Args>
__device__ __forceinline__ auto* tile_of(const Args& args, TileOrigin origin) {
  return args.c + origin.matrix * args.stride_c + int64_t{origin.row} * args.ldc + origin.col;
}

// Whether a tile lies whole inside C, in aligned runs, and needs nothing but alpha.
template <int kRows, int kCols, typename Args>
__device__ __forceinline__ bool is_plain_tile(const Args& args, TileOrigin origin) {
  return args.beta == 0.0f && !args.bias && !args.pre_activation &&
         args.activation == Activation::kNone && args.m - origin.row >= kRows &&
         args.n - origin.col >= kCols &&
         Runs{0, args.ldc, kRows, kCols}.are_vectors(tile_of(args, origin));
}

// Finishes runs of C that all start in one column, and writes them.
template <typename Args>
class ResultWriter {
 public:
  __device__ ResultWriter(const Args& args, int matrix, int col)
      : args_(args), first_(matrix * args.stride_c + col), cols_(args.n - col) {
    if (args.bias) add_runs(bias_, 1.0f, args.bias, {col, 0, 1, cols_});
  }

  template <int kCount>
  __device__ __forceinline__ void write(float (&sums)[kCount], int row, int row_step, int rows) {
    const int64_t ld = args_.ldc;
    const Runs runs{first_ + row * ld, row_step * ld, rows, cols_};
#pragma unroll
    for (int i = 0; i < kCount; ++i) sums[i] += bias_[i % kResultRun];
    if (args_.beta != 0.0f) add_runs(sums, args_.beta, args_.c, runs);
    if (args_.pre_activation) write_runs(args_.pre_activation, runs, sums);
    activate(args_.activation, sums);
    write_runs(args_.c, runs, sums);
  }

 private:
  const Args& args_;
  int64_t first_;
  int cols_;
  float bias_[kResultRun] = {};
};

}  // namespace
}  // namespace kernels
