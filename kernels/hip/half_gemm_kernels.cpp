// The tiles that half and bfloat16 products choose from.
#include "half_gemm_kernels.h"
#include "hipify_support/half_compare.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include "gemm_half_sums.cuh"
#include "gemm_planner.cuh"

namespace kernels {
namespace {

// The device code may have been built for an older GPU than the one that runs it.
template <typename T>
Status require_tensor_cores() {
  if (!kIsNvidia) return {};
  hipFuncAttributes built;
  const hipError_t error =
      hipFuncGetAttributes(&built, (const void*)(add_parts_kernel<HalfGemmArgs<T>>));
  if (error != hipSuccess) return from_runtime(error);
  if (built.ptxVersion < 80) {
    return {hipErrorNotSupported, "gemm: half and bfloat16 need a build for sm_80 or later"};
  }
  return {};
}

template <typename T>
Status launch_product(HalfGemmArgs<T> args, Workspace workspace, hipStream_t stream) {
  if (const char* mistake = find_mistake(args, workspace)) return {hipErrorInvalidValue, mistake};
  if (is_empty(args)) return {};
  if (const Status status = require_tensor_cores<T>(); !status.ok()) return status;
  Device device;
  const hipError_t error = describe_current_device(&device);
  if (error != hipSuccess) return from_runtime(error);
  if (args.alpha == 0.0f) args.k = 0;

  // Rows, columns and depth of a slice; a warp's rows and columns; groups. Then stages, and rate.
  Planner<HalfGemmArgs<T>> planner(args, workspace, device);
  planner.template offer_general<HalfSums<T, 32, 32, 128, 32, 32, 4, false>, 3>(280);
  planner.template offer_general<HalfSums<T, 128, 128, 32, 64, 32, 1, false>, 3>(900);
  planner.template offer_tuned<HalfSums<T, 32, 32, 128, 32, 32, 4>, 6>(450);
  planner.template offer_tuned<HalfSums<T, 64, 32, 128, 32, 32, 4>, 6>(750);
  planner.template offer_tuned<HalfSums<T, 128, 64, 64, 64, 32, 2>, 4>(1400);
  planner.template offer_tuned<HalfSums<T, 128, 256, 64, 64, 64, 1>, 3>(1900);
  return planner.launch(stream);
}

}  // namespace

Status gemm(const HalfGemmArgs<__half>& args, Stream stream) {
  return launch_product(args, {}, stream);
}

Status gemm(const HalfGemmArgs<BFloat16>& args, Stream stream) {
  return launch_product(args, {}, stream);
}

Status gemm_split_k(const HalfGemmArgs<__half>& args, Workspace workspace, Stream stream) {
  return launch_product(args, workspace, stream);
}

Status gemm_split_k(const HalfGemmArgs<BFloat16>& args, Workspace workspace, Stream stream) {
  return launch_product(args, workspace, stream);
}

}  // namespace kernels
