// The AMD side of groups.h: tiles of a fixed size, and the ways to partition a group.
#pragma once

#include "groups_basic.h"

namespace hipify {
namespace cooperative_groups {
namespace groups_detail {

template <unsigned Size>
struct TileShape {
  static_assert(Size && Size <= 1024 && !(Size & (Size - 1)), "a tile's size is a power of two");
  __host__ __device__ static constexpr unsigned num_threads() { return Size; }
  __host__ __device__ static constexpr unsigned size() { return Size; }
  __device__ static unsigned thread_rank() { return rank_in_block() % Size; }
};

// A tile within one warp.
template <unsigned Size, bool = (Size > 32)>
class Tile : public thread_group, public TileShape<Size> {
 public:
  using TileShape<Size>::num_threads;
  using TileShape<Size>::size;
  using TileShape<Size>::thread_rank;

  template <class Parent>
  __device__ Tile(const Parent&, unsigned meta_rank, unsigned meta_size)
      : thread_group(Kind::lanes, {members(), meta_rank, meta_size}) {}

  __device__ static void sync() { wavefront::sync(); }
  __device__ unsigned meta_group_rank() const { return lanes_.meta_rank; }
  __device__ unsigned meta_group_size() const { return lanes_.meta_size; }

  template <class T>
  __device__ T shfl(HIPIFY_MAYBE_UNSET T value, int rank) const {
    return T(hipify::shfl_sync(members(), value, rank, Size));
  }
  template <class T>
  __device__ T shfl_up(HIPIFY_MAYBE_UNSET T value, unsigned delta) const {
    return T(hipify::shfl_up_sync(members(), value, delta, Size));
  }
  template <class T>
  __device__ T shfl_down(HIPIFY_MAYBE_UNSET T value, unsigned delta) const {
    return T(hipify::shfl_down_sync(members(), value, delta, Size));
  }
  template <class T>
  __device__ T shfl_xor(HIPIFY_MAYBE_UNSET T value, unsigned flipped) const {
    return T(hipify::shfl_xor_sync(members(), value, flipped, Size));
  }

  __device__ int any(int predicate) const { return any_sync(members(), predicate); }
  __device__ int all(int predicate) const { return all_sync(members(), predicate); }
  __device__ unsigned ballot(int predicate) const {
    return ballot_sync(members(), predicate) >> first();
  }
  template <class T>
  __device__ unsigned match_any(T value) const {
    return hipify::match_any_sync(members(), value) >> first();
  }
  template <class T>
  __device__ unsigned match_all(T value, int& all_equal) const {
    return hipify::match_all_sync(members(), value, &all_equal) >> first();
  }

 private:
  __device__ static unsigned first() { return lane_id() & ~(Size - 1); }
  __device__ static unsigned members() { return ~0u >> (32 - Size) << first(); }
};

// A tile of several warps. AMD's hardware barrier spans the block, so the warps of a smaller
// tile count their arrivals in shared memory.
template <unsigned Size>
class Tile<Size, true> : public TileShape<Size> {
 public:
  static constexpr unsigned warps = Size / 32;

  template <class Parent>
  __device__ Tile(const Parent& parent, unsigned meta_rank, unsigned meta_size)
      : meta_rank_(meta_rank), meta_size_(meta_size) {
    parent.sync();  // An earlier tile of this size may still be waiting on the counter.
    if (this->thread_rank() == 0) arrivals() = 0;
    parent.sync();
  }

  __device__ unsigned meta_group_rank() const { return meta_rank_; }
  __device__ unsigned meta_group_size() const { return meta_size_; }

  __device__ static void sync() {
    if (block_threads() == Size) return __syncthreads();
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    wavefront::sync();
    unsigned ticket = 0;
    if (lane_id() == 0) ticket = __atomic_fetch_add(&arrivals(), 1, __ATOMIC_RELAXED);
    const unsigned goal = (groups_detail::value_of_lane(ticket, 0) / warps + 1) * warps;
    while (wavefront::votes(int(__atomic_load_n(&arrivals(), __ATOMIC_RELAXED) - goal) < 0))
      __builtin_amdgcn_s_sleep(1);
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
  }

  template <class T>
  __device__ T shfl(HIPIFY_MAYBE_UNSET T value, unsigned rank) const {
    return groups_detail::value_of_lane(gather(groups_detail::value_of_lane(value, rank % 32)),
                                        rank / 32);
  }
  __device__ int any(int predicate) const {
    return any_sync(~0u, gather(any_sync(~0u, predicate)));
  }
  __device__ int all(int predicate) const {
    return all_sync(~0u, gather(all_sync(~0u, predicate)));
  }

  // Each warp hands in its first lane's value, and lane `i` gets that of warp `i % warps`.
  template <class T>
  __device__ static T gather(T value) {
    static_assert(sizeof(T) <= 8, "a tile of several warps exchanges values of at most 8 bytes");
    unsigned long long* const own = slots() + rank_in_block() / Size * warps;
    if (lane_id() == 0) __builtin_memcpy(own + rank_in_block() % Size / 32, &value, sizeof(T));
    sync();
    __builtin_memcpy(static_cast<void*>(&value), own + lane_id() % warps, sizeof(T));
    sync();
    return value;
  }

 private:
  __device__ static unsigned& arrivals() {
    __shared__ unsigned counters[1024 / Size];
    return counters[rank_in_block() / Size];
  }
  __device__ static unsigned long long* slots() {
    __shared__ unsigned long long values[32];
    return values;
  }

  unsigned meta_rank_, meta_size_;
};

// The lanes of the caller's part, when a group is cut into runs of `size` ranks.
__device__ inline Lanes part_of(const thread_group& parent, unsigned size) {
  const unsigned rank = parent.thread_rank(), threads = parent.size();
  const unsigned members = parent.kind_ == Kind::lanes ? parent.lanes_.members : ~0u;
  const unsigned skipped = rank / size * size, left = threads - skipped;
  const unsigned first = skipped % 32, last = first + (left < size ? left : size) - 1;
  const unsigned run = ~lanes_below(lane_of(members, first)) & ~0u >> (31 - lane_of(members, last));
  return {members & run, rank / size, (threads + size - 1) / size};
}

}  // namespace groups_detail

template <unsigned Size, class Parent = void>
class thread_block_tile;

template <unsigned Size>
class thread_block_tile<Size, void> : public groups_detail::Tile<Size> {
 public:
  template <class Parent>
  __device__ thread_block_tile(const Parent& parent, unsigned meta_rank, unsigned meta_size)
      : groups_detail::Tile<Size>(parent, meta_rank, meta_size) {}
};

template <unsigned Size, class Parent>
class thread_block_tile : public thread_block_tile<Size, void> {
 public:
  __device__ explicit thread_block_tile(const Parent& parent)
      : thread_block_tile<Size, void>(parent, meta_group_rank(), meta_group_size()) {}

  __device__ static unsigned meta_group_rank() { return Parent::thread_rank() / Size; }
  __device__ static unsigned meta_group_size() { return (Parent::size() + Size - 1) / Size; }
};

template <unsigned Size, class Parent>
__device__ thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return thread_block_tile<Size, Parent>(parent);
}

__device__ inline thread_block_tile<1> this_thread() { return {this_thread_block(), 0, 1}; }

__device__ inline thread_group tiled_partition(const thread_group& parent, unsigned size) {
  return thread_group(groups_detail::Kind::lanes, groups_detail::part_of(parent, size));
}

__device__ inline coalesced_group tiled_partition(const coalesced_group& parent, unsigned size) {
  return parent.size() <= size ? parent : coalesced_group(groups_detail::part_of(parent, size));
}

template <class Group>
__device__ coalesced_group binary_partition(const Group& parent, bool predicate) {
  const unsigned all = parent.lanes_.members, yes = ballot_sync(all, predicate);
  if (yes == 0 || yes == all) return coalesced_group({all, 0, 1});
  return coalesced_group({predicate ? yes : all & ~yes, predicate, 2});
}

template <class Group, class Label>
__device__ coalesced_group labeled_partition(const Group& parent, Label label) {
  const unsigned all = parent.lanes_.members, same = hipify::match_any_sync(all, label);
  const unsigned leader = __builtin_ctz(same), leaders = ballot_sync(all, lane_id() == leader);
  const unsigned rank = groups_detail::count(leaders & groups_detail::lanes_below(leader));
  return coalesced_group({same, rank, groups_detail::count(leaders)});
}

template <class Group>
__device__ coalesced_group labeled_partition(const Group& parent, bool label) {
  return binary_partition(parent, label);
}

// Where CUDA 11 kept the tiles of several warps.
namespace experimental {
using cooperative_groups::block_tile_memory;
using cooperative_groups::this_thread_block;
using cooperative_groups::tiled_partition;
}  // namespace experimental

}  // namespace cooperative_groups
}  // namespace hipify
