# Names that the prefix rules in naming.py do not reach.

# Regular expression: replacement. For types and constants, case and underscores are then ignored.
patterns:
  ^cudaDevAttr: hipDeviceAttribute
  ^(?:cudaDevAttrMax|CU_DEVICE_ATTRIBUTE_MAXIMUM_)(.*): hipDeviceAttributeMax\1
  # HIP has one attribute for the limits of these kinds, and it reports the first, the width.
  (?i)^(?:cudaDevAttrMax|CU_DEVICE_ATTRIBUTE_MAXIMUM_)((?:Surface|Texture).*?)_?Width$: hipDeviceAttributeMax\1
  (?i)^(?:cudaDevAttrMax|CU_DEVICE_ATTRIBUTE_MAXIMUM_)(Texture\dD)_?Mipmapped_?Width$: hipDeviceAttributeMax\1Mipmap
  ^CU_DEVICE_P2P_ATTRIBUTE_: hipDevP2PAttr
  ^(?:CU_JIT_|cudaJit)(?!INPUT): hipJitOption
  ^CU_CTX_SCHED_: hipDeviceSchedule
  ^CU_CTX_(?=MAP_HOST|LMEM): hipDevice
  ^CU_MEMHOST: hipHost
  ^CU_MEM_ALLOC_GRANULARITY_: hipMemAllocationGranularity
  ^CU_MEMPOOL_ATTR_REUSE_: hipMemPoolReuse
  ^CU_SHARED_MEM_CONFIG_(\w+)_BANK_SIZE: hipSharedMemBankSize\1
  ^CU_GRAPH_NODE_TYPE_EXT_SEMAS_: hipGraphNodeTypeExtSemaphore
  ^CU_(?=(?:GET_PROC|FUNC_ATTRIBUTE|POINTER_ATTRIBUTE)): HIP_
  ^CUDA_ARRAY3D_: hipArray
  ^CUDA_EXT_SEM_(\w+)_NODE_PARAMS$: hipExternalSemaphore\1NodeParams
  ^CUDART_(\w+_(?:FP|BF)16)$: HIPRT_\1
  ^cuMem(?=Host): hip
  ^cuMemAlloc(?=$|Async|FromPool|Managed): hipMalloc
  ^cuMemFree: hipFree
  ^cuCtx(?=[GS]etLimit|GetStreamPriorityRange): hipDevice
  ^cudaThread(?=Synchronize|[GS]etCacheConfig|[GS]etLimit): hipDevice
  ^nvrtcGet(?:PTX|CUBIN): hiprtcGetCode
  ^(?=(?:gesvdj|syevj)Info_t): hipsolver

names:
  CUcontext: hipCtx_t
  CUresult: hipError_t
  CUdevice_P2PAttribute: hipDeviceP2PAttr
  CUgraphMem_attribute: hipGraphMemAttributeType
  CUmemPool_attribute: hipMemPoolAttr
  CUmem_advise: hipMemoryAdvise
  CUsharedconfig: hipSharedMemConfig
  CUsurfObject: hipSurfaceObject_t
  CUtexObject: hipTextureObject_t
  cudaDeviceAttr: hipDeviceAttribute_t
  cudaPointerAttributes: hipPointerAttribute_t
  cudaDriverEntryPointQueryResult: hipDriverProcAddressQueryResult
  cudaDriverEntryPointSuccess: HIP_GET_PROC_ADDRESS_SUCCESS
  cudaDriverEntryPointSymbolNotFound: HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND
  cudaDriverEntryPointVersionNotSufficent: HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
  cuDeviceGetCount: hipGetDeviceCount
  cuTexRefGetMipmappedArray: hipTexRefGetMipMappedArray
  cudaThreadExit: hipDeviceReset
  cuCtxSynchronize: hipDeviceSynchronize  # hipCtxSynchronize only returns an error.
  cuCtxGetCacheConfig: hipDeviceGetCacheConfig
  cuCtxSetCacheConfig: hipDeviceSetCacheConfig
  cuCtxSetSharedMemConfig: hipDeviceSetSharedMemConfig
  cudaGLSetGLDevice: hipSetDevice
  cudaFreeHost: hipHostFree
  cudaHostAlloc: hipHostMalloc
  cuMemFreeHost: hipHostFree
  cuMemHostAlloc: hipHostMalloc
  cuEventCreate: hipEventCreateWithFlags
  cuStreamCreate: hipStreamCreateWithFlags
  cuMemcpy2D: hipMemcpyParam2D
  cuMemcpy2D_v2: hipMemcpyParam2D
  cuMemcpy2DAsync: hipMemcpyParam2DAsync
  cuMemcpy2DAsync_v2: hipMemcpyParam2DAsync
  CUDA_BATCH_MEM_OP_NODE_PARAMS_st: hipBatchMemOpNodeParams
  CUDA_BATCH_MEM_OP_NODE_PARAMS_v2: hipBatchMemOpNodeParams
  CUDA_EXT_SEM_SIGNAL_NODE_PARAMS_v2: hipExternalSemaphoreSignalNodeParams
  CUDA_EXT_SEM_WAIT_NODE_PARAMS_v2: hipExternalSemaphoreWaitNodeParams
  CUDA_KERNEL_NODE_PARAMS_v1: hipKernelNodeParams
  CUDA_MEM_ALLOC_NODE_PARAMS_st: hipMemAllocNodeParams
  CUDA_MEM_ALLOC_NODE_PARAMS_v2: hipMemAllocNodeParams
  cudaExternalSemaphoreSignalNodeParamsV2: hipExternalSemaphoreSignalNodeParams
  cudaExternalSemaphoreWaitNodeParamsV2: hipExternalSemaphoreWaitNodeParams
  cudaMemAllocNodeParamsV2: hipMemAllocNodeParams
  cudaKernelNodeParamsV2: hipKernelNodeParams
  cudaMemsetParamsV2: hipMemsetParams
  cudaHostNodeParamsV2: hipHostNodeParams
  cudaTextureDesc_v2: hipTextureDesc

  CUDA_SUCCESS: hipSuccess
  CUDA_ERROR_ECC_UNCORRECTABLE: hipErrorECCNotCorrectable
  CUDA_ERROR_INVALID_PTX: hipErrorInvalidKernelFile
  CUDA_ERROR_LAUNCH_FAILED: hipErrorLaunchFailure
  CUDA_ERROR_PRIMARY_CONTEXT_ACTIVE: hipErrorSetOnActiveProcess
  cudaErrorCudartUnloading: hipErrorDeinitialized
  cudaErrorDeviceAlreadyInUse: hipErrorContextAlreadyInUse
  cudaErrorDeviceUninitialized: hipErrorInvalidContext
  cudaErrorECCUncorrectable: hipErrorECCNotCorrectable
  cudaErrorInitializationError: hipErrorNotInitialized
  cudaErrorInvalidKernelImage: hipErrorInvalidImage
  cudaErrorInvalidPtx: hipErrorInvalidKernelFile
  cudaErrorInvalidResourceHandle: hipErrorInvalidHandle
  cudaErrorMapBufferObjectFailed: hipErrorMapFailed
  cudaErrorMemoryAllocation: hipErrorOutOfMemory
  cudaErrorNoKernelImageForDevice: hipErrorNoBinaryForGpu
  cudaErrorSymbolNotFound: hipErrorNotFound
  cudaErrorUnmapBufferObjectFailed: hipErrorUnmapFailed

  CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR: hipDeviceAttributeCanUseStreamWaitValue
  CU_DEVICE_ATTRIBUTE_GLOBAL_MEMORY_BUS_WIDTH: hipDeviceAttributeMemoryBusWidth
  CU_DEVICE_ATTRIBUTE_GPU_OVERLAP: hipDeviceAttributeDeviceOverlap
  CU_DEVICE_ATTRIBUTE_MAX_ACCESS_POLICY_WINDOW_SIZE: hipDeviceAttributeAccessPolicyMaxWindowSize
  CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE: hipDeviceAttributePersistingL2CacheMaxSize
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN: hipDeviceAttributeSharedMemPerBlockOptin
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_WIDTH_ALTERNATE: hipDeviceAttributeMaxTexture3DAlt
  CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES: hipDeviceAttributeMemoryPoolSupportedHandleTypes
  CU_DEVICE_ATTRIBUTE_MULTI_GPU_BOARD: hipDeviceAttributeIsMultiGpuBoard
  CU_DEVICE_ATTRIBUTE_RESERVED_SHARED_MEMORY_PER_BLOCK: hipDeviceAttributeReservedSharedMemPerBlock
  CU_DEVICE_ATTRIBUTE_VIRTUAL_ADDRESS_MANAGEMENT_SUPPORTED: hipDeviceAttributeVirtualMemoryManagementSupported
  CU_DEVICE_P2P_ATTRIBUTE_CUDA_ARRAY_ACCESS_SUPPORTED: hipDevP2PAttrHipArrayAccessSupported
  cudaDevAttrGlobalMemoryBusWidth: hipDeviceAttributeMemoryBusWidth
  cudaDevAttrGpuOverlap: hipDeviceAttributeDeviceOverlap
  cudaDevAttrMaxAccessPolicyWindowSize: hipDeviceAttributeAccessPolicyMaxWindowSize
  cudaDevAttrMaxPersistingL2CacheSize: hipDeviceAttributePersistingL2CacheMaxSize
  cudaDevAttrMaxSharedMemoryPerBlockOptin: hipDeviceAttributeSharedMemPerBlockOptin
  cudaDevAttrMaxTexture3DWidthAlt: hipDeviceAttributeMaxTexture3DAlt
  cudaDevAttrReservedSharedMemoryPerBlock: hipDeviceAttributeReservedSharedMemPerBlock
  cudaDevP2PAttrCudaArrayAccessSupported: hipDevP2PAttrHipArrayAccessSupported

  # Programs pass these to the register calls, whose flags have the same values.
  cudaGraphicsMapFlags: hipGraphicsRegisterFlags
  cudaGraphicsMapFlagsNone: hipGraphicsRegisterFlagsNone
  cudaGraphicsMapFlagsReadOnly: hipGraphicsRegisterFlagsReadOnly
  cudaGraphicsMapFlagsWriteDiscard: hipGraphicsRegisterFlagsWriteDiscard
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_NONE: hipGraphicsRegisterFlagsNone
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_READ_ONLY: hipGraphicsRegisterFlagsReadOnly
  CU_GRAPHICS_MAP_RESOURCE_FLAGS_WRITE_DISCARD: hipGraphicsRegisterFlagsWriteDiscard

  CU_DEVICE_CPU: hipCpuDeviceId
  CU_DEVICE_INVALID: hipInvalidDeviceId
  CU_GRAPHICS_REGISTER_FLAGS_SURFACE_LDST: hipGraphicsRegisterFlagsSurfaceLoadStore
  CU_GRAPH_KERNEL_NODE_PORT_LAUNCH_ORDER: hipGraphKernelNodePortLaunchCompletion
  CU_JIT_MAX_REGISTERS: hipJitOptionMaxRegisters
  CU_JIT_NEW_SM3X_OPT: hipJitOptionSm3xOpt
  CU_JIT_TARGET_FROM_CUCONTEXT: hipJitOptionTargetFromContext
  CU_MEMHOSTALLOC_DEVICEMAP: hipHostMallocMapped
  CU_MEMHOSTALLOC_PORTABLE: hipHostMallocPortable
  CU_MEMHOSTALLOC_WRITECOMBINED: hipHostMallocWriteCombined
  CU_MEMHOSTREGISTER_DEVICEMAP: hipHostRegisterMapped
  CU_POINTER_ATTRIBUTE_IS_LEGACY_CUDA_IPC_CAPABLE: HIP_POINTER_ATTRIBUTE_IS_LEGACY_HIP_IPC_CAPABLE
  CU_STREAM_WAIT_VALUE_GEQ: hipStreamWaitValueGte
  CUDA_ARRAY3D_SURFACE_LDST: hipArraySurfaceLoadStore
  CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_POST_LAUNCH_SYNC: hipCooperativeLaunchMultiDeviceNoPostSync
  CUDA_COOPERATIVE_LAUNCH_MULTI_DEVICE_NO_PRE_LAUNCH_SYNC: hipCooperativeLaunchMultiDeviceNoPreSync
  CUDA_GRAPH_INSTANTIATE_MULTIPLE_CTXS_NOT_SUPPORTED: hipGraphInstantiateMultipleDevicesNotSupported
  CUDA_LAUNCH_PARAMS: hipFunctionLaunchParams
  cudaDeviceBlockingSync: hipDeviceScheduleBlockingSync
  cudaHostAllocDefault: hipHostMallocDefault
  cudaHostAllocMapped: hipHostMallocMapped
  cudaHostAllocPortable: hipHostMallocPortable
  cudaHostAllocWriteCombined: hipHostMallocWriteCombined
  CU_CTX_BLOCKING_SYNC: hipDeviceScheduleBlockingSync

  CUFFT_INVERSE: HIPFFT_BACKWARD
  CUSPARSE_SPGEMM_CSR_ALG_DETERMINITIC: HIPSPARSE_SPGEMM_CSR_ALG_DETERMINISTIC
  CUSPARSE_SPGEMM_CSR_ALG_NONDETERMINITIC: HIPSPARSE_SPGEMM_CSR_ALG_NONDETERMINISTIC
  nvtxRangeEnd: roctxRangeStop
  nvtxRangeId_t: roctx_range_id_t
  LIB_FORMAT_CUFFT: HIPLIB_FORMAT_HIPFFT
  LIB_FORMAT_UNDEFINED: HIPLIB_FORMAT_UNDEFINED
  cublasDataType_t: hipDataType
  libFormat: hiplibFormat
  libraryPropertyType: hipLibraryPropertyType

  cudnnFilterDescriptor_t: miopenTensorDescriptor_t
  cudnnConvolutionFwdAlgo_t: miopenConvFwdAlgorithm_t
  cudnnConvolutionBwdDataAlgo_t: miopenConvBwdDataAlgorithm_t
  cudnnConvolutionBwdFilterAlgo_t: miopenConvBwdWeightsAlgorithm_t
  cudnnDirectionMode_t: miopenRNNDirectionMode_t
  cudnnForwardMode_t: miopenRNNFWDMode_t
  cudnnOpTensorOp_t: miopenTensorOp_t
  CUDNN_BIDIRECTIONAL: miopenRNNbidirection
  CUDNN_UNIDIRECTIONAL: miopenRNNunidirection
  CUDNN_LINEAR_INPUT: miopenRNNlinear
  CUDNN_SKIP_INPUT: miopenRNNskip
  CUDNN_FWD_MODE_INFERENCE: miopenRNNInference
  CUDNN_FWD_MODE_TRAINING: miopenRNNTraining
  CUDNN_RNN_ALGO_STANDARD: miopenRNNdefault
  CUDNN_RNN_DOUBLE_BIAS: miopenRNNwithBias
  CUDNN_DATA_BFLOAT16: miopenBFloat16
  CUDNN_DATA_DOUBLE: miopenDouble
  CUDNN_DATA_FLOAT: miopenFloat
  CUDNN_DATA_HALF: miopenHalf
  CUDNN_DATA_INT32: miopenInt32
  CUDNN_DATA_INT64: miopenInt64
  CUDNN_DATA_INT8: miopenInt8
  CUDNN_STATUS_BAD_PARAM: miopenStatusBadParm
  CUDNN_STATUS_NOT_SUPPORTED: miopenStatusUnsupportedOp

# Whole rows for names that reading the headers does not yield: nvcc's keywords, plain words, and
# names from before or between the pinned releases.
extra_rows:
  device:
    __builtin_align__: __align__
    __grid_constant__: ""  # It only spares a copy of a parameter that is never written.
    __maxnreg__:
      calls:
        - params: [registers]
          to: ""
          note: NVIDIA's register limit was dropped. Steer AMD's with __launch_bounds__.
    __cluster_dims__:
      unsupported: >-
        AMD GPUs have no thread block clusters. Let blocks exchange data through global memory,
        in separate launches or a cooperative one.
    umin: {support: typed_min_max.h}
    umax: {support: typed_min_max.h}
    llmin: {support: typed_min_max.h}
    llmax: {support: typed_min_max.h}
    ullmin: {support: typed_min_max.h}
    ullmax: {support: typed_min_max.h}
  runtime:
    cudaConfigureCall: hipConfigureCall
    cudaSetupArgument: hipSetupArgument
    cudaLaunch: hipLaunchByPtr
    cudaExternalSemaphoreSignalParams_v1: null
    cudaExternalSemaphoreWaitParams_v1: null
  driver:
    CU_COMPUTEMODE_EXCLUSIVE: hipComputeModeExclusive
    CU_DEVICE_P2P_ATTRIBUTE_ARRAY_ACCESS_ACCESS_SUPPORTED: hipDevP2PAttrHipArrayAccessSupported
    CU_LAUNCH_ATTRIBUTE_MAX: null
    CUstreamAttrID_enum: hipKernelNodeAttrID
    CUstreamAttrValue_union: hipKernelNodeAttrValue
    CU_GRAPH_NODE_TYPE_COUNT: hipGraphNodeTypeCount
    CUkernelNodeAttrID_enum: hipKernelNodeAttrID
    CUkernelNodeAttrValue_union: hipKernelNodeAttrValue
    # The layouts of CUDA 3.1, with 32-bit pointers.
    CUdeviceptr_v1: null
    CUDA_ARRAY_DESCRIPTOR_v1: null
    CUDA_ARRAY_DESCRIPTOR_v1_st: null
    CUDA_MEMCPY2D_v1: null
    CUDA_MEMCPY2D_v1_st: null
    CUDA_MEMCPY3D_v1: null
    CUDA_MEMCPY3D_v1_st: null
    cuTexRefSetAddress2D_v2: hipTexRefSetAddress2D
  nvrtc:
    _nvrtcProgram: _hiprtcProgram
  cublas:
    cublasStatus: hipblasStatus_t
  cublaslt:
    cublasLtMatrixLayoutStruct: null
  cudnn:
    cudnnGetRNNDescriptor: null
    cudnnSetRNNDescriptor: null
    cudnnSetRNNDescriptor_v5: null
