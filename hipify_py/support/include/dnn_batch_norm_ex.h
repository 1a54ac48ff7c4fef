// Batch normalisation fused with an addition and an activation, as separate MIOpen calls.
#pragma once

#include "dnn_activation.h"
#include "dnn_batch_norm.h"

namespace hipify {
namespace dnn {

enum batch_norm_ops_t { ops_bn, ops_bn_activation, ops_bn_add_activation };

namespace detail {

// The adapters take what they need from the stream's memory pool.
inline miopenStatus_t no_space(size_t* size) {
  if (!size) return miopenStatusBadParm;
  *size = 0;
  return miopenStatusSuccess;
}

}  // namespace detail

inline miopenStatus_t batch_norm_forward_workspace_size(
    miopenHandle_t, miopenBatchNormMode_t, batch_norm_ops_t, miopenTensorDescriptor_t,
    miopenTensorDescriptor_t, miopenTensorDescriptor_t, miopenTensorDescriptor_t,
    miopenActivationDescriptor_t, size_t* size) {
  return detail::no_space(size);
}

inline miopenStatus_t batch_norm_backward_workspace_size(
    miopenHandle_t, miopenBatchNormMode_t, batch_norm_ops_t, miopenTensorDescriptor_t,
    miopenTensorDescriptor_t, miopenTensorDescriptor_t, miopenTensorDescriptor_t,
    miopenTensorDescriptor_t, miopenTensorDescriptor_t, miopenActivationDescriptor_t,
    size_t* size) {
  return detail::no_space(size);
}

inline miopenStatus_t batch_norm_reserve_size(miopenHandle_t, miopenBatchNormMode_t,
                                              batch_norm_ops_t, miopenActivationDescriptor_t,
                                              miopenTensorDescriptor_t, size_t* size) {
  return detail::no_space(size);
}

inline miopenStatus_t batch_norm_forward_training_ex(
    miopenHandle_t handle, miopenBatchNormMode_t mode, batch_norm_ops_t ops, const void* alpha,
    const void* beta, miopenTensorDescriptor_t x_desc, const void* x,
    miopenTensorDescriptor_t z_desc, const void* z, miopenTensorDescriptor_t y_desc, void* y,
    miopenTensorDescriptor_t parameter_desc, const void* scale, const void* bias,
    double average_factor, void* running_mean, void* running_variance, double epsilon,
    void* saved_mean, void* saved_inverse_variance, miopenActivationDescriptor_t activation,
    void* /*workspace*/, size_t, void* /*reserve*/, size_t) {
  detail::Steps steps(handle);
  const bool fused = ops != ops_bn;
  detail::Tensor normal = steps.tensor(y_desc, y);
  if (fused) normal = steps.temporary(normal.shape.packed());
  steps.run(batch_norm_forward_training, mode, fused ? steps.plain.alpha : alpha,
            fused ? steps.plain.beta : beta, x_desc, x, normal.desc, normal.data, parameter_desc,
            scale, bias, average_factor, running_mean, running_variance, epsilon, saved_mean,
            saved_inverse_variance);
  if (ops == ops_bn_add_activation) detail::blend(steps, {1, 1}, steps.tensor(z_desc, z), normal);
  if (fused) {
    steps.run(activation_forward, activation, alpha, normal.desc, normal.data, beta, y_desc, y);
  }
  return steps.status();
}

inline miopenStatus_t batch_norm_backward_ex(
    miopenHandle_t handle, miopenBatchNormMode_t mode, batch_norm_ops_t ops, const void* data_alpha,
    const void* data_beta, const void* parameter_alpha, const void* parameter_beta,
    miopenTensorDescriptor_t x_desc, const void* x, miopenTensorDescriptor_t y_desc, const void* y,
    miopenTensorDescriptor_t dy_desc, const void* dy, miopenTensorDescriptor_t dz_desc, void* dz,
    miopenTensorDescriptor_t dx_desc, void* dx, miopenTensorDescriptor_t parameter_desc,
    const void* scale, const void* /*bias*/, void* d_scale, void* d_bias, double epsilon,
    const void* saved_mean, const void* saved_inverse_variance,
    miopenActivationDescriptor_t activation, void* /*workspace*/, size_t, void* /*reserve*/,
    size_t) {
  detail::Steps steps(handle);
  detail::Tensor gradient = steps.tensor(dy_desc, dy);
  if (ops != ops_bn) {
    // cuDNN fuses only ReLU, whose output can stand in for the input that was not kept.
    miopenActivationMode_t kind = miopenActivationRELU;
    double coefficient;
    steps.call(get_activation, activation, &kind, nullptr, &coefficient);
    steps.require(kind == miopenActivationRELU);
    gradient = steps.temporary(gradient.shape.packed());
    steps.run(activation_backward, activation, steps.plain.alpha, y_desc, y, dy_desc, dy, y_desc, y,
              steps.plain.beta, gradient.desc, gradient.data);
  }
  if (ops == ops_bn_add_activation) detail::copy(steps, gradient, steps.tensor(dz_desc, dz));
  steps.run(batch_norm_backward, mode, data_alpha, data_beta, parameter_alpha, parameter_beta,
            x_desc, x, gradient.desc, gradient.data, dx_desc, dx, parameter_desc, scale, d_scale,
            d_bias, epsilon, saved_mean, saved_inverse_variance);
  return steps.status();
}

}  // namespace dnn
}  // namespace hipify
