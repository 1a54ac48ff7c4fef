# cuDNN's classic API. A call is rewritten in place only where that is exact for every value that
# its arguments can have; docs/cudnn.md gives the reason for each adapter.
version: 1
library: cudnn

headers:
  cudnn.h: &miopen miopen/miopen.h
  cudnn_v7.h: *miopen
  cudnn_v8.h: *miopen
  cudnn_v9.h: *miopen
  cudnn_adv.h: *miopen
  cudnn_adv_infer.h: *miopen
  cudnn_adv_train.h: *miopen
  cudnn_backend.h: *miopen
  cudnn_cnn.h: *miopen
  cudnn_cnn_infer.h: *miopen
  cudnn_cnn_train.h: *miopen
  cudnn_graph.h: *miopen
  cudnn_ops.h: *miopen
  cudnn_ops_infer.h: *miopen
  cudnn_ops_train.h: *miopen
  cudnn_version.h: miopen/version.h

names:
  # Handles, statuses and limits.
  CUDNNWINAPI: ""  # A calling convention, which MIOpen does not have.
  cudnnDestroy: {to: "hipify::dnn::destroy", support: dnn_handle.h}
  CUDNN_STATUS_EXECUTION_FAILED: miopenStatusUnknownError
  CUDNN_DIM_MAX: {to: "HIPIFY_DNN_DIM_MAX", support: dnn_limits.h}
  CUDNN_BN_MIN_EPSILON: {to: "HIPIFY_DNN_BN_MIN_EPSILON", support: dnn_limits.h}
  CUDNN_LRN_MIN_N: {to: "HIPIFY_DNN_LRN_MIN_N", support: dnn_limits.h}
  CUDNN_LRN_MAX_N: {to: "HIPIFY_DNN_LRN_MAX_N", support: dnn_limits.h}
  CUDNN_LRN_MIN_K: {to: "HIPIFY_DNN_LRN_MIN_K", support: dnn_limits.h}
  CUDNN_LRN_MIN_BETA: {to: "HIPIFY_DNN_LRN_MIN_BETA", support: dnn_limits.h}

  # Tensors and filters. MIOpen has one descriptor for both.
  cudnnTensorFormat_t: miopenTensorLayout_t
  cudnnCreateFilterDescriptor: miopenCreateTensorDescriptor
  cudnnDestroyFilterDescriptor: miopenDestroyTensorDescriptor
  cudnnSetTensor4dDescriptorEx: miopenSet4dTensorDescriptorEx
  cudnnSetTensorNdDescriptor: miopenSetTensorDescriptor
  cudnnGetTensor4dDescriptor: miopenGet4dTensorDescriptor
  cudnnGetTensorSizeInBytes: miopenGetTensorNumBytes
  cudnnGetFilterSizeInBytes: miopenGetTensorNumBytes
  cudnnSetTensor4dDescriptor:
    to: hipify::dnn::set_tensor_4d
    support: dnn_tensor.h
    calls:
      - params: [desc, format, type, batch, channels, height, width]
        when: &nchw {format: [CUDNN_TENSOR_NCHW]}
        to: miopenSet4dTensorDescriptor($desc, $type, $batch, $channels, $height, $width)
  cudnnSetFilter4dDescriptor:
    to: hipify::dnn::set_filter_4d
    support: dnn_tensor.h
    calls:
      - params: [desc, type, format, outputs, inputs, height, width]
        when: *nchw
        to: miopenSet4dTensorDescriptor($desc, $type, $outputs, $inputs, $height, $width)
  cudnnSetTensorNdDescriptorEx:
    to: hipify::dnn::set_tensor_nd
    support: dnn_tensor.h
    calls:
      - params: [desc, format, type, rank, dims]
        when: *nchw
        to: miopenSetTensorDescriptor($desc, $type, $rank, $dims, nullptr)
  cudnnSetFilterNdDescriptor:
    to: hipify::dnn::set_filter_nd
    support: dnn_tensor.h
    calls:
      - params: [desc, type, format, rank, dims]
        when: *nchw
        to: miopenSetTensorDescriptor($desc, $type, $rank, $dims, nullptr)
  cudnnGetTensorNdDescriptor: {to: "hipify::dnn::get_tensor_nd", support: dnn_tensor.h}
  cudnnGetFilter4dDescriptor: {to: "hipify::dnn::get_filter_4d", support: dnn_tensor.h}
  cudnnGetFilterNdDescriptor: {to: "hipify::dnn::get_filter_nd", support: dnn_tensor.h}
  CUDNN_DATA_DOUBLE:
    to: miopenDouble
    warning: >-
      MIOpen has few kernels for doubles, so plain ones of the adapters run instead. They are not
      tuned, and a minimum or maximum gives no indices; use float where that matters. Compile the
      calls with hipcc, or they compute on the host and cannot be captured in a graph.
  CUDNN_DATA_BFLOAT16:
    to: miopenBFloat16
    warning: &own_kernels >-
      For this type, the adapters run element-wise calls, activation and pooling with kernels of
      their own. Compile the calls with hipcc, or they compute on the host, which is slow and
      cannot be captured in a graph.
  CUDNN_DATA_INT8: {to: miopenInt8, warning: *own_kernels}
  CUDNN_DATA_INT32: {to: miopenInt32, warning: *own_kernels}

  # Element-wise operations and reductions.
  CUDNN_OP_TENSOR_ADD: miopenTensorOpAdd
  CUDNN_OP_TENSOR_MUL: miopenTensorOpMul
  CUDNN_OP_TENSOR_MIN: miopenTensorOpMin
  CUDNN_OP_TENSOR_MAX: miopenTensorOpMax
  cudnnAddTensor: {to: "hipify::dnn::add_tensor", support: dnn_elementwise.h}
  cudnnSetTensor: {to: "hipify::dnn::fill_tensor", support: dnn_elementwise.h}
  cudnnScaleTensor: {to: "hipify::dnn::scale_tensor", support: dnn_elementwise.h}
  cudnnTransformTensor: {to: "hipify::dnn::transform_tensor", support: dnn_elementwise.h}
  cudnnOpTensorStruct: {to: "hipify::dnn::op_tensor_descriptor", support: dnn_elementwise.h}
  cudnnOpTensorDescriptor_t: {to: "hipify::dnn::op_tensor_descriptor_t", support: dnn_elementwise.h}
  cudnnCreateOpTensorDescriptor: {to: "hipify::dnn::create_op_tensor", support: dnn_elementwise.h}
  cudnnSetOpTensorDescriptor: {to: "hipify::dnn::set_op_tensor", support: dnn_elementwise.h}
  cudnnGetOpTensorDescriptor: {to: "hipify::dnn::get_op_tensor", support: dnn_elementwise.h}
  cudnnDestroyOpTensorDescriptor: {to: "hipify::dnn::destroy_op_tensor", support: dnn_elementwise.h}
  cudnnOpTensor: {to: "hipify::dnn::op_tensor", support: dnn_elementwise.h}
  cudnnReduceTensor: {to: "hipify::dnn::reduce_tensor", support: dnn_reduce.h}

  # Activation and softmax.
  CUDNN_ACTIVATION_IDENTITY: miopenActivationPASTHRU
  CUDNN_ACTIVATION_SIGMOID: miopenActivationLOGISTIC
  cudnnSetActivationDescriptor:
    to: hipify::dnn::set_activation
    support: dnn_activation.h
    calls:
      - params: [desc, mode, nan, coefficient]
        when: {mode: [CUDNN_ACTIVATION_TANH]}
        to: miopenSetActivationDescriptor($desc, $mode, 1.0, 1.0, 0.0)
      - params: [desc, mode, nan, coefficient]
        when:
          mode:
            - CUDNN_ACTIVATION_CLIPPED_RELU
            - CUDNN_ACTIVATION_ELU
            - CUDNN_ACTIVATION_IDENTITY
            - CUDNN_ACTIVATION_RELU
            - CUDNN_ACTIVATION_SIGMOID
        to: miopenSetActivationDescriptor($desc, $mode, $coefficient, 0.0, 0.0)
  cudnnGetActivationDescriptor:
    to: hipify::dnn::get_activation
    support: dnn_activation.h
    warning: >-
      MIOpen keeps no NaN option, so this always gives MIOPEN_PROPAGATE_NAN, and 1 as the
      coefficient of tanh. Keep those values yourself if you need them.
  cudnnActivationForward: {to: "hipify::dnn::activation_forward", support: dnn_activation.h}
  cudnnActivationBackward: {to: "hipify::dnn::activation_backward", support: dnn_activation.h}
  cudnnSoftmaxForward: {to: "hipify::dnn::softmax_forward", support: dnn_softmax.h}
  cudnnSoftmaxBackward: {to: "hipify::dnn::softmax_backward", support: dnn_softmax.h}

  # Pooling.
  CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING: miopenPoolingAverage
  CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING: miopenPoolingAverageInclusive
  CUDNN_POOLING_MAX_DETERMINISTIC: miopenPoolingMax
  cudnnGetPooling2dForwardOutputDim: miopenGetPoolingForwardOutputDim
  cudnnSetPooling2dDescriptor:
    to: hipify::dnn::set_pooling_2d
    support: dnn_pooling.h
    warning: &max_of_nan >-
      MIOpen's max pooling has no option to propagate NaN. If you rely on that, test the input.
    calls:
      - params: &pooling_2d [desc, mode, nan, height, width, pad_h, pad_w, step_h, step_w]
        when: &nan_unwanted {nan: [CUDNN_NOT_PROPAGATE_NAN]}
        to: &set_2d >-
          miopenSet2dPoolingDescriptor($desc, $mode, $height, $width, $pad_h, $pad_w, $step_h,
          $step_w)
      - params: *pooling_2d
        when: &average
          mode:
            - CUDNN_POOLING_AVERAGE_COUNT_EXCLUDE_PADDING
            - CUDNN_POOLING_AVERAGE_COUNT_INCLUDE_PADDING
        to: *set_2d
      - {params: *pooling_2d, to: *set_2d, warning: *max_of_nan}
  cudnnSetPoolingNdDescriptor:
    to: hipify::dnn::set_pooling_nd
    support: dnn_pooling.h
    warning: *max_of_nan
    calls:
      - params: &pooling_nd [desc, mode, nan, rank, window, pads, strides]
        when: *nan_unwanted
        to: &set_nd miopenSetNdPoolingDescriptor($desc, $mode, $rank, $window, $pads, $strides)
      - {params: *pooling_nd, when: *average, to: *set_nd}
      - {params: *pooling_nd, to: *set_nd, warning: *max_of_nan}
  cudnnGetPooling2dDescriptor:
    to: hipify::dnn::get_pooling_2d
    support: dnn_pooling.h
    warning: &nan_not_kept >-
      MIOpen keeps no NaN option, so this always gives MIOPEN_NOT_PROPAGATE_NAN. Keep the option
      yourself if you need it.
  cudnnGetPoolingNdDescriptor:
    to: hipify::dnn::get_pooling_nd
    support: dnn_pooling.h
    warning: *nan_not_kept
  cudnnPoolingForward: {to: "hipify::dnn::pooling_forward", support: dnn_pooling.h}
  cudnnPoolingBackward: {to: "hipify::dnn::pooling_backward", support: dnn_pooling.h}

  # Convolution descriptors. MIOpen's `miopenConvolution` does not flip the filter.
  CUDNN_CROSS_CORRELATION: miopenConvolution
  cudnnGetConvolution2dForwardOutputDim: miopenGetConvolutionForwardOutputDim
  CUDNN_CONVOLUTION:
    unsupported: >-
      It flips the filter, and MIOpen computes only cross-correlation, whatever its names suggest.
      Reverse the filter's spatial dimensions yourself, and use CUDNN_CROSS_CORRELATION.
  cudnnSetConvolution2dDescriptor:
    to: hipify::dnn::set_convolution_2d
    support: dnn_conv_descriptor.h
  cudnnSetConvolutionNdDescriptor:
    to: hipify::dnn::set_convolution_nd
    support: dnn_conv_descriptor.h
  cudnnGetConvolutionNdForwardOutputDim:
    to: hipify::dnn::get_convolution_nd_output_dim
    support: dnn_conv_descriptor.h
  cudnnSetConvolutionMathType:
    to: hipify::dnn::set_convolution_math_type
    support: dnn_conv_descriptor.h
  cudnnGetConvolution2dDescriptor:
    to: hipify::dnn::get_convolution_2d
    support: dnn_conv_descriptor.h
    warning: &type_not_kept >-
      MIOpen keeps no compute type, so this always gives miopenFloat. Keep the type yourself if
      you need it.
  cudnnGetConvolutionNdDescriptor:
    to: hipify::dnn::get_convolution_nd
    support: dnn_conv_descriptor.h
    warning: *type_not_kept
  cudnnGetConvolutionMathType:
    to: hipify::dnn::get_convolution_math_type
    support: dnn_conv_descriptor.h
    warning: >-
      MIOpen keeps no math type, so this always gives the default. Keep the type yourself if you
      need it.
  cudnnMathType_t: {to: "hipify::dnn::math_type_t", support: dnn_conv_types.h}
  CUDNN_DEFAULT_MATH: {to: "hipify::dnn::default_math", support: dnn_conv_types.h}
  CUDNN_TENSOR_OP_MATH: {to: "hipify::dnn::tensor_op_math", support: dnn_conv_types.h}
  CUDNN_TENSOR_OP_MATH_ALLOW_CONVERSION:
    to: hipify::dnn::tensor_op_math_allow_conversion
    support: dnn_conv_types.h
  CUDNN_FMA_MATH: {to: "hipify::dnn::fma_math", support: dnn_conv_types.h}

  # Convolution algorithms. A constant is a preference: the adapters run one that Find gave.
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_0: miopenConvolutionBwdDataAlgoGEMM
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_WINOGRAD_NONFUSED: miopenConvolutionBwdDataAlgoImplicitGEMM
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_0: miopenConvolutionBwdWeightsAlgoGEMM
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_3: miopenConvolutionBwdWeightsAlgoImplicitGEMM
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD: miopenConvolutionBwdWeightsAlgoWinograd
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_1:
    to: miopenConvolutionBwdDataAlgoDirect
    warning: &repeatable >-
      MIOpen's choice of algorithm does not promise the same bits on every run. If you need that,
      set MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC with miopenSetConvolutionAttribute, after the
      descriptor's other settings.
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_1:
    to: miopenConvolutionBwdWeightsAlgoDirect
    warning: *repeatable
  CUDNN_DETERMINISTIC:
    to: hipify::dnn::deterministic
    support: dnn_conv_types.h
    warning: *repeatable
  CUDNN_NON_DETERMINISTIC: {to: "hipify::dnn::non_deterministic", support: dnn_conv_types.h}
  cudnnDeterminism_t: {to: "hipify::dnn::determinism_t", support: dnn_conv_types.h}
  CUDNN_CONVOLUTION_FWD_ALGO_IMPLICIT_PRECOMP_GEMM:
    to: hipify::dnn::fwd_algo_implicit_precomp_gemm
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_FWD_ALGO_FFT_TILING:
    to: hipify::dnn::fwd_algo_fft_tiling
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_FWD_ALGO_WINOGRAD_NONFUSED:
    to: hipify::dnn::fwd_algo_winograd_nonfused
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_FWD_ALGO_COUNT: {to: "hipify::dnn::fwd_algo_count", support: dnn_conv_types.h}
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_FFT_TILING:
    to: hipify::dnn::bwd_data_algo_fft_tiling
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_BWD_DATA_ALGO_COUNT:
    to: hipify::dnn::bwd_data_algo_count
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT:
    to: hipify::dnn::bwd_filter_algo_fft
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_FFT_TILING:
    to: hipify::dnn::bwd_filter_algo_fft_tiling
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_WINOGRAD_NONFUSED:
    to: hipify::dnn::bwd_filter_algo_winograd_nonfused
    support: dnn_conv_types.h
  CUDNN_CONVOLUTION_BWD_FILTER_ALGO_COUNT:
    to: hipify::dnn::bwd_filter_algo_count
    support: dnn_conv_types.h
  cudnnConvolutionFwdAlgoPerf_t: {to: "hipify::dnn::fwd_algo_perf_t", support: dnn_conv_types.h}
  cudnnConvolutionFwdAlgoPerfStruct: {to: "hipify::dnn::fwd_algo_perf_t", support: dnn_conv_types.h}
  cudnnConvolutionBwdDataAlgoPerf_t:
    to: hipify::dnn::bwd_data_algo_perf_t
    support: dnn_conv_types.h
  cudnnConvolutionBwdDataAlgoPerfStruct:
    to: hipify::dnn::bwd_data_algo_perf_t
    support: dnn_conv_types.h
  cudnnConvolutionBwdFilterAlgoPerf_t:
    to: hipify::dnn::bwd_filter_algo_perf_t
    support: dnn_conv_types.h
  cudnnConvolutionBwdFilterAlgoPerfStruct:
    to: hipify::dnn::bwd_filter_algo_perf_t
    support: dnn_conv_types.h
  cudnnGetConvolutionForwardAlgorithmMaxCount:
    to: hipify::dnn::algorithm_max_count
    support: dnn_conv_search.h
  cudnnGetConvolutionForwardWorkspaceSize:
    to: hipify::dnn::forward_workspace_size
    support: dnn_conv_search.h
  cudnnGetConvolutionForwardAlgorithm_v7:
    to: hipify::dnn::find_forward
    support: dnn_conv_search.h
  cudnnFindConvolutionForwardAlgorithm:
    to: hipify::dnn::find_forward
    support: dnn_conv_search.h
  cudnnFindConvolutionForwardAlgorithmEx:
    to: hipify::dnn::find_forward_ex
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardDataAlgorithmMaxCount:
    to: hipify::dnn::algorithm_max_count
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardDataWorkspaceSize:
    to: hipify::dnn::backward_data_workspace_size
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardDataAlgorithm_v7:
    to: hipify::dnn::find_backward_data
    support: dnn_conv_search.h
  cudnnFindConvolutionBackwardDataAlgorithm:
    to: hipify::dnn::find_backward_data
    support: dnn_conv_search.h
  cudnnFindConvolutionBackwardDataAlgorithmEx:
    to: hipify::dnn::find_backward_data_ex
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardFilterAlgorithmMaxCount:
    to: hipify::dnn::algorithm_max_count
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardFilterWorkspaceSize:
    to: hipify::dnn::backward_filter_workspace_size
    support: dnn_conv_search.h
  cudnnGetConvolutionBackwardFilterAlgorithm_v7:
    to: hipify::dnn::find_backward_filter
    support: dnn_conv_search.h
  cudnnFindConvolutionBackwardFilterAlgorithm:
    to: hipify::dnn::find_backward_filter
    support: dnn_conv_search.h
  cudnnFindConvolutionBackwardFilterAlgorithmEx:
    to: hipify::dnn::find_backward_filter_ex
    support: dnn_conv_search.h

  # Convolutions.
  cudnnConvolutionForward: {to: "hipify::dnn::convolution_forward", support: dnn_conv.h}
  cudnnConvolutionBackwardData: {to: "hipify::dnn::convolution_backward_data", support: dnn_conv.h}
  cudnnConvolutionBackwardFilter:
    to: hipify::dnn::convolution_backward_filter
    support: dnn_conv.h
  cudnnConvolutionBackwardBias: {to: "hipify::dnn::convolution_backward_bias", support: dnn_conv.h}
  cudnnConvolutionBiasActivationForward:
    to: hipify::dnn::convolution_bias_activation_forward
    support: dnn_conv.h

  # Batch normalisation.
  CUDNN_BATCHNORM_PER_ACTIVATION: miopenBNPerActivation
  CUDNN_BATCHNORM_SPATIAL: miopenBNSpatial
  CUDNN_BATCHNORM_SPATIAL_PERSISTENT: miopenBNSpatial
  cudnnBatchNormalizationForwardInference:
    to: hipify::dnn::batch_norm_forward_inference
    support: dnn_batch_norm.h
  cudnnBatchNormalizationForwardTraining:
    to: hipify::dnn::batch_norm_forward_training
    support: dnn_batch_norm.h
  cudnnBatchNormalizationBackward:
    to: hipify::dnn::batch_norm_backward
    support: dnn_batch_norm.h
  cudnnBatchNormOps_t: {to: "hipify::dnn::batch_norm_ops_t", support: dnn_batch_norm_ex.h}
  CUDNN_BATCHNORM_OPS_BN: {to: "hipify::dnn::ops_bn", support: dnn_batch_norm_ex.h}
  CUDNN_BATCHNORM_OPS_BN_ACTIVATION:
    to: hipify::dnn::ops_bn_activation
    support: dnn_batch_norm_ex.h
  CUDNN_BATCHNORM_OPS_BN_ADD_ACTIVATION:
    to: hipify::dnn::ops_bn_add_activation
    support: dnn_batch_norm_ex.h
  cudnnBatchNormalizationForwardTrainingEx:
    to: hipify::dnn::batch_norm_forward_training_ex
    support: dnn_batch_norm_ex.h
  cudnnBatchNormalizationBackwardEx:
    to: hipify::dnn::batch_norm_backward_ex
    support: dnn_batch_norm_ex.h
  cudnnGetBatchNormalizationForwardTrainingExWorkspaceSize:
    to: hipify::dnn::batch_norm_forward_workspace_size
    support: dnn_batch_norm_ex.h
  cudnnGetBatchNormalizationBackwardExWorkspaceSize:
    to: hipify::dnn::batch_norm_backward_workspace_size
    support: dnn_batch_norm_ex.h
  cudnnGetBatchNormalizationTrainingExReserveSpaceSize:
    to: hipify::dnn::batch_norm_reserve_size
    support: dnn_batch_norm_ex.h

  # Dropout.
  cudnnSetDropoutDescriptor:
    to: hipify::dnn::set_dropout
    support: dnn_dropout.h
    warning: >-
      A seed gives other masks than in cuDNN, and a captured graph replays one mask. Update tests
      that compare masks, and keep dropout out of graphs.
  cudnnRestoreDropoutDescriptor:
    to: hipify::dnn::restore_dropout
    support: dnn_dropout.h
    warning: >-
      A restored descriptor draws new masks, even from a saved copy of the states. To repeat a mask,
      keep the reserve space, or set the descriptor again with the same seed.
  cudnnGetDropoutDescriptor: {to: "hipify::dnn::get_dropout", support: dnn_dropout.h}
  cudnnDestroyDropoutDescriptor: {to: "hipify::dnn::destroy_dropout", support: dnn_dropout.h}
  cudnnDropoutForward: {to: "hipify::dnn::dropout_forward", support: dnn_dropout.h}
  cudnnDropoutBackward: {to: "hipify::dnn::dropout_backward", support: dnn_dropout.h}

  # Local response normalisation.
  CUDNN_LRN_CROSS_CHANNEL_DIM1: miopenLRNCrossChannel
  cudnnSetLRNDescriptor:
    to: hipify::dnn::set_lrn
    support: dnn_lrn.h
    calls:
      - params: [desc, window, alpha, beta, k]
        to: miopenSetLRNDescriptor($desc, miopenLRNCrossChannel, $window, $alpha, $beta, $k)
  cudnnCreateLRNDescriptor: {to: "hipify::dnn::create_lrn", support: dnn_lrn.h}
  cudnnGetLRNDescriptor: {to: "hipify::dnn::get_lrn", support: dnn_lrn.h}
  cudnnLRNCrossChannelForward: {to: "hipify::dnn::lrn_forward", support: dnn_lrn.h}
  cudnnLRNCrossChannelBackward: {to: "hipify::dnn::lrn_backward", support: dnn_lrn.h}

  # Recurrent layers: types, enumerators and size queries carry over, and the rest is reported.
  CUDNN_RNN_PADDED_IO_DISABLED: miopenRNNIONotPadded
  CUDNN_RNN_PADDED_IO_ENABLED: miopenRNNIOWithPadding
