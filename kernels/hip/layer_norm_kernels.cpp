// A row belongs to a team: the blockDim.x threads that share a threadIdx.y. The team keeps the
// row's first chunk in registers, so a row that fits one chunk is read from memory once. The rest
// of a longer row is read again, mostly from cache.
//
// Sums are taken around a float32 estimate of the mean, and the estimate's error is measured and
// removed. That keeps full precision when the mean is large against the spread.
#include "layer_norm_kernels.h"
#include "hipify_support/half_compare.h"
#include "hipify_support/warp.h"

#include <hip/hip_fp16.h>
#include <hip/hip_runtime.h>

#include <algorithm>
#include <cstdint>

namespace kernels {
namespace {

constexpr int kWarp = 32;
constexpr int kVectorBytes = 16;
constexpr int kSmallestBlock = 128;  // Short rows share a block, to fill this many threads.
constexpr int kLargestTeam = 512;
constexpr int kMostBackwardThreads = 160 * 1024;  // Bounds the workspace on any device.
constexpr int kSumColumns = 16;                   // Block shape of sum_partials_kernel.
constexpr int kSumRows = 64;

// How many values of a chunk one thread holds. Without vectors, addresses take up more registers.
__host__ __device__ constexpr int forward_values(bool vectors) { return vectors ? 32 : 12; }
__host__ __device__ constexpr int backward_values(bool vectors) { return vectors ? 16 : 8; }

template <typename T, int kWidth>
struct alignas(kWidth > 1 ? kVectorBytes : sizeof(T)) Pack {
  T at[kWidth];
};

template <int kWidth, typename T>
__device__ __forceinline__ Pack<T, kWidth> load(const T* from) {
  return *reinterpret_cast<const Pack<T, kWidth>*>(from);
}

template <int kWidth, typename T>
__device__ __forceinline__ void store(T* to, const float (&values)[kWidth]) {
  Pack<T, kWidth> pack;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) pack.at[i] = T(values[i]);
  *reinterpret_cast<Pack<T, kWidth>*>(to) = pack;
}

template <int kWidth, typename T>
__device__ __forceinline__ Pack<T, kWidth> load_or(const T* optional, unsigned col, float absent) {
  Pack<T, kWidth> pack;
#pragma unroll
  for (int i = 0; i < kWidth; ++i) pack.at[i] = T(absent);
  if (optional) pack = load<kWidth>(optional + col);
  return pack;
}

// Calls visit(index, column) for each of this thread's packs in the chunk that starts at `first`.
// kTeam is the team's size where that is known, which turns addresses into constants.
template <int kPacks, int kWidth, int kTeam = 0, typename Visit>
__device__ __forceinline__ void for_each_pack(unsigned first, unsigned cols, Visit visit) {
#pragma unroll
  for (int p = 0; p < kPacks; ++p) {
    const unsigned col = first + (p * (kTeam ? kTeam : blockDim.x) + threadIdx.x) * kWidth;
    if (col < cols) visit(p, col);
  }
}

// Gives every thread of a team the team's totals. The whole block must call it, and consecutive
// calls must alternate `turn`, which saves a second barrier.
template <int kCount>
__device__ __forceinline__ void sum_over_team(float (&sums)[kCount], int turn) {
  __shared__ float of_warp[2][kLargestTeam / kWarp][kCount];
#pragma unroll
  for (int distance = kWarp / 2; distance > 0; distance /= 2) {
    if (distance >= int(blockDim.x)) continue;
#pragma unroll
    for (float& sum : sums) sum += hipify::shfl_xor_sync(0xffffffffu, sum, distance);
  }
  const int warps = blockDim.x / kWarp;
  if (warps <= 1) return;
  auto* team = of_warp[turn] + threadIdx.y * warps;
  if (threadIdx.x % kWarp == 0) {
#pragma unroll
    for (int i = 0; i < kCount; ++i) team[threadIdx.x / kWarp][i] = sums[i];
  }
  __syncthreads();
#pragma unroll
  for (float& sum : sums) sum = 0.0f;
#pragma unroll 2
  for (int warp = 0; warp < warps; ++warp) {
#pragma unroll
    for (int i = 0; i < kCount; ++i) sums[i] += team[warp][i];
  }
}

template <typename T, int kWidth>
__global__ void __launch_bounds__(kLargestTeam)
    layer_norm_forward_kernel(LayerNormForwardArgs<T> args, const T* __restrict__ scale,
                              const T* __restrict__ shift) {
  constexpr int kValues = forward_values(kWidth > 1), kPacks = kValues / kWidth;
  const int64_t row = int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  const unsigned cols = row < args.rows ? args.cols : 0;  // Spare teams only join the barriers.
  const unsigned chunk = blockDim.x * kValues;
  const unsigned beyond_chunk = chunk + threadIdx.x * kWidth;
  const T* input = args.input + row * args.cols;
  T* output = args.output + row * args.cols;

  Pack<T, kWidth> held[kPacks] = {};
  for_each_pack<kPacks, kWidth>(0, cols,
                                [&](int p, unsigned col) { held[p] = load<kWidth>(input + col); });
  float total[1] = {};
#pragma unroll
  for (int i = 0; i < kValues; ++i) total[0] += float(held[i / kWidth].at[i % kWidth]);
  sum_over_team(total, 0);
  const float estimate = total[0] / float(cols < chunk ? cols : chunk);

  float moments[2] = {};
  auto add_moments = [&](const Pack<T, kWidth>& x) {
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      const float offset = float(x.at[i]) - estimate;
      moments[0] += offset;
      moments[1] += offset * offset;
    }
  };
  for_each_pack<kPacks, kWidth>(0, cols, [&](int p, unsigned) { add_moments(held[p]); });
#pragma unroll 1
  for (unsigned col = beyond_chunk; col < cols; col += blockDim.x * kWidth) {
    add_moments(load<kWidth>(input + col));
  }
  sum_over_team(moments, 1);
  const float correction = moments[0] / float(args.cols);
  const float variance = moments[1] / float(args.cols) - correction * correction;
  const float rstd = rsqrtf((variance < 0.0f ? 0.0f : variance) + args.epsilon);
  if (threadIdx.x == 0 && row < args.rows) {
    if (args.mean) args.mean[row] = estimate + correction;
    if (args.rstd) args.rstd[row] = rstd;
  }

  auto write = [&](const Pack<T, kWidth>& x, unsigned col) {
    const auto gain = load_or<kWidth>(scale, col, 1.0f);
    const auto bias = load_or<kWidth>(shift, col, 0.0f);
    float y[kWidth];
#pragma unroll
    for (int i = 0; i < kWidth; ++i) {
      const float normal = (float(x.at[i]) - estimate - correction) * rstd;
      y[i] = normal * float(gain.at[i]) + float(bias.at[i]);
    }
    store(output + col, y);
  };
  for_each_pack<kPacks, kWidth>(0, cols, [&](int p, unsigned col) { write(held[p], col); });
#pragma unroll 1
  for (unsigned col = beyond_chunk; col < cols; col += blockDim.x * kWidth) {
    write(load<kWidth>(input + col), col);
  }
}

// Each team walks many rows. It writes their grad_input, and sums their share of grad_scale and
// grad_shift into two rows of the workspace; the sums of the first kChunks chunks stay in
// registers until the end.
template <typename T, int kWidth, int kChunks>
__global__ void __launch_bounds__(kLargestTeam)
    layer_norm_backward_kernel(LayerNormBackwardArgs<T> args, const T* __restrict__ scale,
                               int teams) {
  constexpr int kValues = backward_values(kWidth > 1), kPacks = kValues / kWidth;
  constexpr int kTeam = kChunks > 1 ? kLargestTeam : 0;
  constexpr unsigned kChunk = kLargestTeam * kValues;
  const int team = blockIdx.x * blockDim.y + threadIdx.y;
  const unsigned last_chunk = kChunks > 1 ? (args.cols - 1) / kChunk * kChunk : 0;
  float* const partials = args.workspace ? args.workspace + int64_t{team} * 2 * args.cols : nullptr;
  float scale_sums[kChunks][kPacks][kWidth] = {};
  float shift_sums[kChunks][kPacks][kWidth] = {};

  struct Chunk {
    Pack<T, kWidth> x[kPacks], dy[kPacks];
  };
  const unsigned rows = args.rows;
  auto cols_of = [&](unsigned row) -> unsigned {
    return team < teams && row < rows ? args.cols : 0;
  };
  auto load_chunk = [&](Chunk& chunk, unsigned row, unsigned first) {
    const int64_t start = int64_t{row} * args.cols;
    for_each_pack<kPacks, kWidth, kTeam>(first, cols_of(row), [&](int p, unsigned col) {
      chunk.x[p] = load<kWidth>(args.input + start + col);
      chunk.dy[p] = load<kWidth>(args.grad_output + start + col);
    });
  };
  // Where registers allow, the next row loads while this one is worked on.
  constexpr bool kLooksAhead = kChunks == 1 && sizeof(Chunk) <= 64;
  Chunk ahead = {};
  if (kLooksAhead) load_chunk(ahead, team, 0);

  int turn = 0;
  for (unsigned row = team; row - threadIdx.y < rows; row += teams, turn ^= 1) {
    const unsigned cols = cols_of(row);
    const int64_t start = int64_t{row} * args.cols;
    const float estimate = cols ? args.mean[row] : 0.0f;
    const float rstd = cols ? args.rstd[row] : 0.0f;
    Chunk held = ahead;
    if (kLooksAhead) load_chunk(ahead, row + teams, 0);

    // Backwards, so that the first chunk is the one left in registers.
    float sums[3] = {};
#pragma unroll 1
    for (unsigned first = last_chunk;; first -= kChunk) {
      if (!kLooksAhead) load_chunk(held, row, first);
      for_each_pack<kPacks, kWidth, kTeam>(first, cols, [&](int p, unsigned col) {
        const auto gain = load_or<kWidth>(scale, col, 1.0f);
#pragma unroll
        for (int i = 0; i < kWidth; ++i) {
          const float offset = float(held.x[p].at[i]) - estimate;
          const float grad = float(held.dy[p].at[i]) * float(gain.at[i]);
          sums[0] += offset;
          sums[1] += grad;
          sums[2] += grad * offset;
        }
      });
      if (first == 0) break;
    }
    sum_over_team(sums, turn);
    const float share = 1.0f / float(args.cols);
    const float correction = sums[0] * share;
    const float mean_grad = sums[1] * share;
    const float mean_grad_normal = (sums[2] - correction * sums[1]) * rstd * share;

    auto finish = [&](int p, unsigned col, float (&scale_sum)[kWidth], float (&shift_sum)[kWidth]) {
      const auto gain = load_or<kWidth>(scale, col, 1.0f);
      float dx[kWidth];
#pragma unroll
      for (int i = 0; i < kWidth; ++i) {
        const float normal = (float(held.x[p].at[i]) - estimate - correction) * rstd;
        const float grad = float(held.dy[p].at[i]);
        scale_sum[i] += grad * normal;
        shift_sum[i] += grad;
        dx[i] = (grad * float(gain.at[i]) - mean_grad - normal * mean_grad_normal) * rstd;
      }
      if (args.grad_input) store(args.grad_input + start + col, dx);
    };
#pragma unroll
    for (int c = 0; c < kChunks; ++c) {
      if (c > 0) load_chunk(held, row, c * kChunk);
      for_each_pack<kPacks, kWidth, kTeam>(c * kChunk, cols, [&](int p, unsigned col) {
        finish(p, col, scale_sums[c][p], shift_sums[c][p]);
      });
    }
    if constexpr (kChunks > 1) {
#pragma unroll 1
      for (unsigned col = kChunks * kChunk + threadIdx.x * kWidth; col < cols;
           col += blockDim.x * kWidth) {
        held.x[0] = load<kWidth>(args.input + start + col);
        held.dy[0] = load<kWidth>(args.grad_output + start + col);
        const float* earlier = row == unsigned(team) ? nullptr : partials;
        auto scale_sum = load_or<kWidth>(earlier, col, 0.0f);
        auto shift_sum = load_or<kWidth>(earlier, args.cols + col, 0.0f);
        finish(0, col, scale_sum.at, shift_sum.at);
        if (!partials) continue;
        store(partials + col, scale_sum.at);
        store(partials + args.cols + col, shift_sum.at);
      }
    }
  }

  if (!partials || team >= teams) return;
#pragma unroll
  for (int c = 0; c < kChunks; ++c) {
    for_each_pack<kPacks, kWidth, kTeam>(c * kChunk, args.cols, [&](int p, unsigned col) {
      store(partials + col, scale_sums[c][p]);
      store(partials + args.cols + col, shift_sums[c][p]);
    });
  }
}

// Adds up the teams' partial sums in a fixed order. blockIdx.y picks grad_scale or grad_shift.
template <typename T>
__global__ void __launch_bounds__(kSumColumns* kSumRows)
    sum_partials_kernel(LayerNormBackwardArgs<T> args, int teams) {
  __shared__ float sums[kSumRows][kSumColumns];
  T* const result = blockIdx.y == 0 ? args.grad_scale : args.grad_shift;
  if (!result) return;
  const unsigned col = blockIdx.x * kSumColumns + threadIdx.x;
  const bool inside = col < unsigned(args.cols);
  float sum = 0.0f;
#pragma unroll 4
  for (int team = threadIdx.y; inside && team < teams; team += kSumRows) {
    sum += args.workspace[(int64_t{team} * 2 + blockIdx.y) * args.cols + col];
  }
  sums[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y != 0 || !inside) return;
  for (int y = 1; y < kSumRows; ++y) sum += sums[y][threadIdx.x];
  result[col] = T(sum);
}

int divide_up(int count, int step) { return count / step + (count % step != 0); }

// A team is whole warps, or a power of two that divides a warp.
dim3 block_for(int cols, int values_per_thread) {
  const int wanted = std::min(divide_up(cols, values_per_thread), kLargestTeam);
  int team = 1;
  while (team < wanted) team += std::min(team, kWarp);
  return dim3(team, std::max(1, kSmallestBlock / team));
}

int most_backward_teams(int rows, int cols) {
  return std::min(rows, kMostBackwardThreads / int(block_for(cols, backward_values(true)).x));
}

template <typename T, typename... Pointers>
bool allows_vectors(int cols, Pointers... pointers) {
  return cols % (kVectorBytes / sizeof(T)) == 0 &&
         (reinterpret_cast<uintptr_t>(pointers) | ...) % kVectorBytes == 0;
}

Status refuse(const char* why) { return {hipErrorInvalidValue, why}; }

template <typename T>
Status launch_forward(const LayerNormForwardArgs<T>& args, hipStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  if (!(args.epsilon >= 0.0f)) return refuse("layer norm: epsilon must be zero or more");
  if (args.rows == 0 || args.cols == 0) return {};
  if (!args.input || !args.output) return refuse("layer norm: input or output is null");

  const bool vectors =
      allows_vectors<T>(args.cols, args.input, args.output, args.scale, args.shift);
  const auto kernel = vectors ? layer_norm_forward_kernel<T, kVectorBytes / sizeof(T)>
                              : layer_norm_forward_kernel<T, 1>;
  const dim3 block = block_for(args.cols, forward_values(vectors));
  hipLaunchKernelGGL(kernel, divide_up(args.rows, block.y), block, 0, stream, args, args.scale,
                     args.shift);
  return from_runtime(hipGetLastError());
}

template <typename T>
using BackwardKernel = void (*)(LayerNormBackwardArgs<T>, const T*, int);

template <typename T, int kWidth>
BackwardKernel<T> backward_kernel_for(int cols) {
  const bool one_chunk = cols <= kLargestTeam * backward_values(kWidth > 1);
  return one_chunk ? layer_norm_backward_kernel<T, kWidth, 1>
                   : layer_norm_backward_kernel<T, kWidth, 2>;
}

// Launches as many blocks as run at once, and reports how many teams leave partial sums.
template <typename T>
hipError_t launch_backward_rows(const LayerNormBackwardArgs<T>& args, hipStream_t stream,
                                int* teams) {
  const bool vectors = allows_vectors<T>(args.cols, args.input, args.grad_output, args.scale,
                                         args.grad_input, args.workspace);
  const auto kernel = vectors ? backward_kernel_for<T, kVectorBytes / sizeof(T)>(args.cols)
                              : backward_kernel_for<T, 1>(args.cols);
  const dim3 block = block_for(args.cols, backward_values(vectors));
  int device = 0, processors = 0, blocks_each = 0;
  hipError_t error = hipGetDevice(&device);
  if (error != hipSuccess) return error;
  error = hipDeviceGetAttribute(&processors, hipDeviceAttributeMultiprocessorCount, device);
  if (error != hipSuccess) return error;
  error = hipOccupancyMaxActiveBlocksPerMultiprocessor(&blocks_each, kernel, block.x * block.y, 0);
  if (error != hipSuccess) return error;

  *teams = std::clamp(processors * blocks_each * int(block.y), 1,
                      most_backward_teams(args.rows, args.cols));
  hipLaunchKernelGGL(kernel, divide_up(*teams, block.y), block, 0, stream, args, args.scale,
                     *teams);
  return hipGetLastError();
}

template <typename T>
Status launch_backward(LayerNormBackwardArgs<T> args, hipStream_t stream) {
  if (args.rows < 0 || args.cols < 0) return refuse("layer norm: rows or cols is negative");
  const bool sums_columns = args.grad_scale || args.grad_shift;
  if (args.cols == 0 || !(sums_columns || args.grad_input)) return {};
  if (!sums_columns) args.workspace = nullptr;

  int teams = 0;
  if (args.rows > 0) {
    if (!args.grad_output || !args.input || !args.mean || !args.rstd) {
      return refuse("layer norm: grad_output, input, mean or rstd is null");
    }
    if (sums_columns && (!args.workspace ||
                         args.workspace_bytes < layer_norm_workspace_bytes(args.rows, args.cols))) {
      return refuse("layer norm: the workspace must hold layer_norm_workspace_bytes(rows, cols)");
    }
    const hipError_t error = launch_backward_rows(args, stream, &teams);
    if (error != hipSuccess || !sums_columns) return from_runtime(error);
  }
  if (!sums_columns) return {};
  const dim3 grid(divide_up(args.cols, kSumColumns), 2), block(kSumColumns, kSumRows);
  hipLaunchKernelGGL(HIP_KERNEL_NAME(sum_partials_kernel<T>), grid, block, 0, stream, args, teams);
  return from_runtime(hipGetLastError());
}

}  // namespace

Status layer_norm_forward(const LayerNormForwardArgs<float>& args, Stream stream) {
  return launch_forward(args, stream);
}

Status layer_norm_forward(const LayerNormForwardArgs<__half>& args, Stream stream) {
  return launch_forward(args, stream);
}

size_t layer_norm_workspace_bytes(int rows, int cols) {
  if (rows <= 0 || cols <= 0) return 0;
  return size_t(most_backward_teams(rows, cols)) * 2 * cols * sizeof(float);
}

Status layer_norm_backward(const LayerNormBackwardArgs<float>& args, Stream stream) {
  return launch_backward(args, stream);
}

Status layer_norm_backward(const LayerNormBackwardArgs<__half>& args, Stream stream) {
  return launch_backward(args, stream);
}

}  // namespace kernels
