// Moving values between the lanes of a whole AMD wavefront. It uses only compiler builtins, since
// HIP's own warp functions differ between releases.
#pragma once

#include <hip/hip_runtime.h>

// Lanes often hand an uninitialised variable to a shuffle that will not read it.
#if __has_attribute(maybe_undef)
#define HIPIFY_MAYBE_UNSET __attribute__((maybe_undef))
#else
#define HIPIFY_MAYBE_UNSET
#endif

namespace hipify {
namespace wavefront {

using Mask = unsigned long long;

// What CUDA's overloads make of an argument: small integers become int, and the rest stay.
template <class T, bool = __is_class(T) || __is_union(T), class = void>
struct Promotion {
  using type = T;
};
template <class T>
struct Promotion<T, false> {
  using type = decltype(+T());
};
// PyTorch's narrow floats, such as c10::BFloat16, reach those overloads as a float.
template <class T>
struct Promotion<T, true, decltype(void(typename T::from_bits_t()))> {
  using type = float;
};
template <class T>
using Promoted = typename Promotion<T>::type;

__device__ __forceinline__ unsigned lane() { return __lane_id(); }
__device__ __forceinline__ Mask votes(bool yes) { return __builtin_amdgcn_ballot_w64(yes); }

// Lanes run in step, so this only has to order memory accesses.
__device__ __forceinline__ void sync() {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "wavefront");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "wavefront");
}

// The value that lane `source` holds.
template <class T>
__device__ __forceinline__ T read(HIPIFY_MAYBE_UNSET T value, unsigned source) {
  int words[(sizeof(T) + 3) / 4] = {};
  __builtin_memcpy(words, static_cast<const void*>(__builtin_addressof(value)), sizeof(T));
#pragma unroll
  for (unsigned i = 0; i < sizeof(words) / 4; ++i)
    words[i] = __builtin_amdgcn_ds_bpermute(source * 4, words[i]);
  __builtin_memcpy(static_cast<void*>(__builtin_addressof(value)), words, sizeof(T));
  return value;
}

// The active lanes whose value has the same bits. It takes one round for each distinct value.
template <class T>
__device__ __forceinline__ Mask matches(T value) {
  static_assert(sizeof(T) <= sizeof(Mask), "a value to match has at most 64 bits");
  Mask bits = 0, found = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  for (Mask left = votes(true); left;) {
    const Mask same = votes(bits == read(bits, __builtin_ctzll(left)));
    found = same >> lane() & 1 ? same : found;
    left &= ~same;
  }
  return found;
}

// Folds the values of `members`, which are active and include the caller, and gives each the
// result. Every lane points at a lower member, and each round doubles the distance.
template <class T, class Operation>
__device__ __forceinline__ T fold(Mask members, int lanes, T value, Operation operation) {
  const Mask lower = members & ((Mask(1) << lane()) - 1);
  int link = lower ? 63 - __builtin_clzll(lower) : -1;
  for (int reach = 1; reach < lanes; reach *= 2) {
    const unsigned source = link < 0 ? lane() : link;
    const T other = read(value, source);
    value = link < 0 ? value : operation(other, value);
    link = read(link, source);
  }
  return read(value, 63 - __builtin_clzll(members));
}

struct Add {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return T(unsigned(a) + unsigned(b));
  }
};
struct Min {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return b < a ? b : a;
  }
};
struct Max {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};
struct And {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a & b; }
};
struct Or {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a | b; }
};
struct Xor {
  __device__ unsigned operator()(unsigned a, unsigned b) const { return a ^ b; }
};

}  // namespace wavefront
}  // namespace hipify
