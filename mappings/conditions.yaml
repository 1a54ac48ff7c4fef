# Macros that CUDA defines and HIP does not. Left alone in an #if, each reads as 0 on AMD, and the
# code behind it vanishes without an error. `amd` is a test that holds on AMD in its place.
version: 1
library: device
conditions:
  # The compiler.
  __CUDACC__: &compiler {amd: defined(__HIPCC__)}
  __NVCC__: *compiler
  __CUDACC_EXTENDED_LAMBDA__: *compiler
  __CUDACC_RELAXED_CONSTEXPR__: *compiler
  __CUDACC_RTC__: {amd: defined(__HIPCC_RTC__)}
  __CUDACC_RDC__: {amd: defined(__CLANG_RDC__)}
  __CUDACC_VER_MAJOR__: {amd: defined(__HIPCC__), newest: 12}
  __CUDACC_VER_MINOR__: {amd: defined(__HIPCC__), newest: 9}
  __CUDACC_VER_BUILD__: {amd: defined(__HIPCC__), newest: 86}

  # The device pass. HIP's NVIDIA platform defines __HIP_DEVICE_COMPILE__ too, but not __HIP__.
  __CUDA_ARCH__:
    amd: &device defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
    newest: 1210
    device_only: true
  __CUDA_ARCH_FEAT_SM90_ALL: &feature {amd: *device, newest: 1, device_only: true}
  __CUDA_ARCH_FEAT_SM100_ALL: *feature
  __CUDA_ARCH_FEAT_SM101_ALL: *feature
  __CUDA_ARCH_FEAT_SM120_ALL: *feature
  __CUDA_ARCH_SPECIFIC__: *feature
  __CUDA_ARCH_FAMILY_SPECIFIC__: *feature

  # Versions. ROCm 6.4's interfaces follow those of CUDA 12.
  CUDA_VERSION: &toolkit {amd: &rocm defined(__HIP_PLATFORM_AMD__), newest: 12090}
  CUDART_VERSION: *toolkit
  __CUDART_API_VERSION: *toolkit
  CUBLAS_VERSION: {amd: *rocm, newest: 120900}
  CUBLAS_VER_MAJOR: &twelve {amd: *rocm, newest: 12}
  CUBLAS_VER_MINOR: &nine {amd: *rocm, newest: 9}
  CUBLAS_VER_PATCH: &patch {amd: *rocm, newest: 2}
  CUDNN_VERSION: {amd: *rocm, newest: 90902}
  CUDNN_MAJOR: *nine
  CUDNN_MINOR: *nine
  CUDNN_PATCHLEVEL: *patch
  CUFFT_VERSION: {amd: *rocm, newest: 11400}
  CUFFT_VER_MAJOR: &eleven {amd: *rocm, newest: 11}
  CUFFT_VER_MINOR: {amd: *rocm, newest: 4}
  CURAND_VERSION: {amd: *rocm, newest: 10310}
  CURAND_VER_MAJOR: {amd: *rocm, newest: 10}
  CURAND_VER_MINOR: {amd: *rocm, newest: 3}
  CUSOLVER_VERSION: {amd: *rocm, newest: 11705}
  CUSOLVER_VER_MAJOR: *eleven
  CUSOLVER_VER_MINOR: {amd: *rocm, newest: 7}
  CUSPARSE_VERSION: {amd: *rocm, newest: 12510}
  CUSPARSE_VER_MAJOR: *twelve
  CUSPARSE_VER_MINOR: {amd: *rocm, newest: 5}
  CUB_VERSION: {amd: *rocm, newest: 200500}

  # Include guards, by which code asks whether a header has been included.
  __CUDA_RUNTIME_H__: &runtime {amd: defined(HIP_INCLUDE_HIP_HIP_RUNTIME_H)}
  __DEVICE_LAUNCH_PARAMETERS_H__: *runtime
  __CUDA_RUNTIME_API_H__: &api {amd: defined(HIP_INCLUDE_HIP_HIP_RUNTIME_API_H)}
  __CUDA_PROFILER_API_H__: *api
  __CHANNEL_DESCRIPTOR_H__: *api
  __DEVICE_TYPES_H__: *api
  __DRIVER_TYPES_H__: *api
  __HOST_DEFINES_H__: *api
  __SURFACE_TYPES_H__: *api
  __TEXTURE_TYPES_H__: *api
  __cuda_cuda_h__: *api
  __LIBRARY_TYPES_H__: {amd: defined(HIP_INCLUDE_HIP_LIBRARY_TYPES_H)}
  __VECTOR_TYPES_H__: &vectors {amd: defined(HIP_INCLUDE_HIP_HIP_VECTOR_TYPES_H)}
  __VECTOR_FUNCTIONS_H__: *vectors
  __CUDA_FP16_H__: &half {amd: defined(HIP_INCLUDE_HIP_HIP_FP16_H)}
  __CUDA_FP16_TYPES_EXIST__: *half
  __CUDA_BF16_H__: &bfloat {amd: defined(HIP_INCLUDE_HIP_HIP_BF16_H)}
  __CUDA_BF16_TYPES_EXIST__: *bfloat
  __CUDA_FP8_H__: &fp8 {amd: defined(HIP_INCLUDE_HIP_HIP_FP8_H)}
  __CUDA_FP8_TYPES_EXIST__: *fp8
  __CUDA_GL_INTEROP_H__: {amd: defined(HIP_GL_INTEROP_H)}
  __MATH_CONSTANTS_H__: {amd: defined(HIP_MATH_CONSTANTS_H)}
  __NVRTC_H__: {amd: *rocm}  # hiprtc.h has no guard.
  _COOPERATIVE_GROUPS_H_: {amd: defined(HIP_INCLUDE_HIP_HIP_COOPERATIVE_GROUP_H)}
  CU_COMPLEX_H_: {amd: defined(HIP_INCLUDE_HIP_HIP_COMPLEX_H)}
  CUBLAS_API_H_: &blas {amd: defined(HIPBLAS_H)}
  CUBLAS_H_: *blas
  CUBLAS_V2_H_: *blas
  CUBLASAPI: *blas
  CUDNN_H_: {amd: defined(MIOPEN_GUARD_MIOPEN_H_)}
  _CUFFT_H_: &fft {amd: defined(HIPFFT_H_)}
  CUFFTAPI: *fft
  CURAND_H_: &rand {amd: defined(HIPRAND_H_)}
  CURANDAPI: *rand
  CURAND_KERNEL_H_: {amd: defined(HIPRAND_KERNEL_H_)}
  CUSOLVER_COMMON_H_: &solver {amd: defined(HIPSOLVER_H)}
  CUSOLVERAPI: *solver
  CUSOLVERDN_H_: *solver
  CUSPARSE_H_: &sparse {amd: defined(HIPSPARSE_H)}
  CUSPARSEAPI: *sparse
names:
  __CUDA_ARCH__:
    to: HIPIFY_CUDA_ARCH
    support: arch.h
    warning: >-
      outside an #if, AMD device code sees the newest architecture's number, even where that selects
      code with no translation. Check the choice, or move the test into an #if.
