// Our kernels for element-wise arithmetic and reductions, in any mixture of types and layouts.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// op(first * a, second * b). Without b it is first * a, and without a it is first.
struct Arithmetic {
  miopenTensorOp_t op;
  double first, second;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    Real a = static_cast<Real>(first);
    if (job.inputs[0].data) a *= job.input<Real>(0, place);
    if (!job.inputs[1].data) return job.give(place, a);
    const Real b = static_cast<Real>(second) * job.input<Real>(1, place);
    if (op == miopenTensorOpAdd) return job.give(place, a + b);
    if (op == miopenTensorOpMul) return job.give(place, a * b);
    job.give(place, op == miopenTensorOpMin ? std::fmin(a, b) : std::fmax(a, b));
  }
};

// Over the dimensions that have length 1 in the output.
struct Reduction {
  miopenReduceTensorOp_t op;  // A sum, a minimum or a maximum.
  bool keeps_nan;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    const bool adds = op == MIOPEN_REDUCE_TENSOR_ADD, least = op == MIOPEN_REDUCE_TENSOR_MIN;
    Real result = adds ? 0 : least ? INFINITY : -INFINITY;
    Box(job.inputs[0].shape).across(job.output.shape, place).each([&](const Place& each) {
      const Real value = job.input<Real>(0, each);
      if (adds) {
        result += value;
      } else if ((least ? value < result : value > result) || (keeps_nan && value != value)) {
        result = value;
      }
    });
    job.give(place, result);
  }
};
#pragma GCC visibility pop

static const Offer<Arithmetic> arithmetic_offer;
static const Offer<Reduction> reduction_offer;

// to = alpha * from + beta * to, with `from` broadcast.
inline void convert(Steps& steps, Factors factors, const Tensor& from, const Tensor& to) {
  require_alike(steps, from.shape, to.shape, /*may_broadcast=*/true);
  compute(steps, Arithmetic{miopenTensorOpAdd, 1, 0}, {from}, factors, to);
}

inline void fill(Steps& steps, double value, const Tensor& to) {
  compute(steps, Arithmetic{miopenTensorOpAdd, value, 0}, {}, {1, 0}, to);
}

// One dimension at a time, so that many threads share the work.
inline void reduce(Steps& steps, Reduction kernel, Factors factors, Tensor from, const Tensor& to) {
  require_alike(steps, to.shape, from.shape, /*may_broadcast=*/true);
  for (int i = 0; i < to.shape.rank - 1; ++i) {
    if (from.shape.dims[i] == to.shape.dims[i]) continue;
    Shape smaller = from.shape;
    smaller.dims[i] = 1;
    if (smaller.type != miopenDouble) smaller.type = miopenFloat;
    const Tensor partial = steps.temporary(smaller.packed());
    compute(steps, kernel, {from}, {1, 0}, partial);
    from = partial;
  }
  compute(steps, kernel, {from}, factors, to);
}

inline void sum(Steps& steps, Factors factors, const Tensor& from, const Tensor& to) {
  reduce(steps, {MIOPEN_REDUCE_TENSOR_ADD, true}, factors, from, to);
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
