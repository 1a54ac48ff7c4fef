// How the backward pass spreads its rows over the device, and what it keeps in the workspace. Here
// and in the kernels, the workspace is null unless grad_scale or grad_shift is wanted.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "device.cuh"
#include "launch.cuh"
#include "layer_norm_backward.cuh"
#include "layer_norm_blocks.cuh"
#include "layer_norm_columns.cuh"
#include "layer_norm_short_rows.cuh"
#include "layer_norm_small_backward.cuh"

namespace kernels {
namespace {

constexpr int kLongestBackwardPart = kLargestTeam * kBackwardValues;

// A row of partial sums for each group of blocks, and then what sweep_rows_kernel leaves.
struct BackwardWorkspace {
  // Bounds the size on any device. Ragged rows need a group for each way to be aligned.
  static int most_groups(int rows, int cols) {
    constexpr int kMostColumns = 5 << 19, kMostGroups = 1024;
    return std::min<int>(rows, std::clamp(kMostColumns / cols, kVectorWidth<__half>, kMostGroups));
  }

  static size_t bytes_for(int rows, int cols) {
    const size_t row_sums = cols > kLongestBackwardPart ? size_t{RowGradient::kSums} * rows : 0;
    return (columns(rows, cols) + 1) * sizeof(ColumnSums) + row_sums * sizeof(float);
  }

  template <typename T>
  explicit BackwardWorkspace(const LayerNormBackwardArgs<T>& args) {
    if (!args.workspace) return;
    const bool is_odd = misalignment(args.workspace) % alignof(ColumnSums) != 0;
    partials = reinterpret_cast<ColumnSums*>(args.workspace + is_odd);
    row_sums = reinterpret_cast<float*>(partials + columns(args.rows, args.cols));
  }

  ColumnSums* partials = nullptr;
  float* row_sums = nullptr;

 private:
  static size_t columns(int rows, int cols) { return size_t(most_groups(rows, cols)) * cols; }
};

template <typename Kernel>
cudaError_t count_resident_blocks(Kernel kernel, const Grid& grid, const Device& device,
                                  int* count) {
  const cudaError_t error = cudaOccupancyMaxActiveBlocksPerMultiprocessor(
      count, kernel, grid.threads.x * grid.threads.y, grid.shared_bytes);
  *count *= device.processors;
  return error;
}

// A lone group has written the gradients itself.
template <typename T>
cudaError_t launch_sums(const LayerNormBackwardArgs<T>& args, const ColumnSums* partials,
                        int groups, cudaStream_t stream) {
  if (groups == 1 || !(args.grad_scale || args.grad_shift)) return cudaSuccess;
  constexpr int kSector = 4;  // In columns.
  const int rows = std::clamp(divide_up(groups, kSumsAtOnce), 1, kSumThreads / kSector);
  const dim3 block(kSumThreads / rows / kSector * kSector, rows);
  return launch(sum_partials_kernel<T>,
                {divide_up(args.cols, block.x), block, bytes_to_add_up(block, 1)}, stream, args,
                partials, groups);
}

template <typename T>
bool suits_one_launch(const LayerNormBackwardArgs<T>& args, const Device& device) {
  if (args.cols > kMostSmallCols) return false;
  if (!args.workspace) return is_small(args.rows, args.cols, device, 4096);
  return args.grad_input != args.grad_output && args.rows <= kMostSmallRows &&
         is_small(args.rows, args.cols, device, 8192);
}

template <typename T>
cudaError_t launch_small_backward(const LayerNormBackwardArgs<T>& args, cudaStream_t stream) {
  const int team = team_of_about(divide_up(args.cols, kSmallValues));
  const dim3 block(team, std::max<int>(256 / team, 1));
  const int sharing = team_of_about(std::min<int>(divide_up(args.rows, kSmallValues), kWarp));
  const int strips = args.workspace ? divide_up(args.cols, block.x * block.y / sharing) : 0;
  const int blocks = strips + (args.grad_input ? divide_up(args.rows, block.y) : 0);
  const auto kernel = args.cols <= team * kSmallValues ? small_backward_kernel<T, kSmallValues>
                                                       : small_backward_kernel<T, 2 * kSmallValues>;
  return launch(kernel, {blocks, block}, stream, args, strips, sharing);
}

template <typename T>
cudaError_t launch_short_backward(const LayerNormBackwardArgs<T>& args, const Device& device,
                                  cudaStream_t stream) {
  constexpr int kBandBytes = 40 << 10;
  const int rows = args.rows, cols = args.cols;
  const Band band(rows, cols, 3 * cols * sizeof(T) + 2 * sizeof(float), kBandBytes, device);
  const auto kernel = band.kernel([](auto team) { return short_backward_kernel<T, team()>; });
  const int band_bytes =
      3 * StagedSpan<T>::bytes_for(band.rows * cols) + 2 * StagedSpan<float>::bytes_for(band.rows);
  Grid grid{1, band.block, std::max<int>(band_bytes, bytes_to_add_up(band.block, kShortValues))};
  int groups = 0;
  cudaError_t error = count_resident_blocks(kernel, grid, device, &groups);
  if (error != cudaSuccess) return error;
  groups = std::min<int>(
      {groups, divide_up(rows, band.rows), BackwardWorkspace::most_groups(rows, cols)});
  grid.blocks = groups;
  const BackwardWorkspace workspace(args);
  error = launch(kernel, grid, stream, args, band.rows, workspace.partials);
  return error == cudaSuccess ? launch_sums(args, workspace.partials, groups, stream) : error;
}

// How many sets of `period` groups are done soonest, if `resident` groups run at once. Where the
// sets that fit leave much of the device idle, it pays to run more of them, in waves.
inline int best_sets(int rows, int period, int resident, int most_sets) {
  constexpr int kStartRows = 8;  // A group's start and its partial sums take as long as these.
  auto time = [&](int sets) {
    return int64_t{divide_up(sets * period, resident)} *
           (divide_up(rows, sets * period) + kStartRows);
  };
  int best = 1;
  for (int sets = 2; sets <= most_sets; ++sets) best = time(sets) < time(best) ? sets : best;
  return best;
}

template <Access kAccess, typename T>
cudaError_t launch_backward_rows(const LayerNormBackwardArgs<T>& args, const Device& device,
                                 cudaStream_t stream) {
  const auto kernel = layer_norm_backward_kernel<T, kAccess>;
  const int rows = args.rows, cols = args.cols;
  const BackwardWorkspace workspace(args);
  const int shortest = cols > kLongestBackwardPart ? kLongestBackwardPart / 4 : cols;
  const int parts = parts_for<T>(rows, cols, kBackwardValues, shortest, device);
  const int values = is_small(rows, cols, device, 2048) ? kBackwardValues / 2 : kBackwardValues;
  const int team = team_for<T, kAccess>(cols, parts, values);
  // Two small blocks on a processor work better than one large, but leave twice the partial sums.
  const int threads = parts > 1 ? team : team > kLargestTeam / 4 ? kLargestTeam : kLargestTeam / 2;
  const dim3 block = block_for(team, threads, rows, device);
  const int shared_bytes = std::max<int>(bytes_to_add_up(block, kBackwardValues + 1),
                                         bytes_to_write(block, kVectorWidth<T>));
  Grid grid{parts, block, shared_bytes, parts};

  int groups = parts > 1 ? count_resident_clusters(kernel, grid) : 0;
  const bool sweeps_first = parts > 1 && groups == 0;
  if (sweeps_first) {
    const cudaError_t error = launch(sweep_rows_kernel<T, kAccess>, {rows, kLargestTeam}, stream,
                                     args, workspace.row_sums);
    if (error != cudaSuccess || !args.workspace) return error;
    grid.cluster = 1;
  }
  if (groups == 0) {
    const cudaError_t error = count_resident_blocks(kernel, grid, device, &groups);
    if (error != cudaSuccess) return error;
    groups /= parts;
  }
  // Groups come in sets of one for each alignment, unless there are fewer rows than that.
  const int period = kVectorWidth<T> / std::gcd(cols, kVectorWidth<T>);
  const int sets_with_room = BackwardWorkspace::most_groups(rows, cols) / period;
  int sets = parts > 1 && period > 1 && groups > 0 ? best_sets(rows, period, groups, sets_with_room)
                                                   : std::min<int>(groups / period, sets_with_room);
  const int most_sets = divide_up(rows, block.y * period);
  // With no partial sums to pay for, small teams do best with about four rows each.
  if (!args.workspace && threads < kLargestTeam && parts == 1) {
    sets = std::max<int>(sets, most_sets / 4);
  }
  sets = std::clamp(sets, 1, most_sets);
  groups = std::min<int>(sets * period, rows);
  grid.blocks = groups * parts;
  const BackwardSchedule schedule{unsigned(groups), unsigned(parts), unsigned(period),
                                  workspace.partials, sweeps_first ? workspace.row_sums : nullptr};
  const cudaError_t error = launch(kernel, grid, stream, args, schedule);
  return error == cudaSuccess ? launch_sums(args, workspace.partials, groups, stream) : error;
}

}  // namespace
}  // namespace kernels
