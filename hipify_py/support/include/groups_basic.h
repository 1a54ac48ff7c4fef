// The AMD side of groups.h: grids, blocks, and groups of any lanes of one warp.
#pragma once

#include "warp.h"

namespace hipify {
namespace cooperative_groups {
namespace groups_detail {

enum class Kind { lanes, block, grid };

__device__ inline unsigned block_threads() { return blockDim.x * blockDim.y * blockDim.z; }
__device__ inline unsigned rank_in_block() {
  return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
}
__device__ inline unsigned long long grid_blocks() {
  return 1ull * gridDim.x * gridDim.y * gridDim.z;
}
__device__ inline unsigned long long block_in_grid() {
  return (1ull * blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
}

__device__ inline unsigned count(unsigned lanes) { return __builtin_popcount(lanes); }
__device__ inline unsigned lanes_below(unsigned lane) { return (1u << lane) - 1; }

// The lane of the member with this rank, by bisection.
__device__ inline unsigned lane_of(unsigned members, unsigned rank) {
  unsigned lane = 0;
#pragma unroll
  for (unsigned step = 16; step; step /= 2)
    lane += count(members & lanes_below(lane + step)) <= rank ? step : 0;
  return lane;
}

// Unlike a warp shuffle, a group's shuffle keeps the type of a small integer.
template <class T>
__device__ __forceinline__ T value_of_lane(HIPIFY_MAYBE_UNSET T value, unsigned lane) {
  return warp_detail::read(warp_detail::Pattern::index, value, lane, 32, lane);
}

// Which lanes of the warp form a group, and its place among the parts of its parent.
struct Lanes {
  unsigned members, meta_rank, meta_size;
};

}  // namespace groups_detail

class thread_group {
 public:
  __device__ explicit thread_group(groups_detail::Kind kind, groups_detail::Lanes lanes = {})
      : kind_(kind), lanes_(lanes) {}

  __device__ unsigned long long num_threads() const {
    if (kind_ == groups_detail::Kind::lanes) return groups_detail::count(lanes_.members);
    return groups_detail::block_threads() *
           (kind_ == groups_detail::Kind::grid ? groups_detail::grid_blocks() : 1);
  }
  __device__ unsigned long long size() const { return num_threads(); }

  __device__ unsigned long long thread_rank() const {
    if (kind_ == groups_detail::Kind::lanes)
      return groups_detail::count(lanes_.members & groups_detail::lanes_below(lane_id()));
    const unsigned long long before =
        kind_ == groups_detail::Kind::grid ? groups_detail::block_in_grid() : 0;
    return before * groups_detail::block_threads() + groups_detail::rank_in_block();
  }

  __device__ __forceinline__ void sync() const {
    if (kind_ == groups_detail::Kind::lanes)
      wavefront::sync();
    else if (kind_ == groups_detail::Kind::block)
      __syncthreads();
    else
      __ockl_grid_sync();
  }

  // Not part of CUDA's interface.
  groups_detail::Kind kind_;
  groups_detail::Lanes lanes_;
};

class grid_group : public thread_group {
 public:
  using arrival_token = unsigned;

  __device__ grid_group() : thread_group(groups_detail::Kind::grid) {}
  __device__ bool is_valid() const { return __ockl_grid_is_valid(); }
  __device__ void sync() const { __ockl_grid_sync(); }
  __device__ arrival_token barrier_arrive() const { return 0; }
  __device__ void barrier_wait(arrival_token&&) const { sync(); }

  __device__ static unsigned long long num_blocks() { return groups_detail::grid_blocks(); }
  __device__ static unsigned long long block_rank() { return groups_detail::block_in_grid(); }
  __device__ static unsigned long long num_threads() {
    return num_blocks() * groups_detail::block_threads();
  }
  __device__ static unsigned long long size() { return num_threads(); }
  __device__ static unsigned long long thread_rank() {
    return block_rank() * groups_detail::block_threads() + groups_detail::rank_in_block();
  }
  __device__ static dim3 dim_blocks() { return dim3(gridDim.x, gridDim.y, gridDim.z); }
  __device__ static dim3 group_dim() { return dim_blocks(); }
  __device__ static dim3 block_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __device__ static dim3 dim_threads() {
    return dim3(gridDim.x * blockDim.x, gridDim.y * blockDim.y, gridDim.z * blockDim.z);
  }
  __device__ static dim3 thread_index() {
    return dim3(blockIdx.x * blockDim.x + threadIdx.x, blockIdx.y * blockDim.y + threadIdx.y,
                blockIdx.z * blockDim.z + threadIdx.z);
  }
};

class thread_block : public thread_group {
 public:
  struct arrival_token {};

  __device__ thread_block() : thread_group(groups_detail::Kind::block) {}
  __device__ static void sync() { __syncthreads(); }
  __device__ arrival_token barrier_arrive() const { return {}; }
  __device__ void barrier_wait(arrival_token&&) const { sync(); }

  __device__ static unsigned num_threads() { return groups_detail::block_threads(); }
  __device__ static unsigned size() { return num_threads(); }
  __device__ static unsigned thread_rank() { return groups_detail::rank_in_block(); }
  __device__ static dim3 group_index() { return dim3(blockIdx.x, blockIdx.y, blockIdx.z); }
  __device__ static dim3 thread_index() { return dim3(threadIdx.x, threadIdx.y, threadIdx.z); }
  __device__ static dim3 dim_threads() { return dim3(blockDim.x, blockDim.y, blockDim.z); }
  __device__ static dim3 group_dim() { return dim_threads(); }
};

class coalesced_group : public thread_group {
 public:
  __device__ explicit coalesced_group(groups_detail::Lanes lanes)
      : thread_group(groups_detail::Kind::lanes, lanes) {}

  __device__ void sync() const { wavefront::sync(); }
  __device__ unsigned num_threads() const { return groups_detail::count(lanes_.members); }
  __device__ unsigned size() const { return num_threads(); }
  __device__ unsigned thread_rank() const {
    return groups_detail::count(lanes_.members & groups_detail::lanes_below(lane_id()));
  }
  __device__ unsigned meta_group_rank() const { return lanes_.meta_rank; }
  __device__ unsigned meta_group_size() const { return lanes_.meta_size; }

  template <class T>
  __device__ T shfl(HIPIFY_MAYBE_UNSET T value, int rank) const {
    return groups_detail::value_of_lane(value, groups_detail::lane_of(lanes_.members, rank & 31));
  }
  template <class T>
  __device__ T shfl_up(HIPIFY_MAYBE_UNSET T value, unsigned delta) const {
    const unsigned self = thread_rank();
    return shfl(value, delta <= self ? self - delta : self);
  }
  template <class T>
  __device__ T shfl_down(HIPIFY_MAYBE_UNSET T value, unsigned delta) const {
    const unsigned self = thread_rank();
    return shfl(value, delta < size() - self ? self + delta : self);
  }

  __device__ int any(int predicate) const { return any_sync(lanes_.members, predicate); }
  __device__ int all(int predicate) const { return all_sync(lanes_.members, predicate); }
  __device__ unsigned ballot(int predicate) const {
    return by_rank(ballot_sync(lanes_.members, predicate));
  }
  template <class T>
  __device__ unsigned match_any(T value) const {
    return by_rank(hipify::match_any_sync(lanes_.members, value));
  }
  template <class T>
  __device__ unsigned match_all(T value, int& all_equal) const {
    return by_rank(hipify::match_all_sync(lanes_.members, value, &all_equal));
  }

 private:
  // Turns a bit for each lane into a bit for each rank.
  __device__ unsigned by_rank(unsigned lanes) const {
    unsigned ranks = 0;
    for (; lanes; lanes &= lanes - 1)
      ranks |= 1u << groups_detail::count(lanes_.members &
                                          groups_detail::lanes_below(__builtin_ctz(lanes)));
    return ranks;
  }
};

// CUDA wants this memory for tiles of several warps. Here they bring their own.
template <unsigned MaxBlockSize = 1024, unsigned = 0>
struct block_tile_memory {};

__device__ inline grid_group this_grid() { return {}; }
__device__ inline thread_block this_thread_block() { return {}; }
template <unsigned First, unsigned Second>
__device__ thread_block this_thread_block(block_tile_memory<First, Second>&) {
  return {};
}
__device__ __forceinline__ coalesced_group coalesced_threads() {
  return coalesced_group({activemask(), 0, 1});
}

template <class Group>
__device__ __forceinline__ void sync(const Group& group) {
  group.sync();
}
template <class Group>
__device__ auto thread_rank(const Group& group) -> decltype(group.thread_rank()) {
  return group.thread_rank();
}
template <class Group>
__device__ auto group_size(const Group& group) -> decltype(group.num_threads()) {
  return group.num_threads();
}

template <class Group, class Function, class... Arguments>
__device__ void invoke_one(const Group& group, Function&& function, Arguments&&... arguments) {
  if (group.thread_rank() == 0) function(static_cast<Arguments&&>(arguments)...);
}

template <class Group, class Function, class... Arguments>
__device__ auto invoke_one_broadcast(const Group& group, Function&& function,
                                     Arguments&&... arguments) {
  decltype(groups_detail::value_of_lane(function(static_cast<Arguments&&>(arguments)...),
                                        0)) result{};
  if (group.thread_rank() == 0) result = function(static_cast<Arguments&&>(arguments)...);
  return group.shfl(result, 0);
}

}  // namespace cooperative_groups
}  // namespace hipify
