// Our kernel for convolutions: a plain sum for each element of the result.
#pragma once

#include "dnn_launch.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
// It takes x and w for y, dy and w for dx, or dy and x for dw.
struct PlainConvolution {
  enum { forward, backward_data, backward_filter };
  int direction, groups, rank, pads[3], strides[3], dilations[3];

  template <class Real>
  __host__ __device__ void at(const Job& job, const Place& place) const {
    const Elements &first = job.inputs[0], &second = job.inputs[1];
    const Shape& w = direction == backward_filter ? job.output.shape : second.shape;
    const int outputs = w.dims[0] / groups, inputs = w.dims[1];  // Channels of one group.
    // The sum runs over the filter, or for the filter's own gradient over dy.
    Box box(direction == backward_filter ? first.shape : w);
    if (direction == backward_data) {
      const int start = place.at[1] / inputs * outputs, channel = place.at[1] % inputs;
      box.narrow(0, start, start + outputs);
      box.narrow(1, channel, channel + 1);
    } else if (direction == forward) {
      box.narrow(0, place.at[1], place.at[1] + 1);
    } else {
      box.narrow(1, place.at[0], place.at[0] + 1);
    }
    Real sum = 0;
    box.each([&](const Place& each) {
      Place other = place;
      if (direction == backward_data) {
        other.at[1] = each.at[0];
        if (to_output(place, each, first.shape, other)) {
          sum += first.get<Real>(other) * second.get<Real>(each);
        }
        return;
      }
      const bool onward = direction == forward;
      const Place &y = onward ? place : each, &tap = onward ? each : place;
      const Elements &x = onward ? first : second, &weight = onward ? second : first;
      other.at[0] = y.at[0];
      other.at[1] = tap.at[0] / outputs * inputs + tap.at[1];
      if (to_input(y, tap, x.shape, other)) sum += x.get<Real>(other) * weight.get<Real>(each);
    });
    job.give(place, sum);
  }

  // These give the spatial coordinates that a tap of the filter joins, or false if there are none.
  __host__ __device__ bool to_input(const Place& y, const Place& tap, const Shape& shape,
                                    Place& x) const {
    for (int i = 2; i < rank + 2; ++i) {
      x.at[i] = y.at[i] * strides[i - 2] - pads[i - 2] + tap.at[i] * dilations[i - 2];
      if (x.at[i] < 0 || x.at[i] >= shape.dims[i]) return false;
    }
    return true;
  }

  __host__ __device__ bool to_output(const Place& x, const Place& tap, const Shape& shape,
                                     Place& y) const {
    for (int i = 2; i < rank + 2; ++i) {
      const int start = x.at[i] + pads[i - 2] - tap.at[i] * dilations[i - 2];
      y.at[i] = start / strides[i - 2];
      if (start < 0 || start % strides[i - 2] != 0 || y.at[i] >= shape.dims[i]) return false;
    }
    return true;
  }
};
#pragma GCC visibility pop

static const Offer<PlainConvolution> plain_convolution_offer;

inline void own_convolution(Steps& steps, int direction, miopenConvolutionDescriptor_t desc,
                            const Tensor& first, const Tensor& second, Factors factors,
                            const Tensor& output) {
  PlainConvolution kernel{};
  kernel.direction = direction;
  miopenConvolutionMode_t mode = miopenConvolution;
  steps.call(miopenGetConvolutionSpatialDim, desc, &kernel.rank);
  steps.require(kernel.rank <= 3);
  steps.call(miopenGetConvolutionNdDescriptor, desc, kernel.rank, &kernel.rank, kernel.pads,
             kernel.strides, kernel.dilations, &mode);
  steps.call(miopenGetConvolutionGroupCount, desc, &kernel.groups);
  steps.require(mode == miopenConvolution);
  const bool forward = direction == kernel.forward, to_filter = direction == kernel.backward_filter;
  const Shape& x = (forward ? first : to_filter ? second : output).shape;
  const Shape &w = (to_filter ? output : second).shape, &y = (forward ? output : first).shape;
  steps.require(x.rank == kernel.rank + 2 && x.dims[0] == y.dims[0] && y.dims[1] == w.dims[0] &&
                    x.dims[1] == w.dims[1] * kernel.groups && kernel.groups > 0 &&
                    w.dims[0] % kernel.groups == 0,
                miopenStatusBadParm);
  compute(steps, kernel, {first, second}, factors, output);
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
