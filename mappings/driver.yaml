version: 1
library: driver
advice: >-
  ROCm 6.4 and 7.2 have no counterpart. Remove it, or keep it for NVIDIA under
  `#ifndef __HIP_PLATFORM_AMD__`.

headers:
  cuda.h: hip/hip_runtime.h
  cudaProfiler.h: hip/hip_runtime_api.h
  cudaGL.h: {to: hip/hip_gl_interop.h, include: hip/hip_runtime.h}
  cudaEGL.h: &graphics
    unsupported: >-
      HIP shares resources only with OpenGL, or through hipImportExternalMemory. Use one of those.
  cudaVDPAU.h: *graphics
  cudaD3D9.h: *graphics
  cudaD3D10.h: *graphics
  cudaD3D11.h: *graphics
  cuda*Typedefs.h:
    unsupported: HIP has no PFN_ types. Write `decltype(&hipFunction)` for each.

names:
  CUDA_CB: ""  # Calling conventions, which HIP's functions do not have.
  CUDAAPI: ""
  CUDA_SUCCESS: hipSuccess  # HIP defines this name too, but only in hip_runtime.h.
  CUDA_VERSION:
    to: HIP_VERSION
    warning: >-
      HIP_VERSION counts ROCm releases, such as 60443482 for 6.4. Check the code that compares or
      takes apart the number.
  cuuint32_t: uint32_t
  cuuint64_t: uint64_t
  # HIP's own type is a pointer. This one stays an integer, and the calls cast it.
  CUdeviceptr: &address {to: hipify_deviceptr_t, support: device_pointer.h}
  CUdeviceptr_v2: *address

  # CUDA 13's parameters can only ask for things that have errors of their own.
  CUctxCreateParams: {to: "hipify::context_params", support: context_params.h}
  cuCtxCreate:
    calls:
      - {params: [context, flags, device], to: "hipCtxCreate($context, $flags, $device)"}
      - &create_with_params
        params: [context, params, flags, device]
        when: {params: [nullptr, "NULL", "0"]}
        to: hipCtxCreate($context, $flags, $device)
      - &create_with_any_params
        params: [context, params, flags, device]
        to: hipify::context_create($context, $params, $flags, $device)
        support: context_params.h
  cuCtxCreate_v4: {calls: [*create_with_params, *create_with_any_params]}

  # With unified addressing the runtime finds out where each pointer lives.
  cuMemcpy:
    calls:
      - params: [dst, src, bytes]
        to: hipMemcpy((void*)$dst, (void*)$src, $bytes, hipMemcpyDefault)
  cuMemcpyAsync:
    calls:
      - params: [dst, src, bytes, stream]
        to: hipMemcpyAsync((void*)$dst, (void*)$src, $bytes, hipMemcpyDefault, $stream)
  cuMemcpyPeer:
    calls:
      - params: [dst, dstContext, src, srcContext, bytes]
        to: hipMemcpy((void*)$dst, (void*)$src, $bytes, hipMemcpyDefault)
  cuMemcpyPeerAsync:
    calls:
      - params: [dst, dstContext, src, srcContext, bytes, stream]
        to: hipMemcpyAsync((void*)$dst, (void*)$src, $bytes, hipMemcpyDefault, $stream)
  cuMemsetD2D8:
    calls:
      - params: [dst, pitch, value, width, height]
        to: hipMemset2D((void*)$dst, $pitch, $value, $width, $height)
  cuMemsetD2D8Async:
    calls:
      - params: [dst, pitch, value, width, height, stream]
        to: hipMemset2DAsync((void*)$dst, $pitch, $value, $width, $height, $stream)

  # CUDA 13 takes a location where CUDA 12 and HIP take a device's number.
  CU_MEM_LOCATION_TYPE_HOST: {to: "hipify::mem_location_host", support: mem_location.h, before: "7.2"}
  cuMemAdvise: &advise
    calls:
      - params: [ptr, count, advice, location]
        to: hipMemAdvise((void*)$ptr, $count, $advice, hipify::device_number($location))
        support: mem_location.h
  cuMemAdvise_v2: *advise
  cuMemPrefetchAsync:
    calls:
      - params: [ptr, count, device, stream]
        to: hipMemPrefetchAsync((void*)$ptr, $count, $device, $stream)
      - &prefetch
        params: [ptr, count, location, flags, stream]
        to: hipify::mem_prefetch_async((void*)$ptr, $count, $location, $flags, $stream)
        support: mem_location.h
  cuMemPrefetchAsync_v2: {calls: [*prefetch]}

  # ROCm 6 and 7 take different structs for a memset node.
  CUDA_MEMSET_NODE_PARAMS: &memset_node {to: "hipify::memset_node_params", support: memset_node.h}
  CUDA_MEMSET_NODE_PARAMS_st: *memset_node
  CUDA_MEMSET_NODE_PARAMS_v1: *memset_node
  cuGraphAddMemsetNode: {to: "hipify::graph_add_memset_node", support: memset_node.h}
  cuGraphExecMemsetNodeSetParams: {to: "hipify::graph_exec_set_memset_node", support: memset_node.h}
  cuGraphMemsetNodeGetParams: {to: "hipify::graph_get_memset_node", support: memset_node.h}
  cuGraphMemsetNodeSetParams: {to: "hipify::graph_set_memset_node", support: memset_node.h}

  CUgraphExecUpdateResultInfo: {to: "hipify::graph_update_info", support: graph_update.h}
  cuGraphExecUpdate:
    calls:
      - &update
        params: [exec, graph, info]
        to: hipify::graph_exec_update($exec, $graph, $info)
        support: graph_update.h
      - params: [exec, graph, errorNode, result]
        to: hipGraphExecUpdate($exec, $graph, $errorNode, $result)
  cuGraphExecUpdate_v2: {calls: [*update]}
  cuGraphInstantiate:
    calls:
      - {params: [exec, graph, flags], to: "hipGraphInstantiateWithFlags($exec, $graph, $flags)"}
      - params: [exec, graph, errorNode, log, logSize]
        to: hipGraphInstantiate($exec, $graph, $errorNode, $log, $logSize)
  cuGraphKernelNodeCopyAttributes:
    calls:
      - {params: [dst, src], to: "hipGraphKernelNodeCopyAttributes($src, $dst)"}
  cuGraphicsResourceSetMapFlags:
    to: hipify::set_map_flags
    support: hints.h
    note: This hint has no effect on AMD GPUs.

  cuFuncSetCacheConfig:
    calls:
      - {params: [function, config], to: "hipFuncSetCacheConfig((const void*)$function, $config)"}
  cuFuncSetAttribute:
    unsupported: >-
      hipFuncSetAttribute takes a kernel of the program, not a module's function. AMD GPUs need no
      opt-in for up to 64 KiB of shared memory, so remove the call.

  # HIP's texture references take the runtime's enums, whose values are the same.
  cuTexRefSetAddressMode:
    calls:
      - params: [texture, dim, mode]
        to: hipTexRefSetAddressMode($texture, $dim, (hipTextureAddressMode)$mode)
  cuTexRefGetAddressMode:
    calls:
      - params: [mode, texture, dim]
        to: hipTexRefGetAddressMode((hipTextureAddressMode*)$mode, $texture, $dim)
  cuTexRefSetFilterMode:
    calls:
      - {params: [texture, mode], to: "hipTexRefSetFilterMode($texture, (hipTextureFilterMode)$mode)"}
  cuTexRefGetFilterMode:
    calls:
      - {params: [mode, texture], to: "hipTexRefGetFilterMode((hipTextureFilterMode*)$mode, $texture)"}
  cuTexRefSetMipmapFilterMode:
    calls:
      - params: [texture, mode]
        to: hipTexRefSetMipmapFilterMode($texture, (hipTextureFilterMode)$mode)

  # Statuses that ROCm never returns, so that code which tests for them still compiles.
  CUDA_ERROR_DEVICE_UNAVAILABLE: &never
    to: hipify::status::devices_unavailable
    support: statuses.h
    note: ROCm never returns this status, so a test for it is always false.
  CUDA_ERROR_STUB_LIBRARY: {<<: *never, to: "hipify::status::stub_library"}
  CUDA_ERROR_CALL_REQUIRES_NEWER_DRIVER: {<<: *never, to: "hipify::status::call_requires_newer_driver"}
  CUDA_ERROR_UNSUPPORTED_PTX_VERSION: {<<: *never, to: "hipify::status::unsupported_ptx_version"}
  CUDA_ERROR_JIT_COMPILER_NOT_FOUND: {<<: *never, to: "hipify::status::jit_compiler_not_found"}
  CUDA_ERROR_HARDWARE_STACK_ERROR: {<<: *never, to: "hipify::status::hardware_stack_error"}
  CUDA_ERROR_ILLEGAL_INSTRUCTION: {<<: *never, to: "hipify::status::illegal_instruction"}
  CUDA_ERROR_MISALIGNED_ADDRESS: {<<: *never, to: "hipify::status::misaligned_address"}
  CUDA_ERROR_INVALID_ADDRESS_SPACE: {<<: *never, to: "hipify::status::invalid_address_space"}
  CUDA_ERROR_INVALID_PC: {<<: *never, to: "hipify::status::invalid_pc"}
  CUDA_ERROR_TOO_MANY_PEERS: {<<: *never, to: "hipify::status::too_many_peers"}
  CUDA_ERROR_NOT_PERMITTED: {<<: *never, to: "hipify::status::not_permitted"}
  CUDA_ERROR_SYSTEM_NOT_READY: {<<: *never, to: "hipify::status::system_not_ready"}
  CUDA_ERROR_SYSTEM_DRIVER_MISMATCH: {<<: *never, to: "hipify::status::system_driver_mismatch"}
  CUDA_ERROR_COMPAT_NOT_SUPPORTED_ON_DEVICE: {<<: *never, to: "hipify::status::compat_not_supported_on_device"}
  CUDA_ERROR_TIMEOUT: {<<: *never, to: "hipify::status::timeout"}

  # What HIP lacks, and the way round it.
  CUtensorMap: &tensor_maps
    unsupported: AMD GPUs have no tensor memory accelerator. Load the tiles with ordinary reads.
  cuTensorMapEncodeTiled: *tensor_maps
  cuTensorMapEncodeIm2col: *tensor_maps
  cuLaunchKernelEx: &launch_ex
    before: "7.2"
    unsupported: Use hipModuleLaunchKernel, or hipModuleLaunchCooperativeKernel.
  CUlaunchConfig: *launch_ex
  CUlibrary: &libraries
    before: "7.2"
    unsupported: Load the code as a module, with hipModuleLoadData and hipModuleGetFunction.
  CUkernel: *libraries
  cuLibraryLoadData: *libraries
  cuLibraryLoadFromFile: *libraries
  cuLibraryGetKernel: *libraries
  cuModuleLoadFatBinary: *libraries
  CUDA_MEMCPY3D_BATCH_OP: &batch_3d
    unsupported: >-
      ROCm 6.4 has no batched copies, and those of 7.2 hold pointers where these hold integers. Use
      the runtime's cudaMemcpy3DBatchAsync, or one cuMemcpy3DAsync for each copy.
  CUDA_MEMCPY3D_BATCH_OP_st: *batch_3d
  CUDA_MEMCPY3D_BATCH_OP_v1: *batch_3d
  CUmemcpy3DOperand: *batch_3d
  CUmemcpy3DOperand_st: *batch_3d
  CUmemcpy3DOperand_v1: *batch_3d
  cuMemcpy3DBatchAsync: *batch_3d
  cuCtxGetApiVersion:
    unsupported: >-
      hipCtxGetApiVersion always returns an error on AMD GPUs, and takes another type in ROCm 7 than
      in 6. Remove the call.
  cuSurfObjectCreate: {unsupported: Use hipCreateSurfaceObject with a hipResourceDesc.}
  cuSurfObjectDestroy: hipDestroySurfaceObject
  cuGreenCtxCreate: &green
    unsupported: Limit a stream to some compute units with hipExtStreamCreateWithCUMask.
  CUgreenCtx: *green
  CUexecAffinityParam: *green
  CU_MEM_ALLOCATION_COMP_GENERIC: &compression
    unsupported: ROCm has no compressible memory. Make an ordinary allocation.
  CU_DEVICE_ATTRIBUTE_GENERIC_COMPRESSION_SUPPORTED: *compression
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_PITCH: &texture_limit
    unsupported: HIP has no attribute for this dimension. Read it from the array in hipDeviceProp_t.
  CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE2D_LAYERED_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_DEPTH: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE3D_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LAYERED_LAYERS: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_ARRAY_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_GATHER_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LAYERED_LAYERS: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_LINEAR_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE2D_MIPMAPPED_HEIGHT: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_DEPTH_ALTERNATE: *texture_limit
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE3D_HEIGHT_ALTERNATE: *texture_limit
  CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR:
    to: hipDeviceAttributeCanUseStreamWaitValue
    note: &not_on_nvidia >-
      An AMD build needs nothing. Older releases of HIP's NVIDIA platform refuse it at run time:
      if you build there, check the status, or ask CUDA under `#ifdef __HIP_PLATFORM_NVIDIA__`.
  CU_DEVICE_ATTRIBUTE_CAN_USE_STREAM_WAIT_VALUE_NOR_V2:
    {to: hipDeviceAttributeCanUseStreamWaitValue, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_GPU_OVERLAP: {to: hipDeviceAttributeDeviceOverlap, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_LOCAL_L1_CACHE_SUPPORTED:
    {to: hipDeviceAttributeLocalL1CacheSupported, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAXIMUM_SURFACE1D_WIDTH:
    {to: hipDeviceAttributeMaxSurface1D, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_LINEAR_WIDTH:
    {to: hipDeviceAttributeMaxTexture1DLinear, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURE1D_MIPMAPPED_WIDTH:
    {to: hipDeviceAttributeMaxTexture1DMipmap, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAXIMUM_TEXTURECUBEMAP_WIDTH:
    {to: hipDeviceAttributeMaxTextureCubemap, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAX_PERSISTING_L2_CACHE_SIZE:
    {to: hipDeviceAttributePersistingL2CacheMaxSize, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAX_REGISTERS_PER_MULTIPROCESSOR:
    {to: hipDeviceAttributeMaxRegistersPerMultiprocessor, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK_OPTIN:
    {to: hipDeviceAttributeSharedMemPerBlockOptin, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_MEMPOOL_SUPPORTED_HANDLE_TYPES:
    {to: hipDeviceAttributeMemoryPoolSupportedHandleTypes, note: *not_on_nvidia}
  CU_DEVICE_ATTRIBUTE_PCI_DOMAIN_ID: {to: hipDeviceAttributePciDomainID, note: *not_on_nvidia}
