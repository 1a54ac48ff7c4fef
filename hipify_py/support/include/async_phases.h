// A barrier in one 64-bit word of memory, as NVIDIA's mbarrier is. It serves every kind of barrier
// object on AMD.
#pragma once

#include <hip/hip_runtime.h>
#include <stdint.h>

#if defined(__HIP_PLATFORM_AMD__)
#define HIPIFY_ASYNC_FUNCTION __host__ __device__ inline __attribute__((always_inline))

namespace hipify {
namespace async_detail {

// Fences for every address space. The order of an atomic may cover only its own.
#if defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_FENCE(order)                                                        \
  if (Scope == __MEMORY_SCOPE_SYSTEM) __builtin_amdgcn_fence(order, "");           \
  else if (Scope == __MEMORY_SCOPE_DEVICE) __builtin_amdgcn_fence(order, "agent"); \
  else __builtin_amdgcn_fence(order, "workgroup")
#else
#define HIPIFY_FENCE(order) __atomic_thread_fence(order)
#endif
template <int Scope>
HIPIFY_ASYNC_FUNCTION void release() { HIPIFY_FENCE(__ATOMIC_RELEASE); }
template <int Scope>
HIPIFY_ASYNC_FUNCTION void acquire() { HIPIFY_FENCE(__ATOMIC_ACQUIRE); }
#undef HIPIFY_FENCE

// Keeps clang from copying a wait into the branches before it, where the lanes that wait could
// run ahead of those that arrive.
HIPIFY_ASYNC_FUNCTION void converge() {
#if defined(__HIP_DEVICE_COMPILE__)
  __builtin_amdgcn_wave_barrier();
#endif
}

// Gives `is_over`, after a pause if it is false.
HIPIFY_ASYNC_FUNCTION bool or_pause(bool is_over) {
#if defined(__HIP_DEVICE_COMPILE__)
  if (!is_over) __builtin_amdgcn_s_sleep(1);
#endif
  return is_over;
}

struct NoCompletion {
  HIPIFY_ASYNC_FUNCTION void operator()() const {}
};

// From the lowest bit up, the word has the arrivals that each phase expects, those still pending,
// the bytes still pending, and the phase's parity. A token is the word before an arrival.
template <int Scope>
struct Phases {
  // Only a block's barrier counts bytes. The others have room for more threads instead.
  static constexpr bool kHasBytes = Scope == __MEMORY_SCOPE_WRKGRP;
  static constexpr int kCountBits = kHasBytes ? 20 : 31;
  static constexpr int kBytesAt = 2 * kCountBits + 1;
  static constexpr uint64_t kMost = (uint64_t(1) << kCountBits) - 1, kParity = uint64_t(1) << 63;
  // The pending counts start in the middle of their fields, so that they can fall below zero.
  static constexpr uint64_t kNoBytes = kHasBytes ? uint64_t(1) << 62 : 0;
  static constexpr uint64_t kNoArrivals = uint64_t(1) << 2 * kCountBits;

  HIPIFY_ASYNC_FUNCTION static constexpr uint64_t fresh(uint64_t count) {
    return kNoBytes | kNoArrivals | count << kCountBits | count;
  }
  HIPIFY_ASYNC_FUNCTION static int pending(uint64_t word) {
    return int(int64_t(word >> kCountBits & (2 * kMost + 1)) - int64_t(kMost + 1));
  }

  // What `change` adds to the word.
  HIPIFY_ASYNC_FUNCTION static uint64_t arrivals(uint64_t count) { return -(count << kCountBits); }
  HIPIFY_ASYNC_FUNCTION static uint64_t drops(uint64_t count) { return arrivals(count) - count; }
  HIPIFY_ASYNC_FUNCTION static uint64_t bytes(int64_t count) { return uint64_t(count) << kBytesAt; }

  // One addition serves all lanes at once. Whoever ends the phase starts the next.
  template <class Completion = NoCompletion>
  HIPIFY_ASYNC_FUNCTION static uint64_t change(uint64_t* word, uint64_t by,
                                               Completion&& completion = Completion()) {
    release<Scope>();
    const uint64_t before = add(word, by);
    if (!is_complete(before)) {
      for (uint64_t now = before + by; is_complete(now);) {
        acquire<Scope>();
        completion();
        release<Scope>();
        const uint64_t refill = kParity - arrivals(now & kMost);
        now = add(word, refill) + refill;
        if (!(now & kMost)) break;  // All have dropped out.
      }
    }
    converge();
    // An arrival between the end of a phase and the refill counts for the next.
    return is_complete(before) ? before + kParity - arrivals(before & kMost) : before;
  }

  HIPIFY_ASYNC_FUNCTION static bool parity_of(uint64_t token) { return token >> 63; }

  HIPIFY_ASYNC_FUNCTION static bool is_over(const uint64_t* word, bool parity) {
    converge();
    if (parity_of(__scoped_atomic_load_n(word, __ATOMIC_RELAXED, Scope)) == parity) return false;
    acquire<Scope>();
    return true;
  }
  HIPIFY_ASYNC_FUNCTION static void wait(const uint64_t* word, bool parity) {
    while (!or_pause(is_over(word, parity))) {
    }
  }

 private:
  HIPIFY_ASYNC_FUNCTION static uint64_t add(uint64_t* word, uint64_t by) {
    return __scoped_atomic_fetch_add(word, by, __ATOMIC_RELAXED, Scope);
  }
  HIPIFY_ASYNC_FUNCTION static bool is_complete(uint64_t word) {
    return pending(word) <= 0 && (word & ~kParity) >> kBytesAt == kNoBytes >> kBytesAt;
  }
};

using BlockPhases = Phases<__MEMORY_SCOPE_WRKGRP>;

}  // namespace async_detail
}  // namespace hipify
#endif
