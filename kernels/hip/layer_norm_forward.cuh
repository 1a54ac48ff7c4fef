// A team keeps its row in registers, so that it is read from memory once. What does not fit is read
// again, mostly from cache.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>
#include <type_traits>

#include "hipify_support/half_compare.h"
#include "launch.cuh"
#include "layer_norm_arithmetic.cuh"
#include "layer_norm_kernels.h"
#include "layer_norm_rows.cuh"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

// How many values a thread holds. With few, it has room to load scale and shift early.
constexpr int kFewForwardValues = 8, kForwardValues = 32;

// Two blocks must fit a processor, but for ragged floats, which need more registers. On AMD the
// number means wavefronts per SIMD; neither reading spills.
template <typename T, Access kAccess>
constexpr int kLeastForwardBlocks =
    sizeof(T) == sizeof(float) && kAccess == Access::kRagged ? 1 : 2;

template <typename Held>
struct Parameters {
  Held gain, bias;
};

// A team prefetches the row `lead` rows ahead. With kInParts, each cluster walks many rows, so that
// its parts of scale and shift stay in the L1 cache.
template <typename T, Access kAccess, int kValues, bool kInParts>
// hipify-py: ignore[behaviour-differs]
__global__ void __launch_bounds__(kLargestTeam, (kLeastForwardBlocks<T, kAccess>))
    layer_norm_forward_kernel(LayerNormForwardArgs<T> args, const T* __restrict__ scale,
                              const T* __restrict__ shift, unsigned cluster, unsigned lead) {
  using Reader = BodyReader<T, kAccess>;
  using Held = typename Reader::Held;
  using Single = Values<T, 1>;
  constexpr int kWidth = Reader::kWidth, kPacks = kValues / kWidth;
  constexpr bool kLoadsEarly = kValues == kFewForwardValues;
  const bool is_one_largest_team = blockDim.x == kLargestTeam && threadIdx.y == 0;
  if (kInParts) __builtin_assume(is_one_largest_team);  // Saves the registers for its columns.
  const unsigned parts = kInParts ? cluster : 1, rows = args.rows;
  const Part<T> part(args.cols, parts);
  const unsigned room = blockDim.x * kValues;
  RowAdder adder(parts);
  await_earlier_work();

  unsigned row = blockIdx.x / parts * blockDim.y + threadIdx.y;
  do {
    const T* const input = args.input + int64_t{row} * args.cols + part.first;
    T* const output = args.output + int64_t{row} * args.cols + part.first;
    const RowCut<T, kAccess> cut(output, row < rows ? part.cols : 0);  // Spare teams only wait.
    auto for_each_held = [&](auto visit) { for_each_pack<kPacks, kWidth>(cut.body, visit); };
    auto for_each_other = [&](auto visit) {
#pragma unroll 1
      for (unsigned col = room + threadIdx.x * kWidth; !kLoadsEarly && col < cut.body;
           col += blockDim.x * kWidth) {
        visit(col);
      }
    };

    const Reader body(input, cut.head);
    Held held[kPacks] = {};
    Single single = {};
    if (cut.has_single) single = Single::read(input + cut.single);
    if (body.is_aligned()) {
      for_each_held([&](int p, unsigned col) {
        held[p] = kInParts ? body.read_aligned_once(col) : body.read_aligned(col);
      });
    } else {
      for_each_held([&](int p, unsigned col) { held[p] = body.read(col); });
    }
    const Reader gains(scale, part.first + cut.head), biases(shift, part.first + cut.head);
    auto parameters_at = [&](unsigned col) {
      return Parameters<Held>{gains.read_or(col, Held::ones()), biases.read_or(col, {})};
    };
    auto single_parameters = [&] {
      const unsigned col = part.first + cut.single;
      return Parameters<Single>{Single::read_or(scale, col, 1.0f),
                                Single::read_or(shift, col, 0.0f)};
    };
    Parameters<Held> early[kPacks] = {};
    Parameters<Single> early_single = {};
    if (kLoadsEarly) {
      for_each_held([&](int p, unsigned col) { early[p] = parameters_at(col); });
      if (cut.has_single) early_single = single_parameters();
    }

    float total[1] = {};
#pragma unroll
    for (int i = 0; i < kValues; ++i) total[0] += held[i / kWidth][i % kWidth];
    total[0] = __fdividef(total[0], float((cut.body < room ? cut.body : room) * parts));
    adder.add_up(total);
    if (row + lead < rows) {  // Not before the loads have arrived, which measured slower.
      const T* const later = input + int64_t{lead} * args.cols + cut.head;
      for_each_held([&](int, unsigned col) { prefetch_line(later + col); });
    }
    RowStatistics statistics(total[0]);
    auto add = [&](const Held& x) {
#pragma unroll
      for (int i = 0; i < kWidth; ++i) statistics.add(x[i]);
    };
    if (cut.has_single) statistics.add(single[0]);
    for_each_held([&](int p, unsigned) { add(held[p]); });
    for_each_other([&](unsigned col) { add(body.read(col)); });
    adder.add_up(statistics.sums);
    statistics.close(1.0f / float(args.cols), args.epsilon);
    if (threadIdx.x == 0 && part.first == 0 && cut.body > 0) statistics.save(args, row);

    if (kAccess == Access::kRagged && !kInParts) {  // Or it would spill.
#pragma unroll
      for (Held& x : held) x.forget_floats();
    }
    auto write = [&](unsigned col, const auto& x, const auto& parameters) {
      constexpr int kCount = std::decay_t<decltype(x)>::kCount;
      float y[kCount];
#pragma unroll
      for (int i = 0; i < kCount; ++i) {
        y[i] = statistics.output(x[i], parameters.gain[i], parameters.bias[i]);
      }
      store<kCount>(output + col, y);
    };
    if (cut.has_single) write(cut.single, single, kLoadsEarly ? early_single : single_parameters());
    // Scale and shift are most of what a ragged row loads, so each phase has a loop of its own.
    // Teams that share a warp would take turns at those.
    constexpr bool kHasPhases = kAccess == Access::kRagged && !kLoadsEarly;
    if (kHasPhases && scale && shift && gains.phase() == biases.phase() && blockDim.x >= kWarp) {
      with_constant<kWidth>(gains.phase(), [&](auto phase) {
        constexpr int kPhase = decltype(phase)::value;
        for_each_held([&](int p, unsigned col) {
          if (!kInParts) held[p].forget_floats();
          write(cut.head + col, held[p],
                Parameters<Held>{gains.template read_in_phase<kPhase>(col),
                                 biases.template read_in_phase<kPhase>(col)});
        });
      });
    } else {
      for_each_held([&](int p, unsigned col) {
        write(cut.head + col, held[p], kLoadsEarly ? early[p] : parameters_at(col));
      });
    }
    for_each_other(
        [&](unsigned col) { write(cut.head + col, body.read(col), parameters_at(col)); });
    row += gridDim.x / parts;
  } while (kInParts && row < rows);
}

}  // namespace
}  // namespace kernels
