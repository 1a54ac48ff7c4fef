// A team keeps its row's first chunk in registers, so a row that fits one chunk is read from memory
// once. The rest of a longer row is read again, mostly from cache.
//
// Sums are taken around a float32 estimate of the mean, and the estimate's error is measured and
// removed. That keeps full precision when the mean is large against the spread.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#include "hipify_support/half_compare.h"
#include "layer_norm_kernels.h"
#include "layer_norm_rows.cuh"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

// How many values of a chunk one thread holds. Without vectors, addresses take up more registers.
template <Access kAccess>
constexpr int kForwardValues = kAccess == Access::kElements ? 12 : 32;

// Two blocks must fit a processor, but for ragged floats, which need more registers. On AMD the
// number means wavefronts per SIMD; neither reading spills.
template <typename T, Access kAccess>
constexpr int kLeastForwardBlocks =
    sizeof(T) == sizeof(float) && kAccess == Access::kRagged ? 1 : 2;

// Ragged rows and halves take longer to work on, so a team prefetches the row `lead` rows ahead.
template <typename T, Access kAccess>
// hipify-py: ignore[behaviour-differs]
__global__ void __launch_bounds__(kLargestTeam, (kLeastForwardBlocks<T, kAccess>))
    layer_norm_forward_kernel(LayerNormForwardArgs<T> args, const T* __restrict__ scale,
                              const T* __restrict__ shift, int lead) {
  using Reader = BodyReader<T, kAccess>;
  using Held = typename Reader::Held;
  using Single = Values<T, 1>;
  constexpr int kWidth = Reader::kWidth, kValues = kForwardValues<kAccess>;
  constexpr int kPacks = kValues / kWidth;
  const int64_t row = int64_t{blockIdx.x} * blockDim.y + threadIdx.y;
  const T* const input = args.input + row * args.cols;
  T* const output = args.output + row * args.cols;
  const RowCut<T, kAccess> cut(output, row < args.rows ? args.cols : 0);  // Spare teams only wait.
  const unsigned chunk = blockDim.x * kValues, beyond_chunk = chunk + threadIdx.x * kWidth;
  auto for_each_held = [&](auto visit) { for_each_pack<kPacks, kWidth>(0, cut.body, visit); };

  const Reader body(input, cut.head);
  Held held[kPacks] = {};
  Single single = {};
  if (cut.has_single) single = Single::read(input + cut.single);
  if (body.is_aligned()) {
    for_each_held([&](int p, unsigned col) { held[p] = body.read_aligned(col); });
  } else {
    for_each_held([&](int p, unsigned col) { held[p] = body.read(col); });
  }
  constexpr bool kPrefetches = kAccess == Access::kRagged || (sizeof(T) == 2 && kWidth > 1);
  if (kPrefetches && row + lead < args.rows) {
    const T* const later = input + int64_t{lead} * args.cols + cut.head;
    for_each_held([&](int, unsigned col) { prefetch(later + col); });
  }
  float total[1] = {};
#pragma unroll
  for (int i = 0; i < kValues; ++i) total[0] += held[i / kWidth][i % kWidth];
  sum_over_team(total, 0);
  const float estimate = __fdividef(total[0], float(cut.body < chunk ? cut.body : chunk));

  float moments[2] = {};
  auto add_moments = [&](const auto& x) {
#pragma unroll
    for (int i = 0; i < x.kCount; ++i) {
      const float offset = x[i] - estimate;
      moments[0] += offset;
      moments[1] += offset * offset;
    }
  };
  if (cut.has_single) add_moments(single);
  for_each_held([&](int p, unsigned) { add_moments(held[p]); });
#pragma unroll 1
  for (unsigned col = beyond_chunk; col < cut.body; col += blockDim.x * kWidth) {
    add_moments(body.read(col));
  }
  const float share = 1.0f / float(args.cols);
  sum_over_team(moments, 1);
  const float correction = moments[0] * share;
  const float variance = moments[1] * share - correction * correction;
  const float rstd = rsqrtf((variance < 0.0f ? 0.0f : variance) + args.epsilon);
  if (threadIdx.x == 0 && row < args.rows) {
    if (args.mean) args.mean[row] = estimate + correction;
    if (args.rstd) args.rstd[row] = rstd;
  }

  auto write = [&](T* to, const auto& x, const auto& gain, const auto& bias) {
    constexpr int kCount = std::decay_t<decltype(x)>::kCount;
    float y[kCount];
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      const float normal = (x[i] - estimate - correction) * rstd;
      y[i] = normal * gain[i] + bias[i];
    }
    store<kCount>(to, y);
  };
  const Reader gains(scale, cut.head), biases(shift, cut.head);
  auto write_pack = [&](const Held& x, unsigned col) {
    write(output + cut.head + col, x, gains.read_or(col, Held::ones()), biases.read_or(col, {}));
  };
  if (cut.has_single) {
    write(output + cut.single, single, scale ? Single::read(scale + cut.single) : Single::ones(),
          shift ? Single::read(shift + cut.single) : Single{});
  }
  for_each_held([&](int p, unsigned col) { write_pack(held[p], col); });
#pragma unroll 1
  for (unsigned col = beyond_chunk; col < cut.body; col += blockDim.x * kWidth) {
    write_pack(body.read(col), col);
  }
}

}  // namespace
}  // namespace kernels
