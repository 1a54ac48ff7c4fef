version: 1
library: runtime
advice: >-
  ROCm 6.4 and 7.2 have no counterpart. Remove it, or keep it for NVIDIA under
  `#ifndef __HIP_PLATFORM_AMD__`.

headers:
  cuda_runtime.h: hip/hip_runtime.h
  cuda_runtime_api.h: hip/hip_runtime_api.h
  cuda_profiler_api.h: hip/hip_runtime_api.h
  cuda_gl_interop.h: {to: hip/hip_gl_interop.h, include: hip/hip_runtime.h}
  library_types.h: hip/library_types.h
  # HIP's files of these names are not meant to be included on their own.
  builtin_types.h: hip/hip_runtime.h
  channel_descriptor.h: hip/hip_runtime.h
  cuda_device_runtime_api.h: hip/hip_runtime.h
  cuda_surface_types.h: hip/hip_runtime.h
  cuda_texture_types.h: hip/hip_runtime.h
  cudart_platform.h: hip/hip_runtime.h
  device_types.h: hip/hip_runtime.h
  driver_functions.h: hip/hip_runtime.h
  driver_types.h: hip/hip_runtime.h
  surface_types.h: hip/hip_runtime.h
  texture_types.h: hip/hip_runtime.h
  cuda_occupancy.h:
    unsupported: &occupancy >-
      It models NVIDIA GPUs. Ask the runtime with hipOccupancyMaxActiveBlocksPerMultiprocessor.
  cuda_egl_interop.h: &graphics
    unsupported: >-
      HIP shares resources only with OpenGL, or through hipImportExternalMemory. Use one of those.
  cuda_vdpau_interop.h: *graphics
  cuda_d3d9_interop.h: *graphics
  cuda_d3d10_interop.h: *graphics
  cuda_d3d11_interop.h: *graphics

  # NVIDIA libraries that the tables do not translate.
  npp.h: &npp {unsupported: NPP has no HIP twin. Port the calls to AMD's RPP library.}
  nppi*.h: *npp
  npps*.h: *npp
  nppcore.h: *npp
  nppdefs.h: *npp
  nvjpeg.h: {unsupported: nvJPEG has no HIP twin. Port the decoding to rocJPEG.}
  nvml.h: {unsupported: NVML manages NVIDIA GPUs. Port the calls to AMD SMI.}
  cupti*.h: {unsupported: CUPTI profiles NVIDIA GPUs. Port the calls to rocprofiler-sdk.}
  nvperf_*.h: {unsupported: Perfworks profiles NVIDIA GPUs. Port the calls to rocprofiler-sdk.}
  nvcomp*: {unsupported: nvCOMP is not translated. Port the calls to hipCOMP.}
  nvjpeg2k.h: {unsupported: nvJPEG2000 has no HIP twin. Decode on the host.}
  nvEncodeAPI.h: {unsupported: NVENC is NVIDIA's encoder. Port the calls to VA-API or AMF.}
  cudss.h: {unsupported: cuDSS has no HIP twin. Use hipSOLVER's sparse calls or rocALUTION.}
  nvgraph.h: {unsupported: nvGRAPH has no HIP twin. Build the algorithm on hipSPARSE.}
  optix*.h: {unsupported: OptiX is NVIDIA's ray tracer. Port the calls to HIP RT.}
  NvInfer*.h: {unsupported: TensorRT runs on NVIDIA GPUs. Port the calls to MIGraphX.}
  cufile.h: {unsupported: GPUDirect Storage is NVIDIA's. Read into pinned memory and copy.}
  cutensor.h: {unsupported: cuTENSOR is not translated. Port the calls to hipTensor.}
  cublasdx*: &device_libraries
    unsupported: MathDx has no HIP twin. Call the host library between kernels, or write the step.
  cufftdx*: *device_libraries
  curanddx*: *device_libraries
  cusolverdx*: *device_libraries
  cublasmp.h: &multiprocess {unsupported: It has no HIP twin. Port the calls to SLATE.}
  cusolverMp.h: *multiprocess
  cutensorMg.h: &no_twin {unsupported: It has no HIP twin. Keep this code for NVIDIA.}
  cutensornet.h: *no_twin
  custatevec.h: *no_twin
  cuviddec.h: {unsupported: NVDEC is NVIDIA's decoder. Port the calls to rocDecode.}
  nvfunctional: {unsupported: HIP has no nvstd::function. Pass the callable as a template argument.}
  nv/target:
    unsupported: "HIP has no NV_IF_TARGET. Choose with `#ifdef __HIP_DEVICE_COMPILE__`."
  cusparseLt.h: {unsupported: cuSPARSELt is not translated. Port the calls to hipSPARSELt.}
  nvshmem*.h: {unsupported: NVSHMEM is not translated. Port the calls to rocSHMEM.}
  nvcuvid.h: {unsupported: NVDEC is NVIDIA's decoder. Port the calls to rocDecode.}
  cudla.h: &tegra
    unsupported: >-
      It drives NVIDIA's embedded hardware. Keep the code under `#ifndef __HIP_PLATFORM_AMD__`.
  nvscibuf.h: *tegra
  nvscisync.h: *tegra

names:
  cudaEmulationMantissaControl: {to: "hipify::option::mantissa_control", support: idle_options.h}
  cudaEmulationMantissaControl_t: {to: "hipify::option::mantissa_control", support: idle_options.h}
  CUDA_EMULATION_MANTISSA_CONTROL_DYNAMIC: {to: "hipify::option::mantissa_dynamic", support: idle_options.h}
  CUDA_EMULATION_MANTISSA_CONTROL_FIXED: {to: "hipify::option::mantissa_fixed", support: idle_options.h}
  CUDART_CB: ""  # A calling convention, which HIP's callbacks do not have.
  CUDART_VERSION: &version
    to: HIP_VERSION
    warning: >-
      HIP_VERSION counts ROCm releases, such as 60443482 for 6.4. Check the code that compares or
      takes apart the number.
  __CUDART_API_VERSION: *version

  # HIP takes these numbers, and has no names for them.
  cudaSharedmemCarveoutDefault: "(-1)"
  cudaSharedmemCarveoutMaxL1: "0"
  cudaSharedmemCarveoutMaxShared: "100"
  cudaPeerAccessDefault: "0"

  # What ROCm 7 made as it is in CUDA.
  cudaErrorInvalidConfiguration:
    before: "7.2"
    to: hipErrorInvalidConfiguration
    note: ROCm 6 returns hipErrorInvalidValue for some launches with too many threads. Test for both.
  cudaPointerGetAttributes:
    before: "7.2"
    to: hipPointerGetAttributes
    note: For a null pointer ROCm 6 returns hipErrorInvalidValue. Test for null first.

  # Overloads that HIP gives other names.
  cudaEventCreate:
    to: hipEventCreate
    calls:
      - {params: [event, flags], to: "hipEventCreateWithFlags($event, $flags)"}
  cudaMallocHost:
    calls:
      - {params: [ptr, size], to: "hipHostMalloc($ptr, $size, hipHostMallocDefault)"}
      - {params: [ptr, size, flags], to: "hipHostMalloc($ptr, $size, $flags)"}
  cudaGraphInstantiate:
    calls:
      - {params: [exec, graph], to: "hipGraphInstantiateWithFlags($exec, $graph, 0)"}
      - {params: [exec, graph, flags], to: "hipGraphInstantiateWithFlags($exec, $graph, $flags)"}
      - params: [exec, graph, errorNode, log, logSize]
        to: hipGraphInstantiate($exec, $graph, $errorNode, $log, $logSize)

  cudaLaunchCooperativeKernelMultiDevice:
    to: hipLaunchCooperativeKernelMultiDevice
    calls:
      - params: [launches, count]
        to: hipLaunchCooperativeKernelMultiDevice($launches, $count, 0)

  # HIP on NVIDIA needs HIP_SYMBOL; on AMD it is the variable itself.
  cudaMemcpyToSymbol:
    to: hipMemcpyToSymbol
    calls:
      - params: [symbol, src, count]
        to: hipMemcpyToSymbol(HIP_SYMBOL($symbol), $src, $count)
        include: hip/hip_runtime.h
      - params: [symbol, src, count, offset]
        to: hipMemcpyToSymbol(HIP_SYMBOL($symbol), $src, $count, $offset)
        include: hip/hip_runtime.h
      - params: [symbol, src, count, offset, kind]
        to: hipMemcpyToSymbol(HIP_SYMBOL($symbol), $src, $count, $offset, $kind)
        include: hip/hip_runtime.h
  cudaMemcpyFromSymbol:
    to: hipMemcpyFromSymbol
    calls:
      - params: [dst, symbol, count]
        to: hipMemcpyFromSymbol($dst, HIP_SYMBOL($symbol), $count)
        include: hip/hip_runtime.h
      - params: [dst, symbol, count, offset]
        to: hipMemcpyFromSymbol($dst, HIP_SYMBOL($symbol), $count, $offset)
        include: hip/hip_runtime.h
      - params: [dst, symbol, count, offset, kind]
        to: hipMemcpyFromSymbol($dst, HIP_SYMBOL($symbol), $count, $offset, $kind)
        include: hip/hip_runtime.h
  cudaMemcpyToSymbolAsync:
    calls:
      - params: [symbol, src, count]
        to: hipMemcpyToSymbolAsync(HIP_SYMBOL($symbol), $src, $count, 0, hipMemcpyHostToDevice)
        include: hip/hip_runtime.h
      - params: [symbol, src, count, offset]
        to: >-
          hipMemcpyToSymbolAsync(HIP_SYMBOL($symbol), $src, $count, $offset, hipMemcpyHostToDevice)
        include: hip/hip_runtime.h
      - params: [symbol, src, count, offset, kind]
        to: hipMemcpyToSymbolAsync(HIP_SYMBOL($symbol), $src, $count, $offset, $kind)
        include: hip/hip_runtime.h
      - params: [symbol, src, count, offset, kind, stream]
        to: hipMemcpyToSymbolAsync(HIP_SYMBOL($symbol), $src, $count, $offset, $kind, $stream)
        include: hip/hip_runtime.h
  cudaMemcpyFromSymbolAsync:
    calls:
      - params: [dst, symbol, count]
        to: hipMemcpyFromSymbolAsync($dst, HIP_SYMBOL($symbol), $count, 0, hipMemcpyDeviceToHost)
        include: hip/hip_runtime.h
      - params: [dst, symbol, count, offset]
        to: >-
          hipMemcpyFromSymbolAsync($dst, HIP_SYMBOL($symbol), $count, $offset,
          hipMemcpyDeviceToHost)
        include: hip/hip_runtime.h
      - params: [dst, symbol, count, offset, kind]
        to: hipMemcpyFromSymbolAsync($dst, HIP_SYMBOL($symbol), $count, $offset, $kind)
        include: hip/hip_runtime.h
      - params: [dst, symbol, count, offset, kind, stream]
        to: hipMemcpyFromSymbolAsync($dst, HIP_SYMBOL($symbol), $count, $offset, $kind, $stream)
        include: hip/hip_runtime.h
  cudaGetSymbolAddress:
    to: hipGetSymbolAddress
    calls:
      - params: [address, symbol]
        to: hipGetSymbolAddress($address, HIP_SYMBOL($symbol))
        include: hip/hip_runtime.h
  cudaGetSymbolSize:
    to: hipGetSymbolSize
    calls:
      - params: [size, symbol]
        to: hipGetSymbolSize($size, HIP_SYMBOL($symbol))
        include: hip/hip_runtime.h

  # HIP's graph calls take only a symbol's address.
  cudaGraphAddMemcpyNodeToSymbol:
    calls:
      - params: [node, graph, deps, numDeps, symbol, src, count, offset, kind]
        to: >-
          hipGraphAddMemcpyNodeToSymbol($node, $graph, $deps, $numDeps,
          hipify::symbol_address($symbol), $src, $count, $offset, $kind)
        support: symbol_address.h
  cudaGraphAddMemcpyNodeFromSymbol:
    calls:
      - params: [node, graph, deps, numDeps, dst, symbol, count, offset, kind]
        to: >-
          hipGraphAddMemcpyNodeFromSymbol($node, $graph, $deps, $numDeps, $dst,
          hipify::symbol_address($symbol), $count, $offset, $kind)
        support: symbol_address.h
  cudaGraphMemcpyNodeSetParamsToSymbol:
    calls:
      - params: [node, symbol, src, count, offset, kind]
        to: >-
          hipGraphMemcpyNodeSetParamsToSymbol($node, hipify::symbol_address($symbol), $src, $count,
          $offset, $kind)
        support: symbol_address.h
  cudaGraphMemcpyNodeSetParamsFromSymbol:
    calls:
      - params: [node, dst, symbol, count, offset, kind]
        to: >-
          hipGraphMemcpyNodeSetParamsFromSymbol($node, $dst, hipify::symbol_address($symbol),
          $count, $offset, $kind)
        support: symbol_address.h
  cudaGraphExecMemcpyNodeSetParamsToSymbol:
    calls:
      - params: [exec, node, symbol, src, count, offset, kind]
        to: >-
          hipGraphExecMemcpyNodeSetParamsToSymbol($exec, $node, hipify::symbol_address($symbol),
          $src, $count, $offset, $kind)
        support: symbol_address.h
  cudaGraphExecMemcpyNodeSetParamsFromSymbol:
    calls:
      - params: [exec, node, dst, symbol, count, offset, kind]
        to: >-
          hipGraphExecMemcpyNodeSetParamsFromSymbol($exec, $node, $dst,
          hipify::symbol_address($symbol), $count, $offset, $kind)
        support: symbol_address.h

  # Graph calls that changed in CUDA 12 and 13.
  cudaGraphExecUpdateResultInfo: {to: "hipify::graph_update_info", support: graph_update.h}
  cudaGraphExecUpdate:
    calls:
      - params: [exec, graph, info]
        to: hipify::graph_exec_update($exec, $graph, $info)
        support: graph_update.h
      - params: [exec, graph, errorNode, result]
        to: hipGraphExecUpdate($exec, $graph, $errorNode, $result)
  cudaGraphKernelNodeCopyAttributes:
    calls:
      - params: [dst, src]
        to: hipGraphKernelNodeCopyAttributes($src, $dst)
        warning: >-
          HIP takes the source first and CUDA 13 the destination, so they were swapped. CUDA 12's
          header names them the other way round: check which node you meant to change.
  cudaStreamGetCaptureInfo:
    calls:
      - {params: [stream, status], to: "hipStreamGetCaptureInfo_v2($stream, $status)"}
      - {params: [stream, status, id], to: "hipStreamGetCaptureInfo($stream, $status, $id)"}
      - params: [stream, status, id, graph]
        to: hipStreamGetCaptureInfo_v2($stream, $status, $id, $graph)
      - params: [stream, status, id, graph, deps]
        to: hipStreamGetCaptureInfo_v2($stream, $status, $id, $graph, $deps)
      - params: [stream, status, id, graph, deps, numDeps]
        to: hipStreamGetCaptureInfo_v2($stream, $status, $id, $graph, $deps, $numDeps)
      - params: [stream, status, id, graph, deps, edgeData, numDeps]
        when: {edgeData: [nullptr, "NULL", "0"]}
        to: hipStreamGetCaptureInfo_v2($stream, $status, $id, $graph, $deps, $numDeps)
      - params: [stream, status, id, graph, deps, edgeData, numDeps]
        unsupported: &edges HIP's graph edges carry no data. Write nullptr for it, if you can do without.
  cudaStreamUpdateCaptureDependencies:
    calls:
      - params: [stream, deps, numDeps]
        to: hipStreamUpdateCaptureDependencies($stream, $deps, $numDeps)
      - params: [stream, deps, numDeps, flags]
        when: {flags: [cudaStreamAddCaptureDependencies, cudaStreamSetCaptureDependencies]}
        to: hipStreamUpdateCaptureDependencies($stream, $deps, $numDeps, $flags)
      - params: [stream, deps, edgeData, numDeps]
        when: {edgeData: [nullptr, "NULL"]}
        to: hipStreamUpdateCaptureDependencies($stream, $deps, $numDeps)
      - params: [stream, deps, numDeps, flags]
        unsupported: >-
          Four arguments mean one thing in CUDA 12 and another in CUDA 13. Write the flags by
          name, or nullptr for the edge data.
      - params: [stream, deps, edgeData, numDeps, flags]
        when: {edgeData: [nullptr, "NULL", "0"]}
        to: hipStreamUpdateCaptureDependencies($stream, $deps, $numDeps, $flags)
      - {params: [stream, deps, edgeData, numDeps, flags], unsupported: *edges}

  # CUDA 13 takes a location where CUDA 12 and HIP take a device's number.
  cudaMemLocationTypeHost: {to: "hipify::mem_location_host", support: mem_location.h, before: "7.2"}
  cudaMemAdvise:
    calls:
      - params: [ptr, count, advice, device]
        when: &number
          device: ["0", cudaCpuDeviceId, dev, devID, devId, device, deviceID, deviceId, device_id]
        to: hipMemAdvise($ptr, $count, $advice, $device)
      - &advise
        params: [ptr, count, advice, location]
        to: hipMemAdvise($ptr, $count, $advice, hipify::device_number($location))
        support: mem_location.h
  cudaMemAdvise_v2: {calls: [*advise]}
  cudaMemPrefetchAsync:
    calls:
      - {params: [ptr, count, device], to: "hipMemPrefetchAsync($ptr, $count, $device)"}
      - params: [ptr, count, device, stream]
        when: *number
        to: hipMemPrefetchAsync($ptr, $count, $device, $stream)
      - &prefetch
        params: [ptr, count, location, flags]
        to: hipify::mem_prefetch_async($ptr, $count, $location, $flags)
        support: mem_location.h
      - &prefetch_on_stream
        params: [ptr, count, location, flags, stream]
        to: hipify::mem_prefetch_async($ptr, $count, $location, $flags, $stream)
        support: mem_location.h
  cudaMemPrefetchAsync_v2: {calls: [*prefetch, *prefetch_on_stream]}

  # Launches with attributes.
  cudaLaunchConfig_t: {to: "hipify::launch_config", support: launch_config.h}
  cudaLaunchAttribute: {to: "hipify::launch_attribute", support: launch_config.h}
  cudaKernel_t:
    since: "7.2"
    to: hipKernel_t
    warning: >-
      The translation of cudaLaunchKernelEx takes a function, and not this handle. To launch it, load
      the code as a module and use hipModuleLaunchKernel.
  cudaLaunchConfig_st: {unsupported: "Write cudaLaunchConfig_t, which is translated."}
  cudaLaunchAttribute_st: {unsupported: "Write cudaLaunchAttribute, which is translated."}
  cudaStreamGetAttribute:
    since: "7.2"
    calls:
      - params: [stream, id, value]
        to: hipStreamGetAttribute($stream, $id, (hipStreamAttrValue*)$value)
        warning: cudaStreamSetAttribute does nothing on AMD GPUs, so this gives the default. Keep the value yourself.
  cudaLaunchAttributeValue: {to: "hipify::launch_attribute_value", support: launch_config.h}
  cudaGraphKernelNodeGetAttribute:
    calls:
      - params: [node, id, value]
        to: hipGraphKernelNodeGetAttribute($node, $id, (hipKernelNodeAttrValue*)$value)
  cudaGraphKernelNodeSetAttribute:
    calls:
      - params: [node, id, value]
        to: hipGraphKernelNodeSetAttribute($node, $id, (const hipKernelNodeAttrValue*)$value)
  cudaLaunchKernelEx: {to: "hipify::launch_kernel_ex", support: launch_config.h}
  cudaLaunchKernelExC: {to: "hipify::launch_kernel_ex_c", support: launch_config.h}
  cudaLaunchAttributeCooperative: {to: "hipify::launch_cooperative", support: launch_config.h}
  cudaLaunchAttributePriority: {to: "hipify::launch_priority", support: launch_config.h}
  cudaLaunchAttributeAccessPolicyWindow:
    {to: "hipify::launch_access_policy_window", support: launch_config.h}
  cudaLaunchAttributeProgrammaticStreamSerialization:
    to: hipify::launch_programmatic_serialization
    support: launch_config.h
    note: On AMD GPUs the kernel starts only after the one before it has ended.
  cudaGridDependencySynchronize:
    {to: "hipify::grid_dependency_synchronize", support: launch_config.h}
  cudaTriggerProgrammaticLaunchCompletion:
    {to: "hipify::trigger_launch_completion", support: launch_config.h}
  cudaLaunchAttributeClusterDimension: &clusters
    unsupported: >-
      AMD GPUs have no thread block clusters. Let blocks exchange data through global memory,
      in separate launches or a cooperative one.
  cudaLaunchAttributeClusterSchedulingPolicyPreference: *clusters
  cudaLaunchAttributePreferredClusterDimension: *clusters
  cudaFuncAttributeNonPortableClusterSizeAllowed: *clusters
  cudaDevAttrClusterLaunch: *clusters
  cudaOccupancyMaxActiveClusters: *clusters
  cudaOccupancyMaxPotentialClusterSize: *clusters

  cudaGraphicsSubResourceGetMappedArray:
    to: hipGraphicsSubResourceGetMappedArray
    warning: On AMD GPUs the array index can only be 0. Check the argument.
    calls:
      - params: [array, resource, index, level]
        when: {index: ["0"]}
        to: hipGraphicsSubResourceGetMappedArray($array, $resource, $index, $level)

  # Hints that change no result.
  cudaGraphicsResourceSetMapFlags:
    to: hipify::set_map_flags
    support: hints.h
    note: &hint This hint has no effect on AMD GPUs.
  cudaCtxResetPersistingL2Cache: {to: "hipify::reset_persisting_l2", support: hints.h, note: *hint}
  cudaStreamSetAttribute: {to: "hipify::set_stream_attribute", support: hints.h, note: *hint}
  cudaStreamAttrID: hipKernelNodeAttrID
  cudaStreamAttrValue: {to: "hipify::launch_attribute_value", support: launch_config.h}
  cudaStreamAttributeAccessPolicyWindow: hipKernelNodeAttributeAccessPolicyWindow
  cudaStreamAttributePriority: hipKernelNodeAttributePriority
  cudaDeviceSetLimit:
    to: hipDeviceSetLimit
    calls:
      - params: [limit, value]
        when: {limit: [cudaLimitPersistingL2CacheSize]}
        to: hipify::set_persisting_l2_size($value)
        support: hints.h
        note: *hint

  # Statuses that ROCm never returns, so that code which tests for them still compiles.
  cudaErrorDevicesUnavailable: &never
    to: hipify::status::devices_unavailable
    support: statuses.h
    note: ROCm never returns this status, so a test for it is always false.
  cudaErrorStubLibrary: {<<: *never, to: "hipify::status::stub_library"}
  cudaErrorCallRequiresNewerDriver: {<<: *never, to: "hipify::status::call_requires_newer_driver"}
  cudaErrorUnsupportedPtxVersion: {<<: *never, to: "hipify::status::unsupported_ptx_version"}
  cudaErrorJitCompilerNotFound: {<<: *never, to: "hipify::status::jit_compiler_not_found"}
  cudaErrorHardwareStackError: {<<: *never, to: "hipify::status::hardware_stack_error"}
  cudaErrorIllegalInstruction: {<<: *never, to: "hipify::status::illegal_instruction"}
  cudaErrorMisalignedAddress: {<<: *never, to: "hipify::status::misaligned_address"}
  cudaErrorInvalidAddressSpace: {<<: *never, to: "hipify::status::invalid_address_space"}
  cudaErrorInvalidPc: {<<: *never, to: "hipify::status::invalid_pc"}
  cudaErrorTooManyPeers: {<<: *never, to: "hipify::status::too_many_peers"}
  cudaErrorNotPermitted: {<<: *never, to: "hipify::status::not_permitted"}
  cudaErrorSystemNotReady: {<<: *never, to: "hipify::status::system_not_ready"}
  cudaErrorSystemDriverMismatch: {<<: *never, to: "hipify::status::system_driver_mismatch"}
  cudaErrorCompatNotSupportedOnDevice: {<<: *never, to: "hipify::status::compat_not_supported_on_device"}
  cudaErrorTimeout: {<<: *never, to: "hipify::status::timeout"}

  # What HIP lacks, and the way round it.
  cudaGraphConditionalHandle: &conditional
    unsupported: >-
      HIP's graphs have no conditional nodes. Copy the condition to the host, and choose or repeat
      the graph launch there.
  cudaGraphConditionalHandleCreate: *conditional
  cudaGraphSetConditional: *conditional
  cudaGraphNodeTypeConditional: *conditional
  cudaGraphCondAssignDefault: *conditional
  cudaGraphCondTypeIf: *conditional
  cudaGraphCondTypeSwitch: *conditional
  cudaGraphCondTypeWhile: *conditional
  cudaLimitDevRuntimePendingLaunchCount: &dynamic_parallelism
    unsupported: A HIP kernel cannot launch kernels. Launch them from the host.
  cudaLimitDevRuntimeSyncDepth: *dynamic_parallelism
  cudaStreamTailLaunch: *dynamic_parallelism
  cudaStreamFireAndForget: *dynamic_parallelism
  cudaGetParameterBuffer: *dynamic_parallelism
  cudaLaunchDevice: *dynamic_parallelism
  cudaGetDriverEntryPoint: &entry_point
    unsupported: HIP has one library for runtime and driver calls. Call the function directly.
  cudaGetDriverEntryPointByVersion: *entry_point
  cudaOccupancyAvailableDynamicSMemPerBlock:
    before: "7.2"
    unsupported: >-
      Search for the largest size at which hipOccupancyMaxActiveBlocksPerMultiprocessor still gives
      the blocks that you want.
  cudaOccMaxActiveBlocksPerMultiprocessor: {unsupported: *occupancy}
  cudaOccMaxPotentialOccupancyBlockSize: {unsupported: *occupancy}
  cudaDeviceGetTexture1DLinearMaxWidth:
    before: "7.2"
    unsupported: Read maxTexture1DLinear from hipDeviceProp_t.
  cudaDevAttrMaxTexture2DLinearPitch: &texture_limit
    unsupported: HIP has no attribute for this dimension. Read it from the array in hipDeviceProp_t.
  cudaDevAttrMaxSurface2DHeight: *texture_limit
  cudaDevAttrMaxSurface2DLayeredHeight: *texture_limit
  cudaDevAttrMaxSurface3DDepth: *texture_limit
  cudaDevAttrMaxSurface3DHeight: *texture_limit
  cudaDevAttrMaxTexture1DLayeredLayers: *texture_limit
  cudaDevAttrMaxTexture2DGatherHeight: *texture_limit
  cudaDevAttrMaxTexture2DLayeredHeight: *texture_limit
  cudaDevAttrMaxTexture2DLayeredLayers: *texture_limit
  cudaDevAttrMaxTexture2DLinearHeight: *texture_limit
  cudaDevAttrMaxTexture2DMipmappedHeight: *texture_limit
  cudaDevAttrMaxTexture3DDepthAlt: *texture_limit
  cudaDevAttrMaxTexture3DHeightAlt: *texture_limit
  cudaGLMapBufferObject: &old_gl
    unsupported: >-
      HIP has only the newer OpenGL calls. Use hipGraphicsGLRegisterBuffer and
      hipGraphicsMapResources.
  cudaGLUnmapBufferObject: *old_gl
  cudaGLRegisterBufferObject: *old_gl
  cudaGLUnregisterBufferObject: *old_gl
  cudaGetTextureAlignmentOffset:
    calls:
      - params: [offset, texture]
        to: hipGetTextureAlignmentOffset($offset, hipify::texture_address($texture))
        support: symbol_address.h
  cudaDevAttrGpuOverlap:
    to: hipDeviceAttributeDeviceOverlap
    note: &not_on_nvidia >-
      An AMD build needs nothing. Older releases of HIP's NVIDIA platform refuse it at run time:
      if you build there, check the status, or ask CUDA under `#ifdef __HIP_PLATFORM_NVIDIA__`.
  cudaDevAttrLocalL1CacheSupported:
    {to: hipDeviceAttributeLocalL1CacheSupported, note: *not_on_nvidia}
  cudaDevAttrMaxPersistingL2CacheSize:
    {to: hipDeviceAttributePersistingL2CacheMaxSize, note: *not_on_nvidia}
  cudaDevAttrMaxRegistersPerMultiprocessor:
    {to: hipDeviceAttributeMaxRegistersPerMultiprocessor, note: *not_on_nvidia}
  cudaDevAttrMaxSharedMemoryPerBlockOptin:
    {to: hipDeviceAttributeSharedMemPerBlockOptin, note: *not_on_nvidia}
  cudaDevAttrMaxSurface1DWidth: {to: hipDeviceAttributeMaxSurface1D, note: *not_on_nvidia}
  cudaDevAttrMaxTexture1DLinearWidth:
    {to: hipDeviceAttributeMaxTexture1DLinear, note: *not_on_nvidia}
  cudaDevAttrMaxTexture1DMipmappedWidth:
    {to: hipDeviceAttributeMaxTexture1DMipmap, note: *not_on_nvidia}
  cudaDevAttrMaxTextureCubemapWidth:
    {to: hipDeviceAttributeMaxTextureCubemap, note: *not_on_nvidia}
  cudaDevAttrMemoryPoolSupportedHandleTypes:
    {to: hipDeviceAttributeMemoryPoolSupportedHandleTypes, note: *not_on_nvidia}
  cudaDevAttrPciDomainId: {to: hipDeviceAttributePciDomainID, note: *not_on_nvidia}
