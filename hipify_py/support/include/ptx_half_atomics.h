// PTX's atomic addition of 16-bit floating-point numbers, and of pairs of them.
#pragma once

#include "ptx_float.h"
#include "ptx_memory.h"

#ifdef __HIP__
namespace hipify {
namespace ptx {

template <class T>
HIPIFY_PTX_FUNCTION Register<T> atom_add_halves(Address address, Register<T> value, Flags flags = 0) {
  return atom_change<Register<T>>(address, [=](Register<T> old) { return ptx::add<T>(old, value); }, flags);
}

}  // namespace ptx
}  // namespace hipify
#endif
