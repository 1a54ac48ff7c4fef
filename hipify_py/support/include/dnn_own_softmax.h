// Our kernel for softmax on doubles.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// A thread does one whole distribution. Forward it takes x, and backward y and dy.
struct Softmax {
  bool logarithm;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    Box row(job.output.shape);
    row.across(job.threads, place);
    Real most = -INFINITY, sum = 0;
    const auto in = [&](int number, const Place& p) { return job.input<Real>(number, p); };
    if (job.inputs[1].data) {
      row.each([&](const Place& p) { sum += logarithm ? in(1, p) : in(1, p) * in(0, p); });
      return row.each([&](const Place& p) {
        job.give(p, logarithm ? in(1, p) - std::exp(in(0, p)) * sum : in(0, p) * (in(1, p) - sum));
      });
    }
    row.each([&](const Place& p) { most = std::fmax(most, in(0, p)); });
    row.each([&](const Place& p) { sum += std::exp(in(0, p) - most); });
    row.each([&](const Place& p) {
      job.give(p, logarithm ? in(0, p) - most - std::log(sum) : std::exp(in(0, p) - most) / sum);
    });
  }
};
#pragma GCC visibility pop

static const Offer<Softmax> softmax_offer;

inline void own_softmax(Steps& steps, miopenSoftmaxAlgorithm_t algorithm, miopenSoftmaxMode_t mode,
                        std::initializer_list<Tensor> inputs, Factors factors,
                        const Tensor& output) {
  for (const Tensor& input : inputs) require_alike(steps, input.shape, output.shape);
  Shape rows = output.shape;
  for (int i = 1; i < (mode == MIOPEN_SOFTMAX_MODE_CHANNEL ? 2 : rows.rank); ++i) rows.dims[i] = 1;
  compute(steps, Softmax{algorithm == MIOPEN_SOFTMAX_LOG}, inputs, factors, output, &rows);
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
