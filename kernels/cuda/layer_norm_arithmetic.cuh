// What both passes compute for one row. Each thread adds its elements to `sums`, and closes once
// those hold the row's totals.
//
// Sums are taken around a float32 estimate of the mean, and the estimate's error is measured and
// removed. That keeps full precision when the mean is large against the spread.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "layer_norm_kernels.h"

namespace kernels {
namespace {

class RowStatistics {
 public:
  __device__ explicit RowStatistics(float estimate) : estimate_(estimate) {}

  __device__ __forceinline__ void add(float x) {
    const float offset = x - estimate_;
    sums[0] += offset;
    sums[1] += offset * offset;
  }

  // `share` is one over the length of the row.
  __device__ __forceinline__ void close(float share, float epsilon) {
    correction_ = sums[0] * share;
    const float variance = sums[1] * share - correction_ * correction_;
    rstd_ = rsqrtf((variance < 0.0f ? 0.0f : variance) + epsilon);
  }

  __device__ __forceinline__ float output(float x, float gain, float bias) const {
    return ((x - estimate_) * rstd_ - correction_ * rstd_) * gain + bias;
  }

  template <typename T>
  __device__ __forceinline__ void save(const LayerNormForwardArgs<T>& args, int64_t row) const {
    if (args.mean) args.mean[row] = estimate_ + correction_;
    if (args.rstd) args.rstd[row] = rstd_;
  }

  float sums[2] = {};

 private:
  float estimate_, correction_, rstd_;
};

// One column's share of grad_scale and grad_shift.
struct alignas(2 * sizeof(float)) ColumnSums {
  __device__ __forceinline__ void operator+=(const ColumnSums& other) {
    scale += other.scale, shift += other.shift;
  }

  float scale, shift;
};

class RowGradient {
 public:
  static constexpr int kSums = 3;

  __device__ RowGradient(float mean, float rstd) : estimate_(mean), rstd_(rstd) {}

  __device__ __forceinline__ void add(float x, float dy, float gain) {
    const float offset = x - estimate_, grad = dy * gain;
    sums[0] += offset;
    sums[1] += grad;
    sums[2] += grad * offset;
  }

  __device__ __forceinline__ void close(float share) {
    correction_ = sums[0] * share;
    mean_grad_ = sums[1] * share;
    mean_grad_normal_ = (sums[2] - correction_ * sums[1]) * rstd_ * share;
  }

  // Returns the element of grad_input.
  __device__ __forceinline__ float finish(float x, float dy, float gain, ColumnSums& column) const {
    const float normal = (x - estimate_) * rstd_ - correction_ * rstd_;
    column.scale += dy * normal;
    column.shift += dy;
    return (dy * gain - mean_grad_ - normal * mean_grad_normal_) * rstd_;
  }

  float sums[kSums] = {};

 private:
  float estimate_, rstd_, correction_, mean_grad_, mean_grad_normal_;
};

}  // namespace
}  // namespace kernels
