// A row belongs to a team: the blockDim.x threads that share a threadIdx.y. A long row is cut into
// parts, and belongs to as many blocks in a row, of one team each.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/warp.h"

#include <algorithm>

#include "cluster_mail.cuh"

namespace kernels {
namespace {

constexpr int kWarp = 32;
constexpr int kLargestTeam = 512;

// A team is whole warps, or a power of two that divides a warp.
inline int team_of_about(int threads) {
  int team = 1;
  while (team < std::min<int>(threads, kLargestTeam)) team += std::min<int>(team, kWarp);
  return team;
}

// Calls visit(index, column) for each of this thread's packs.
template <int kPacks, int kWidth, typename Visit>
__device__ __forceinline__ void for_each_pack(unsigned cols, Visit visit) {
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
    const unsigned col = (p * blockDim.x + threadIdx.x) * kWidth;
    if (col < cols) visit(p, col);
  }
}

template <int kCount>
__device__ __forceinline__ void add_other_lane(float (&sums)[kCount], int distance) {
#pragma unroll
  for (float& sum : sums) sum += hipify::shfl_xor_sync(0xffffffffu, sum, distance);
}

template <int kLanes, int kCount>
__device__ __forceinline__ void sum_over_lanes(float (&sums)[kCount]) {
#pragma unroll
  for (int distance = 1; distance < kLanes; distance *= 2) add_other_lane(sums, distance);
}

// Adds up over the threads that share a row. The whole block, or cluster, must make each call.
class RowAdder {
 public:
  __device__ explicit RowAdder(unsigned cluster = 1)
      : cluster_(cluster), block_(blockIdx.x % cluster) {
#ifdef KERNELS_HAVE_CLUSTERS
    if (cluster > 1) open_mailboxes();
#endif
  }

  // Gives every thread the totals.
  template <int kCount>
  __device__ __forceinline__ void add_up(float (&sums)[kCount]) {
    if (blockDim.x < kWarp) {
#pragma unroll 1
      for (int distance = blockDim.x / 2; distance > 0; distance /= 2) {
        add_other_lane(sums, distance);
      }
      return;
    }
    sum_over_lanes<kWarp>(sums);
    if (blockDim.x > kWarp) add_up_warps(sums);
    if (cluster_ > 1) add_up_blocks(sums);
    ++round_;
  }

 private:
  // Rounds alternate between two arrays, which saves a second barrier.
  template <int kCount>
  __device__ __forceinline__ void add_up_warps(float (&sums)[kCount]) const {
    constexpr int kMostWarps = kLargestTeam / kWarp;
    __shared__ float of_warp[2][kMostWarps][kCount];
    const unsigned warps = blockDim.x / kWarp, lane = threadIdx.x % kMostWarps;
    auto* const team = of_warp[round_ % 2] + threadIdx.y * warps;
    if (threadIdx.x % kWarp == 0) {
#pragma unroll
      for (int i = 0; i < kCount; ++i) team[threadIdx.x / kWarp][i] = sums[i];
    }
    __syncthreads();
#pragma unroll
    for (int i = 0; i < kCount; ++i) sums[i] = lane < warps ? team[lane][i] : 0.0f;
    sum_over_lanes<kMostWarps>(sums);
  }

  template <int kCount>
  __device__ __forceinline__ void add_up_blocks([[maybe_unused]] float (&sums)[kCount]) const {
#ifdef KERNELS_HAVE_CLUSTERS
    const Mailbox& box = exchange_letters(sums, block_, cluster_, round_);
    const unsigned lane = threadIdx.x % kLargestCluster;
#pragma unroll
    for (int i = 0; i < kCount; ++i) sums[i] = lane < cluster_ ? box.letters[i][lane] : 0.0f;
    sum_over_lanes<kLargestCluster>(sums);
#endif
  }

  unsigned cluster_, block_, round_ = 0;
};

}  // namespace
}  // namespace kernels
