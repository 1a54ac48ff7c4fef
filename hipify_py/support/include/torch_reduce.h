// The reductions of at::native::cuda_utils, on warps of 32 lanes. They combine values in the order
// that PyTorch's do on NVIDIA, and as there, only the first thread gets the result.
#pragma once

#include <limits>

#include "torch_warp.h"

#if defined(__HIP__) || defined(__CUDACC__)
namespace hipify {
namespace aten {

// Which of a block's dimensions take part.
template <bool kHasRows>
struct Shape {
  __device__ static int Tid() { return (kHasRows ? threadIdx.y * blockDim.x : 0) + threadIdx.x; }
  __device__ static int Warps() { return (kHasRows ? blockDim.y : 1) * blockDim.x / 32; }
};
using Block1D = Shape<false>;
using Block2D = Shape<true>;

template <class T>
struct Shuffling {
  __device__ T warp_shfl_down(T value, int distance) const { return aten::warp_shfl_down(value, distance); }
};
template <class T>
struct Adding : Shuffling<T> {
  __device__ T combine(T own, T other) const {
    own += other;
    return own;
  }
};
template <class T>
struct Maximising : Shuffling<T> {  // A NaN wins.
  __device__ T combine(T own, T other) const { return other != other || own < other ? other : own; }
};

template <class T, class Operation>
__device__ inline T WarpReduce(T value, const Operation& operation) {
#pragma unroll
  for (int distance = 16; distance; distance /= 2)
    value = operation.combine(value, operation.warp_shfl_down(value, distance));
  return value;
}

template <class T, class Operation, class Block = Block1D>
__device__ inline T BlockReduce(T value, const Operation& operation, const T& neutral, T* of_warps) {
  const int thread = Block::Tid();
  const T of_warp = aten::WarpReduce(value, operation);
  __syncthreads();  // An earlier call may still be reading.
  if (thread % 32 == 0) of_warps[thread / 32] = of_warp;
  __syncthreads();
  if (thread >= 32) return neutral;
  return aten::WarpReduce(thread < Block::Warps() ? of_warps[thread] : neutral, operation);
}

#define HIPIFY_REDUCTION(name, Operation, neutral)                                      \
  template <class T>                                                                    \
  __device__ inline T WarpReduce##name(T value) {                                       \
    return aten::WarpReduce(value, Operation<T>());                                     \
  }                                                                                     \
  template <class T, class Block = Block1D>                                             \
  __device__ inline T BlockReduce##name(T value, T* of_warps) {                         \
    return aten::BlockReduce<T, Operation<T>, Block>(value, {}, T(neutral), of_warps); \
  }
HIPIFY_REDUCTION(Sum, Adding, 0)
HIPIFY_REDUCTION(Max, Maximising, std::numeric_limits<T>::lowest())
#undef HIPIFY_REDUCTION

}  // namespace aten
}  // namespace hipify
#endif
