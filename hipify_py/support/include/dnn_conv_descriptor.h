// Convolution descriptors. MIOpen has no compute type: it follows from the tensors.
#pragma once

#include "dnn_conv_types.h"
#include "dnn_shape.h"

namespace hipify {
namespace dnn {

// MIOpen's setter resets the group count, which cuDNN lets callers set before or after.
inline miopenStatus_t set_convolution_nd(miopenConvolutionDescriptor_t desc, int rank,
                                         const int* pads, const int* strides, const int* dilations,
                                         miopenConvolutionMode_t mode, miopenDataType_t) {
  int groups = 1;
  miopenStatus_t status = miopenGetConvolutionGroupCount(desc, &groups);
  if (status != miopenStatusSuccess) return status;
  status = miopenInitConvolutionNdDescriptor(desc, rank, pads, strides, dilations, mode);
  return status == miopenStatusSuccess ? miopenSetConvolutionGroupCount(desc, groups) : status;
}

inline miopenStatus_t set_convolution_2d(miopenConvolutionDescriptor_t desc, int pad_h, int pad_w,
                                         int stride_h, int stride_w, int dilation_h, int dilation_w,
                                         miopenConvolutionMode_t mode, miopenDataType_t type) {
  const int pads[] = {pad_h, pad_w};
  const int strides[] = {stride_h, stride_w};
  const int dilations[] = {dilation_h, dilation_w};
  return set_convolution_nd(desc, 2, pads, strides, dilations, mode, type);
}

// MIOpen refuses a capacity above the descriptor's rank.
inline miopenStatus_t get_convolution_nd(miopenConvolutionDescriptor_t desc, int capacity,
                                         int* rank, int* pads, int* strides, int* dilations,
                                         miopenConvolutionMode_t* mode, miopenDataType_t* type) {
  int actual = 0;
  const miopenStatus_t status = miopenGetConvolutionSpatialDim(desc, &actual);
  if (status != miopenStatusSuccess) return status;
  if (type) *type = miopenFloat;
  return miopenGetConvolutionNdDescriptor(desc, std::min(capacity, actual), rank, pads, strides,
                                          dilations, mode);
}

inline miopenStatus_t get_convolution_2d(miopenConvolutionDescriptor_t desc, int* pad_h, int* pad_w,
                                         int* stride_h, int* stride_w, int* dilation_h,
                                         int* dilation_w, miopenConvolutionMode_t* mode,
                                         miopenDataType_t* type) {
  if (type) *type = miopenFloat;
  return miopenGetConvolutionDescriptor(desc, mode, pad_h, pad_w, stride_h, stride_w, dilation_h,
                                        dilation_w);
}

inline miopenStatus_t get_convolution_nd_output_dim(miopenConvolutionDescriptor_t desc,
                                                    miopenTensorDescriptor_t x_desc,
                                                    miopenTensorDescriptor_t w_desc, int capacity,
                                                    int* dims) {
  int rank = 0, all[HIPIFY_DNN_DIM_MAX] = {};
  const miopenStatus_t status =
      miopenGetConvolutionNdForwardOutputDim(desc, x_desc, w_desc, &rank, all);
  if (status == miopenStatusSuccess) std::copy_n(all, std::min(capacity, rank), dims);
  return status;
}

// A preference for Tensor Cores, which MIOpen has no use for.
inline miopenStatus_t set_convolution_math_type(miopenConvolutionDescriptor_t desc, math_type_t) {
  return desc ? miopenStatusSuccess : miopenStatusBadParm;
}

inline miopenStatus_t get_convolution_math_type(miopenConvolutionDescriptor_t desc,
                                                math_type_t* type) {
  if (!desc || !type) return miopenStatusBadParm;
  *type = default_math;
  return miopenStatusSuccess;
}

}  // namespace dnn
}  // namespace hipify
