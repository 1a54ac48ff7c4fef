// Each team walks many rows. It writes their grad_input, and sums their share of grad_scale and
// grad_shift into two rows of the workspace, which a second kernel adds up.
#pragma once

#include <hip/hip_runtime.h>
#include "hipify_support/convert.h"

#include <cstdint>

#include "hipify_support/half_compare.h"
#include "layer_norm_kernels.h"
#include "layer_norm_rows.cuh"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

constexpr int kMostSumThreads = 1024;  // In a block of sum_partials_kernel.
constexpr int kLeastSumRows = 8;       // Its blockDim.y is a multiple of this.

// How many values of a chunk one thread holds. Without vectors, addresses take up more registers.
template <Access kAccess>
constexpr int kBackwardValues = kAccess == Access::kElements ? 8 : 16;

// Rows of the workspace have room to move by up to a vector.
__host__ __device__ constexpr int64_t partials_pitch(int cols) {
  return (int64_t{cols} + 2 * (kVectorWidth<float> - 1)) / kVectorWidth<float> *
         kVectorWidth<float>;
}

// The row that decides where a team's ragged body starts.
template <typename T>
__device__ __forceinline__ const T* leading_row(const LayerNormBackwardArgs<T>& args, int team) {
  return (args.grad_input ? args.grad_input : args.input) + int64_t{team} * args.cols;
}

// A team's sums for grad_scale, placed so that the body is aligned. Those for grad_shift follow.
template <typename T>
__device__ __forceinline__ float* partials_of(const LayerNormBackwardArgs<T>& args, int team,
                                              unsigned head) {
  float* const room = args.workspace + 2 * team * partials_pitch(args.cols);
  return room + (kVectorBytes - misalignment(room + head)) % kVectorBytes / sizeof(float);
}

// The sums of the first kChunks chunks stay in registers until the end, and those of the next
// `shared_cols` columns in shared memory. A thread must keep its columns, so rows that are `teams`
// apart must be aligned alike.
template <typename T, Access kAccess, int kValues, int kChunks>
__global__ void __launch_bounds__(kLargestTeam)
    layer_norm_backward_kernel(LayerNormBackwardArgs<T> args, const T* __restrict__ scale,
                               int teams, int shared_cols) {
  using Reader = BodyReader<T, kAccess>;
  using Held = typename Reader::Held;
  using Single = Values<T, 1>;
  constexpr int kWidth = Reader::kWidth;
  constexpr int kPacks = kValues / kWidth, kTeam = kChunks > 1 ? kLargestTeam : 0;
  constexpr unsigned kChunk = kLargestTeam * kValues;
  const int team = blockIdx.x * blockDim.y + threadIdx.y;
  const unsigned rows = team < teams ? args.rows : 0;  // Spare teams only wait.
  const RowCut<T, kAccess> cut(leading_row(args, team), args.cols);
  const unsigned last_chunk = kChunks > 1 ? (cut.body - 1) / kChunk * kChunk : 0;
  float* const partials = args.workspace ? partials_of(args, team, cut.head) : nullptr;
  const int64_t pitch = partials_pitch(args.cols);
  const float share = 1.0f / float(args.cols);

  Pack<float, kWidth> scale_sums[kChunks][kPacks] = {}, shift_sums[kChunks][kPacks] = {};
  Pack<float, 1> single_scale_sum = {}, single_shift_sum = {};
  const Reader gains(scale, cut.head);
  const auto single_gain =
      scale && cut.has_single ? Single::read(scale + cut.single) : Single::ones();
  Held held_gains[kPacks] = {};
  constexpr bool kHoldsGains = kChunks == 1;
  if (kHoldsGains) {
    for_each_pack<kPacks, kWidth>(0, cut.body, [&](int p, unsigned col) {
      held_gains[p] = gains.read_or(col, Held::ones());
    });
  }
  auto gain_at = [&](int p, unsigned col) {
    return kHoldsGains ? held_gains[p] : gains.read_or(col, Held::ones());
  };

  // Rows of floats keep the memory busy without this.
  constexpr bool kPrefetches = sizeof(T) == 2 && kAccess != Access::kElements;
  auto prefetch_row = [&](unsigned row) {
    const int64_t start = int64_t{row} * args.cols;
    auto both = [&](unsigned col) {
      prefetch(args.input + start + col), prefetch(args.grad_output + start + col);
    };
    for_each_pack<kChunks * kPacks, kWidth, kTeam>(
        0, cut.body, [&](int, unsigned col) { both(cut.head + col); });
    if (cut.has_single) both(cut.single);
    if (threadIdx.x == 0) prefetch(args.mean + row), prefetch(args.rstd + row);
  };

  int turn = 0;
  for (unsigned row = team; row - threadIdx.y < hipify::convert<unsigned>(args.rows);
       row += teams, turn ^= 1) {
    const unsigned body = row < rows ? cut.body : 0;
    const bool has_single = row < rows && cut.has_single;
    const int64_t start = int64_t{row} * args.cols;
    const float estimate = row < rows ? args.mean[row] : 0.0f;
    const float rstd = row < rows ? args.rstd[row] : 0.0f;
    const Reader inputs(args.input + start, cut.head), grads(args.grad_output + start, cut.head);
    auto for_each_in_chunk = [&](unsigned first, auto visit) {
      for_each_pack<kPacks, kWidth, kTeam>(first, body, visit);
    };

    Held x[kPacks] = {}, dy[kPacks] = {};
    auto load_chunk = [&](unsigned first) {
      if (inputs.is_aligned() && grads.is_aligned()) {
        for_each_in_chunk(first, [&](int p, unsigned col) {
          x[p] = inputs.read_aligned(col), dy[p] = grads.read_aligned(col);
        });
      } else {
        for_each_in_chunk(
            first, [&](int p, unsigned col) { x[p] = inputs.read(col), dy[p] = grads.read(col); });
      }
    };
    Single single_x = {}, single_dy = {};
    if (has_single) {
      single_x = Single::read(args.input + start + cut.single);
      single_dy = Single::read(args.grad_output + start + cut.single);
    }

    float sums[3] = {};
    auto add_to_sums = [&](const auto& x, const auto& dy, const auto& gain) {
#pragma unroll
      for (int i = 0; i < x.kCount; ++i) {
        const float offset = x[i] - estimate;
        const float grad = dy[i] * gain[i];
        sums[0] += offset;
        sums[1] += grad;
        sums[2] += grad * offset;
      }
    };
    // Backwards, so that the first chunk is the one left in registers.
#pragma unroll 1
    for (unsigned first = last_chunk;; first -= kChunk) {
      load_chunk(first);
      if (kPrefetches && first == 0 && row + teams < rows) prefetch_row(row + teams);
      for_each_in_chunk(first,
                        [&](int p, unsigned col) { add_to_sums(x[p], dy[p], gain_at(p, col)); });
      if (first == 0) break;
    }
    if (has_single) add_to_sums(single_x, single_dy, single_gain);
    sum_over_team(sums, turn);
    const float correction = sums[0] * share;
    const float mean_grad = sums[1] * share;
    const float mean_grad_normal = (sums[2] - correction * sums[1]) * rstd * share;

    auto finish = [&](unsigned col, const auto& x, const auto& dy, const auto& gain,
                      auto& scale_sum, auto& shift_sum) {
      constexpr int kCount = std::decay_t<decltype(x)>::kCount;
      float dx[kCount];
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        const float normal = (x[i] - estimate - correction) * rstd;
        const float grad = dy[i];
        scale_sum.at[i] += grad * normal;
        shift_sum.at[i] += grad;
        dx[i] = (grad * gain[i] - mean_grad - normal * mean_grad_normal) * rstd;
      }
      if (args.grad_input) store<kCount>(args.grad_input + start + col, dx);
    };
    if (has_single) {
      finish(cut.single, single_x, single_dy, single_gain, single_scale_sum, single_shift_sum);
    }
#pragma unroll
    for (int c = 0; c < kChunks; ++c) {
      if (c > 0) load_chunk(c * kChunk);
      for_each_in_chunk(c * kChunk, [&](int p, unsigned col) {
        finish(cut.head + col, x[p], dy[p], gain_at(p, col), scale_sums[c][p], shift_sums[c][p]);
      });
    }
    if constexpr (kChunks > 1) {
#pragma unroll 1
      for (unsigned col = kChunks * kChunk + threadIdx.x * kWidth; col < body;
           col += kTeam * kWidth) {
        extern __shared__ float4 aligned_shared[];
        const unsigned beyond = col - kChunks * kChunk;
        float* const in_memory = partials + cut.head + col;
        float* const in_shared = reinterpret_cast<float*>(aligned_shared) + beyond;
        const bool is_shared = beyond < unsigned(shared_cols);
        Pack<float, kWidth> scale_sum = {}, shift_sum = {};
        if (partials && row != unsigned(team)) {
          scale_sum = load<kWidth>(is_shared ? in_shared : in_memory);
          shift_sum = load<kWidth>(is_shared ? in_shared + shared_cols : in_memory + pitch);
        }
        finish(cut.head + col, inputs.read(col), grads.read(col), gains.read_or(col, Held::ones()),
               scale_sum, shift_sum);
        if (!partials) continue;
        const bool stays = is_shared && row + teams < rows;
        store<kWidth>(stays ? in_shared : in_memory, scale_sum.at);
        store<kWidth>(stays ? in_shared + shared_cols : in_memory + pitch, shift_sum.at);
      }
    }
  }

  if (!partials || team >= teams) return;
  if (cut.has_single) {
    partials[cut.single] = single_scale_sum.at[0];
    partials[pitch + cut.single] = single_shift_sum.at[0];
  }
#pragma unroll
  for (int c = 0; c < kChunks; ++c) {
    for_each_pack<kPacks, kWidth, kTeam>(c * kChunk, cut.body, [&](int p, unsigned col) {
      store<kWidth>(partials + cut.head + col, scale_sums[c][p].at);
      store<kWidth>(partials + pitch + cut.head + col, shift_sums[c][p].at);
    });
  }
}

// Adds up the teams' partial sums in a fixed order. blockIdx.y picks grad_scale or grad_shift.
template <typename T>
__global__ void __launch_bounds__(kMostSumThreads)
    sum_partials_kernel(LayerNormBackwardArgs<T> args, int teams, bool ragged) {
  __shared__ float sums[kMostSumThreads];
  T* const result = blockIdx.y == 0 ? args.grad_scale : args.grad_shift;
  if (!result) return;
  const unsigned col = blockIdx.x * blockDim.x + threadIdx.x;
  const bool inside = col < hipify::convert<unsigned>(args.cols);
  // A thread's teams are a multiple of eight apart, so their rows are placed alike.
  const unsigned head = ragged ? ragged_head(leading_row(args, threadIdx.y)) : 0;
  const int64_t pitch = partials_pitch(args.cols);
  const float* next = partials_of(args, threadIdx.y, head) + blockIdx.y * pitch + col;
  float sum = 0.0f;
#pragma unroll 8
  for (int team = threadIdx.y; inside && team < teams; team += blockDim.y) {
    sum += *next;
    next += 2 * blockDim.y * pitch;
  }
  sums[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y < kLeastSumRows) {
#pragma unroll 4
    for (unsigned y = threadIdx.y + kLeastSumRows; y < blockDim.y; y += kLeastSumRows) {
      sum += sums[y * blockDim.x + threadIdx.x];
    }
    sums[threadIdx.y * blockDim.x + threadIdx.x] = sum;
  }
  __syncthreads();
  if (threadIdx.y != 0 || !inside) return;
  for (int y = 1; y < kLeastSumRows; ++y) sum += sums[y * blockDim.x + threadIdx.x];
  result[col] = hipify::convert<T>(sum);
}

}  // namespace
}  // namespace kernels
