// The stream, status and half types that every launcher uses, on CUDA or on HIP.
#pragma once

#if defined(__HIP_PLATFORM_AMD__) || defined(__HIP_PLATFORM_NVIDIA__) || defined(__HIPCC__)
#include <hip/hip_fp16.h>
#include <hip/hip_runtime_api.h>

namespace kernels {
using Stream = hipStream_t;
using Error = hipError_t;
inline const char* describe(Error error) { return hipGetErrorString(error); }
}  // namespace kernels
#else
#include <cuda_fp16.h>
#include <cuda_runtime_api.h>

namespace kernels {
using Stream = cudaStream_t;
using Error = cudaError_t;
inline const char* describe(Error error) { return cudaGetErrorString(error); }
}  // namespace kernels
#endif

// Only declared, as not every host compiler can read the headers that define them.
#ifdef __HIP_PLATFORM_AMD__
struct __hip_bfloat16;
#else
struct __nv_bfloat16;
#endif

namespace kernels {

#ifdef __HIP_PLATFORM_AMD__
using BFloat16 = __hip_bfloat16;
#else
using BFloat16 = __nv_bfloat16;
#endif

// What a launcher returns. Launchers only queue work, so a fault inside a kernel shows at the
// next synchronisation. Arguments are checked first: a refused call writes nothing.
struct [[nodiscard]] Status {
  Error error = Error{};     // The runtime's own code; zero is success on both platforms.
  const char* message = "";  // What is wrong and what to do, in static storage.

  bool ok() const { return error == Error{}; }
};

inline Status from_runtime(Error error) { return {error, describe(error)}; }

}  // namespace kernels
