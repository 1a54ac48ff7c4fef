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

  # Their device functions are called by a whole block or warp, and count in C10_WARP_SIZE.
  ATen/cuda/ScanUtils.cuh: &wavefronts
    to: ATen/hip/ScanUtils.cuh
    code: warp-size
    warning: >-
      On ROCm its device functions count in wavefronts, which may have 64 lanes, while translated code
      counts in warps of 32. If your kernels call them, launch whole wavefronts and check the sizes of
      the shared arrays that you pass; or translate with `--warp native`.
  ATen/native/cuda/Normalization.cuh: {<<: *wavefronts, to: ATen/native/hip/Normalization.cuh}
  ATen/native/cuda/PersistentSoftmax.cuh: {<<: *wavefronts, to: ATen/native/hip/PersistentSoftmax.cuh}
  ATen/native/cuda/SortingRadixSelect.cuh: {<<: *wavefronts, to: ATen/native/hip/SortingRadixSelect.cuh}
  ATen/native/cuda/TensorModeKernel.cuh: {<<: *wavefronts, to: ATen/native/hip/TensorModeKernel.cuh}

# On ROCm these span a wavefront. Translated code counts in warps of 32, so they must too.
# rules/libraries/pytorch also finds the qualified ones under their shorter names.
names:
  C10_WARP_SIZE: {to: HIPIFY_WARP_SIZE, support: torch_warp.h}
  at::cuda::warp_size: {to: "hipify::aten::warp_size", support: torch_warp.h}
  ACTIVE_MASK: {to: "hipify::aten::active_mask", support: torch_warp.h}
  WARP_SYNC: {to: "hipify::aten::warp_sync", support: torch_warp.h}
  WARP_BALLOT: {to: "hipify::aten::warp_ballot", support: torch_warp.h}
  WARP_SHFL: {to: "hipify::aten::warp_shfl", support: torch_warp.h}
  WARP_SHFL_UP: {to: "hipify::aten::warp_shfl_up", support: torch_warp.h}
  WARP_SHFL_DOWN: {to: "hipify::aten::warp_shfl_down", support: torch_warp.h}
  WARP_SHFL_XOR: {to: "hipify::aten::warp_shfl_xor", support: torch_warp.h}
  at::native::cuda_utils::WarpReduce: {to: "hipify::aten::WarpReduce", support: torch_reduce.h}
  at::native::cuda_utils::WarpReduceSum: {to: "hipify::aten::WarpReduceSum", support: torch_reduce.h}
  at::native::cuda_utils::WarpReduceMax: {to: "hipify::aten::WarpReduceMax", support: torch_reduce.h}
  at::native::cuda_utils::BlockReduce: {to: "hipify::aten::BlockReduce", support: torch_reduce.h}
  at::native::cuda_utils::BlockReduceSum: {to: "hipify::aten::BlockReduceSum", support: torch_reduce.h}
  at::native::cuda_utils::BlockReduceMax: {to: "hipify::aten::BlockReduceMax", support: torch_reduce.h}
  at::native::cuda_utils::Block1D: {to: "hipify::aten::Block1D", support: torch_reduce.h}
  at::native::cuda_utils::Block2D: {to: "hipify::aten::Block2D", support: torch_reduce.h}
