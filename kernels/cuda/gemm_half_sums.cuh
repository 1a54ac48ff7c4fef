// A warp's share of a half or bfloat16 tile, summed in float32 on tensor cores.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>
#include <cstring>

#include "gemm_slices.cuh"
#include "gemm_tensor_cores.cuh"

namespace kernels {
namespace {

// A warp holds kOwnRows x kOwnCols sums, as squares of 16 that alternate with those of other warps.
// A group of warps covers the tile, and the kGroups groups share each slice's depth.
template <typename T, int kTileRows, int kTileCols, int kSliceDepth, int kOwnRows, int kOwnCols,
          int kGroupCount, bool kLags = true>
class HalfSums {
  static constexpr unsigned kWarp = 32, kSquare = 16;
  static constexpr unsigned kWarpsY = kTileRows / kOwnRows, kWarpsX = kTileCols / kOwnCols;
  static constexpr int kDown = kOwnRows / kSquare, kAcross = kOwnCols / kSquare;

 public:
  using Element = T;
  static constexpr int kRows = kTileRows, kCols = kTileCols, kDepth = kSliceDepth;
  static constexpr int kGroups = kGroupCount, kThreads = kWarp * kWarpsY * kWarpsX * kGroups;
  static constexpr int kSteps = kDepth / kGroups / kSquare;
  static constexpr bool kSpreadsCopies = kLags;
  static constexpr int kBandRows = kSquare * kWarpsY;

  __device__ HalfSums(bool a_along_k, bool b_along_k)
      : a_along_k_(a_along_k), b_along_k_(b_along_k) {
    const unsigned warp = threadIdx.x / kWarp, lane = threadIdx.x % kWarp;
    group_ = warp / (kWarpsY * kWarpsX);
    row_ = warp / kWarpsX % kWarpsY * kSquare;
    col_ = warp % kWarpsX * kSquare;
    // A square's four matrices come in the order in which the product takes its registers.
    const unsigned k = group_ * kSteps * kSquare, odd = lane & 8, late = lane / 16 * 8;
    a_line_ = line_offset<kRows>(a_along_k, row_ + odd, k + late, lane % 8);
    b_line_ = line_offset<kCols>(b_along_k, col_ + late, k + odd, lane % 8);
  }

  // With kLags, this step's operands load while those of the step before are multiplied.
  __device__ __forceinline__ void add_step(const char* a_slice, const char* b_slice, int step) {
    Operands next;
    read<kRows>(next.a, a_slice, a_along_k_, a_line_, step);
    read<kCols>(next.b, b_slice, b_along_k_, b_line_, step);
    if (kLags) multiply();
    held_ = next;
    if (!kLags) multiply();
  }

  __device__ __forceinline__ void finish() {
    if (kLags) multiply();
  }

  // Writes the thread's sums in one band of rows to staged[group][row of the band][column].
  template <int kPitch>
  __device__ __forceinline__ void stage(float* staged, int band, float alpha) const {
    const unsigned lane = threadIdx.x % kWarp;
    float* const own =
        staged + (group_ * kBandRows + row_ + lane / 4) * kPitch + col_ + lane % 4 * 2;
#pragma unroll
    for (int i = 0; i < kDown; ++i) {
      if (i != band) continue;  // A run-time index would move the sums out of registers.
#pragma unroll
      for (int j = 0; j < 2 * kAcross; ++j) {
        float* const to = own + j / 2 * kWarpsX * kSquare + j % 2 * 8;
        const float* const sums = sums_[i][j];
        *reinterpret_cast<float2*>(to) = make_float2(alpha * sums[0], alpha * sums[1]);
        *reinterpret_cast<float2*>(to + 8 * kPitch) = make_float2(alpha * sums[2], alpha * sums[3]);
      }
    }
  }

  // Writes a whole tile straight from the registers. Neighbouring lanes trade pairs, so that each
  // has a run of four.
  __device__ __forceinline__ void write(T* tile, int64_t ld, float alpha) const {
    static_assert(kGroups == 1);
    const unsigned lane = threadIdx.x % kWarp, odd = lane % 2;
    T* const own = tile + (row_ + lane / 4) * ld + col_ + odd * 8 + (lane & 2) * 2;
#pragma unroll
    for (int i = 0; i < 2 * kDown; ++i) {
#pragma unroll
      for (int j = 0; j < kAcross; ++j) {
        auto pair = [&](int side) {
          const float* const sums = sums_[i / 2][2 * j + side] + i % 2 * 2;
          const Pack<T, 2> rounded = {{T(alpha * sums[0]), T(alpha * sums[1])}};
          uint32_t bits;
          memcpy(&bits, &rounded, sizeof bits);
          return bits;
        };
        const uint32_t left = pair(0), right = pair(1);
        const uint32_t traded = __shfl_xor_sync(0xffffffffu, odd ? left : right, 1);
        T* const run = own + (i / 2 * kBandRows + i % 2 * 8) * ld + j * kWarpsX * kSquare;
        *reinterpret_cast<uint2*>(run) = make_uint2(odd ? traded : left, odd ? right : traded);
      }
    }
  }

 private:
  struct Operands {
    uint32_t a[kDown][4], b[kAcross][4];
  };

  template <int kEdge>
  __device__ static unsigned line_offset(bool along_k, unsigned edge, unsigned k, unsigned line) {
    return along_k ? SliceLayout<T, kEdge, kDepth, true>::offset(edge + line, k)
                   : SliceLayout<T, kEdge, kDepth, false>::offset(edge, k + line);
  }

  template <int kEdge, bool kAlongK, int kSquares>
  __device__ __forceinline__ static void read_as(uint32_t (&squares)[kSquares][4],
                                                 const char* slice, unsigned own, int step) {
    using Layout = SliceLayout<T, kEdge, kDepth, kAlongK>;
#pragma unroll
    for (int i = 0; i < kSquares; ++i) {
      const unsigned further = Layout::offset(i * (kEdge / kSquares), step * kSquare);
      load_matrices<!kAlongK>(squares[i], slice + join_offsets(own, further));
    }
  }

  template <int kEdge, int kSquares>
  __device__ __forceinline__ static void read(uint32_t (&squares)[kSquares][4], const char* slice,
                                              bool along_k, unsigned own, int step) {
    if (along_k) {
      read_as<kEdge, true>(squares, slice, own, step);
    } else {
      read_as<kEdge, false>(squares, slice, own, step);
    }
  }

  // The zigzag order lets each product reuse an operand of the one before.
  __device__ __forceinline__ void multiply() {
#pragma unroll
    for (int j = 0; j < 2 * kAcross; ++j) {
      const uint32_t* const b = held_.b[j / 2] + j % 2 * 2;
#pragma unroll
      for (int n = 0; n < kDown; ++n) {
        const int i = j % 2 ? kDown - 1 - n : n;
        multiply_add<T>(sums_[i][j], held_.a[i], b[0], b[1]);
      }
    }
  }

  bool a_along_k_, b_along_k_;
  unsigned group_, row_, col_, a_line_, b_line_;
  Operands held_ = {};
  float sums_[kDown][2 * kAcross][4] = {};
};

}  // namespace
}  // namespace kernels
