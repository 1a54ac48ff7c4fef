// How the threads' ColumnSums become grad_scale and grad_shift, in a fixed order. A block adds up
// its teams, and leaves a row of partial sums. A second kernel adds those up.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"

#include <cstdint>

#include "hipify_support/half_compare.h"
#include "launch.cuh"
#include "layer_norm_arithmetic.cuh"
#include "layer_norm_kernels.h"

namespace kernels {
namespace {

constexpr int kSumThreads = 256;  // In a block of sum_partials_kernel.
constexpr int kSumsAtOnce = 8;    // Each of them loads this many before it adds them.

__device__ __forceinline__ ColumnSums* shared_table() {
  extern __shared__ float4 aligned_shared[];
  return reinterpret_cast<ColumnSums*>(aligned_shared);
}

// The shared memory that add_up_teams needs.
inline int bytes_to_add_up(dim3 block, int columns_each) {
  return block.y / 2 * block.x * (columns_each | 1) * sizeof(ColumnSums);
}

// Leaves the totals over threadIdx.y in the threads where that is 0. The whole block must call it.
template <int kCount>
__device__ __forceinline__ void add_up_teams(ColumnSums (&columns)[kCount]) {
  ColumnSums* const table = shared_table();
  constexpr int kPitch = kCount | 1;  // An odd pitch spreads the threads over the banks.
  auto entry_of = [&](unsigned team) { return table + (team * blockDim.x + threadIdx.x) * kPitch; };
#pragma unroll 1
  for (unsigned teams = blockDim.y; teams > 1; teams -= teams / 2) {
    const unsigned leaving = teams / 2, rank = threadIdx.y - (teams - leaving);
    __syncthreads();
    if (rank < leaving) {
#pragma unroll
      for (int i = 0; i < kCount; ++i) entry_of(rank)[i] = columns[i];
    }
    __syncthreads();
    if (threadIdx.y < leaving) {
#pragma unroll
      for (int i = 0; i < kCount; ++i) columns[i] += entry_of(threadIdx.y)[i];
    }
  }
}

// Writes to a row of partial sums, or if that is null to the gradients.
template <typename T>
__device__ __forceinline__ void write_column(const LayerNormBackwardArgs<T>& args, ColumnSums* row,
                                             unsigned col, ColumnSums sums) {
  if (row) {
    row[col] = sums;
    return;
  }
  if (args.grad_scale) args.grad_scale[col] = hipify::convert<T>(sums.scale);
  if (args.grad_shift) args.grad_shift[col] = hipify::convert<T>(sums.shift);
}

// The shared memory that write_packs needs.
inline int bytes_to_write(dim3 block, int width) {
  return block.x * (width + 1) * sizeof(ColumnSums);
}

// Writes `cols` columns from `first`, of which each thread of the first team has a pack. They pass
// through shared memory, as stores that fill only part of a sector are slow. The whole block must
// call it.
template <int kWidth, typename T>
__device__ __forceinline__ void write_packs(const LayerNormBackwardArgs<T>& args, ColumnSums* row,
                                            unsigned first, unsigned cols, const ColumnSums* pack) {
  ColumnSums* const table = shared_table();
  __syncthreads();
  if (threadIdx.y == 0) {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) table[threadIdx.x * (kWidth + 1) + i] = pack[i];
  }
  __syncthreads();
#pragma unroll 4
  for (unsigned col = threadIdx.y * blockDim.x + threadIdx.x; col < cols;
       col += blockDim.x * blockDim.y) {
    write_column(args, row, first + col, table[col + col / kWidth]);
  }
}

template <typename T>
__global__ void __launch_bounds__(kSumThreads)
    sum_partials_kernel(LayerNormBackwardArgs<T> args, const ColumnSums* partials, unsigned rows) {
  const unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  const bool inside = col < hipify::convert<unsigned>(args.cols);
  await_earlier_work();
  ColumnSums total[1] = {};
#pragma unroll 1
  for (unsigned top = threadIdx.y; inside && top < rows; top += kSumsAtOnce * blockDim.y) {
    ColumnSums loaded[kSumsAtOnce] = {};
#pragma unroll
    for (int i = 0; i < kSumsAtOnce; ++i) {
      const unsigned row = top + i * blockDim.y;
      if (row < rows) loaded[i] = partials[int64_t{row} * args.cols + col];
    }
#pragma unroll
    for (const ColumnSums& sums : loaded) total[0] += sums;
  }
  add_up_teams(total);
  if (inside && threadIdx.y == 0) write_column(args, nullptr, col, total[0]);
}

}  // namespace
}  // namespace kernels
