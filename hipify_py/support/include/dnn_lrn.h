// Local response normalisation. MIOpen accepts scaling factors here, and ignores them.
#pragma once

#include "dnn_blend.h"
#include "dnn_own_lrn.h"

namespace hipify {
namespace dnn {

inline miopenStatus_t set_lrn(miopenLRNDescriptor_t desc, unsigned n, double alpha, double beta,
                              double k) {
  return miopenSetLRNDescriptor(desc, miopenLRNCrossChannel, n, alpha, beta, k);
}

inline miopenStatus_t get_lrn(miopenLRNDescriptor_t desc, unsigned* n, double* alpha, double* beta,
                              double* k) {
  miopenLRNMode_t mode;
  unsigned unwanted_n;
  double unwanted;
  return miopenGetLRNDescriptor(desc, &mode, n ? n : &unwanted_n, alpha ? alpha : &unwanted,
                                beta ? beta : &unwanted, k ? k : &unwanted);
}

// A new cuDNN descriptor is ready for use, with these values.
inline miopenStatus_t create_lrn(miopenLRNDescriptor_t* desc) {
  const miopenStatus_t status = miopenCreateLRNDescriptor(desc);
  return status == miopenStatusSuccess ? set_lrn(*desc, 5, 1e-4, 0.75, 2.0) : status;
}

inline miopenStatus_t lrn_forward(miopenHandle_t handle, miopenLRNDescriptor_t desc,
                                  miopenLRNMode_t, const void* alpha,
                                  miopenTensorDescriptor_t x_desc, const void* x, const void* beta,
                                  miopenTensorDescriptor_t y_desc, void* y) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (!detail::miopen_takes(source)) {
    detail::own_lrn(steps, desc, {source}, steps.factors(alpha, beta, source),
                    steps.tensor(y_desc, y));
    return steps.status();
  }
  const detail::Tensor in = detail::packed_4d(steps, source);
  const detail::Output out(steps, steps.tensor(y_desc, y), steps.factors(alpha, beta, in));
  steps.run(miopenLRNForward, desc, steps.plain.alpha, in.desc, in.data, steps.plain.beta,
            steps.view(out, out.shape.as_4d()).desc, out.data, /*do_backward=*/false, nullptr);
  return out.deliver();
}

// MIOpen's backward pass reads the scales that a forward pass left, so one is run for it.
inline miopenStatus_t lrn_backward(miopenHandle_t handle, miopenLRNDescriptor_t desc,
                                   miopenLRNMode_t, const void* alpha,
                                   miopenTensorDescriptor_t y_desc, const void* y,
                                   miopenTensorDescriptor_t dy_desc, const void* dy,
                                   miopenTensorDescriptor_t x_desc, const void* x, const void* beta,
                                   miopenTensorDescriptor_t dx_desc, void* dx) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (!detail::miopen_takes(source)) {
    detail::own_lrn(steps, desc, {source, steps.tensor(y_desc, y), steps.tensor(dy_desc, dy)},
                    steps.factors(alpha, beta, source), steps.tensor(dx_desc, dx));
    return steps.status();
  }
  const detail::Tensor in = detail::packed_4d(steps, source);
  const detail::Tensor result = detail::packed_4d(steps, steps.tensor(y_desc, y));
  const detail::Tensor gradient = detail::packed_4d(steps, steps.tensor(dy_desc, dy));
  const detail::Output out(steps, steps.tensor(dx_desc, dx), steps.factors(alpha, beta, in));
  const detail::Tensor repeated = steps.temporary(result.shape);
  size_t size = 0;
  steps.call(miopenLRNGetWorkSpaceSize, repeated.desc, &size);
  void* const scales = steps.scratch(size);
  steps.run(miopenLRNForward, desc, steps.plain.alpha, in.desc, in.data, steps.plain.beta,
            repeated.desc, repeated.data, /*do_backward=*/true, scales);
  steps.run(miopenLRNBackward, desc, steps.plain.alpha, result.desc, result.data, gradient.desc,
            gradient.data, in.desc, in.data, steps.plain.beta,
            steps.view(out, out.shape.as_4d()).desc, out.data, scales);
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
