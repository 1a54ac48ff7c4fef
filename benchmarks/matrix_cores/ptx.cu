// The tile as it is written for sm_80. Each of eight warps has 64 x 32 of it.
#include "tile.h"

__device__ __forceinline__ void copy(Chunk* to, const Chunk* from) {
  const uint32_t address = __cvta_generic_to_shared(to);
  asm volatile("cp.async.cg.shared.global [%0], [%1], 16;" ::"r"(address), "l"(from) : "memory");
}

__device__ __forceinline__ void load(uint32_t (&to)[4], const Chunk* row) {
  const uint32_t address = __cvta_generic_to_shared(row);
  asm volatile("ldmatrix.sync.aligned.m8n8.x4.shared.b16 {%0, %1, %2, %3}, [%4];"
               : "=r"(to[0]), "=r"(to[1]), "=r"(to[2]), "=r"(to[3])
               : "r"(address)
               : "memory");
}

__device__ __forceinline__ void multiply(float (&sums)[4], const uint32_t (&a)[4], const uint32_t* b) {
  asm("mma.sync.aligned.m16n8k16.row.col.f32.f16.f16.f32 {%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[0]), "r"(b[1]));
}

__global__ void __launch_bounds__(kThreads, 2) gemm(const Chunk* a, const Chunk* b, float* c, int n, int k) {
  __shared__ Stage stages[2];
  const unsigned thread = threadIdx.x, lane = thread % 32, warp = thread / 32;
  const int top = warp / 4 * 64, left = warp % 4 * 32, stride = k / 8, steps = k / kDepth;
  const int row = thread / kChunks, chunk = thread % kChunks;
  a += (blockIdx.y * kBlock + row) * stride + chunk;
  b += (blockIdx.x * kBlock + row) * stride + chunk;
  const auto fetch = [&](Stage& into, int step) {
#pragma unroll
    for (int below = 0; below < kBlock; below += 64) {
      copy(&into.a[place(row + below, chunk)], a + below * stride + step * kChunks);
      copy(&into.b[place(row + below, chunk)], b + below * stride + step * kChunks);
    }
  };
  float sums[4][4][4] = {};
  fetch(stages[0], 0);
#pragma unroll 1
  for (int step = 0; step < steps; ++step) {
    asm volatile("cp.async.wait_all;" ::: "memory");
    __syncthreads();
    fetch(stages[~step & 1], min(step + 1, steps - 1));
    const Stage& stage = stages[step & 1];
#pragma unroll
    for (int part = 0; part < kChunks; part += 2) {
      uint32_t rows[4][4], columns[2][4];
#pragma unroll
      for (int i = 0; i < 4; ++i) load(rows[i], &stage.a[place(top + 16 * i + lane % 16, part + lane / 16)]);
#pragma unroll
      for (int j = 0; j < 2; ++j)
        load(columns[j], &stage.b[place(left + 16 * j + lane / 16 * 8 + lane % 8, part + lane / 8 % 2)]);
#pragma unroll
      for (int i = 0; i < 16; ++i) multiply(sums[i / 4][i % 4], rows[i / 4], &columns[i % 4 / 2][i % 2 * 2]);
    }
  }
  c += (blockIdx.y * kBlock + top + lane / 4) * n + blockIdx.x * kBlock + left + lane % 4 * 2;
#pragma unroll
  for (int i = 0; i < 64; ++i) c[(i / 16 * 16 + i / 2 % 2 * 8) * n + i / 4 % 4 * 8 + i % 2] = sums[i / 16][i / 4 % 4][i % 4];
}
