// Moving values between the lanes of a whole AMD wavefront. It uses only compiler builtins, since
// HIP's own warp functions differ between releases.
#ifndef HIPIFY_SUPPORT_WAVEFRONT_H
#define HIPIFY_SUPPORT_WAVEFRONT_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Add) HIPIFY_M(And) HIPIFY_M(Mask) HIPIFY_M(Max) HIPIFY_M(Min) HIPIFY_M(Operation) HIPIFY_M(Or)
HIPIFY_M(Promoted) HIPIFY_M(Promotion) HIPIFY_M(T) HIPIFY_M(Xor) HIPIFY_M(__lane_id) HIPIFY_M(a) HIPIFY_M(always_inline)
HIPIFY_M(b) HIPIFY_M(bits) HIPIFY_M(device) HIPIFY_M(fold) HIPIFY_M(found) HIPIFY_M(hipify) HIPIFY_M(i) HIPIFY_M(int)
HIPIFY_M(lane) HIPIFY_M(lanes) HIPIFY_M(left) HIPIFY_M(link) HIPIFY_M(long) HIPIFY_M(lower) HIPIFY_M(matches)
HIPIFY_M(members) HIPIFY_M(operation) HIPIFY_M(other) HIPIFY_M(reach) HIPIFY_M(read) HIPIFY_M(same) HIPIFY_M(source)
HIPIFY_M(sync) HIPIFY_M(type) HIPIFY_M(unsigned) HIPIFY_M(value) HIPIFY_M(votes) HIPIFY_M(wavefront) HIPIFY_M(words)
HIPIFY_M(yes)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Add
#undef And
#undef Mask
#undef Max
#undef Min
#undef Operation
#undef Or
#undef Promoted
#undef Promotion
#undef T
#undef Xor
#undef __lane_id
#undef a
#undef always_inline
#undef b
#undef bits
#undef device
#undef fold
#undef found
#undef hipify
#undef i
#undef int
#undef lane
#undef lanes
#undef left
#undef link
#undef long
#undef lower
#undef matches
#undef members
#undef operation
#undef other
#undef reach
#undef read
#undef same
#undef source
#undef sync
#undef type
#undef unsigned
#undef value
#undef votes
#undef wavefront
#undef words
#undef yes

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
template <class T, bool = __is_class(T) || __is_union(T)>
struct Promotion {
  using type = T;
};
template <class T>
struct Promotion<T, false> {
  using type = decltype(+T());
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

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Add) HIPIFY_M(And) HIPIFY_M(Mask) HIPIFY_M(Max) HIPIFY_M(Min) HIPIFY_M(Operation) HIPIFY_M(Or)
HIPIFY_M(Promoted) HIPIFY_M(Promotion) HIPIFY_M(T) HIPIFY_M(Xor) HIPIFY_M(__lane_id) HIPIFY_M(a) HIPIFY_M(always_inline)
HIPIFY_M(b) HIPIFY_M(bits) HIPIFY_M(device) HIPIFY_M(fold) HIPIFY_M(found) HIPIFY_M(hipify) HIPIFY_M(i) HIPIFY_M(int)
HIPIFY_M(lane) HIPIFY_M(lanes) HIPIFY_M(left) HIPIFY_M(link) HIPIFY_M(long) HIPIFY_M(lower) HIPIFY_M(matches)
HIPIFY_M(members) HIPIFY_M(operation) HIPIFY_M(other) HIPIFY_M(reach) HIPIFY_M(read) HIPIFY_M(same) HIPIFY_M(source)
HIPIFY_M(sync) HIPIFY_M(type) HIPIFY_M(unsigned) HIPIFY_M(value) HIPIFY_M(votes) HIPIFY_M(wavefront) HIPIFY_M(words)
HIPIFY_M(yes)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_WAVEFRONT_H
