# Written by `python -m devtools.tablegen tables` from the CUDA and ROCm headers. Do not edit:
# a row of the same name in ../runtime.yaml replaces the row here.
version: 1
library: runtime
names:
  CUDART_DEVICE: HIP_DEVICE
  CUDART_VERSION: HIP_VERSION
  CUDA_C_16BF: {to: HIP_C_16BF, include: hip/library_types.h}
  CUDA_C_16F: {to: HIP_C_16F, include: hip/library_types.h}
  CUDA_C_16I: {to: HIP_C_16I, include: hip/library_types.h}
  CUDA_C_16U: {to: HIP_C_16U, include: hip/library_types.h}
  CUDA_C_32F: {to: HIP_C_32F, include: hip/library_types.h}
  CUDA_C_32I: {to: HIP_C_32I, include: hip/library_types.h}
  CUDA_C_32U: {to: HIP_C_32U, include: hip/library_types.h}
  CUDA_C_4I: {to: HIP_C_4I, include: hip/library_types.h}
  CUDA_C_4U: {to: HIP_C_4U, include: hip/library_types.h}
  CUDA_C_64F: {to: HIP_C_64F, include: hip/library_types.h}
  CUDA_C_64I: {to: HIP_C_64I, include: hip/library_types.h}
  CUDA_C_64U: {to: HIP_C_64U, include: hip/library_types.h}
  CUDA_C_8I: {to: HIP_C_8I, include: hip/library_types.h}
  CUDA_C_8U: {to: HIP_C_8U, include: hip/library_types.h}
  CUDA_EGL_MAX_PLANES: null
  CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC: null
  CUDA_EMULATION_MANTISSA_CONTROL_FIXED: null
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_DEFAULT: null
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_INFINITY: null
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NAN: null
  CUDA_EMULATION_SPECIAL_VALUES_SUPPORT_NONE: null
  CUDA_EMULATION_STRATEGY_DEFAULT: null
  CUDA_EMULATION_STRATEGY_EAGER: null
  CUDA_EMULATION_STRATEGY_PERFORMANT: null
  CUDA_IPC_HANDLE_SIZE: HIP_IPC_HANDLE_SIZE
  CUDA_OCC_ERROR_INVALID_INPUT: null
  CUDA_OCC_ERROR_UNKNOWN_DEVICE: null
  CUDA_OCC_SUCCESS: null
  CUDA_R_16BF: {to: HIP_R_16BF, include: hip/library_types.h}
  CUDA_R_16F: {to: HIP_R_16F, include: hip/library_types.h}
  CUDA_R_16I: {to: HIP_R_16I, include: hip/library_types.h}
  CUDA_R_16U: {to: HIP_R_16U, include: hip/library_types.h}
  CUDA_R_32F: {to: HIP_R_32F, include: hip/library_types.h}
  CUDA_R_32I: {to: HIP_R_32I, include: hip/library_types.h}
  CUDA_R_32U: {to: HIP_R_32U, include: hip/library_types.h}
  CUDA_R_4F_E2M1: {to: HIP_R_4F_E2M1, include: hip/library_types.h, since: "7.2"}
  CUDA_R_4I: {to: HIP_R_4I, include: hip/library_types.h}
  CUDA_R_4U: {to: HIP_R_4U, include: hip/library_types.h}
  CUDA_R_64F: {to: HIP_R_64F, include: hip/library_types.h}
  CUDA_R_64I: {to: HIP_R_64I, include: hip/library_types.h}
  CUDA_R_64U: {to: HIP_R_64U, include: hip/library_types.h}
  CUDA_R_6F_E2M3: {to: HIP_R_6F_E2M3, include: hip/library_types.h, since: "7.2"}
  CUDA_R_6F_E3M2: {to: HIP_R_6F_E3M2, include: hip/library_types.h, since: "7.2"}
  CUDA_R_8F_E4M3: {to: HIP_R_8F_E4M3, include: hip/library_types.h}
  CUDA_R_8F_E5M2: {to: HIP_R_8F_E5M2, include: hip/library_types.h}
  CUDA_R_8F_UE4M3: {to: HIP_R_8F_E4M3, include: hip/library_types.h}
  CUDA_R_8F_UE8M0: {to: HIP_R_8F_UE8M0, include: hip/library_types.h, since: "7.2"}
  CUDA_R_8I: {to: HIP_R_8I, include: hip/library_types.h}
  CUDA_R_8U: {to: HIP_R_8U, include: hip/library_types.h}
  CUDAlogLevel_enum: null
  CUevent_st: ihipEvent_t
  CUexternalMemory_st: null
  CUexternalSemaphore_st: null
  CUfunc_st: ihipModuleSymbol_t
  CUgraphDeviceUpdatableNode_st: null
  CUgraphExec_st: hipGraphExec
  CUgraphNode_st: hipGraphNode
  CUgraph_st: ihipGraph
  CUkern_st: {to: ihipKernel_t, since: "7.2"}
  CUlib_st: {to: ihipLibrary_t, since: "7.2"}
  CUlogsCallbackEntry_st: null
  CUmemPoolHandle_st: ihipMemPoolHandle_t
  CUstream_st: ihipStream_t
  CUuserObject_st: hipUserObject
  CUuuid: hipUUID
  CUuuid_st: hipUUID_t
  cudaAccessPolicyWindow: hipAccessPolicyWindow
  cudaAccessProperty: hipAccessProperty
  cudaAccessPropertyNormal: hipAccessPropertyNormal
  cudaAccessPropertyPersisting: hipAccessPropertyPersisting
  cudaAccessPropertyStreaming: hipAccessPropertyStreaming
  cudaAddressModeBorder: hipAddressModeBorder
  cudaAddressModeClamp: hipAddressModeClamp
  cudaAddressModeMirror: hipAddressModeMirror
  cudaAddressModeWrap: hipAddressModeWrap
  cudaArray: hipArray
  cudaArrayColorAttachment: null
  cudaArrayCubemap: hipArrayCubemap
  cudaArrayDefault: hipArrayDefault
  cudaArrayDeferredMapping: null
  cudaArrayGetInfo: hipArrayGetInfo
  cudaArrayGetMemoryRequirements: null
  cudaArrayGetPlane: null
  cudaArrayGetSparseProperties: null
  cudaArrayLayered: hipArrayLayered
  cudaArrayMemoryRequirements: null
  cudaArraySparse: null
  cudaArraySparseProperties: null
  cudaArraySparsePropertiesSingleMipTail: null
  cudaArraySurfaceLoadStore: hipArraySurfaceLoadStore
  cudaArrayTextureGather: hipArrayTextureGather
  cudaArray_const_t: hipArray_const_t
  cudaArray_t: hipArray_t
  cudaAsyncCallback: null
  cudaAsyncCallbackEntry: null
  cudaAsyncCallbackHandle_t: null
  cudaAsyncNotificationInfo: null
  cudaAsyncNotificationInfo_t: null
  cudaAsyncNotificationType: null
  cudaAsyncNotificationTypeOverBudget: null
  cudaAsyncNotificationType_enum: null
  cudaAtomicCapabilityReduction: null
  cudaAtomicCapabilityScalar128: null
  cudaAtomicCapabilityScalar32: null
  cudaAtomicCapabilityScalar64: null
  cudaAtomicCapabilitySigned: null
  cudaAtomicCapabilityUnsigned: null
  cudaAtomicCapabilityVector32x4: null
  cudaAtomicOperation: null
  cudaAtomicOperationAnd: null
  cudaAtomicOperationCAS: null
  cudaAtomicOperationCapability: null
  cudaAtomicOperationExchange: null
  cudaAtomicOperationFloatAdd: null
  cudaAtomicOperationFloatMax: null
  cudaAtomicOperationFloatMin: null
  cudaAtomicOperationIntegerAdd: null
  cudaAtomicOperationIntegerDecrement: null
  cudaAtomicOperationIntegerIncrement: null
  cudaAtomicOperationIntegerMax: null
  cudaAtomicOperationIntegerMin: null
  cudaAtomicOperationOr: null
  cudaAtomicOperationXOR: null
  cudaBindSurfaceToArray: null
  cudaBindTexture: hipBindTexture
  cudaBindTexture2D: hipBindTexture2D
  cudaBindTextureToArray: hipBindTextureToArray
  cudaBindTextureToMipmappedArray: hipBindTextureToMipmappedArray
  cudaBoundaryModeClamp: hipBoundaryModeClamp
  cudaBoundaryModeTrap: hipBoundaryModeTrap
  cudaBoundaryModeZero: hipBoundaryModeZero
  cudaCGGetIntrinsicHandle: null
  cudaCGGetRank: null
  cudaCGGetSize: null
  cudaCGScope: null
  cudaCGScopeGrid: null
  cudaCGScopeInvalid: null
  cudaCGScopeMultiGrid: null
  cudaCGScopeReserved: null
  cudaCGSynchronize: null
  cudaCGSynchronizeGrid: null
  cudaCSV: null
  cudaChannelFormatDesc: hipChannelFormatDesc
  cudaChannelFormatKind: hipChannelFormatKind
  cudaChannelFormatKindFloat: hipChannelFormatKindFloat
  cudaChannelFormatKindNV12: null
  cudaChannelFormatKindNone: hipChannelFormatKindNone
  cudaChannelFormatKindSigned: hipChannelFormatKindSigned
  cudaChannelFormatKindSignedBlockCompressed4: null
  cudaChannelFormatKindSignedBlockCompressed5: null
  cudaChannelFormatKindSignedBlockCompressed6H: null
  cudaChannelFormatKindSignedNormalized16X1: null
  cudaChannelFormatKindSignedNormalized16X2: null
  cudaChannelFormatKindSignedNormalized16X4: null
  cudaChannelFormatKindSignedNormalized8X1: null
  cudaChannelFormatKindSignedNormalized8X2: null
  cudaChannelFormatKindSignedNormalized8X4: null
  cudaChannelFormatKindUnsigned: hipChannelFormatKindUnsigned
  cudaChannelFormatKindUnsignedBlockCompressed1: null
  cudaChannelFormatKindUnsignedBlockCompressed1SRGB: null
  cudaChannelFormatKindUnsignedBlockCompressed2: null
  cudaChannelFormatKindUnsignedBlockCompressed2SRGB: null
  cudaChannelFormatKindUnsignedBlockCompressed3: null
  cudaChannelFormatKindUnsignedBlockCompressed3SRGB: null
  cudaChannelFormatKindUnsignedBlockCompressed4: null
  cudaChannelFormatKindUnsignedBlockCompressed5: null
  cudaChannelFormatKindUnsignedBlockCompressed6H: null
  cudaChannelFormatKindUnsignedBlockCompressed7: null
  cudaChannelFormatKindUnsignedBlockCompressed7SRGB: null
  cudaChannelFormatKindUnsignedNormalized1010102: null
  cudaChannelFormatKindUnsignedNormalized16X1: null
  cudaChannelFormatKindUnsignedNormalized16X2: null
  cudaChannelFormatKindUnsignedNormalized16X4: null
  cudaChannelFormatKindUnsignedNormalized8X1: null
  cudaChannelFormatKindUnsignedNormalized8X2: null
  cudaChannelFormatKindUnsignedNormalized8X4: null
  cudaChildGraphNodeParams: hipChildGraphNodeParams
  cudaChooseDevice: hipChooseDevice
  cudaClusterSchedulingPolicy: null
  cudaClusterSchedulingPolicyDefault: null
  cudaClusterSchedulingPolicyLoadBalancing: null
  cudaClusterSchedulingPolicySpread: null
  cudaComputeMode: hipComputeMode
  cudaComputeModeDefault: hipComputeModeDefault
  cudaComputeModeExclusive: hipComputeModeExclusive
  cudaComputeModeExclusiveProcess: hipComputeModeExclusiveProcess
  cudaComputeModeProhibited: hipComputeModeProhibited
  cudaConditionalNodeParams: null
  cudaConfigureCall: hipConfigureCall
  cudaCooperativeLaunchMultiDeviceNoPostSync: hipCooperativeLaunchMultiDeviceNoPostSync
  cudaCooperativeLaunchMultiDeviceNoPreSync: hipCooperativeLaunchMultiDeviceNoPreSync
  cudaCpuDeviceId: hipCpuDeviceId
  cudaCreateChannelDesc: hipCreateChannelDesc
  cudaCreateChannelDescHalf: hipCreateChannelDescHalf
  cudaCreateChannelDescHalf1: hipCreateChannelDescHalf1
  cudaCreateChannelDescHalf2: hipCreateChannelDescHalf2
  cudaCreateChannelDescHalf4: hipCreateChannelDescHalf4
  cudaCreateChannelDescNV12: null
  cudaCreateSurfaceObject: hipCreateSurfaceObject
  cudaCreateTextureObject: hipCreateTextureObject
  cudaCreateTextureObject_v2: hipCreateTextureObject
  cudaCtxResetPersistingL2Cache: null
  cudaDataType: {to: hipDataType, include: hip/library_types.h}
  cudaDataType_t: {to: hipDataType, include: hip/library_types.h}
  cudaDestroyExternalMemory: hipDestroyExternalMemory
  cudaDestroyExternalSemaphore: {to: hipDestroyExternalSemaphore, warning: "ROCm's header says that hipDestroyExternalSemaphore does not work on AMD GPUs. Do not rely on it."}
  cudaDestroySurfaceObject: hipDestroySurfaceObject
  cudaDestroyTextureObject: hipDestroyTextureObject
  cudaDevAttrAsyncEngineCount: hipDeviceAttributeAsyncEngineCount
  cudaDevAttrCanFlushRemoteWrites: null
  cudaDevAttrCanMapHostMemory: hipDeviceAttributeCanMapHostMemory
  cudaDevAttrCanUseHostPointerForRegisteredMem: hipDeviceAttributeCanUseHostPointerForRegisteredMem
  cudaDevAttrClockRate: hipDeviceAttributeClockRate
  cudaDevAttrClusterLaunch: null
  cudaDevAttrComputeCapabilityMajor: {to: hipDeviceAttributeComputeCapabilityMajor, warning: "On AMD GPUs this is the gfx number, such as 9.4 for gfx942, and says nothing about NVIDIA features. Check each comparison that uses it."}
  cudaDevAttrComputeCapabilityMinor: {to: hipDeviceAttributeComputeCapabilityMinor, warning: "On AMD GPUs this is the gfx number, such as 9.4 for gfx942, and says nothing about NVIDIA features. Check each comparison that uses it."}
  cudaDevAttrComputeMode: hipDeviceAttributeComputeMode
  cudaDevAttrComputePreemptionSupported: hipDeviceAttributeComputePreemptionSupported
  cudaDevAttrConcurrentKernels: hipDeviceAttributeConcurrentKernels
  cudaDevAttrConcurrentManagedAccess: hipDeviceAttributeConcurrentManagedAccess
  cudaDevAttrCooperativeLaunch: hipDeviceAttributeCooperativeLaunch
  cudaDevAttrCooperativeMultiDeviceLaunch: hipDeviceAttributeCooperativeMultiDeviceLaunch
  cudaDevAttrD3D12CigSupported: null
  cudaDevAttrDeferredMappingCudaArraySupported: null
  cudaDevAttrDirectManagedMemAccessFromHost: hipDeviceAttributeDirectManagedMemAccessFromHost
  cudaDevAttrEccEnabled: hipDeviceAttributeEccEnabled
  cudaDevAttrGPUDirectRDMAFlushWritesOptions: null
  cudaDevAttrGPUDirectRDMASupported: null
  cudaDevAttrGPUDirectRDMAWritesOrdering: null
  cudaDevAttrGlobalL1CacheSupported: hipDeviceAttributeGlobalL1CacheSupported
  cudaDevAttrGlobalMemoryBusWidth: hipDeviceAttributeMemoryBusWidth
  cudaDevAttrGpuOverlap: hipDeviceAttributeDeviceOverlap
  cudaDevAttrGpuPciDeviceId: null
  cudaDevAttrGpuPciSubsystemId: null
  cudaDevAttrHostMemoryPoolsSupported: null
  cudaDevAttrHostNativeAtomicSupported: hipDeviceAttributeHostNativeAtomicSupported
  cudaDevAttrHostNumaId: {to: hipDeviceAttributeHostNumaId, since: "7.2"}
  cudaDevAttrHostNumaMemoryPoolsSupported: null
  cudaDevAttrHostNumaMultinodeIpcSupported: null
  cudaDevAttrHostRegisterReadOnlySupported: null
  cudaDevAttrHostRegisterSupported: hipDeviceAttributeHostRegisterSupported
  cudaDevAttrIntegrated: hipDeviceAttributeIntegrated
  cudaDevAttrIpcEventSupport: null
  cudaDevAttrIsMultiGpuBoard: hipDeviceAttributeIsMultiGpuBoard
  cudaDevAttrKernelExecTimeout: hipDeviceAttributeKernelExecTimeout
  cudaDevAttrL2CacheSize: hipDeviceAttributeL2CacheSize
  cudaDevAttrLocalL1CacheSupported: hipDeviceAttributeLocalL1CacheSupported
  cudaDevAttrManagedMemory: hipDeviceAttributeManagedMemory
  cudaDevAttrMax: null
  cudaDevAttrMaxAccessPolicyWindowSize: {to: hipDeviceAttributeAccessPolicyMaxWindowSize, warning: "ROCm's header says that hipDeviceAttributeAccessPolicyMaxWindowSize does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrMaxBlockDimX: hipDeviceAttributeMaxBlockDimX
  cudaDevAttrMaxBlockDimY: hipDeviceAttributeMaxBlockDimY
  cudaDevAttrMaxBlockDimZ: hipDeviceAttributeMaxBlockDimZ
  cudaDevAttrMaxBlocksPerMultiprocessor: hipDeviceAttributeMaxBlocksPerMultiProcessor
  cudaDevAttrMaxGridDimX: hipDeviceAttributeMaxGridDimX
  cudaDevAttrMaxGridDimY: hipDeviceAttributeMaxGridDimY
  cudaDevAttrMaxGridDimZ: hipDeviceAttributeMaxGridDimZ
  cudaDevAttrMaxPersistingL2CacheSize: hipDeviceAttributePersistingL2CacheMaxSize
  cudaDevAttrMaxPitch: hipDeviceAttributeMaxPitch
  cudaDevAttrMaxRegistersPerBlock: hipDeviceAttributeMaxRegistersPerBlock
  cudaDevAttrMaxRegistersPerMultiprocessor: hipDeviceAttributeMaxRegistersPerMultiprocessor
  cudaDevAttrMaxSharedMemoryPerBlock: hipDeviceAttributeMaxSharedMemoryPerBlock
  cudaDevAttrMaxSharedMemoryPerBlockOptin: hipDeviceAttributeSharedMemPerBlockOptin
  cudaDevAttrMaxSharedMemoryPerMultiprocessor: hipDeviceAttributeMaxSharedMemoryPerMultiprocessor
  cudaDevAttrMaxSurface1DLayeredLayers: null
  cudaDevAttrMaxSurface1DLayeredWidth: {to: hipDeviceAttributeMaxSurface1DLayered, warning: "ROCm's header says that hipDeviceAttributeMaxSurface1DLayered does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrMaxSurface1DWidth: hipDeviceAttributeMaxSurface1D
  cudaDevAttrMaxSurface2DHeight: null
  cudaDevAttrMaxSurface2DLayeredHeight: null
  cudaDevAttrMaxSurface2DLayeredLayers: null
  cudaDevAttrMaxSurface2DLayeredWidth: {to: hipDeviceAttributeMaxSurface2DLayered, warning: "ROCm's header says that hipDeviceAttributeMaxSurface2DLayered does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrMaxSurface2DWidth: {to: hipDeviceAttributeMaxSurface2D, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxSurface2D. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxSurface3DDepth: null
  cudaDevAttrMaxSurface3DHeight: null
  cudaDevAttrMaxSurface3DWidth: {to: hipDeviceAttributeMaxSurface3D, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxSurface3D. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxSurfaceCubemapLayeredLayers: null
  cudaDevAttrMaxSurfaceCubemapLayeredWidth: {to: hipDeviceAttributeMaxSurfaceCubemapLayered, warning: "ROCm's header says that hipDeviceAttributeMaxSurfaceCubemapLayered does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrMaxSurfaceCubemapWidth: {to: hipDeviceAttributeMaxSurfaceCubemap, warning: "ROCm's header says that hipDeviceAttributeMaxSurfaceCubemap does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrMaxTexture1DLayeredLayers: null
  cudaDevAttrMaxTexture1DLayeredWidth: {to: hipDeviceAttributeMaxTexture1DLayered, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture1DLayered. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTexture1DLinearWidth: hipDeviceAttributeMaxTexture1DLinear
  cudaDevAttrMaxTexture1DMipmappedWidth: hipDeviceAttributeMaxTexture1DMipmap
  cudaDevAttrMaxTexture1DWidth: hipDeviceAttributeMaxTexture1DWidth
  cudaDevAttrMaxTexture2DGatherHeight: null
  cudaDevAttrMaxTexture2DGatherWidth: {to: hipDeviceAttributeMaxTexture2DGather, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture2DGather. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTexture2DHeight: hipDeviceAttributeMaxTexture2DHeight
  cudaDevAttrMaxTexture2DLayeredHeight: null
  cudaDevAttrMaxTexture2DLayeredLayers: null
  cudaDevAttrMaxTexture2DLayeredWidth: {to: hipDeviceAttributeMaxTexture2DLayered, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture2DLayered. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTexture2DLinearHeight: null
  cudaDevAttrMaxTexture2DLinearPitch: null
  cudaDevAttrMaxTexture2DLinearWidth: {to: hipDeviceAttributeMaxTexture2DLinear, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture2DLinear. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTexture2DMipmappedHeight: null
  cudaDevAttrMaxTexture2DMipmappedWidth: {to: hipDeviceAttributeMaxTexture2DMipmap, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture2DMipmap. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTexture2DWidth: hipDeviceAttributeMaxTexture2DWidth
  cudaDevAttrMaxTexture3DDepth: hipDeviceAttributeMaxTexture3DDepth
  cudaDevAttrMaxTexture3DDepthAlt: null
  cudaDevAttrMaxTexture3DHeight: hipDeviceAttributeMaxTexture3DHeight
  cudaDevAttrMaxTexture3DHeightAlt: null
  cudaDevAttrMaxTexture3DWidth: hipDeviceAttributeMaxTexture3DWidth
  cudaDevAttrMaxTexture3DWidthAlt: {to: hipDeviceAttributeMaxTexture3DAlt, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTexture3DAlt. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTextureCubemapLayeredLayers: null
  cudaDevAttrMaxTextureCubemapLayeredWidth: {to: hipDeviceAttributeMaxTextureCubemapLayered, warning: "ROCm's runtime may refuse to report hipDeviceAttributeMaxTextureCubemapLayered. Read the limit from hipDeviceProp_t."}
  cudaDevAttrMaxTextureCubemapWidth: hipDeviceAttributeMaxTextureCubemap
  cudaDevAttrMaxThreadsPerBlock: hipDeviceAttributeMaxThreadsPerBlock
  cudaDevAttrMaxThreadsPerMultiProcessor: hipDeviceAttributeMaxThreadsPerMultiProcessor
  cudaDevAttrMaxTimelineSemaphoreInteropSupported: null
  cudaDevAttrMemSyncDomainCount: null
  cudaDevAttrMemoryClockRate: hipDeviceAttributeMemoryClockRate
  cudaDevAttrMemoryPoolSupportedHandleTypes: hipDeviceAttributeMemoryPoolSupportedHandleTypes
  cudaDevAttrMemoryPoolsSupported: hipDeviceAttributeMemoryPoolsSupported
  cudaDevAttrMpsEnabled: null
  cudaDevAttrMultiGpuBoardGroupID: hipDeviceAttributeMultiGpuBoardGroupID
  cudaDevAttrMultiProcessorCount: hipDeviceAttributeMultiprocessorCount
  cudaDevAttrNumaConfig: null
  cudaDevAttrNumaId: null
  cudaDevAttrOnlyPartialHostNativeAtomicSupported: null
  cudaDevAttrPageableMemoryAccess: hipDeviceAttributePageableMemoryAccess
  cudaDevAttrPageableMemoryAccessUsesHostPageTables: hipDeviceAttributePageableMemoryAccessUsesHostPageTables
  cudaDevAttrPciBusId: hipDeviceAttributePciBusId
  cudaDevAttrPciDeviceId: hipDeviceAttributePciDeviceId
  cudaDevAttrPciDomainId: hipDeviceAttributePciDomainID
  cudaDevAttrReserved122: null
  cudaDevAttrReserved123: null
  cudaDevAttrReserved124: null
  cudaDevAttrReserved127: null
  cudaDevAttrReserved128: null
  cudaDevAttrReserved129: null
  cudaDevAttrReserved132: null
  cudaDevAttrReserved141: null
  cudaDevAttrReserved145: null
  cudaDevAttrReserved92: null
  cudaDevAttrReserved93: null
  cudaDevAttrReserved94: null
  cudaDevAttrReserved96: hipDeviceAttributeCooperativeMultiDeviceLaunch
  cudaDevAttrReservedSharedMemoryPerBlock: hipDeviceAttributeReservedSharedMemPerBlock
  cudaDevAttrSingleToDoublePrecisionPerfRatio: {to: hipDeviceAttributeSingleToDoublePrecisionPerfRatio, warning: "ROCm's header says that hipDeviceAttributeSingleToDoublePrecisionPerfRatio does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrSparseCudaArraySupported: null
  cudaDevAttrStreamPrioritiesSupported: hipDeviceAttributeStreamPrioritiesSupported
  cudaDevAttrSurfaceAlignment: hipDeviceAttributeSurfaceAlignment
  cudaDevAttrTccDriver: {to: hipDeviceAttributeTccDriver, warning: "ROCm's header says that hipDeviceAttributeTccDriver does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrTextureAlignment: hipDeviceAttributeTextureAlignment
  cudaDevAttrTexturePitchAlignment: hipDeviceAttributeTexturePitchAlignment
  cudaDevAttrTimelineSemaphoreInteropSupported: null
  cudaDevAttrTotalConstantMemory: hipDeviceAttributeTotalConstantMemory
  cudaDevAttrUnifiedAddressing: {to: hipDeviceAttributeUnifiedAddressing, warning: "ROCm's header says that hipDeviceAttributeUnifiedAddressing does not work on AMD GPUs. Do not rely on it."}
  cudaDevAttrVulkanCigSupported: null
  cudaDevAttrWarpSize: hipDeviceAttributeWarpSize
  cudaDevP2PAttrAccessSupported: hipDevP2PAttrAccessSupported
  cudaDevP2PAttrCudaArrayAccessSupported: hipDevP2PAttrHipArrayAccessSupported
  cudaDevP2PAttrNativeAtomicSupported: hipDevP2PAttrNativeAtomicSupported
  cudaDevP2PAttrOnlyPartialNativeAtomicSupported: null
  cudaDevP2PAttrPerformanceRank: hipDevP2PAttrPerformanceRank
  cudaDeviceAttr: hipDeviceAttribute_t
  cudaDeviceBlockingSync: hipDeviceScheduleBlockingSync
  cudaDeviceCanAccessPeer: hipDeviceCanAccessPeer
  cudaDeviceDisablePeerAccess: hipDeviceDisablePeerAccess
  cudaDeviceEnablePeerAccess: hipDeviceEnablePeerAccess
  cudaDeviceFlushGPUDirectRDMAWrites: null
  cudaDeviceGetAttribute: hipDeviceGetAttribute
  cudaDeviceGetByPCIBusId: hipDeviceGetByPCIBusId
  cudaDeviceGetCacheConfig: hipDeviceGetCacheConfig
  cudaDeviceGetDefaultMemPool: hipDeviceGetDefaultMemPool
  cudaDeviceGetGraphMemAttribute: hipDeviceGetGraphMemAttribute
  cudaDeviceGetHostAtomicCapabilities: null
  cudaDeviceGetLimit: hipDeviceGetLimit
  cudaDeviceGetMemPool: hipDeviceGetMemPool
  cudaDeviceGetNvSciSyncAttributes: null
  cudaDeviceGetP2PAtomicCapabilities: null
  cudaDeviceGetP2PAttribute: hipDeviceGetP2PAttribute
  cudaDeviceGetPCIBusId: hipDeviceGetPCIBusId
  cudaDeviceGetSharedMemConfig: hipDeviceGetSharedMemConfig
  cudaDeviceGetStreamPriorityRange: hipDeviceGetStreamPriorityRange
  cudaDeviceGetTexture1DLinearMaxWidth: {to: hipDeviceGetTexture1DLinearMaxWidth, since: "7.2"}
  cudaDeviceGraphMemTrim: hipDeviceGraphMemTrim
  cudaDeviceLmemResizeToMax: hipDeviceLmemResizeToMax
  cudaDeviceMapHost: hipDeviceMapHost
  cudaDeviceMask: null
  cudaDeviceNumaConfig: null
  cudaDeviceNumaConfigNone: null
  cudaDeviceNumaConfigNumaNode: null
  cudaDeviceP2PAttr: hipDeviceP2PAttr
  cudaDeviceProp: hipDeviceProp_t
  cudaDevicePropDontCare: null
  cudaDeviceRegisterAsyncNotification: null
  cudaDeviceReset: hipDeviceReset
  cudaDeviceScheduleAuto: hipDeviceScheduleAuto
  cudaDeviceScheduleBlockingSync: hipDeviceScheduleBlockingSync
  cudaDeviceScheduleMask: hipDeviceScheduleMask
  cudaDeviceScheduleSpin: hipDeviceScheduleSpin
  cudaDeviceScheduleYield: hipDeviceScheduleYield
  cudaDeviceSetCacheConfig: hipDeviceSetCacheConfig
  cudaDeviceSetGraphMemAttribute: hipDeviceSetGraphMemAttribute
  cudaDeviceSetLimit: hipDeviceSetLimit
  cudaDeviceSetMemPool: hipDeviceSetMemPool
  cudaDeviceSetSharedMemConfig: hipDeviceSetSharedMemConfig
  cudaDeviceSyncMemops: null
  cudaDeviceSynchronize: hipDeviceSynchronize
  cudaDeviceUnregisterAsyncNotification: null
  cudaDriverEntryPointQueryResult: hipDriverProcAddressQueryResult
  cudaDriverEntryPointSuccess: HIP_GET_PROC_ADDRESS_SUCCESS
  cudaDriverEntryPointSymbolNotFound: HIP_GET_PROC_ADDRESS_SYMBOL_NOT_FOUND
  cudaDriverEntryPointVersionNotSufficent: HIP_GET_PROC_ADDRESS_VERSION_NOT_SUFFICIENT
  cudaDriverGetVersion: {to: hipDriverGetVersion, warning: "hipDriverGetVersion gives ROCm's version, such as 60443482 for 6.4. Check the code that compares or takes apart the number."}
  cudaEGLStreamConsumerAcquireFrame: null
  cudaEGLStreamConsumerConnect: null
  cudaEGLStreamConsumerConnectWithFlags: null
  cudaEGLStreamConsumerDisconnect: null
  cudaEGLStreamConsumerReleaseFrame: null
  cudaEGLStreamProducerConnect: null
  cudaEGLStreamProducerDisconnect: null
  cudaEGLStreamProducerPresentFrame: null
  cudaEGLStreamProducerReturnFrame: null
  cudaEglColorFormat: null
  cudaEglColorFormatA: null
  cudaEglColorFormatABGR: null
  cudaEglColorFormatARGB: null
  cudaEglColorFormatAYUV: null
  cudaEglColorFormatAYUV_ER: null
  cudaEglColorFormatBGRA: null
  cudaEglColorFormatBayer10BGGR: null
  cudaEglColorFormatBayer10CCCC: null
  cudaEglColorFormatBayer10GBRG: null
  cudaEglColorFormatBayer10GRBG: null
  cudaEglColorFormatBayer10RGGB: null
  cudaEglColorFormatBayer12BCCR: null
  cudaEglColorFormatBayer12BGGR: null
  cudaEglColorFormatBayer12CBRC: null
  cudaEglColorFormatBayer12CCCC: null
  cudaEglColorFormatBayer12CRBC: null
  cudaEglColorFormatBayer12GBRG: null
  cudaEglColorFormatBayer12GRBG: null
  cudaEglColorFormatBayer12RCCB: null
  cudaEglColorFormatBayer12RGGB: null
  cudaEglColorFormatBayer14BGGR: null
  cudaEglColorFormatBayer14GBRG: null
  cudaEglColorFormatBayer14GRBG: null
  cudaEglColorFormatBayer14RGGB: null
  cudaEglColorFormatBayer20BGGR: null
  cudaEglColorFormatBayer20GBRG: null
  cudaEglColorFormatBayer20GRBG: null
  cudaEglColorFormatBayer20RGGB: null
  cudaEglColorFormatBayerBCCR: null
  cudaEglColorFormatBayerBGGR: null
  cudaEglColorFormatBayerCBRC: null
  cudaEglColorFormatBayerCRBC: null
  cudaEglColorFormatBayerGBRG: null
  cudaEglColorFormatBayerGRBG: null
  cudaEglColorFormatBayerIspBGGR: null
  cudaEglColorFormatBayerIspGBRG: null
  cudaEglColorFormatBayerIspGRBG: null
  cudaEglColorFormatBayerIspRGGB: null
  cudaEglColorFormatBayerRCCB: null
  cudaEglColorFormatBayerRGGB: null
  cudaEglColorFormatL: null
  cudaEglColorFormatR: null
  cudaEglColorFormatRG: null
  cudaEglColorFormatRGBA: null
  cudaEglColorFormatUYVY2020: null
  cudaEglColorFormatUYVY422: null
  cudaEglColorFormatUYVY709: null
  cudaEglColorFormatUYVY709_ER: null
  cudaEglColorFormatUYVY_ER: null
  cudaEglColorFormatVYUY: null
  cudaEglColorFormatVYUY_ER: null
  cudaEglColorFormatY: null
  cudaEglColorFormatY10V10U10_420SemiPlanar: null
  cudaEglColorFormatY10V10U10_420SemiPlanar_2020: null
  cudaEglColorFormatY10V10U10_420SemiPlanar_709: null
  cudaEglColorFormatY10V10U10_420SemiPlanar_709_ER: null
  cudaEglColorFormatY10V10U10_420SemiPlanar_ER: null
  cudaEglColorFormatY10V10U10_422SemiPlanar: null
  cudaEglColorFormatY10V10U10_422SemiPlanar_2020: null
  cudaEglColorFormatY10V10U10_422SemiPlanar_709: null
  cudaEglColorFormatY10V10U10_444SemiPlanar: null
  cudaEglColorFormatY10V10U10_444SemiPlanar_709_ER: null
  cudaEglColorFormatY10V10U10_444SemiPlanar_ER: null
  cudaEglColorFormatY10_709_ER: null
  cudaEglColorFormatY10_ER: null
  cudaEglColorFormatY12V12U12_420SemiPlanar: null
  cudaEglColorFormatY12V12U12_420SemiPlanar_709_ER: null
  cudaEglColorFormatY12V12U12_420SemiPlanar_ER: null
  cudaEglColorFormatY12V12U12_444SemiPlanar: null
  cudaEglColorFormatY12V12U12_444SemiPlanar_709_ER: null
  cudaEglColorFormatY12V12U12_444SemiPlanar_ER: null
  cudaEglColorFormatY12_709_ER: null
  cudaEglColorFormatY12_ER: null
  cudaEglColorFormatYUV420Planar: null
  cudaEglColorFormatYUV420Planar_2020: null
  cudaEglColorFormatYUV420Planar_709: null
  cudaEglColorFormatYUV420Planar_ER: null
  cudaEglColorFormatYUV420SemiPlanar: null
  cudaEglColorFormatYUV420SemiPlanar_2020: null
  cudaEglColorFormatYUV420SemiPlanar_709: null
  cudaEglColorFormatYUV420SemiPlanar_ER: null
  cudaEglColorFormatYUV422Planar: null
  cudaEglColorFormatYUV422Planar_ER: null
  cudaEglColorFormatYUV422SemiPlanar: null
  cudaEglColorFormatYUV422SemiPlanar_ER: null
  cudaEglColorFormatYUV444Planar: null
  cudaEglColorFormatYUV444Planar_ER: null
  cudaEglColorFormatYUV444SemiPlanar: null
  cudaEglColorFormatYUV444SemiPlanar_ER: null
  cudaEglColorFormatYUVA: null
  cudaEglColorFormatYUVA_ER: null
  cudaEglColorFormatYUYV422: null
  cudaEglColorFormatYUYV_ER: null
  cudaEglColorFormatYVU420Planar: null
  cudaEglColorFormatYVU420Planar_2020: null
  cudaEglColorFormatYVU420Planar_709: null
  cudaEglColorFormatYVU420Planar_ER: null
  cudaEglColorFormatYVU420SemiPlanar: null
  cudaEglColorFormatYVU420SemiPlanar_2020: null
  cudaEglColorFormatYVU420SemiPlanar_709: null
  cudaEglColorFormatYVU420SemiPlanar_ER: null
  cudaEglColorFormatYVU422Planar: null
  cudaEglColorFormatYVU422Planar_ER: null
  cudaEglColorFormatYVU422SemiPlanar: null
  cudaEglColorFormatYVU422SemiPlanar_ER: null
  cudaEglColorFormatYVU444Planar: null
  cudaEglColorFormatYVU444Planar_ER: null
  cudaEglColorFormatYVU444SemiPlanar: null
  cudaEglColorFormatYVU444SemiPlanar_ER: null
  cudaEglColorFormatYVYU: null
  cudaEglColorFormatYVYU_ER: null
  cudaEglColorFormatY_709_ER: null
  cudaEglColorFormatY_ER: null
  cudaEglColorFormat_enum: null
  cudaEglFrame: null
  cudaEglFrameType: null
  cudaEglFrameTypeArray: null
  cudaEglFrameTypePitch: null
  cudaEglFrameType_enum: null
  cudaEglFrame_st: null
  cudaEglPlaneDesc: null
  cudaEglPlaneDesc_st: null
  cudaEglResourceLocationFlags: null
  cudaEglResourceLocationFlags_enum: null
  cudaEglResourceLocationSysmem: null
  cudaEglResourceLocationVidmem: null
  cudaEglStreamConnection: null
  cudaEmulationMantissaControl: null
  cudaEmulationMantissaControl_t: null
  cudaEmulationSpecialValuesSupport: null
  cudaEmulationSpecialValuesSupport_t: null
  cudaEmulationStrategy: null
  cudaEmulationStrategy_t: null
  cudaEnableDefault: {to: hipEnableDefault, since: "7.2"}
  cudaEnableLegacyStream: {to: hipEnableLegacyStream, since: "7.2"}
  cudaEnablePerThreadDefaultStream: {to: hipEnablePerThreadDefaultStream, since: "7.2"}
  cudaError: hipError_t
  cudaErrorAddressOfConstant: null
  cudaErrorAlreadyAcquired: hipErrorAlreadyAcquired
  cudaErrorAlreadyMapped: hipErrorAlreadyMapped
  cudaErrorApiFailureBase: null
  cudaErrorArrayIsMapped: hipErrorArrayIsMapped
  cudaErrorAssert: hipErrorAssert
  cudaErrorCallRequiresNewerDriver: null
  cudaErrorCapturedEvent: hipErrorCapturedEvent
  cudaErrorCdpNotSupported: null
  cudaErrorCdpVersionMismatch: null
  cudaErrorCompatNotSupportedOnDevice: null
  cudaErrorContained: null
  cudaErrorContextIsDestroyed: hipErrorContextIsDestroyed
  cudaErrorCooperativeLaunchTooLarge: hipErrorCooperativeLaunchTooLarge
  cudaErrorCudartUnloading: hipErrorDeinitialized
  cudaErrorDeviceAlreadyInUse: hipErrorContextAlreadyInUse
  cudaErrorDeviceNotLicensed: null
  cudaErrorDeviceUninitialized: hipErrorInvalidContext
  cudaErrorDevicesUnavailable: null
  cudaErrorDuplicateSurfaceName: null
  cudaErrorDuplicateTextureName: null
  cudaErrorDuplicateVariableName: null
  cudaErrorECCUncorrectable: hipErrorECCNotCorrectable
  cudaErrorExternalDevice: null
  cudaErrorFileNotFound: hipErrorFileNotFound
  cudaErrorFunctionNotLoaded: null
  cudaErrorGraphExecUpdateFailure: hipErrorGraphExecUpdateFailure
  cudaErrorHardwareStackError: null
  cudaErrorHostMemoryAlreadyRegistered: hipErrorHostMemoryAlreadyRegistered
  cudaErrorHostMemoryNotRegistered: hipErrorHostMemoryNotRegistered
  cudaErrorIllegalAddress: hipErrorIllegalAddress
  cudaErrorIllegalInstruction: null
  cudaErrorIllegalState: hipErrorIllegalState
  cudaErrorIncompatibleDriverContext: null
  cudaErrorInitializationError: hipErrorNotInitialized
  cudaErrorInsufficientDriver: hipErrorInsufficientDriver
  cudaErrorInvalidAddressSpace: null
  cudaErrorInvalidChannelDescriptor: hipErrorInvalidChannelDescriptor
  cudaErrorInvalidClusterSize: null
  cudaErrorInvalidConfiguration: hipErrorInvalidConfiguration
  cudaErrorInvalidDevice: hipErrorInvalidDevice
  cudaErrorInvalidDeviceFunction: hipErrorInvalidDeviceFunction
  cudaErrorInvalidDevicePointer: hipErrorInvalidDevicePointer
  cudaErrorInvalidFilterSetting: null
  cudaErrorInvalidGraphicsContext: hipErrorInvalidGraphicsContext
  cudaErrorInvalidHostPointer: null
  cudaErrorInvalidKernelImage: hipErrorInvalidImage
  cudaErrorInvalidMemcpyDirection: hipErrorInvalidMemcpyDirection
  cudaErrorInvalidNormSetting: null
  cudaErrorInvalidPc: null
  cudaErrorInvalidPitchValue: hipErrorInvalidPitchValue
  cudaErrorInvalidPtx: hipErrorInvalidKernelFile
  cudaErrorInvalidResourceConfiguration: null
  cudaErrorInvalidResourceHandle: hipErrorInvalidHandle
  cudaErrorInvalidResourceType: null
  cudaErrorInvalidSource: hipErrorInvalidSource
  cudaErrorInvalidSurface: null
  cudaErrorInvalidSymbol: hipErrorInvalidSymbol
  cudaErrorInvalidTexture: hipErrorInvalidTexture
  cudaErrorInvalidTextureBinding: null
  cudaErrorInvalidValue: hipErrorInvalidValue
  cudaErrorJitCompilationDisabled: null
  cudaErrorJitCompilerNotFound: null
  cudaErrorLaunchFailure: hipErrorLaunchFailure
  cudaErrorLaunchFileScopedSurf: null
  cudaErrorLaunchFileScopedTex: null
  cudaErrorLaunchIncompatibleTexturing: null
  cudaErrorLaunchMaxDepthExceeded: null
  cudaErrorLaunchOutOfResources: hipErrorLaunchOutOfResources
  cudaErrorLaunchPendingCountExceeded: null
  cudaErrorLaunchTimeout: hipErrorLaunchTimeOut
  cudaErrorLossyQuery: null
  cudaErrorMapBufferObjectFailed: hipErrorMapFailed
  cudaErrorMemoryAllocation: hipErrorOutOfMemory
  cudaErrorMemoryValueTooLarge: null
  cudaErrorMisalignedAddress: null
  cudaErrorMissingConfiguration: hipErrorMissingConfiguration
  cudaErrorMixedDeviceExecution: null
  cudaErrorMpsClientTerminated: null
  cudaErrorMpsConnectionFailed: null
  cudaErrorMpsMaxClientsReached: null
  cudaErrorMpsMaxConnectionsReached: null
  cudaErrorMpsRpcFailure: null
  cudaErrorMpsServerNotReady: null
  cudaErrorNoDevice: hipErrorNoDevice
  cudaErrorNoKernelImageForDevice: hipErrorNoBinaryForGpu
  cudaErrorNotMapped: hipErrorNotMapped
  cudaErrorNotMappedAsArray: hipErrorNotMappedAsArray
  cudaErrorNotMappedAsPointer: hipErrorNotMappedAsPointer
  cudaErrorNotPermitted: null
  cudaErrorNotReady: hipErrorNotReady
  cudaErrorNotSupported: hipErrorNotSupported
  cudaErrorNotYetImplemented: null
  cudaErrorNvlinkUncorrectable: null
  cudaErrorOperatingSystem: hipErrorOperatingSystem
  cudaErrorPeerAccessAlreadyEnabled: hipErrorPeerAccessAlreadyEnabled
  cudaErrorPeerAccessNotEnabled: hipErrorPeerAccessNotEnabled
  cudaErrorPeerAccessUnsupported: hipErrorPeerAccessUnsupported
  cudaErrorPriorLaunchFailure: hipErrorPriorLaunchFailure
  cudaErrorProfilerAlreadyStarted: hipErrorProfilerAlreadyStarted
  cudaErrorProfilerAlreadyStopped: hipErrorProfilerAlreadyStopped
  cudaErrorProfilerDisabled: hipErrorProfilerDisabled
  cudaErrorProfilerNotInitialized: hipErrorProfilerNotInitialized
  cudaErrorSetOnActiveProcess: hipErrorSetOnActiveProcess
  cudaErrorSharedObjectInitFailed: hipErrorSharedObjectInitFailed
  cudaErrorSharedObjectSymbolNotFound: hipErrorSharedObjectSymbolNotFound
  cudaErrorSoftwareValidityNotEstablished: null
  cudaErrorStartupFailure: null
  cudaErrorStreamCaptureImplicit: hipErrorStreamCaptureImplicit
  cudaErrorStreamCaptureInvalidated: hipErrorStreamCaptureInvalidated
  cudaErrorStreamCaptureIsolation: hipErrorStreamCaptureIsolation
  cudaErrorStreamCaptureMerge: hipErrorStreamCaptureMerge
  cudaErrorStreamCaptureUnjoined: hipErrorStreamCaptureUnjoined
  cudaErrorStreamCaptureUnmatched: hipErrorStreamCaptureUnmatched
  cudaErrorStreamCaptureUnsupported: hipErrorStreamCaptureUnsupported
  cudaErrorStreamCaptureWrongThread: hipErrorStreamCaptureWrongThread
  cudaErrorStubLibrary: null
  cudaErrorSymbolNotFound: hipErrorNotFound
  cudaErrorSyncDepthExceeded: null
  cudaErrorSynchronizationError: null
  cudaErrorSystemDriverMismatch: null
  cudaErrorSystemNotReady: null
  cudaErrorTensorMemoryLeak: null
  cudaErrorTextureFetchFailed: null
  cudaErrorTextureNotBound: null
  cudaErrorTimeout: null
  cudaErrorTooManyPeers: null
  cudaErrorUnknown: hipErrorUnknown
  cudaErrorUnmapBufferObjectFailed: hipErrorUnmapFailed
  cudaErrorUnsupportedDevSideSync: null
  cudaErrorUnsupportedExecAffinity: null
  cudaErrorUnsupportedLimit: hipErrorUnsupportedLimit
  cudaErrorUnsupportedPtxVersion: null
  cudaError_t: hipError_t
  cudaEventBlockingSync: hipEventBlockingSync
  cudaEventCreate:
    calls:
      - {params: [event], to: "hipEventCreate($event)"}
      - {params: [event, flags], unsupported: "hipEventCreate differs: it takes (event). Rewrite the call by hand."}
  cudaEventCreateFromEGLSync: null
  cudaEventCreateWithFlags: hipEventCreateWithFlags
  cudaEventDefault: hipEventDefault
  cudaEventDestroy: hipEventDestroy
  cudaEventDisableTiming: hipEventDisableTiming
  cudaEventElapsedTime: hipEventElapsedTime
  cudaEventElapsedTime_v2: hipEventElapsedTime
  cudaEventInterprocess: hipEventInterprocess
  cudaEventQuery: hipEventQuery
  cudaEventRecord: hipEventRecord
  cudaEventRecordDefault: hipEventRecordDefault
  cudaEventRecordExternal: hipEventRecordExternal
  cudaEventRecordNodeParams: hipEventRecordNodeParams
  cudaEventRecordWithFlags: hipEventRecordWithFlags
  cudaEventRecordWithFlags_ptsz: null
  cudaEventRecord_ptsz: null
  cudaEventSynchronize: hipEventSynchronize
  cudaEventWaitDefault: hipEventWaitDefault
  cudaEventWaitExternal: hipEventWaitExternal
  cudaEventWaitNodeParams: hipEventWaitNodeParams
  cudaEvent_t: hipEvent_t
  cudaExtent: hipExtent
  cudaExternalMemoryBufferDesc: hipExternalMemoryBufferDesc
  cudaExternalMemoryDedicated: hipExternalMemoryDedicated
  cudaExternalMemoryGetMappedBuffer: hipExternalMemoryGetMappedBuffer
  cudaExternalMemoryGetMappedMipmappedArray: hipExternalMemoryGetMappedMipmappedArray
  cudaExternalMemoryHandleDesc: hipExternalMemoryHandleDesc
  cudaExternalMemoryHandleType: hipExternalMemoryHandleType
  cudaExternalMemoryHandleTypeD3D11Resource: hipExternalMemoryHandleTypeD3D11Resource
  cudaExternalMemoryHandleTypeD3D11ResourceKmt: hipExternalMemoryHandleTypeD3D11ResourceKmt
  cudaExternalMemoryHandleTypeD3D12Heap: hipExternalMemoryHandleTypeD3D12Heap
  cudaExternalMemoryHandleTypeD3D12Resource: hipExternalMemoryHandleTypeD3D12Resource
  cudaExternalMemoryHandleTypeNvSciBuf: hipExternalMemoryHandleTypeNvSciBuf
  cudaExternalMemoryHandleTypeOpaqueFd: hipExternalMemoryHandleTypeOpaqueFd
  cudaExternalMemoryHandleTypeOpaqueWin32: hipExternalMemoryHandleTypeOpaqueWin32
  cudaExternalMemoryHandleTypeOpaqueWin32Kmt: hipExternalMemoryHandleTypeOpaqueWin32Kmt
  cudaExternalMemoryMipmappedArrayDesc: hipExternalMemoryMipmappedArrayDesc
  cudaExternalMemory_t: hipExternalMemory_t
  cudaExternalSemaphoreHandleDesc: hipExternalSemaphoreHandleDesc
  cudaExternalSemaphoreHandleType: hipExternalSemaphoreHandleType
  cudaExternalSemaphoreHandleTypeD3D11Fence: hipExternalSemaphoreHandleTypeD3D11Fence
  cudaExternalSemaphoreHandleTypeD3D12Fence: hipExternalSemaphoreHandleTypeD3D12Fence
  cudaExternalSemaphoreHandleTypeKeyedMutex: hipExternalSemaphoreHandleTypeKeyedMutex
  cudaExternalSemaphoreHandleTypeKeyedMutexKmt: hipExternalSemaphoreHandleTypeKeyedMutexKmt
  cudaExternalSemaphoreHandleTypeNvSciSync: hipExternalSemaphoreHandleTypeNvSciSync
  cudaExternalSemaphoreHandleTypeOpaqueFd: hipExternalSemaphoreHandleTypeOpaqueFd
  cudaExternalSemaphoreHandleTypeOpaqueWin32: hipExternalSemaphoreHandleTypeOpaqueWin32
  cudaExternalSemaphoreHandleTypeOpaqueWin32Kmt: hipExternalSemaphoreHandleTypeOpaqueWin32Kmt
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreFd: hipExternalSemaphoreHandleTypeTimelineSemaphoreFd
  cudaExternalSemaphoreHandleTypeTimelineSemaphoreWin32: hipExternalSemaphoreHandleTypeTimelineSemaphoreWin32
  cudaExternalSemaphoreSignalNodeParams: hipExternalSemaphoreSignalNodeParams
  cudaExternalSemaphoreSignalNodeParamsV2: hipExternalSemaphoreSignalNodeParams
  cudaExternalSemaphoreSignalParams: hipExternalSemaphoreSignalParams
  cudaExternalSemaphoreSignalParams_v1: null
  cudaExternalSemaphoreSignalSkipNvSciBufMemSync: null
  cudaExternalSemaphoreWaitNodeParams: hipExternalSemaphoreWaitNodeParams
  cudaExternalSemaphoreWaitNodeParamsV2: hipExternalSemaphoreWaitNodeParams
  cudaExternalSemaphoreWaitParams: hipExternalSemaphoreWaitParams
  cudaExternalSemaphoreWaitParams_v1: null
  cudaExternalSemaphoreWaitSkipNvSciBufMemSync: null
  cudaExternalSemaphore_t: hipExternalSemaphore_t
  cudaFilterModeLinear: hipFilterModeLinear
  cudaFilterModePoint: hipFilterModePoint
  cudaFlushGPUDirectRDMAWritesOptionHost: hipFlushGPUDirectRDMAWritesOptionHost
  cudaFlushGPUDirectRDMAWritesOptionMemOps: hipFlushGPUDirectRDMAWritesOptionMemOps
  cudaFlushGPUDirectRDMAWritesOptions: hipFlushGPUDirectRDMAWritesOptions
  cudaFlushGPUDirectRDMAWritesScope: null
  cudaFlushGPUDirectRDMAWritesTarget: null
  cudaFlushGPUDirectRDMAWritesTargetCurrentDevice: null
  cudaFlushGPUDirectRDMAWritesToAllDevices: null
  cudaFlushGPUDirectRDMAWritesToOwner: null
  cudaFormatModeAuto: null
  cudaFormatModeForced: null
  cudaFree: hipFree
  cudaFreeArray: hipFreeArray
  cudaFreeAsync: hipFreeAsync
  cudaFreeHost: hipHostFree
  cudaFreeMipmappedArray: hipFreeMipmappedArray
  cudaFuncAttribute: hipFuncAttribute
  cudaFuncAttributeClusterDimMustBeSet: null
  cudaFuncAttributeClusterSchedulingPolicyPreference: null
  cudaFuncAttributeMax: hipFuncAttributeMax
  cudaFuncAttributeMaxDynamicSharedMemorySize: hipFuncAttributeMaxDynamicSharedMemorySize
  cudaFuncAttributeNonPortableClusterSizeAllowed: null
  cudaFuncAttributePreferredSharedMemoryCarveout: hipFuncAttributePreferredSharedMemoryCarveout
  cudaFuncAttributeRequiredClusterDepth: null
  cudaFuncAttributeRequiredClusterHeight: null
  cudaFuncAttributeRequiredClusterWidth: null
  cudaFuncAttributes: hipFuncAttributes
  cudaFuncCache: hipFuncCache_t
  cudaFuncCachePreferEqual: hipFuncCachePreferEqual
  cudaFuncCachePreferL1: hipFuncCachePreferL1
  cudaFuncCachePreferNone: hipFuncCachePreferNone
  cudaFuncCachePreferShared: hipFuncCachePreferShared
  cudaFuncGetAttributes:
    calls:
      - {params: [attr, entry], to: "hipFuncGetAttributes($attr, (const void*)$entry)"}
  cudaFuncGetName: null
  cudaFuncGetParamInfo: null
  cudaFuncSetAttribute:
    calls:
      - {params: [func, attr, value], to: "hipFuncSetAttribute((const void*)$func, $attr, $value)"}
  cudaFuncSetCacheConfig:
    calls:
      - {params: [func, cacheConfig], to: "hipFuncSetCacheConfig((const void*)$func, $cacheConfig)"}
  cudaFuncSetSharedMemConfig:
    calls:
      - {params: [func, config], to: "hipFuncSetSharedMemConfig((const void*)$func, $config)"}
  cudaFunction_t: hipFunction_t
  cudaGLDeviceList: {to: hipGLDeviceList, include: hip/hip_gl_interop.h}
  cudaGLDeviceListAll: {to: hipGLDeviceListAll, include: hip/hip_gl_interop.h}
  cudaGLDeviceListCurrentFrame: {to: hipGLDeviceListCurrentFrame, include: hip/hip_gl_interop.h}
  cudaGLDeviceListNextFrame: {to: hipGLDeviceListNextFrame, include: hip/hip_gl_interop.h}
  cudaGLGetDevices: {to: hipGLGetDevices, include: hip/hip_gl_interop.h}
  cudaGLMapBufferObject: null
  cudaGLMapBufferObjectAsync: null
  cudaGLMapFlags: null
  cudaGLMapFlagsNone: null
  cudaGLMapFlagsReadOnly: null
  cudaGLMapFlagsWriteDiscard: null
  cudaGLRegisterBufferObject: null
  cudaGLSetBufferObjectMapFlags: null
  cudaGLSetGLDevice: hipSetDevice
  cudaGLUnmapBufferObject: null
  cudaGLUnmapBufferObjectAsync: null
  cudaGLUnregisterBufferObject: null
  cudaGPUDirectRDMAWritesOrdering: hipGPUDirectRDMAWritesOrdering
  cudaGPUDirectRDMAWritesOrderingAllDevices: hipGPUDirectRDMAWritesOrderingAllDevices
  cudaGPUDirectRDMAWritesOrderingNone: hipGPUDirectRDMAWritesOrderingNone
  cudaGPUDirectRDMAWritesOrderingOwner: hipGPUDirectRDMAWritesOrderingOwner
  cudaGetChannelDesc: hipGetChannelDesc
  cudaGetCurrentGraphExec: null
  cudaGetDevice: hipGetDevice
  cudaGetDeviceCount: hipGetDeviceCount
  cudaGetDeviceFlags: hipGetDeviceFlags
  cudaGetDeviceProperties: hipGetDeviceProperties
  cudaGetDeviceProperties_v2: hipGetDeviceProperties
  cudaGetDriverEntryPoint: {unsupported: "hipGetDriverEntryPoint differs: it takes hipDriverEntryPointQueryResult* driverStatus for cudaDriverEntryPointQueryResult* driverStatus. Rewrite the call by hand."}
  cudaGetDriverEntryPointByVersion: null
  cudaGetDriverEntryPointFlags: null
  cudaGetErrorName: hipGetErrorName
  cudaGetErrorString: hipGetErrorString
  cudaGetExportTable: null
  cudaGetFuncBySymbol: hipGetFuncBySymbol
  cudaGetKernel: null
  cudaGetLastError: hipGetLastError
  cudaGetMipmappedArrayLevel: hipGetMipmappedArrayLevel
  cudaGetParameterBuffer: null
  cudaGetParameterBufferV2: null
  cudaGetSurfaceObjectResourceDesc: null
  cudaGetSurfaceReference: null
  cudaGetSymbolAddress: hipGetSymbolAddress
  cudaGetSymbolSize: hipGetSymbolSize
  cudaGetTextureAlignmentOffset: {unsupported: "hipGetTextureAlignmentOffset differs: it takes const textureReference* texref for const T& tex. Rewrite the call by hand."}
  cudaGetTextureObjectResourceDesc: hipGetTextureObjectResourceDesc
  cudaGetTextureObjectResourceViewDesc: hipGetTextureObjectResourceViewDesc
  cudaGetTextureObjectTextureDesc: hipGetTextureObjectTextureDesc
  cudaGetTextureObjectTextureDesc_v2: hipGetTextureObjectTextureDesc
  cudaGetTextureReference: hipGetTextureReference
  cudaGraphAddChildGraphNode: hipGraphAddChildGraphNode
  cudaGraphAddDependencies:
    calls:
      - {params: [graph, from, to, numDependencies], to: "hipGraphAddDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphAddDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], unsupported: "hipGraphAddDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphAddDependencies_v2:
    calls:
      - {params: [graph, from, to, edgeData, numDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphAddDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], unsupported: "hipGraphAddDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphAddEmptyNode: hipGraphAddEmptyNode
  cudaGraphAddEventRecordNode: hipGraphAddEventRecordNode
  cudaGraphAddEventWaitNode: hipGraphAddEventWaitNode
  cudaGraphAddExternalSemaphoresSignalNode: hipGraphAddExternalSemaphoresSignalNode
  cudaGraphAddExternalSemaphoresWaitNode: hipGraphAddExternalSemaphoresWaitNode
  cudaGraphAddHostNode: hipGraphAddHostNode
  cudaGraphAddKernelNode: hipGraphAddKernelNode
  cudaGraphAddMemAllocNode: hipGraphAddMemAllocNode
  cudaGraphAddMemFreeNode: hipGraphAddMemFreeNode
  cudaGraphAddMemcpyNode: hipGraphAddMemcpyNode
  cudaGraphAddMemcpyNode1D: hipGraphAddMemcpyNode1D
  cudaGraphAddMemcpyNodeFromSymbol: {unsupported: "hipGraphAddMemcpyNodeFromSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphAddMemcpyNodeToSymbol: {unsupported: "hipGraphAddMemcpyNodeToSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphAddMemsetNode: hipGraphAddMemsetNode
  cudaGraphAddNode:
    calls:
      - {params: [pGraphNode, graph, pDependencies, numDependencies, nodeParams], to: "hipGraphAddNode($pGraphNode, $graph, $pDependencies, $numDependencies, $nodeParams)"}
      - {params: [pGraphNode, graph, pDependencies, dependencyData, numDependencies, nodeParams], when: {dependencyData: [nullptr, "NULL", "0"]}, to: "hipGraphAddNode($pGraphNode, $graph, $pDependencies, $numDependencies, $nodeParams)"}
      - {params: [pGraphNode, graph, pDependencies, dependencyData, numDependencies, nodeParams], unsupported: "hipGraphAddNode has no dependencyData. Write nullptr for it, if you can do without."}
  cudaGraphAddNode_v2:
    calls:
      - {params: [pGraphNode, graph, pDependencies, dependencyData, numDependencies, nodeParams], when: {dependencyData: [nullptr, "NULL", "0"]}, to: "hipGraphAddNode($pGraphNode, $graph, $pDependencies, $numDependencies, $nodeParams)"}
      - {params: [pGraphNode, graph, pDependencies, dependencyData, numDependencies, nodeParams], unsupported: "hipGraphAddNode has no dependencyData. Write nullptr for it, if you can do without."}
  cudaGraphChildGraphNodeGetGraph: hipGraphChildGraphNodeGetGraph
  cudaGraphChildGraphNodeOwnership: null
  cudaGraphChildGraphOwnershipClone: null
  cudaGraphChildGraphOwnershipMove: null
  cudaGraphClone: hipGraphClone
  cudaGraphCondAssignDefault: null
  cudaGraphCondTypeIf: null
  cudaGraphCondTypeSwitch: null
  cudaGraphCondTypeWhile: null
  cudaGraphConditionalHandle: null
  cudaGraphConditionalHandleCreate: null
  cudaGraphConditionalHandleFlags: null
  cudaGraphConditionalNodeType: null
  cudaGraphCreate: hipGraphCreate
  cudaGraphDebugDotFlags: hipGraphDebugDotFlags
  cudaGraphDebugDotFlagsConditionalNodeParams: null
  cudaGraphDebugDotFlagsEventNodeParams: hipGraphDebugDotFlagsEventNodeParams
  cudaGraphDebugDotFlagsExtSemasSignalNodeParams: hipGraphDebugDotFlagsExtSemasSignalNodeParams
  cudaGraphDebugDotFlagsExtSemasWaitNodeParams: hipGraphDebugDotFlagsExtSemasWaitNodeParams
  cudaGraphDebugDotFlagsHandles: hipGraphDebugDotFlagsHandles
  cudaGraphDebugDotFlagsHostNodeParams: hipGraphDebugDotFlagsHostNodeParams
  cudaGraphDebugDotFlagsKernelNodeAttributes: hipGraphDebugDotFlagsKernelNodeAttributes
  cudaGraphDebugDotFlagsKernelNodeParams: hipGraphDebugDotFlagsKernelNodeParams
  cudaGraphDebugDotFlagsMemcpyNodeParams: hipGraphDebugDotFlagsMemcpyNodeParams
  cudaGraphDebugDotFlagsMemsetNodeParams: hipGraphDebugDotFlagsMemsetNodeParams
  cudaGraphDebugDotFlagsVerbose: hipGraphDebugDotFlagsVerbose
  cudaGraphDebugDotPrint: hipGraphDebugDotPrint
  cudaGraphDependencyType: hipGraphDependencyType
  cudaGraphDependencyTypeDefault: hipGraphDependencyTypeDefault
  cudaGraphDependencyTypeProgrammatic: hipGraphDependencyTypeProgrammatic
  cudaGraphDependencyType_enum: hipGraphDependencyType
  cudaGraphDestroy: hipGraphDestroy
  cudaGraphDestroyNode: hipGraphDestroyNode
  cudaGraphDeviceNode_t: null
  cudaGraphEdgeData: hipGraphEdgeData
  cudaGraphEdgeData_st: hipGraphEdgeData
  cudaGraphEventRecordNodeGetEvent: hipGraphEventRecordNodeGetEvent
  cudaGraphEventRecordNodeSetEvent: hipGraphEventRecordNodeSetEvent
  cudaGraphEventWaitNodeGetEvent: hipGraphEventWaitNodeGetEvent
  cudaGraphEventWaitNodeSetEvent: hipGraphEventWaitNodeSetEvent
  cudaGraphExecChildGraphNodeSetParams: hipGraphExecChildGraphNodeSetParams
  cudaGraphExecDestroy: hipGraphExecDestroy
  cudaGraphExecEventRecordNodeSetEvent: hipGraphExecEventRecordNodeSetEvent
  cudaGraphExecEventWaitNodeSetEvent: hipGraphExecEventWaitNodeSetEvent
  cudaGraphExecExternalSemaphoresSignalNodeSetParams: hipGraphExecExternalSemaphoresSignalNodeSetParams
  cudaGraphExecExternalSemaphoresWaitNodeSetParams: hipGraphExecExternalSemaphoresWaitNodeSetParams
  cudaGraphExecGetFlags: hipGraphExecGetFlags
  cudaGraphExecHostNodeSetParams: hipGraphExecHostNodeSetParams
  cudaGraphExecKernelNodeSetParams: hipGraphExecKernelNodeSetParams
  cudaGraphExecMemcpyNodeSetParams:
    calls:
      - {params: [hGraphExec, node, pNodeParams], to: "hipGraphExecMemcpyNodeSetParams($hGraphExec, $node, (hipMemcpy3DParms*)$pNodeParams)"}
  cudaGraphExecMemcpyNodeSetParams1D: hipGraphExecMemcpyNodeSetParams1D
  cudaGraphExecMemcpyNodeSetParamsFromSymbol: {unsupported: "hipGraphExecMemcpyNodeSetParamsFromSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphExecMemcpyNodeSetParamsToSymbol: {unsupported: "hipGraphExecMemcpyNodeSetParamsToSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphExecMemsetNodeSetParams: hipGraphExecMemsetNodeSetParams
  cudaGraphExecNodeSetParams: hipGraphExecNodeSetParams
  cudaGraphExecUpdate:
    calls:
      - {params: [hGraphExec, hGraph, resultInfo], unsupported: "hipGraphExecUpdate differs: it takes (hGraphExec, hGraph, hErrorNode_out, updateResult_out). Rewrite the call by hand."}
      - {params: [hGraphExec, hGraph, hErrorNode_out, updateResult_out], to: "hipGraphExecUpdate($hGraphExec, $hGraph, $hErrorNode_out, $updateResult_out)"}
  cudaGraphExecUpdateError: hipGraphExecUpdateError
  cudaGraphExecUpdateErrorAttributesChanged: null
  cudaGraphExecUpdateErrorFunctionChanged: hipGraphExecUpdateErrorFunctionChanged
  cudaGraphExecUpdateErrorNodeTypeChanged: hipGraphExecUpdateErrorNodeTypeChanged
  cudaGraphExecUpdateErrorNotSupported: hipGraphExecUpdateErrorNotSupported
  cudaGraphExecUpdateErrorParametersChanged: hipGraphExecUpdateErrorParametersChanged
  cudaGraphExecUpdateErrorTopologyChanged: hipGraphExecUpdateErrorTopologyChanged
  cudaGraphExecUpdateErrorUnsupportedFunctionChange: hipGraphExecUpdateErrorUnsupportedFunctionChange
  cudaGraphExecUpdateResult: hipGraphExecUpdateResult
  cudaGraphExecUpdateResultInfo: null
  cudaGraphExecUpdateResultInfo_st: null
  cudaGraphExecUpdateSuccess: hipGraphExecUpdateSuccess
  cudaGraphExec_t: hipGraphExec_t
  cudaGraphExternalSemaphoresSignalNodeGetParams: hipGraphExternalSemaphoresSignalNodeGetParams
  cudaGraphExternalSemaphoresSignalNodeSetParams: hipGraphExternalSemaphoresSignalNodeSetParams
  cudaGraphExternalSemaphoresWaitNodeGetParams: hipGraphExternalSemaphoresWaitNodeGetParams
  cudaGraphExternalSemaphoresWaitNodeSetParams: hipGraphExternalSemaphoresWaitNodeSetParams
  cudaGraphGetEdges:
    calls:
      - {params: [graph, from, to, numEdges], to: "hipGraphGetEdges($graph, $from, $to, $numEdges)"}
      - {params: [graph, from, to, edgeData, numEdges], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphGetEdges($graph, $from, $to, $numEdges)"}
      - {params: [graph, from, to, edgeData, numEdges], unsupported: "hipGraphGetEdges has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphGetEdges_v2:
    calls:
      - {params: [graph, from, to, edgeData, numEdges], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphGetEdges($graph, $from, $to, $numEdges)"}
      - {params: [graph, from, to, edgeData, numEdges], unsupported: "hipGraphGetEdges has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphGetNodes: hipGraphGetNodes
  cudaGraphGetRootNodes: hipGraphGetRootNodes
  cudaGraphHostNodeGetParams: hipGraphHostNodeGetParams
  cudaGraphHostNodeSetParams: hipGraphHostNodeSetParams
  cudaGraphInstantiate:
    calls:
      - {params: [pGraphExec, graph], unsupported: "hipGraphInstantiate differs: it takes (pGraphExec, graph, pErrorNode, pLogBuffer, bufferSize). Rewrite the call by hand."}
      - {params: [pGraphExec, graph, flags], unsupported: "hipGraphInstantiate differs: it takes (pGraphExec, graph, pErrorNode, pLogBuffer, bufferSize). Rewrite the call by hand."}
      - {params: [pGraphExec, graph, pErrorNode, pLogBuffer, bufferSize], to: "hipGraphInstantiate($pGraphExec, $graph, $pErrorNode, $pLogBuffer, $bufferSize)"}
  cudaGraphInstantiateConditionalHandleUnused: null
  cudaGraphInstantiateError: hipGraphInstantiateError
  cudaGraphInstantiateFlagAutoFreeOnLaunch: hipGraphInstantiateFlagAutoFreeOnLaunch
  cudaGraphInstantiateFlagDeviceLaunch: hipGraphInstantiateFlagDeviceLaunch
  cudaGraphInstantiateFlagUpload: hipGraphInstantiateFlagUpload
  cudaGraphInstantiateFlagUseNodePriority: hipGraphInstantiateFlagUseNodePriority
  cudaGraphInstantiateFlags: hipGraphInstantiateFlags
  cudaGraphInstantiateInvalidStructure: hipGraphInstantiateInvalidStructure
  cudaGraphInstantiateMultipleDevicesNotSupported: hipGraphInstantiateMultipleDevicesNotSupported
  cudaGraphInstantiateNodeOperationNotSupported: hipGraphInstantiateNodeOperationNotSupported
  cudaGraphInstantiateParams: hipGraphInstantiateParams
  cudaGraphInstantiateParams_st: hipGraphInstantiateParams
  cudaGraphInstantiateResult: hipGraphInstantiateResult
  cudaGraphInstantiateSuccess: hipGraphInstantiateSuccess
  cudaGraphInstantiateWithFlags:
    calls:
      - {params: [pGraphExec, graph], to: "hipGraphInstantiateWithFlags($pGraphExec, $graph, 0)"}
      - {params: [pGraphExec, graph, flags], to: "hipGraphInstantiateWithFlags($pGraphExec, $graph, $flags)"}
  cudaGraphInstantiateWithParams: hipGraphInstantiateWithParams
  cudaGraphKernelNodeCopyAttributes: {unsupported: "hipGraphKernelNodeCopyAttributes differs: it takes hDst in another position, and hSrc in another position. Rewrite the call by hand."}
  cudaGraphKernelNodeField: null
  cudaGraphKernelNodeFieldEnabled: null
  cudaGraphKernelNodeFieldGridDim: null
  cudaGraphKernelNodeFieldInvalid: null
  cudaGraphKernelNodeFieldParam: null
  cudaGraphKernelNodeGetAttribute: hipGraphKernelNodeGetAttribute
  cudaGraphKernelNodeGetParams: hipGraphKernelNodeGetParams
  cudaGraphKernelNodePortDefault: hipGraphKernelNodePortDefault
  cudaGraphKernelNodePortLaunchCompletion: hipGraphKernelNodePortLaunchCompletion
  cudaGraphKernelNodePortProgrammatic: hipGraphKernelNodePortProgrammatic
  cudaGraphKernelNodeSetAttribute: hipGraphKernelNodeSetAttribute
  cudaGraphKernelNodeSetEnabled: null
  cudaGraphKernelNodeSetGridDim: null
  cudaGraphKernelNodeSetParam: null
  cudaGraphKernelNodeSetParams: hipGraphKernelNodeSetParams
  cudaGraphKernelNodeUpdate: null
  cudaGraphKernelNodeUpdatesApply: null
  cudaGraphLaunch: hipGraphLaunch
  cudaGraphMemAllocNodeGetParams: hipGraphMemAllocNodeGetParams
  cudaGraphMemAttrReservedMemCurrent: hipGraphMemAttrReservedMemCurrent
  cudaGraphMemAttrReservedMemHigh: hipGraphMemAttrReservedMemHigh
  cudaGraphMemAttrUsedMemCurrent: hipGraphMemAttrUsedMemCurrent
  cudaGraphMemAttrUsedMemHigh: hipGraphMemAttrUsedMemHigh
  cudaGraphMemAttributeType: hipGraphMemAttributeType
  cudaGraphMemFreeNodeGetParams: hipGraphMemFreeNodeGetParams
  cudaGraphMemcpyNodeGetParams: hipGraphMemcpyNodeGetParams
  cudaGraphMemcpyNodeSetParams: hipGraphMemcpyNodeSetParams
  cudaGraphMemcpyNodeSetParams1D: hipGraphMemcpyNodeSetParams1D
  cudaGraphMemcpyNodeSetParamsFromSymbol: {unsupported: "hipGraphMemcpyNodeSetParamsFromSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphMemcpyNodeSetParamsToSymbol: {unsupported: "hipGraphMemcpyNodeSetParamsToSymbol differs: it takes const void* symbol for const T& symbol. Rewrite the call by hand."}
  cudaGraphMemsetNodeGetParams: hipGraphMemsetNodeGetParams
  cudaGraphMemsetNodeSetParams: hipGraphMemsetNodeSetParams
  cudaGraphNodeFindInClone: hipGraphNodeFindInClone
  cudaGraphNodeGetDependencies:
    calls:
      - {params: [node, pDependencies, pNumDependencies], to: "hipGraphNodeGetDependencies($node, $pDependencies, $pNumDependencies)"}
      - {params: [node, pDependencies, edgeData, pNumDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphNodeGetDependencies($node, $pDependencies, $pNumDependencies)"}
      - {params: [node, pDependencies, edgeData, pNumDependencies], unsupported: "hipGraphNodeGetDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphNodeGetDependencies_v2:
    calls:
      - {params: [node, pDependencies, edgeData, pNumDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphNodeGetDependencies($node, $pDependencies, $pNumDependencies)"}
      - {params: [node, pDependencies, edgeData, pNumDependencies], unsupported: "hipGraphNodeGetDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphNodeGetDependentNodes:
    calls:
      - {params: [node, pDependentNodes, pNumDependentNodes], to: "hipGraphNodeGetDependentNodes($node, $pDependentNodes, $pNumDependentNodes)"}
      - {params: [node, pDependentNodes, edgeData, pNumDependentNodes], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphNodeGetDependentNodes($node, $pDependentNodes, $pNumDependentNodes)"}
      - {params: [node, pDependentNodes, edgeData, pNumDependentNodes], unsupported: "hipGraphNodeGetDependentNodes has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphNodeGetDependentNodes_v2:
    calls:
      - {params: [node, pDependentNodes, edgeData, pNumDependentNodes], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphNodeGetDependentNodes($node, $pDependentNodes, $pNumDependentNodes)"}
      - {params: [node, pDependentNodes, edgeData, pNumDependentNodes], unsupported: "hipGraphNodeGetDependentNodes has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphNodeGetEnabled: hipGraphNodeGetEnabled
  cudaGraphNodeGetType: hipGraphNodeGetType
  cudaGraphNodeParams: hipGraphNodeParams
  cudaGraphNodeSetEnabled: hipGraphNodeSetEnabled
  cudaGraphNodeSetParams: hipGraphNodeSetParams
  cudaGraphNodeType: hipGraphNodeType
  cudaGraphNodeTypeConditional: null
  cudaGraphNodeTypeCount: hipGraphNodeTypeCount
  cudaGraphNodeTypeEmpty: hipGraphNodeTypeEmpty
  cudaGraphNodeTypeEventRecord: hipGraphNodeTypeEventRecord
  cudaGraphNodeTypeExtSemaphoreSignal: hipGraphNodeTypeExtSemaphoreSignal
  cudaGraphNodeTypeExtSemaphoreWait: hipGraphNodeTypeExtSemaphoreWait
  cudaGraphNodeTypeGraph: hipGraphNodeTypeGraph
  cudaGraphNodeTypeHost: hipGraphNodeTypeHost
  cudaGraphNodeTypeKernel: hipGraphNodeTypeKernel
  cudaGraphNodeTypeMemAlloc: hipGraphNodeTypeMemAlloc
  cudaGraphNodeTypeMemFree: hipGraphNodeTypeMemFree
  cudaGraphNodeTypeMemcpy: hipGraphNodeTypeMemcpy
  cudaGraphNodeTypeMemset: hipGraphNodeTypeMemset
  cudaGraphNodeTypeWaitEvent: hipGraphNodeTypeWaitEvent
  cudaGraphNode_t: hipGraphNode_t
  cudaGraphReleaseUserObject: hipGraphReleaseUserObject
  cudaGraphRemoveDependencies:
    calls:
      - {params: [graph, from, to, numDependencies], to: "hipGraphRemoveDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphRemoveDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], unsupported: "hipGraphRemoveDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphRemoveDependencies_v2:
    calls:
      - {params: [graph, from, to, edgeData, numDependencies], when: {edgeData: [nullptr, "NULL", "0"]}, to: "hipGraphRemoveDependencies($graph, $from, $to, $numDependencies)"}
      - {params: [graph, from, to, edgeData, numDependencies], unsupported: "hipGraphRemoveDependencies has no edgeData. Write nullptr for it, if you can do without."}
  cudaGraphRetainUserObject: hipGraphRetainUserObject
  cudaGraphSetConditional: null
  cudaGraphUpload: hipGraphUpload
  cudaGraphUserObjectMove: hipGraphUserObjectMove
  cudaGraph_t: hipGraph_t
  cudaGraphicsCubeFace: null
  cudaGraphicsCubeFaceNegativeX: null
  cudaGraphicsCubeFaceNegativeY: null
  cudaGraphicsCubeFaceNegativeZ: null
  cudaGraphicsCubeFacePositiveX: null
  cudaGraphicsCubeFacePositiveY: null
  cudaGraphicsCubeFacePositiveZ: null
  cudaGraphicsEGLRegisterImage: null
  cudaGraphicsGLRegisterBuffer: {to: hipGraphicsGLRegisterBuffer, include: hip/hip_gl_interop.h}
  cudaGraphicsGLRegisterImage: {to: hipGraphicsGLRegisterImage, include: hip/hip_gl_interop.h}
  cudaGraphicsMapFlags: hipGraphicsRegisterFlags
  cudaGraphicsMapFlagsNone: hipGraphicsRegisterFlagsNone
  cudaGraphicsMapFlagsReadOnly: hipGraphicsRegisterFlagsReadOnly
  cudaGraphicsMapFlagsWriteDiscard: hipGraphicsRegisterFlagsWriteDiscard
  cudaGraphicsMapResources: hipGraphicsMapResources
  cudaGraphicsRegisterFlags: hipGraphicsRegisterFlags
  cudaGraphicsRegisterFlagsNone: hipGraphicsRegisterFlagsNone
  cudaGraphicsRegisterFlagsReadOnly: hipGraphicsRegisterFlagsReadOnly
  cudaGraphicsRegisterFlagsSurfaceLoadStore: hipGraphicsRegisterFlagsSurfaceLoadStore
  cudaGraphicsRegisterFlagsTextureGather: hipGraphicsRegisterFlagsTextureGather
  cudaGraphicsRegisterFlagsWriteDiscard: hipGraphicsRegisterFlagsWriteDiscard
  cudaGraphicsResource: hipGraphicsResource
  cudaGraphicsResourceGetMappedEglFrame: null
  cudaGraphicsResourceGetMappedMipmappedArray: null
  cudaGraphicsResourceGetMappedPointer: hipGraphicsResourceGetMappedPointer
  cudaGraphicsResourceSetMapFlags: null
  cudaGraphicsResource_t: hipGraphicsResource_t
  cudaGraphicsSubResourceGetMappedArray: {to: hipGraphicsSubResourceGetMappedArray, warning: "On AMD GPUs hipGraphicsSubResourceGetMappedArray takes only 0 as the array index. Check the argument."}
  cudaGraphicsUnmapResources: hipGraphicsUnmapResources
  cudaGraphicsUnregisterResource: hipGraphicsUnregisterResource
  cudaGraphicsVDPAURegisterOutputSurface: null
  cudaGraphicsVDPAURegisterVideoSurface: null
  cudaGridDependencySynchronize: null
  cudaHostAlloc: hipHostMalloc
  cudaHostAllocDefault: hipHostMallocDefault
  cudaHostAllocMapped: hipHostMallocMapped
  cudaHostAllocPortable: hipHostMallocPortable
  cudaHostAllocWriteCombined: hipHostMallocWriteCombined
  cudaHostFn_t: hipHostFn_t
  cudaHostGetDevicePointer:
    calls:
      - {params: [pDevice, pHost, flags], to: "hipHostGetDevicePointer((void**)$pDevice, $pHost, $flags)"}
  cudaHostGetFlags: hipHostGetFlags
  cudaHostNodeParams: hipHostNodeParams
  cudaHostNodeParamsV2: hipHostNodeParams
  cudaHostRegister: hipHostRegister
  cudaHostRegisterDefault: hipHostRegisterDefault
  cudaHostRegisterIoMemory: hipHostRegisterIoMemory
  cudaHostRegisterMapped: hipHostRegisterMapped
  cudaHostRegisterPortable: hipHostRegisterPortable
  cudaHostRegisterReadOnly: hipHostRegisterReadOnly
  cudaHostUnregister: hipHostUnregister
  cudaImportExternalMemory: hipImportExternalMemory
  cudaImportExternalSemaphore: {to: hipImportExternalSemaphore, warning: "ROCm's header says that hipImportExternalSemaphore does not work on AMD GPUs. Do not rely on it."}
  cudaInitDevice: null
  cudaInitDeviceFlagsAreValid: null
  cudaInvalidDeviceId: hipInvalidDeviceId
  cudaIpcCloseMemHandle: hipIpcCloseMemHandle
  cudaIpcEventHandle_st: hipIpcEventHandle_st
  cudaIpcEventHandle_t: hipIpcEventHandle_t
  cudaIpcGetEventHandle: hipIpcGetEventHandle
  cudaIpcGetMemHandle: hipIpcGetMemHandle
  cudaIpcMemHandle_st: hipIpcMemHandle_st
  cudaIpcMemHandle_t: hipIpcMemHandle_t
  cudaIpcMemLazyEnablePeerAccess: hipIpcMemLazyEnablePeerAccess
  cudaIpcOpenEventHandle: hipIpcOpenEventHandle
  cudaIpcOpenMemHandle: hipIpcOpenMemHandle
  cudaJitCacheMode: {to: hipJitOptionCacheMode, warning: "ROCm's header says that hipJitOptionCacheMode does not work on AMD GPUs. Do not rely on it."}
  cudaJitCacheOptionCA: hipJitCacheOptionCA
  cudaJitCacheOptionCG: hipJitCacheOptionCG
  cudaJitCacheOptionNone: hipJitCacheOptionNone
  cudaJitErrorLogBuffer: {to: hipJitOptionErrorLogBuffer, warning: "ROCm's header says that hipJitOptionErrorLogBuffer does not work on AMD GPUs. Do not rely on it."}
  cudaJitErrorLogBufferSizeBytes: {to: hipJitOptionErrorLogBufferSizeBytes, warning: "ROCm's header says that hipJitOptionErrorLogBufferSizeBytes does not work on AMD GPUs. Do not rely on it."}
  cudaJitFallbackStrategy: {to: hipJitOptionFallbackStrategy, warning: "ROCm's header says that hipJitOptionFallbackStrategy does not work on AMD GPUs. Do not rely on it."}
  cudaJitGenerateDebugInfo: {to: hipJitOptionGenerateDebugInfo, warning: "ROCm's header says that hipJitOptionGenerateDebugInfo does not work on AMD GPUs. Do not rely on it."}
  cudaJitGenerateLineInfo: {to: hipJitOptionGenerateLineInfo, warning: "ROCm's header says that hipJitOptionGenerateLineInfo does not work on AMD GPUs. Do not rely on it."}
  cudaJitInfoLogBuffer: {to: hipJitOptionInfoLogBuffer, warning: "ROCm's header says that hipJitOptionInfoLogBuffer does not work on AMD GPUs. Do not rely on it."}
  cudaJitInfoLogBufferSizeBytes: {to: hipJitOptionInfoLogBufferSizeBytes, warning: "ROCm's header says that hipJitOptionInfoLogBufferSizeBytes does not work on AMD GPUs. Do not rely on it."}
  cudaJitLogVerbose: {to: hipJitOptionLogVerbose, warning: "ROCm's header says that hipJitOptionLogVerbose does not work on AMD GPUs. Do not rely on it."}
  cudaJitMaxRegisters: {to: hipJitOptionMaxRegisters, warning: "ROCm's header says that hipJitOptionMaxRegisters does not work on AMD GPUs. Do not rely on it."}
  cudaJitMaxThreadsPerBlock: {to: hipJitOptionMaxThreadsPerBlock, warning: "ROCm's header says that hipJitOptionMaxThreadsPerBlock does not work on AMD GPUs. Do not rely on it."}
  cudaJitMinCtaPerSm: {to: hipJitOptionMinCTAPerSM, warning: "ROCm's header says that hipJitOptionMinCTAPerSM does not work on AMD GPUs. Do not rely on it."}
  cudaJitOptimizationLevel: hipJitOptionOptimizationLevel
  cudaJitOption: hipJitOption
  cudaJitOverrideDirectiveValues: {to: hipJitOptionOverrideDirectiveValues, warning: "ROCm's header says that hipJitOptionOverrideDirectiveValues does not work on AMD GPUs. Do not rely on it."}
  cudaJitPositionIndependentCode: {to: hipJitOptionPositionIndependentCode, warning: "ROCm's header says that hipJitOptionPositionIndependentCode does not work on AMD GPUs. Do not rely on it."}
  cudaJitThreadsPerBlock: {to: hipJitOptionThreadsPerBlock, warning: "ROCm's header says that hipJitOptionThreadsPerBlock does not work on AMD GPUs. Do not rely on it."}
  cudaJitWallTime: {to: hipJitOptionWallTime, warning: "ROCm's header says that hipJitOptionWallTime does not work on AMD GPUs. Do not rely on it."}
  cudaJit_CacheMode: hipJitCacheMode
  cudaJit_Fallback: hipJitFallback
  cudaKernelNodeAttrID: hipKernelNodeAttrID
  cudaKernelNodeAttrValue: hipKernelNodeAttrValue
  cudaKernelNodeAttributeAccessPolicyWindow: hipKernelNodeAttributeAccessPolicyWindow
  cudaKernelNodeAttributeClusterDimension: null
  cudaKernelNodeAttributeClusterSchedulingPolicyPreference: null
  cudaKernelNodeAttributeCooperative: hipKernelNodeAttributeCooperative
  cudaKernelNodeAttributeDeviceUpdatableKernelNode: null
  cudaKernelNodeAttributeMemSyncDomain: {to: hipStreamAttributeMemSyncDomain, since: "7.2"}
  cudaKernelNodeAttributeMemSyncDomainMap: {to: hipStreamAttributeMemSyncDomainMap, since: "7.2"}
  cudaKernelNodeAttributeNvlinkUtilCentricScheduling: null
  cudaKernelNodeAttributePreferredSharedMemoryCarveout: null
  cudaKernelNodeAttributePriority: hipKernelNodeAttributePriority
  cudaKernelNodeParams: hipKernelNodeParams
  cudaKernelNodeParamsV2: hipKernelNodeParams
  cudaKernelSetAttributeForDevice: null
  cudaKernel_t: {to: hipKernel_t, since: "7.2"}
  cudaKeyValuePair: null
  cudaLaunch: hipLaunchByPtr
  cudaLaunchAttribute: {to: hipLaunchAttribute, since: "7.2"}
  cudaLaunchAttributeAccessPolicyWindow: hipLaunchAttributeAccessPolicyWindow
  cudaLaunchAttributeClusterDimension: null
  cudaLaunchAttributeClusterSchedulingPolicyPreference: null
  cudaLaunchAttributeCooperative: hipLaunchAttributeCooperative
  cudaLaunchAttributeDeviceUpdatableKernelNode: null
  cudaLaunchAttributeID: hipLaunchAttributeID
  cudaLaunchAttributeIgnore: null
  cudaLaunchAttributeLaunchCompletionEvent: null
  cudaLaunchAttributeMemSyncDomain: {to: hipLaunchAttributeMemSyncDomain, since: "7.2"}
  cudaLaunchAttributeMemSyncDomainMap: {to: hipLaunchAttributeMemSyncDomainMap, since: "7.2"}
  cudaLaunchAttributeNvlinkUtilCentricScheduling: null
  cudaLaunchAttributePreferredClusterDimension: null
  cudaLaunchAttributePreferredSharedMemoryCarveout: null
  cudaLaunchAttributePriority: hipLaunchAttributePriority
  cudaLaunchAttributeProgrammaticEvent: null
  cudaLaunchAttributeProgrammaticStreamSerialization: null
  cudaLaunchAttributeSynchronizationPolicy: {to: hipLaunchAttributeSynchronizationPolicy, since: "7.2"}
  cudaLaunchAttributeValue: hipLaunchAttributeValue
  cudaLaunchAttribute_st: {to: hipLaunchAttribute_st, since: "7.2"}
  cudaLaunchConfig_st: {to: hipLaunchConfig_st, since: "7.2"}
  cudaLaunchConfig_t: {to: hipLaunchConfig_t, since: "7.2"}
  cudaLaunchCooperativeKernel:
    calls:
      - {params: [func, gridDim, blockDim, args], to: "hipLaunchCooperativeKernel($func, $gridDim, $blockDim, $args, 0, 0)"}
      - {params: [func, gridDim, blockDim, args, sharedMem], to: "hipLaunchCooperativeKernel($func, $gridDim, $blockDim, $args, $sharedMem, 0)"}
      - {params: [func, gridDim, blockDim, args, sharedMem, stream], to: "hipLaunchCooperativeKernel($func, $gridDim, $blockDim, $args, $sharedMem, $stream)"}
  cudaLaunchCooperativeKernelMultiDevice: hipLaunchCooperativeKernelMultiDevice
  cudaLaunchDevice: null
  cudaLaunchDeviceV2: null
  cudaLaunchDeviceV2_ptsz: null
  cudaLaunchDevice_ptsz: null
  cudaLaunchHostFunc: hipLaunchHostFunc
  cudaLaunchKernel:
    calls:
      - {params: [func, gridDim, blockDim, args], to: "hipLaunchKernel((const void*)$func, $gridDim, $blockDim, $args)"}
      - {params: [func, gridDim, blockDim, args, sharedMem], to: "hipLaunchKernel((const void*)$func, $gridDim, $blockDim, $args, $sharedMem)"}
      - {params: [func, gridDim, blockDim, args, sharedMem, stream], to: "hipLaunchKernel((const void*)$func, $gridDim, $blockDim, $args, $sharedMem, $stream)"}
  cudaLaunchKernelEx: {unsupported: "hipLaunchKernelEx differs: it takes void(T)* kernel for const cudaKernel_t kernel. Rewrite the call by hand."}
  cudaLaunchKernelExC: {to: hipLaunchKernelExC, since: "7.2"}
  cudaLaunchMemSyncDomain: {to: hipLaunchMemSyncDomain, since: "7.2"}
  cudaLaunchMemSyncDomainDefault: {to: hipLaunchMemSyncDomainDefault, since: "7.2"}
  cudaLaunchMemSyncDomainMap: {to: hipLaunchMemSyncDomainMap, since: "7.2"}
  cudaLaunchMemSyncDomainMap_st: {to: hipLaunchMemSyncDomainMap, since: "7.2"}
  cudaLaunchMemSyncDomainRemote: {to: hipLaunchMemSyncDomainRemote, since: "7.2"}
  cudaLaunchParams: hipLaunchParams_t
  cudaLibraryBinaryIsPreserved: {to: hipLibraryBinaryIsPreserved, since: "7.2"}
  cudaLibraryEnumerateKernels: {to: hipLibraryEnumerateKernels, since: "7.2"}
  cudaLibraryGetGlobal: null
  cudaLibraryGetKernel: {to: hipLibraryGetKernel, since: "7.2"}
  cudaLibraryGetKernelCount: {to: hipLibraryGetKernelCount, since: "7.2"}
  cudaLibraryGetManaged: null
  cudaLibraryGetUnifiedFunction: null
  cudaLibraryHostUniversalFunctionAndDataTable: {to: hipLibraryHostUniversalFunctionAndDataTable, since: "7.2"}
  cudaLibraryLoadData: {to: hipLibraryLoadData, warning: "hipLibraryLoadData takes an AMD code object, not PTX, a cubin or a fatbin. Build the module with `hipcc --genco`, or with hipRTC.", since: "7.2"}
  cudaLibraryLoadFromFile: {to: hipLibraryLoadFromFile, warning: "hipLibraryLoadFromFile takes an AMD code object, not PTX, a cubin or a fatbin. Build the module with `hipcc --genco`, or with hipRTC.", since: "7.2"}
  cudaLibraryOption: {to: hipLibraryOption, since: "7.2"}
  cudaLibraryUnload: {to: hipLibraryUnload, since: "7.2"}
  cudaLibrary_t: {to: hipLibrary_t, since: "7.2"}
  cudaLimit: hipLimit_t
  cudaLimitDevRuntimePendingLaunchCount: null
  cudaLimitDevRuntimeSyncDepth: null
  cudaLimitMallocHeapSize: hipLimitMallocHeapSize
  cudaLimitMaxL2FetchGranularity: null
  cudaLimitPersistingL2CacheSize: null
  cudaLimitPrintfFifoSize: {to: hipLimitPrintfFifoSize, warning: "ROCm's header says that hipLimitPrintfFifoSize does not work on AMD GPUs. Do not rely on it."}
  cudaLimitStackSize: hipLimitStackSize
  cudaLogIterator: null
  cudaLogLevel: null
  cudaLogLevelError: null
  cudaLogLevelWarning: null
  cudaLogsCallbackHandle: null
  cudaLogsCallback_t: null
  cudaLogsCurrent: null
  cudaLogsDumpToFile: null
  cudaLogsDumpToMemory: null
  cudaLogsRegisterCallback: null
  cudaLogsUnregisterCallback: null
  cudaMalloc: hipMalloc
  cudaMalloc3D: hipMalloc3D
  cudaMalloc3DArray:
    calls:
      - {params: [array, desc, extent], to: "hipMalloc3DArray($array, $desc, $extent, 0)"}
      - {params: [array, desc, extent, flags], to: "hipMalloc3DArray($array, $desc, $extent, $flags)"}
  cudaMallocArray: hipMallocArray
  cudaMallocAsync: hipMallocAsync
  cudaMallocFromPoolAsync: hipMallocFromPoolAsync
  cudaMallocHost:
    calls:
      - {params: [ptr, size], to: "hipMallocHost((void**)$ptr, $size)"}
      - {params: [ptr, size, flags], unsupported: "hipMallocHost differs: it takes (ptr, size). Rewrite the call by hand."}
  cudaMallocManaged: hipMallocManaged
  cudaMallocMipmappedArray: hipMallocMipmappedArray
  cudaMallocPitch: hipMallocPitch
  cudaMemAccessDesc: hipMemAccessDesc
  cudaMemAccessFlags: hipMemAccessFlags
  cudaMemAccessFlagsProtNone: hipMemAccessFlagsProtNone
  cudaMemAccessFlagsProtRead: hipMemAccessFlagsProtRead
  cudaMemAccessFlagsProtReadWrite: hipMemAccessFlagsProtReadWrite
  cudaMemAdvise: {unsupported: "hipMemAdvise_v2 differs: it takes hipMemLocation location for int device. Rewrite the call by hand."}
  cudaMemAdviseSetAccessedBy: hipMemAdviseSetAccessedBy
  cudaMemAdviseSetPreferredLocation: hipMemAdviseSetPreferredLocation
  cudaMemAdviseSetReadMostly: hipMemAdviseSetReadMostly
  cudaMemAdviseUnsetAccessedBy: hipMemAdviseUnsetAccessedBy
  cudaMemAdviseUnsetPreferredLocation: hipMemAdviseUnsetPreferredLocation
  cudaMemAdviseUnsetReadMostly: hipMemAdviseUnsetReadMostly
  cudaMemAdvise_v2: {to: hipMemAdvise_v2, since: "7.2"}
  cudaMemAllocNodeParams: hipMemAllocNodeParams
  cudaMemAllocNodeParamsV2: hipMemAllocNodeParams
  cudaMemAllocationHandleType: hipMemAllocationHandleType
  cudaMemAllocationType: hipMemAllocationType
  cudaMemAllocationTypeInvalid: hipMemAllocationTypeInvalid
  cudaMemAllocationTypeManaged: null
  cudaMemAllocationTypeMax: hipMemAllocationTypeMax
  cudaMemAllocationTypePinned: hipMemAllocationTypePinned
  cudaMemAttachGlobal: hipMemAttachGlobal
  cudaMemAttachHost: hipMemAttachHost
  cudaMemAttachSingle: hipMemAttachSingle
  cudaMemDiscardAndPrefetchBatchAsync: null
  cudaMemDiscardBatchAsync: null
  cudaMemFabricHandle_st: null
  cudaMemFabricHandle_t: null
  cudaMemFreeNodeParams: hipMemFreeNodeParams
  cudaMemGetDefaultMemPool: null
  cudaMemGetInfo: hipMemGetInfo
  cudaMemGetMemPool: null
  cudaMemHandleTypeFabric: null
  cudaMemHandleTypeNone: hipMemHandleTypeNone
  cudaMemHandleTypePosixFileDescriptor: hipMemHandleTypePosixFileDescriptor
  cudaMemHandleTypeWin32: hipMemHandleTypeWin32
  cudaMemHandleTypeWin32Kmt: hipMemHandleTypeWin32Kmt
  cudaMemLocation: hipMemLocation
  cudaMemLocationType: hipMemLocationType
  cudaMemLocationTypeDevice: hipMemLocationTypeDevice
  cudaMemLocationTypeHost: {to: hipMemLocationTypeHost, since: "7.2"}
  cudaMemLocationTypeHostNuma: {to: hipMemLocationTypeHostNuma, since: "7.2"}
  cudaMemLocationTypeHostNumaCurrent: {to: hipMemLocationTypeHostNumaCurrent, since: "7.2"}
  cudaMemLocationTypeInvalid: hipMemLocationTypeInvalid
  cudaMemLocationTypeNone: hipMemLocationTypeInvalid
  cudaMemPoolAttr: hipMemPoolAttr
  cudaMemPoolAttrReleaseThreshold: hipMemPoolAttrReleaseThreshold
  cudaMemPoolAttrReservedMemCurrent: hipMemPoolAttrReservedMemCurrent
  cudaMemPoolAttrReservedMemHigh: hipMemPoolAttrReservedMemHigh
  cudaMemPoolAttrUsedMemCurrent: hipMemPoolAttrUsedMemCurrent
  cudaMemPoolAttrUsedMemHigh: hipMemPoolAttrUsedMemHigh
  cudaMemPoolCreate: hipMemPoolCreate
  cudaMemPoolCreateUsageHwDecompress: null
  cudaMemPoolDestroy: hipMemPoolDestroy
  cudaMemPoolExportPointer: hipMemPoolExportPointer
  cudaMemPoolExportToShareableHandle: hipMemPoolExportToShareableHandle
  cudaMemPoolGetAccess: hipMemPoolGetAccess
  cudaMemPoolGetAttribute: hipMemPoolGetAttribute
  cudaMemPoolImportFromShareableHandle: hipMemPoolImportFromShareableHandle
  cudaMemPoolImportPointer: hipMemPoolImportPointer
  cudaMemPoolProps: hipMemPoolProps
  cudaMemPoolPtrExportData: hipMemPoolPtrExportData
  cudaMemPoolReuseAllowInternalDependencies: hipMemPoolReuseAllowInternalDependencies
  cudaMemPoolReuseAllowOpportunistic: hipMemPoolReuseAllowOpportunistic
  cudaMemPoolReuseFollowEventDependencies: hipMemPoolReuseFollowEventDependencies
  cudaMemPoolSetAccess: hipMemPoolSetAccess
  cudaMemPoolSetAttribute: hipMemPoolSetAttribute
  cudaMemPoolTrimTo: hipMemPoolTrimTo
  cudaMemPool_t: hipMemPool_t
  cudaMemPrefetchAsync:
    calls:
      - {params: [devPtr, count, dstDevice], to: "hipMemPrefetchAsync($devPtr, $count, $dstDevice)"}
      - {params: [devPtr, count, location, flags], unsupported: "hipMemPrefetchAsync differs: it takes int device for cudaMemLocation location, and hipStream_t stream for unsigned int flags. Rewrite the call by hand."}
      - {params: [devPtr, count, location, flags, stream], unsupported: "hipMemPrefetchAsync differs: it takes (dev_ptr, count, device, stream). Rewrite the call by hand."}
  cudaMemPrefetchAsync_v2: {to: hipMemPrefetchAsync_v2, since: "7.2"}
  cudaMemPrefetchBatchAsync: null
  cudaMemRangeAttribute: hipMemRangeAttribute
  cudaMemRangeAttributeAccessedBy: hipMemRangeAttributeAccessedBy
  cudaMemRangeAttributeLastPrefetchLocation: hipMemRangeAttributeLastPrefetchLocation
  cudaMemRangeAttributeLastPrefetchLocationId: null
  cudaMemRangeAttributeLastPrefetchLocationType: null
  cudaMemRangeAttributePreferredLocation: hipMemRangeAttributePreferredLocation
  cudaMemRangeAttributePreferredLocationId: null
  cudaMemRangeAttributePreferredLocationType: null
  cudaMemRangeAttributeReadMostly: hipMemRangeAttributeReadMostly
  cudaMemRangeGetAttribute: hipMemRangeGetAttribute
  cudaMemRangeGetAttributes: hipMemRangeGetAttributes
  cudaMemSetMemPool: null
  cudaMemcpy: hipMemcpy
  cudaMemcpy2D: hipMemcpy2D
  cudaMemcpy2DArrayToArray:
    calls:
      - {params: [dst, wOffsetDst, hOffsetDst, src, wOffsetSrc, hOffsetSrc, width, height], to: "hipMemcpy2DArrayToArray($dst, $wOffsetDst, $hOffsetDst, $src, $wOffsetSrc, $hOffsetSrc, $width, $height, hipMemcpyDeviceToDevice)"}
      - {params: [dst, wOffsetDst, hOffsetDst, src, wOffsetSrc, hOffsetSrc, width, height, kind], to: "hipMemcpy2DArrayToArray($dst, $wOffsetDst, $hOffsetDst, $src, $wOffsetSrc, $hOffsetSrc, $width, $height, $kind)"}
  cudaMemcpy2DAsync: hipMemcpy2DAsync
  cudaMemcpy2DAsync_ptsz: null
  cudaMemcpy2DFromArray: hipMemcpy2DFromArray
  cudaMemcpy2DFromArrayAsync: hipMemcpy2DFromArrayAsync
  cudaMemcpy2DToArray: hipMemcpy2DToArray
  cudaMemcpy2DToArrayAsync: hipMemcpy2DToArrayAsync
  cudaMemcpy3D: hipMemcpy3D
  cudaMemcpy3DAsync: hipMemcpy3DAsync
  cudaMemcpy3DAsync_ptsz: null
  cudaMemcpy3DBatchAsync:
    since: "7.2"
    calls:
      - {params: [numOps, opList, flags, stream], unsupported: "hipMemcpy3DBatchAsync differs: it takes size_t* failIdx for unsigned long long flags, and unsigned long long flags for cudaStream_t stream. Rewrite the call by hand."}
      - {params: [numOps, opList, failIdx, flags, stream], to: "hipMemcpy3DBatchAsync($numOps, $opList, $failIdx, $flags, $stream)"}
  cudaMemcpy3DBatchOp: {to: hipMemcpy3DBatchOp, since: "7.2"}
  cudaMemcpy3DOperand: {to: hipMemcpy3DOperand, since: "7.2"}
  cudaMemcpy3DOperandType: {to: hipMemcpy3DOperandType, since: "7.2"}
  cudaMemcpy3DParms: hipMemcpy3DParms
  cudaMemcpy3DPeer:
    since: "7.2"
    calls:
      - {params: [p], to: "hipMemcpy3DPeer((hipMemcpy3DPeerParms*)$p)"}
  cudaMemcpy3DPeerAsync:
    since: "7.2"
    calls:
      - {params: [p], to: "hipMemcpy3DPeerAsync((hipMemcpy3DPeerParms*)$p)"}
      - {params: [p, stream], to: "hipMemcpy3DPeerAsync((hipMemcpy3DPeerParms*)$p, $stream)"}
  cudaMemcpy3DPeerParms: {to: hipMemcpy3DPeerParms, since: "7.2"}
  cudaMemcpyArrayToArray: null
  cudaMemcpyAsync: hipMemcpyAsync
  cudaMemcpyAsync_ptsz: null
  cudaMemcpyAttributes: {to: hipMemcpyAttributes, since: "7.2"}
  cudaMemcpyBatchAsync:
    since: "7.2"
    calls:
      - {params: [dsts, srcs, sizes, count, attr, hStream], unsupported: "hipMemcpyBatchAsync differs: it takes (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, stream). Rewrite the call by hand."}
      - {params: [dsts, srcs, sizes, count, attr, failIdx, hStream], unsupported: "hipMemcpyBatchAsync differs: it takes (dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, stream). Rewrite the call by hand."}
      - {params: [dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, stream], unsupported: "hipMemcpyBatchAsync differs: it takes size_t* failIdx for cudaStream_t stream. Rewrite the call by hand."}
      - {params: [dsts, srcs, sizes, count, attrs, attrsIdxs, numAttrs, failIdx, hStream], to: "hipMemcpyBatchAsync((void**)$dsts, (void**)$srcs, $sizes, $count, $attrs, $attrsIdxs, $numAttrs, $failIdx, $hStream)"}
  cudaMemcpyDefault: hipMemcpyDefault
  cudaMemcpyDeviceToDevice: hipMemcpyDeviceToDevice
  cudaMemcpyDeviceToHost: hipMemcpyDeviceToHost
  cudaMemcpyFlagDefault: {to: hipMemcpyFlagDefault, since: "7.2"}
  cudaMemcpyFlagPreferOverlapWithCompute: {to: hipMemcpyFlagPreferOverlapWithCompute, since: "7.2"}
  cudaMemcpyFlags: {to: hipMemcpyFlags, since: "7.2"}
  cudaMemcpyFromArray: hipMemcpyFromArray
  cudaMemcpyFromArrayAsync: null
  cudaMemcpyFromSymbol: hipMemcpyFromSymbol
  cudaMemcpyFromSymbolAsync:
    calls:
      - {params: [dst, symbol, count], to: "hipMemcpyFromSymbolAsync($dst, $symbol, $count, 0, hipMemcpyDeviceToHost, 0)"}
      - {params: [dst, symbol, count, offset], to: "hipMemcpyFromSymbolAsync($dst, $symbol, $count, $offset, hipMemcpyDeviceToHost, 0)"}
      - {params: [dst, symbol, count, offset, kind], to: "hipMemcpyFromSymbolAsync($dst, $symbol, $count, $offset, $kind)"}
      - {params: [dst, symbol, count, offset, kind, stream], to: "hipMemcpyFromSymbolAsync($dst, $symbol, $count, $offset, $kind, $stream)"}
  cudaMemcpyHostToDevice: hipMemcpyHostToDevice
  cudaMemcpyHostToHost: hipMemcpyHostToHost
  cudaMemcpyKind: hipMemcpyKind
  cudaMemcpyNodeParams: hipMemcpyNodeParams
  cudaMemcpyOperandTypeArray: {to: hipMemcpyOperandTypeArray, since: "7.2"}
  cudaMemcpyOperandTypeMax: {to: hipMemcpyOperandTypeMax, since: "7.2"}
  cudaMemcpyOperandTypePointer: {to: hipMemcpyOperandTypePointer, since: "7.2"}
  cudaMemcpyPeer: hipMemcpyPeer
  cudaMemcpyPeerAsync: hipMemcpyPeerAsync
  cudaMemcpySrcAccessOrder: {to: hipMemcpySrcAccessOrder, since: "7.2"}
  cudaMemcpySrcAccessOrderAny: {to: hipMemcpySrcAccessOrderAny, since: "7.2"}
  cudaMemcpySrcAccessOrderDuringApiCall: {to: hipMemcpySrcAccessOrderDuringApiCall, since: "7.2"}
  cudaMemcpySrcAccessOrderInvalid: {to: hipMemcpySrcAccessOrderInvalid, since: "7.2"}
  cudaMemcpySrcAccessOrderMax: {to: hipMemcpySrcAccessOrderMax, since: "7.2"}
  cudaMemcpySrcAccessOrderStream: {to: hipMemcpySrcAccessOrderStream, since: "7.2"}
  cudaMemcpyToArray: hipMemcpyToArray
  cudaMemcpyToArrayAsync: null
  cudaMemcpyToSymbol: hipMemcpyToSymbol
  cudaMemcpyToSymbolAsync:
    calls:
      - {params: [symbol, src, count], to: "hipMemcpyToSymbolAsync($symbol, $src, $count, 0, hipMemcpyHostToDevice, 0)"}
      - {params: [symbol, src, count, offset], to: "hipMemcpyToSymbolAsync($symbol, $src, $count, $offset, hipMemcpyHostToDevice, 0)"}
      - {params: [symbol, src, count, offset, kind], to: "hipMemcpyToSymbolAsync($symbol, $src, $count, $offset, $kind)"}
      - {params: [symbol, src, count, offset, kind, stream], to: "hipMemcpyToSymbolAsync($symbol, $src, $count, $offset, $kind, $stream)"}
  cudaMemoryAdvise: hipMemoryAdvise
  cudaMemoryType: hipMemoryType
  cudaMemoryTypeDevice: hipMemoryTypeDevice
  cudaMemoryTypeHost: hipMemoryTypeHost
  cudaMemoryTypeManaged: hipMemoryTypeManaged
  cudaMemoryTypeUnregistered: hipMemoryTypeUnregistered
  cudaMemset: hipMemset
  cudaMemset2D: hipMemset2D
  cudaMemset2DAsync: hipMemset2DAsync
  cudaMemset2DAsync_ptsz: null
  cudaMemset3D: hipMemset3D
  cudaMemset3DAsync: hipMemset3DAsync
  cudaMemset3DAsync_ptsz: null
  cudaMemsetAsync: hipMemsetAsync
  cudaMemsetAsync_ptsz: null
  cudaMemsetParams: hipMemsetParams
  cudaMemsetParamsV2: hipMemsetParams
  cudaMipmappedArray: hipMipmappedArray
  cudaMipmappedArrayGetMemoryRequirements: null
  cudaMipmappedArrayGetSparseProperties: null
  cudaMipmappedArray_const_t: hipMipmappedArray_const_t
  cudaMipmappedArray_t: hipMipmappedArray_t
  cudaNvSciSyncAttrSignal: null
  cudaNvSciSyncAttrWait: null
  cudaOccAlignUpShmemSizeVoltaPlus: null
  cudaOccAvailableDynamicSMemPerBlock: null
  cudaOccCacheConfig: null
  cudaOccCacheConfig_enum: null
  cudaOccCarveoutConfig: null
  cudaOccCarveoutConfig_enum: null
  cudaOccDeviceProp: null
  cudaOccDevicePropCheck: null
  cudaOccDeviceState: null
  cudaOccDeviceStateCheck: null
  cudaOccError: null
  cudaOccError_enum: null
  cudaOccFuncAttributes: null
  cudaOccFuncAttributesCheck: null
  cudaOccFuncShmemConfig: null
  cudaOccFuncShmemConfig_enum: null
  cudaOccInputCheck: null
  cudaOccLimitingFactor: null
  cudaOccLimitingFactor_enum: null
  cudaOccMaxActiveBlocksPerMultiprocessor: null
  cudaOccMaxBlocksPerMultiprocessor: null
  cudaOccMaxBlocksPerSMBlockBarrierLimit: null
  cudaOccMaxBlocksPerSMRegsLimit: null
  cudaOccMaxBlocksPerSMSmemLimit: null
  cudaOccMaxBlocksPerSMVirtualResource: null
  cudaOccMaxBlocksPerSMWarpsLimit: null
  cudaOccMaxPotentialOccupancyBlockSize: null
  cudaOccMaxPotentialOccupancyBlockSizeVariableSMem: null
  cudaOccMaxVirtualResourceCountPerSM: null
  cudaOccPartitionedGCConfig: null
  cudaOccPartitionedGCConfig_enum: null
  cudaOccPartitionedGCExpected: null
  cudaOccPartitionedGCSupport: null
  cudaOccPartitionedGCSupport_enum: null
  cudaOccPartitionedGlobalCachingModeSupport: null
  cudaOccRegAllocationGranularity: null
  cudaOccRegAllocationMaxPerThread: null
  cudaOccResult: null
  cudaOccSMemAllocationGranularity: null
  cudaOccSMemPerBlock: null
  cudaOccSMemPerMultiprocessor: null
  cudaOccSMemPreference: null
  cudaOccSMemPreferenceVoltaPlus: null
  cudaOccSubPartitionsPerMultiprocessor: null
  cudaOccupancyAvailableDynamicSMemPerBlock: {to: hipOccupancyAvailableDynamicSMemPerBlock, since: "7.2"}
  cudaOccupancyDefault: hipOccupancyDefault
  cudaOccupancyDisableCachingOverride: hipOccupancyDisableCachingOverride
  cudaOccupancyMaxActiveBlocksPerMultiprocessor: hipOccupancyMaxActiveBlocksPerMultiprocessor
  cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags: hipOccupancyMaxActiveBlocksPerMultiprocessorWithFlags
  cudaOccupancyMaxActiveClusters: null
  cudaOccupancyMaxPotentialBlockSize: hipOccupancyMaxPotentialBlockSize
  cudaOccupancyMaxPotentialBlockSizeVariableSMem: hipOccupancyMaxPotentialBlockSizeVariableSMem
  cudaOccupancyMaxPotentialBlockSizeVariableSMemWithFlags: hipOccupancyMaxPotentialBlockSizeVariableSMemWithFlags
  cudaOccupancyMaxPotentialBlockSizeWithFlags: hipOccupancyMaxPotentialBlockSizeWithFlags
  cudaOccupancyMaxPotentialClusterSize: null
  cudaOffset3D: {to: hipOffset3D, since: "7.2"}
  cudaOutputMode: null
  cudaOutputMode_t: null
  cudaPeekAtLastError: hipPeekAtLastError
  cudaPeerAccessDefault: null
  cudaPitchedPtr: hipPitchedPtr
  cudaPointerAttributes: hipPointerAttribute_t
  cudaPointerGetAttributes: hipPointerGetAttributes
  cudaPos: hipPos
  cudaPreferBinary: null
  cudaPreferPtx: null
  cudaProfilerInitialize: null
  cudaProfilerStart: {to: hipProfilerStart, warning: "hipProfilerStart returns hipErrorNotSupported on AMD GPUs. Ignore its result, and mark the region for rocprof with roctxRangePush and roctxRangePop."}
  cudaProfilerStop: {to: hipProfilerStop, warning: "hipProfilerStop returns hipErrorNotSupported on AMD GPUs. Ignore its result, and mark the region for rocprof with roctxRangePush and roctxRangePop."}
  cudaReadModeElementType: hipReadModeElementType
  cudaReadModeNormalizedFloat: hipReadModeNormalizedFloat
  cudaResViewFormatFloat1: hipResViewFormatFloat1
  cudaResViewFormatFloat2: hipResViewFormatFloat2
  cudaResViewFormatFloat4: hipResViewFormatFloat4
  cudaResViewFormatHalf1: hipResViewFormatHalf1
  cudaResViewFormatHalf2: hipResViewFormatHalf2
  cudaResViewFormatHalf4: hipResViewFormatHalf4
  cudaResViewFormatNone: hipResViewFormatNone
  cudaResViewFormatSignedBlockCompressed4: hipResViewFormatSignedBlockCompressed4
  cudaResViewFormatSignedBlockCompressed5: hipResViewFormatSignedBlockCompressed5
  cudaResViewFormatSignedBlockCompressed6H: hipResViewFormatSignedBlockCompressed6H
  cudaResViewFormatSignedChar1: hipResViewFormatSignedChar1
  cudaResViewFormatSignedChar2: hipResViewFormatSignedChar2
  cudaResViewFormatSignedChar4: hipResViewFormatSignedChar4
  cudaResViewFormatSignedInt1: hipResViewFormatSignedInt1
  cudaResViewFormatSignedInt2: hipResViewFormatSignedInt2
  cudaResViewFormatSignedInt4: hipResViewFormatSignedInt4
  cudaResViewFormatSignedShort1: hipResViewFormatSignedShort1
  cudaResViewFormatSignedShort2: hipResViewFormatSignedShort2
  cudaResViewFormatSignedShort4: hipResViewFormatSignedShort4
  cudaResViewFormatUnsignedBlockCompressed1: hipResViewFormatUnsignedBlockCompressed1
  cudaResViewFormatUnsignedBlockCompressed2: hipResViewFormatUnsignedBlockCompressed2
  cudaResViewFormatUnsignedBlockCompressed3: hipResViewFormatUnsignedBlockCompressed3
  cudaResViewFormatUnsignedBlockCompressed4: hipResViewFormatUnsignedBlockCompressed4
  cudaResViewFormatUnsignedBlockCompressed5: hipResViewFormatUnsignedBlockCompressed5
  cudaResViewFormatUnsignedBlockCompressed6H: hipResViewFormatUnsignedBlockCompressed6H
  cudaResViewFormatUnsignedBlockCompressed7: hipResViewFormatUnsignedBlockCompressed7
  cudaResViewFormatUnsignedChar1: hipResViewFormatUnsignedChar1
  cudaResViewFormatUnsignedChar2: hipResViewFormatUnsignedChar2
  cudaResViewFormatUnsignedChar4: hipResViewFormatUnsignedChar4
  cudaResViewFormatUnsignedInt1: hipResViewFormatUnsignedInt1
  cudaResViewFormatUnsignedInt2: hipResViewFormatUnsignedInt2
  cudaResViewFormatUnsignedInt4: hipResViewFormatUnsignedInt4
  cudaResViewFormatUnsignedShort1: hipResViewFormatUnsignedShort1
  cudaResViewFormatUnsignedShort2: hipResViewFormatUnsignedShort2
  cudaResViewFormatUnsignedShort4: hipResViewFormatUnsignedShort4
  cudaResourceDesc: hipResourceDesc
  cudaResourceType: hipResourceType
  cudaResourceTypeArray: hipResourceTypeArray
  cudaResourceTypeLinear: hipResourceTypeLinear
  cudaResourceTypeMipmappedArray: hipResourceTypeMipmappedArray
  cudaResourceTypePitch2D: hipResourceTypePitch2D
  cudaResourceViewDesc: hipResourceViewDesc
  cudaResourceViewFormat: hipResourceViewFormat
  cudaRoundMinInf: {to: hipRoundMinInf, warning: "ROCm's conversions to 4-bit and 6-bit floats ignore this mode, and round to the nearest. Round the value yourself first.", since: "7.2"}
  cudaRoundMode: {to: hipRoundMode, since: "7.2"}
  cudaRoundNearest: {to: hipRoundNearest, since: "7.2"}
  cudaRoundPosInf: {to: hipRoundPosInf, warning: "ROCm's conversions to 4-bit and 6-bit floats ignore this mode, and round to the nearest. Round the value yourself first.", since: "7.2"}
  cudaRoundZero: {to: hipRoundZero, warning: "ROCm's conversions to 4-bit and 6-bit floats ignore this mode, and round to the nearest. Round the value yourself first.", since: "7.2"}
  cudaRuntimeGetVersion: {to: hipRuntimeGetVersion, warning: "hipRuntimeGetVersion gives ROCm's version, such as 60443482 for 6.4. Check the code that compares or takes apart the number."}
  cudaSetDevice: hipSetDevice
  cudaSetDeviceFlags: hipSetDeviceFlags
  cudaSetDoubleForDevice: null
  cudaSetDoubleForHost: null
  cudaSetValidDevices: {to: hipSetValidDevices, warning: "hipSetValidDevices always returns an error on AMD GPUs. Remove the call, or ignore its result."}
  cudaSetupArgument: hipSetupArgument
  cudaSharedCarveout: null
  cudaSharedMemBankSizeDefault: hipSharedMemBankSizeDefault
  cudaSharedMemBankSizeEightByte: hipSharedMemBankSizeEightByte
  cudaSharedMemBankSizeFourByte: hipSharedMemBankSizeFourByte
  cudaSharedMemConfig: hipSharedMemConfig
  cudaSharedmemCarveoutDefault: null
  cudaSharedmemCarveoutMaxL1: null
  cudaSharedmemCarveoutMaxShared: null
  cudaSignalExternalSemaphoresAsync:
    calls:
      - {params: [extSemArray, paramsArray, numExtSems], to: "hipSignalExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, 0)", warning: "ROCm's header says that hipSignalExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
      - {params: [extSemArray, paramsArray, numExtSems, stream], to: "hipSignalExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, $stream)", warning: "ROCm's header says that hipSignalExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
  cudaSignalExternalSemaphoresAsync_v2:
    calls:
      - {params: [extSemArray, paramsArray, numExtSems], to: "hipSignalExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, 0)", warning: "ROCm's header says that hipSignalExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
      - {params: [extSemArray, paramsArray, numExtSems, stream], to: "hipSignalExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, $stream)", warning: "ROCm's header says that hipSignalExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
  cudaStreamAddCallback: hipStreamAddCallback
  cudaStreamAddCaptureDependencies: hipStreamAddCaptureDependencies
  cudaStreamAttachMemAsync:
    calls:
      - {params: [stream, devPtr], to: "hipStreamAttachMemAsync($stream, (void*)$devPtr)"}
      - {params: [stream, devPtr, length], to: "hipStreamAttachMemAsync($stream, (void*)$devPtr, $length)"}
      - {params: [stream, devPtr, length, flags], to: "hipStreamAttachMemAsync($stream, (void*)$devPtr, $length, $flags)"}
  cudaStreamAttrID: hipLaunchAttributeID
  cudaStreamAttrValue: hipLaunchAttributeValue
  cudaStreamAttributeAccessPolicyWindow: hipKernelNodeAttributeAccessPolicyWindow
  cudaStreamAttributeMemSyncDomain: {to: hipStreamAttributeMemSyncDomain, since: "7.2"}
  cudaStreamAttributeMemSyncDomainMap: {to: hipStreamAttributeMemSyncDomainMap, since: "7.2"}
  cudaStreamAttributePriority: hipKernelNodeAttributePriority
  cudaStreamAttributeSynchronizationPolicy: {to: hipStreamAttributeSynchronizationPolicy, since: "7.2"}
  cudaStreamBeginCapture: hipStreamBeginCapture
  cudaStreamBeginCaptureToGraph: hipStreamBeginCaptureToGraph
  cudaStreamCallback_t: hipStreamCallback_t
  cudaStreamCaptureMode: hipStreamCaptureMode
  cudaStreamCaptureModeGlobal: hipStreamCaptureModeGlobal
  cudaStreamCaptureModeRelaxed: hipStreamCaptureModeRelaxed
  cudaStreamCaptureModeThreadLocal: hipStreamCaptureModeThreadLocal
  cudaStreamCaptureStatus: hipStreamCaptureStatus
  cudaStreamCaptureStatusActive: hipStreamCaptureStatusActive
  cudaStreamCaptureStatusInvalidated: hipStreamCaptureStatusInvalidated
  cudaStreamCaptureStatusNone: hipStreamCaptureStatusNone
  cudaStreamCopyAttributes: {to: hipStreamCopyAttributes, since: "7.2"}
  cudaStreamCreate: hipStreamCreate
  cudaStreamCreateWithFlags: hipStreamCreateWithFlags
  cudaStreamCreateWithPriority: hipStreamCreateWithPriority
  cudaStreamDefault: hipStreamDefault
  cudaStreamDestroy: hipStreamDestroy
  cudaStreamEndCapture: hipStreamEndCapture
  cudaStreamFireAndForget: null
  cudaStreamGetAttribute: {to: hipStreamGetAttribute, since: "7.2"}
  cudaStreamGetCaptureInfo:
    calls:
      - {params: [stream, captureStatus_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out)"}
      - {params: [stream, captureStatus_out, id_out], to: "hipStreamGetCaptureInfo($stream, $captureStatus_out, $id_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out, $dependencies_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out], unsupported: "hipStreamGetCaptureInfo_v2 differs: CUDA's overloads need different conversions. Rewrite the call by hand."}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out, numDependencies_out], when: {edgeData_out: [nullptr, "NULL", "0"]}, to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out, $dependencies_out, $numDependencies_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out, numDependencies_out], unsupported: "hipStreamGetCaptureInfo_v2 has no edgeData_out. Write nullptr for it, if you can do without."}
  cudaStreamGetCaptureInfo_v2:
    calls:
      - {params: [stream, captureStatus_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out)"}
      - {params: [stream, captureStatus_out, id_out], to: "hipStreamGetCaptureInfo($stream, $captureStatus_out, $id_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out, $dependencies_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, numDependencies_out], to: "hipStreamGetCaptureInfo_v2($stream, $captureStatus_out, $id_out, $graph_out, $dependencies_out, $numDependencies_out)"}
  cudaStreamGetCaptureInfo_v3:
    calls:
      - {params: [stream, captureStatus_out], unsupported: "hipStreamGetCaptureInfo differs: it takes (stream, pCaptureStatus, pId). Rewrite the call by hand."}
      - {params: [stream, captureStatus_out, id_out], to: "hipStreamGetCaptureInfo($stream, $captureStatus_out, $id_out)"}
      - {params: [stream, captureStatus_out, id_out, graph_out], unsupported: "hipStreamGetCaptureInfo differs: it takes (stream, pCaptureStatus, pId). Rewrite the call by hand."}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out], unsupported: "hipStreamGetCaptureInfo differs: it takes (stream, pCaptureStatus, pId). Rewrite the call by hand."}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out], unsupported: "hipStreamGetCaptureInfo differs: it takes (stream, pCaptureStatus, pId). Rewrite the call by hand."}
      - {params: [stream, captureStatus_out, id_out, graph_out, dependencies_out, edgeData_out, numDependencies_out], unsupported: "hipStreamGetCaptureInfo differs: it takes (stream, pCaptureStatus, pId). Rewrite the call by hand."}
  cudaStreamGetDevice: hipStreamGetDevice
  cudaStreamGetFlags: hipStreamGetFlags
  cudaStreamGetId: {to: hipStreamGetId, since: "7.2"}
  cudaStreamGetPriority: hipStreamGetPriority
  cudaStreamGraphFireAndForget: null
  cudaStreamGraphFireAndForgetAsSibling: null
  cudaStreamGraphTailLaunch: null
  cudaStreamIsCapturing: hipStreamIsCapturing
  cudaStreamLegacy: hipStreamLegacy
  cudaStreamNonBlocking: hipStreamNonBlocking
  cudaStreamPerThread: hipStreamPerThread
  cudaStreamQuery: hipStreamQuery
  cudaStreamSetAttribute: {to: hipStreamSetAttribute, since: "7.2"}
  cudaStreamSetCaptureDependencies: hipStreamSetCaptureDependencies
  cudaStreamSynchronize: hipStreamSynchronize
  cudaStreamTailLaunch: null
  cudaStreamUpdateCaptureDependencies:
    calls:
      - {params: [stream, dependencies, numDependencies], to: "hipStreamUpdateCaptureDependencies($stream, $dependencies, $numDependencies)"}
      - {params: [stream, dependencies, dependencyData, numDependencies], unsupported: "hipStreamUpdateCaptureDependencies differs: CUDA's overloads need different conversions. Rewrite the call by hand."}
      - {params: [stream, dependencies, dependencyData, numDependencies, flags], when: {dependencyData: [nullptr, "NULL", "0"]}, to: "hipStreamUpdateCaptureDependencies($stream, $dependencies, $numDependencies, $flags)"}
      - {params: [stream, dependencies, dependencyData, numDependencies, flags], unsupported: "hipStreamUpdateCaptureDependencies has no dependencyData. Write nullptr for it, if you can do without."}
  cudaStreamUpdateCaptureDependenciesFlags: hipStreamUpdateCaptureDependenciesFlags
  cudaStreamUpdateCaptureDependencies_v2:
    calls:
      - {params: [stream, dependencies, dependencyData, numDependencies], when: {dependencyData: [nullptr, "NULL", "0"]}, to: "hipStreamUpdateCaptureDependencies($stream, $dependencies, $numDependencies)"}
      - {params: [stream, dependencies, dependencyData, numDependencies], unsupported: "hipStreamUpdateCaptureDependencies has no dependencyData. Write nullptr for it, if you can do without."}
      - {params: [stream, dependencies, dependencyData, numDependencies, flags], when: {dependencyData: [nullptr, "NULL", "0"]}, to: "hipStreamUpdateCaptureDependencies($stream, $dependencies, $numDependencies, $flags)"}
      - {params: [stream, dependencies, dependencyData, numDependencies, flags], unsupported: "hipStreamUpdateCaptureDependencies has no dependencyData. Write nullptr for it, if you can do without."}
  cudaStreamWaitEvent: hipStreamWaitEvent
  cudaStreamWaitEvent_ptsz: null
  cudaStream_t: hipStream_t
  cudaSuccess: hipSuccess
  cudaSurfaceBoundaryMode: hipSurfaceBoundaryMode
  cudaSurfaceFormatMode: null
  cudaSurfaceObject_t: hipSurfaceObject_t
  cudaSurfaceType1D: null
  cudaSurfaceType1DLayered: null
  cudaSurfaceType2D: null
  cudaSurfaceType2DLayered: null
  cudaSurfaceType3D: null
  cudaSurfaceTypeCubemap: null
  cudaSurfaceTypeCubemapLayered: null
  cudaSyncPolicyAuto: {to: hipSyncPolicyAuto, since: "7.2"}
  cudaSyncPolicyBlockingSync: {to: hipSyncPolicyBlockingSync, since: "7.2"}
  cudaSyncPolicySpin: {to: hipSyncPolicySpin, since: "7.2"}
  cudaSyncPolicyYield: {to: hipSyncPolicyYield, since: "7.2"}
  cudaSynchronizationPolicy: {to: hipSynchronizationPolicy, since: "7.2"}
  cudaTextureAddressMode: hipTextureAddressMode
  cudaTextureDesc: hipTextureDesc
  cudaTextureDesc_v2: hipTextureDesc
  cudaTextureFilterMode: hipTextureFilterMode
  cudaTextureObject_t: hipTextureObject_t
  cudaTextureReadMode: hipTextureReadMode
  cudaTextureType1D: hipTextureType1D
  cudaTextureType1DLayered: hipTextureType1DLayered
  cudaTextureType2D: hipTextureType2D
  cudaTextureType2DLayered: hipTextureType2DLayered
  cudaTextureType3D: hipTextureType3D
  cudaTextureTypeCubemap: hipTextureTypeCubemap
  cudaTextureTypeCubemapLayered: hipTextureTypeCubemapLayered
  cudaThreadExchangeStreamCaptureMode: hipThreadExchangeStreamCaptureMode
  cudaThreadExit: hipDeviceReset
  cudaThreadGetCacheConfig: hipDeviceGetCacheConfig
  cudaThreadGetLimit: hipDeviceGetLimit
  cudaThreadSetCacheConfig: hipDeviceSetCacheConfig
  cudaThreadSetLimit: hipDeviceSetLimit
  cudaThreadSynchronize: hipDeviceSynchronize
  cudaTriggerProgrammaticLaunchCompletion: null
  cudaUUID_t: hipUUID_t
  cudaUnbindTexture: hipUnbindTexture
  cudaUserObjectCreate:
    calls:
      - {params: [object_out, objectToWrap, initialRefcount, flags], unsupported: "hipUserObjectCreate differs: it takes (object_out, ptr, destroy, initialRefcount, flags). Rewrite the call by hand."}
      - {params: [object_out, ptr, destroy, initialRefcount, flags], to: "hipUserObjectCreate($object_out, $ptr, $destroy, $initialRefcount, $flags)"}
  cudaUserObjectFlags: hipUserObjectFlags
  cudaUserObjectNoDestructorSync: hipUserObjectNoDestructorSync
  cudaUserObjectRelease: hipUserObjectRelease
  cudaUserObjectRetain: hipUserObjectRetain
  cudaUserObjectRetainFlags: hipUserObjectRetainFlags
  cudaUserObject_t: hipUserObject_t
  cudaVDPAUGetDevice: null
  cudaVDPAUSetVDPAUDevice: null
  cudaWaitExternalSemaphoresAsync:
    calls:
      - {params: [extSemArray, paramsArray, numExtSems], to: "hipWaitExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, 0)", warning: "ROCm's header says that hipWaitExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
      - {params: [extSemArray, paramsArray, numExtSems, stream], to: "hipWaitExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, $stream)", warning: "ROCm's header says that hipWaitExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
  cudaWaitExternalSemaphoresAsync_v2:
    calls:
      - {params: [extSemArray, paramsArray, numExtSems], to: "hipWaitExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, 0)", warning: "ROCm's header says that hipWaitExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
      - {params: [extSemArray, paramsArray, numExtSems, stream], to: "hipWaitExternalSemaphoresAsync($extSemArray, $paramsArray, $numExtSems, $stream)", warning: "ROCm's header says that hipWaitExternalSemaphoresAsync does not work on AMD GPUs. Do not rely on it."}
  cudalibraryHostUniversalFunctionAndDataTable: null
  libraryPropertyType: {to: hipLibraryPropertyType, include: hip/library_types.h}
  libraryPropertyType_t: {to: hipLibraryPropertyType, include: hip/library_types.h}
  make_cudaExtent: make_hipExtent
  make_cudaPitchedPtr: make_hipPitchedPtr
  make_cudaPos: make_hipPos
