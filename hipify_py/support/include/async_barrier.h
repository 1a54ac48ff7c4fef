// cuda::barrier and cuda::std::barrier. On AMD, threads count their arrivals in memory and poll.
#pragma once

#include "async_copy.h"
#include "std_atomic.h"

#if defined(__HIP_PLATFORM_AMD__)

namespace hipify {
namespace async_detail {

// The device's clock is taken to run at 100 MHz.
HIPIFY_ASYNC_FUNCTION int64_t now_in_nanoseconds() {
#if defined(__HIP_DEVICE_COMPILE__)
  return wall_clock64() * 10;
#else
  timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * int64_t(1000000000) + now.tv_nsec;
#endif
}

// Takes no room if the function has no state.
template <class Function, bool = __is_empty(Function) && !__is_final(Function)>
struct Completing {
  Function function_;
  Completing() = default;
  HIPIFY_ASYNC_FUNCTION constexpr Completing(Function function) : function_(static_cast<Function&&>(function)) {}
  HIPIFY_ASYNC_FUNCTION Function& completion() { return function_; }
};
template <class Function>
struct Completing<Function, true> : private Function {
  Completing() = default;
  HIPIFY_ASYNC_FUNCTION constexpr Completing(Function function) : Function(static_cast<Function&&>(function)) {}
  HIPIFY_ASYNC_FUNCTION Function& completion() { return *this; }
};

}  // namespace async_detail

template <thread_scope Scope, class Completion = async_detail::NoCompletion>
class barrier : public async_detail::AwaitsCopies, async_detail::Completing<Completion> {
  using Phases = async_detail::Phases<Scope == thread_scope_thread ? thread_scope_block : Scope>;

 public:
  using arrival_token = uint64_t;

  barrier() = default;
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;
  HIPIFY_ASYNC_FUNCTION constexpr barrier(ptrdiff_t expected, Completion completion = Completion())
      : async_detail::Completing<Completion>(static_cast<Completion&&>(completion)),
        word_(Phases::fresh(expected)) {}

  HIPIFY_ASYNC_FUNCTION friend void init(barrier* self, ptrdiff_t expected) { new (self) barrier(expected); }
  HIPIFY_ASYNC_FUNCTION friend void init(barrier* self, ptrdiff_t expected, Completion completion) {
    new (self) barrier(expected, static_cast<Completion&&>(completion));
  }
  HIPIFY_ASYNC_FUNCTION static constexpr ptrdiff_t max() noexcept { return Phases::kMost; }

  HIPIFY_ASYNC_FUNCTION arrival_token arrive(ptrdiff_t count = 1) {
    return Phases::change(&word_, Phases::arrivals(count), this->completion());
  }
  HIPIFY_ASYNC_FUNCTION void arrive_and_drop() { Phases::change(&word_, Phases::drops(1), this->completion()); }
  HIPIFY_ASYNC_FUNCTION void arrive_and_wait() { wait(arrive()); }
  HIPIFY_ASYNC_FUNCTION void wait(arrival_token&& token) const { wait_parity(Phases::parity_of(token)); }
  HIPIFY_ASYNC_FUNCTION void wait_parity(bool parity) const { Phases::wait(&word_, parity); }

  template <class Duration>
  HIPIFY_ASYNC_FUNCTION bool try_wait_parity_for(bool parity, const Duration& limit) const {
    const double nanoseconds = 1e9 * limit.count() * Duration::period::num / Duration::period::den;
    const int64_t start = async_detail::now_in_nanoseconds();
    while (!async_detail::or_pause(Phases::is_over(&word_, parity)))
      if (async_detail::now_in_nanoseconds() - start >= nanoseconds) return false;
    return true;
  }
  template <class Duration>
  HIPIFY_ASYNC_FUNCTION bool try_wait_for(arrival_token&& token, const Duration& limit) const {
    return try_wait_parity_for(Phases::parity_of(token), limit);
  }
  template <class Time>
  HIPIFY_ASYNC_FUNCTION bool try_wait_parity_until(bool parity, const Time& end) const {
    return try_wait_parity_for(parity, end - Time::clock::now());
  }
  template <class Time>
  HIPIFY_ASYNC_FUNCTION bool try_wait_until(arrival_token&& token, const Time& end) const {
    return try_wait_parity_until(Phases::parity_of(token), end);
  }

 private:
  uint64_t word_;
};

// The mbarrier instructions work on this word.
HIPIFY_ASYNC_FUNCTION uint64_t* barrier_native_handle(barrier<thread_scope_block>& self) {
  return reinterpret_cast<uint64_t*>(&self);
}

HIPIFY_ASYNC_FUNCTION uint64_t barrier_arrive_tx(barrier<thread_scope_block>& self, ptrdiff_t count,
                                                 ptrdiff_t bytes) {
  using Phases = async_detail::BlockPhases;
  return Phases::change(barrier_native_handle(self), Phases::arrivals(count) + Phases::bytes(bytes));
}

HIPIFY_ASYNC_FUNCTION void barrier_expect_tx(barrier<thread_scope_block>& self, ptrdiff_t bytes) {
  barrier_arrive_tx(self, 0, bytes);
}

template <class T, size_t Alignment>
HIPIFY_ASYNC_FUNCTION async_contract_fulfillment memcpy_async_tx(T* destination, const T* source,
                                                                 aligned_size_t<Alignment> size,
                                                                 barrier<thread_scope_block>& self) {
  hipify::memcpy_async(destination, source, size, self);
  barrier_expect_tx(self, -ptrdiff_t(size.value));
  return async_contract_fulfillment::async;
}

namespace device_std {
template <class Completion = async_detail::NoCompletion>
struct barrier : hipify::barrier<thread_scope_system, Completion> {
  HIPIFY_ASYNC_FUNCTION constexpr barrier(ptrdiff_t expected, Completion completion = Completion())
      : hipify::barrier<thread_scope_system, Completion>(expected, static_cast<Completion&&>(completion)) {}
};
}  // namespace device_std

namespace device {
using hipify::barrier_arrive_tx;
using hipify::barrier_expect_tx;
using hipify::barrier_native_handle;
using hipify::memcpy_async_tx;
}  // namespace device

}  // namespace hipify

#else

#include <cuda/barrier>

namespace hipify {
using ::cuda::aligned_size_t;
using ::cuda::async_contract_fulfillment;
using ::cuda::barrier;
using ::cuda::memcpy_async;
#if defined(__CUDACC__)
namespace device = ::cuda::device;
#endif
}  // namespace hipify

#endif
