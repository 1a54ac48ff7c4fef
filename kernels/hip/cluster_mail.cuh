// The blocks of a cluster write to each other's shared memory, which needs sm_90. Unlike a barrier
// of the cluster, this neither waits for stores to global memory nor empties the L1 cache.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#include "launch.cuh"
#include "packs.cuh"

namespace kernels {
namespace {

#ifndef __HIP_PLATFORM_AMD__
#if __CUDA_ARCH__ >= 900
#define KERNELS_HAVE_CLUSTERS

constexpr int kLongestLetter = 6;  // In floats.

// Rounds alternate between two boxes, so that a block may be one round ahead of another.
struct Mailbox {
  float letters[kLongestLetter][kLargestCluster];
  uint64_t barrier;
};

__device__ __forceinline__ Mailbox& mailbox(unsigned round) {
  __shared__ Mailbox boxes[2];
  return boxes[round % 2];
}

// The same place in another block's shared memory.
__device__ __forceinline__ unsigned in_block(unsigned block, unsigned address) {
  asm("mapa.shared::cluster.u32 %0, %0, %1;" : "+r"(address) : "r"(block));
  return address;
}

// The whole cluster must call this, once.
__device__ __forceinline__ void open_mailboxes() {
  if (threadIdx.x < 2) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], 1;"
                 :
                 : "r"(shared_address(&mailbox(threadIdx.x).barrier))
                 : "memory");
  }
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

// Sends the block's letter to every block, and waits for theirs. The whole cluster must call it,
// with a barrier of each block between two rounds.
template <int kCount>
__device__ __forceinline__ const Mailbox& exchange_letters(const float (&letter)[kCount],
                                                           unsigned block, unsigned blocks,
                                                           unsigned round) {
  static_assert(kCount <= kLongestLetter);
  Mailbox& box = mailbox(round);
  const unsigned barrier = shared_address(&box.barrier);
  if (threadIdx.x == 0) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;"
                 :
                 : "r"(barrier), "r"(blocks * unsigned(sizeof letter))
                 : "memory");
  }
  if (threadIdx.x < blocks) {
    const unsigned their_barrier = in_block(threadIdx.x, barrier);
    const unsigned slot = in_block(threadIdx.x, shared_address(&box.letters[0][block]));
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      asm volatile("st.async.weak.shared::cluster.mbarrier::complete_tx::bytes.f32 [%0], %1, [%2];"
                   :
                   : "r"(slot + unsigned(i * sizeof box.letters[0])), "f"(letter[i]),
                     "r"(their_barrier)
                   : "memory");
    }
  }
  for (unsigned arrived = 0; !arrived;) {
    asm volatile(
        "{ .reg .pred done;"
        "  mbarrier.try_wait.parity.shared::cta.b64 done, [%1], %2;"
        "  selp.u32 %0, 1, 0, done; }"
        : "=r"(arrived)
        : "r"(barrier), "r"(round / 2 % 2)
        : "memory");
  }
  return box;
}

#endif
#endif

}  // namespace
}  // namespace kernels
