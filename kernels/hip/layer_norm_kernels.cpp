// Checks the arguments, and picks the kernel and the teams that suit the rows.
#include "layer_norm_kernels.h"
#include "hipify_support/half_compare.h"

#include <hip/hip_bf16.h>
#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>
#include <numeric>

#include "device.cuh"
#include "layer_norm_backward.cuh"
#include "layer_norm_forward.cuh"

namespace kernels {
namespace {

constexpr int kMostBackwardThreads = 160 * 1024;  // Bounds the workspace on any device.
constexpr int kShortestRaggedRow = 8;             // In vectors.
constexpr int kLeadBytes = 4 << 20;               // How far ahead the forward pass prefetches.
constexpr int kStaticSharedBytes = 1024;          // Enough for sum_over_team.
constexpr int kSumBytes = 2 * sizeof(float);      // Of one column.

int divide_up(int count, int step) { return count / step + (count % step != 0); }

template <typename T, typename... Pointers>
Access access_for(int cols, Pointers... pointers) {
  if (cols % kVectorWidth<T> == 0 && (misalignment(pointers) | ...) == 0) return Access::kVectors;
  return cols >= kShortestRaggedRow * kVectorWidth<T> ? Access::kRagged : Access::kElements;
}

// The most columns that packs cover.
template <typename T, Access kAccess>
int longest_body(int cols) {
  if (kAccess != Access::kRagged) return cols;
  return (cols - 2 * kShortestEnd<T>) / kVectorWidth<T> * kVectorWidth<T>;
}

template <typename T, Access kAccess>
dim3 block_for(int cols, int values_per_thread) {
  const int threads = divide_up(longest_body<T, kAccess>(cols), values_per_thread);
  return block_of_teams(std::max(threads, kAccess == Access::kRagged ? kSmallestRaggedTeam<T> : 1));
}

int most_backward_teams(int rows, int cols) {
  const dim3 block = block_for<float, Access::kVectors>(cols, kBackwardValues<Access::kVectors>);
  return std::min(rows, kMostBackwardThreads / int(block.x));
}

// Each thread should have few enough partial sums to load them all at once.
dim3 block_for_sums(int teams) {
  constexpr int kLoadsAtOnce = 8, kLeastColumns = 8;
  const int steps = divide_up(teams, kLoadsAtOnce * kLeastSumRows);
  const int rows =
      std::clamp(steps * kLeastSumRows, kLeastSumRows, kMostSumThreads / kLeastColumns);
  return dim3(rows * kWarp <= kMostSumThreads / 2 ? kWarp : kLeastColumns, rows);
}

Status refuse(const char* why) { return {hipErrorInvalidValue, why}; }

template <Access kAccess, typename T>
Status launch_forward_rows(const LayerNormForwardArgs<T>& args, hipStream_t stream) {
  const dim3 block = block_for<T, kAccess>(args.cols, kForwardValues<kAccess>);
  const int lead = divide_up(kLeadBytes / sizeof(T), args.cols);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(layer_norm_forward_kernel<T, kAccess>),
                     divide_up(args.rows, block.y), block, 0, stream, args, args.scale, args.shift,
                     lead);
  return from_runtime(hipGetLastError());
}

template <typename T>
Status launch_forward(const LayerNormForwardArgs<T>& args, hipStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  if (!(args.epsilon >= 0.0f)) return refuse("layer norm: epsilon must be zero or more");
  if (args.rows == 0 || args.cols == 0) return {};
  if (!args.input || !args.output) return refuse("layer norm: input or output is null");

  const Access access = access_for<T>(args.cols, args.input, args.output, args.scale, args.shift);
  if (access == Access::kVectors) return launch_forward_rows<Access::kVectors>(args, stream);
  if (access == Access::kRagged) return launch_forward_rows<Access::kRagged>(args, stream);
  return launch_forward_rows<Access::kElements>(args, stream);
}

// Launches as many blocks as run at once, and reports how many teams leave partial sums.
template <Access kAccess, typename T>
hipError_t launch_backward_rows(const LayerNormBackwardArgs<T>& args, hipStream_t stream,
                                int* teams) {
  constexpr int kValues = kBackwardValues<kAccess>;
  Device device;
  hipError_t error = describe_current_device(&device);
  if (error != hipSuccess) return error;
  auto kernel = layer_norm_backward_kernel<T, kAccess, kValues, 1>;
  int shared_cols = 0;
  if constexpr (kAccess != Access::kElements) {
    const int body = longest_body<T, kAccess>(args.cols), held = 2 * kLargestTeam * kValues;
    // Ragged floats take so many registers that their chunks must be smaller.
    constexpr int kChunks = kAccess == Access::kRagged && sizeof(T) == sizeof(float) ? 4 : 2;
    if (body > held / 2) {
      kernel = layer_norm_backward_kernel<T, kAccess, 2 * kValues / kChunks, kChunks>;
    }
    if (body > held && args.workspace) {
      const int room = device.most_shared_bytes - kStaticSharedBytes;
      shared_cols = std::min(body - held, room / kSumBytes / kVectorWidth<T> * kVectorWidth<T>);
      error = grant_shared_memory(device, kernel, room);
      if (error != hipSuccess) return error;
    }
  }
  const dim3 block = block_for<T, kAccess>(args.cols, kValues);
  const int shared_bytes = shared_cols * kSumBytes;
  int blocks_each = 0;
  error = hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, block.x * block.y,
                                                       shared_bytes);
  if (error != hipSuccess) return error;

  // Rows that are a multiple of `period` apart are aligned alike.
  const int period = kVectorWidth<T> / std::gcd(args.cols, kVectorWidth<T>);
  *teams = std::min(std::max(device.processors * blocks_each * int(block.y), period),
                    most_backward_teams(args.rows, args.cols));
  if (*teams < args.rows) *teams -= *teams % period;
  hipLaunchKernelGGL(kernel, divide_up(*teams, block.y), block, shared_bytes, stream, args,
                     args.scale, *teams, shared_cols);
  return hipGetLastError();
}

template <typename T>
hipError_t launch_backward_rows(const LayerNormBackwardArgs<T>& args, Access access,
                                hipStream_t stream, int* teams) {
  if (access == Access::kVectors) {
    return launch_backward_rows<Access::kVectors>(args, stream, teams);
  }
  if (access == Access::kRagged) return launch_backward_rows<Access::kRagged>(args, stream, teams);
  return launch_backward_rows<Access::kElements>(args, stream, teams);
}

template <typename T>
Status launch_backward(LayerNormBackwardArgs<T> args, hipStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  const bool sums_columns = args.grad_scale || args.grad_shift;
  if (args.cols == 0 || !(sums_columns || args.grad_input)) return {};
  if (!sums_columns) args.workspace = nullptr;

  const Access access =
      access_for<T>(args.cols, args.input, args.grad_output, args.scale, args.grad_input);
  int teams = 0;
  if (args.rows > 0) {
    if (!args.grad_output || !args.input || !args.mean || !args.rstd) {
      return refuse("layer norm: grad_output, input, mean or rstd is null");
    }
    if (sums_columns && (!args.workspace ||
                         args.workspace_bytes < layer_norm_workspace_bytes(args.rows, args.cols))) {
      return refuse("layer norm: the workspace must hold layer_norm_workspace_bytes(rows, cols)");
    }
    const hipError_t error = launch_backward_rows(args, access, stream, &teams);
    if (error != hipSuccess || !sums_columns) return from_runtime(error);
  }
  if (!sums_columns) return {};
  const dim3 block = block_for_sums(teams), grid(divide_up(args.cols, block.x), 2);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_partials_kernel<T>), grid, block, 0, stream, args, teams,
                     access == Access::kRagged);
  return from_runtime(hipGetLastError());
}

}  // namespace

Status layer_norm_forward(const LayerNormForwardArgs<float>& args, Stream stream) {
  return launch_forward(args, stream);
}

Status layer_norm_forward(const LayerNormForwardArgs<__half>& args, Stream stream) {
  return launch_forward(args, stream);
}

Status layer_norm_forward(const LayerNormForwardArgs<BFloat16>& args, Stream stream) {
  return launch_forward(args, stream);
}

size_t layer_norm_workspace_bytes(int rows, int cols) {
  if (rows <= 0 || cols <= 0) return 0;
  return size_t(most_backward_teams(rows, cols)) * 2 * partials_pitch(cols) * sizeof(float);
}

Status layer_norm_backward(const LayerNormBackwardArgs<float>& args, Stream stream) {
  return launch_backward(args, stream);
}

Status layer_norm_backward(const LayerNormBackwardArgs<__half>& args, Stream stream) {
  return launch_backward(args, stream);
}

Status layer_norm_backward(const LayerNormBackwardArgs<BFloat16>& args, Stream stream) {
  return launch_backward(args, stream);
}

}  // namespace kernels
