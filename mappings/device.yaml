version: 1
library: device
advice: >-
  ROCm 6.4 and 7.2 have no counterpart. Write the operation in plain C++, and keep this for NVIDIA under
  `#ifndef __HIP_PLATFORM_AMD__`.

headers:
  cuComplex.h: hip/hip_complex.h
  math_constants.h: hip/hip_math_constants.h
  cuda_fp16.h: hip/hip_fp16.h
  cuda_fp16.hpp: hip/hip_fp16.h
  cuda_bf16.h: hip/hip_bf16.h
  cuda_bf16.hpp: hip/hip_bf16.h
  cuda_fp8.h: hip/hip_fp8.h
  cuda_fp8.hpp: hip/hip_fp8.h
  cuda_fp4.h: &fp4
    {to: hip/hip_fp4.h, since: "7.2", otherwise: "Keep the bytes, and decode them with a table."}
  cuda_fp4.hpp: *fp4
  cuda_fp6.h: &fp6
    <<: *fp4
    to: hip/hip_fp6.h
    warning: >-
      In ROCm 7.2 this header and hip_fp4.h define the same helpers. Use only one of them in a
      translation unit.
  cuda_fp6.hpp: *fp6

  # Parts of what nvcc includes by itself.
  common_functions.h: hip/hip_runtime.h
  crt/*: hip/hip_runtime.h
  device_atomic_functions.h: hip/hip_runtime.h
  device_atomic_functions.hpp: hip/hip_runtime.h
  device_double_functions.h: hip/hip_runtime.h
  device_functions.h: hip/hip_runtime.h
  device_launch_parameters.h: hip/hip_runtime.h
  host_config.h: hip/hip_runtime.h
  host_defines.h: hip/hip_runtime.h
  math_functions.h: hip/hip_runtime.h
  sm_20_atomic_functions.h: hip/hip_runtime.h
  sm_32_atomic_functions.h: hip/hip_runtime.h
  sm_35_atomic_functions.h: hip/hip_runtime.h
  sm_60_atomic_functions.h: hip/hip_runtime.h
  sm_20_intrinsics.h: hip/hip_runtime.h
  sm_30_intrinsics.h: hip/hip_runtime.h
  sm_32_intrinsics.h: hip/hip_runtime.h
  sm_35_intrinsics.h: hip/hip_runtime.h
  sm_61_intrinsics.h: hip/hip_runtime.h
  surface_functions.h: hip/hip_runtime.h
  surface_indirect_functions.h: hip/hip_runtime.h
  texture_fetch_functions.h: hip/hip_runtime.h
  texture_indirect_functions.h: hip/hip_runtime.h
  vector_functions.h: hip/hip_runtime.h
  vector_functions.hpp: hip/hip_runtime.h
  vector_types.h: hip/hip_runtime.h

names:
  __CUDACC_VER_MAJOR__:
    to: HIP_VERSION_MAJOR
    warning: &version This now counts ROCm releases. Check the code that compares the number.
  __CUDACC_VER_MINOR__: {to: HIP_VERSION_MINOR, warning: *version}
  __CUDACC_VER_BUILD__: {to: HIP_VERSION_PATCH, warning: *version}
  __inline_hint__: ""

  # CUDA 13 names the alignment of its 32-byte vectors. A rule translates `double4` itself.
  double4_16a: {to: "hipify::double4_16a", support: wide_vectors.h}
  double4_32a: {to: "hipify::double4_32a", support: wide_vectors.h}
  make_double4_16a: {to: "hipify::make_double4_16a", support: wide_vectors.h}
  make_double4_32a: {to: "hipify::make_double4_32a", support: wide_vectors.h}
  long4_16a: {to: "hipify::long4_16a", support: wide_vectors.h}
  long4_32a: {to: "hipify::long4_32a", support: wide_vectors.h}
  make_long4_16a: {to: "hipify::make_long4_16a", support: wide_vectors.h}
  make_long4_32a: {to: "hipify::make_long4_32a", support: wide_vectors.h}
  ulong4_16a: {to: "hipify::ulong4_16a", support: wide_vectors.h}
  ulong4_32a: {to: "hipify::ulong4_32a", support: wide_vectors.h}
  make_ulong4_16a: {to: "hipify::make_ulong4_16a", support: wide_vectors.h}
  make_ulong4_32a: {to: "hipify::make_ulong4_32a", support: wide_vectors.h}
  longlong4_16a: {to: "hipify::longlong4_16a", support: wide_vectors.h}
  longlong4_32a: {to: "hipify::longlong4_32a", support: wide_vectors.h}
  make_longlong4_16a: {to: "hipify::make_longlong4_16a", support: wide_vectors.h}
  make_longlong4_32a: {to: "hipify::make_longlong4_32a", support: wide_vectors.h}
  ulonglong4_16a: {to: "hipify::ulonglong4_16a", support: wide_vectors.h}
  ulonglong4_32a: {to: "hipify::ulonglong4_32a", support: wide_vectors.h}
  make_ulonglong4_16a: {to: "hipify::make_ulonglong4_16a", support: wide_vectors.h}
  make_ulonglong4_32a: {to: "hipify::make_ulonglong4_32a", support: wide_vectors.h}
