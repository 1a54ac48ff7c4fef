// A block's 16 numbered barriers, for some of its warps. AMD's hardware barrier is always for the
// whole block, so warps count their arrivals in shared memory.
#pragma once

#include "async_phases.h"
#include "warp.h"

#ifdef __HIP__
namespace hipify {
namespace numbered_barriers {

// The number of the launch in its queue. Clang has no builtin for it.
__device__ uint64_t dispatch_id() __asm("llvm.amdgcn.dispatch.id");

// From the lowest bit up, a barrier's word has the warps that have arrived, the sum of their
// votes, the number of the round, and the tag of the block that it belongs to.
constexpr int kVotesAt = 5, kRoundAt = 16, kTagAt = 26;
constexpr uint32_t kWarps = (1 << kVotesAt) - 1, kVotes = (1 << kRoundAt) - 1 - kWarps;
constexpr uint32_t kRound = (1 << kTagAt) - (1 << kRoundAt);

// Only the kernels that come here get the memory.
__device__ __forceinline__ uint64_t* word_of(unsigned id) {
  __shared__ uint64_t words[16];
  return words + id % 16;
}

// Shared memory starts with whatever was left there, and no code runs at a block's start to clear
// it. So a word counts as empty unless it has this hash of the queue, the launch and the block.
__device__ __forceinline__ uint64_t own_tag() {
  const uint64_t odd = 0x9e3779b97f4a7c15;
  uint64_t tag = (uint64_t(__builtin_amdgcn_dispatch_ptr()) * odd + dispatch_id()) * odd;
  tag = ((tag ^ tag >> 32) + blockIdx.y + (uint64_t(blockIdx.z) << 32)) * odd;
  return ((tag >> kTagAt) + blockIdx.x) << kTagAt;
}

__device__ __forceinline__ uint64_t load(unsigned id) {
  return __hip_atomic_load(word_of(id), __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP);
}

// As on NVIDIA, a warp counts as 32 threads however many it has. The last one starts a new round,
// in which the bits `kept` stay. Gives the round that the warp has joined.
__device__ __forceinline__ uint32_t arrive(unsigned id, unsigned threads, uint32_t votes = 0,
                                           uint32_t kept = 0) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  const unsigned leader = __builtin_ctz(activemask());
  uint32_t round = 0;
  if (lane_id() == leader) {
    const uint64_t tag = own_tag();
    uint64_t seen = load(id), next;
    do {
      const uint32_t state = ((seen ^ tag) >> kTagAt ? 0 : uint32_t(seen - tag)) + (votes << kVotesAt);
      const bool is_last = ((state & kWarps) + 1) * 32 >= threads;
      round = state & kRound;
      next = tag | (is_last ? ((round + (1 << kRoundAt)) & kRound) | (state & kept) : state + 1);
    } while (!__hip_atomic_compare_exchange_strong(word_of(id), &seen, next, __ATOMIC_RELAXED,
                                                   __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_WORKGROUP));
  }
  return warp_detail::read(round, leader);
}

// Gives the word that ended the wait.
__device__ __forceinline__ uint32_t wait(unsigned id, uint32_t round) {
  uint32_t state;
  do {
    async_detail::converge();
    state = uint32_t(load(id));
  } while (!async_detail::or_pause((state & kRound) != round));
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  return state;
}

__device__ __forceinline__ void sync(unsigned id, unsigned threads) { wait(id, arrive(id, threads)); }

// How many of the threads say yes. A second round clears the sum, once all have read it.
__device__ __forceinline__ uint32_t count(unsigned id, unsigned threads, bool yes) {
  const uint32_t votes = __builtin_popcount(ballot_sync(~0u, yes));
  const uint32_t state = wait(id, arrive(id, threads, votes, kVotes));
  sync(id, threads);
  return (state & kVotes) >> kVotesAt;
}

}  // namespace numbered_barriers
}  // namespace hipify

__device__ __forceinline__ void __barrier_sync(unsigned) { __syncthreads(); }
__device__ __forceinline__ void __barrier_sync_count(unsigned id, unsigned threads) {
  hipify::numbered_barriers::sync(id, threads);
}
#endif
