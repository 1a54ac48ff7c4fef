// cuBLAS's compute types, in the form that hipBLAS and hipBLASLt accept on AMD GPUs.
#pragma once

#include <hip/hip_runtime_api.h>
#include <hip/library_types.h>
#include <hipblas-common/hipblas-common.h>

namespace hipify {

// AMD refuses the fast and the pedantic types. The plain type serves for both: fast only permits
// less precision, and pedantic only forbids it.
inline hipblasComputeType_t accepted_compute_type(hipblasComputeType_t type) {
#if defined(__HIP_PLATFORM_AMD__)
  switch (type) {
    case HIPBLAS_COMPUTE_16F_PEDANTIC:
      return HIPBLAS_COMPUTE_16F;
    case HIPBLAS_COMPUTE_32F_PEDANTIC:
    case HIPBLAS_COMPUTE_32F_FAST_16F:
    case HIPBLAS_COMPUTE_32F_FAST_16BF:
    case HIPBLAS_COMPUTE_32F_FAST_TF32:
      return HIPBLAS_COMPUTE_32F;
    case HIPBLAS_COMPUTE_64F_PEDANTIC:
      return HIPBLAS_COMPUTE_64F;
    case HIPBLAS_COMPUTE_32I_PEDANTIC:
      return HIPBLAS_COMPUTE_32I;
    default:
      break;
  }
#endif
  return type;
}

// cuBLAS takes either a compute type or, as before CUDA 11, a data type.
class GemmComputeType {
 public:
  GemmComputeType(hipblasComputeType_t type) : type_(accepted_compute_type(type)) {}

  GemmComputeType(hipDataType type) {
    if (type == HIP_R_16F) type_ = HIPBLAS_COMPUTE_16F;
    else if (type == HIP_R_32F || type == HIP_C_32F) type_ = HIPBLAS_COMPUTE_32F;
    else if (type == HIP_R_64F || type == HIP_C_64F) type_ = HIPBLAS_COMPUTE_64F;
    else if (type == HIP_R_32I) type_ = HIPBLAS_COMPUTE_32I;
    else valid_ = false;
  }

  bool valid() const { return valid_; }

  // AMD has no 16-bit arithmetic on float matrices, so they are computed in float.
  hipblasComputeType_t for_inputs(hipDataType input) const {
#if defined(__HIP_PLATFORM_AMD__)
    if (type_ == HIPBLAS_COMPUTE_16F && input == HIP_R_32F) return HIPBLAS_COMPUTE_32F;
#endif
    (void)input;
    return type_;
  }

 private:
  hipblasComputeType_t type_ = HIPBLAS_COMPUTE_32F;
  bool valid_ = true;
};

}  // namespace hipify
