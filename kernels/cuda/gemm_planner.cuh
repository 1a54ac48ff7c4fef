// Picks the tile, and the number of parts of k, that should finish a product soonest.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdint>

#include "device.cuh"
#include "gemm_arguments.cuh"
#include "gemm_pipeline.cuh"
#include "launch.cuh"

namespace kernels {
namespace {

// Tuned tiles are shaped for asynchronous copies and take 64 KiB of shared memory or more, so AMD's
// build leaves them out.
constexpr bool kHasTunedTiles = kIsNvidia;

// Times are in nanoseconds, and a rate is one processor's multiply-adds in one. Both come from an
// H100, and only their ratios matter.
constexpr double kTileStartTime = 1000;
constexpr double kLaunchTime = 3000;

inline double busiest_time(const Device& device, int64_t blocks, int area, double depth, int rate) {
  return double((blocks - 1) / device.processors + 1) * (kTileStartTime + area * depth / rate);
}

template <typename Args>
class Planner {
 public:
  using Kernel = void (*)(Args, Schedule);

  Planner(const Args& args, Workspace workspace, const Device& device)
      : args_(args), workspace_(workspace), device_(device) {}

  // A tile for any layout, alignment and device.
  template <typename Sums, int kStages>
  void offer_general(int rate) {
    static_assert(kSharedBytes<Sums, kStages> <= 48 * 1024, "every device must grant it");
    offer<Sums>(pipeline_kernel<Sums, kStages, kAnyLayout, Args>, kSharedBytes<Sums, kStages>,
                is_aligned() ? rate : rate / 2, true);
  }

  // A tile with a kernel for each layout.
  template <typename Sums, int kStages>
  void offer_tuned(int rate) {
    if constexpr (kHasTunedTiles) {
      offer_layouts<Sums>(
          {pipeline_kernel<Sums, kStages, kNN, Args>, pipeline_kernel<Sums, kStages, kNT, Args>,
           pipeline_kernel<Sums, kStages, kTN, Args>, pipeline_kernel<Sums, kStages, kTT, Args>},
          kSharedBytes<Sums, kStages>, rate, true);
    }
  }

  // Kernels for aligned lines, in the order of Layout.
  template <typename Sums>
  void offer_layouts(const Kernel (&kernels)[4], int shared_bytes, int rate, bool splits) {
    if (!is_aligned() || shared_bytes > device_.most_shared_bytes) return;
    offer<Sums>(kernels[2 * args_.transpose_a + args_.transpose_b], shared_bytes, rate, splits);
  }

  // False if each offer has too many tiles. The time is then infinite.
  bool is_possible() const { return best_.kernel != nullptr; }

  double time() const { return best_.time; }

  Status launch(cudaStream_t stream) const {
    if (!is_possible()) return {cudaErrorInvalidValue, kTooManyTiles};
    cudaError_t error = grant_shared_memory(device_, best_.kernel, best_.shared_bytes);
    if (error != cudaSuccess) return from_runtime(error);
    const Schedule schedule{best_.part_depth, best_.parts > 1 ? workspace_.memory : nullptr,
                            allows_vectors_a(args_), allows_vectors_b(args_)};
    const Grid grid{dim3(best_.tiles, best_.parts), best_.threads, best_.shared_bytes};
    error = kernels::launch(best_.kernel, grid, stream, args_, schedule);
    if (error != cudaSuccess || best_.parts == 1) return from_runtime(error);

    constexpr int kPartsAThread = 4, kMostSharing = 16;
    const int sharing = std::min<int>((best_.parts - 1) / kPartsAThread + 1, kMostSharing);
    const dim3 block(kPartsThreads / sharing, sharing);
    const int blocks = int((count_tiles(args_, 1, kResultRun) - 1) / block.x + 1);
    return from_runtime(kernels::launch(add_parts_kernel<Args>, {blocks, block}, stream, args_,
                                        workspace_.memory, best_.parts));
  }

 private:
  struct Plan {
    double time = INFINITY;
    Kernel kernel = nullptr;
    int threads = 0, shared_bytes = 0, tiles = 0, parts = 0, part_depth = 0;
  };

  template <typename Sums, int kStages>
  static constexpr int kSharedBytes =
      std::max<int>(kStages * SharedUse<Sums>::kStageBytes, SharedUse<Sums>::kBandBytes);

  bool is_aligned() const { return allows_vectors_a(args_) && allows_vectors_b(args_); }

  // Weighs the tile with k whole, and with k in as many parts as fill the device.
  template <typename Sums>
  void offer(Kernel kernel, int shared_bytes, int rate, bool splits) {
    const int64_t tiles = count_tiles(args_, Sums::kRows, Sums::kCols);
    if (tiles > INT_MAX) return;
    const int slices = (args_.k - 1) / Sums::kDepth + 1;
    const size_t room = workspace_.bytes / sizeof(float) / args_.batch / args_.m / args_.n;
    const int most_parts =
        int(std::clamp<size_t>(device_.processors / tiles, 1, std::max<size_t>(room, 1)));
    for (const int wanted : {1, splits ? most_parts : 1}) {
      const int each = (slices - 1) / wanted + 1, parts = (slices - 1) / each + 1;
      const double time = busiest_time(device_, tiles * parts, Sums::kRows * Sums::kCols,
                                       double(each) * Sums::kDepth, rate) +
                          (parts > 1 ? kLaunchTime : 0);
      if (time >= best_.time) continue;
      const int part_depth = parts > 1 ? each * Sums::kDepth : args_.k;
      best_ = {time, kernel, Sums::kThreads, shared_bytes, int(tiles), parts, part_depth};
    }
  }

  Args args_;
  Workspace workspace_;
  Device device_;
  Plan best_;
};

}  // namespace
}  // namespace kernels
