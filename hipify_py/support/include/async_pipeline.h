// cuda::pipeline. On AMD each copy is done at once, so a thread's own pipeline does nothing, and
// a group's only hands its stages from producers to consumers and back.
#pragma once

#include "async_barrier.h"

#if defined(__HIP_PLATFORM_AMD__)

namespace hipify {

enum class pipeline_role { producer, consumer };

namespace async_detail {

template <thread_scope Scope>
struct Stage {
  barrier<Scope> filled, emptied;
};

// A thread's place in the ring of stages.
struct Cursor {
  uint8_t stage;
  bool parity;
  HIPIFY_ASYNC_FUNCTION void advance(uint8_t stages) {
    if (++stage == stages) stage = 0, parity = !parity;
  }
};

}  // namespace async_detail

template <thread_scope Scope, uint8_t Stages>
struct pipeline_shared_state {
  pipeline_shared_state() = default;
  pipeline_shared_state(const pipeline_shared_state&) = delete;
  pipeline_shared_state& operator=(const pipeline_shared_state&) = delete;

  // Not part of CUDA's interface.
  async_detail::Stage<Scope> stages_[Stages];
  unsigned members_;
};

template <thread_scope Scope>
class pipeline : public async_detail::AwaitsCopies {
 public:
  // Not part of CUDA's interface. Every thread of the group calls it.
  template <class Group, uint8_t Stages>
  HIPIFY_ASYNC_FUNCTION pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                                 size_t producers, size_t consumers)
      : stages_(state->stages_), members_(&state->members_), count_(Stages) {
    if (group.thread_rank() == 0) {
      for (auto& stage : state->stages_) init(&stage.filled, producers), init(&stage.emptied, consumers);
      *members_ = group.size();
    }
    group.sync();
  }
  HIPIFY_ASYNC_FUNCTION pipeline(pipeline&& other)
      : stages_(other.stages_), members_(other.members_), count_(other.count_), head_(other.head_),
        tail_(other.tail_) {
    other.members_ = nullptr;
  }
  HIPIFY_ASYNC_FUNCTION ~pipeline() {
    if (members_) quit();
  }

  // True for the last thread, after which the state is free for other uses.
  HIPIFY_ASYNC_FUNCTION bool quit() {
    async_detail::release<Scope>();
    const bool is_last = __scoped_atomic_fetch_sub(members_, 1, __ATOMIC_RELAXED, Scope) == 1;
    async_detail::acquire<Scope>();
    members_ = nullptr;
    return is_last;
  }

  HIPIFY_ASYNC_FUNCTION void producer_acquire() { stages_[head_.stage].emptied.wait_parity(head_.parity); }
  HIPIFY_ASYNC_FUNCTION void producer_commit() {
    stages_[head_.stage].filled.arrive();
    head_.advance(count_);
  }
  HIPIFY_ASYNC_FUNCTION void consumer_wait() { stages_[tail_.stage].filled.wait_parity(tail_.parity); }
  HIPIFY_ASYNC_FUNCTION void consumer_release() {
    stages_[tail_.stage].emptied.arrive();
    tail_.advance(count_);
  }
  template <class Duration>
  HIPIFY_ASYNC_FUNCTION bool consumer_wait_for(const Duration& limit) {
    return stages_[tail_.stage].filled.try_wait_parity_for(tail_.parity, limit);
  }
  template <class Time>
  HIPIFY_ASYNC_FUNCTION bool consumer_wait_until(const Time& end) {
    return stages_[tail_.stage].filled.try_wait_parity_until(tail_.parity, end);
  }

 private:
  async_detail::Stage<Scope>* stages_;
  unsigned* members_;
  uint8_t count_;
  // Producers first wait for the phase before the first, which is over.
  async_detail::Cursor head_ = {0, true}, tail_ = {0, false};
};

template <>
class pipeline<thread_scope_thread> : public async_detail::AwaitsCopies {
 public:
  pipeline() = default;
  pipeline(pipeline&&) = default;
  HIPIFY_ASYNC_FUNCTION bool quit() { return true; }
  HIPIFY_ASYNC_FUNCTION void producer_acquire() {}
  HIPIFY_ASYNC_FUNCTION void producer_commit() {}
  HIPIFY_ASYNC_FUNCTION void consumer_wait() {}
  HIPIFY_ASYNC_FUNCTION void consumer_release() {}
  template <class Duration>
  HIPIFY_ASYNC_FUNCTION bool consumer_wait_for(const Duration&) { return true; }
  template <class Time>
  HIPIFY_ASYNC_FUNCTION bool consumer_wait_until(const Time&) { return true; }
};

HIPIFY_ASYNC_FUNCTION pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, uint8_t Stages>
HIPIFY_ASYNC_FUNCTION pipeline<Scope> make_pipeline(const Group& group,
                                                    pipeline_shared_state<Scope, Stages>* state) {
  return pipeline<Scope>(group, state, group.size(), group.size());
}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPIFY_ASYNC_FUNCTION pipeline<Scope> make_pipeline(const Group& group,
                                                    pipeline_shared_state<Scope, Stages>* state,
                                                    size_t producers) {
  return pipeline<Scope>(group, state, producers, group.size() - producers);
}

template <class Group, thread_scope Scope, uint8_t Stages>
HIPIFY_ASYNC_FUNCTION pipeline<Scope> make_pipeline(const Group& group,
                                                    pipeline_shared_state<Scope, Stages>* state,
                                                    pipeline_role role) {
  if (group.thread_rank() == 0) state->members_ = 0;
  group.sync();
  __scoped_atomic_fetch_add(&state->members_, role == pipeline_role::producer, __ATOMIC_RELAXED, Scope);
  group.sync();
  return hipify::make_pipeline(group, state, size_t(group.thread_rank() == 0 ? state->members_ : 0));
}

template <uint8_t Prior>
HIPIFY_ASYNC_FUNCTION void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>&) {}

template <thread_scope Scope>
HIPIFY_ASYNC_FUNCTION void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>&) {}

}  // namespace hipify

#else

#include <cuda/pipeline>

namespace hipify {
using ::cuda::make_pipeline;
using ::cuda::memcpy_async;  // Again, for the overloads that this header adds.
using ::cuda::pipeline;
using ::cuda::pipeline_consumer_wait_prior;
using ::cuda::pipeline_producer_commit;
using ::cuda::pipeline_role;
using ::cuda::pipeline_shared_state;
}  // namespace hipify

#endif
