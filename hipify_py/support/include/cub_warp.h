// CUB's WarpReduce and WarpScan on 32-lane warps. Values combine in the order that CUB uses.
#pragma once

#include "warp.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)

#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>

namespace hipify {
using ::cub::WarpReduce;
using ::cub::WarpScan;
}  // namespace hipify

#elif defined(__HIP__)

namespace hipify {
namespace warp_detail {

// A warp splits into logical warps whose size is a power of two. Of any other size it has one.
template <int Lanes>
struct LogicalWarp {
  static_assert(Lanes >= 1 && Lanes <= 32, "a logical warp has 1 to 32 lanes");

  static constexpr int kSegment = Lanes & (Lanes - 1) ? 32 : Lanes;

  __device__ static int rank() { return lane_id() % kSegment; }
  __device__ static int first() { return lane_id() - rank(); }

  // From outside the logical warp, these give any value.
  template <class T>
  __device__ __forceinline__ static T from(HIPIFY_MAYBE_UNSET T value, int rank) {
    return warp_detail::read(Pattern::index, value, rank, kSegment, (first() + rank) & 31);
  }
  template <class T>
  __device__ __forceinline__ static T from_later(HIPIFY_MAYBE_UNSET T value, int delta) {
    return warp_detail::read(Pattern::down, value, delta, kSegment, (lane_id() + delta) & 31);
  }
  template <class T>
  __device__ __forceinline__ static T from_earlier(HIPIFY_MAYBE_UNSET T value, int delta) {
    return warp_detail::read(Pattern::up, value, delta, kSegment, (lane_id() - delta) & 31);
  }
};

struct Plus {
  template <class T>
  __device__ T operator()(const T& a, const T& b) const {
    return a + b;
  }
};

}  // namespace warp_detail

template <class T, int Lanes = 32, int = 0>
class WarpReduce {
  using Warp = warp_detail::LogicalWarp<Lanes>;
  using Plus = warp_detail::Plus;

 public:
  struct TempStorage {};
  __device__ WarpReduce(TempStorage&) {}

  template <class Operation>
  __device__ T Reduce(HIPIFY_MAYBE_UNSET T value, Operation operation, int valid = Lanes) {
    const int end = valid < Lanes ? valid : Lanes;
#pragma unroll
    for (int delta = 1; delta < Lanes; delta *= 2) {
      T later = Warp::from_later(value, delta);
      if (Warp::rank() + delta < end) value = operation(value, later);
    }
    return value;
  }

  template <int Count, class Operation>
  __device__ T Reduce(const T (&values)[Count], Operation operation) {
    T own = values[0];
    for (int i = 1; i < Count; ++i) own = operation(own, values[i]);
    return Reduce(own, operation);
  }

#define HIPIFY_NAMED(name, Operation)                                \
  __device__ T name(HIPIFY_MAYBE_UNSET T value, int valid = Lanes) { \
    return Reduce(value, Operation(), valid);                        \
  }                                                                  \
  template <int Count>                                               \
  __device__ T name(const T(&values)[Count]) {                       \
    return Reduce(values, Operation());                              \
  }
  HIPIFY_NAMED(Sum, Plus)
  HIPIFY_NAMED(Min, wavefront::Min)
  HIPIFY_NAMED(Max, wavefront::Max)
#undef HIPIFY_NAMED

  template <class Flag, class Operation>
  __device__ T HeadSegmentedReduce(T value, Flag is_head, Operation operation) {
    return Reduce(value, operation, segment_end(ballot_sync(~0u, bool(is_head)) >> 1));
  }
  template <class Flag, class Operation>
  __device__ T TailSegmentedReduce(T value, Flag is_tail, Operation operation) {
    return Reduce(value, operation, segment_end(ballot_sync(~0u, bool(is_tail))));
  }
  template <class Flag>
  __device__ T HeadSegmentedSum(T value, Flag is_head) {
    return HeadSegmentedReduce(value, is_head, Plus());
  }
  template <class Flag>
  __device__ T TailSegmentedSum(T value, Flag is_tail) {
    return TailSegmentedReduce(value, is_tail, Plus());
  }

 private:
  __device__ static int segment_end(unsigned tails) {
    return Warp::rank() + __builtin_ctz(tails >> lane_id() | 1u << 31) + 1;
  }
};

template <class T, int Lanes = 32, int = 0>
class WarpScan {
  using Warp = warp_detail::LogicalWarp<Lanes>;
  using Plus = warp_detail::Plus;

 public:
  struct TempStorage {};
  __device__ WarpScan(TempStorage&) {}

  __device__ T Broadcast(HIPIFY_MAYBE_UNSET T value, unsigned rank) {
    return Warp::from(value, rank);
  }

  __device__ void InclusiveSum(T value, T& result) { InclusiveScan(value, result, Plus()); }
  __device__ void InclusiveSum(T value, T& result, T& total) {
    InclusiveScan(value, result, Plus(), total);
  }
  __device__ void ExclusiveSum(T value, T& result) { ExclusiveScan(value, result, T(), Plus()); }
  __device__ void ExclusiveSum(T value, T& result, T& total) {
    ExclusiveScan(value, result, T(), Plus(), total);
  }

  template <class Operation>
  __device__ void InclusiveScan(T value, T& result, Operation operation) {
    result = scan(value, operation);
  }
  template <class Operation>
  __device__ void InclusiveScan(T value, T& result, Operation operation, T& total) {
    result = scan(value, operation);
    total = Broadcast(result, Lanes - 1);
  }
  template <class Operation>
  __device__ void InclusiveScan(T value, T& result, T initial, Operation operation) {
    result = operation(initial, scan(value, operation));
  }
  template <class Operation>
  __device__ void InclusiveScan(T value, T& result, T initial, Operation operation, T& total) {
    InclusiveScan(value, result, operation, total);
    result = operation(initial, result);
  }

  template <class Operation>
  __device__ void ExclusiveScan(T value, T& result, Operation operation) {
    Scan(value, value, result, operation);
  }
  template <class Operation>
  __device__ void ExclusiveScan(T value, T& result, Operation operation, T& total) {
    Scan(value, value, result, operation);
    total = Broadcast(value, Lanes - 1);
  }
  template <class Operation>
  __device__ void ExclusiveScan(T value, T& result, T initial, Operation operation) {
    Scan(value, value, result, initial, operation);
  }
  template <class Operation>
  __device__ void ExclusiveScan(T value, T& result, T initial, Operation operation, T& total) {
    InclusiveScan(value, value, initial, operation, total);
    result = previous(value, initial);
  }

  template <class Operation>
  __device__ void Scan(T value, T& inclusive, T& exclusive, Operation operation) {
    inclusive = scan(value, operation);
    exclusive = previous(inclusive, inclusive);
  }
  template <class Operation>
  __device__ void Scan(T value, T& inclusive, T& exclusive, T initial, Operation operation) {
    InclusiveScan(value, inclusive, initial, operation);
    exclusive = previous(inclusive, initial);
  }

 private:
  template <class Operation>
  __device__ static T scan(T value, Operation& operation) {
#pragma unroll
    for (int delta = 1; delta < Lanes; delta *= 2) {
      T earlier = Warp::from_earlier(value, delta);
      if (Warp::rank() >= delta) value = operation(earlier, value);
    }
    return value;
  }

  __device__ static T previous(T value, T for_first) {
    const T earlier = Warp::from_earlier(value, 1);
    return Warp::rank() ? earlier : for_first;
  }
};

}  // namespace hipify

#endif
