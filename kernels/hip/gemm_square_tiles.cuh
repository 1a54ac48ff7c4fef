// A block computes one square tile of C, each thread its share in registers, and walks along k in
// slices of 16. While a slice in one shared-memory buffer is multiplied, a later one travels from
// global memory, through registers, to the other buffer.
#pragma once

#include <hip/hip_runtime.h>

#include <climits>
#include <cstdint>

#include "gemm_float_sums.cuh"
#include "gemm_kernels.h"
#include "gemm_results.cuh"
#include "hipify_support/half_compare.h"

namespace kernels {
namespace {

constexpr int kSlice = 16;
constexpr int kVector = 4;
constexpr int kSmallTile = 64;
constexpr int kLargeTile = 128;

// A thread computes 8 columns by 4 or 8 rows.
constexpr int kThreadsY = 16;
template <int kTile>
constexpr int kThreadsX = kTile / 8;
template <int kTile>
constexpr int kThreads = kThreadsY * kThreadsX<kTile>;

// In shared memory a slice is [k][row of A] followed by [k][column of B]. The padding spreads the
// stores that transpose a slice over the banks.
template <int kTile>
constexpr int kPitch = kTile + kVector;
template <int kTile>
constexpr int kSliceFloats = 2 * kSlice * kPitch<kTile>;

// Reads kWidth floats with one instruction.
template <int kWidth>
__device__ __forceinline__ void read_floats(float* to, const float* from) {
  if constexpr (kWidth == kVector) {
    const float4 run = *reinterpret_cast<const float4*>(from);
    to[0] = run.x, to[1] = run.y, to[2] = run.z, to[3] = run.w;
  } else {
    to[0] = from[0];
  }
}

// Carries one thread's part of successive slices of A or B to shared memory. The "edge" is the
// dimension that is not k; kAlongK says that neighbours in memory differ in k.
template <int kTile, bool kAlongK, int kWidth>
class SliceMover {
 public:
  __device__ SliceMover(const float* matrix, int ld, int first, int extent) : ld_(ld) {
    const int line = threadIdx.x / kThreadsPerLine;
    const int along = threadIdx.x % kThreadsPerLine * kWidth;
    const int edge = kAlongK ? line : along;
    k_ = kAlongK ? along : line;
    edge_left_ = extent - first - edge;
    next_ = matrix + (kAlongK ? int64_t{first + edge} * ld + k_ : int64_t{k_} * ld + first + edge);
    shared_offset_ = k_ * kPitch<kTile> + edge;
  }

  // When guarded, what lies outside the matrix is not read and counts as zero.
  template <bool kGuarded>
  __device__ void fetch(int k_left) {
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      const int line = i * kLinesAtOnce;
      const bool inside = (kAlongK ? line : 0) < edge_left_ && (kAlongK ? 0 : line) < k_left - k_;
      for (float& value : held_[i]) value = 0.0f;
      if (!kGuarded || inside) read_floats<kWidth>(held_[i], next_ + int64_t{line} * ld_);
    }
    next_ += kAlongK ? kSlice : int64_t{kSlice} * ld_;
  }

  __device__ void stash(float* slice) const {
    float* const to = slice + shared_offset_;
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      const int line = i * kLinesAtOnce;
      const float* const run = held_[i];
      if constexpr (kAlongK) {
#pragma unroll
        for (int j = 0; j < kWidth; ++j) to[j * kPitch<kTile> + line] = run[j];
      } else if constexpr (kWidth == kVector) {
        *reinterpret_cast<float4*>(to + line * kPitch<kTile>) =
            make_float4(run[0], run[1], run[2], run[3]);
      } else {
        to[line * kPitch<kTile>] = run[0];
      }
    }
  }

 private:
  static constexpr int kThreadsPerLine = (kAlongK ? kSlice : kTile) / kWidth;
  static constexpr int kLinesAtOnce = kThreads<kTile> / kThreadsPerLine;
  static constexpr int kLoads = kTile * kSlice / kWidth / kThreads<kTile>;

  const float* next_;
  int ld_, k_, edge_left_, shared_offset_;
  float held_[kLoads][kWidth];
};

// Which row (or column) of the tile is a thread's i-th. Threads take turns in runs of four, so
// their vector reads of shared memory never conflict.
template <int kThreadsAcross>
__device__ __forceinline__ int place(int thread, int i) {
  return (i / kVector * kThreadsAcross + thread) * kVector + i % kVector;
}

template <int kThreadsAcross, int kCount>
__device__ __forceinline__ void read_share(float (&share)[kCount], const float* line, int thread) {
#pragma unroll
  for (int i = 0; i < kCount; i += kVector) {
    read_floats<kVector>(share + i, line + place<kThreadsAcross>(thread, i));
  }
}

// Finishes and writes the tile's rows that `staged` holds: the pass-th of every thread.
template <int kTile>
__device__ __forceinline__ void write_rows(const GemmArgs& args, TileOrigin origin,
                                           const float* staged, int pass) {
  constexpr int kAtOnce = 4;
  const int x = threadIdx.x % kTile;
  if (x >= args.n - origin.col) return;
  const float bias = args.bias ? args.bias[origin.col + x] : 0.0f;
#pragma unroll 1
  for (int y = threadIdx.x / kTile * kAtOnce; y < kThreadsY;
       y += kThreads<kTile> / kTile * kAtOnce) {
    const int row = place<kThreadsY>(y, pass);
    const int64_t first =
        origin.matrix * args.stride_c + (int64_t{origin.row} + row) * args.ldc + origin.col + x;
    auto for_each_row = [&](auto visit) {
#pragma unroll
      for (int i = 0; i < kAtOnce; ++i) {
        if (row + i * kVector < args.m - origin.row)
          visit(i, first + int64_t{i} * kVector * args.ldc);
      }
    };
    float values[kAtOnce], old[kAtOnce] = {};
    if (args.beta != 0.0f) for_each_row([&](int i, int64_t at) { old[i] = args.c[at]; });
#pragma unroll
    for (int i = 0; i < kAtOnce; ++i) {
      values[i] = staged[(y + i) * kPitch<kTile> + x] + args.beta * old[i] + bias;
    }
    if (args.pre_activation) {
      for_each_row([&](int i, int64_t at) { args.pre_activation[at] = values[i]; });
    }
    activate(args.activation, values);
    for_each_row([&](int i, int64_t at) { args.c[at] = values[i]; });
  }
}

// The bound of 2 means blocks on NVIDIA and wavefronts per SIMD on AMD; neither reading spills.
template <int kTile, bool kTransposeA, bool kTransposeB, int kWidth>
// hipify-py: ignore[behaviour-differs]
__global__ void __launch_bounds__(kThreads<kTile>, 2) square_tile_kernel(GemmArgs args) {
  constexpr int kRows = kTile / kThreadsY, kCols = kTile / kThreadsX<kTile>;
  constexpr int kOffsetB = kSlice * kPitch<kTile>;
  extern __shared__ float4 aligned_shared[];
  float* const shared = reinterpret_cast<float*>(aligned_shared);

  const unsigned tiles_down = (args.m - 1) / kTile + 1, tiles_across = (args.n - 1) / kTile + 1;
  const TileOrigin origin{int(blockIdx.x / tiles_across / tiles_down),
                          int(blockIdx.x / tiles_across % tiles_down * kTile),
                          int(blockIdx.x % tiles_across * kTile)};
  const int x = threadIdx.x % kThreadsX<kTile>, y = threadIdx.x / kThreadsX<kTile>;

  SliceMover<kTile, !kTransposeA, kWidth> a(args.a + origin.matrix * args.stride_a, args.lda,
                                            origin.row, args.m);
  SliceMover<kTile, kTransposeB, kWidth> b(args.b + origin.matrix * args.stride_b, args.ldb,
                                           origin.col, args.n);
  const bool whole_tile = args.m - origin.row >= kTile && args.n - origin.col >= kTile;
  int k_left = args.k;
  auto fetch = [&] {
    if (k_left > (whole_tile ? kSlice - 1 : INT_MAX)) {  // The fast path: nothing to guard.
      a.template fetch<false>(k_left);
      b.template fetch<false>(k_left);
    } else {
      a.template fetch<true>(k_left);
      b.template fetch<true>(k_left);
    }
    k_left -= kSlice;
  };
  auto stash = [&](int offset) {
    a.stash(shared + offset);
    b.stash(shared + offset + kOffsetB);
  };

  const int buffer_floats = args.tiling.depth / kSlice * kSliceFloats<kTile>;
#pragma unroll 1
  for (int slice = 0; slice < buffer_floats; slice += kSliceFloats<kTile>) {
    fetch();
    stash(slice);
  }
  fetch();

  // Each step reads its operands and multiplies those of the step before. Branches and stores come
  // ahead of the steps: among them, they make clang put off the arithmetic and spill on AMD.
  float sums[kRows][kCols] = {}, a_share[2][kRows] = {}, b_share[2][kCols] = {};
  int reading = 0, writing = buffer_floats;
#pragma unroll 1
  for (int k = args.k; k > 0;) {
    __syncthreads();
    const int buffer_end = reading + buffer_floats;
#pragma unroll 1
    do {
      stash(writing);
      fetch();
#pragma unroll
      for (int step = 0; step < kSlice; ++step) {
        const float* const line = shared + reading + step * kPitch<kTile>;
        read_share<kThreadsY>(a_share[step % 2], line, y);
        read_share<kThreadsX<kTile>>(b_share[step % 2], line + kOffsetB, x);
        add_outer_product(sums, a_share[1 - step % 2], b_share[1 - step % 2]);
      }
      reading += kSliceFloats<kTile>;
      writing += kSliceFloats<kTile>;
      k -= kSlice;
    } while (reading != buffer_end && k > 0);
    // The buffers change roles: whichever offset has left the second one goes back to the first.
    if (reading > writing) {
      reading = 0;
    } else {
      writing = 0;
    }
  }
  add_outer_product(sums, a_share[1], b_share[1]);
#pragma unroll
  for (int i = 0; i < kRows * kCols; ++i) sums[i / kCols][i % kCols] *= args.alpha;

  // Results leave through shared memory, so that stores are coalesced however C is aligned.
#pragma unroll 1
  for (int pass = 0; pass < kRows; ++pass) {
    __syncthreads();
#pragma unroll
    for (int i = 0; i < kRows; ++i) {
      if (i != pass) continue;  // A run-time index would move `sums` out of registers.
#pragma unroll
      for (int j = 0; j < kCols; ++j) {
        shared[y * kPitch<kTile> + place<kThreadsX<kTile>>(x, j)] = sums[i][j];
      }
    }
    __syncthreads();
    write_rows<kTile>(args, origin, shared, pass);
  }
}

}  // namespace
}  // namespace kernels
