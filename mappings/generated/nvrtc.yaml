# Written by `python -m devtools.tablegen tables` from the CUDA and ROCm headers. Do not edit:
# a row of the same name in ../nvrtc.yaml replaces the row here.
version: 1
library: nvrtc
names:
  NVRTC_ERROR_BUILTIN_OPERATION_FAILURE: HIPRTC_ERROR_BUILTIN_OPERATION_FAILURE
  NVRTC_ERROR_CANCELLED: null
  NVRTC_ERROR_COMPILATION: HIPRTC_ERROR_COMPILATION
  NVRTC_ERROR_INTERNAL_ERROR: HIPRTC_ERROR_INTERNAL_ERROR
  NVRTC_ERROR_INVALID_INPUT: HIPRTC_ERROR_INVALID_INPUT
  NVRTC_ERROR_INVALID_OPTION: HIPRTC_ERROR_INVALID_OPTION
  NVRTC_ERROR_INVALID_PROGRAM: HIPRTC_ERROR_INVALID_PROGRAM
  NVRTC_ERROR_NAME_EXPRESSION_NOT_VALID: HIPRTC_ERROR_NAME_EXPRESSION_NOT_VALID
  NVRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION: HIPRTC_ERROR_NO_LOWERED_NAMES_BEFORE_COMPILATION
  NVRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION: HIPRTC_ERROR_NO_NAME_EXPRESSIONS_AFTER_COMPILATION
  NVRTC_ERROR_NO_PCH_CREATE_ATTEMPTED: null
  NVRTC_ERROR_OUT_OF_MEMORY: HIPRTC_ERROR_OUT_OF_MEMORY
  NVRTC_ERROR_PCH_CREATE: null
  NVRTC_ERROR_PCH_CREATE_HEAP_EXHAUSTED: null
  NVRTC_ERROR_PROGRAM_CREATION_FAILURE: HIPRTC_ERROR_PROGRAM_CREATION_FAILURE
  NVRTC_ERROR_TIME_FILE_WRITE_FAILED: null
  NVRTC_ERROR_TIME_TRACE_FILE_WRITE_FAILED: null
  NVRTC_SUCCESS: HIPRTC_SUCCESS
  _nvrtcProgram: _hiprtcProgram
  nvrtcAddNameExpression: hiprtcAddNameExpression
  nvrtcCompileProgram:
    calls:
      - {params: [prog, numOptions, options], to: "hiprtcCompileProgram($prog, $numOptions, (const char**)$options)"}
  nvrtcCreateProgram:
    calls:
      - {params: [prog, src, name, numHeaders, headers, includeNames], to: "hiprtcCreateProgram($prog, $src, $name, $numHeaders, (const char**)$headers, (const char**)$includeNames)"}
  nvrtcDestroyProgram: hiprtcDestroyProgram
  nvrtcGetCUBIN: {to: hiprtcGetCode, warning: "hiprtcGetCode is about a binary code object, not PTX text or a cubin. Do not print or parse it."}
  nvrtcGetCUBINSize: hiprtcGetCodeSize
  nvrtcGetErrorString: hiprtcGetErrorString
  nvrtcGetLTOIR: null
  nvrtcGetLTOIRSize: null
  nvrtcGetLoweredName: hiprtcGetLoweredName
  nvrtcGetNVVM: null
  nvrtcGetNVVMSize: null
  nvrtcGetNumSupportedArchs: null
  nvrtcGetOptiXIR: null
  nvrtcGetOptiXIRSize: null
  nvrtcGetPCHCreateStatus: null
  nvrtcGetPCHHeapSize: null
  nvrtcGetPCHHeapSizeRequired: null
  nvrtcGetPTX: {to: hiprtcGetCode, warning: "hiprtcGetCode is about a binary code object, not PTX text or a cubin. Do not print or parse it."}
  nvrtcGetPTXSize: hiprtcGetCodeSize
  nvrtcGetProgramLog: hiprtcGetProgramLog
  nvrtcGetProgramLogSize: hiprtcGetProgramLogSize
  nvrtcGetSupportedArchs: null
  nvrtcProgram: hiprtcProgram
  nvrtcResult: hiprtcResult
  nvrtcSetFlowCallback: null
  nvrtcSetPCHHeapSize: null
  nvrtcVersion: {to: hiprtcVersion, warning: "hiprtcVersion gives the version of ROCm's library. Check the code that compares the number."}
