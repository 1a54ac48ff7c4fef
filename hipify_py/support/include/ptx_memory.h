// PTX's loads, stores and atomics.
#pragma once

#include "access.h"
#include "ptx.h"
#include "shared_address.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

// What stands in square brackets: a pointer or a 64-bit integer, and an offset in bytes.
struct Address {
  template <class T>
  HIPIFY_PTX_FUNCTION Address(T base, int64_t offset = 0) : pointer((char*)base + offset) {}
  template <class T>
  HIPIFY_PTX_FUNCTION T* as() const { return static_cast<T*>(pointer); }
  void* pointer;
};
HIPIFY_PTX_FUNCTION Address in_shared(uint64_t address, int64_t offset = 0) {
  return cvta_shared_to_generic(address + offset);
}

constexpr Flags kOrdered = kRelaxed | kAcquire | kRelease;

HIPIFY_PTX_FUNCTION int order_of(Flags flags) {
  if (flags & kAcquire) return flags & kRelease ? __ATOMIC_ACQ_REL : __ATOMIC_ACQUIRE;
  return flags & kRelease ? __ATOMIC_RELEASE : __ATOMIC_RELAXED;
}
HIPIFY_PTX_FUNCTION int scope_of(Flags flags) {
  if (flags & kBlock) return __HIP_MEMORY_SCOPE_WORKGROUP;
  return flags & kSystem ? __HIP_MEMORY_SCOPE_SYSTEM : __HIP_MEMORY_SCOPE_AGENT;
}
HIPIFY_PTX_FUNCTION memory::Caching caching_of(Flags flags) {
  if (flags & (kVolatile | kSkipL1)) return memory::Caching::coherent;
  return flags & kStreaming ? memory::Caching::streaming : memory::Caching::cached;
}

// An ordered access is atomic for each element, and no element has more than 8 bytes.
template <class T>
using AtomicPart = typename memory::Word<(sizeof(T) < 8 ? sizeof(T) : 8)>::type;

template <class T>
HIPIFY_PTX_FUNCTION T load(Address address, Flags flags = 0) {
  if (!(flags & kOrdered)) return memory::read(address.as<T>(), caching_of(flags));
  AtomicPart<T> parts[sizeof(T) / sizeof(AtomicPart<T>)];
  AtomicPart<T>* from = address.as<AtomicPart<T>>();
  for (auto& part : parts) part = __hip_atomic_load(from++, order_of(flags), scope_of(flags));
  return __builtin_bit_cast(T, parts);
}

template <class T>
HIPIFY_PTX_FUNCTION void store(Address address, T value, Flags flags = 0) {
  if (!(flags & kOrdered)) return memory::write(address.as<T>(), value, caching_of(flags & ~kSkipL1));
  AtomicPart<T> parts[sizeof(T) / sizeof(AtomicPart<T>)];
  AtomicPart<T>* to = address.as<AtomicPart<T>>();
  __builtin_memcpy(parts, &value, sizeof(T));
  for (auto part : parts) __hip_atomic_store(to++, part, order_of(flags), scope_of(flags));
}

HIPIFY_PTX_FUNCTION void copy_now(Address to, Address from, uint32_t size, uint32_t present = 16) {
  memory::copy_padded(to.pointer, from.pointer, size, present);
}

// Each atomic gives the value that was there before.
#define HIPIFY_PTX_ATOMIC(name, builtin)                                      \
  template <class T>                                                          \
  HIPIFY_PTX_FUNCTION T name(Address address, T value, Flags flags = 0) {     \
    return builtin(address.as<T>(), value, order_of(flags), scope_of(flags)); \
  }
HIPIFY_PTX_ATOMIC(atom_add, __hip_atomic_fetch_add)
HIPIFY_PTX_ATOMIC(atom_min, __hip_atomic_fetch_min)
HIPIFY_PTX_ATOMIC(atom_max, __hip_atomic_fetch_max)
HIPIFY_PTX_ATOMIC(atom_and, __hip_atomic_fetch_and)
HIPIFY_PTX_ATOMIC(atom_or, __hip_atomic_fetch_or)
HIPIFY_PTX_ATOMIC(atom_xor, __hip_atomic_fetch_xor)
HIPIFY_PTX_ATOMIC(atom_exch, __hip_atomic_exchange)
#undef HIPIFY_PTX_ATOMIC

template <class T>
HIPIFY_PTX_FUNCTION T atom_cas(Address address, T expected, T value, Flags flags = 0) {
  __hip_atomic_compare_exchange_strong(address.as<T>(), &expected, value, order_of(flags),
                                       order_of(flags & ~kRelease), scope_of(flags));
  return expected;
}

template <class T, class Change>
HIPIFY_PTX_FUNCTION T atom_change(Address address, Change change, Flags flags) {
  T seen = load<T>(address, kRelaxed | (flags & (kBlock | kSystem))), expected;
  do {
    expected = seen;
    seen = atom_cas<T>(address, expected, change(expected), flags);
  } while (seen != expected);
  return seen;
}
template <class T>
HIPIFY_PTX_FUNCTION T atom_inc(Address address, T limit, Flags flags = 0) {
  return atom_change<T>(address, [=](T old) { return old >= limit ? 0 : old + 1; }, flags);
}
template <class T>
HIPIFY_PTX_FUNCTION T atom_dec(Address address, T limit, Flags flags = 0) {
  return atom_change<T>(address, [=](T old) { return !old || old > limit ? limit : old - 1; }, flags);
}

}  // namespace ptx
}  // namespace hipify
#endif
