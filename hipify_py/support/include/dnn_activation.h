// Activation functions.
#pragma once

#include "dnn_blend.h"
#include "dnn_own_activation.h"

namespace hipify {
namespace dnn {

// MIOpen's tanh is beta * tanh(alpha * x). Clipped ReLU and ELU take the coefficient as alpha.
inline miopenStatus_t set_activation(miopenActivationDescriptor_t desc, miopenActivationMode_t mode,
                                     miopenNanPropagation_t, double coefficient) {
  const double alpha = mode == miopenActivationTANH ? 1.0 : coefficient;
  return miopenSetActivationDescriptor(desc, mode, alpha, 1.0, 0.0);
}

inline miopenStatus_t get_activation(miopenActivationDescriptor_t desc,
                                     miopenActivationMode_t* mode, miopenNanPropagation_t* nan,
                                     double* coefficient) {
  double beta, gamma;
  if (nan) *nan = MIOPEN_PROPAGATE_NAN;
  return miopenGetActivationDescriptor(desc, mode, coefficient, &beta, &gamma);
}

inline miopenStatus_t activation_forward(miopenHandle_t handle, miopenActivationDescriptor_t desc,
                                         const void* alpha, miopenTensorDescriptor_t x_desc,
                                         const void* x, const void* beta,
                                         miopenTensorDescriptor_t y_desc, void* y) {
  detail::Steps steps(handle);
  const detail::Tensor destination = steps.tensor(y_desc, y);
  if (!detail::miopen_takes(destination)) {
    detail::activate(steps, desc, {steps.tensor(x_desc, x)},
                     steps.factors(alpha, beta, destination), destination);
    return steps.status();
  }
  const detail::Layout layout = destination.shape.nearest_layout();
  const detail::Tensor in = detail::packed(steps, steps.tensor(x_desc, x), layout);
  const detail::Output out(steps, destination, steps.factors(alpha, beta, destination), layout);
  steps.run(miopenActivationForward, desc, steps.plain.alpha, in.desc, in.data, steps.plain.beta,
            out.desc, out.data);
  return out.deliver();
}

inline miopenStatus_t activation_backward(miopenHandle_t handle, miopenActivationDescriptor_t desc,
                                          const void* alpha, miopenTensorDescriptor_t y_desc,
                                          const void* y, miopenTensorDescriptor_t dy_desc,
                                          const void* dy, miopenTensorDescriptor_t x_desc,
                                          const void* x, const void* beta,
                                          miopenTensorDescriptor_t dx_desc, void* dx) {
  detail::Steps steps(handle);
  const detail::Tensor destination = steps.tensor(dx_desc, dx);
  if (!detail::miopen_takes(destination)) {
    detail::activate(steps, desc,
                     {steps.tensor(x_desc, x), steps.tensor(y_desc, y), steps.tensor(dy_desc, dy)},
                     steps.factors(alpha, beta, destination), destination);
    return steps.status();
  }
  const detail::Layout layout = destination.shape.nearest_layout();
  const detail::Tensor result = detail::packed(steps, steps.tensor(y_desc, y), layout);
  const detail::Tensor gradient = detail::packed(steps, steps.tensor(dy_desc, dy), layout);
  const detail::Tensor in = detail::packed(steps, steps.tensor(x_desc, x), layout);
  const detail::Output out(steps, destination, steps.factors(alpha, beta, destination), layout);
  steps.run(miopenActivationBackward, desc, steps.plain.alpha, result.desc, result.data,
            gradient.desc, gradient.data, in.desc, in.data, steps.plain.beta, out.desc, out.data);
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
