// Reading and writing the elements of a tensor, on the device or on the host.
#pragma once

#if defined(__HIP__)
#include <hip/hip_runtime.h>
#endif
#include <hip/hip_runtime_api.h>

#include <cmath>
#include <cstdint>

#include "dnn_shape.h"

namespace hipify {
namespace dnn {
namespace detail {

// Zero for a type that our kernels do not read.
inline size_t element_size(miopenDataType_t type) {
  if (type == miopenDouble) return 8;
  if (type == miopenFloat || type == miopenInt32) return 4;
  if (type == miopenHalf || type == miopenBFloat16) return 2;
  return type == miopenInt8 ? 1 : 0;
}

template <class To, class From>
__host__ __device__ To same_bits(From value) {
  To result;
  __builtin_memcpy(&result, &value, sizeof result);
  return result;
}

// These go by the bits, since a host compiler may have no 16-bit types.
__host__ __device__ inline float from_half(uint32_t bits) {
  const uint32_t rest = bits & 0x7fff, bias = rest >= 0x7c00 ? 0x70000000 : 0x38000000;
  const float size = rest < 0x400 ? rest / 16777216.0f : same_bits<float>((rest << 13) + bias);
  return bits & 0x8000 ? -size : size;
}

__host__ __device__ inline uint32_t to_half(float value) {
  const uint32_t bits = same_bits<uint32_t>(value), rest = bits & 0x7fffffff;
  const uint32_t sign = bits >> 16 & 0x8000;
  if (rest >= 0x477ff000) return rest > 0x7f800000 ? 0x7fff : sign | 0x7c00;
  if (rest >= 0x38800000) return sign | (rest - 0x38000000 + 0xfff + (rest >> 13 & 1)) >> 13;
  return sign | static_cast<uint32_t>(std::rint(std::fabs(value) * 16777216.0f));
}

__host__ __device__ inline uint32_t to_bfloat16(float value) {
  const uint32_t bits = same_bits<uint32_t>(value);
  return (bits & 0x7fffffff) > 0x7f800000 ? 0x7fff : (bits + 0x7fff + (bits >> 16 & 1)) >> 16;
}

template <class Real>
__host__ __device__ int32_t saturated(Real value, int32_t most) {
  if (value >= static_cast<Real>(most)) return most;
  if (value > static_cast<Real>(-most - 1)) return static_cast<int32_t>(std::rint(value));
  return value < 0 ? -most - 1 : 0;
}

// The coordinates of an element.
struct Place {
  int at[HIPIFY_DNN_DIM_MAX];
};

struct Elements {
  void* data;
  Shape shape;

  // A dimension of length 1 is broadcast.
  __host__ __device__ size_t offset(const Place& place) const {
    size_t sum = 0;
    for (int i = 0; i < shape.rank; ++i) {
      if (shape.dims[i] != 1) sum += static_cast<size_t>(place.at[i]) * shape.strides[i];
    }
    return sum;
  }

  template <class Real>
  __host__ __device__ Real get(const Place& place) const {
    const size_t i = offset(place);
    switch (shape.type) {
      case miopenDouble: return static_cast<Real>(as<double>()[i]);
      case miopenHalf: return from_half(as<uint16_t>()[i]);
      case miopenBFloat16: return same_bits<float>(uint32_t{as<uint16_t>()[i]} << 16);
      case miopenInt8: return as<int8_t>()[i];
      case miopenInt32: return static_cast<Real>(as<int32_t>()[i]);
      default: return as<float>()[i];
    }
  }

  template <class Real>
  __host__ __device__ void set(const Place& place, Real value) const {
    const size_t i = offset(place);
    const float single = static_cast<float>(value);
    switch (shape.type) {
      case miopenDouble: as<double>()[i] = value; break;
      case miopenHalf: as<uint16_t>()[i] = static_cast<uint16_t>(to_half(single)); break;
      case miopenBFloat16: as<uint16_t>()[i] = static_cast<uint16_t>(to_bfloat16(single)); break;
      case miopenInt8: as<int8_t>()[i] = static_cast<int8_t>(saturated(value, INT8_MAX)); break;
      case miopenInt32: as<int32_t>()[i] = saturated(value, INT32_MAX); break;
      default: as<float>()[i] = single;
    }
  }

  template <class T>
  __host__ __device__ T* as() const {
    return static_cast<T*>(data);
  }
};

// The places from `first` up to `end`.
struct Box {
  int rank;
  Place first, end;

  // All of a shape.
  __host__ __device__ explicit Box(const Shape& shape) : rank(shape.rank), first(), end() {
    for (int i = 0; i < rank; ++i) end.at[i] = shape.dims[i];
  }

  __host__ __device__ void narrow(int i, int from, int to) {
    if (from > first.at[i]) first.at[i] = from;
    if (to < end.at[i]) end.at[i] = to;
  }

  // Keeps the dimensions that have length 1 in `shape` whole, and the others at `place`.
  __host__ __device__ Box& across(const Shape& shape, const Place& place) {
    for (int i = 0; i < rank; ++i) {
      if (shape.dims[i] != 1) narrow(i, place.at[i], place.at[i] + 1);
    }
    return *this;
  }

  // Visits them in the order of a packed tensor.
  template <class Visit>
  __host__ __device__ void each(Visit visit) const {
    for (int i = 0; i < rank; ++i) {
      if (first.at[i] >= end.at[i]) return;
    }
    Place place = first;
    for (int i = 0; i >= 0;) {
      visit(place);
      for (i = rank - 1; i >= 0 && ++place.at[i] == end.at[i]; --i) place.at[i] = first.at[i];
    }
  }
};

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
