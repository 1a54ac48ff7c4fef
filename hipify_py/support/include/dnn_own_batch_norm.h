// Batch normalisation of doubles and integers, from our element-wise kernels and sums.
#pragma once

#include "dnn_own_arithmetic.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
struct InverseDeviation {
  double epsilon;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    job.give(place, 1 / std::sqrt(job.input<Real>(0, place) + static_cast<Real>(epsilon)));
  }
};
#pragma GCC visibility pop

static const Offer<InverseDeviation> inverse_deviation_offer;

// The parameters' shape tells the mode: statistics are taken where it has length 1.
class OwnBatchNorm {
 public:
  OwnBatchNorm(Steps& steps, const Tensor& x, miopenTensorDescriptor_t parameter_desc)
      : steps_(steps), x_(x), parameter_(steps.tensor(parameter_desc, nullptr)) {
    require_alike(steps, parameter_.shape, x.shape, /*may_broadcast=*/true);
    if (steps.ok()) count_ = static_cast<double>(x.shape.count() / parameter_.shape.count());
  }

  void infer(const void* scale, const void* bias, const void* mean, const void* variance,
             double epsilon, Factors factors, const Tensor& y) {
    const Tensor centred = minus(x_, parameter(mean));
    write(times(centred, inverse(parameter(variance), epsilon)), scale, bias, factors, y);
  }

  void train(const void* scale, const void* bias, double weight, void* running_mean,
             void* running_variance, double epsilon, void* saved_mean, void* saved_inverse,
             Factors factors, const Tensor& y) {
    const Tensor mean = average(x_), centred = minus(x_, mean);
    const Tensor variance = average(times(centred, centred)), spread = inverse(variance, epsilon);
    const double unbiased = count_ > 1 ? count_ / (count_ - 1) : 1;
    keep({weight, 1 - weight}, mean, running_mean);
    keep({weight * unbiased, 1 - weight}, variance, running_variance);
    keep({1, 0}, mean, saved_mean);
    keep({1, 0}, spread, saved_inverse);
    write(times(centred, spread), scale, bias, factors, y);
  }

  void backward(const Tensor& dy, const void* scale, double epsilon, const void* saved_mean,
                const void* saved_inverse, Factors factors, const Tensor& dx,
                Factors parameter_factors, void* d_scale, void* d_bias) {
    require_alike(steps_, dy.shape, x_.shape);
    require_alike(steps_, dx.shape, x_.shape);
    const Tensor centred = minus(x_, saved_mean ? parameter(saved_mean) : average(x_));
    const Tensor spread = saved_inverse ? parameter(saved_inverse)
                                        : inverse(average(times(centred, centred)), epsilon);
    const Tensor normal = times(centred, spread);
    const Tensor shift = average(dy), slope = average(times(dy, normal));
    const Tensor rest = minus(minus(dy, shift), times(normal, slope));
    compute(steps_, Arithmetic{miopenTensorOpMul, 1, 1}, {rest, times(spread, parameter(scale))},
            factors, dx);
    parameter_factors.alpha *= count_;
    keep(parameter_factors, slope, d_scale);
    keep(parameter_factors, shift, d_bias);
  }

 private:
  Tensor parameter(const void* data) const {
    return {parameter_.desc, const_cast<void*>(data), parameter_.shape};
  }

  template <class Kernel>
  Tensor result(const Kernel& kernel, std::initializer_list<Tensor> inputs) {
    Shape shape = inputs.begin()->shape;
    shape.type = parameter_.shape.type;
    const Tensor output = steps_.temporary(shape.packed());
    compute(steps_, kernel, inputs, {1, 0}, output);
    return output;
  }

  Tensor minus(const Tensor& a, const Tensor& b) {
    return result(Arithmetic{miopenTensorOpAdd, 1, -1}, {a, b});
  }

  Tensor times(const Tensor& a, const Tensor& b) {
    return result(Arithmetic{miopenTensorOpMul, 1, 1}, {a, b});
  }

  Tensor inverse(const Tensor& variance, double epsilon) {
    return result(InverseDeviation{epsilon}, {variance});
  }

  Tensor average(const Tensor& values) {
    const Tensor output = steps_.temporary(parameter_.shape.packed());
    sum(steps_, {1 / count_, 0}, values, output);
    return output;
  }

  void keep(Factors factors, const Tensor& values, void* wanted) {
    if (wanted) convert(steps_, factors, values, parameter(wanted));
  }

  void write(const Tensor& normal, const void* scale, const void* bias, Factors factors,
             const Tensor& y) {
    require_alike(steps_, y.shape, x_.shape);
    compute(steps_, Arithmetic{miopenTensorOpAdd, 1, 1},
            {times(normal, parameter(scale)), parameter(bias)}, factors, y);
  }

  Steps& steps_;
  Tensor x_, parameter_;
  double count_ = 1;
};

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
