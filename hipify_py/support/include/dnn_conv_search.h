// Choosing a convolution algorithm and sizing its workspace.
#pragma once

#include "dnn_conv_problem.h"

namespace hipify {
namespace dnn {

// Room for this many results is enough in any direction.
inline miopenStatus_t algorithm_max_count(miopenHandle_t, int* count) {
  if (!count) return miopenStatusBadParm;
  *count = bwd_data_algo_count;
  return miopenStatusSuccess;
}

// MIOpen gives one size, which is enough for any algorithm that Find may choose.
inline miopenStatus_t forward_workspace_size(miopenHandle_t handle, miopenTensorDescriptor_t x_desc,
                                             miopenTensorDescriptor_t w_desc,
                                             miopenConvolutionDescriptor_t desc,
                                             miopenTensorDescriptor_t y_desc,
                                             miopenConvFwdAlgorithm_t, size_t* size) {
  return detail::Convolution<detail::Forward>(handle, desc, {x_desc, nullptr}, {w_desc, nullptr},
                                              {y_desc, nullptr})
      .workspace_size(size);
}

inline miopenStatus_t backward_data_workspace_size(
    miopenHandle_t handle, miopenTensorDescriptor_t w_desc, miopenTensorDescriptor_t dy_desc,
    miopenConvolutionDescriptor_t desc, miopenTensorDescriptor_t dx_desc,
    miopenConvBwdDataAlgorithm_t, size_t* size) {
  return detail::Convolution<detail::BackwardData>(handle, desc, {dy_desc, nullptr},
                                                   {w_desc, nullptr}, {dx_desc, nullptr})
      .workspace_size(size);
}

inline miopenStatus_t backward_filter_workspace_size(
    miopenHandle_t handle, miopenTensorDescriptor_t x_desc, miopenTensorDescriptor_t dy_desc,
    miopenConvolutionDescriptor_t desc, miopenTensorDescriptor_t dw_desc,
    miopenConvBwdWeightsAlgorithm_t, size_t* size) {
  return detail::Convolution<detail::BackwardFilter>(handle, desc, {dy_desc, nullptr},
                                                     {x_desc, nullptr}, {dw_desc, nullptr})
      .workspace_size(size);
}

inline miopenStatus_t find_forward(miopenHandle_t handle, miopenTensorDescriptor_t x_desc,
                                   miopenTensorDescriptor_t w_desc,
                                   miopenConvolutionDescriptor_t desc,
                                   miopenTensorDescriptor_t y_desc, int capacity, int* count,
                                   fwd_algo_perf_t* perfs) {
  return detail::Convolution<detail::Forward>(handle, desc, {x_desc, nullptr}, {w_desc, nullptr},
                                              {y_desc, nullptr})
      .find(capacity, count, perfs);
}

inline miopenStatus_t find_backward_data(miopenHandle_t handle, miopenTensorDescriptor_t w_desc,
                                         miopenTensorDescriptor_t dy_desc,
                                         miopenConvolutionDescriptor_t desc,
                                         miopenTensorDescriptor_t dx_desc, int capacity, int* count,
                                         bwd_data_algo_perf_t* perfs) {
  return detail::Convolution<detail::BackwardData>(handle, desc, {dy_desc, nullptr},
                                                   {w_desc, nullptr}, {dx_desc, nullptr})
      .find(capacity, count, perfs);
}

inline miopenStatus_t find_backward_filter(miopenHandle_t handle, miopenTensorDescriptor_t x_desc,
                                           miopenTensorDescriptor_t dy_desc,
                                           miopenConvolutionDescriptor_t desc,
                                           miopenTensorDescriptor_t dw_desc, int capacity,
                                           int* count, bwd_filter_algo_perf_t* perfs) {
  return detail::Convolution<detail::BackwardFilter>(handle, desc, {dy_desc, nullptr},
                                                     {x_desc, nullptr}, {dw_desc, nullptr})
      .find(capacity, count, perfs);
}

inline miopenStatus_t find_forward_ex(miopenHandle_t handle, miopenTensorDescriptor_t x_desc,
                                      const void* x, miopenTensorDescriptor_t w_desc, const void* w,
                                      miopenConvolutionDescriptor_t desc,
                                      miopenTensorDescriptor_t y_desc, void* y, int capacity,
                                      int* count, fwd_algo_perf_t* perfs, void* workspace,
                                      size_t workspace_size) {
  return detail::Convolution<detail::Forward>(handle, desc, {x_desc, x}, {w_desc, w}, {y_desc, y})
      .find({workspace, workspace_size}, capacity, count, perfs);
}

inline miopenStatus_t find_backward_data_ex(
    miopenHandle_t handle, miopenTensorDescriptor_t w_desc, const void* w,
    miopenTensorDescriptor_t dy_desc, const void* dy, miopenConvolutionDescriptor_t desc,
    miopenTensorDescriptor_t dx_desc, void* dx, int capacity, int* count,
    bwd_data_algo_perf_t* perfs, void* workspace, size_t workspace_size) {
  return detail::Convolution<detail::BackwardData>(handle, desc, {dy_desc, dy}, {w_desc, w},
                                                   {dx_desc, dx})
      .find({workspace, workspace_size}, capacity, count, perfs);
}

inline miopenStatus_t find_backward_filter_ex(
    miopenHandle_t handle, miopenTensorDescriptor_t x_desc, const void* x,
    miopenTensorDescriptor_t dy_desc, const void* dy, miopenConvolutionDescriptor_t desc,
    miopenTensorDescriptor_t dw_desc, void* dw, int capacity, int* count,
    bwd_filter_algo_perf_t* perfs, void* workspace, size_t workspace_size) {
  return detail::Convolution<detail::BackwardFilter>(handle, desc, {dy_desc, dy}, {x_desc, x},
                                                     {dw_desc, dw})
      .find({workspace, workspace_size}, capacity, count, perfs);
}

}  // namespace dnn
}  // namespace hipify
