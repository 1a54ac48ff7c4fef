// The cuDNN convolution types and algorithm names that MIOpen lacks.
#pragma once

#include <miopen/miopen.h>

namespace hipify {
namespace dnn {

// MIOpen chooses matrix instructions itself, and computes in the tensors' own precision.
enum math_type_t { default_math, tensor_op_math, tensor_op_math_allow_conversion, fma_math };

enum determinism_t { non_deterministic, deterministic };

template <class Algorithm>
struct algo_perf {
  Algorithm algo;
  miopenStatus_t status;
  float time;
  size_t memory;
  determinism_t determinism;
  math_type_t mathType;
  int reserved[3];
};
using fwd_algo_perf_t = algo_perf<miopenConvFwdAlgorithm_t>;
using bwd_data_algo_perf_t = algo_perf<miopenConvBwdDataAlgorithm_t>;
using bwd_filter_algo_perf_t = algo_perf<miopenConvBwdWeightsAlgorithm_t>;

// These take values that MIOpen leaves free, so every algorithm stays distinct and below its
// count. A convolution that is given one runs the fastest algorithm that MIOpen has.
constexpr auto fwd_algo_implicit_precomp_gemm = static_cast<miopenConvFwdAlgorithm_t>(4);
constexpr auto fwd_algo_fft_tiling = static_cast<miopenConvFwdAlgorithm_t>(6);
constexpr auto fwd_algo_winograd_nonfused = static_cast<miopenConvFwdAlgorithm_t>(7);
constexpr auto bwd_data_algo_fft_tiling = static_cast<miopenConvBwdDataAlgorithm_t>(4);
constexpr auto bwd_filter_algo_fft = static_cast<miopenConvBwdWeightsAlgorithm_t>(2);
constexpr auto bwd_filter_algo_winograd_nonfused = static_cast<miopenConvBwdWeightsAlgorithm_t>(4);
constexpr auto bwd_filter_algo_fft_tiling = static_cast<miopenConvBwdWeightsAlgorithm_t>(6);

constexpr int fwd_algo_count = 8;
constexpr auto bwd_data_algo_count = static_cast<miopenConvBwdDataAlgorithm_t>(6);
constexpr auto bwd_filter_algo_count = static_cast<miopenConvBwdWeightsAlgorithm_t>(7);

}  // namespace dnn
}  // namespace hipify
