// Our kernel for activation functions.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// Forward it takes x, and backward x, y and dy.
struct Activation {
  miopenActivationMode_t mode;
  double coefficient;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    const Real x = job.input<Real>(0, place), c = static_cast<Real>(coefficient);
    if (!job.inputs[1].data) return job.give(place, value(x, c));
    job.give(place, gradient(x, job.input<Real>(1, place), job.input<Real>(2, place), c));
  }

  template <class Real>
  __host__ __device__ Real value(Real x, Real c) const {
    switch (mode) {
      case miopenActivationLOGISTIC: return 1 / (1 + std::exp(-x));
      case miopenActivationTANH: return std::tanh(x);
      case miopenActivationRELU: return x < 0 ? 0 : x;
      case miopenActivationCLIPPEDRELU: return x < 0 ? 0 : x > c ? c : x;
      case miopenActivationELU: return x < 0 ? c * std::expm1(x) : x;
      default: return x;
    }
  }

  template <class Real>
  __host__ __device__ Real gradient(Real x, Real y, Real dy, Real c) const {
    switch (mode) {
      case miopenActivationLOGISTIC: return dy * y * (1 - y);
      case miopenActivationTANH: return dy * (1 - y * y);
      case miopenActivationRELU: return x > 0 ? dy : 0;
      case miopenActivationCLIPPEDRELU: return x > 0 && x < c ? dy : 0;
      case miopenActivationELU: return x < 0 ? dy * (y + c) : dy;
      default: return dy;
    }
  }
};
#pragma GCC visibility pop

static const Offer<Activation> activation_offer;

inline void activate(Steps& steps, miopenActivationDescriptor_t desc,
                     std::initializer_list<Tensor> inputs, Factors factors, const Tensor& output) {
  Activation kernel{};
  double beta, gamma;
  steps.call(miopenGetActivationDescriptor, desc, &kernel.mode, &kernel.coefficient, &beta, &gamma);
  // Hand-written code may have set one of the modes that cuDNN lacks.
  steps.require(kernel.mode <= miopenActivationRELU || kernel.mode == miopenActivationCLIPPEDRELU ||
                kernel.mode == miopenActivationELU);
  for (const Tensor& input : inputs) require_alike(steps, input.shape, output.shape);
  compute(steps, kernel, inputs, factors, output);
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
