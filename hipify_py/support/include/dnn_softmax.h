// Softmax. MIOpen reads every packed tensor as four-dimensional NCHW, without an error.
#pragma once

#include "dnn_blend.h"
#include "dnn_own_softmax.h"

namespace hipify {
namespace dnn {
namespace detail {

// MIOpen's softmax applies both factors itself, so only another layout needs a temporary.
struct SoftmaxOutput {
  SoftmaxOutput(Steps& steps, const Tensor& destination, Factors factors)
      : direct(destination.shape.is_packed()),
        alpha(direct ? static_cast<float>(factors.alpha) : 1),
        beta(direct ? static_cast<float>(factors.beta) : 0),
        output(steps, destination, direct ? Factors{1, 0} : factors),
        desc(steps.view(output, output.shape.as_4d()).desc) {
    steps.require_float_or_half(destination);
  }

  bool direct;
  float alpha, beta;
  Output output;
  miopenTensorDescriptor_t desc;
};

}  // namespace detail

inline miopenStatus_t softmax_forward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                                      miopenSoftmaxMode_t mode, const void* alpha,
                                      miopenTensorDescriptor_t x_desc, const void* x,
                                      const void* beta, miopenTensorDescriptor_t y_desc, void* y) {
  detail::Steps steps(handle);
  const detail::Tensor destination = steps.tensor(y_desc, y);
  if (destination.shape.type == miopenDouble) {
    detail::own_softmax(steps, algorithm, mode, {steps.tensor(x_desc, x)},
                        steps.factors(alpha, beta, destination), destination);
    return steps.status();
  }
  if (detail::is_narrow(destination)) {
    const detail::Tensor in = detail::as_float(steps, steps.tensor(x_desc, x));
    const auto out = detail::float_output(steps, destination, steps.factors(alpha, beta, in));
    steps.run(softmax_forward, algorithm, mode, steps.plain.alpha, in.desc, in.data,
              steps.plain.beta, out.desc, out.data);
    return out.deliver();
  }
  const detail::SoftmaxOutput out(steps, destination, steps.factors(alpha, beta, destination));
  const detail::Tensor in = detail::packed_4d(steps, steps.tensor(x_desc, x));
  steps.run(miopenSoftmaxForward_V2, &out.alpha, in.desc, in.data, &out.beta, out.desc,
            out.output.data, algorithm, mode);
  return out.output.deliver();
}

inline miopenStatus_t softmax_backward(miopenHandle_t handle, miopenSoftmaxAlgorithm_t algorithm,
                                       miopenSoftmaxMode_t mode, const void* alpha,
                                       miopenTensorDescriptor_t y_desc, const void* y,
                                       miopenTensorDescriptor_t dy_desc, const void* dy,
                                       const void* beta, miopenTensorDescriptor_t dx_desc,
                                       void* dx) {
  detail::Steps steps(handle);
  const detail::Tensor destination = steps.tensor(dx_desc, dx);
  if (destination.shape.type == miopenDouble) {
    detail::own_softmax(steps, algorithm, mode,
                        {steps.tensor(y_desc, y), steps.tensor(dy_desc, dy)},
                        steps.factors(alpha, beta, destination), destination);
    return steps.status();
  }
  if (detail::is_narrow(destination)) {
    const detail::Tensor result = detail::as_float(steps, steps.tensor(y_desc, y));
    const detail::Tensor in = detail::as_float(steps, steps.tensor(dy_desc, dy));
    const auto out = detail::float_output(steps, destination, steps.factors(alpha, beta, in));
    steps.run(softmax_backward, algorithm, mode, steps.plain.alpha, result.desc, result.data,
              in.desc, in.data, steps.plain.beta, out.desc, out.data);
    return out.deliver();
  }
  const detail::SoftmaxOutput out(steps, destination, steps.factors(alpha, beta, destination));
  const detail::Tensor result = detail::packed_4d(steps, steps.tensor(y_desc, y));
  const detail::Tensor gradient = detail::packed_4d(steps, steps.tensor(dy_desc, dy));
  steps.run(miopenSoftmaxBackward_V2, &out.alpha, result.desc, result.data, gradient.desc,
            gradient.data, &out.beta, out.desc, out.output.data, algorithm, mode);
  return out.output.deliver();
}

}  // namespace dnn
}  // namespace hipify
