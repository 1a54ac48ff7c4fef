// Convolutions.
#pragma once

#include "dnn_activation.h"
#include "dnn_conv_problem.h"

namespace hipify {
namespace dnn {

inline miopenStatus_t convolution_forward(miopenHandle_t handle, const void* alpha,
                                          miopenTensorDescriptor_t x_desc, const void* x,
                                          miopenTensorDescriptor_t w_desc, const void* w,
                                          miopenConvolutionDescriptor_t desc,
                                          miopenConvFwdAlgorithm_t algorithm, void* workspace,
                                          size_t workspace_size, const void* beta,
                                          miopenTensorDescriptor_t y_desc, void* y) {
  return detail::Convolution<detail::Forward>(handle, desc, {x_desc, x}, {w_desc, w}, {y_desc, y})
      .run(alpha, algorithm, {workspace, workspace_size}, beta);
}

inline miopenStatus_t convolution_backward_data(
    miopenHandle_t handle, const void* alpha, miopenTensorDescriptor_t w_desc, const void* w,
    miopenTensorDescriptor_t dy_desc, const void* dy, miopenConvolutionDescriptor_t desc,
    miopenConvBwdDataAlgorithm_t algorithm, void* workspace, size_t workspace_size,
    const void* beta, miopenTensorDescriptor_t dx_desc, void* dx) {
  return detail::Convolution<detail::BackwardData>(handle, desc, {dy_desc, dy}, {w_desc, w},
                                                   {dx_desc, dx})
      .run(alpha, algorithm, {workspace, workspace_size}, beta);
}

inline miopenStatus_t convolution_backward_filter(
    miopenHandle_t handle, const void* alpha, miopenTensorDescriptor_t x_desc, const void* x,
    miopenTensorDescriptor_t dy_desc, const void* dy, miopenConvolutionDescriptor_t desc,
    miopenConvBwdWeightsAlgorithm_t algorithm, void* workspace, size_t workspace_size,
    const void* beta, miopenTensorDescriptor_t dw_desc, void* dw) {
  return detail::Convolution<detail::BackwardFilter>(handle, desc, {dy_desc, dy}, {x_desc, x},
                                                     {dw_desc, dw})
      .run(alpha, algorithm, {workspace, workspace_size}, beta);
}

inline miopenStatus_t convolution_backward_bias(miopenHandle_t handle, const void* alpha,
                                                miopenTensorDescriptor_t dy_desc, const void* dy,
                                                const void* beta, miopenTensorDescriptor_t db_desc,
                                                void* db) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(dy_desc, dy);
  if (!detail::miopen_takes(source)) {
    detail::sum(steps, steps.factors(alpha, beta, source), source, steps.tensor(db_desc, db));
    return steps.status();
  }
  const detail::Tensor in = detail::packed(steps, source);
  const detail::Output out(steps, steps.tensor(db_desc, db), steps.factors(alpha, beta, in));
  steps.run(miopenConvolutionBackwardBias, steps.plain.alpha, in.desc, in.data, steps.plain.beta,
            out.desc, out.data);
  return out.deliver();
}

// y = activation(alpha1 * convolution + alpha2 * z + bias). MIOpen's function of this name
// takes only ReLU, and only the few problems for which it has a fused kernel.
inline miopenStatus_t convolution_bias_activation_forward(
    miopenHandle_t handle, const void* alpha1, miopenTensorDescriptor_t x_desc, const void* x,
    miopenTensorDescriptor_t w_desc, const void* w, miopenConvolutionDescriptor_t desc,
    miopenConvFwdAlgorithm_t algorithm, void* workspace, size_t workspace_size, const void* alpha2,
    miopenTensorDescriptor_t z_desc, const void* z, miopenTensorDescriptor_t bias_desc,
    const void* bias, miopenActivationDescriptor_t activation, miopenTensorDescriptor_t y_desc,
    void* y) {
  detail::Steps steps(handle);
  const detail::Tensor destination = steps.tensor(y_desc, y);
  const detail::Layout layout = destination.shape.nearest_layout();
  detail::Shape shape = destination.shape.packed(layout);
  if (shape.type == miopenInt8) shape.type = miopenFloat;  // Only the result is saturated.
  const detail::Tensor sum = steps.temporary(shape);
  const double scale = steps.factor(alpha1, sum), z_scale = steps.factor(alpha2, sum);
  steps.call([&] {
    return detail::Convolution<detail::Forward>(handle, desc, {x_desc, x}, {w_desc, w},
                                                {sum.desc, sum.data})
        .run({1, 0}, algorithm, {workspace, workspace_size});
  });
  detail::blend(steps, {1, scale}, steps.tensor(bias_desc, bias), sum);
  if (z_scale != 0) detail::blend(steps, {z_scale, 1}, steps.tensor(z_desc, z), sum);
  if (!detail::miopen_takes(destination)) {
    detail::activate(steps, activation, {sum}, {1, 0}, destination);
    return steps.status();
  }
  const detail::Output out(steps, destination, {1, 0}, layout);
  steps.run(miopenActivationForward, activation, steps.plain.alpha, sum.desc, sum.data,
            steps.plain.beta, out.desc, out.data);
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
