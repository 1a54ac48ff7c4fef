// Structured bindings of vectors. ROCm 6 keeps the elements in a union, where those cannot see them.
#pragma once

#include <hip/hip_runtime.h>

#if !defined(__HIP_PLATFORM_NVIDIA__) && HIP_VERSION_MAJOR < 7
#include <utility>

namespace std {
template <class T, unsigned n>
struct tuple_size<HIP_vector_type<T, n>> : integral_constant<size_t, n> {};
template <size_t i, class T, unsigned n>
struct tuple_element<i, HIP_vector_type<T, n>> {
  using type = T;
};
}  // namespace std

template <size_t i, class T, unsigned n>
__host__ __device__ T& get(HIP_vector_type<T, n>& vector) {
  return reinterpret_cast<T*>(&vector)[i];
}
template <size_t i, class T, unsigned n>
__host__ __device__ const T& get(const HIP_vector_type<T, n>& vector) {
  return reinterpret_cast<const T*>(&vector)[i];
}
template <size_t i, class T, unsigned n>
__host__ __device__ T&& get(HIP_vector_type<T, n>&& vector) {
  return static_cast<T&&>(get<i>(vector));
}
#endif
