// The backward pass in one launch, for a matrix so small that a second would take as long. Some
// blocks take rows and write grad_input, while the others take columns and write grad_scale and
// grad_shift. Both read grad_output, so it must not be overwritten.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"

#include "hipify_support/half_compare.h"
#include "launch.cuh"
#include "layer_norm_arithmetic.cuh"
#include "layer_norm_columns.cuh"
#include "layer_norm_kernels.h"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

constexpr int kSmallValues = 8;  // How many a thread loads at once.
constexpr int kMostSmallRows = 512, kMostSmallCols = kLargestTeam * 2 * kSmallValues;

template <int kValues, typename T>
__device__ __forceinline__ void finish_small_row(const LayerNormBackwardArgs<T>& args,
                                                 unsigned row) {
  const bool inside = row < hipify::convert<unsigned>(args.rows);  // Spare teams only wait.
  const unsigned start = row * args.cols;
  auto for_each_held = [&](auto visit) {
    for_each_pack<kValues, 1>(inside ? args.cols : 0, visit);
  };
  T x[kValues] = {}, dy[kValues] = {}, gains[kValues] = {};
  for_each_held([&](int i, unsigned col) {
    x[i] = args.input[start + col], dy[i] = args.grad_output[start + col];
    gains[i] = args.scale ? args.scale[col] : T(1.0f);
  });
  RowGradient gradient(inside ? args.mean[row] : 0.0f, inside ? args.rstd[row] : 0.0f);
  for_each_held([&](int i, unsigned) { gradient.add(float(x[i]), float(dy[i]), float(gains[i])); });
  RowAdder().add_up(gradient.sums);
  gradient.close(1.0f / float(args.cols));
  for_each_held([&](int i, unsigned col) {
    ColumnSums unused = {};
    args.grad_input[start + col] =
        hipify::convert<T>(gradient.finish(float(x[i]), float(dy[i]), float(gains[i]), unused));
  });
}

// The rounding error of each row's mean. A warp takes a row.
template <typename T>
__device__ __forceinline__ void measure_corrections(const LayerNormBackwardArgs<T>& args,
                                                    float* corrections) {
  const int thread = threadIdx.y * blockDim.x + threadIdx.x;
  for (int row = thread / kWarp; row < args.rows; row += blockDim.x * blockDim.y / kWarp) {
    const float estimate = args.mean[row];
    float sum[1] = {};
    for (int col = thread % kWarp; col < args.cols; col += kWarp) {
      sum[0] += float(args.input[row * args.cols + col]) - estimate;
    }
    sum_over_lanes<kWarp>(sum);
    if (thread % kWarp == 0) corrections[row] = sum[0] / float(args.cols);
  }
}

// `sharing` threads take turns at the rows of each column. It is a power of two, up to a warp.
template <typename T>
__device__ __forceinline__ void sum_small_columns(const LayerNormBackwardArgs<T>& args,
                                                  unsigned strip, unsigned sharing) {
  __shared__ float corrections[kMostSmallRows];
  __shared__ ColumnSums of_thread[kLargestTeam];
  const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x,
                 width = blockDim.x * blockDim.y / sharing;
  const unsigned col = strip * width + thread % width,
                 rows = col < hipify::convert<unsigned>(args.cols) ? args.rows : 0;

  // Returns whether a mean is so large against the spread that its rounding error matters.
  auto sum_own_rows = [&](bool is_corrected) {
    constexpr float kHarmlessMean = 8;  // In deviations.
    ColumnSums sums = {};
    bool matters = false;
#pragma unroll 1
    for (unsigned top = thread / width; top < rows; top += kSmallValues * sharing) {
      T x[kSmallValues] = {}, dy[kSmallValues] = {};
      float means[kSmallValues] = {}, rstds[kSmallValues] = {}, errors[kSmallValues] = {};
#pragma unroll
      for (int i = 0; i < kSmallValues; ++i) {
        const unsigned row = top + i * sharing;
        if (row >= rows) continue;
        x[i] = args.input[row * args.cols + col], dy[i] = args.grad_output[row * args.cols + col];
        means[i] = args.mean[row], rstds[i] = args.rstd[row];
        if (is_corrected) errors[i] = corrections[row];
      }
#pragma unroll
      for (int i = 0; i < kSmallValues; ++i) {
        sums += {float(dy[i]) * (float(x[i]) - means[i] - errors[i]) * rstds[i], float(dy[i])};
        matters |= fabsf(means[i]) * rstds[i] > kHarmlessMean;
      }
    }
    of_thread[thread] = sums;
    return matters;
  };
  if (__syncthreads_or(sum_own_rows(false))) {
    measure_corrections(args, corrections);
    __syncthreads();
    sum_own_rows(true);
    __syncthreads();
  }

  if (thread >= width || rows == 0) return;
  ColumnSums total = {};
#pragma unroll 8
  for (unsigned i = 0; i < sharing; ++i) total += of_thread[i * width + thread];
  write_column(args, nullptr, col, total);
}

// A thread holds up to kValues of a row.
template <typename T, int kValues>
__global__ void __launch_bounds__(kLargestTeam)
    small_backward_kernel(LayerNormBackwardArgs<T> args, unsigned strips, unsigned sharing) {
  await_earlier_work();
  if (blockIdx.x < strips) {
    sum_small_columns(args, blockIdx.x, sharing);
  } else {
    finish_small_row<kValues>(args, (blockIdx.x - strips) * blockDim.y + threadIdx.y);
  }
}

}  // namespace
}  // namespace kernels
