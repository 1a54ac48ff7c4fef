// A linear layer with ReLU, then layer norm. Prints: -0.816 -0.816 0.000 1.633
#include <cstdio>
#include <cstdlib>
#include <initializer_list>

#include "layer_norm_kernels.h"
#include "linear_kernels.h"

#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__)
#define RUNTIME(name) hip##name
#else
#define RUNTIME(name) cuda##name
#endif

static void require(kernels::Status status) {
  if (status.ok()) return;
  std::fprintf(stderr, "%s\n", status.message);
  std::exit(1);
}

static float* on_device(std::initializer_list<float> values) {
  void* memory = nullptr;
  const size_t bytes = values.size() * sizeof(float);
  require(kernels::from_runtime(RUNTIME(Malloc)(&memory, bytes)));
  require(kernels::from_runtime(
      RUNTIME(Memcpy)(memory, values.begin(), bytes, RUNTIME(MemcpyHostToDevice))));
  return static_cast<float*>(memory);
}

int main() {
  kernels::LinearForwardArgs linear;
  linear.rows = 1;
  linear.in_features = 2;
  linear.out_features = 4;
  linear.activation = kernels::Activation::kRelu;
  linear.input = on_device({1, 2});
  linear.weight = on_device({-1, 0, 0, -1, 1, 0, 1, 1});
  linear.output = on_device({0, 0, 0, 0});
  require(kernels::linear_forward(linear, nullptr));

  kernels::LayerNormForwardArgs<float> norm;
  norm.rows = 1;
  norm.cols = 4;
  norm.input = norm.output = linear.output;
  require(kernels::layer_norm_forward(norm, nullptr));

  float y[4];
  require(kernels::from_runtime(
      RUNTIME(Memcpy)(y, norm.output, sizeof y, RUNTIME(MemcpyDeviceToHost))));
  std::printf("%.3f %.3f %.3f %.3f\n", y[0], y[1], y[2], y[3]);
  return 0;
}
