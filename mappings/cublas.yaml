# cuBLAS to hipBLAS. Plain renames are in generated/cublas.yaml. rules/blas.py adds blas_v2.h for
# the complex and level-1 Ex routines, and handles the routines of the legacy cublas.h.
version: 1
library: cublas
advice: >-
  hipBLAS has no counterpart. Use another hipBLAS routine, or keep this for NVIDIA under
  `#ifndef __HIP_PLATFORM_AMD__`.
headers:
  cublas_v2.h: hipblas/hipblas.h
  cublas_api.h: hipblas/hipblas.h
  cublas.h: hipblas/hipblas.h
  cublasXt.h: &multi_gpu
    unsupported: >-
      ROCm has no cublasXt. Copy the matrices to one GPU and call the hipBLAS routine of the same
      name, or divide the work among GPUs yourself.
  nvblas.h: {unsupported: ROCm has no NVBLAS. Call hipBLAS on matrices in device memory.}
names:
  cublasDataType_t: {to: hipDataType, include: hip/library_types.h}
  cublasGetStatusName: hipblasStatusToString
  cublasGetStatusString: hipblasStatusToString
  CUBLAS_STATUS_LICENSE_ERROR: HIPBLAS_STATUS_UNKNOWN

  # Mixed precision and half precision
  cublasGemmEx: {to: "hipify::hipblasGemmEx", support: blas_gemm.h}
  cublasGemmBatchedEx: {to: "hipify::hipblasGemmBatchedEx", support: blas_gemm.h}
  cublasGemmStridedBatchedEx: {to: "hipify::hipblasGemmStridedBatchedEx", support: blas_gemm.h}
  cublasSgemmEx: {to: "hipify::hipblasSgemmEx", support: blas_gemm.h}
  cublasCgemmEx: {to: "hipify::hipblasCgemmEx", support: blas_gemm.h}
  cublasCgemm3mEx: {to: "hipify::hipblasCgemmEx", support: blas_gemm.h}
  cublasHgemm: {to: "hipify::hipblasHgemm", support: blas_half.h}
  cublasHgemmBatched: {to: "hipify::hipblasHgemmBatched", support: blas_half.h}
  cublasHgemmStridedBatched: {to: "hipify::hipblasHgemmStridedBatched", support: blas_half.h}
  cublasGemmEx_64: {to: "hipify::hipblasGemmEx_64", support: blas_gemm.h}
  cublasGemmBatchedEx_64: {to: "hipify::hipblasGemmBatchedEx_64", support: blas_gemm.h}
  cublasGemmStridedBatchedEx_64: {to: "hipify::hipblasGemmStridedBatchedEx_64", support: blas_gemm.h}
  cublasSgemmEx_64: {to: "hipify::hipblasSgemmEx_64", support: blas_gemm.h}
  cublasCgemmEx_64: {to: "hipify::hipblasCgemmEx_64", support: blas_gemm.h}
  cublasCgemm3mEx_64: {to: "hipify::hipblasCgemmEx_64", support: blas_gemm.h}
  cublasHgemm_64: {to: "hipify::hipblasHgemm_64", support: blas_half.h}
  cublasHgemmBatched_64: {to: "hipify::hipblasHgemmBatched_64", support: blas_half.h}
  cublasHgemmStridedBatched_64: {to: "hipify::hipblasHgemmStridedBatched_64", support: blas_half.h}

  # The 3m routines give the same product with fewer multiplications.
  cublasCgemm3m: hipblasCgemm
  cublasZgemm3m: hipblasZgemm
  cublasCgemm3mBatched: hipblasCgemmBatched
  cublasCgemm3mStridedBatched: hipblasCgemmStridedBatched
  cublasCgemm3m_64: hipblasCgemm_64
  cublasZgemm3m_64: hipblasZgemm_64
  cublasCgemm3mBatched_64: hipblasCgemmBatched_64
  cublasCgemm3mStridedBatched_64: hipblasCgemmStridedBatched_64

  # The handle
  cublasSetMathMode:
    to: hipify::hipblasSetMathMode
    support: blas_handle.h
    note: >-
      hipBLAS refuses cuBLAS's math modes on AMD, so the default is set there. It computes float
      products in full precision.
    calls:
      - params: [handle, mode]
        when: {mode: [CUBLAS_DEFAULT_MATH]}
        to: hipblasSetMathMode($handle, $mode)
  cublasGetMathMode:
    to: hipblasGetMathMode
    note: On AMD this gives the default mode, whichever of cuBLAS's modes was set.
  cublasSetWorkspace: &workspace
    to: hipify::hipblasSetWorkspace
    support: blas_handle.h
    note: >-
      Before ROCm 7 this buffer stays unused. From 7 on, a call that needs more can fail where
      cuBLAS would choose another kernel. cublasSetStream drops the buffer, as in cuBLAS, in the
      files that are translated along with this one.
  cublasSetWorkspace_v2: *workspace
  cublasGetVersion: &version
    to: hipify::hipblasGetVersion
    support: blas_handle.h
    warning: This gives hipBLAS's version. Do not compare it with cuBLAS's version numbers.
  cublasGetVersion_v2: *version
  cublasGetProperty:
    unsupported: Use the macros hipblasVersionMajor, hipblasVersionMinor and hipblasVersionPatch.
  cublasSetSmCountTarget: &tuning
    unsupported: It only tunes cuBLAS, and hipBLAS has no such setting. Remove the call.
  cublasGetSmCountTarget: *tuning
  cublasLoggerConfigure: &logging
    unsupported: hipBLAS has no logging calls. Remove this, and set ROCBLAS_LAYER=1 to trace.
  cublasSetLoggerCallback: *logging
  cublasGetLoggerCallback: *logging
  cublasContext: {unsupported: hipblasHandle_t is a void pointer. Use it in place of this struct.}

  # The legacy interface
  cublasInit: {to: "hipify::legacy_blas_init", support: blas_legacy.h}
  cublasShutdown: {to: "hipify::legacy_blas_shutdown", support: blas_legacy.h}
  cublasGetError: {to: "hipify::legacy_blas_error", support: blas_legacy.h}
  cublasAlloc: {to: "hipify::legacy_blas_alloc", support: blas_legacy.h}
  cublasFree: {to: "hipify::legacy_blas_free", support: blas_legacy.h}
  cublasSetKernelStream: {to: "hipify::legacy_blas_set_stream", support: blas_legacy.h}

  # Routines that hipBLAS lacks
  cublasSmatinvBatched: &inverse
    unsupported: Call the getrfBatched routine of the same precision, then getriBatched.
  cublasDmatinvBatched: *inverse
  cublasCmatinvBatched: *inverse
  cublasZmatinvBatched: *inverse
  cublasGemmGroupedBatchedEx: &grouped
    unsupported: hipBLAS has no grouped product. Call the batched routine once for each group.
  cublasSgemmGroupedBatched: *grouped
  cublasDgemmGroupedBatched: *grouped
  cublasHSHgemvBatched: &mixed_gemv
    unsupported: Call hipblasGemmBatchedEx or hipblasGemmStridedBatchedEx with n = 1.
  cublasHSHgemvStridedBatched: *mixed_gemv
  cublasHSSgemvBatched: *mixed_gemv
  cublasHSSgemvStridedBatched: *mixed_gemv
  cublasTSTgemvBatched: *mixed_gemv
  cublasTSTgemvStridedBatched: *mixed_gemv
  cublasTSSgemvBatched: *mixed_gemv
  cublasTSSgemvStridedBatched: *mixed_gemv
  cublasXtCreate: *multi_gpu
  cublasXtDestroy: *multi_gpu
  cublasXtDeviceSelect: *multi_gpu
  cublasXtHandle_t: *multi_gpu
  cublasXtSetBlockDim: *multi_gpu
  cublasXtSgemm: *multi_gpu
  cublasXtDgemm: *multi_gpu
  cublasXtCgemm: *multi_gpu
  cublasXtZgemm: *multi_gpu

  # An algorithm is only a choice of speed, and hipBLAS has one.
  CUBLAS_GEMM_DEFAULT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_DFALT_TENSOR_OP: HIPBLAS_GEMM_DEFAULT
  CUBLAS_GEMM_AUTOTUNE: &algorithm
    to: HIPBLAS_GEMM_DEFAULT
    note: hipBLAS has one algorithm value, so comparing or looping over algorithms has no effect.
  CUBLAS_GEMM_ALGO0: *algorithm
  CUBLAS_GEMM_ALGO1: *algorithm
  CUBLAS_GEMM_ALGO2: *algorithm
  CUBLAS_GEMM_ALGO3: *algorithm
  CUBLAS_GEMM_ALGO4: *algorithm
  CUBLAS_GEMM_ALGO5: *algorithm
  CUBLAS_GEMM_ALGO6: *algorithm
  CUBLAS_GEMM_ALGO7: *algorithm
  CUBLAS_GEMM_ALGO8: *algorithm
  CUBLAS_GEMM_ALGO9: *algorithm
  CUBLAS_GEMM_ALGO10: *algorithm
  CUBLAS_GEMM_ALGO11: *algorithm
  CUBLAS_GEMM_ALGO12: *algorithm
  CUBLAS_GEMM_ALGO13: *algorithm
  CUBLAS_GEMM_ALGO14: *algorithm
  CUBLAS_GEMM_ALGO15: *algorithm
  CUBLAS_GEMM_ALGO16: *algorithm
  CUBLAS_GEMM_ALGO17: *algorithm
  CUBLAS_GEMM_ALGO18: *algorithm
  CUBLAS_GEMM_ALGO19: *algorithm
  CUBLAS_GEMM_ALGO20: *algorithm
  CUBLAS_GEMM_ALGO21: *algorithm
  CUBLAS_GEMM_ALGO22: *algorithm
  CUBLAS_GEMM_ALGO23: *algorithm
  CUBLAS_GEMM_ALGO0_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO1_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO2_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO3_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO4_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO5_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO6_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO7_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO8_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO9_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO10_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO11_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO12_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO13_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO14_TENSOR_OP: *algorithm
  CUBLAS_GEMM_ALGO15_TENSOR_OP: *algorithm
