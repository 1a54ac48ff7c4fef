// Large float32 products take wide or square tiles. Small and skinny ones take the pipeline, which
// splits k.
#include "gemm_kernels.h"
#include "hipify_support/half_compare.h"

#include <hip/hip_runtime.h>

#include <algorithm>
#include <climits>
#include <mutex>

#include "gemm_float_sums.cuh"
#include "gemm_planner.cuh"
#include "gemm_square_tiles.cuh"
#include "gemm_wide_tiles.cuh"

namespace kernels {
namespace {

using Kernel = void (*)(GemmArgs);

template <int kTile, int kWidth>
Kernel kernel_for_layout(const GemmArgs& args) {
  if (args.transpose_a) {
    return args.transpose_b ? square_tile_kernel<kTile, true, true, kWidth>
                            : square_tile_kernel<kTile, true, false, kWidth>;
  }
  return args.transpose_b ? square_tile_kernel<kTile, false, true, kWidth>
                          : square_tile_kernel<kTile, false, false, kWidth>;
}

template <int kTile>
Kernel kernel_for(const GemmArgs& args) {
  const bool vectors = allows_vectors_a(args) && allows_vectors_b(args);
  return vectors ? kernel_for_layout<kTile, kVector>(args) : kernel_for_layout<kTile, 1>(args);
}

double square_time(const GemmArgs& args, int size, const Device& device) {
  const int rate = size == kLargeTile ? 175 : 130;
  return busiest_time(device, count_tiles(args, size, size), size * size, args.k, rate);
}

Planner<GemmArgs> plan(const GemmArgs& args, Workspace workspace, const Device& device) {
  // Rows, columns and depth of a slice; a thread's rows and columns; groups. Then stages, and rate.
  Planner<GemmArgs> planner(args, workspace, device);
  planner.offer_general<FloatSums<32, 32, 64, 4, 8, 8>, 3>(90);
  planner.offer_general<FloatSums<64, 64, 32, 8, 8, 2>, 3>(120);
  planner.offer_tuned<FloatSums<8, 32, 128, 4, 4, 16>, 4>(50);
  planner.offer_tuned<FloatSums<32, 32, 128, 8, 8, 16>, 3>(145);
  planner.offer_tuned<FloatSums<64, 32, 64, 8, 8, 8>, 4>(165);
  planner.offer_tuned<FloatSums<64, 64, 32, 8, 8, 2>, 4>(182);
  if constexpr (kHasTunedTiles) {
    if (args.k <= kSlice) return planner;
    planner.offer_layouts<WideSums>({wide_tile_kernel<false, false>, wide_tile_kernel<false, true>,
                                     wide_tile_kernel<true, false>, wide_tile_kernel<true, true>},
                                    SharedUse<WideSums>::kBandBytes, 210, false);
  }
  return planner;
}

// The rows whose wide tiles keep every processor busy to the end. Smaller tiles suit the others.
int rows_in_full_rounds(const GemmArgs& args, const Device& device) {
  const int64_t tiles = count_tiles(args, WideSums::kRows, WideSums::kCols);
  const int64_t in_a_row = count_tiles(args, INT_MAX, WideSums::kCols);
  const int64_t rows = (tiles - tiles % device.processors) / in_a_row * WideSums::kRows;
  return int(std::min<int64_t>(rows, args.m));
}

GemmArgs some_rows(GemmArgs args, int first, int count) {
  const int64_t skipped = int64_t{first} * args.ldc;
  args.m = count;
  args.a += int64_t{first} * (args.transpose_a ? 1 : args.lda);
  args.c += skipped;
  if (args.pre_activation) args.pre_activation += skipped;
  return args;
}

const char* find_tiling_mistake(GemmTiling tiling) {
  if (tiling.size != 0 && tiling.size != kSmallTile && tiling.size != kLargeTile) {
    return "gemm: tiling.size must be 64 or 128, or 0 for the launcher's choice";
  }
  if (tiling.depth < 0 || tiling.depth % kSlice != 0) {
    return "gemm: tiling.depth must be a positive multiple of 16, or 0 for the launcher's choice";
  }
  return nullptr;
}

Status launch_square_tiles(const GemmArgs& args, int shared_limit, hipStream_t stream) {
  const bool large = args.tiling.size == kLargeTile;
  const Kernel kernel = large ? kernel_for<kLargeTile>(args) : kernel_for<kSmallTile>(args);
  const int64_t tiles = count_tiles(args, args.tiling.size, args.tiling.size);
  if (tiles > INT_MAX) return {hipErrorInvalidValue, kTooManyTiles};
  const size_t shared_bytes = 2 * sizeof(float) * (args.tiling.depth / kSlice) *
                              (large ? kSliceFloats<kLargeTile> : kSliceFloats<kSmallTile>);

  // Some devices grant more than their standard limit on request. The grant belongs to the
  // kernel, so no other thread may lower it before the launch.
  static std::mutex grant_mutex;
  std::unique_lock<std::mutex> grant(grant_mutex, std::defer_lock);
  if (shared_bytes > size_t(shared_limit)) {
    grant.lock();
    const auto attribute = hipFuncAttributeMaxDynamicSharedMemorySize;
    const int asked = int(std::min(shared_bytes, size_t{INT_MAX}));
    if (hipFuncSetAttribute((const void*)kernel, attribute, asked) != hipSuccess) {
      (void)hipGetLastError();  // Or the next launch would report this refusal as its own.
      return {hipErrorInvalidConfiguration,
              "gemm: the tiling needs more shared memory than the device has "
              "(16 * depth * (size + 4) bytes); lower tiling.depth or tiling.size"};
    }
  }
  const int threads = large ? kThreads<kLargeTile> : kThreads<kSmallTile>;
  hipLaunchKernelGGL(kernel, unsigned(tiles), threads, shared_bytes, stream, args);
  return from_runtime(hipGetLastError());
}

}  // namespace

Status gemm_split_k(const GemmArgs& given, Workspace workspace, Stream stream) {
  const char* mistake = find_tiling_mistake(given.tiling);
  if (!mistake) mistake = find_mistake(given, workspace);
  if (mistake) return {hipErrorInvalidValue, mistake};
  if (is_empty(given)) return {};
  Device device;
  const hipError_t error = describe_current_device(&device);
  if (error != hipSuccess) return from_runtime(error);

  GemmArgs args = given;
  if (args.alpha == 0.0f) args.k = 0;
  const double small = square_time(args, kSmallTile, device),
               large = square_time(args, kLargeTile, device);
  if (args.tiling.size == 0 && args.tiling.depth == 0) {
    const Planner<GemmArgs> whole = plan(args, workspace, device);
    const int rows = whole.is_possible() && args.k > 0 ? rows_in_full_rounds(args, device) : 0;
    if (rows > 0 && rows < args.m) {
      const auto top = plan(some_rows(args, 0, rows), {}, device);
      const auto rest = plan(some_rows(args, rows, args.m - rows), workspace, device);
      if (top.time() + kLaunchTime + rest.time() < std::min({whole.time(), small, large})) {
        const Status status = top.launch(stream);
        return status.ok() ? rest.launch(stream) : status;
      }
    }
    if (whole.time() < std::min(small, large)) return whole.launch(stream);
  }
  if (args.tiling.size == 0) args.tiling.size = small < large ? kSmallTile : kLargeTile;
  if (args.tiling.depth == 0) args.tiling.depth = kSlice;
  return launch_square_tiles(args, device.standard_shared_bytes, stream);
}

Status gemm(const GemmArgs& args, Stream stream) { return gemm_split_k(args, {}, stream); }

}  // namespace kernels
