// CUDA's barrier primitives, and nvcuda::experimental::awbarrier.
#pragma once

#include "async_phases.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)

#include <cuda_awbarrier.h>
namespace hipify {
namespace nvcuda {
namespace experimental {
using namespace ::nvcuda::experimental;
}
}  // namespace nvcuda
}  // namespace hipify

#elif defined(__HIP__)

typedef uint64_t __mbarrier_t;
typedef uint64_t __mbarrier_token_t;

#define HIPIFY_PHASES hipify::async_detail::BlockPhases
HIPIFY_ASYNC_FUNCTION constexpr uint32_t __mbarrier_maximum_count() { return (1 << 14) - 1; }
__device__ __forceinline__ void __mbarrier_init(__mbarrier_t* word, uint32_t expected) {
  *word = HIPIFY_PHASES::fresh(expected);
}
__device__ __forceinline__ void __mbarrier_inval(__mbarrier_t*) {}
__device__ __forceinline__ __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* word) {
  return HIPIFY_PHASES::change(word, HIPIFY_PHASES::arrivals(1));
}
__device__ __forceinline__ __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* word) {
  return HIPIFY_PHASES::change(word, HIPIFY_PHASES::drops(1));
}
__device__ __forceinline__ uint32_t __mbarrier_token_pending_count(__mbarrier_token_t token) {
  return HIPIFY_PHASES::pending(token);
}
__device__ __forceinline__ bool __mbarrier_test_wait_parity(__mbarrier_t* word, bool parity) {
  return HIPIFY_PHASES::is_over(word, parity);
}
__device__ __forceinline__ bool __mbarrier_test_wait(__mbarrier_t* word, __mbarrier_token_t token) {
  return HIPIFY_PHASES::is_over(word, HIPIFY_PHASES::parity_of(token));
}
// The last argument is only the longest that the thread may sleep.
__device__ __forceinline__ bool __mbarrier_try_wait_parity(__mbarrier_t* word, bool parity, uint32_t) {
  return hipify::async_detail::or_pause(__mbarrier_test_wait_parity(word, parity));
}
__device__ __forceinline__ bool __mbarrier_try_wait(__mbarrier_t* word, __mbarrier_token_t token, uint32_t) {
  return hipify::async_detail::or_pause(__mbarrier_test_wait(word, token));
}

namespace hipify {
namespace nvcuda {
namespace experimental {

class awbarrier {
 public:
  struct arrival_token {
    __device__ uint32_t pending_count() const { return __mbarrier_token_pending_count(word_); }
    __mbarrier_token_t word_;
  };

  awbarrier() = default;
  awbarrier(const awbarrier&) = delete;
  awbarrier& operator=(const awbarrier&) = delete;
  HIPIFY_ASYNC_FUNCTION static constexpr uint32_t max() { return __mbarrier_maximum_count(); }

  __device__ arrival_token arrive() { return {__mbarrier_arrive(&word_)}; }
  __device__ arrival_token arrive_and_drop() { return {__mbarrier_arrive_and_drop(&word_)}; }
  __device__ void wait(arrival_token token) { HIPIFY_PHASES::wait(&word_, HIPIFY_PHASES::parity_of(token.word_)); }
  __device__ void arrive_and_wait() { wait(arrive()); }
  __device__ bool try_wait(arrival_token token, uint32_t sleep) {
    return __mbarrier_try_wait(&word_, token.word_, sleep);
  }
  __device__ bool try_wait_parity(bool parity, uint32_t sleep) {
    return __mbarrier_try_wait_parity(&word_, parity, sleep);
  }
  __device__ bool timed_wait(arrival_token token, uint32_t cycles) {
    return timed_wait_parity(HIPIFY_PHASES::parity_of(token.word_), cycles);
  }
  __device__ bool timed_wait_parity(bool parity, uint32_t cycles) {
    for (const uint64_t start = clock64(); !try_wait_parity(parity, 0);)
      if (clock64() - start >= cycles) return false;
    return true;
  }

  __mbarrier_t word_;  // Not part of CUDA's interface.
};
#undef HIPIFY_PHASES

__device__ inline void init(awbarrier* self, uint32_t expected) { __mbarrier_init(&self->word_, expected); }
__device__ inline void inval(awbarrier*) {}

}  // namespace experimental
}  // namespace nvcuda
}  // namespace hipify

#endif
