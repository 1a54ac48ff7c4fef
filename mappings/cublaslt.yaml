# cuBLASLt to hipBLASLt. Plain renames are in generated/cublaslt.yaml.
version: 1
library: cublaslt
advice: >-
  hipBLASLt has no counterpart. Let hipblasLtMatmulAlgoGetHeuristic choose the kernel, or keep this
  for NVIDIA under `#ifndef __HIP_PLATFORM_AMD__`.
headers:
  cublasLt.h: hipblaslt/hipblaslt.h
names:
  cublasLtGetStatusName: &status {to: hipblasStatusToString, include: hipblas/hipblas.h}
  cublasLtGetStatusString: *status
  cublasLtGetVersion:
    unsupported: Call hipblasLtGetVersion(handle, &version), whose numbers are hipBLASLt's own.

  cublasLtMatmulDescCreate:
    to: hipify::hipblasLtMatmulDescCreate
    support: blas_lt.h
    calls:
      - params: [desc, compute, scale]
        when: {scale: [CUDA_R_16F, CUDA_C_32F, CUDA_C_64F]}
        unsupported: >-
          hipBLASLt refuses half and complex scale types. For half matrices use HIPBLAS_COMPUTE_32F
          with float alpha and beta; for complex ones use hipblasGemmEx.
      - params: [desc, compute, scale]
        when:
          compute: [CUBLAS_COMPUTE_32F, CUBLAS_COMPUTE_32I, CUBLAS_COMPUTE_64F]
        to: hipblasLtMatmulDescCreate($desc, $compute, $scale)
      - params: [desc, type]
        unsupported: This is CUDA 10's form. Pass a compute type, then the scale type.
  cublasLtMatmulDescSetAttribute:
    to: hipblasLtMatmulDescSetAttribute
    calls:
      - params: [desc, attr, buf, size]
        when: {attr: [CUBLASLT_MATMUL_DESC_SCALE_TYPE]}
        to: hipify::lt_confirm_float_scale($desc, $buf, $size)
        support: blas_lt.h
        warning: >-
          hipBLASLt cannot change the scale type of a descriptor, so this call only accepts float.
          Pass the type to hipblasLtMatmulDescCreate, and remove the call.
      - params: [desc, attr, buf, size]
        when:
          attr:
            - CUBLASLT_MATMUL_DESC_FAST_ACCUM
            - CUBLASLT_MATMUL_DESC_SM_COUNT_TARGET
            - CUBLASLT_MATMUL_DESC_TRANSC  # cuBLASLt itself supports only CUBLAS_OP_N here.
        to: hipify::lt_ignore_hint($desc, $buf, $size)
        support: blas_lt.h
        note: &hint hipBLASLt lacks this attribute, which results do not depend on. It is ignored.
  cublasLtMatmulPreferenceSetAttribute:
    to: hipblasLtMatmulPreferenceSetAttribute
    calls:
      - params: [pref, attr, buf, size]
        when:
          attr:
            - CUBLASLT_MATMUL_PREF_MAX_WAVES_COUNT
            - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_A_BYTES
            - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_B_BYTES
            - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_C_BYTES
            - CUBLASLT_MATMUL_PREF_MIN_ALIGNMENT_D_BYTES
            - CUBLASLT_MATMUL_PREF_SM_COUNT_TARGET
        to: hipify::lt_ignore_hint($pref, $buf, $size)
        support: blas_lt.h
        note: *hint

  CUBLASLT_MATMUL_DESC_SCALE_TYPE: &fixed_at_creation
    unsupported: hipBLASLt takes this only in hipblasLtMatmulDescCreate. Pass it there.
  CUBLASLT_MATMUL_DESC_COMPUTE_TYPE: *fixed_at_creation

  cublasLtMatmulDescInit: &on_the_stack
    unsupported: >-
      hipBLASLt's descriptors cannot live in your own storage. Use the matching Create and Destroy
      calls.
  cublasLtMatmulPreferenceInit: *on_the_stack
  cublasLtMatrixLayoutInit: *on_the_stack
  cublasLtMatrixTransformDescInit: *on_the_stack

  CUBLASLT_EPILOGUE_RELU_AUX: &relu_mask
    unsupported: >-
      cuBLASLt keeps one bit for each element in the auxiliary buffer, and hipBLASLt has no such
      mask. Use HIPBLASLT_EPILOGUE_RELU, and test the output in a kernel of your own on the way back.
  CUBLASLT_EPILOGUE_RELU_AUX_BIAS: *relu_mask
  CUBLASLT_EPILOGUE_DRELU: *relu_mask
  CUBLASLT_EPILOGUE_DRELU_BGRAD: *relu_mask

  CUBLASLT_ORDER_COL32: &tiled
    unsupported: >-
      This layout is for NVIDIA's integer tensor cores. Keep the matrices in HIPBLASLT_ORDER_COL,
      and remove the transforms.
  CUBLASLT_ORDER_COL32_2R_4R4: *tiled
  CUBLASLT_ORDER_COL4_4R2_8C: *tiled

  CUBLASLT_ORDER_ROW:
    to: HIPBLASLT_ORDER_ROW
    warning: >-
      hipBLASLt honours the order in a transform, and ROCm 6's hipblasLtMatmul reads every matrix as
      column-major. For a product, describe the transposes and swap A and B.
  CUBLASLT_POINTER_MODE_DEVICE:
    to: HIPBLASLT_POINTER_MODE_DEVICE
    warning: >-
      In this mode ROCm 6's hipblasLtMatmul takes alpha for a vector, and beta from the host. Keep
      the scalars of a product on the host.
