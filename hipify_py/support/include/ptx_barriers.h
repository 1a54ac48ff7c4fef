// PTX's barriers in memory, and its numbered barriers.
#pragma once

#include "async_numbered.h"
#include "ptx_memory.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

HIPIFY_PTX_FUNCTION void bar_arrive(uint32_t id, uint32_t threads) { numbered_barriers::arrive(id, threads); }
HIPIFY_PTX_FUNCTION void bar_sync(uint32_t id, uint32_t threads) { numbered_barriers::sync(id, threads); }
HIPIFY_PTX_FUNCTION uint32_t bar_popc(uint32_t id, uint32_t threads, bool yes) {
  return numbered_barriers::count(id, threads, yes);
}
HIPIFY_PTX_FUNCTION bool bar_or(uint32_t id, uint32_t threads, bool yes) { return bar_popc(id, threads, yes); }
HIPIFY_PTX_FUNCTION bool bar_and(uint32_t id, uint32_t threads, bool yes) { return !bar_or(id, threads, !yes); }

using Phases = async_detail::BlockPhases;

HIPIFY_PTX_FUNCTION void mbarrier_init(Address word, uint32_t expected) {
  *word.as<uint64_t>() = Phases::fresh(expected);
}
HIPIFY_PTX_FUNCTION uint64_t mbarrier_arrive(Address word, uint32_t count = 1, uint32_t bytes = 0) {
  return Phases::change(word.as<uint64_t>(), Phases::arrivals(count) + Phases::bytes(bytes));
}
HIPIFY_PTX_FUNCTION uint64_t mbarrier_arrive_drop(Address word, uint32_t count = 1, uint32_t bytes = 0) {
  return Phases::change(word.as<uint64_t>(), Phases::drops(count) + Phases::bytes(bytes));
}
HIPIFY_PTX_FUNCTION void mbarrier_expect_tx(Address word, uint32_t bytes) { mbarrier_arrive(word, 0, bytes); }
HIPIFY_PTX_FUNCTION void mbarrier_complete_tx(Address word, uint32_t bytes) {
  Phases::change(word.as<uint64_t>(), -Phases::bytes(bytes));
}
HIPIFY_PTX_FUNCTION uint32_t mbarrier_pending_count(uint64_t token) { return Phases::pending(token); }

HIPIFY_PTX_FUNCTION bool mbarrier_test_wait_parity(Address word, uint32_t parity) {
  return Phases::is_over(word.as<uint64_t>(), parity & 1);
}
HIPIFY_PTX_FUNCTION bool mbarrier_test_wait(Address word, uint64_t token) {
  return mbarrier_test_wait_parity(word, Phases::parity_of(token));
}
HIPIFY_PTX_FUNCTION bool mbarrier_try_wait_parity(Address word, uint32_t parity) {
  return async_detail::or_pause(mbarrier_test_wait_parity(word, parity));
}
HIPIFY_PTX_FUNCTION bool mbarrier_try_wait(Address word, uint64_t token) {
  return mbarrier_try_wait_parity(word, Phases::parity_of(token));
}

}  // namespace ptx
}  // namespace hipify
#endif
