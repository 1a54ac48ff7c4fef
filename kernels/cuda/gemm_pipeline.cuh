// A block computes one tile of C. Slices of A and B pass through a ring of stages in shared memory:
// while one is multiplied, later ones are on their way. `Sums` does the arithmetic.
//
// Where tiles are few, k is split twice over. Groups of threads share each slice, and blocks can
// take parts of k and leave their sums in a workspace. Both are added up in a fixed order.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

#include "gemm_results.cuh"
#include "gemm_slices.cuh"
#include "launch.cuh"

namespace kernels {
namespace {

// A kernel with a fixed layout is faster, and takes only operands whose lines are aligned.
enum Layout { kNN, kNT, kTN, kTT, kAnyLayout };

struct Schedule {
  int part_depth;   // The steps of k that each blockIdx.y takes.
  float* partials;  // [part][matrix][row][column], if there are several parts.
  bool aligned_a, aligned_b;
};

template <typename Sums>
struct SharedUse {
  static constexpr int kPitch = Sums::kCols + 8;  // The padding spreads rows over the banks.
  static constexpr int kBandBytes = Sums::kGroups * Sums::kBandRows * kPitch * sizeof(float);
  static constexpr int kStageBytes =
      (Sums::kRows + Sums::kCols) * Sums::kDepth * sizeof(typename Sums::Element);
};

// Blocks go down strips of eight tiles, so those that run together share lines in the L2 cache.
template <int kRows, int kCols>
__device__ __forceinline__ TileOrigin find_tile(int m, int n) {
  constexpr unsigned kStrip = 8;
  const unsigned down = (m - 1) / kRows + 1, across = (n - 1) / kCols + 1;
  const unsigned tile = blockIdx.x % (down * across), top = tile / across / kStrip * kStrip;
  const unsigned height = min(down - top, kStrip), in_strip = tile - top * across;
  return {int(blockIdx.x / (down * across)), int((top + in_strip % height) * kRows),
          int(in_strip / height * kCols)};
}

// Sums leave through shared memory, a band of rows at a time, which adds up the groups and makes
// the stores coalesce. A thread finishes up to kMostAtOnce runs together.
template <int kMostAtOnce, typename Sums, typename Args>
__device__ __forceinline__ void write_tile(const Args& args, const Sums& sums, TileOrigin origin,
                                           float* partials, float* staged) {
  constexpr int kPitch = SharedUse<Sums>::kPitch, kBandRows = Sums::kBandRows;
  constexpr int kRuns = Sums::kCols / kResultRun, kRowStep = Sums::kThreads / kRuns;
  constexpr int kAtOnce =
      kBandRows >= kMostAtOnce * kRowStep ? kMostAtOnce : (kBandRows - 1) / kRowStep + 1;
  const int x = threadIdx.x % kRuns * kResultRun, rows = min(args.m - origin.row, Sums::kRows);
  const bool inside = x < args.n - origin.col;
  const int col = inside ? origin.col + x : 0;
  ResultWriter<Args> writer(args, origin.matrix, col);
#pragma unroll 1
  for (int top = 0; top < rows; top += kBandRows) {
    __syncthreads();
    sums.template stage<kPitch>(staged, top / kBandRows, args.alpha);
    __syncthreads();
    const int height = inside ? min(rows - top, kBandRows) : 0;
#pragma unroll 1
    for (int y = threadIdx.x / kRuns; y < height; y += kAtOnce * kRowStep) {
      float values[kAtOnce * kResultRun];
#pragma unroll
      for (int i = 0; i < kAtOnce * Sums::kGroups; ++i) {
        const int group = i / kAtOnce, line = group * kBandRows + y + i % kAtOnce * kRowStep;
        const auto run = load<kResultRun>(staged + line * kPitch + x);
        float* const sum = values + i % kAtOnce * kResultRun;
#pragma unroll
        for (int j = 0; j < kResultRun; ++j) sum[j] = group ? sum[j] + run.at[j] : run.at[j];
      }
      const int row = origin.row + top + y, count = (height - y - 1) / kRowStep + 1;
      if (partials) {
        const int64_t n = args.n, matrix = int64_t{blockIdx.y} * args.batch + origin.matrix;
        write_runs(partials, {(matrix * args.m + row) * n + col, kRowStep * n, count, args.n - col},
                   values);
      } else {
        writer.write(values, row, kRowStep, count);
      }
    }
  }
}

// Loads of unaligned halves stall a block, so a second must fit beside it. On AMD the number means
// wavefronts per SIMD; neither reading spills.
template <typename Sums, Layout kLayout>
constexpr int kLeastBlocks = kLayout == kAnyLayout && sizeof(typename Sums::Element) == 2 ? 2 : 1;

template <typename Sums, int kStages, Layout kLayout, typename Args>
// hipify-py: ignore[behaviour-differs]
__global__ void __launch_bounds__(Sums::kThreads, (kLeastBlocks<Sums, kLayout>))
    pipeline_kernel(Args args, Schedule schedule) {
  using T = typename Sums::Element;
  constexpr int kStageBytes = SharedUse<Sums>::kStageBytes, kDepth = Sums::kDepth;
  constexpr bool kFixed = kLayout != kAnyLayout;
  extern __shared__ float4 aligned_shared[];
  char* const shared = reinterpret_cast<char*>(aligned_shared);

  const bool a_along_k = kFixed ? kLayout == kNN || kLayout == kNT : !args.transpose_a;
  const bool b_along_k = kFixed ? kLayout == kNT || kLayout == kTT : args.transpose_b;
  const TileOrigin origin = find_tile<Sums::kRows, Sums::kCols>(args.m, args.n);
  const int first_k = blockIdx.y * schedule.part_depth;
  const int depth = min(args.k - first_k, schedule.part_depth);
  SliceCopier<T, Sums::kRows, kDepth, Sums::kThreads> a(
      args.a + origin.matrix * args.stride_a, args.lda, a_along_k, kFixed || schedule.aligned_a,
      origin.row, args.m, first_k);
  SliceCopier<T, Sums::kCols, kDepth, Sums::kThreads> b(
      args.b + origin.matrix * args.stride_b, args.ldb, b_along_k, kFixed || schedule.aligned_b,
      origin.col, args.n, first_k);

  int uncopied = depth, writing = 0, reading = 0;
  auto following = [&](int stage) {
    return stage == (kStages - 1) * kStageBytes ? 0 : stage + kStageBytes;
  };
  // Tensor cores would stand idle while a whole slice's copies start, so these go between the
  // steps.
  constexpr int kPieces = Sums::kSpreadsCopies ? Sums::kSteps : 1;
  // Where they set the pace, a branch would cost more than copying zeros past the end of k.
  constexpr bool kCopiesPastEnd = Sums::kSpreadsCopies && Sums::kGroups <= 2;
  auto copy = [&](int piece) {
    if (kCopiesPastEnd || uncopied > 0) {
      b.template copy<kPieces>(shared + writing + a.kBytes, uncopied, piece);
      a.template copy<kPieces>(shared + writing, uncopied, piece);
    }
    if (piece < kPieces - 1) return;
    close_copy_group();
    uncopied -= kDepth;
    writing = following(writing);
  };
  await_earlier_work();
#pragma unroll 1
  for (int stage = 1; stage < kStages; ++stage) {
#pragma unroll
    for (int piece = 0; piece < kPieces; ++piece) copy(piece);
  }

  Sums sums(a_along_k, b_along_k);
#pragma unroll 1
  for (int k = depth; k > 0; k -= kDepth) {
    await_copy_groups<kStages - 2>();
    __syncthreads();
    if (!Sums::kSpreadsCopies) copy(0);
    // Unrolled among the branches on the layout, float steps make clang spill on AMD.
    constexpr int kUnrolled = kFixed || sizeof(T) == 2 ? Sums::kSteps : 1;
#pragma unroll kUnrolled
    for (int step = 0; step < Sums::kSteps; ++step) {
      sums.add_step(shared + reading, shared + reading + a.kBytes, step);
      if (Sums::kSpreadsCopies) copy(step);
    }
    reading = following(reading);
  }
  sums.finish();
  await_copy_groups<0>();  // The ring is about to hold the sums.
  constexpr bool kIsWideHalfTile = Sums::kSpreadsCopies && Sums::kGroups == 1;
  if constexpr (kIsWideHalfTile) {
    if (!schedule.partials && is_plain_tile<Sums::kRows, Sums::kCols>(args, origin)) {
      return sums.write(tile_of(args, origin), args.ldc, args.alpha);
    }
  }
  write_tile<kFixed ? 4 : 2>(args, sums, origin, schedule.partials,
                             reinterpret_cast<float*>(shared));
}

constexpr int kPartsThreads = 256;  // In a block of add_parts_kernel.

// The threads that share a threadIdx.x add up the parts of one run of C, and the first finishes it.
template <typename Args>
__global__ void __launch_bounds__(kPartsThreads)
    add_parts_kernel(Args args, const float* partials, int parts) {
  __shared__ Pack<float, kResultRun> of_thread[kPartsThreads];
  const unsigned runs = (args.n - 1) / kResultRun + 1, run = blockIdx.x * blockDim.x + threadIdx.x;
  const int line = run / runs, col = run % runs * kResultRun, lines = args.batch * args.m;
  await_earlier_work();
  Pack<float, kResultRun> sums = {};
#pragma unroll 4
  for (int part = threadIdx.y; line < lines && part < parts; part += blockDim.y) {
    const int64_t first = (int64_t{part} * lines + line) * args.n + col;
    add_runs(sums.at, 1.0f, partials, {first, 0, 1, args.n - col});
  }
  of_thread[threadIdx.y * blockDim.x + threadIdx.x] = sums;
  __syncthreads();
  if (threadIdx.y > 0 || line >= lines) return;
  for (unsigned y = 1; y < blockDim.y; ++y) {
#pragma unroll
    for (int i = 0; i < kResultRun; ++i) {
      sums.at[i] += of_thread[y * blockDim.x + threadIdx.x].at[i];
    }
  }
  ResultWriter<Args>(args, line / args.m, col).write(sums.at, line % args.m, 0, 1);
}

}  // namespace
}  // namespace kernels
