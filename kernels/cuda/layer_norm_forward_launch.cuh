// How the forward pass spreads its rows over the device.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>

#include "device.cuh"
#include "launch.cuh"
#include "layer_norm_blocks.cuh"
#include "layer_norm_forward.cuh"
#include "layer_norm_short_rows.cuh"

namespace kernels {
namespace {

template <typename T>
cudaError_t launch_short_forward(const LayerNormForwardArgs<T>& args, const Device& device,
                                 cudaStream_t stream) {
  constexpr int kBandBytes = 32 << 10;
  const Band band(args.rows, args.cols, 2 * args.cols * sizeof(T), kBandBytes, device);
  const int shared_bytes = 2 * StagedSpan<T>::bytes_for(band.rows * args.cols);
  return launch(band.kernel([](auto team) { return short_forward_kernel<T, team()>; }),
                {divide_up(args.rows, band.rows), band.block, shared_bytes}, stream, args,
                band.rows);
}

template <Access kAccess, typename T>
cudaError_t launch_forward_rows(const LayerNormForwardArgs<T>& args, const Device& device,
                                cudaStream_t stream) {
  constexpr int kLeadBytes = 4 << 20;  // How far ahead a team prefetches.
  constexpr int kLongestOfFew = kLargestTeam * kFewForwardValues;
  const int rows = args.rows, cols = args.cols;

  if constexpr (kIsNvidia) {
    constexpr int kLongestAlone = kLargestTeam * kForwardValues * 3 / 2;  // A third is read twice.
    const int parts = std::min<int>(parts_for<T>(rows, cols, kForwardValues, kLongestOfFew, device),
                                    kLargestCluster);
    if (parts > 1 && (cols > kLongestAlone || rows <= device.processors / parts)) {
      const auto kernel = layer_norm_forward_kernel<T, kAccess, kForwardValues, true>;
      Grid grid{parts, kLargestTeam, 0, parts};
      if (const int resident = count_resident_clusters(kernel, grid)) {
        const int clusters = divide_up(rows, divide_up(rows, resident));
        grid.blocks = clusters * parts;
        return launch(kernel, grid, stream, args, args.scale, args.shift, parts, clusters);
      }
    }
  }

  // A small matrix is done soonest by many threads, and a short row has no more packs to give each.
  constexpr bool kIsHalf = sizeof(T) == 2;
  const bool small = is_small(rows, cols, device, kIsHalf ? 8192 : 32768);
  const bool few = cols <= (small ? kLongestOfFew : kIsHalf ? 32 : 64);
  const int team = team_for<T, kAccess>(cols, 1, small || few ? kFewForwardValues : kForwardValues);
  const dim3 block = block_for(team, few ? 256 : 128, rows, device);
  return launch(few ? layer_norm_forward_kernel<T, kAccess, kFewForwardValues, false>
                    : layer_norm_forward_kernel<T, kAccess, kForwardValues, false>,
                {divide_up(rows, block.y), block}, stream, args, args.scale, args.shift, 1,
                divide_up(kLeadBytes / sizeof(T), cols));
}

}  // namespace
}  // namespace kernels
