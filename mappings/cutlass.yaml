# CUTLASS. The device-level products go to a wrapper over hipBLAS, which is CUTLASS itself on NVIDIA.
# Every other name is reported, once for each statement, with its counterpart in Composable Kernel.
version: 1
library: cutlass
advice: >-
  The wrapper covers only the device-level Gemm and GemmBatched. Translate a tree that holds
  CUTLASS's headers, or rewrite this with Composable Kernel (ck::tensor_operation::device).
# A tree that carries CUTLASS gets none of the rows below: its copy is translated with it.
own_copy:
  known_by: cutlass/cutlass.h
  folders: [cutlass, cute]
  versions: {__CUDA_ARCH__: 800}
  # The last toolkit without Hopper, so the host's side of TMA and clusters is left out too.
  versions_inside:
    __CUDACC_VER_MAJOR__: 11
    __CUDACC_VER_MINOR__: 7
    CUDA_VERSION: 11070
    CUDART_VERSION: 11070
  names:
    __CUDA_ARCH__: {to: HIPIFY_CUDA_ARCH_SM80, support: arch.h}
    __CUDACC_VER_MAJOR__:
      to: HIPIFY_SM80_TOOLKIT_MAJOR
      support: arch.h
      warning: >-
        AMD stands in for CUDA 11.7 here, as in the tree's copy of CUTLASS. Check what this decides.
    __CUDACC_VER_MINOR__: {to: HIPIFY_SM80_TOOLKIT_MINOR, support: arch.h}
  # nvcc does not look into templates that nothing uses, and clang does.
  misspellings: {set_slice3x3: set_slice_3x3}
  names_inside:
    __CUDACC_VER_MAJOR__: {to: HIPIFY_SM80_TOOLKIT_MAJOR, support: arch.h}
headers:
  cutlass/cutlass.h: {support: cutlass_types.h}
  cutlass/half.h: {support: cutlass_types.h}
  cutlass/bfloat16.h: {support: cutlass_types.h}
  cutlass/numeric_types.h: {support: cutlass_types.h}
  cutlass/numeric_size.h: {support: cutlass_types.h}
  cutlass/layout/matrix.h: {support: cutlass_layout.h}
  cutlass/layout/layout.h: {support: cutlass_layout.h}
  cutlass/matrix_coord.h: {support: cutlass_layout.h}
  cutlass/gemm_coord.h: {support: cutlass_layout.h}
  cutlass/tensor_ref.h: {support: cutlass_layout.h}
  cutlass/tensor_view.h: {support: cutlass_layout.h}
  cutlass/gemm/gemm.h: {support: cutlass_gemm.h}
  cutlass/gemm/device/gemm.h: {support: cutlass_gemm.h}
  cutlass/gemm/device/gemm_batched.h: {support: cutlass_gemm.h}
  cutlass/gemm/threadblock/threadblock_swizzle.h: {support: cutlass_gemm.h}
  cutlass/epilogue/thread/linear_combination.h: {support: cutlass_gemm.h}
  cutlass/epilogue/thread/scale_type.h: {support: cutlass_gemm.h}
  cutlass/arch/arch.h: {support: cutlass_gemm.h}
  cutlass/arch/mma.h: {support: cutlass_gemm.h}
  cutlass/util/device_memory.h: {support: cutlass_memory.h}
  cutlass/util/host_tensor.h: {support: cutlass_memory.h}
  cutlass/*: null
  cute/*: &cute
    unsupported: >-
      CuTe is translated only along with its headers, so put a copy of CUTLASS in the tree. Its
      counterpart in Composable Kernel is ck_tile, with its tensor views and tile windows.
  cutlass/gemm/threadblock/*: &block
    unsupported: >-
      This is CUTLASS's thread-block layer. Its counterpart in Composable Kernel is
      ck::BlockwiseGemmXdlops_pipeline_v3 and its family.
  cutlass/gemm/collective/*: *block
  cutlass/gemm/warp/*: &warp
    unsupported: >-
      This is CUTLASS's warp and instruction layer. Its counterpart in Composable Kernel is
      ck::XdlopsGemm, or ck::WmmaGemm on RDNA.
  cutlass/gemm/thread/*: *warp
  cutlass/arch/*: *warp
  cutlass/gemm/kernel/*: &kernel
    unsupported: >-
      This is CUTLASS's kernel layer. Its counterpart in Composable Kernel is
      ck::GridwiseGemm_xdl_cshuffle_v3 and its family.
  cutlass/epilogue/*: &epilogue
    unsupported: >-
      The wrapper has only LinearCombination. The counterpart of another epilogue in Composable
      Kernel is the element-wise operation of DeviceGemmMultipleD.
  cutlass/transform/*: &transform
    unsupported: >-
      These are CUTLASS's tile iterators. Their counterpart in Composable Kernel is
      ck::ThreadGroupTensorSliceTransfer_v4r1.
  cutlass/conv/*: &conv
    unsupported: >-
      The wrapper has no convolution. Use MIOpen, or Composable Kernel's
      DeviceGroupedConvFwdMultipleABD.
  cutlass/reduction/*: &reduction
    unsupported: >-
      The wrapper has no reduction. Use hipCUB, or Composable Kernel's DeviceReduce.
  cutlass/gemm/device/gemm_grouped.h: &grouped
    unsupported: >-
      The wrapper has only Gemm and GemmBatched. Use hipblasGemmBatchedEx, or Composable Kernel's
      DeviceGroupedGemm.
  cutlass/gemm/device/gemm_array.h: *grouped
  cutlass/gemm/device/*: &device
    unsupported: >-
      The wrapper has only Gemm and GemmBatched. Use one of those, or Composable Kernel's
      DeviceGemm_Xdl_CShuffleV3.
  cutlass/util/reference/*: &reference
    unsupported: >-
      The wrapper has none of CUTLASS's test utilities. Loop over host_data(), or use Composable
      Kernel's ReferenceGemm and check_err.
conditions:
  CUTLASS_ARCH_MMA_SM70_SUPPORTED: &tensor_cores {amd: defined(__HIP_PLATFORM_AMD__)}
  CUTLASS_ARCH_MMA_SM75_SUPPORTED: *tensor_cores
  CUTLASS_ARCH_MMA_SM80_SUPPORTED: *tensor_cores
  CUTLASS_ARCH_MMA_SM90_SUPPORTED: *tensor_cores
names:
  CUTLASS_ASSERT: {to: assert, include: cassert}
  CUTE_DEVICE: *cute
  CUTE_HOST_DEVICE: *cute
  cutlass: {to: "hipify::cutlass", namespace: true}
  cute: {<<: *cute, namespace: true}
  cutlass::gemm::threadblock: *block
  cutlass::gemm::collective: *block
  cutlass::gemm::warp: *warp
  cutlass::gemm::thread: *warp
  cutlass::arch::Mma: *warp
  cutlass::arch::Wmma: *warp
  cutlass::arch::SparseMma: *warp
  cutlass::gemm::kernel: *kernel
  cutlass::Kernel: *kernel
  cutlass::device_kernel: *kernel
  cutlass::epilogue::collective: *epilogue
  cutlass::epilogue::fusion: *epilogue
  cutlass::epilogue::thread: *epilogue
  cutlass::epilogue::threadblock: *epilogue
  cutlass::epilogue::warp: *epilogue
  cutlass::transform: *transform
  cutlass::conv: *conv
  cutlass::reduction: *reduction
  cutlass::gemm::device::GemmGrouped: *grouped
  cutlass::gemm::device::GemmArray: *grouped
  cutlass::gemm::device::GemmUniversal: *device
  cutlass::gemm::device::GemmUniversalAdapter: *device
  cutlass::gemm::device::GemmSplitKParallel: *device
  cutlass::reference: *reference

  # The wrapper
  cutlass::Status: hipify::cutlass::Status
  cutlass::cutlassGetStatusString: hipify::cutlass::cutlassGetStatusString
  cutlass::half_t: hipify::cutlass::half_t
  cutlass::bfloat16_t: hipify::cutlass::bfloat16_t
  cutlass::sizeof_bits: hipify::cutlass::sizeof_bits
  cutlass::FloatRoundStyle: hipify::cutlass::FloatRoundStyle
  cutlass::MatrixCoord: hipify::cutlass::MatrixCoord
  cutlass::TensorRef: hipify::cutlass::TensorRef
  cutlass::TensorView: hipify::cutlass::TensorView
  cutlass::make_TensorRef: hipify::cutlass::make_TensorRef
  cutlass::HostTensor: hipify::cutlass::HostTensor
  cutlass::DeviceAllocation: hipify::cutlass::DeviceAllocation
  cutlass::device_memory: hipify::cutlass::device_memory
  cutlass::device_memory::allocation: hipify::cutlass::device_memory::allocation
  cutlass::device_memory::copy_to_device: hipify::cutlass::device_memory::copy_to_device
  cutlass::device_memory::copy_to_host: hipify::cutlass::device_memory::copy_to_host
  cutlass::device_memory::copy_device_to_device: hipify::cutlass::device_memory::copy_device_to_device
  cutlass::layout: hipify::cutlass::layout
  cutlass::layout::RowMajor: hipify::cutlass::layout::RowMajor
  cutlass::layout::ColumnMajor: hipify::cutlass::layout::ColumnMajor
  cutlass::gemm: hipify::cutlass::gemm
  cutlass::gemm::GemmCoord: hipify::cutlass::gemm::GemmCoord
  cutlass::gemm::GemmShape: hipify::cutlass::gemm::GemmShape
  cutlass::gemm::device: hipify::cutlass::gemm::device
  cutlass::gemm::device::Gemm: hipify::cutlass::gemm::device::Gemm
  cutlass::gemm::device::GemmBatched: hipify::cutlass::gemm::device::GemmBatched
  cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle: hipify::cutlass::gemm::threadblock::GemmIdentityThreadblockSwizzle
  cutlass::gemm::threadblock::GemmBatchedIdentityThreadblockSwizzle: hipify::cutlass::gemm::threadblock::GemmBatchedIdentityThreadblockSwizzle
  cutlass::gemm::threadblock::GemmHorizontalThreadblockSwizzle: hipify::cutlass::gemm::threadblock::GemmHorizontalThreadblockSwizzle
  cutlass::epilogue: hipify::cutlass::epilogue
  cutlass::epilogue::thread::LinearCombination: hipify::cutlass::epilogue::thread::LinearCombination
  cutlass::epilogue::thread::ScaleType: hipify::cutlass::epilogue::thread::ScaleType
  cutlass::arch: hipify::cutlass::arch
  cutlass::arch::OpClassSimt: hipify::cutlass::arch::OpClassSimt
  cutlass::arch::OpClassTensorOp: hipify::cutlass::arch::OpClassTensorOp
  cutlass::arch::OpClassWmmaTensorOp: hipify::cutlass::arch::OpClassWmmaTensorOp
  cutlass::arch::OpMultiplyAdd: hipify::cutlass::arch::OpMultiplyAdd
  cutlass::arch::OpMultiplyAddSaturate: hipify::cutlass::arch::OpMultiplyAddSaturate
  cutlass::arch::OpMultiplyAddFastF32: hipify::cutlass::arch::OpMultiplyAddFastF32
  cutlass::arch::OpMultiplyAddFastF16: hipify::cutlass::arch::OpMultiplyAddFastF16
  cutlass::arch::OpMultiplyAddFastBF16: hipify::cutlass::arch::OpMultiplyAddFastBF16
  cutlass::arch::Sm50: hipify::cutlass::arch::Sm50
  cutlass::arch::Sm60: hipify::cutlass::arch::Sm60
  cutlass::arch::Sm61: hipify::cutlass::arch::Sm61
  cutlass::arch::Sm70: hipify::cutlass::arch::Sm70
  cutlass::arch::Sm72: hipify::cutlass::arch::Sm72
  cutlass::arch::Sm75: hipify::cutlass::arch::Sm75
  cutlass::arch::Sm80: hipify::cutlass::arch::Sm80
  cutlass::arch::Sm86: hipify::cutlass::arch::Sm86
  cutlass::arch::Sm89: hipify::cutlass::arch::Sm89
  cutlass::arch::Sm90: hipify::cutlass::arch::Sm90
