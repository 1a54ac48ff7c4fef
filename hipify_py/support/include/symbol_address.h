// Some CUDA calls take a device variable or its address, where HIP takes only the address.
#pragma once

#include <hip/hip_runtime.h>

namespace hipify {

inline const void *symbol_address(const void *address) { return address; }

template <typename T> const void *symbol_address(const T &variable) {
  return (const void *)&variable;
}

template <typename T> const T *texture_address(const T &texture) { return &texture; }

template <typename T> T *texture_address(T *const &address) { return address; }

}  // namespace hipify
