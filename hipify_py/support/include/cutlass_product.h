// D = alpha A B + beta C through hipBLAS, for the classes in cutlass_gemm.h.
#pragma once

#include "cutlass_layout.h"

#if defined(__HIP_PLATFORM_AMD__)

#include <map>
#include <utility>

#include "blas_gemm.h"

namespace hipify {
namespace cutlass {
namespace detail {

// Only the products that hipBLAS has are defined. It sums in `Scalar`, and takes alpha and beta so.
template <class Input, class Output>
struct BlasTypes {
  static_assert(sizeof(Input) == 0, "hipBLAS has no product of these element types");
};

#define HIPIFY_PRODUCT(Input, Output, Sum, input_type, output_type, compute_type) \
  template <>                                                                     \
  struct BlasTypes<Input, Output> {                                               \
    using Scalar = Sum;                                                           \
    static constexpr hipDataType input = input_type, output = output_type;        \
    static constexpr hipblasComputeType_t compute = compute_type;                 \
  }
HIPIFY_PRODUCT(half_t, half_t, float, HIP_R_16F, HIP_R_16F, HIPBLAS_COMPUTE_32F);
HIPIFY_PRODUCT(half_t, float, float, HIP_R_16F, HIP_R_32F, HIPBLAS_COMPUTE_32F);
HIPIFY_PRODUCT(bfloat16_t, bfloat16_t, float, HIP_R_16BF, HIP_R_16BF, HIPBLAS_COMPUTE_32F);
HIPIFY_PRODUCT(bfloat16_t, float, float, HIP_R_16BF, HIP_R_32F, HIPBLAS_COMPUTE_32F);
HIPIFY_PRODUCT(float, float, float, HIP_R_32F, HIP_R_32F, HIPBLAS_COMPUTE_32F);
HIPIFY_PRODUCT(double, double, double, HIP_R_64F, HIP_R_64F, HIPBLAS_COMPUTE_64F);
HIPIFY_PRODUCT(int8_t, int32_t, int32_t, HIP_R_8I, HIP_R_32I, HIPBLAS_COMPUTE_32I);
#undef HIPIFY_PRODUCT

template <class Element>
struct Operand {
  Element* data;
  int64_t leading, batch_stride;
  bool by_rows;
};

template <class Element, bool ByRows>
Operand<Element> operand(TensorRef<Element, MatrixLayout<ByRows>> ref, int64_t batch_stride = 0) {
  return {ref.data(), ref.stride(0), batch_stride, ByRows};
}

// A handle has one workspace, so streams must not share it. Handles last until the program ends.
inline hipblasHandle_t handle_for(hipStream_t stream) {
  static thread_local std::map<std::pair<int, hipStream_t>, hipblasHandle_t> handles;
  int device = 0;
  if (hipGetDevice(&device) != hipSuccess) return nullptr;
  hipblasHandle_t& handle = handles[{device, stream}];
  if (!handle && ::hipblasCreate(&handle) != HIPBLAS_STATUS_SUCCESS) return handle = nullptr;
  return ::hipblasSetStream(handle, stream) == HIPBLAS_STATUS_SUCCESS ? handle : nullptr;
}

// Not a memcpy, because a leading dimension of 0 is CUTLASS's way to add a bias.
template <class Element>
__global__ void copy_source(Operand<const Element> c, Operand<Element> d, int rows, int columns,
                            int64_t count) {
  const int64_t step = int64_t(gridDim.x) * blockDim.x;
  for (int64_t i = int64_t(blockIdx.x) * blockDim.x + threadIdx.x; i < count; i += step) {
    const int64_t row = i % rows, column = i / rows % columns, batch = i / rows / columns;
    d.data[batch * d.batch_stride + column * d.leading + row] =
        c.data[batch * c.batch_stride + column * c.leading + row];
  }
}

// hipBLAS updates its output in place, so D has to start as C.
template <class Element>
bool start_from_source(Operand<const Element> c, Operand<Element> d, int rows, int columns,
                       int batches, hipStream_t stream) {
  if (c.data == d.data && c.leading == d.leading && c.batch_stride == d.batch_stride) return true;
  constexpr int kThreads = 256, kMostBlocks = 4096;
  const int64_t count = int64_t(rows) * columns * batches;
  const int blocks = count < kThreads * kMostBlocks ? (count - 1) / kThreads + 1 : kMostBlocks;
  copy_source<<<blocks, kThreads, 0, stream>>>(c, d, rows, columns, count);
  return hipGetLastError() == hipSuccess;
}

inline Status status_of(hipblasStatus_t status) {
  switch (status) {
    case HIPBLAS_STATUS_SUCCESS: return Status::kSuccess;
    case HIPBLAS_STATUS_INVALID_VALUE: return Status::kErrorInvalidProblem;
    case HIPBLAS_STATUS_NOT_SUPPORTED: return Status::kErrorNotSupported;
    case HIPBLAS_STATUS_ALLOC_FAILED: return Status::kErrorMemoryAllocation;
    case HIPBLAS_STATUS_ARCH_MISMATCH: return Status::kErrorArchMismatch;
    default: return Status::kErrorInternal;
  }
}

template <class Input, class Output, class Scalar>
Status multiply(gemm::GemmCoord size, int batches, Scalar alpha, Operand<const Input> a,
                Operand<const Input> b, Scalar beta, Operand<const Output> c, Operand<Output> d,
                hipStream_t stream) {
  using Types = BlasTypes<Input, Output>;
  int m = size.m(), n = size.n();
  if (m < 0 || n < 0 || size.k() < 0 || batches < 0) return Status::kErrorInvalidProblem;
  if (m == 0 || n == 0 || batches == 0) return Status::kSuccess;
  for (int64_t leading : {a.leading, b.leading, d.leading}) {
    if (leading != int(leading)) return Status::kErrorInvalidProblem;
  }
  // hipBLAS writes by columns. A result by rows is the product of the transposes, reversed.
  if (d.by_rows) std::swap(a, b), std::swap(m, n);
  const hipblasOperation_t op_a = a.by_rows == d.by_rows ? HIPBLAS_OP_N : HIPBLAS_OP_T;
  const hipblasOperation_t op_b = b.by_rows == d.by_rows ? HIPBLAS_OP_N : HIPBLAS_OP_T;

  const hipblasHandle_t handle = handle_for(stream);
  if (!handle || (beta != 0 && !start_from_source(c, d, m, n, batches, stream))) {
    return Status::kErrorInternal;
  }
  if (batches == 1) {
    return status_of(hipify::hipblasGemmEx(
        handle, op_a, op_b, m, n, size.k(), &alpha, a.data, Types::input, a.leading, b.data,
        Types::input, b.leading, &beta, d.data, Types::output, d.leading, Types::compute,
        HIPBLAS_GEMM_DEFAULT));
  }
  return status_of(hipify::hipblasGemmStridedBatchedEx(
      handle, op_a, op_b, m, n, size.k(), &alpha, a.data, Types::input, a.leading, a.batch_stride,
      b.data, Types::input, b.leading, b.batch_stride, &beta, d.data, Types::output, d.leading,
      d.batch_stride, batches, Types::compute, HIPBLAS_GEMM_DEFAULT));
}

}  // namespace detail
}  // namespace cutlass
}  // namespace hipify

#endif
