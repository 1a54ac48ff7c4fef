// Kernels on the rows of a matrix of float, c10::Half or c10::BFloat16.
#pragma once

#include <ATen/cuda/Atomic.cuh>
#include <ATen/native/cuda/block_reduce.cuh>

constexpr int kThreads = 96;
constexpr int kWarps = kThreads / C10_WARP_SIZE;

// Takes each row's mean from it. One block for a row.
template <class T>
__global__ void center_rows(const T* x, T* y, int columns) {
  __shared__ float partial[kWarps];
  __shared__ float mean;
  x += blockIdx.x * columns;
  y += blockIdx.x * columns;
  float sum = 0;
  for (int i = threadIdx.x; i < columns; i += kThreads) sum += x[i];
  sum = at::native::cuda_utils::BlockReduceSum(sum, partial);
  if (threadIdx.x == 0) mean = sum / columns;
  __syncthreads();
  for (int i = threadIdx.x; i < columns; i += kThreads) y[i] = x[i] - mean;
}

// Running sums along each row. One warp for a row.
template <class T>
__global__ void cumsum_rows(const T* x, T* y, int rows, int columns) {
  const int row = blockIdx.x * kWarps + threadIdx.x / C10_WARP_SIZE;
  const int lane = threadIdx.x % C10_WARP_SIZE;
  if (row >= rows) return;
  float carried = 0;
  for (int first = 0; first < columns; first += C10_WARP_SIZE) {
    const int column = first + lane;
    float sum = column < columns ? static_cast<float>(x[row * columns + column]) : 0.0f;
    for (int distance = 1; distance < C10_WARP_SIZE; distance *= 2) {
      const float below = __shfl_up_sync(0xffffffff, sum, distance);
      if (lane >= distance) sum += below;
    }
    sum += carried;
    if (column < columns) y[row * columns + column] = sum;
    carried = WARP_SHFL(sum, 31);
  }
}

// totals[index[row]] += x[row]. One block for a row.
template <class T>
__global__ void add_rows_at(T* totals, const int64_t* index, const T* x, int columns) {
  T* total = totals + __ldg(index + blockIdx.x) * columns;
  for (int i = threadIdx.x; i < columns; i += kThreads) gpuAtomicAdd(total + i, x[blockIdx.x * columns + i]);
}
