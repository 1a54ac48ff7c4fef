# PyTorch's C++ interface. Its ROCm build keeps the names, such as at::cuda::CUDAGuard, and moves the
# headers. tests/mapping/test_pytorch.py checks every row against that build's headers.
version: 1
library: pytorch

headers:
  ATen/cuda/*: ATen/hip/*
  ATen/cuda/CUDA*: ATen/hip/HIP*
  ATen/cuda/ATenCUDAGeneral.h: ATen/hip/ATenHIPGeneral.h
  ATen/cuda/detail/CUDA*: ATen/hip/detail/HIP*
  ATen/native/cuda/*: ATen/native/hip/*
  ATen/native/cuda/CUDA*: ATen/native/hip/HIP*
  ATen/native/transformers/cuda/*: ATen/native/transformers/hip/*
  c10/cuda/*: c10/hip/*
  c10/cuda/CUDA*: c10/hip/HIP*
  c10/cuda/impl/CUDA*: c10/hip/impl/HIP*
  c10/cuda/impl/cuda_cmake_macros.h: c10/hip/impl/hip_cmake_macros.h

  # Older releases of PyTorch rename these classes in an extension, to ones that only the longer
  # headers declare. Those include the plain ones, so they serve every release.
  c10/cuda/CUDACachingAllocator.h: ATen/hip/impl/HIPCachingAllocatorMasqueradingAsCUDA.h
  c10/cuda/CUDAGuard.h: ATen/hip/impl/HIPGuardImplMasqueradingAsCUDA.h
  c10/cuda/CUDAStream.h: ATen/hip/impl/HIPStreamMasqueradingAsCUDA.h

  # The last two of THC, which only included these.
  THC/THCAtomics.cuh: ATen/hip/Atomic.cuh
  THC/THCDeviceUtils.cuh: ATen/hip/DeviceUtils.cuh
  THC/*:
    unsupported: PyTorch has dropped THC. Use <ATen/cuda/CUDAContext.h> and the rest of ATen, and translate again.

  ATen/cudnn/*:
    unsupported: >-
      PyTorch's ROCm build has no cuDNN. Make a handle of your own with cudnnCreate, give it the current
      stream, and translate again; or call the ATen operator, which uses MIOpen.
