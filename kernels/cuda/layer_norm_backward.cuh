// Each team walks many rows, which it holds in registers. It writes their grad_input, and sums
// their share of grad_scale and grad_shift.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "launch.cuh"
#include "layer_norm_arithmetic.cuh"
#include "layer_norm_columns.cuh"
#include "layer_norm_kernels.h"
#include "layer_norm_rows.cuh"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

constexpr int kBackwardValues = 16;  // How many of a row a thread holds.

// A team takes halves two rows at a time, or it would wait more than it reads.
template <typename T>
constexpr int kRowsAtOnce = sizeof(float) / sizeof(T);

// A group is the blocks that share rows: one for each part.
struct BackwardSchedule {
  unsigned groups, parts;
  unsigned period;        // Rows this far apart are aligned alike, as all of a group's must be.
  ColumnSums* partials;   // A row for each group, if there are several.
  const float* row_sums;  // From sweep_rows_kernel. Without them, a row's parts form a cluster.
};

// The matrix that decides where ragged bodies start.
template <typename T>
__device__ __forceinline__ const T* leading_matrix(const LayerNormBackwardArgs<T>& args) {
  return args.grad_input ? args.grad_input : args.input;
}

template <typename Held>
__device__ __forceinline__ void add_pack(RowGradient& gradient, const Held& x, const Held& dy,
                                         const Held& gain) {
#pragma unroll
  for (int i = 0; i < Held::kCount; ++i) gradient.add(x[i], dy[i], gain[i]);
}

template <typename T, typename Held>
__device__ __forceinline__ void finish_pack(const RowGradient& gradient, const Held& x,
                                            const Held& dy, const Held& gain, ColumnSums* columns,
                                            T* grad_input, int64_t at) {
  float dx[Held::kCount];
#pragma unroll
  for (int i = 0; i < Held::kCount; ++i) dx[i] = gradient.finish(x[i], dy[i], gain[i], columns[i]);
  if (grad_input) store<Held::kCount>(grad_input + at, dx);
}

template <typename T, Access kAccess>
__global__ void __launch_bounds__(kLargestTeam)
    layer_norm_backward_kernel(LayerNormBackwardArgs<T> args, BackwardSchedule schedule) {
  using Reader = BodyReader<T, kAccess>;
  using Held = typename Reader::Held;
  using Single = Values<T, 1>;
  constexpr int kWidth = Reader::kWidth, kPacks = kBackwardValues / kWidth;
  constexpr int kRows = kRowsAtOnce<T>, kSums = RowGradient::kSums;
  const unsigned rows = args.rows, teams = schedule.groups * blockDim.y;
  const unsigned group = blockIdx.x / schedule.parts, phase = group & (schedule.period - 1);
  const unsigned first_row = (group - phase) * blockDim.y + phase;
  const Part<T> part(args.cols, schedule.parts);
  auto start_of = [&](unsigned row) { return int64_t{row} * args.cols + part.first; };
  const RowCut<T, kAccess> cut(leading_matrix(args) + start_of(phase), part.cols);
  auto for_each_held = [&](auto visit) { for_each_pack<kPacks, kWidth>(cut.body, visit); };
  const float share = 1.0f / float(args.cols);
  RowAdder adder(schedule.row_sums ? 1 : schedule.parts);
  await_earlier_work();

  ColumnSums columns[kBackwardValues + 1] = {};
  ColumnSums* const single_column = columns + kBackwardValues;
  Held gains[kPacks] = {};
  Single single_gain = {};
  for_each_held([&](int p, unsigned col) {
    gains[p] = Reader(args.scale, part.first + cut.head).read_or(col, Held::ones());
  });
  if (cut.has_single) single_gain = Single::read_or(args.scale, part.first + cut.single, 1.0f);

  auto prefetch_row = [&](unsigned row) {
    auto both = [&](unsigned col) {
      prefetch_line(args.input + start_of(row) + col);
      prefetch_line(args.grad_output + start_of(row) + col);
    };
    for_each_held([&](int, unsigned col) { both(cut.head + col); });
    if (cut.has_single) both(cut.single);
    if (threadIdx.x == 0) prefetch_line(args.mean + row), prefetch_line(args.rstd + row);
  };

  for (unsigned top = first_row; top < rows; top += kRows * teams) {
    auto for_each_row = [&](auto visit) {
#pragma unroll
      for (int r = 0; r < kRows; ++r) {
        const unsigned row = top + r * teams + threadIdx.y * schedule.period;
        if (row < rows) visit(r, row);
      }
    };
    float means[kRows] = {}, rstds[kRows] = {};
    Held x[kRows][kPacks] = {}, dy[kRows][kPacks] = {};
    Single single_x[kRows] = {}, single_dy[kRows] = {};
    for_each_row([&](int r, unsigned row) {
      const T* const input = args.input + start_of(row);
      const T* const grad = args.grad_output + start_of(row);
      const Reader inputs(input, cut.head), grads(grad, cut.head);
      means[r] = args.mean[row], rstds[r] = args.rstd[row];
      if (cut.has_single) {
        single_x[r] = Single::read(input + cut.single);
        single_dy[r] = Single::read(grad + cut.single);
      }
      if (inputs.is_aligned() && grads.is_aligned()) {
        for_each_held([&](int p, unsigned col) {
          x[r][p] = inputs.read_aligned(col), dy[r][p] = grads.read_aligned(col);
        });
      } else {
        for_each_held(
            [&](int p, unsigned col) { x[r][p] = inputs.read(col), dy[r][p] = grads.read(col); });
      }
    });

    float sums[kRows * kSums] = {};
    for_each_row([&](int r, unsigned row) {
      if (schedule.row_sums) {
#pragma unroll
        for (int i = 0; i < kSums; ++i) {
          sums[r * kSums + i] = schedule.row_sums[int64_t{row} * kSums + i];
        }
        return;
      }
      RowGradient gradient(means[r], rstds[r]);
      for_each_held([&](int p, unsigned) { add_pack(gradient, x[r][p], dy[r][p], gains[p]); });
      if (cut.has_single) add_pack(gradient, single_x[r], single_dy[r], single_gain);
#pragma unroll
      for (int i = 0; i < kSums; ++i) sums[r * kSums + i] = gradient.sums[i];
    });
    // Not before the loads have arrived, which measured slower.
    for_each_row([&](int, unsigned row) {
      if (kRows * teams < rows - row) prefetch_row(row + kRows * teams);
    });
    if (!schedule.row_sums) adder.add_up(sums);

    for_each_row([&](int r, unsigned row) {
      RowGradient gradient(means[r], rstds[r]);
#pragma unroll
      for (int i = 0; i < kSums; ++i) gradient.sums[i] = sums[r * kSums + i];
      gradient.close(share);
      if (cut.has_single) {
        finish_pack(gradient, single_x[r], single_dy[r], single_gain, single_column,
                    args.grad_input, start_of(row) + cut.single);
      }
      for_each_held([&](int p, unsigned col) {
        finish_pack(gradient, x[r][p], dy[r][p], gains[p], columns + p * kWidth, args.grad_input,
                    start_of(row) + cut.head + col);
      });
    });
  }

  if (!args.workspace) return;
  add_up_teams(columns);
  ColumnSums* const partials =
      schedule.groups > 1 ? schedule.partials + int64_t{group} * args.cols : nullptr;
  if (cut.has_single && threadIdx.y == 0) {
    write_column(args, partials, part.first + cut.single, *single_column);
  }
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
    const unsigned step = blockDim.x * kWidth, first = p * step;
    if (first >= cut.body) break;
    write_packs<kWidth>(args, partials, part.first + cut.head + first, min(cut.body - first, step),
                        columns + p * kWidth);
  }
}

// For rows that no team or cluster holds: a block reads one row, and leaves its sums in `row_sums`.
// If that is null, it reads the row again and writes grad_input.
template <typename T, Access kAccess>
__global__ void __launch_bounds__(kLargestTeam)
    sweep_rows_kernel(LayerNormBackwardArgs<T> args, float* row_sums) {
  using Reader = BodyReader<T, kAccess>;
  using Held = typename Reader::Held;
  using Single = Values<T, 1>;
  await_earlier_work();
  const int64_t row = blockIdx.x, start = row * args.cols;
  const RowCut<T, kAccess> cut(leading_matrix(args) + start, args.cols);
  const Reader inputs(args.input + start, cut.head), grads(args.grad_output + start, cut.head);
  const Reader gains(args.scale, cut.head);
  auto sweep = [&](auto visit) {
    if (cut.has_single) {
      visit(Single::read(args.input + start + cut.single),
            Single::read(args.grad_output + start + cut.single),
            Single::read_or(args.scale, cut.single, 1.0f), cut.single);
    }
#pragma unroll 2
    for (unsigned col = threadIdx.x * Held::kCount; col < cut.body;
         col += kLargestTeam * Held::kCount) {
      visit(inputs.read(col), grads.read(col), gains.read_or(col, Held::ones()), cut.head + col);
    }
  };

  RowGradient gradient(args.mean[row], args.rstd[row]);
  sweep([&](auto x, auto dy, auto gain, unsigned) { add_pack(gradient, x, dy, gain); });
  RowAdder().add_up(gradient.sums);
  if (row_sums) {
#pragma unroll
    for (int i = 0; i < RowGradient::kSums; ++i) {
      if (threadIdx.x == 0) row_sums[row * RowGradient::kSums + i] = gradient.sums[i];
    }
    return;
  }
  gradient.close(1.0f / float(args.cols));
  sweep([&](auto x, auto dy, auto gain, unsigned col) {
    ColumnSums unused[Held::kCount] = {};
    finish_pack(gradient, x, dy, gain, unused, args.grad_input, start + col);
  });
}

}  // namespace
}  // namespace kernels
