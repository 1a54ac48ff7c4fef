// The MIOpen calls that stand for one cuDNN call, with the temporaries that they share.
#pragma once

#include <hip/hip_runtime_api.h>

#include <vector>

#include "dnn_shape.h"

namespace hipify {
namespace dnn {
namespace detail {

struct Tensor {
  miopenTensorDescriptor_t desc;
  void* data;
  Shape shape;
};

// The result becomes alpha * result + beta * old output.
struct Factors {
  double alpha;
  double beta;
  bool blends() const { return alpha != 1 || beta != 0; }
};

// What most MIOpen calls insist on. Each has a second element because miopenTransformTensor
// loads a whole element of the tensor's type from a factor, even one that it then ignores.
struct Unblended {
  float alpha[2] = {1, 0};
  float beta[2] = {0, 0};
};

// After the first failure every further step is skipped, and `status` gives that failure.
// Memory is taken and returned in the order of the handle's stream, so nothing waits for the
// device, and nothing is shared between calls or threads.
class Steps {
 public:
  explicit Steps(miopenHandle_t handle) : handle(handle) {}
  Steps(const Steps&) = delete;
  Steps& operator=(const Steps&) = delete;

  ~Steps() {
    for (void* buffer : buffers_) (void)hipFreeAsync(buffer, stream_);
    for (miopenTensorDescriptor_t desc : descriptors_) miopenDestroyTensorDescriptor(desc);
  }

  bool ok() const { return status_ == miopenStatusSuccess; }

  // Callers compare with what CUDNN_STATUS_NOT_SUPPORTED became; MIOpen has two such codes.
  miopenStatus_t status() const {
    return status_ == miopenStatusNotImplemented ? miopenStatusUnsupportedOp : status_;
  }

  void require(bool condition, miopenStatus_t otherwise = miopenStatusUnsupportedOp) {
    if (ok() && !condition) status_ = otherwise;
  }

  template <class Function, class... Arguments>
  void call(Function function, Arguments... arguments) {
    if (ok()) status_ = function(arguments...);
  }

  // As `call`, for a function whose first parameter is the handle.
  template <class Function, class... Arguments>
  void run(Function function, Arguments... arguments) {
    call(function, handle, arguments...);
  }

  Tensor tensor(miopenTensorDescriptor_t desc, const void* data) {
    Tensor result{desc, const_cast<void*>(data), {}};
    call(read_shape, desc, &result.shape);
    return result;
  }

  // The same memory under another shape.
  Tensor view(const Tensor& tensor, const Shape& shape) {
    return shape == tensor.shape ? tensor : Tensor{describe(shape), tensor.data, shape};
  }

  Tensor temporary(const Shape& shape) {
    Tensor result{describe(shape), nullptr, shape};
    result.data = scratch(bytes(result));
    return result;
  }

  size_t bytes(const Tensor& tensor) {
    size_t size = 0;
    call(miopenGetTensorNumBytes, tensor.desc, &size);
    return size;
  }

  void* scratch(size_t size) {
    if (size == 0) return nullptr;
    run(miopenGetStream, &stream_);
    if (!ok()) return nullptr;
    void* buffer = nullptr;
    require(hipMallocAsync(&buffer, size, stream_) == hipSuccess, miopenStatusAllocFailed);
    if (ok()) buffers_.push_back(buffer);
    return buffer;
  }

  // cuDNN reads a factor as double for double tensors, and as float for all others.
  double factor(const void* value, const Tensor& tensor) {
    require(value != nullptr, miopenStatusBadParm);
    if (!ok()) return 0;
    if (tensor.shape.type == miopenDouble) return *static_cast<const double*>(value);
    return *static_cast<const float*>(value);
  }

  Factors factors(const void* alpha, const void* beta, const Tensor& tensor) {
    return {factor(alpha, tensor), factor(beta, tensor)};
  }

  // For the MIOpen kernels that read anything but half as float, without an error.
  void require_float_or_half(const Tensor& tensor) {
    require(tensor.shape.type == miopenFloat || tensor.shape.type == miopenHalf);
  }

  const miopenHandle_t handle;
  Unblended plain;

 private:
  miopenTensorDescriptor_t describe(Shape shape) {
    miopenTensorDescriptor_t desc = nullptr;
    call(miopenCreateTensorDescriptor, &desc);
    if (ok()) descriptors_.push_back(desc);
    call(miopenSetTensorDescriptor, desc, shape.type, shape.rank, shape.dims, shape.strides);
    return desc;
  }

  miopenStatus_t status_ = miopenStatusSuccess;
  hipStream_t stream_ = nullptr;
  std::vector<void*> buffers_;
  std::vector<miopenTensorDescriptor_t> descriptors_;
};

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
