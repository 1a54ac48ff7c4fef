// Settings of a cuBLAS handle that hipBLAS refuses or lacks.
#pragma once

#include <hipblas/hipblas.h>
#include <stddef.h>

namespace hipify {

// AMD refuses cuBLAS's other modes. Its default uses the matrix cores at full precision, which
// each of them allows.
inline hipblasStatus_t hipblasSetMathMode(hipblasHandle_t handle, hipblasMath_t mode) {
#if defined(__HIP_PLATFORM_AMD__)
  if (mode != HIPBLAS_XF32_XDL_MATH) mode = HIPBLAS_DEFAULT_MATH;
#endif
  return ::hipblasSetMathMode(handle, mode);
}

// Before ROCm 7 the library keeps its own workspace, and the buffer stays unused.
inline hipblasStatus_t hipblasSetWorkspace(hipblasHandle_t handle, void* workspace, size_t bytes) {
#if hipblasVersionMajor >= 3
  return ::hipblasSetWorkspace(handle, workspace, bytes);
#else
  (void)workspace, (void)bytes;
  return handle ? HIPBLAS_STATUS_SUCCESS : HIPBLAS_STATUS_NOT_INITIALIZED;
#endif
}

// cuBLAS drops the caller's workspace here, even for the same stream, so the caller may free it.
inline hipblasStatus_t hipblasSetStream(hipblasHandle_t handle, hipStream_t stream) {
#if defined(__HIP_PLATFORM_AMD__) && hipblasVersionMajor >= 3
  const hipblasStatus_t status = ::hipblasSetWorkspace(handle, nullptr, 0);
  if (status != HIPBLAS_STATUS_SUCCESS) return status;
#endif
  return ::hipblasSetStream(handle, stream);
}

inline hipblasStatus_t hipblasGetVersion(int* version) {
  if (!version) return HIPBLAS_STATUS_INVALID_VALUE;
  *version = hipblasVersionMajor * 10000 + hipblasVersionMinor * 100 + hipblasVersionPatch;
  return HIPBLAS_STATUS_SUCCESS;
}

inline hipblasStatus_t hipblasGetVersion(hipblasHandle_t, int* version) {
  return hipify::hipblasGetVersion(version);
}

}  // namespace hipify
