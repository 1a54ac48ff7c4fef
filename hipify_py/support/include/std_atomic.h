// cuda::atomic and cuda::atomic_ref, with their memory orders and thread scopes.
#pragma once

#include "std_core.h"

#if defined(__HIP_PLATFORM_AMD__)

#include <atomic>
#include <type_traits>

namespace hipify {

enum thread_scope {
  thread_scope_system = __MEMORY_SCOPE_SYSTEM,
  thread_scope_device = __MEMORY_SCOPE_DEVICE,
  thread_scope_block = __MEMORY_SCOPE_WRKGRP,
  thread_scope_thread = __MEMORY_SCOPE_SINGLE,
};

namespace std_detail {

#define HIPIFY_ANYWHERE __host__ __device__
#define HIPIFY_ORDER std::memory_order order = std::memory_order_seq_cst

// The operations. `Storage::address()` says where the value is.
template <class T, thread_scope Scope, class Storage>
struct Atomic : Storage {
  static_assert(sizeof(T) <= 8, "AMD GPUs have atomics of at most 8 bytes");
  using Storage::Storage;
  using value_type = T;
  using difference_type = std::conditional_t<std::is_pointer<T>::value, std::ptrdiff_t, T>;
  static constexpr bool is_always_lock_free = true;

  HIPIFY_ANYWHERE bool is_lock_free() const volatile { return true; }

  HIPIFY_ANYWHERE T load(HIPIFY_ORDER) const volatile {
    T value;
    __scoped_atomic_load(this->address(), &value, int(order), Scope);
    return value;
  }
  HIPIFY_ANYWHERE void store(T value, HIPIFY_ORDER) const volatile {
    __scoped_atomic_store(this->address(), &value, int(order), Scope);
  }
  HIPIFY_ANYWHERE T exchange(T value, HIPIFY_ORDER) const volatile {
    T old;
    __scoped_atomic_exchange(this->address(), &value, &old, int(order), Scope);
    return old;
  }

  HIPIFY_ANYWHERE bool compare_exchange_strong(T& expected, T value, std::memory_order success,
                                               std::memory_order failure) const volatile {
    return __scoped_atomic_compare_exchange(this->address(), &expected, &value, false,
                                            int(success), int(failure), Scope);
  }
  HIPIFY_ANYWHERE bool compare_exchange_strong(T& expected, T value, HIPIFY_ORDER) const volatile {
    const auto without_release = order == std::memory_order_acq_rel   ? std::memory_order_acquire
                                 : order == std::memory_order_release ? std::memory_order_relaxed
                                                                      : order;
    return compare_exchange_strong(expected, value, order, without_release);
  }
  template <class... Orders>
  HIPIFY_ANYWHERE bool compare_exchange_weak(T& expected, T value, Orders... orders) const volatile {
    return compare_exchange_strong(expected, value, orders...);
  }

  HIPIFY_ANYWHERE T fetch_add(difference_type n, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_add(this->address(), in_bytes(n), int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_sub(difference_type n, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_sub(this->address(), in_bytes(n), int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_and(T bits, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_and(this->address(), bits, int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_or(T bits, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_or(this->address(), bits, int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_xor(T bits, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_xor(this->address(), bits, int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_min(T value, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_min(this->address(), value, int(order), Scope);
  }
  HIPIFY_ANYWHERE T fetch_max(T value, HIPIFY_ORDER) const volatile {
    return __scoped_atomic_fetch_max(this->address(), value, int(order), Scope);
  }

  HIPIFY_ANYWHERE operator T() const volatile { return load(); }
  HIPIFY_ANYWHERE T operator+=(difference_type n) const volatile { return fetch_add(n) + n; }
  HIPIFY_ANYWHERE T operator-=(difference_type n) const volatile { return fetch_sub(n) - n; }
  HIPIFY_ANYWHERE T operator&=(T bits) const volatile { return fetch_and(bits) & bits; }
  HIPIFY_ANYWHERE T operator|=(T bits) const volatile { return fetch_or(bits) | bits; }
  HIPIFY_ANYWHERE T operator^=(T bits) const volatile { return fetch_xor(bits) ^ bits; }
  HIPIFY_ANYWHERE T operator++() const volatile { return *this += 1; }
  HIPIFY_ANYWHERE T operator--() const volatile { return *this -= 1; }
  HIPIFY_ANYWHERE T operator++(int) const volatile { return fetch_add(1); }
  HIPIFY_ANYWHERE T operator--(int) const volatile { return fetch_sub(1); }

  // Waiting polls, so there is nobody to wake.
  HIPIFY_ANYWHERE void wait(T old, HIPIFY_ORDER) const volatile {
    for (T now = load(order); has_same_bytes(now, old);) now = load(order);
  }
  HIPIFY_ANYWHERE void notify_one() const volatile {}
  HIPIFY_ANYWHERE void notify_all() const volatile {}

 private:
  // The builtins count a pointer's steps in bytes.
  HIPIFY_ANYWHERE static difference_type in_bytes(difference_type n) {
    return std::is_pointer<T>::value ? difference_type(n * sizeof(std::remove_pointer_t<T>)) : n;
  }
  HIPIFY_ANYWHERE static bool has_same_bytes(const T& a, const T& b) {
    unsigned long long first = 0, second = 0;
    __builtin_memcpy(&first, &a, sizeof(T));
    __builtin_memcpy(&second, &b, sizeof(T));
    return first == second;
  }
};

template <class T>
class Owned {
 public:
  Owned() = default;
  constexpr Owned(T value) : value_(value) {}
  Owned(const Owned&) = delete;
  Owned& operator=(const Owned&) = delete;

 protected:
  HIPIFY_ANYWHERE T* address() const volatile { return const_cast<T*>(&value_); }

 private:
  alignas(sizeof(T)) T value_;
};

template <class T>
class Borrowed {
 public:
  static constexpr size_t required_alignment = sizeof(T);
  constexpr explicit Borrowed(T& object) : object_(&object) {}

 protected:
  HIPIFY_ANYWHERE auto address() const volatile { return const_cast<std::remove_cv_t<T>*>(object_); }

 private:
  T* const object_;
};

#undef HIPIFY_ANYWHERE
#undef HIPIFY_ORDER

}  // namespace std_detail

template <class T, thread_scope Scope = thread_scope_system>
struct atomic : std_detail::Atomic<T, Scope, std_detail::Owned<T>> {
  atomic() = default;
  constexpr atomic(T value) : atomic::Atomic(value) {}
  __host__ __device__ T operator=(T value) { return this->store(value), value; }
  __host__ __device__ T operator=(T value) volatile { return this->store(value), value; }
};

template <class T, thread_scope Scope = thread_scope_system>
struct atomic_ref : std_detail::Atomic<std::remove_cv_t<T>, Scope, std_detail::Borrowed<T>> {
  constexpr explicit atomic_ref(T& object) : atomic_ref::Atomic(object) {}
  __host__ __device__ T operator=(T value) const { return this->store(value), value; }
};

// HIP's fences are sequentially consistent, which includes every weaker order.
__host__ __device__ inline void atomic_thread_fence(std::memory_order order,
                                                    thread_scope scope = thread_scope_system) {
  if (order == std::memory_order_relaxed) return;
#if defined(__HIP_DEVICE_COMPILE__)
  if (scope == thread_scope_system) __threadfence_system();
  else if (scope == thread_scope_device) __threadfence();
  else __threadfence_block();
#else
  (void)scope;
  __atomic_thread_fence(int(order));
#endif
}

namespace device_std {
using ::hipify::atomic;
using ::hipify::atomic_ref;
using ::hipify::atomic_thread_fence;
}  // namespace device_std

}  // namespace hipify

#else

#include <cuda/atomic>

namespace hipify {
using ::cuda::atomic;
using ::cuda::atomic_ref;
using ::cuda::atomic_thread_fence;
using ::cuda::thread_scope;
using ::cuda::thread_scope_block;
using ::cuda::thread_scope_device;
using ::cuda::thread_scope_system;
using ::cuda::thread_scope_thread;
}  // namespace hipify

#endif

namespace hipify {
using device_std::memory_order;
using device_std::memory_order_acq_rel;
using device_std::memory_order_acquire;
using device_std::memory_order_consume;
using device_std::memory_order_relaxed;
using device_std::memory_order_release;
using device_std::memory_order_seq_cst;
}  // namespace hipify
