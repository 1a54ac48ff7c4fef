// What CUDA's vectors, dim3 and built-in indices do by themselves, for values of any type.
#pragma once

#include <hip/hip_runtime.h>

#include <type_traits>

namespace hipify {

#ifdef __HIP_PLATFORM_NVIDIA__
using Index = uint3;
using Shape = dim3;
#else
// HIP's uint3 and dim3 do not convert to each other.
struct Index : uint3 {
  __host__ __device__ Index(unsigned x, unsigned y, unsigned z) : uint3(x, y, z) {}
  __host__ __device__ Index(uint3 other) : uint3(other) {}
  __host__ __device__ operator dim3() const { return dim3(x, y, z); }
};
struct Shape : dim3 {
  using dim3::dim3;
  __host__ __device__ Shape(dim3 other) : dim3(other) {}
  __host__ __device__ operator uint3() const { return uint3(x, y, z); }
};
#endif

template <class From>
__host__ __device__ inline Index as_uint3(const From& from) {
  return {from.x, from.y, from.z};
}

template <class From>
__host__ __device__ inline Shape as_dim3(const From& from) {
  return {from.x, from.y, from.z};
}

// CUDA's `Vector{value}`: a copy of a vector, or else the first element followed by zeros.
template <class Vector, class Value>
__host__ __device__ constexpr typename std::enable_if<std::is_convertible<Value, Vector>::value, Vector>::type
braced(const Value& vector) {
  return vector;
}

template <class Vector, class Value>
__host__ __device__ constexpr typename std::enable_if<!std::is_convertible<Value, Vector>::value, Vector>::type
braced(const Value& first) {
  Vector vector{};
  vector.x = first;
  return vector;
}

}  // namespace hipify
