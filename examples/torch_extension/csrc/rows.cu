#include <ATen/Dispatch.h>
#include <ATen/core/Tensor.h>
#include <ATen/ops/empty_like.h>
#include <c10/cuda/CUDAException.h>
#include <c10/cuda/CUDAGuard.h>
#include <c10/cuda/CUDAStream.h>
#include <torch/library.h>

#include "kernels.cuh"

#define FOR_EACH_TYPE(x, ...)                                                      \
  AT_DISPATCH_SWITCH(x.scalar_type(), "rows", AT_DISPATCH_CASE(at::kFloat, __VA_ARGS__) \
                     AT_DISPATCH_CASE_REDUCED_FLOATING_TYPES(__VA_ARGS__))

namespace {

void check_matrix(const at::Tensor& x) {
  TORCH_CHECK(x.dim() == 2 && x.is_contiguous(), "expected a contiguous matrix");
  TORCH_CHECK(x.numel() > 0 && x.numel() <= INT_MAX, "expected from 1 to 2^31 - 1 elements");
}

at::Tensor center(const at::Tensor& x) {
  check_matrix(x);
  const c10::cuda::CUDAGuard guard(x.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  at::Tensor y = at::empty_like(x);
  FOR_EACH_TYPE(x, [&] {
    center_rows<<<x.size(0), kThreads, 0, stream>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), x.size(1));
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return y;
}

at::Tensor cumsum(const at::Tensor& x) {
  check_matrix(x);
  const c10::cuda::CUDAGuard guard(x.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  const int blocks = (x.size(0) + kWarps - 1) / kWarps;
  at::Tensor y = at::empty_like(x);
  FOR_EACH_TYPE(x, [&] {
    cumsum_rows<<<blocks, kThreads, 0, stream>>>(x.data_ptr<scalar_t>(), y.data_ptr<scalar_t>(), x.size(0), x.size(1));
  });
  C10_CUDA_KERNEL_LAUNCH_CHECK();
  return y;
}

// Each element of `index` must be a row of `totals`.
void add_at(const at::Tensor& totals, const at::Tensor& index, const at::Tensor& x) {
  check_matrix(totals);
  check_matrix(x);
  TORCH_CHECK(totals.size(1) == x.size(1) && index.is_contiguous() && index.numel() == x.size(0), "the shapes differ");
  TORCH_CHECK(totals.device() == x.device() && index.device() == x.device(), "the devices differ");
  const c10::cuda::CUDAGuard guard(x.device());
  const cudaStream_t stream = c10::cuda::getCurrentCUDAStream();
  FOR_EACH_TYPE(x, [&] {
    add_rows_at<<<x.size(0), kThreads, 0, stream>>>(totals.data_ptr<scalar_t>(), index.data_ptr<int64_t>(),
                                                    x.data_ptr<scalar_t>(), x.size(1));
  });
  C10_CUDA_CHECK(cudaGetLastError());
}

}  // namespace

TORCH_LIBRARY_IMPL(rows, CUDA, m) {
  m.impl("center", center);
  m.impl("cumsum", cumsum);
  m.impl("add_at", add_at);
}
