// The same tile in MFMA builtins. Each of four wavefronts has 64 x 64 of it, in squares of SIZE.
#include "tile.h"

constexpr int kSquares = 64 / SIZE, kRuns = 64 / SIZE, kHeld = SIZE * SIZE / 64;
typedef _Float16 Four __attribute__((ext_vector_type(4)));
typedef _Float16 Eight __attribute__((ext_vector_type(8)));
typedef float Sums __attribute__((ext_vector_type(kHeld)));

__device__ __forceinline__ Sums multiply(Four a, Four b, Sums sums) {
#if SIZE == 16
  return __builtin_amdgcn_mfma_f32_16x16x16f16(a, b, sums, 0, 0, 0);
#else
  return __builtin_amdgcn_mfma_f32_32x32x8f16(a, b, sums, 0, 0, 0);
#endif
}

__global__ void __launch_bounds__(kThreads, 2) gemm(const Chunk* a, const Chunk* b, float* c, int n, int k) {
  __shared__ Stage stages[2];
  const unsigned thread = threadIdx.x, line = thread % SIZE, run = thread % 64 / SIZE;
  const int top = thread / 128 * 64, left = thread / 64 % 2 * 64, stride = k / 8, steps = k / kDepth;
  const int row = thread / kChunks, chunk = thread % kChunks;
  a += (blockIdx.y * kBlock + row) * stride + chunk;
  b += (blockIdx.x * kBlock + row) * stride + chunk;
  Eight next[4];
  const auto fetch = [&](int step) {
#pragma unroll
    for (int i = 0; i < 4; ++i) next[i] = *(const Eight*)((i % 2 ? b : a) + i / 2 * 64 * stride + step * kChunks);
  };
  Sums sums[kSquares][kSquares] = {};
  fetch(0);
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
    Stage& stage = stages[step & 1];
#pragma unroll
    for (int i = 0; i < 4; ++i) *(Eight*)&(i % 2 ? stage.b : stage.a)[place(row + i / 2 * 64, chunk)] = next[i];
    __syncthreads();
    fetch(min(step + 1, steps - 1));
#pragma unroll
    for (int part = 0; part < kChunks; part += kRuns) {
      Eight rows[kSquares], columns[kSquares];
#pragma unroll
      for (int i = 0; i < kSquares; ++i) {
        rows[i] = *(const Eight*)&stage.a[place(top + SIZE * i + line, part + run)];
        columns[i] = *(const Eight*)&stage.b[place(left + SIZE * i + line, part + run)];
      }
#pragma unroll
      for (int i = 0; i < kSquares * kSquares; ++i) {
        Sums& square = sums[i / kSquares][i % kSquares];
        square = multiply(rows[i / kSquares].lo, columns[i % kSquares].lo, square);
        square = multiply(rows[i / kSquares].hi, columns[i % kSquares].hi, square);
      }
    }
  }
  c += (blockIdx.y * kBlock + top + 4 * run) * n + blockIdx.x * kBlock + left + line;
#pragma unroll
  for (int i = 0; i < 64; ++i) {
    const int square = i / kHeld, held = i % kHeld;
    c[(square / kSquares * SIZE + held / 4 * 8 + held % 4) * n + square % kSquares * SIZE] =
        sums[square / kSquares][square % kSquares][held];
  }
}
