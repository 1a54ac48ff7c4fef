// The fastest float32 kernel for large products with aligned lines. It moves slices as the square
// tiles do, but each thread holds 8 x 16 sums, and its loop has no branch: lines past an edge
// repeat the last one, and the slice that k cuts short comes first.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/warp.h"

#include <cstdint>

#include "gemm_pipeline.cuh"
#include "gemm_square_tiles.cuh"
#include "hipify_support/half_compare.h"

namespace kernels {
namespace {

struct WideSums {
  using Element = float;
  static constexpr int kRows = 128, kCols = 256, kDepth = kSlice, kOwnRows = 8, kOwnCols = 16;
  static constexpr int kDown = kRows / kOwnRows, kAcross = kCols / kOwnCols;
  static constexpr int kGroups = 1, kThreads = kDown * kAcross, kBandRows = kVector * kDown;

  // Writes the thread's sums in one band of rows to staged[row of the band][column].
  template <int kStagedPitch>
  __device__ __forceinline__ void stage(float* staged, int band, float alpha) const {
    const int x = threadIdx.x % kAcross, y = threadIdx.x / kAcross;
#pragma unroll
    for (int i = 0; i < kOwnRows; ++i) {
      if (i / kVector != band) continue;  // A run-time index would move the sums out of registers.
#pragma unroll
      for (int j = 0; j < kOwnCols; ++j) {
        staged[place<kDown>(y, i % kVector) * kStagedPitch + place<kAcross>(x, j)] =
            alpha * at[i][j];
      }
    }
  }

  float at[kOwnRows][kOwnCols] = {};
};

template <int kEdge, bool kAlongK>
class WideMover {
 public:
  // Slices start at `first_k`, which is zero or less.
  __device__ WideMover(const float* matrix, int ld, int first, int extent, int first_k) : ld_(ld) {
    const int line = threadIdx.x / kThreadsPerLine, along = threadIdx.x % kThreadsPerLine * kVector;
    shared_offset_ = kAlongK ? along * kPitch<kEdge> + line : line * kPitch<kEdge> + along;
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      const int k = first_k + (kAlongK ? along : line + i * kLinesAtOnce);
      const int64_t edge = first + (kAlongK ? min(line + i * kLinesAtOnce, extent - first - 1)
                                            : min(along, extent - first - kVector));
      starts_[i] = matrix + (kAlongK ? edge * ld + k : int64_t{k} * ld + edge);
      held_[i] = k < 0 ? float4{} : *reinterpret_cast<const float4*>(starts_[i]);
    }
  }

  // For any slice but the first, which the constructor fetches.
  __device__ __forceinline__ void fetch(int k) {
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      held_[i] = *reinterpret_cast<const float4*>(starts_[i] + (kAlongK ? k : int64_t{k} * ld_));
    }
  }

  __device__ __forceinline__ void stash(float* slice) const {
    constexpr int kNext = kPitch<kEdge>;
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      float* const to = slice + shared_offset_ + i * kLinesAtOnce * (kAlongK ? 1 : kNext);
      const float4 run = held_[i];
      if constexpr (kAlongK) {
        to[0] = run.x, to[kNext] = run.y, to[2 * kNext] = run.z, to[3 * kNext] = run.w;
      } else {
        *reinterpret_cast<float4*>(to) = run;
      }
    }
  }

 private:
  static constexpr int kThreadsPerLine = (kAlongK ? kSlice : kEdge) / kVector;
  static constexpr int kLinesAtOnce = WideSums::kThreads / kThreadsPerLine;
  static constexpr int kLoads = kEdge * kSlice / kVector / WideSums::kThreads;

  const float* starts_[kLoads];
  int ld_, shared_offset_;
  float4 held_[kLoads];
};

// k must be more than one slice.
template <bool kTransposeA, bool kTransposeB>
__global__ void __launch_bounds__(WideSums::kThreads) wide_tile_kernel(GemmArgs args, Schedule) {
  constexpr int kRows = WideSums::kRows, kCols = WideSums::kCols;
  constexpr int kOffsetB = kSlice * kPitch<kRows>, kBuffer = kOffsetB + kSlice * kPitch<kCols>;
  static_assert(2 * kBuffer * sizeof(float) <= SharedUse<WideSums>::kBandBytes);
  extern __shared__ float4 aligned_shared[];
  float* const shared = reinterpret_cast<float*>(aligned_shared);

  const TileOrigin origin = find_tile<kRows, kCols>(args.m, args.n);
  const int x = threadIdx.x % WideSums::kAcross, y = threadIdx.x / WideSums::kAcross;
  const int last = (args.k - 1) / kSlice * kSlice, first_k = args.k - last - kSlice;
  await_earlier_work();
  WideMover<kRows, !kTransposeA> a(args.a + origin.matrix * args.stride_a, args.lda, origin.row,
                                   args.m, first_k);
  WideMover<kCols, kTransposeB> b(args.b + origin.matrix * args.stride_b, args.ldb, origin.col,
                                  args.n, first_k);
  auto stash_and_fetch = [&](float* buffer, int k) {
    a.stash(buffer);
    b.stash(buffer + kOffsetB);
    a.fetch(k);
    b.fetch(k);
  };
  stash_and_fetch(shared, kSlice);

  WideSums sums;
  float a_share[2][WideSums::kOwnRows] = {}, b_share[2][WideSums::kOwnCols] = {};
  int reading = 0;
#pragma unroll 1
  for (int left = last; left >= 0; left -= kSlice) {
    __syncthreads();
    stash_and_fetch(shared + kBuffer - reading, last - max(left - 2 * kSlice, 0));
#pragma unroll
    for (int step = 0; step < kSlice; ++step) {
      const float* const slice = shared + reading;
      read_share<WideSums::kDown>(a_share[step % 2], slice + step * kPitch<kRows>, y);
      read_share<WideSums::kAcross>(b_share[step % 2], slice + kOffsetB + step * kPitch<kCols>, x);
      add_outer_product(sums.at, a_share[1 - step % 2], b_share[1 - step % 2]);
      hipify::syncwarp();  // Keeps the compiler from moving the steps' loads about.
    }
    reading = kBuffer - reading;
  }
  add_outer_product(sums.at, a_share[1], b_share[1]);
  write_tile<4>(args, sums, origin, nullptr, shared);
}

}  // namespace
}  // namespace kernels
