// A row belongs to a team: the blockDim.x threads that share a threadIdx.y.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/warp.h"

#include <algorithm>

namespace kernels {
namespace {

constexpr int kWarp = 32;
constexpr int kSmallestBlock = 128;  // Short rows share a block, to fill this many threads.
constexpr int kLargestTeam = 512;

// The block for teams of about `threads`. A team is whole warps, or a power of two that divides a
// warp.
inline dim3 block_of_teams(int threads) {
  int team = 1;
  while (team < std::min<int>(threads, kLargestTeam)) team += std::min<int>(team, kWarp);
  return dim3(team, std::max<int>(1, kSmallestBlock / team));
}

// Calls visit(index, column) for each of this thread's packs in the chunk that starts at `first`.
// kTeam is the team's size where that is known, which turns addresses into constants.
template <int kPacks, int kWidth, int kTeam = 0, typename Visit>
__device__ __forceinline__ void for_each_pack(unsigned first, unsigned cols, Visit visit) {
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
    const unsigned col = first + (p * (kTeam ? kTeam : blockDim.x) + threadIdx.x) * kWidth;
    if (col < cols) visit(p, col);
  }
}

// Gives every thread of a team the team's totals. The whole block must call it, and consecutive
// calls must alternate `turn`, which saves a second barrier.
template <int kCount>
__device__ __forceinline__ void sum_over_team(float (&sums)[kCount], int turn) {
  __shared__ float of_warp[2][kLargestTeam / kWarp][kCount];
#pragma unroll
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    if (distance >= int(blockDim.x)) continue;
#pragma unroll
    for (float& sum : sums) sum += hipify::shfl_xor_sync(0xffffffffu, sum, distance);
  }
  const int warps = blockDim.x / kWarp;
  if (warps <= 1) return;
  auto* team = of_warp[turn] + threadIdx.y * warps;
  if (threadIdx.x % kWarp == 0) {
#pragma unroll
    for (int i = 0; i < kCount; ++i) team[threadIdx.x / kWarp][i] = sums[i];
  }
  __syncthreads();
  const int lane = threadIdx.x % (kLargestTeam / kWarp);
#pragma unroll
  for (int i = 0; i < kCount; ++i) sums[i] = lane < warps ? team[lane][i] : 0.0f;
#pragma unroll
  for (int distance = kLargestTeam / kWarp / 2; distance > 0; distance /= 2) {
#pragma unroll
    for (float& sum : sums) sum += hipify::shfl_xor_sync(0xffffffffu, sum, distance);
  }
}

}  // namespace
}  // namespace kernels
