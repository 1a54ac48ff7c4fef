// Pooling.
#pragma once

#include "dnn_blend.h"
#include "dnn_own_pooling.h"

namespace hipify {
namespace dnn {

inline miopenStatus_t set_pooling_2d(miopenPoolingDescriptor_t desc, miopenPoolingMode_t mode,
                                     miopenNanPropagation_t, int height, int width, int pad_h,
                                     int pad_w, int stride_h, int stride_w) {
  return miopenSet2dPoolingDescriptor(desc, mode, height, width, pad_h, pad_w, stride_h, stride_w);
}

inline miopenStatus_t set_pooling_nd(miopenPoolingDescriptor_t desc, miopenPoolingMode_t mode,
                                     miopenNanPropagation_t, int rank, const int* window,
                                     const int* pads, const int* strides) {
  return miopenSetNdPoolingDescriptor(desc, mode, rank, window, pads, strides);
}

inline miopenStatus_t get_pooling_2d(miopenPoolingDescriptor_t desc, miopenPoolingMode_t* mode,
                                     miopenNanPropagation_t* nan, int* height, int* width,
                                     int* pad_h, int* pad_w, int* stride_h, int* stride_w) {
  if (nan) *nan = MIOPEN_NOT_PROPAGATE_NAN;
  return miopenGet2dPoolingDescriptor(desc, mode, height, width, pad_h, pad_w, stride_h, stride_w);
}

// MIOpen copies as many values as it is asked for, even past its own arrays.
inline miopenStatus_t get_pooling_nd(miopenPoolingDescriptor_t desc, int capacity,
                                     miopenPoolingMode_t* mode, miopenNanPropagation_t* nan,
                                     int* rank, int* window, int* pads, int* strides) {
  int actual = 0;
  const miopenStatus_t status =
      miopenGetNdPoolingDescriptor(desc, 0, mode, &actual, nullptr, nullptr, nullptr);
  if (status != miopenStatusSuccess) return status;
  if (nan) *nan = MIOPEN_NOT_PROPAGATE_NAN;
  return miopenGetNdPoolingDescriptor(desc, std::min(capacity, actual), mode, rank, window, pads,
                                      strides);
}

inline miopenStatus_t pooling_forward(miopenHandle_t handle, miopenPoolingDescriptor_t desc,
                                      const void* alpha, miopenTensorDescriptor_t x_desc,
                                      const void* x, const void* beta,
                                      miopenTensorDescriptor_t y_desc, void* y) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x), destination = steps.tensor(y_desc, y);
  const detail::Factors factors = steps.factors(alpha, beta, source);
  if (!detail::miopen_takes(source)) {
    const auto kernel = detail::pooling_kernel(steps, desc, source.shape, destination.shape);
    detail::compute(steps, kernel, {source}, factors, destination);
    return steps.status();
  }
  const detail::Tensor in = detail::packed(steps, source);
  const detail::Output out(steps, destination, factors);
  steps.run(miopenPoolingForward, desc, steps.plain.alpha, in.desc, in.data, steps.plain.beta,
            out.desc, out.data, /*do_backward=*/false, nullptr, size_t{0});
  return out.deliver();
}

namespace detail {

// MIOpen's backward pass reads the positions of the maxima, where cuDNN's finds them from x.
// Finding them again keeps that meaning: it does not matter which forward call came last.
// The descriptor is a private copy, because the caller's may be in use on other threads.
class Maxima {
 public:
  Maxima(Steps& steps, miopenPoolingDescriptor_t original, const Tensor& x, const Shape& y_shape) {
    int rank = 0, window[3] = {}, pads[3] = {}, strides[3] = {};
    steps.call(get_pooling_nd, original, 3, nullptr, nullptr, &rank, window, pads, strides);
    steps.require(rank <= 3);
    steps.call(miopenCreatePoolingDescriptor, &desc);
    steps.call(miopenSetNdPoolingDescriptor, desc, miopenPoolingMax, rank, window, pads, strides);
    // Positions have 8 bits by default, and count within the window only in two dimensions.
    if (rank != 2 || window[0] * window[1] >= 255) {
      steps.call(miopenSetPoolingIndexType, desc, miopenIndexUint32);
    }
    const Tensor y = steps.temporary(y_shape);
    size_t size = 0;
    steps.call(miopenPoolingGetWorkSpaceSizeV2, desc, y.desc, &size);
    positions = steps.scratch(size);
    steps.run(miopenPoolingForward, desc, steps.plain.alpha, x.desc, x.data, steps.plain.beta,
              y.desc, y.data, /*do_backward=*/true, positions, size);
  }
  Maxima(const Maxima&) = delete;
  Maxima& operator=(const Maxima&) = delete;
  ~Maxima() {
    if (desc) miopenDestroyPoolingDescriptor(desc);
  }

  miopenPoolingDescriptor_t desc = nullptr;
  void* positions = nullptr;
};

}  // namespace detail

// For an average, cuDNN allows y, x and their descriptors to be null. MIOpen reads only the
// shapes of those two, so the gradients' descriptors serve for both.
inline miopenStatus_t pooling_backward(miopenHandle_t handle, miopenPoolingDescriptor_t desc,
                                       const void* alpha, miopenTensorDescriptor_t, const void* y,
                                       miopenTensorDescriptor_t dy_desc, const void* dy,
                                       miopenTensorDescriptor_t x_desc, const void* x,
                                       const void* beta, miopenTensorDescriptor_t dx_desc,
                                       void* dx) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(dy_desc, dy), destination = steps.tensor(dx_desc, dx);
  const detail::Factors factors = steps.factors(alpha, beta, source);
  if (!detail::miopen_takes(source)) {
    auto kernel = detail::pooling_kernel(steps, desc, destination.shape, source.shape);
    kernel.backward = true;
    const detail::Tensor in =
        kernel.mode == miopenPoolingMax ? steps.tensor(x_desc, x) : destination;
    detail::require_alike(steps, in.shape, destination.shape);
    detail::compute(steps, kernel, {source, in}, factors, destination);
    return steps.status();
  }
  const detail::Tensor gradient = detail::packed(steps, source);
  const detail::Output out(steps, destination, factors);
  const auto backward = [&](miopenPoolingDescriptor_t pooling, void* positions) {
    steps.run(miopenPoolingBackward, pooling, steps.plain.alpha, gradient.desc, y, gradient.desc,
              gradient.data, out.desc, x, steps.plain.beta, out.desc, out.data, positions);
  };
  miopenPoolingMode_t mode = miopenPoolingAverage;
  steps.call(miopenGetNdPoolingDescriptor, desc, 0, &mode, nullptr, nullptr, nullptr, nullptr);
  if (mode == miopenPoolingMax) {
    const detail::Tensor in = detail::packed(steps, steps.tensor(x_desc, x));
    const detail::Maxima maxima(steps, desc, in, gradient.shape);
    backward(maxima.desc, maxima.positions);
  } else {
    backward(desc, nullptr);
  }
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
