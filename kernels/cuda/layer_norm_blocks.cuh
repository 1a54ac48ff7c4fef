// The sizes of teams and blocks, for both passes.
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <cstdint>
#include <type_traits>

#include "device.cuh"
#include "launch.cuh"
#include "layer_norm_rows.cuh"
#include "layer_norm_short_rows.cuh"
#include "layer_norm_teams.cuh"

namespace kernels {
namespace {

inline int divide_up(int count, int step) { return count / step + (count % step != 0); }

inline bool is_small(int rows, int cols, const Device& device, int values_a_processor) {
  return int64_t{rows} * cols <= int64_t{device.processors} * values_a_processor;
}

// The team that holds one of `parts` parts of a row, at up to `values` a thread. A thread's packs
// must not lie side by side, or each load and store would use only a part of its sectors.
template <typename T, Access kAccess>
int team_for(int cols, int parts, int values) {
  const int vectors = divide_up(cols / kVectorWidth<T>, parts), packs = values / kVectorWidth<T>;
  const int least =
      kAccess == Access::kRagged ? kSmallestRaggedTeam<T> : std::min<int>(vectors, packs);
  return team_of_about(std::max<int>(divide_up(vectors, packs), least));
}

// As many parts as it takes to hold a row at `values` a thread. Few rows get more, down to
// `shortest` columns each, so that more processors work.
template <typename T>
int parts_for(int rows, int cols, int values, int shortest, const Device& device) {
  const int needed = divide_up(cols / kVectorWidth<T>, kLargestTeam * values / kVectorWidth<T>);
  return std::max<int>(needed,
                       std::min<int>({device.processors / rows, cols / shortest, kLargestCluster}));
}

// As many teams as fill `threads`, unless that would leave processors idle.
inline dim3 block_for(int team, int threads, int rows, const Device& device) {
  const int in_a_warp = divide_up(kWarp, team);
  const int wanted =
      std::min<int>(divide_up(rows, device.processors * in_a_warp), threads) * in_a_warp;
  return dim3(team, std::clamp(threads / team, 1, wanted));
}

// The rows that a block stages at a time, when they are short.
struct Band {
  Band(int all_rows, int cols, int row_bytes, int most_bytes, const Device& device) {
    constexpr int kBandsAProcessor = 4;
    const int team =
        std::max<int>(team_of_about(divide_up(cols, kShortValues)), kSmallestShortTeam);
    const int teams = kShortRowThreads / team;
    const int wanted = divide_up(all_rows, teams * device.processors * kBandsAProcessor);
    block = dim3(team, teams);
    rows = teams * std::clamp(most_bytes / (teams * row_bytes), 1, wanted);
  }

  // Returns pick(team), with the team's size as a constant.
  template <int kTeam = kSmallestShortTeam, typename Pick>
  auto kernel(Pick pick) const {
    if constexpr (kTeam < kWarp) {
      if (block.x > kTeam) return kernel<2 * kTeam>(pick);
    }
    return pick(std::integral_constant<int, kTeam>());
  }

  dim3 block;
  int rows;
};

}  // namespace
}  // namespace kernels
