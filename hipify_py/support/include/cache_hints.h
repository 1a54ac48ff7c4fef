// CUDA's loads and stores with cache hints. They keep their names, and are templates so that
// overloads of ROCm's or your own take precedence. On NVIDIA they are CUDA's own.
#pragma once

#include "access.h"

#ifdef __HIP__
#include <type_traits>

#define HIPIFY_HINTED_LOAD(name, caching)                                   \
  template <class T>                                                        \
  __device__ __forceinline__ T name(const T* address) {                     \
    return hipify::memory::read(address, hipify::memory::Caching::caching); \
  }
HIPIFY_HINTED_LOAD(__ldca, cached)
HIPIFY_HINTED_LOAD(__ldcg, coherent)
HIPIFY_HINTED_LOAD(__ldcs, streaming)
HIPIFY_HINTED_LOAD(__ldlu, streaming)
HIPIFY_HINTED_LOAD(__ldcv, coherent)
#undef HIPIFY_HINTED_LOAD

// Only the address decides the type, and the value converts to it.
#define HIPIFY_HINTED_STORE(name, caching)                                      \
  template <class T>                                                            \
  __device__ __forceinline__ void name(T* address, std::remove_cv_t<T> value) { \
    hipify::memory::write(address, value, hipify::memory::Caching::caching);    \
  }
HIPIFY_HINTED_STORE(__stwb, cached)
HIPIFY_HINTED_STORE(__stcg, cached)
HIPIFY_HINTED_STORE(__stcs, streaming)
HIPIFY_HINTED_STORE(__stwt, coherent)
#undef HIPIFY_HINTED_STORE
#endif
