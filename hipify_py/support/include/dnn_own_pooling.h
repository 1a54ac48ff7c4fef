// Our kernel for pooling.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// Forward it takes x. Backward it takes dy and x, and reads x only for a maximum.
struct Pooling {
  miopenPoolingMode_t mode;
  int rank, window[3], pads[3], strides[3];
  bool backward;

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    job.give(place, backward ? gradient<Real>(job, place) : value<Real>(job.inputs[0], place));
  }

  template <class Real>
  __host__ __device__ Real value(const Elements& x, const Place& place) const {
    const Box box = window_of(place, x.shape);
    Real sum = 0;
    if (mode == miopenPoolingMax) return x.get<Real>(first_maximum<Real>(x, box));
    box.each([&](const Place& each) { sum += x.get<Real>(each); });
    return sum / static_cast<Real>(divisor(box));
  }

  // Each thread gathers from the windows that cover it, so that no two write one element.
  template <class Real>
  __host__ __device__ Real gradient(const Job& job, const Place& place) const {
    const Elements &dy = job.inputs[0], &x = job.inputs[1];
    Box covering(dy.shape);
    for (int i = 0; i < 2; ++i) covering.narrow(i, place.at[i], place.at[i] + 1);
    for (int i = 0; i < rank; ++i) {
      const int padded = place.at[i + 2] + pads[i];
      covering.narrow(i + 2, (padded - window[i] + strides[i]) / strides[i],
                      padded / strides[i] + 1);
    }
    Real sum = 0;
    covering.each([&](const Place& each) {
      const Box box = window_of(each, job.output.shape);
      if (mode != miopenPoolingMax) {
        sum += dy.get<Real>(each) / static_cast<Real>(divisor(box));
      } else if (x.offset(first_maximum<Real>(x, box)) == x.offset(place)) {
        sum += dy.get<Real>(each);
      }
    });
    return sum;
  }

  __host__ __device__ Box window_of(const Place& place, const Shape& x) const {
    Box box(x);
    for (int i = 0; i < 2; ++i) box.narrow(i, place.at[i], place.at[i] + 1);
    for (int i = 0; i < rank; ++i) {
      const int start = place.at[i + 2] * strides[i] - pads[i];
      box.narrow(i + 2, start, start + window[i]);
    }
    return box;
  }

  __host__ __device__ int divisor(const Box& box) const {
    int count = 1;
    for (int i = 0; i < rank; ++i) {
      count *= mode == miopenPoolingAverage ? box.end.at[i + 2] - box.first.at[i + 2] : window[i];
    }
    return count;
  }

  template <class Real>
  __host__ __device__ static Place first_maximum(const Elements& x, const Box& box) {
    Place best = box.first;
    Real most = -INFINITY;
    box.each([&](const Place& each) {
      const Real value = x.get<Real>(each);
      if (value > most) most = value, best = each;
    });
    return best;
  }
};
#pragma GCC visibility pop

static const Offer<Pooling> pooling_offer;

// Every window must hold an element of x.
inline Pooling pooling_kernel(Steps& steps, miopenPoolingDescriptor_t desc, const Shape& x,
                              const Shape& y) {
  Pooling kernel{};
  steps.call(miopenGetNdPoolingDescriptor, desc, 0, &kernel.mode, &kernel.rank, nullptr, nullptr,
             nullptr);
  steps.require(kernel.rank <= 3);
  steps.call(miopenGetNdPoolingDescriptor, desc, kernel.rank, nullptr, nullptr, kernel.window,
             kernel.pads, kernel.strides);
  steps.require(x.rank == kernel.rank + 2 && y.rank == x.rank && y.dims[0] == x.dims[0] &&
                    y.dims[1] == x.dims[1],
                miopenStatusBadParm);
  for (int i = 0; i < kernel.rank && steps.ok(); ++i) {
    const int last_start = (y.dims[i + 2] - 1) * kernel.strides[i] - kernel.pads[i];
    steps.require(kernel.strides[i] > 0, miopenStatusBadParm);
    steps.require(kernel.pads[i] < kernel.window[i] && last_start < x.dims[i + 2]);
  }
  return kernel;
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
