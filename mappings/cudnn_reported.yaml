# The parts of cuDNN that are reported, each with its next step.
version: 1
library: cudnn
advice: >-
  MIOpen's classic API has no counterpart. Build the operation from cuDNN's classic tensor,
  convolution and normalisation calls, which are translated, or keep the code for NVIDIA under
  `#ifndef __HIP_PLATFORM_AMD__`.

names:
  # Versions and diagnostics.
  CUDNN_MAJOR: &version
    unsupported: >-
      MIOpen's release numbers are unrelated to cuDNN's. Print those of miopenGetVersion(&major,
      &minor, &patch), and remove tests of the version.
  CUDNN_MINOR: *version
  CUDNN_PATCHLEVEL: *version
  CUDNN_VERSION: *version
  cudnnGetProperty: *version
  cudnnGetVersion: *version
  cudnnAdvInferVersionCheck: &remove
    unsupported: MIOpen has no such check. Remove the call; its other calls return their own errors.
  cudnnAdvTrainVersionCheck: *remove
  cudnnAdvVersionCheck: *remove
  cudnnCnnInferVersionCheck: *remove
  cudnnCnnTrainVersionCheck: *remove
  cudnnCnnVersionCheck: *remove
  cudnnGetCudartVersion: *remove
  cudnnGetMaxDeviceVersion: *remove
  cudnnGraphVersionCheck: *remove
  cudnnOpsInferVersionCheck: *remove
  cudnnOpsTrainVersionCheck: *remove
  cudnnOpsVersionCheck: *remove
  cudnnQueryRuntimeError: *remove
  cudnnGetCallback: &logging
    unsupported: >-
      MIOpen writes its messages to standard error. Remove the call, and set MIOPEN_LOG_LEVEL for
      more detail.
  cudnnGetLastErrorString: *logging
  cudnnSetCallback: *logging
  CUDNN_STATUS_ARCH_MISMATCH: &status
    unsupported: >-
      MIOpen has no such status. Compare with miopenStatusSuccess, and print other values with
      miopenGetErrorString.
  CUDNN_STATUS_BAD_PARAM_ATTRIBUTE_TYPE: *status
  CUDNN_STATUS_BAD_PARAM_CUDA_GRAPH_MISMATCH: *status
  CUDNN_STATUS_BAD_PARAM_DESCRIPTOR_TYPE: *status
  CUDNN_STATUS_BAD_PARAM_DUPLICATED_ENTRIES: *status
  CUDNN_STATUS_BAD_PARAM_MISALIGNED_POINTER: *status
  CUDNN_STATUS_BAD_PARAM_NOT_FINALIZED: *status
  CUDNN_STATUS_BAD_PARAM_NULL_POINTER: *status
  CUDNN_STATUS_BAD_PARAM_OUT_OF_BOUND: *status
  CUDNN_STATUS_BAD_PARAM_SHAPE_MISMATCH: *status
  CUDNN_STATUS_BAD_PARAM_SIZE_INSUFFICIENT: *status
  CUDNN_STATUS_BAD_PARAM_STREAM_MISMATCH: *status
  CUDNN_STATUS_CATEGORY: *status
  CUDNN_STATUS_DEPRECATED: *status
  CUDNN_STATUS_EXECUTION_FAILED_CUBLAS: *status
  CUDNN_STATUS_EXECUTION_FAILED_CUDART: *status
  CUDNN_STATUS_EXECUTION_FAILED_CUDA_DRIVER: *status
  CUDNN_STATUS_EXECUTION_FAILED_CURAND: *status
  CUDNN_STATUS_FULL_ERROR_CODE: *status
  CUDNN_STATUS_INTERNAL_ERROR_BAD_LAUNCH_PARAM: *status
  CUDNN_STATUS_INTERNAL_ERROR_COMPILATION_FAILED: *status
  CUDNN_STATUS_INTERNAL_ERROR_DEVICE_ALLOCATION_FAILED: *status
  CUDNN_STATUS_INTERNAL_ERROR_TEXTURE_CREATION_FAILED: *status
  CUDNN_STATUS_INTERNAL_ERROR_UNEXPECTED_VALUE: *status
  CUDNN_STATUS_LICENSE_ERROR: *status
  CUDNN_STATUS_MAPPING_ERROR: *status
  CUDNN_STATUS_NOT_SUPPORTED_ARCH_MISMATCH: *status
  CUDNN_STATUS_NOT_SUPPORTED_BAD_LAUNCH_PARAM: *status
  CUDNN_STATUS_NOT_SUPPORTED_CUDA_GRAPH_NATIVE_API: *status
  CUDNN_STATUS_NOT_SUPPORTED_DATA_TYPE: *status
  CUDNN_STATUS_NOT_SUPPORTED_GRAPH_PATTERN: *status
  CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDART: *status
  CUDNN_STATUS_NOT_SUPPORTED_INCOMPATIBLE_CUDA_DRIVER: *status
  CUDNN_STATUS_NOT_SUPPORTED_LAYOUT: *status
  CUDNN_STATUS_NOT_SUPPORTED_PADDING: *status
  CUDNN_STATUS_NOT_SUPPORTED_RUNTIME_PREREQUISITE_MISSING: *status
  CUDNN_STATUS_NOT_SUPPORTED_SHAPE: *status
  CUDNN_STATUS_NOT_SUPPORTED_SHARED_MEMORY_INSUFFICIENT: *status
  CUDNN_STATUS_NOT_SUPPORTED_SUBLIBRARY_UNAVAILABLE: *status
  CUDNN_STATUS_RUNTIME_FP_OVERFLOW: *status
  CUDNN_STATUS_RUNTIME_IN_PROGRESS: *status
  CUDNN_STATUS_RUNTIME_PREREQUISITE_MISSING: *status
  CUDNN_STATUS_SERIALIZATION_VERSION_MISMATCH: *status
  CUDNN_STATUS_SPECIFIC_ERROR: *status
  CUDNN_STATUS_SUBLIBRARY_LOADING_FAILED: *status

  # Values that MIOpen's classic API lacks.
  CUDNN_DATA_FP8_E4M3: &fp8
    unsupported: >-
      MIOpen's 8-bit floats may use the FNUZ encodings, which read the same bytes as other numbers.
      Convert the data to half, or to the encoding of your GPU.
  CUDNN_DATA_FP8_E5M2: *fp8
  CUDNN_DATA_BOOLEAN: &type
    unsupported: MIOpen has no such element type. Convert the tensor to float, half or int8.
  CUDNN_DATA_FAST_FLOAT_FOR_FP8: *type
  CUDNN_DATA_FP4_E2M1: *type
  CUDNN_DATA_FP8_E8M0: *type
  CUDNN_DATA_INT4: *type
  CUDNN_DATA_INT8x32: *type
  CUDNN_DATA_INT8x4: *type
  CUDNN_DATA_UINT32: *type
  CUDNN_DATA_UINT4: *type
  CUDNN_DATA_UINT8: *type
  CUDNN_DATA_UINT8x4: *type
  CUDNN_TENSOR_NCHW_VECT_C: &vector
    unsupported: >-
      Vectorised int8 layouts are not translated. Use CUDNN_TENSOR_NCHW or CUDNN_TENSOR_NHWC, which
      need no reordering.
  cudnnReorderFilterAndBias: *vector
  cudnnSetConvolutionReorderType: *vector
  cudnnGetConvolutionReorderType: *vector
  CUDNN_ACTIVATION_SWISH: &kernel
    unsupported: MIOpen lacks this element-wise function. Write it as a small kernel.
  CUDNN_OP_TENSOR_NOT: *kernel
  CUDNN_OP_TENSOR_SQRT: *kernel
  cudnnGetActivationDescriptorSwishBeta: *kernel
  cudnnSetActivationDescriptorSwishBeta: *kernel
  CUDNN_REDUCE_TENSOR_MUL_NO_ZEROS:
    unsupported: >-
      MIOpen lacks this reduction. Replace zeros by ones, then use CUDNN_REDUCE_TENSOR_MUL.
  cudnnPaddingMode_t:
    unsupported: >-
      It says what fills the padding, whereas miopenPaddingMode_t says how wide it is. Pad the
      tensor in a kernel of your own.

  # Operations that MIOpen lacks.
  cudnnCreateTensorTransformDescriptor: &transform
    unsupported: >-
      MIOpen does not pad or fold tensors. Change layouts with cudnnTransformTensor, which is
      translated, and pad by giving it the strides of a larger buffer.
  cudnnDestroyTensorTransformDescriptor: *transform
  cudnnGetFoldedConvBackwardDataDescriptors: *transform
  cudnnGetTensorTransformDescriptor: *transform
  cudnnInitTransformDest: *transform
  cudnnSetTensorTransformDescriptor: *transform
  cudnnTransformFilter: *transform
  cudnnTransformTensorEx: *transform
  cudnnCreateSpatialTransformerDescriptor: &sampler
    unsupported: >-
      MIOpen has no spatial transformer. Write the affine grid and the bilinear sampling as kernels.
  cudnnDestroySpatialTransformerDescriptor: *sampler
  cudnnSetSpatialTransformerNdDescriptor: *sampler
  cudnnSpatialTfGridGeneratorBackward: *sampler
  cudnnSpatialTfGridGeneratorForward: *sampler
  cudnnSpatialTfSamplerBackward: *sampler
  cudnnSpatialTfSamplerForward: *sampler
  cudnnDivisiveNormalizationBackward: &divisive
    unsupported: >-
      MIOpen's miopenLRNWithinChannel subtracts no means. Use it if you pass none, and otherwise
      write a kernel.
  cudnnDivisiveNormalizationForward: *divisive
  cudnnIm2Col:
    unsupported: MIOpen does not expose this step. Call the convolution itself, or write a kernel.
  cudnnDeriveNormTensorDescriptor: &normalization
    unsupported: >-
      It is batch normalisation under another name. Use the cudnnBatchNormalization calls, which are
      translated.
  cudnnGetNormalizationBackwardWorkspaceSize: *normalization
  cudnnGetNormalizationForwardTrainingWorkspaceSize: *normalization
  cudnnGetNormalizationTrainingReserveSpaceSize: *normalization
  cudnnNormalizationBackward: *normalization
  cudnnNormalizationForwardInference: *normalization
  cudnnNormalizationForwardTraining: *normalization
  cudnnCreateFusedOpsConstParamPack: &fused
    unsupported: >-
      MIOpen fuses other patterns, through miopenCreateFusionPlan. Use that, or call the
      convolution, normalisation and activation one by one.
  cudnnCreateFusedOpsPlan: *fused
  cudnnCreateFusedOpsVariantParamPack: *fused
  cudnnDestroyFusedOpsConstParamPack: *fused
  cudnnDestroyFusedOpsPlan: *fused
  cudnnDestroyFusedOpsVariantParamPack: *fused
  cudnnFusedOpsExecute: *fused
  cudnnGetFusedOpsConstParamPackAttribute: *fused
  cudnnGetFusedOpsVariantParamPackAttribute: *fused
  cudnnMakeFusedOpsPlan: *fused
  cudnnSetFusedOpsConstParamPackAttribute: *fused
  cudnnSetFusedOpsVariantParamPackAttribute: *fused

  # Removed in cuDNN 8, so they are not among the generated names.
  cudnnGetConvolutionForwardAlgorithm: &preference
    unsupported: >-
      It was removed in cuDNN 8. Call the _v7 form of the query, which is translated, and take the
      first result whose memory fits.
  cudnnGetConvolutionBackwardDataAlgorithm: *preference
  cudnnGetConvolutionBackwardFilterAlgorithm: *preference
  cudnnConvolutionFwdPreference_t: *preference
  cudnnConvolutionBwdDataPreference_t: *preference
  cudnnConvolutionBwdFilterPreference_t: *preference
  CUDNN_CONVOLUTION_FWD_NO_WORKSPACE: *preference
  CUDNN_CONVOLUTION_FWD_PREFER_FASTEST: *preference
  CUDNN_CONVOLUTION_FWD_SPECIFY_WORKSPACE_LIMIT: *preference
  CUDNN_CONVOLUTION_BWD_DATA_NO_WORKSPACE: *preference
  CUDNN_CONVOLUTION_BWD_DATA_PREFER_FASTEST: *preference
  CUDNN_CONVOLUTION_BWD_DATA_SPECIFY_WORKSPACE_LIMIT: *preference
  CUDNN_CONVOLUTION_BWD_FILTER_NO_WORKSPACE: *preference
  CUDNN_CONVOLUTION_BWD_FILTER_PREFER_FASTEST: *preference
  CUDNN_CONVOLUTION_BWD_FILTER_SPECIFY_WORKSPACE_LIMIT: *preference

  # Attention.
  CUDNN_ATTN_DISABLE_PROJ_BIASES: &attention
    unsupported: >-
      MIOpen has no attention layer with projections. Build it from hipBLAS products and a softmax,
      or use Composable Kernel's fused attention.
  CUDNN_ATTN_ENABLE_PROJ_BIASES: *attention
  CUDNN_ATTN_QUERYMAP_ALL_TO_ONE: *attention
  CUDNN_ATTN_QUERYMAP_ONE_TO_ONE: *attention
  CUDNN_ATTN_WKIND_COUNT: *attention
  CUDNN_MH_ATTN_K_BIASES: *attention
  CUDNN_MH_ATTN_K_WEIGHTS: *attention
  CUDNN_MH_ATTN_O_BIASES: *attention
  CUDNN_MH_ATTN_O_WEIGHTS: *attention
  CUDNN_MH_ATTN_Q_BIASES: *attention
  CUDNN_MH_ATTN_Q_WEIGHTS: *attention
  CUDNN_MH_ATTN_V_BIASES: *attention
  CUDNN_MH_ATTN_V_WEIGHTS: *attention
  CUDNN_SEQDATA_BATCH_DIM: *attention
  CUDNN_SEQDATA_BEAM_DIM: *attention
  CUDNN_SEQDATA_DIM_COUNT: *attention
  CUDNN_SEQDATA_TIME_DIM: *attention
  CUDNN_SEQDATA_VECT_DIM: *attention
  CUDNN_WGRAD_MODE_ADD: *attention
  CUDNN_WGRAD_MODE_SET: *attention
  cudnnAttnDescriptor_t: *attention
  cudnnAttnQueryMap_t: *attention
  cudnnAttnStruct: *attention
  cudnnCreateAttnDescriptor: *attention
  cudnnCreateSeqDataDescriptor: *attention
  cudnnDestroyAttnDescriptor: *attention
  cudnnDestroySeqDataDescriptor: *attention
  cudnnGetAttnDescriptor: *attention
  cudnnGetMultiHeadAttnBuffers: *attention
  cudnnGetMultiHeadAttnWeights: *attention
  cudnnGetSeqDataDescriptor: *attention
  cudnnMultiHeadAttnBackwardData: *attention
  cudnnMultiHeadAttnBackwardWeights: *attention
  cudnnMultiHeadAttnForward: *attention
  cudnnMultiHeadAttnWeightKind_t: *attention
  cudnnSeqDataAxis_t: *attention
  cudnnSeqDataDescriptor_t: *attention
  cudnnSeqDataStruct: *attention
  cudnnSetAttnDescriptor: *attention
  cudnnSetSeqDataDescriptor: *attention
  cudnnWgradMode_t: *attention

  # Recurrent layers.
  cudnnRNNForward: &rnn_forward
    unsupported: >-
      MIOpen orders the gates and biases in its weight buffer differently. Port the call to
      miopenRNNForward, and fill the weights through miopenSetRNNLayerParam and
      miopenSetRNNLayerBias.
  cudnnRNNForwardInference: *rnn_forward
  cudnnRNNForwardInferenceEx: *rnn_forward
  cudnnRNNForwardTraining: *rnn_forward
  cudnnRNNForwardTrainingEx: *rnn_forward
  cudnnRNNBackwardData: &rnn_backward
    unsupported: >-
      MIOpen orders the gates and biases in its weight buffer differently. Port the calls to
      miopenRNNBackwardSeqData and miopenRNNBackwardWeightsSeqTensor.
  cudnnRNNBackwardDataEx: *rnn_backward
  cudnnRNNBackwardData_v8: *rnn_backward
  cudnnRNNBackwardWeights: *rnn_backward
  cudnnRNNBackwardWeightsEx: *rnn_backward
  cudnnRNNBackwardWeights_v8: *rnn_backward
  cudnnGetRNNBiasMode: &rnn_descriptor
    unsupported: >-
      MIOpen's recurrent layers have other options and another weight layout. Port the layer by
      hand, starting from miopenSetRNNDescriptor_V2.
  cudnnGetRNNDescriptor: *rnn_descriptor
  cudnnGetRNNDescriptor_v6: *rnn_descriptor
  cudnnGetRNNDescriptor_v8: *rnn_descriptor
  cudnnGetRNNPaddingMode: *rnn_descriptor
  cudnnSetRNNBiasMode: *rnn_descriptor
  cudnnSetRNNDescriptor_v6: *rnn_descriptor
  cudnnSetRNNDescriptor_v8: *rnn_descriptor
  cudnnSetRNNPaddingMode: *rnn_descriptor
  cudnnGetRNNLinLayerBiasParams: &rnn_weights
    unsupported: >-
      MIOpen lays out the weights differently. Size them with miopenGetRNNParamsSize, and find each
      part with miopenGetRNNLayerParamOffset or miopenGetRNNLayerBiasOffset.
  cudnnGetRNNLinLayerMatrixParams: *rnn_weights
  cudnnGetRNNWeightParams: *rnn_weights
  cudnnGetRNNWeightSpaceSize: *rnn_weights
  CUDNN_RNN_DATA_LAYOUT_BATCH_MAJOR_UNPACKED: &rnn_data
    unsupported: >-
      Port the layer by hand. MIOpen describes sequences with a miopenSeqTensorDescriptor_t, set by
      miopenSetRNNDataSeqTensorDescriptor.
  CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_PACKED: *rnn_data
  CUDNN_RNN_DATA_LAYOUT_SEQ_MAJOR_UNPACKED: *rnn_data
  cudnnCreateRNNDataDescriptor: *rnn_data
  cudnnDestroyRNNDataDescriptor: *rnn_data
  cudnnGetRNNDataDescriptor: *rnn_data
  cudnnGetRNNTempSpaceSizes: *rnn_data
  cudnnRNNDataDescriptor_t: *rnn_data
  cudnnRNNDataLayout_t: *rnn_data
  cudnnSetRNNDataDescriptor: *rnn_data
  CUDNN_RNN_ALGO_PERSIST_DYNAMIC: &rnn_option
    unsupported: >-
      MIOpen's recurrent layers have no clipping, projection, single bias or persistent kernels.
      Remove a call that only tunes; write the others as kernels.
  CUDNN_RNN_ALGO_PERSIST_STATIC: *rnn_option
  CUDNN_RNN_ALGO_PERSIST_STATIC_SMALL_H: *rnn_option
  CUDNN_RNN_SINGLE_INP_BIAS: *rnn_option
  CUDNN_RNN_SINGLE_REC_BIAS: *rnn_option
  cudnnBuildRNNDynamic: *rnn_option
  cudnnCreatePersistentRNNPlan: *rnn_option
  cudnnDestroyPersistentRNNPlan: *rnn_option
  cudnnFindRNNBackwardDataAlgorithmEx: *rnn_option
  cudnnFindRNNBackwardWeightsAlgorithmEx: *rnn_option
  cudnnFindRNNForwardInferenceAlgorithmEx: *rnn_option
  cudnnFindRNNForwardTrainingAlgorithmEx: *rnn_option
  cudnnRNNSetClip: *rnn_option
  cudnnRNNSetClip_v8: *rnn_option
  cudnnRNNSetClip_v9: *rnn_option
  cudnnSetPersistentRNNPlan: *rnn_option
  cudnnSetRNNAlgorithmDescriptor: *rnn_option
  cudnnSetRNNMatrixMathType: *rnn_option
  cudnnSetRNNProjectionLayers: *rnn_option

  # CTC loss.
  cudnnCTCLoss: &ctc
    unsupported: >-
      cuDNN takes probabilities by default, whereas MIOpen takes raw activations or their
      log-softmax. Port the loss to miopenCTCLoss, with miopenSetCTCLossDescriptor(desc, type, 0,
      true) for raw activations.
  cudnnCTCLoss_v8: *ctc
  cudnnGetCTCLossDescriptor: *ctc
  cudnnGetCTCLossDescriptorEx: *ctc
  cudnnGetCTCLossDescriptor_v8: *ctc
  cudnnGetCTCLossDescriptor_v9: *ctc
  cudnnGetCTCLossWorkspaceSize_v8: *ctc
  cudnnSetCTCLossDescriptor: *ctc
  cudnnSetCTCLossDescriptorEx: *ctc
  cudnnSetCTCLossDescriptor_v8: *ctc
  cudnnSetCTCLossDescriptor_v9: *ctc

  # The C++ frontend of the graph API.
  cudnn_frontend:
    namespace: true
    unsupported: &frontend >-
      cuDNN's C++ frontend has no counterpart in ROCm. Build the graph's operations from the
      classic calls, which are translated; for fused attention, use Composable Kernel.

headers:
  cudnn_frontend*.h: {unsupported: *frontend}
  cudnn_frontend/*: {unsupported: *frontend}
