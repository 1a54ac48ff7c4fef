// The parts of cuBLASLt's descriptors that hipBLASLt refuses or lacks.
#pragma once

#include <hipblaslt/hipblaslt.h>
#include <string.h>

#include "blas_compute.h"

namespace hipify {

inline hipblasStatus_t hipblasLtMatmulDescCreate(hipblasLtMatmulDesc_t* matmulDesc,
                                                 hipblasComputeType_t computeType,
                                                 hipDataType scaleType) {
  return ::hipblasLtMatmulDescCreate(matmulDesc, accepted_compute_type(computeType), scaleType);
}

// The scale type is fixed when the descriptor is created. Asking for float again changes nothing
// for 32-bit compute; any other request is refused.
inline hipblasStatus_t lt_confirm_float_scale(hipblasLtMatmulDesc_t matmulDesc, const void* buf,
                                              size_t sizeInBytes) {
  int32_t type;
  if (!matmulDesc || !buf || sizeInBytes != sizeof type) return HIPBLAS_STATUS_INVALID_VALUE;
  memcpy(&type, buf, sizeof type);
  return type == HIP_R_32F ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_SUPPORTED;
}

// An attribute that only steers cuBLASLt's choice of kernel.
inline hipblasStatus_t lt_ignore_hint(const void* descriptor, const void* buf, size_t) {
  return descriptor && buf ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_INVALID_VALUE;
}

}  // namespace hipify
