// y = a * x + y, checked on the host.
#include <cuda_runtime.h>

#include <cstdio>
#include <cstdlib>
#include <vector>

static void check(cudaError_t status) {
  if (status != cudaSuccess) {
    std::fprintf(stderr, "GPU error: %s\n", cudaGetErrorString(status));
    std::exit(1);
  }
}

__global__ void saxpy(int n, float a, const float* x, float* y) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) y[i] = a * x[i] + y[i];
}

int main() {
  const int n = 1000;
  const size_t bytes = n * sizeof(float);
  std::vector<float> x(n, 1.0f), y(n, 2.0f);

  float *device_x, *device_y;
  check(cudaMalloc(&device_x, bytes));
  check(cudaMalloc(&device_y, bytes));
  check(cudaMemcpy(device_x, x.data(), bytes, cudaMemcpyHostToDevice));
  check(cudaMemcpy(device_y, y.data(), bytes, cudaMemcpyHostToDevice));

  saxpy<<<(n + 255) / 256, 256>>>(n, 3.0f, device_x, device_y);
  check(cudaGetLastError());

  check(cudaMemcpy(y.data(), device_y, bytes, cudaMemcpyDeviceToHost));
  check(cudaFree(device_x));
  check(cudaFree(device_y));

  int right = 0;
  for (float value : y) right += value == 5.0f;
  std::printf("%d of %d values are right\n", right, n);
  return right != n;
}
