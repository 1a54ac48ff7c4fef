// cuBLAS's mixed-precision matrix products. They take its types whichever way hipblas.h was
// configured, on ROCm 6 and 7. The algorithm is only a choice of speed, and hipBLAS has one.
#pragma once

#include <hipblas/hipblas.h>

#include "blas_compute.h"

#if hipblasVersionMajor < 3
#define HIPIFY_BLAS_V2(name, width) ::name##_v2##width
#else
#define HIPIFY_BLAS_V2(name, width) ::name##width
#endif

namespace hipify {

inline hipblasStatus_t hipblasGemmEx(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const void* alpha, const void* A, hipDataType aType, int lda, const void* B,
    hipDataType bType, int ldb, const void* beta, void* C, hipDataType cType, int ldc,
    GemmComputeType compute, hipblasGemmAlgo_t) {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmEx, )(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasGemmBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const void* alpha, const void* const A[], hipDataType aType, int lda,
    const void* const B[], hipDataType bType, int ldb, const void* beta, void* const C[],
    hipDataType cType, int ldc, int batchCount, GemmComputeType compute, hipblasGemmAlgo_t) {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmBatchedEx, )(
      handle, transA, transB, m, n, k, alpha, const_cast<const void**>(A), aType, lda,
      const_cast<const void**>(B), bType, ldb, beta, const_cast<void**>(C), cType, ldc, batchCount,
      compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasGemmStridedBatchedEx(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const void* alpha, const void* A, hipDataType aType, int lda, long long strideA,
    const void* B, hipDataType bType, int ldb, long long strideB, const void* beta, void* C,
    hipDataType cType, int ldc, long long strideC, int batchCount, GemmComputeType compute,
    hipblasGemmAlgo_t) {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmStridedBatchedEx, )(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, strideA, B, bType, ldb, strideB, beta,
      C, cType, ldc, strideC, batchCount, compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasSgemmEx(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const float* alpha, const void* A, hipDataType aType, int lda, const void* B,
    hipDataType bType, int ldb, const float* beta, void* C, hipDataType cType, int ldc) {
  return hipify::hipblasGemmEx(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasCgemmEx(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const hipComplex* alpha, const void* A, hipDataType aType, int lda, const void* B,
    hipDataType bType, int ldb, const hipComplex* beta, void* C, hipDataType cType, int ldc) {
  return hipify::hipblasGemmEx(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasGemmEx_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const void* alpha, const void* A, hipDataType aType, int64_t lda,
    const void* B, hipDataType bType, int64_t ldb, const void* beta, void* C, hipDataType cType,
    int64_t ldc, GemmComputeType compute, hipblasGemmAlgo_t) {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmEx, _64)(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasGemmBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const void* alpha, const void* const A[], hipDataType aType, int64_t lda,
    const void* const B[], hipDataType bType, int64_t ldb, const void* beta, void* const C[],
    hipDataType cType, int64_t ldc, int64_t batchCount, GemmComputeType compute, hipblasGemmAlgo_t)
    {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmBatchedEx, _64)(
      handle, transA, transB, m, n, k, alpha, const_cast<const void**>(A), aType, lda,
      const_cast<const void**>(B), bType, ldb, beta, const_cast<void**>(C), cType, ldc, batchCount,
      compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasGemmStridedBatchedEx_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const void* alpha, const void* A, hipDataType aType, int64_t lda,
    long long strideA, const void* B, hipDataType bType, int64_t ldb, long long strideB,
    const void* beta, void* C, hipDataType cType, int64_t ldc, long long strideC,
    int64_t batchCount, GemmComputeType compute, hipblasGemmAlgo_t) {
  if (!compute.valid()) return HIPBLAS_STATUS_NOT_SUPPORTED;
  return HIPIFY_BLAS_V2(hipblasGemmStridedBatchedEx, _64)(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, strideA, B, bType, ldb, strideB, beta,
      C, cType, ldc, strideC, batchCount, compute.for_inputs(aType), HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasSgemmEx_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const float* alpha, const void* A, hipDataType aType, int64_t lda,
    const void* B, hipDataType bType, int64_t ldb, const float* beta, void* C, hipDataType cType,
    int64_t ldc) {
  return hipify::hipblasGemmEx_64(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

inline hipblasStatus_t hipblasCgemmEx_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const hipComplex* alpha, const void* A, hipDataType aType, int64_t lda,
    const void* B, hipDataType bType, int64_t ldb, const hipComplex* beta, void* C,
    hipDataType cType, int64_t ldc) {
  return hipify::hipblasGemmEx_64(
      handle, transA, transB, m, n, k, alpha, A, aType, lda, B, bType, ldb, beta, C, cType, ldc,
      HIPBLAS_COMPUTE_32F, HIPBLAS_GEMM_DEFAULT);
}

}  // namespace hipify

#undef HIPIFY_BLAS_V2
