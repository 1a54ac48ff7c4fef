// cuBLAS's half-precision products take __half. hipblasHalf is an integer of the same bits,
// unless HIPBLAS_USE_HIP_HALF was defined before hipblas.h was first included.
#pragma once

#include <hip/hip_fp16.h>
#include <hipblas/hipblas.h>

namespace hipify {
namespace blas_detail {

inline hipblasHalf* bits(__half* p) { return reinterpret_cast<hipblasHalf*>(p); }
inline const hipblasHalf* bits(const __half* p) { return reinterpret_cast<const hipblasHalf*>(p); }
inline hipblasHalf* const* bits(__half* const* p) {
  return reinterpret_cast<hipblasHalf* const*>(p);
}
inline const hipblasHalf* const* bits(const __half* const* p) {
  return reinterpret_cast<const hipblasHalf* const*>(p);
}

}  // namespace blas_detail

inline hipblasStatus_t hipblasHgemm(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const __half* alpha, const __half* A, int lda, const __half* B, int ldb,
    const __half* beta, __half* C, int ldc) {
  using blas_detail::bits;
  return ::hipblasHgemm(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, bits(B), ldb, bits(beta), bits(C),
      ldc);
}

inline hipblasStatus_t hipblasHgemmBatched(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const __half* alpha, const __half* const* A, int lda, const __half* const* B, int ldb,
    const __half* beta, __half* const* C, int ldc, int batchCount) {
  using blas_detail::bits;
  return ::hipblasHgemmBatched(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, bits(B), ldb, bits(beta), bits(C),
      ldc, batchCount);
}

inline hipblasStatus_t hipblasHgemmStridedBatched(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int m, int n,
    int k, const __half* alpha, const __half* A, int lda, long long strideA, const __half* B,
    int ldb, long long strideB, const __half* beta, __half* C, int ldc, long long strideC,
    int batchCount) {
  using blas_detail::bits;
  return ::hipblasHgemmStridedBatched(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, strideA, bits(B), ldb, strideB,
      bits(beta), bits(C), ldc, strideC, batchCount);
}

inline hipblasStatus_t hipblasHgemm_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const __half* alpha, const __half* A, int64_t lda, const __half* B,
    int64_t ldb, const __half* beta, __half* C, int64_t ldc) {
  using blas_detail::bits;
  return ::hipblasHgemm_64(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, bits(B), ldb, bits(beta), bits(C),
      ldc);
}

inline hipblasStatus_t hipblasHgemmBatched_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const __half* alpha, const __half* const* A, int64_t lda,
    const __half* const* B, int64_t ldb, const __half* beta, __half* const* C, int64_t ldc,
    int64_t batchCount) {
  using blas_detail::bits;
  return ::hipblasHgemmBatched_64(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, bits(B), ldb, bits(beta), bits(C),
      ldc, batchCount);
}

inline hipblasStatus_t hipblasHgemmStridedBatched_64(
    hipblasHandle_t handle, hipblasOperation_t transA, hipblasOperation_t transB, int64_t m,
    int64_t n, int64_t k, const __half* alpha, const __half* A, int64_t lda, long long strideA,
    const __half* B, int64_t ldb, long long strideB, const __half* beta, __half* C, int64_t ldc,
    long long strideC, int64_t batchCount) {
  using blas_detail::bits;
  return ::hipblasHgemmStridedBatched_64(
      handle, transA, transB, m, n, k, bits(alpha), bits(A), lda, strideA, bits(B), ldb, strideB,
      bits(beta), bits(C), ldc, strideC, batchCount);
}

}  // namespace hipify
