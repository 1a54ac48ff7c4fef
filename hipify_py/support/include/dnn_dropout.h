// Dropout. MIOpen never advances its generators, so every forward call would give one mask.
#pragma once

#include <atomic>

#include "dnn_blend.h"
#include "dnn_registry.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
struct Generator {
  float probability;
  void* states;
  size_t size;
  unsigned long long seed;
  unsigned long long draws;  // While this is 0, the states are as the seed left them.

  // A restored descriptor has to go on from where earlier ones stopped, which is not recorded
  // in the states. So each gets a range of draws that no other descriptor has used.
  static unsigned long long unused_draws() {
    static std::atomic<unsigned long long> restored{0};
    return ++restored << 32;
  }
};
#pragma GCC visibility pop

inline Generator generator_of(miopenDropoutDescriptor_t desc, bool draw = false) {
  return Registry<Generator>::instance().with(desc, [&](Generator& stored) {
    const Generator before = stored;
    stored.draws += draw;
    return before;
  });
}

template <class Setter>
miopenStatus_t configure(Setter setter, miopenDropoutDescriptor_t desc, miopenHandle_t handle,
                         const Generator& generator) {
  return setter(desc, handle, generator.probability, generator.states, generator.size,
                generator.seed, /*use_mask=*/false, /*state_evo=*/false, MIOPEN_RNG_PSEUDO_XORWOW);
}

inline void remember(miopenDropoutDescriptor_t desc, const Generator& generator) {
  Registry<Generator>::instance().with(desc, [&](Generator& stored) { stored = generator; });
}

// The caller's descriptor keeps its seed, because MIOpen caches a kernel for each seed that a
// forward call sees. A descriptor of our own refills the states that both point to.
inline miopenStatus_t reseed(miopenHandle_t handle, Generator generator) {
  generator.seed += generator.draws * 0x9E3779B97F4A7C15ull;
  miopenDropoutDescriptor_t desc = nullptr;
  miopenStatus_t status = miopenCreateDropoutDescriptor(&desc);
  if (status != miopenStatusSuccess) return status;
  status = configure(miopenSetDropoutDescriptor, desc, handle, generator);
  miopenDestroyDropoutDescriptor(desc);
  return status;
}

// For a type that MIOpen lacks, `pass` drops from floats that are all 1, and that is multiplied in.
template <class Pass>
miopenStatus_t through_mask(Steps& steps, const Tensor& from, const Tensor& to, Pass pass) {
  const Tensor ones = float_storage(steps, from.shape), mask = float_storage(steps, from.shape);
  const float one = 1;
  steps.run(miopenSetTensor, ones.desc, ones.data, &one);
  steps.call(pass, ones, mask);
  combine(steps, miopenTensorOpMul, {1, from}, {1, mask}, {0, to});
  return steps.status();
}

}  // namespace detail

// Without states, cuDNN changes only the probability.
inline miopenStatus_t set_dropout(miopenDropoutDescriptor_t desc, miopenHandle_t handle,
                                  float probability, void* states, size_t size,
                                  unsigned long long seed) {
  detail::Generator generator{probability, states, size, seed, 0};
  if (!states) {
    generator = detail::generator_of(desc);
    generator.probability = probability;
  }
  detail::remember(desc, generator);
  const auto setter = states ? miopenSetDropoutDescriptor : miopenRestoreDropoutDescriptor;
  return detail::configure(setter, desc, handle, generator);
}

inline miopenStatus_t restore_dropout(miopenDropoutDescriptor_t desc, miopenHandle_t handle,
                                      float probability, void* states, size_t size,
                                      unsigned long long seed) {
  const detail::Generator generator{probability, states, size, seed,
                                    detail::Generator::unused_draws()};
  detail::remember(desc, generator);
  return detail::configure(miopenRestoreDropoutDescriptor, desc, handle, generator);
}

// MIOpen's getter gives the address of its own pointer to the states.
inline miopenStatus_t get_dropout(miopenDropoutDescriptor_t desc, miopenHandle_t,
                                  float* probability, void** states, unsigned long long* seed) {
  if (!desc) return miopenStatusBadParm;
  const detail::Generator generator = detail::generator_of(desc);
  if (probability) *probability = generator.probability;
  if (states) *states = generator.states;
  if (seed) *seed = generator.seed;
  return miopenStatusSuccess;
}

inline miopenStatus_t destroy_dropout(miopenDropoutDescriptor_t desc) {
  detail::Registry<detail::Generator>::instance().forget(desc);
  return miopenDestroyDropoutDescriptor(desc);
}

inline miopenStatus_t dropout_forward(miopenHandle_t handle, miopenDropoutDescriptor_t desc,
                                      miopenTensorDescriptor_t x_desc, const void* x,
                                      miopenTensorDescriptor_t y_desc, void* y, void* reserve,
                                      size_t reserve_size) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(x_desc, x);
  if (!detail::miopen_takes(source)) {
    const auto pass = [&](const detail::Tensor& ones, const detail::Tensor& mask) {
      return dropout_forward(handle, desc, ones.desc, ones.data, mask.desc, mask.data, reserve,
                             reserve_size);
    };
    return detail::through_mask(steps, source, steps.tensor(y_desc, y), pass);
  }
  const detail::Tensor in = detail::packed(steps, source);
  const detail::Output out(steps, steps.tensor(y_desc, y), {1, 0});
  const detail::Generator generator = detail::generator_of(desc, /*draw=*/true);
  if (generator.states && generator.draws != 0) steps.run(detail::reseed, generator);
  steps.run(miopenDropoutForward, desc, /*noise_shape=*/in.desc, in.desc, in.data, out.desc,
            out.data, reserve, reserve_size);
  return out.deliver();
}

inline miopenStatus_t dropout_backward(miopenHandle_t handle, miopenDropoutDescriptor_t desc,
                                       miopenTensorDescriptor_t dy_desc, const void* dy,
                                       miopenTensorDescriptor_t dx_desc, void* dx, void* reserve,
                                       size_t reserve_size) {
  detail::Steps steps(handle);
  const detail::Tensor source = steps.tensor(dy_desc, dy);
  if (!detail::miopen_takes(source)) {
    const auto pass = [&](const detail::Tensor& ones, const detail::Tensor& mask) {
      return dropout_backward(handle, desc, ones.desc, ones.data, mask.desc, mask.data, reserve,
                              reserve_size);
    };
    return detail::through_mask(steps, source, steps.tensor(dx_desc, dx), pass);
  }
  const detail::Tensor in = detail::packed(steps, source);
  const detail::Output out(steps, steps.tensor(dx_desc, dx), {1, 0});
  steps.run(miopenDropoutBackward, desc, /*noise_shape=*/in.desc, in.desc, in.data, out.desc,
            out.data, reserve, reserve_size);
  return out.deliver();
}

}  // namespace dnn
}  // namespace hipify
