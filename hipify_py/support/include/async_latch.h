// cuda::latch and cuda::std::latch.
#pragma once

#include "async_phases.h"
#include "std_atomic.h"

#if defined(__HIP_PLATFORM_AMD__)

namespace hipify {

template <thread_scope Scope>
class latch {
 public:
  HIPIFY_ASYNC_FUNCTION constexpr latch(ptrdiff_t expected) : pending_(expected) {}
  latch(const latch&) = delete;
  latch& operator=(const latch&) = delete;
  HIPIFY_ASYNC_FUNCTION static constexpr ptrdiff_t max() noexcept { return PTRDIFF_MAX; }

  HIPIFY_ASYNC_FUNCTION void count_down(ptrdiff_t count = 1) {
    async_detail::release<Scope>();
    __scoped_atomic_fetch_sub(&pending_, count, __ATOMIC_RELAXED, Scope);
  }
  HIPIFY_ASYNC_FUNCTION bool try_wait() const noexcept {
    async_detail::converge();
    if (__scoped_atomic_load_n(&pending_, __ATOMIC_RELAXED, Scope)) return false;
    async_detail::acquire<Scope>();
    return true;
  }
  HIPIFY_ASYNC_FUNCTION void wait() const {
    while (!async_detail::or_pause(try_wait())) {
    }
  }
  HIPIFY_ASYNC_FUNCTION void arrive_and_wait(ptrdiff_t count = 1) {
    count_down(count);
    wait();
  }

 private:
  ptrdiff_t pending_;
};

namespace device_std {
using latch = hipify::latch<thread_scope_system>;
}

}  // namespace hipify

#else

#include <cuda/latch>

namespace hipify {
using ::cuda::latch;
}

#endif
