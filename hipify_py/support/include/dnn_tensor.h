// Tensor and filter descriptors. MIOpen keeps a layout only as strides.
#pragma once

#include "dnn_shape.h"

namespace hipify {
namespace dnn {

inline miopenStatus_t set_tensor_nd(miopenTensorDescriptor_t desc, miopenTensorLayout_t format,
                                    miopenDataType_t type, int rank, const int* dims) {
  if (rank < 1 || !dims) return miopenStatusBadParm;
  if (rank > HIPIFY_DNN_DIM_MAX || (format != miopenTensorNCHW && format != miopenTensorNHWC)) {
    return miopenStatusUnsupportedOp;
  }
  detail::Shape shape{type, rank, {}, {}};
  std::copy_n(dims, rank, shape.dims);
  shape = shape.packed(format == miopenTensorNHWC ? detail::Layout::channels_last
                                                  : detail::Layout::channels_first);
  return miopenSetTensorDescriptor(desc, type, rank, shape.dims, shape.strides);
}

inline miopenStatus_t set_tensor_4d(miopenTensorDescriptor_t desc, miopenTensorLayout_t format,
                                    miopenDataType_t type, int n, int c, int h, int w) {
  const int dims[] = {n, c, h, w};
  return set_tensor_nd(desc, format, type, 4, dims);
}

inline miopenStatus_t set_filter_nd(miopenTensorDescriptor_t desc, miopenDataType_t type,
                                    miopenTensorLayout_t format, int rank, const int* dims) {
  return set_tensor_nd(desc, format, type, rank, dims);
}

inline miopenStatus_t set_filter_4d(miopenTensorDescriptor_t desc, miopenDataType_t type,
                                    miopenTensorLayout_t format, int k, int c, int h, int w) {
  return set_tensor_4d(desc, format, type, k, c, h, w);
}

// MIOpen's getter has no capacity, and would write past short arrays.
inline miopenStatus_t get_tensor_nd(miopenTensorDescriptor_t desc, int capacity,
                                    miopenDataType_t* type, int* rank, int* dims, int* strides) {
  detail::Shape shape;
  const miopenStatus_t status = detail::read_shape(desc, &shape);
  if (status != miopenStatusSuccess) return status;
  if (type) *type = shape.type;
  if (rank) *rank = shape.rank;
  if (dims) std::copy_n(shape.dims, std::min(capacity, shape.rank), dims);
  if (strides) std::copy_n(shape.strides, std::min(capacity, shape.rank), strides);
  return status;
}

inline miopenStatus_t get_filter_nd(miopenTensorDescriptor_t desc, int capacity,
                                    miopenDataType_t* type, miopenTensorLayout_t* format,
                                    int* rank, int* dims) {
  detail::Shape shape;
  const miopenStatus_t status = detail::read_shape(desc, &shape);
  if (status != miopenStatusSuccess) return status;
  if (format) *format = shape == shape.packed() ? miopenTensorNCHW : miopenTensorNHWC;
  return get_tensor_nd(desc, capacity, type, rank, dims, nullptr);
}

inline miopenStatus_t get_filter_4d(miopenTensorDescriptor_t desc, miopenDataType_t* type,
                                    miopenTensorLayout_t* format, int* k, int* c, int* h, int* w) {
  int dims[] = {1, 1, 1, 1};
  const miopenStatus_t status = get_filter_nd(desc, 4, type, format, nullptr, dims);
  int* const outputs[] = {k, c, h, w};
  for (int i = 0; i < 4 && status == miopenStatusSuccess; ++i) {
    if (outputs[i]) *outputs[i] = dims[i];
  }
  return status;
}

}  // namespace dnn
}  // namespace hipify
