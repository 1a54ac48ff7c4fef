// PTX's extended-precision arithmetic.
#pragma once

#include "ptx_integer.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

// a + b + carry_in. The carry out goes to `carry_out`, if that is given.
template <class T>
HIPIFY_PTX_FUNCTION T add_carry(T a, T b, bool carry_in, bool* carry_out = nullptr) {
  Unsigned<T> sum;
  const bool first = __builtin_add_overflow(Unsigned<T>(a), Unsigned<T>(b), &sum);
  const bool second = __builtin_add_overflow(sum, Unsigned<T>(carry_in), &sum);
  if (carry_out) *carry_out = first | second;
  return T(sum);
}

// As in NVIDIA's hardware, a subtraction sets the flag when it does not borrow.
template <class T>
HIPIFY_PTX_FUNCTION T sub_carry(T a, T b, bool carry_in, bool* carry_out = nullptr) {
  return add_carry<T>(a, ~b, carry_in, carry_out);
}

// The thread's carry flag between asm statements. AMD GPUs have no thread-local variables, so it
// takes 1 KiB of shared memory where it is read.
static HIPIFY_PTX_FUNCTION bool& saved_carry() {
  __shared__ bool flags[1024];
  return flags[thread_in_block()];
}

}  // namespace ptx
}  // namespace hipify
#endif
