// Runs of elements that one instruction loads or stores.
#pragma once

#include <cuda_runtime.h>

#include <cstdint>

namespace kernels {
namespace {

constexpr int kVectorBytes = 16;

template <typename T>
constexpr int kVectorWidth = kVectorBytes / sizeof(T);

template <typename T, int kWidth>
struct alignas(kWidth * sizeof(T) < kVectorBytes ? kWidth * sizeof(T) : kVectorBytes) Pack {
  T at[kWidth];
};

template <int kWidth, typename T>
__device__ __forceinline__ Pack<T, kWidth> load(const T* from) {
  return *reinterpret_cast<const Pack<T, kWidth>*>(from);
}

template <int kWidth, typename T>
__device__ __forceinline__ void store(T* to, const float* values) {
  Pack<T, kWidth> pack;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) pack.at[i] = T(values[i]);
  *reinterpret_cast<Pack<T, kWidth>*>(to) = pack;
}

// How PTX names a place in shared memory.
__device__ __forceinline__ unsigned shared_address(const void* pointer) {
  return unsigned(__cvta_generic_to_shared(pointer));
}

// Bytes since the last 16-byte boundary.
__host__ __device__ __forceinline__ unsigned misalignment(const void* pointer) {
  return reinterpret_cast<uintptr_t>(pointer) % kVectorBytes;
}

template <typename T>
__device__ __forceinline__ unsigned elements_before_vector(const T* pointer) {
  return (kVectorBytes - misalignment(pointer)) % kVectorBytes / sizeof(T);
}

}  // namespace
}  // namespace kernels
