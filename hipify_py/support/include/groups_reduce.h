// Reductions and scans over a cooperative group. Values combine in the order that CUDA uses, so
// floating-point results have the same bits.
#pragma once

#include "groups.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>
#elif defined(__HIP__)

namespace hipify {
namespace cooperative_groups {

#define HIPIFY_OPERATION(name, result)                         \
  template <class T>                                           \
  struct name {                                                \
    __device__ T operator()(T a, T b) const { return result; } \
  };
HIPIFY_OPERATION(plus, a + b)
HIPIFY_OPERATION(less, b < a ? b : a)
HIPIFY_OPERATION(greater, a < b ? b : a)
HIPIFY_OPERATION(bit_and, a& b)
HIPIFY_OPERATION(bit_or, a | b)
HIPIFY_OPERATION(bit_xor, a ^ b)
#undef HIPIFY_OPERATION

// Apart from the tile classes, so that argument-dependent lookup never finds these.
namespace groups_folds {

using groups_detail::Tile;

template <unsigned Size>
__device__ Tile<Size> lanes_of_warp() {
  return Tile<Size>(thread_block(), 0, 1);
}

template <class Group, class T, class Operation>
__device__ T scan_lanes(const Group& group, T value, Operation& operation) {
#pragma unroll
  for (unsigned delta = 1; delta < 32; delta *= 2) {
    if (delta >= group.size()) continue;
    T earlier = group.shfl_up(value, delta);
    if (delta <= group.thread_rank()) value = operation(value, earlier);
  }
  return value;
}

template <class Group, class T>
__device__ T previous(const Group& group, T value) {
  const T earlier = group.shfl_up(value, 1);
  return group.thread_rank() ? earlier : T();
}

template <class T, class Operation>
__device__ T scan(const coalesced_group& group, T value, Operation& operation, bool exclusive) {
  value = scan_lanes(group, value, operation);
  return exclusive ? groups_folds::previous(group, value) : value;
}

template <unsigned Size, class T, class Operation>
__device__ T scan(const Tile<Size, false>& tile, T value, Operation& operation, bool exclusive) {
  value = scan_lanes(tile, value, operation);
  return exclusive ? groups_folds::previous(tile, value) : value;
}

template <unsigned Size, class T, class Operation>
__device__ T scan(const Tile<Size, true>& tile, T value, Operation& operation, bool exclusive) {
  const unsigned warp = tile.thread_rank() / 32;
  value = scan_lanes(lanes_of_warp<32>(), value, operation);
  const T totals = tile.gather(groups_detail::value_of_lane(value, 31));
  T before = groups_detail::value_of_lane(
      groups_folds::scan(lanes_of_warp<Size / 32>(), totals, operation, true), warp);
  if (exclusive) value = groups_folds::previous(lanes_of_warp<32>(), value);
  if (exclusive && lane_id() == 0) return before;
  return warp ? T(operation(value, before)) : value;
}

template <unsigned Size, class T, class Operation>
__device__ T fold(const Tile<Size, false>& tile, T value, Operation& operation) {
#pragma unroll
  for (unsigned bit = Size / 2; bit; bit /= 2) {
    T other = tile.shfl_xor(value, bit);
    value = operation(value, other);
  }
  return value;
}

template <unsigned Size, class T, class Operation>
__device__ T fold(const Tile<Size, true>& tile, T value, Operation& operation) {
  const T totals = tile.gather(groups_folds::fold(lanes_of_warp<32>(), value, operation));
  return groups_folds::fold(lanes_of_warp<Size / 32>(), totals, operation);
}

template <class T, class Operation>
__device__ T fold(const coalesced_group& group, T value, Operation& operation) {
  if (group.size() == 32) return groups_folds::fold(lanes_of_warp<32>(), value, operation);
  return group.shfl(scan_lanes(group, value, operation), group.size() - 1);
}

// Combines `value` into an atomic object, and returns what that held before.
template <class Atomic, class T, class Operation>
__device__ T update(Atomic& target, T value, Operation& operation) {
  T old = target.load();
  while (!target.compare_exchange_weak(old, operation(old, value))) {
  }
  return old;
}

template <class Group, class Atomic, class T, class Operation>
__device__ T scan_update(const Group& group, Atomic& target, T value, Operation& operation,
                         bool exclusive) {
  const T total = groups_folds::fold(group, value, operation);
  T old = group.thread_rank() == 0 ? groups_folds::update(target, total, operation) : total;
  old = group.shfl(old, 0);
  value = groups_folds::scan(group, value, operation, exclusive);
  return operation(old, value);
}

}  // namespace groups_folds

template <class Group, class T, class Operation>
__device__ T reduce(const Group& group, T value, Operation&& operation) {
  return groups_folds::fold(group, value, operation);
}

template <class Group, class T, class Operation = plus<T> >
__device__ T inclusive_scan(const Group& group, T value, Operation&& operation = Operation()) {
  return groups_folds::scan(group, value, operation, false);
}

template <class Group, class T, class Operation = plus<T> >
__device__ T exclusive_scan(const Group& group, T value, Operation&& operation = Operation()) {
  return groups_folds::scan(group, value, operation, true);
}

template <class Group, class Atomic, class T, class Operation = plus<T> >
__device__ T inclusive_scan_update(const Group& group, Atomic&& target, T value,
                                   Operation&& operation = Operation()) {
  return groups_folds::scan_update(group, target, value, operation, false);
}

template <class Group, class Atomic, class T, class Operation = plus<T> >
__device__ T exclusive_scan_update(const Group& group, Atomic&& target, T value,
                                   Operation&& operation = Operation()) {
  return groups_folds::scan_update(group, target, value, operation, true);
}

template <class Group, class Atomic, class T, class Operation>
__device__ void reduce_update_async(const Group& group, Atomic&& target, T value,
                                    Operation&& operation) {
  value = groups_folds::fold(group, value, operation);
  if (group.thread_rank() == 0) groups_folds::update(target, value, operation);
}

template <class Group, class Atomic, class T, class Operation>
__device__ auto reduce_store_async(const Group& group, Atomic&& target, T value,
                                   Operation&& operation) -> decltype(target.store(value)) {
  value = groups_folds::fold(group, value, operation);
  if (group.thread_rank() == 0) target.store(value);
}

template <class Group, class Target, class T, class Operation>
__device__ void reduce_store_async(const Group& group, Target* target, T value,
                                   Operation&& operation) {
  value = groups_folds::fold(group, value, operation);
  if (group.thread_rank() == 0) *target = value;
}

}  // namespace cooperative_groups
}  // namespace hipify

#endif
