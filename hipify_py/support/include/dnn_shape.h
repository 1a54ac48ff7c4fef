// The contents of a tensor descriptor, as a value that can be inspected and rearranged.
#pragma once

#include <miopen/miopen.h>

#include <algorithm>
#include <cstddef>

#include "dnn_limits.h"

namespace hipify {
namespace dnn {
namespace detail {

// The two packed layouts. Dimensions are always listed as N, C, then the spatial ones.
enum class Layout { channels_first, channels_last };

struct Shape {
  miopenDataType_t type = miopenFloat;
  int rank = 0;
  int dims[HIPIFY_DNN_DIM_MAX] = {};
  int strides[HIPIFY_DNN_DIM_MAX] = {};

  // The number of elements in the dimensions from `first` on.
  size_t count(int first = 0) const {
    size_t total = 1;
    for (int i = first; i < rank; ++i) total *= static_cast<size_t>(dims[i]);
    return total;
  }

  Shape packed(Layout layout = Layout::channels_first) const {
    const bool last = layout == Layout::channels_last && rank > 2;
    Shape result = *this;
    size_t stride = 1;
    for (int place = rank - 1; place >= 0; --place) {
      const int i = !last || place == 0 ? place : place == rank - 1 ? 1 : place + 1;
      result.strides[i] = static_cast<int>(stride);
      stride *= static_cast<size_t>(dims[i]);
    }
    return result;
  }

  // The stride of a dimension of length 1 places nothing, so it is not compared.
  bool is_packed(Layout layout = Layout::channels_first) const {
    const Shape wanted = packed(layout);
    for (int i = 0; i < rank; ++i) {
      if (dims[i] != 1 && strides[i] != wanted.strides[i]) return false;
    }
    return true;
  }

  Layout nearest_layout() const {
    const bool last = !is_packed() && is_packed(Layout::channels_last);
    return last ? Layout::channels_last : Layout::channels_first;
  }

  // The same elements with the channel dimension listed last.
  Shape rotated() const {
    Shape result = *this;
    if (rank > 2) {
      std::rotate(result.dims + 1, result.dims + 2, result.dims + rank);
      std::rotate(result.strides + 1, result.strides + 2, result.strides + rank);
    }
    return result;
  }

  // For a packed shape, the same elements in four dimensions: any past the second are merged.
  Shape as_4d() const {
    if (rank == 4) return *this;
    const int channels = rank > 1 ? dims[1] : 1;
    const Shape result{type, 4, {dims[0], channels, static_cast<int>(count(2)), 1}, {}};
    return result.packed();
  }

  bool operator==(const Shape& other) const {
    return type == other.type && rank == other.rank && std::equal(dims, dims + rank, other.dims) &&
           std::equal(strides, strides + rank, other.strides);
  }
};

inline miopenStatus_t read_shape(miopenTensorDescriptor_t desc, Shape* shape) {
  int rank = 0;
  const miopenStatus_t status = miopenGetTensorDescriptorSize(desc, &rank);
  if (status != miopenStatusSuccess) return status;
  if (rank > HIPIFY_DNN_DIM_MAX) return miopenStatusUnsupportedOp;
  shape->rank = rank;
  return miopenGetTensorDescriptor(desc, &shape->type, shape->dims, shape->strides);
}

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
