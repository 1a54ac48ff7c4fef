// Loads and stores of any type on AMD, with a choice of how they use the caches.
#pragma once

#include <hip/hip_runtime.h>
#include <stdint.h>

#ifdef __HIP__
namespace hipify {
namespace memory {

// A volatile access goes past the caches that other compute units cannot see.
enum class Caching { cached, streaming, coherent };

template <int kBytes>
struct Word {
  typedef uint32_t type __attribute__((ext_vector_type(kBytes / 4), may_alias));
};
#define HIPIFY_WORD(Integer)                         \
  template <>                                        \
  struct Word<sizeof(Integer)> {                     \
    typedef Integer type __attribute__((may_alias)); \
  };
HIPIFY_WORD(uint8_t)
HIPIFY_WORD(uint16_t)
HIPIFY_WORD(uint32_t)
HIPIFY_WORD(uint64_t)
#undef HIPIFY_WORD

template <class T>
__device__ __forceinline__ T read(const T* address, Caching caching) {
  typedef typename Word<alignof(T)>::type Part;
  const Part* parts = reinterpret_cast<const Part*>(address);
  T value;
#pragma unroll
  for (unsigned i = 0; i < sizeof(T) / sizeof(Part); ++i) {
    const Part part = caching == Caching::streaming  ? __builtin_nontemporal_load(parts + i)
                      : caching == Caching::coherent ? Part(static_cast<const volatile Part*>(parts)[i])
                                                     : parts[i];
    reinterpret_cast<Part*>(__builtin_addressof(value))[i] = part;
  }
  return value;
}

template <class T>
__device__ __forceinline__ void write(T* address, const T& value, Caching caching) {
  typedef typename Word<alignof(T)>::type Part;
  Part* parts = reinterpret_cast<Part*>(address);
#pragma unroll
  for (unsigned i = 0; i < sizeof(T) / sizeof(Part); ++i) {
    const Part part = reinterpret_cast<const Part*>(__builtin_addressof(value))[i];
    if (caching == Caching::streaming) __builtin_nontemporal_store(part, parts + i);
    if (caching == Caching::coherent) static_cast<volatile Part*>(parts)[i] = part;
    if (caching == Caching::cached) parts[i] = part;
  }
}

template <int kBytes>
__device__ __forceinline__ void copy_or_clear(void* to, const void* from, bool copies) {
  typedef typename Word<kBytes>::type Whole;
  *static_cast<Whole*>(to) = copies ? *static_cast<const Whole*>(from) : Whole(0);
}

// Copies `present` bytes, and fills the rest of `size` with zeros. Both ends are aligned to `size`,
// which is 4, 8 or 16.
__device__ __forceinline__ void copy_padded(void* to, const void* from, size_t size, size_t present) {
  if (size == 16) copy_or_clear<16>(to, from, present >= size);
  if (size == 8) copy_or_clear<8>(to, from, present >= size);
  if (size == 4) copy_or_clear<4>(to, from, present >= size);
  // Masked copies are of all or nothing, and clang then drops this loop.
#pragma nounroll
  for (size_t i = 0; present < size && i < present; ++i) static_cast<char*>(to)[i] = static_cast<const char*>(from)[i];
}

}  // namespace memory
}  // namespace hipify
#endif
