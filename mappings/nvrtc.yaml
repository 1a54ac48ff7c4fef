version: 1
library: nvrtc
advice: hipRTC has no counterpart. Compile with hiprtcCompileProgram, and load what hiprtcGetCode gives.

headers:
  nvrtc.h: hip/hiprtc.h
  nvJitLink.h: {unsupported: Link bitcode with hiprtcLinkCreate and hiprtcLinkComplete.}
  nvPTXCompiler.h: &nvidia_code
    unsupported: It makes code for NVIDIA GPUs. Generate HIP source and compile it with hipRTC.
  nvvm.h: *nvidia_code
  nvFatbin.h: *nvidia_code

names:
  nvrtcGetLTOIR: &bitcode
    unsupported: >-
      Compile with -fgpu-rdc, read the result with hiprtcGetBitcode and hiprtcGetBitcodeSize, and
      link it with hiprtcLinkAddData.
  nvrtcGetLTOIRSize: *bitcode
  nvrtcGetNVVM: *bitcode
  nvrtcGetNVVMSize: *bitcode
  nvrtcGetNumSupportedArchs: &architectures
    unsupported: Compile for the gcnArchName of the device's hipDeviceProp_t.
  nvrtcGetSupportedArchs: *architectures
