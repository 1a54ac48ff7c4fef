// Running kernels of our own, for the element types that MIOpen has none for.
//
// A kernel is a struct whose `at<Real>(job, place)` does the work of one thread. Only a HIP
// compiler can launch it. A file that a host compiler built uses the launcher of any file that a
// HIP compiler built with the same header. Without one, it computes on copies in host memory.
#pragma once

#include <algorithm>
#include <atomic>
#include <vector>

#include "dnn_elements.h"
#include "dnn_steps.h"

namespace hipify {
namespace dnn {
namespace detail {

struct Job {
  Elements output, inputs[3];  // The data of an unused input is null.
  Factors factors;
  Shape threads;  // One for each place.

  template <class Real>
  __host__ __device__ Real input(int number, const Place& place) const {
    return inputs[number].get<Real>(place);
  }

  // With a beta of zero the output may be uninitialised, so it is not read.
  template <class Real>
  __host__ __device__ void give(const Place& place, Real value) const {
    value *= static_cast<Real>(factors.alpha);
    if (factors.beta != 0) value += static_cast<Real>(factors.beta) * output.get<Real>(place);
    output.set(place, value);
  }
};

// There is one for each kernel in the whole program, even across shared libraries.
#pragma GCC visibility push(default)
template <class Kernel>
struct Launcher {
  using Function = hipError_t (*)(const Kernel&, const Job&, hipStream_t);
  static std::atomic<Function>& current() {
    static std::atomic<Function> function{nullptr};
    return function;
  }
};
#pragma GCC visibility pop

template <class Kernel>
__host__ __device__ void run_thread(const Kernel& kernel, const Job& job, unsigned thread) {
  // Neighbouring threads take neighbouring elements in either packed layout.
  const Shape& shape = job.threads;
  const bool channels_last = shape.rank > 2 && shape.strides[1] < shape.strides[2];
  Place place = {};
  for (int step = shape.rank - 1; step >= 0; --step) {
    const int i = !channels_last || step == 0 ? step : step == shape.rank - 1 ? 1 : step + 1;
    place.at[i] = static_cast<int>(thread % shape.dims[i]);
    thread /= shape.dims[i];
  }
  const miopenDataType_t to = job.output.shape.type, from = job.inputs[0].shape.type;
  if (to == miopenDouble || from == miopenDouble || to == miopenInt32 || from == miopenInt32) {
    kernel.template at<double>(job, place);
  } else {
    kernel.template at<float>(job, place);
  }
}

#if defined(__HIP__)
namespace {

template <class Kernel>
__global__ void device_kernel(Kernel kernel, Job job, unsigned count) {
  const unsigned thread = blockIdx.x * 256 + threadIdx.x;
  if (thread < count) run_thread(kernel, job, thread);
}

// Offers this file's launcher for as long as its code is loaded.
template <class Kernel>
struct Offer {
  Offer() { Launcher<Kernel>::current() = launch; }
  ~Offer() {
    auto own = launch;
    Launcher<Kernel>::current().compare_exchange_strong(own, nullptr);
  }
  static hipError_t launch(const Kernel& given, const Job& work, hipStream_t stream) {
    Kernel kernel = given;
    Job job = work;
    unsigned count = static_cast<unsigned>(job.threads.count());
    void* arguments[] = {&kernel, &job, &count};
    return hipLaunchKernel(reinterpret_cast<const void*>(device_kernel<Kernel>),
                           dim3((count + 255) / 256), dim3(256), arguments, 0, stream);
  }
};

}  // namespace
#else
template <class Kernel>
struct Offer {
  Offer() {}
};
#endif

// The bytes from a tensor's first element to the end of its last.
inline size_t extent(const Shape& shape) {
  size_t last = 0;
  for (int i = 0; i < shape.rank; ++i) last += (shape.dims[i] - size_t{1}) * shape.strides[i];
  return (last + 1) * element_size(shape.type);
}

template <class Kernel>
void run_on_host(Steps& steps, const Kernel& kernel, Job job, hipStream_t stream) {
  const auto check = [&](hipError_t error) {
    steps.require(error == hipSuccess, miopenStatusInternalError);
  };
  hipStreamCaptureStatus capture = hipStreamCaptureStatusNone;
  check(hipStreamIsCapturing(stream, &capture));
  steps.require(capture == hipStreamCaptureStatusNone);  // A graph cannot hold this work.
  if (!steps.ok()) return;
  void* const destination = job.output.data;
  std::vector<std::vector<char>> copies;
  for (Elements* each : {&job.output, &job.inputs[0], &job.inputs[1], &job.inputs[2]}) {
    if (!each->data) continue;
    copies.emplace_back(extent(each->shape));
    std::vector<char>& bytes = copies.back();
    check(hipMemcpyWithStream(bytes.data(), each->data, bytes.size(), hipMemcpyDefault, stream));
    each->data = bytes.data();
  }
  if (!steps.ok()) return;
  const size_t count = job.threads.count();
  for (unsigned thread = 0; thread < count; ++thread) run_thread(kernel, job, thread);
  check(hipMemcpyWithStream(destination, job.output.data, copies[0].size(), hipMemcpyDefault,
                            stream));
}

// output = alpha * kernel(inputs) + beta * output, on the handle's stream.
template <class Kernel>
void compute(Steps& steps, const Kernel& kernel, std::initializer_list<Tensor> inputs,
             Factors factors, const Tensor& output, const Shape* threads = nullptr) {
  Job job{{output.data, output.shape}, {}, factors, threads ? *threads : output.shape};
  steps.require(output.data != nullptr, miopenStatusBadParm);
  steps.require(element_size(output.shape.type) != 0 && job.threads.count() <= INT32_MAX);
  Elements* next = job.inputs;
  for (const Tensor& input : inputs) {
    steps.require(input.data && input.shape.rank == output.shape.rank, miopenStatusBadParm);
    steps.require(element_size(input.shape.type) != 0);
    *next++ = {input.data, input.shape};
  }
  hipStream_t stream = nullptr;
  steps.run(miopenGetStream, &stream);
  if (!steps.ok()) return;
  if (const auto launcher = Launcher<Kernel>::current().load()) {
    steps.require(launcher(kernel, job, stream) == hipSuccess, miopenStatusInternalError);
  } else {
    run_on_host(steps, kernel, job, stream);
  }
}

// MIOpen refuses most calls on the other types, and in some reads them as float.
inline bool miopen_takes(const Tensor& tensor) {
  return tensor.shape.type == miopenFloat || tensor.shape.type == miopenHalf;
}

// Our kernels trust the shapes, so they are checked first.
inline void require_alike(Steps& steps, const Shape& a, const Shape& b,
                          bool may_broadcast = false) {
  steps.require(a.rank == b.rank, miopenStatusBadParm);
  for (int i = 0; i < a.rank; ++i) {
    steps.require(a.dims[i] == b.dims[i] || (may_broadcast && a.dims[i] == 1), miopenStatusBadParm);
  }
}

}  // namespace detail
}  // namespace dnn
}  // namespace hipify
