// Both passes for rows that are too short to be cut into vectors. A block moves a band of rows to
// and from shared memory as one flat span, and its teams work there on single elements.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"
#include "hipify_support/min_max.h"

#include <cstdint>
#include <type_traits>

#include "async_copy.cuh"
#include "hipify_support/half_compare.h"
#include "launch.cuh"
#include "layer_norm_arithmetic.cuh"
#include "layer_norm_columns.cuh"
#include "layer_norm_kernels.h"
#include "layer_norm_teams.cuh"
#include "packs.cuh"

namespace kernels {
namespace {

constexpr int kShortRowThreads = 256;  // In a block.
constexpr int kShortValues = 8;        // How many of a row a thread holds, at most.
constexpr int kSmallestShortTeam = 2;
constexpr int kLongestShortRow = kWarp * kShortValues;

// A span of global memory, and its copy in shared memory, which is aligned alike.
template <typename T>
class StagedSpan {
 public:
  __host__ __device__ static constexpr unsigned bytes_for(unsigned count) {
    return (count * sizeof(T) / kVectorBytes + 2) * kVectorBytes;
  }

  // Takes its memory from the start of `room`.
  __device__ StagedSpan(char*& room, T* global, unsigned count)
      : global_(global),
        shared_(reinterpret_cast<Element*>(room + misalignment(global))),
        count_(count) {
    room += bytes_for(count);
  }

  __device__ __forceinline__ auto* at(unsigned i) const { return shared_ + i; }

  __device__ __forceinline__ void start_reading() const {
    for_each_piece([&](unsigned i) { start_copy(shared_ + i, global_ + i, true); },
                   [&](unsigned i) { shared_[i] = global_[i]; });
  }

  __device__ __forceinline__ void write() const {
    for_each_piece(
        [&](unsigned i) {
          *reinterpret_cast<uint4*>(global_ + i) = *reinterpret_cast<const uint4*>(shared_ + i);
        },
        [&](unsigned i) { global_[i] = shared_[i]; });
  }

 private:
  using Element = std::remove_const_t<T>;

  template <typename OnVector, typename OnElement>
  __device__ __forceinline__ void for_each_piece(OnVector on_vector, OnElement on_element) const {
    constexpr unsigned kWidth = kVectorWidth<T>;
    const unsigned thread = threadIdx.y * blockDim.x + threadIdx.x;
    const unsigned head = elements_before_vector(global_);
    const unsigned body = count_ > head ? (count_ - head) / kWidth * kWidth : 0;
#pragma unroll 2
    for (unsigned i = thread * kWidth; i < body; i += kShortRowThreads * kWidth) {
      on_vector(head + i);
    }
    if (thread < count_ - body) on_element(thread < head ? thread : thread + body);
  }

  T* global_;
  Element* shared_;
  unsigned count_;
};

__device__ __forceinline__ void await_spans() {
  close_copy_group();
  await_copy_groups<0>();
  __syncthreads();
}

// Calls visit(index, offset) for each of this thread's elements, whose columns are threadIdx.x +
// offset. A row is too long for half of the team, which settles half of the comparisons.
template <int kTeam, typename Visit>
__device__ __forceinline__ void for_each_element(int cols, Visit visit) {
  constexpr int kCertain = kTeam > kSmallestShortTeam ? kShortValues / 2 : 0;
#pragma unroll
  for (int i = 0; i < kShortValues; ++i) {
    if (i < kCertain || i * kTeam < cols - int(threadIdx.x)) visit(i, i * kTeam);
  }
}

// What is beyond the row is zero.
template <int kTeam, typename T>
__device__ __forceinline__ void read_elements(float (&values)[kShortValues], const T* row,
                                              int cols) {
  T stored[kShortValues] = {};
  for_each_element<kTeam>(cols,
                          [&](int i, int offset) { stored[i] = (row + threadIdx.x)[offset]; });
#pragma unroll
  for (int i = 0; i < kShortValues; ++i) values[i] = float(stored[i]);
}

template <int kTeam, typename T>
__device__ __forceinline__ void read_parameters(float (&values)[kShortValues], const T* row,
                                                int cols, float absent) {
#pragma unroll
  for (float& value : values) value = absent;
  if (row) read_elements<kTeam>(values, row, cols);
}

// In both kernels, spare teams read the band's last row again and write nothing.
template <typename T, int kTeam>
__global__ void __launch_bounds__(kShortRowThreads)
    short_forward_kernel(LayerNormForwardArgs<T> args, unsigned band_rows) {
  extern __shared__ float4 aligned_shared[];
  const unsigned cols = args.cols, top = blockIdx.x * band_rows;
  const unsigned rows = min(args.rows - top, band_rows);
  const float share = 1.0f / float(cols);
  char* room = reinterpret_cast<char*>(aligned_shared);
  const StagedSpan<const T> input(room, args.input + int64_t{top} * cols, rows * cols);
  const StagedSpan<T> output(room, args.output + int64_t{top} * cols, rows * cols);
  await_earlier_work();
  input.start_reading();
  float gains[kShortValues], biases[kShortValues];
  read_parameters<kTeam>(gains, args.scale, cols, 1.0f);
  read_parameters<kTeam>(biases, args.shift, cols, 0.0f);
  await_spans();

#pragma unroll 1
  for (unsigned first = 0; first < rows; first += kShortRowThreads / kTeam) {
    const unsigned row = first + threadIdx.y;
    float x[kShortValues], total[1] = {};
    read_elements<kTeam>(x, input.at(min(row, rows - 1) * cols), cols);
#pragma unroll
    for (const float value : x) total[0] += value;
    sum_over_lanes<kTeam>(total);
    RowStatistics statistics(total[0] * share);
    for_each_element<kTeam>(cols, [&](int i, int) { statistics.add(x[i]); });
    sum_over_lanes<kTeam>(statistics.sums);
    if (row >= rows) continue;
    statistics.close(share, args.epsilon);
    if (threadIdx.x == 0) statistics.save(args, top + row);
    T* const own = output.at(row * cols + threadIdx.x);
    for_each_element<kTeam>(cols, [&](int i, int offset) {
      own[offset] = hipify::convert<T>(statistics.output(x[i], gains[i], biases[i]));
    });
  }
  __syncthreads();
  output.write();
}

// Each block walks many bands.
template <typename T, int kTeam>
__global__ void __launch_bounds__(kShortRowThreads)
    short_backward_kernel(LayerNormBackwardArgs<T> args, unsigned band_rows, ColumnSums* partials) {
  extern __shared__ float4 aligned_shared[];
  const unsigned cols = args.cols;
  const float share = 1.0f / float(cols);
  await_earlier_work();
  float gains[kShortValues];
  read_parameters<kTeam>(gains, args.scale, cols, 1.0f);
  ColumnSums columns[kShortValues] = {};

  for (unsigned top = blockIdx.x * band_rows; top < hipify::convert<unsigned>(args.rows);
       top += gridDim.x * band_rows) {
    const unsigned rows = min(args.rows - top, band_rows);
    const int64_t start = int64_t{top} * cols;
    char* room = reinterpret_cast<char*>(aligned_shared);
    // First, so that it overlaps nothing that the next band reads while this is being written.
    const StagedSpan<T> results(room, args.grad_input + start, rows * cols);
    room = reinterpret_cast<char*>(aligned_shared) + results.bytes_for(band_rows * cols);
    const StagedSpan<const T> inputs(room, args.input + start, rows * cols);
    const StagedSpan<const T> grads(room, args.grad_output + start, rows * cols);
    const StagedSpan<const float> means(room, args.mean + top, rows);
    const StagedSpan<const float> rstds(room, args.rstd + top, rows);
    inputs.start_reading(), grads.start_reading(), means.start_reading(), rstds.start_reading();
    await_spans();

#pragma unroll 1
    for (unsigned first = 0; first < rows; first += kShortRowThreads / kTeam) {
      const unsigned row = min(first + threadIdx.y, rows - 1);
      RowGradient gradient(*means.at(row), *rstds.at(row));
      float x[kShortValues], dy[kShortValues];
      read_elements<kTeam>(x, inputs.at(row * cols), cols);
      read_elements<kTeam>(dy, grads.at(row * cols), cols);
      for_each_element<kTeam>(cols, [&](int i, int) { gradient.add(x[i], dy[i], gains[i]); });
      sum_over_lanes<kTeam>(gradient.sums);
      if (first + threadIdx.y >= rows) continue;
      gradient.close(share);
      T* const own = results.at(row * cols + threadIdx.x);
      for_each_element<kTeam>(cols, [&](int i, int offset) {
        own[offset] = hipify::convert<T>(gradient.finish(x[i], dy[i], gains[i], columns[i]));
      });
    }
    __syncthreads();
    if (args.grad_input) results.write();
  }

  if (!args.workspace) return;
  add_up_teams(columns);
  if (threadIdx.y > 0) return;
  ColumnSums* const row = gridDim.x > 1 ? partials + blockIdx.x * cols : nullptr;
  for_each_element<kTeam>(
      cols, [&](int i, int offset) { write_column(args, row, threadIdx.x + offset, columns[i]); });
}

}  // namespace
}  // namespace kernels
