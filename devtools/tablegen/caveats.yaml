# Warnings for every row that leads to one of these ROCm names. They come from reading the source
# of ROCm's runtime (ROCm/clr) and its libraries, where a header does not tell the difference.

- warning: ""  # The header's words are not about the name, or the runtime accepts the hint.
  names: hipErrorNotSupported hipDeviceSetCacheConfig

- warning: "{name} always returns an error on AMD GPUs. Remove the call, or ignore its result."
  names: >-
    hipCtxGetApiVersion hipCtxGetFlags hipDevicePrimaryCtxSetFlags hipSetValidDevices
    hipTexRefGetMipmapFilterMode hipTexRefGetMipmapLevelBias hipTexRefGetMipmapLevelClamp

- warning: >-
    {name} returns hipErrorNotSupported on AMD GPUs. Ignore its result, and mark the region for
    rocprof with roctxRangePush and roctxRangePop.
  names: hipProfilerStart hipProfilerStop

- warning: ROCm's runtime may refuse to report {name}. Read the limit from hipDeviceProp_t.
  names: >-
    hipDeviceAttributeMaxSurface2D hipDeviceAttributeMaxSurface3D hipDeviceAttributeMaxTexture3DAlt
    hipDeviceAttributeMaxTexture1DLayered hipDeviceAttributeMaxTexture2DGather
    hipDeviceAttributeMaxTexture2DLayered hipDeviceAttributeMaxTexture2DLinear
    hipDeviceAttributeMaxTexture2DMipmap hipDeviceAttributeMaxTextureCubemapLayered

- warning: >-
    On AMD GPUs this is the gfx number, such as 9.4 for gfx942, and says nothing about NVIDIA
    features. Check each comparison that uses it.
  names: >-
    hipDeviceAttributeComputeCapabilityMajor hipDeviceAttributeComputeCapabilityMinor
    hipDeviceComputeCapability

- warning: >-
    {name} gives ROCm's version, such as 60443482 for 6.4. Check the code that compares or
    takes apart the number.
  names: hipDriverGetVersion hipRuntimeGetVersion

- warning: "{name} gives the version of ROCm's library. Check the code that compares the number."
  names: >-
    hiprtcVersion hiprandGetVersion hipfftGetVersion hipsparseGetVersion

- warning: >-
    {name} takes an AMD code object, not PTX, a cubin or a fatbin. Build the module with
    `hipcc --genco`, or with hipRTC.
  names: >-
    hipModuleLoad hipModuleLoadData hipModuleLoadDataEx hipModuleLoadFatBinary hipLinkAddData
    hipLinkAddFile hipLibraryLoadData hipLibraryLoadFromFile

- warning: >-
    {name} looks up HIP's names and versions, and strings are not translated. Check the name and
    the version that you pass.
  names: hipGetProcAddress

- warning: "{name} is about a binary code object, not PTX text or a cubin. Do not print or parse it."
  names: hiprtcGetCode

- warning: >-
    hipRAND gives other numbers than cuRAND for the same seed, from the same distributions.
    Renew any stored reference output.
  names: hiprandCreateGenerator hiprandCreateGeneratorHost hiprand_init

- warning: >-
    hipSOLVER does not fill in the residual norms, h_R_nrmF, on AMD GPUs. Compute them yourself if
    you need them.
  names: >-
    hipsolverDnSgesvdaStridedBatched hipsolverDnDgesvdaStridedBatched
    hipsolverDnCgesvdaStridedBatched hipsolverDnZgesvdaStridedBatched

- warning: hipSOLVER always sorts the singular values on AMD GPUs. Do not rely on their being unsorted.
  names: hipsolverDnXgesvdjSetSortEig

- warning: On AMD GPUs {name} takes only 0 as the array index. Check the argument.
  names: hipGraphicsSubResourceGetMappedArray

- warning: >-
    ROCm's conversions to 4-bit and 6-bit floats ignore this mode, and round to the nearest. Round
    the value yourself first.
  names: hipRoundZero hipRoundPosInf hipRoundMinInf
