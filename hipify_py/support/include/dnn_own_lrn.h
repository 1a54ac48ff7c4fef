// Our kernel for local response normalisation.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// Forward it takes x, and backward x, y and dy.
struct Lrn {
  int n;
  double alpha, beta, k;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    const Elements& x = job.inputs[0];
    const Real factor = std::pow(scale<Real>(x, place), static_cast<Real>(-beta));
    if (!job.inputs[1].data) return job.give(place, x.get<Real>(place) * factor);
    Real sum = 0;
    neighbours(x.shape, place, n / 2).each([&](const Place& each) {
      sum += job.input<Real>(1, each) * job.input<Real>(2, each) / scale<Real>(x, each);
    });
    sum *= static_cast<Real>(2 * alpha * beta / n) * x.get<Real>(place);
    job.give(place, job.input<Real>(2, place) * factor - sum);
  }

  template <class Real>
  __host__ __device__ Real scale(const Elements& x, const Place& place) const {
    Real sum = 0;
    neighbours(x.shape, place, (n - 1) / 2).each([&](const Place& each) {
      sum += x.get<Real>(each) * x.get<Real>(each);
    });
    return static_cast<Real>(k) + static_cast<Real>(alpha / n) * sum;
  }

  __host__ __device__ Box neighbours(const Shape& shape, const Place& place, int behind) const {
    Box box(shape);
    for (int i = 0; i < shape.rank; ++i) {
      const int start = place.at[i] - (i == 1 ? behind : 0);
      box.narrow(i, start, start + (i == 1 ? n : 1));
    }
    return box;
  }
};
#pragma GCC visibility pop

static const Offer<Lrn> lrn_offer;

inline void own_lrn(Steps& steps, miopenLRNDescriptor_t desc, std::initializer_list<Tensor> inputs,
                    Factors factors, const Tensor& output) {
  Lrn kernel{};
  miopenLRNMode_t mode = miopenLRNCrossChannel;
  unsigned n = 0;
  steps.call(miopenGetLRNDescriptor, desc, &mode, &n, &kernel.alpha, &kernel.beta, &kernel.k);
  steps.require(mode == miopenLRNCrossChannel);
  kernel.n = static_cast<int>(n);
  for (const Tensor& input : inputs) require_alike(steps, input.shape, output.shape);
  compute(steps, kernel, inputs, factors, output);
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
