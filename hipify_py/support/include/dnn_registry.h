// What the adapters remember about a MIOpen object, from its first use until it is destroyed.
#pragma once

#include <mutex>
#include <unordered_map>

namespace hipify {
namespace dnn {
namespace detail {

// There is one for each kind of state in the whole program, even across shared libraries that
// are built with hidden visibility.
#pragma GCC visibility push(default)
template <class State>
class Registry {
 public:
  // Never destroyed, because the destructors of other static objects may still need it.
  static Registry& instance() {
    static Registry* const registry = new Registry;
    return *registry;
  }

  // Runs `action` on the object's state, under a lock.
  template <class Action>
  auto with(const void* object, Action action) {
    const std::lock_guard<std::mutex> lock(mutex_);
    return action(states_[object]);
  }

  void forget(const void* object) {
    const std::lock_guard<std::mutex> lock(mutex_);
    states_.erase(object);
  }

 private:
  std::mutex mutex_;
  std::unordered_map<const void*, State> states_;
};
#pragma GCC visibility pop

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
