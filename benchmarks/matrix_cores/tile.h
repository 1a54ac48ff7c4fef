// What both kernels share: C = A times B transposed, all by rows, in blocks of 128 x 128 x 32.
#pragma once

#include <stdint.h>
#include <stdio.h>

#include <vector>

constexpr int kBlock = 128, kDepth = 32, kThreads = 256;

// A row of a tile is four chunks of eight halves. Their order spreads rows over the banks.
struct alignas(16) Chunk {
  uint32_t words[4];
};
constexpr int kChunks = kDepth / 8;
struct Stage {
  Chunk a[kBlock * kChunks], b[kBlock * kChunks];
};
__device__ inline int place(int row, int chunk) { return row * kChunks + (chunk ^ row / 2 % kChunks); }

__global__ void __launch_bounds__(kThreads, 2) gemm(const Chunk* a, const Chunk* b, float* c, int n, int k);

// Prints how many elements of a small product are wrong. Its sums are exact in any order.
int main() {
  const int m = kBlock, n = 2 * kBlock, k = 3 * kDepth;
  const uint16_t halves[] = {0xc000, 0xbc00, 0, 0x3c00, 0x4000};  // From -2 to 2.
  uint16_t* in;
  float* c;
  if (cudaMallocManaged(&in, (m + n) * k * 2) != cudaSuccess) return 1;
  if (cudaMallocManaged(&c, m * n * sizeof(float)) != cudaSuccess) return 1;
  std::vector<int> values((m + n) * k);
  for (uint32_t i = 0; i < values.size(); ++i) {
    const int pick = (i * i * 2654435761u >> 20) % 5;
    values[i] = pick - 2, in[i] = halves[pick];
  }
  gemm<<<dim3(n / kBlock, m / kBlock), kThreads>>>((Chunk*)in, (Chunk*)(in + m * k), c, n, k);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  int wrong = 0;
  for (int i = 0; i < m * n; ++i) {
    int sum = 0;
    for (int at = 0; at < k; ++at) sum += values[i / n * k + at] * values[(m + i % n) * k + at];
    wrong += c[i] != sum;
  }
  printf("%d of %d wrong\n", wrong, m * n);
}
