// A thread's share of a float32 tile, summed with ordinary multiply-adds.
#pragma once

#include <hip/hip_runtime.h>

#include "gemm_slices.cuh"

namespace kernels {
namespace {

// The zigzag order lets each multiply-add reuse an operand register of the one before.
template <int kRows, int kCols>
__device__ __forceinline__ void add_outer_product(float (&sums)[kRows][kCols],
                                                  const float (&a)[kRows],
                                                  const float (&b)[kCols]) {
#pragma unroll
  for (int j = 0; j < kCols; ++j) {
#pragma unroll
    for (int n = 0; n < kRows; ++n) {
      const int i = j % 2 ? kRows - 1 - n : n;
      sums[i][j] = fmaf(a[i], b[j], sums[i][j]);
    }
  }
}

// A thread holds kOwnRows x kOwnCols sums. A group of threads covers the tile, and the kGroups
// groups share each slice's depth.
template <int kTileRows, int kTileCols, int kSliceDepth, int kOwnRows, int kOwnCols,
          int kGroupCount>
class FloatSums {
  static constexpr int kRun = 4;
  static constexpr unsigned kThreadsY = kTileRows / kOwnRows, kThreadsX = kTileCols / kOwnCols;

 public:
  using Element = float;
  static constexpr int kRows = kTileRows, kCols = kTileCols, kDepth = kSliceDepth;
  static constexpr int kGroups = kGroupCount, kThreads = kThreadsY * kThreadsX * kGroups;
  static constexpr int kSteps = kDepth / kGroups / kRun;
  static constexpr bool kSpreadsCopies = false;
  static constexpr int kBandRows = kRun * kThreadsY;

  // Neighbouring lanes form squares of 2 x 2, which halves the cost of their shared loads.
  __device__ FloatSums(bool a_along_k, bool b_along_k)
      : a_along_k_(a_along_k), b_along_k_(b_along_k) {
    constexpr unsigned kAcross = kThreadsX < 8 ? kThreadsX : 8;
    const unsigned thread = threadIdx.x % (kThreadsY * kThreadsX), strip = thread / (2 * kAcross);
    group_ = threadIdx.x / (kThreadsY * kThreadsX);
    y_ = strip % (kThreadsY / 2) * 2 + thread % 2;
    x_ = strip / (kThreadsY / 2) * kAcross + thread / 2 % kAcross;
  }

  // The last product of each step waits for the next step's loads, and hides their delay.
  __device__ __forceinline__ void add_step(const char* a_slice, const char* b_slice, int step) {
    float a[kRun][kOwnRows], b[kRun][kOwnCols];
    read<kRows>(a, a_slice, a_along_k_, y_, step);
    read<kCols>(b, b_slice, b_along_k_, x_, step);
    finish();
#pragma unroll
    for (int k = 0; k < kRun - 1; ++k) add_outer_product(sums_, a[k], b[k]);
#pragma unroll
    for (int i = 0; i < kOwnRows; ++i) held_a_[i] = a[kRun - 1][i];
#pragma unroll
    for (int j = 0; j < kOwnCols; ++j) held_b_[j] = b[kRun - 1][j];
  }

  __device__ __forceinline__ void finish() { add_outer_product(sums_, held_a_, held_b_); }

  // Writes the thread's sums in one band of rows to staged[group][row of the band][column].
  template <int kPitch>
  __device__ __forceinline__ void stage(float* staged, int band, float alpha) const {
#pragma unroll
    for (int i = 0; i < kOwnRows; ++i) {
      if (i / kRun != band) continue;  // A run-time index would move the sums out of registers.
      const int row = group_ * kBandRows + place<kThreadsY>(a_along_k_, y_, i % kRun);
#pragma unroll
      for (int j = 0; j < kOwnCols; ++j) {
        staged[row * kPitch + place<kThreadsX>(b_along_k_, x_, j)] = alpha * sums_[i][j];
      }
    }
  }

 private:
  // Which row (or column) of the tile is a thread's i-th. Threads take turns, a vector each.
  template <unsigned kAcross>
  __device__ static constexpr unsigned place(bool along_k, unsigned thread, unsigned i) {
    return along_k ? i * kAcross + thread : (i / kRun * kAcross + thread) * kRun + i % kRun;
  }

  template <int kEdge, bool kAlongK, int kOwn>
  __device__ __forceinline__ void read_as(float (&share)[kRun][kOwn], const char* slice,
                                          unsigned thread, int step) const {
    using Layout = SliceLayout<float, kEdge, kDepth, kAlongK>;
    constexpr unsigned kAcross = kEdge / kOwn;
    const unsigned first =
        Layout::offset(place<kAcross>(kAlongK, thread, 0), group_ * kSteps * kRun);
    const unsigned own = join_offsets(first, Layout::offset(0, step * kRun));
#pragma unroll
    for (int n = 0; n < kOwn; ++n) {
      const int i = kAlongK ? n : n % (kOwn / kRun) * kRun, k = kAlongK ? 0 : n / (kOwn / kRun);
      const unsigned further = Layout::offset(place<kAcross>(kAlongK, 0, i), k);
      const auto run = load<kRun>(reinterpret_cast<const float*>(
          slice + (kAlongK ? join_offsets(own, further) : own + further)));
#pragma unroll
      for (int j = 0; j < kRun; ++j) (kAlongK ? share[j][i] : share[k][i + j]) = run.at[j];
    }
  }

  template <int kEdge, int kOwn>
  __device__ __forceinline__ void read(float (&share)[kRun][kOwn], const char* slice, bool along_k,
                                       unsigned thread, int step) const {
    if (along_k) {
      read_as<kEdge, true>(share, slice, thread, step);
    } else {
      read_as<kEdge, false>(share, slice, thread, step);
    }
  }

  bool a_along_k_, b_along_k_;
  unsigned group_, y_, x_;
  float held_a_[kOwnRows] = {}, held_b_[kOwnCols] = {};
  float sums_[kOwnRows][kOwnCols] = {};
};

}  // namespace
}  // namespace kernels
