// __ldg for c10::Half, which PyTorch declares only on NVIDIA.
#pragma once

#include <hip/hip_runtime.h>

#ifdef __HIP__
// A template, so that an overload of the project's wins. It knows the type by a member, and so
// needs none of PyTorch's headers.
template <class T, class = typename T::from_bits_t>
__device__ __forceinline__ T __ldg(const T* address) {
  return *address;
}
#endif
