# Written by `python -m devtools.tablegen tables` from the CUDA and ROCm headers. Do not edit:
# a row of the same name in ../nccl.yaml replaces the row here.
version: 1
library: nccl
names:
  NCCL_COMM_NULL: {to: NCCL_COMM_NULL, since: "7.2"}
  NCCL_CONFIG_INITIALIZER: {to: NCCL_CONFIG_INITIALIZER, since: "7.2"}
  NCCL_CONFIG_UNDEF_INT: {to: NCCL_CONFIG_UNDEF_INT, since: "7.2"}
  NCCL_CONFIG_UNDEF_PTR: {to: NCCL_CONFIG_UNDEF_PTR, since: "7.2"}
  NCCL_CTA_POLICY_DEFAULT: {to: NCCL_CTA_POLICY_DEFAULT, since: "7.2"}
  NCCL_CTA_POLICY_EFFICIENCY: {to: NCCL_CTA_POLICY_EFFICIENCY, since: "7.2"}
  NCCL_MAJOR: NCCL_MAJOR
  NCCL_MINOR: NCCL_MINOR
  NCCL_PATCH: NCCL_PATCH
  NCCL_SHRINK_ABORT: {to: NCCL_SHRINK_ABORT, since: "7.2"}
  NCCL_SHRINK_DEFAULT: {to: NCCL_SHRINK_DEFAULT, since: "7.2"}
  NCCL_SIM_INFO_INITIALIZER: {to: NCCL_SIM_INFO_INITIALIZER, since: "7.2"}
  NCCL_SPLIT_NOCOLOR: {to: NCCL_SPLIT_NOCOLOR, since: "7.2"}
  NCCL_SUFFIX: NCCL_SUFFIX
  NCCL_UNDEF_FLOAT: {to: NCCL_UNDEF_FLOAT, since: "7.2"}
  NCCL_UNIQUE_ID_BYTES: NCCL_UNIQUE_ID_BYTES
  NCCL_VERSION: NCCL_VERSION
  NCCL_VERSION_CODE: NCCL_VERSION_CODE
  NCCL_WIN_COLL_SYMMETRIC: {to: NCCL_WIN_COLL_SYMMETRIC, since: "7.2"}
  NCCL_WIN_DEFAULT: {to: NCCL_WIN_DEFAULT, since: "7.2"}
  ncclAllGather: ncclAllGather
  ncclAllReduce: ncclAllReduce
  ncclAvg: ncclAvg
  ncclBcast: ncclBcast
  ncclBfloat16: ncclBfloat16
  ncclBroadcast: ncclBroadcast
  ncclChar: ncclChar
  ncclComm: ncclComm
  ncclCommAbort: ncclCommAbort
  ncclCommCount: ncclCommCount
  ncclCommCuDevice: ncclCommCuDevice
  ncclCommDeregister: {to: ncclCommDeregister, since: "7.2"}
  ncclCommDestroy: ncclCommDestroy
  ncclCommFinalize: {to: ncclCommFinalize, since: "7.2"}
  ncclCommGetAsyncError: ncclCommGetAsyncError
  ncclCommInitAll: ncclCommInitAll
  ncclCommInitRank: ncclCommInitRank
  ncclCommInitRankConfig: {to: ncclCommInitRankConfig, since: "7.2"}
  ncclCommInitRankScalable: {to: ncclCommInitRankScalable, since: "7.2"}
  ncclCommRegister: {to: ncclCommRegister, since: "7.2"}
  ncclCommShrink: {to: ncclCommShrink, since: "7.2"}
  ncclCommSplit: {to: ncclCommSplit, since: "7.2"}
  ncclCommUserRank: ncclCommUserRank
  ncclCommWindowDeregister: {to: ncclCommWindowDeregister, since: "7.2"}
  ncclCommWindowRegister: {to: ncclCommWindowRegister, since: "7.2"}
  ncclComm_t: ncclComm_t
  ncclConfig_t: {to: ncclConfig_t, since: "7.2"}
  ncclConfig_v21700: null
  ncclConfig_v22700: {to: ncclConfig_v22700, since: "7.2"}
  ncclDataType_t: ncclDataType_t
  ncclDouble: ncclDouble
  ncclFloat: ncclFloat
  ncclFloat16: ncclFloat16
  ncclFloat32: ncclFloat32
  ncclFloat64: ncclFloat64
  ncclFloat8e4m3: {to: ncclFloat8e4m3, since: "7.2"}
  ncclFloat8e5m2: {to: ncclFloat8e5m2, since: "7.2"}
  ncclGetErrorString: ncclGetErrorString
  ncclGetLastError: ncclGetLastError
  ncclGetUniqueId: ncclGetUniqueId
  ncclGetVersion: ncclGetVersion
  ncclGroupEnd: ncclGroupEnd
  ncclGroupSimulateEnd: {to: ncclGroupSimulateEnd, since: "7.2"}
  ncclGroupStart: ncclGroupStart
  ncclHalf: ncclHalf
  ncclInProgress: {to: ncclInProgress, since: "7.2"}
  ncclInt: ncclInt
  ncclInt32: ncclInt32
  ncclInt64: ncclInt64
  ncclInt8: ncclInt8
  ncclInternalError: ncclInternalError
  ncclInvalidArgument: ncclInvalidArgument
  ncclInvalidUsage: ncclInvalidUsage
  ncclMax: ncclMax
  ncclMaxRedOp: ncclMaxRedOp
  ncclMemAlloc: {to: ncclMemAlloc, since: "7.2"}
  ncclMemFree: {to: ncclMemFree, since: "7.2"}
  ncclMin: ncclMin
  ncclNumOps: ncclNumOps
  ncclNumOps_dummy: ncclNumOps_dummy
  ncclNumResults: ncclNumResults
  ncclNumTypes: ncclNumTypes
  ncclProd: ncclProd
  ncclRecv: ncclRecv
  ncclRedOpCreatePreMulSum: ncclRedOpCreatePreMulSum
  ncclRedOpDestroy: ncclRedOpDestroy
  ncclRedOp_dummy_t: ncclRedOp_dummy_t
  ncclRedOp_t: ncclRedOp_t
  ncclReduce: ncclReduce
  ncclReduceScatter: ncclReduceScatter
  ncclRemoteError: ncclRemoteError
  ncclResetDebugInit: {to: ncclResetDebugInit, since: "7.2"}
  ncclResult_t: ncclResult_t
  ncclScalarDevice: ncclScalarDevice
  ncclScalarHostImmediate: ncclScalarHostImmediate
  ncclScalarResidence_t: ncclScalarResidence_t
  ncclSend: ncclSend
  ncclSimInfo_t: {to: ncclSimInfo_t, since: "7.2"}
  ncclSimInfo_v22200: {to: ncclSimInfo_v22200, since: "7.2"}
  ncclSuccess: ncclSuccess
  ncclSum: ncclSum
  ncclSystemError: ncclSystemError
  ncclUint32: ncclUint32
  ncclUint64: ncclUint64
  ncclUint8: ncclUint8
  ncclUnhandledCudaError: ncclUnhandledCudaError
  ncclUniqueId: ncclUniqueId
  ncclWindow: {to: ncclWindow, since: "7.2"}
  ncclWindow_t: {to: ncclWindow_t, since: "7.2"}
  pncclAllGather: pncclAllGather
  pncclAllReduce: pncclAllReduce
  pncclBcast: pncclBcast
  pncclBroadcast: pncclBroadcast
  pncclCommAbort: pncclCommAbort
  pncclCommCount: pncclCommCount
  pncclCommCuDevice: pncclCommCuDevice
  pncclCommDeregister: {to: pncclCommDeregister, since: "7.2"}
  pncclCommDestroy: pncclCommDestroy
  pncclCommFinalize: {to: pncclCommFinalize, since: "7.2"}
  pncclCommGetAsyncError: pncclCommGetAsyncError
  pncclCommInitAll: pncclCommInitAll
  pncclCommInitRank: pncclCommInitRank
  pncclCommInitRankConfig: {to: pncclCommInitRankConfig, since: "7.2"}
  pncclCommInitRankScalable: {to: pncclCommInitRankScalable, since: "7.2"}
  pncclCommRegister: {to: pncclCommRegister, since: "7.2"}
  pncclCommShrink: {to: pncclCommShrink, since: "7.2"}
  pncclCommSplit: {to: pncclCommSplit, since: "7.2"}
  pncclCommUserRank: pncclCommUserRank
  pncclCommWindowDeregister: {to: pncclCommWindowDeregister, since: "7.2"}
  pncclCommWindowRegister: {to: pncclCommWindowRegister, since: "7.2"}
  pncclGetErrorString: pncclGetErrorString
  pncclGetLastError: {to: pncclGetLastError, since: "7.2"}
  pncclGetUniqueId: pncclGetUniqueId
  pncclGetVersion: pncclGetVersion
  pncclGroupEnd: pncclGroupEnd
  pncclGroupSimulateEnd: {to: pncclGroupSimulateEnd, since: "7.2"}
  pncclGroupStart: pncclGroupStart
  pncclMemAlloc: {to: pncclMemAlloc, since: "7.2"}
  pncclMemFree: {to: pncclMemFree, since: "7.2"}
  pncclRecv: pncclRecv
  pncclRedOpCreatePreMulSum: pncclRedOpCreatePreMulSum
  pncclRedOpDestroy: pncclRedOpDestroy
  pncclReduce: pncclReduce
  pncclReduceScatter: pncclReduceScatter
  pncclResetDebugInit: {to: pncclResetDebugInit, since: "7.2"}
  pncclSend: pncclSend
