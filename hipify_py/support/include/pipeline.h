// CUDA's pipeline primitives, and nvcuda::experimental::pipeline. On AMD each copy is done at once,
// so there is nothing to wait for.
#pragma once

#include "access.h"

namespace hipify {
namespace nvcuda {
namespace experimental {}
}  // namespace nvcuda
}  // namespace hipify

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)

#include <cuda_pipeline.h>
namespace hipify {
namespace nvcuda {
namespace experimental {
using namespace ::nvcuda::experimental;
}
}  // namespace nvcuda
}  // namespace hipify

#elif defined(__HIP__)

#include "async_primitives.h"

__device__ __forceinline__ void __pipeline_memcpy_async(void* to, const void* from, size_t size,
                                                        size_t zeros = 0) {
  hipify::memory::copy_padded(to, from, size, size - zeros);
}
__device__ __forceinline__ void __pipeline_commit() {}
__device__ __forceinline__ void __pipeline_wait_prior(size_t) {}
__device__ __forceinline__ void __pipeline_arrive_on(__mbarrier_t*) {}

namespace hipify {
namespace nvcuda {
namespace experimental {

class pipeline {
 public:
  pipeline() = default;
  pipeline(const pipeline&) = delete;
  pipeline& operator=(const pipeline&) = delete;

  __device__ size_t commit() { return batches_++; }
  __device__ void commit_and_wait() { commit(); }
  __device__ void wait(size_t) {}
  template <unsigned Prior>
  __device__ void wait_prior() {}
  template <class Barrier>
  __device__ void arrive_on(Barrier&) {}

 private:
  size_t batches_ = 0;
};

template <size_t Length, class T>
__device__ auto segment(T* start) -> T (*)[Length] {
  return reinterpret_cast<T(*)[Length]>(start);
}

template <class T>
__device__ void memcpy_async(T& to, const T& from, pipeline&) {
  to = from;
}

template <class T, size_t Room, size_t Present>
__device__ void memcpy_async(T (*to)[Room], const T (*from)[Present], pipeline&) {
  static_assert(Present <= Room, "the source is longer than the destination");
  for (size_t i = 0; i < Room; ++i) (*to)[i] = i < Present ? (*from)[i] : T();
}

}  // namespace experimental
}  // namespace nvcuda
}  // namespace hipify

#endif
