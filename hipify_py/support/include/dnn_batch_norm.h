// Batch normalisation.
#pragma once

#include "dnn_blend.h"
#include "dnn_own_batch_norm.h"

namespace hipify {
namespace dnn {
namespace detail {

// Some of MIOpen's kernels read double as float, and it has none for integers.
inline bool needs_own_batch_norm(const Tensor& x) {
  return x.shape.type == miopenDouble || x.shape.type == miopenInt8;
}

// MIOpen's per-activation parameters are always in NCHW order, which would not match those of
// another layout.
inline Tensor batch_norm_input(Steps& steps, miopenBatchNormMode_t mode, const Tensor& x) {
  steps.require(mode == miopenBNSpatial || x.shape.nearest_layout() == Layout::channels_first);
  return packed(steps, x);
}

inline miopenTensorDescriptor_t batch_norm_parameters(Steps& steps, miopenTensorDescriptor_t desc) {
  const Tensor parameters = steps.tensor(desc, nullptr);
  steps.require(parameters.shape.is_packed());
  return steps.view(parameters, parameters.shape.packed()).desc;
}

}  // namespace detail

inline miopenStatus_t batch_norm_forward_inference(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void* alpha, const void* beta,
    miopenTensorDescriptor_t x_desc, const void* x, miopenTensorDescriptor_t y_desc, void* y,
    miopenTensorDescriptor_t parameter_desc, const void* scale, const void* bias, const void* mean,
    const void* variance, double epsilon) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (detail::needs_own_batch_norm(source)) {
    detail::OwnBatchNorm(steps, source, parameter_desc)
        .infer(scale, bias, mean, variance, epsilon, steps.factors(alpha, beta, source),
               steps.tensor(y_desc, y));
    return steps.status();
  }
  const detail::Tensor in = detail::batch_norm_input(steps, mode, source);
  const detail::Output out(steps, steps.tensor(y_desc, y), steps.factors(alpha, beta, in));
  const auto parameters = detail::batch_norm_parameters(steps, parameter_desc);
  steps.run(miopenBatchNormalizationForwardInference, mode, steps.plain.alpha, steps.plain.beta,
            in.desc, in.data, out.desc, out.data, parameters,
            const_cast<void*>(scale), const_cast<void*>(bias), const_cast<void*>(mean),
            const_cast<void*>(variance), epsilon);
  return out.deliver();
}

inline miopenStatus_t batch_norm_forward_training(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void* alpha, const void* beta,
    miopenTensorDescriptor_t x_desc, const void* x, miopenTensorDescriptor_t y_desc, void* y,
    miopenTensorDescriptor_t parameter_desc, const void* scale, const void* bias,
    double average_factor, void* running_mean, void* running_variance, double epsilon,
    void* saved_mean, void* saved_inverse_variance) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (detail::needs_own_batch_norm(source)) {
    detail::OwnBatchNorm(steps, source, parameter_desc)
        .train(scale, bias, average_factor, running_mean, running_variance, epsilon, saved_mean,
               saved_inverse_variance, steps.factors(alpha, beta, source), steps.tensor(y_desc, y));
    return steps.status();
  }
  const detail::Tensor in = detail::batch_norm_input(steps, mode, source);
  const detail::Output out(steps, steps.tensor(y_desc, y), steps.factors(alpha, beta, in));
  const auto parameters = detail::batch_norm_parameters(steps, parameter_desc);
  steps.run(miopenBatchNormalizationForwardTraining, mode, steps.plain.alpha, steps.plain.beta,
            in.desc, in.data, out.desc, out.data, parameters,
            const_cast<void*>(scale), const_cast<void*>(bias), average_factor, running_mean,
            running_variance, epsilon, saved_mean, saved_inverse_variance);
  return out.deliver();
}

inline miopenStatus_t batch_norm_backward(
    miopenHandle_t handle, miopenBatchNormMode_t mode, const void* data_alpha,
    const void* data_beta, const void* parameter_alpha, const void* parameter_beta,
    miopenTensorDescriptor_t x_desc, const void* x, miopenTensorDescriptor_t dy_desc,
    const void* dy, miopenTensorDescriptor_t dx_desc, void* dx,
    miopenTensorDescriptor_t parameter_desc, const void* scale, void* d_scale, void* d_bias,
    double epsilon, const void* saved_mean, const void* saved_inverse_variance) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (detail::needs_own_batch_norm(source)) {
    detail::OwnBatchNorm(steps, source, parameter_desc)
        .backward(steps.tensor(dy_desc, dy), scale, epsilon, saved_mean, saved_inverse_variance,
                  steps.factors(data_alpha, data_beta, source), steps.tensor(dx_desc, dx),
                  steps.factors(parameter_alpha, parameter_beta, source), d_scale, d_bias);
    return steps.status();
  }
  const detail::Tensor in = detail::batch_norm_input(steps, mode, source);
  const detail::Tensor gradient = detail::packed(steps, steps.tensor(dy_desc, dy));
  const detail::Output out(steps, steps.tensor(dx_desc, dx),
                           steps.factors(data_alpha, data_beta, in));
  const auto parameters = detail::batch_norm_parameters(steps, parameter_desc);
  const detail::Factors factors = steps.factors(parameter_alpha, parameter_beta, in);
  const detail::Output scale_out(steps, steps.tensor(parameters, d_scale), factors);
  const detail::Output bias_out(steps, steps.tensor(parameters, d_bias), factors);
  steps.run(miopenBatchNormalizationBackward, mode, steps.plain.alpha, steps.plain.beta,
            steps.plain.alpha, steps.plain.beta, in.desc, in.data, gradient.desc, gradient.data,
            out.desc, out.data, parameters, scale, scale_out.data, bias_out.data, epsilon,
            saved_mean, saved_inverse_variance);
  scale_out.deliver();
  bias_out.deliver();
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
