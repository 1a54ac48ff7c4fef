// Nothing but mma.sync on operands in registers, which no kernel built from it can outrun.
#include "../../kernels/cuda/gemm_tensor_cores.cuh"

namespace {

constexpr int kThreads = 256;
constexpr int kSide = 4;  // A warp takes kSide operands of A times 2 * kSide of B.
constexpr int kRounds = 1024;

template <typename T>
__global__ void __launch_bounds__(kThreads) mma_peak_kernel(const uint32_t* operands, float* sink) {
  uint32_t a[kSide][4], b[kSide][4];
  for (int i = 0; i < 4 * kSide; ++i) {
    a[i / 4][i % 4] = operands[2 * i * kThreads + threadIdx.x];
    b[i / 4][i % 4] = operands[(2 * i + 1) * kThreads + threadIdx.x];
  }
  float sums[2 * kSide * kSide][4] = {};
  for (int round = 0; round < kRounds; ++round) {
#pragma unroll
    for (int i = 0; i < 2 * kSide * kSide; ++i) {
      const uint32_t* const pair = b[i / kSide / 2] + i / kSide % 2 * 2;
      kernels::multiply_add<T>(sums[i], a[i % kSide], pair[0], pair[1]);
    }
  }
  float total = 0.0f;
#pragma unroll
  for (const auto& four : sums) total += four[0] + four[1] + four[2] + four[3];
  sink[blockIdx.x * kThreads + threadIdx.x] = total;
}

}  // namespace

// Reads 32 KiB of operands and writes 1 KiB for each block. Gives the number of floating-point
// operations, or 0 if the launch failed.
extern "C" double launch_mma_peak(bool bfloat16, int blocks, const uint32_t* operands, float* sink,
                                  cudaStream_t stream) {
  const auto kernel = bfloat16 ? mma_peak_kernel<__nv_bfloat16> : mma_peak_kernel<__half>;
  kernel<<<blocks, kThreads, 0, stream>>>(operands, sink);
  if (cudaGetLastError() != cudaSuccess) return 0;
  return 2.0 * 16 * 8 * 16 * (2 * kSide * kSide) * kRounds * (kThreads / 32) * blocks;
}
