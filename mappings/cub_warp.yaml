# CUB's warp layer keeps 32 lanes, where hipCUB's would span the wavefront.
version: 1
library: cub
names:
  cub::WarpReduce: {to: "hipify::WarpReduce", support: cub_warp.h}
  cub::WarpScan: {to: "hipify::WarpScan", support: cub_warp.h}
  cub::WarpLoad: {to: "hipify::WarpLoad", support: cub_warp_items.h}
  cub::WarpStore: {to: "hipify::WarpStore", support: cub_warp_items.h}
  cub::WarpExchange: {to: "hipify::WarpExchange", support: cub_warp_items.h}
  cub::WarpMergeSort: {to: "hipify::WarpMergeSort", support: cub_warp_items.h}
  cub::ShuffleUp: {to: "hipify::ShuffleUp", support: cub_lanes.h}
  cub::ShuffleDown: {to: "hipify::ShuffleDown", support: cub_lanes.h}
  cub::ShuffleIndex: {to: "hipify::ShuffleIndex", support: cub_lanes.h}
  cub::WarpMask: {to: "hipify::WarpMask", support: cub_lanes.h}
  cub::LaneId: {to: "hipify::LaneId", support: cub_lanes.h}
  cub::WarpId: {to: "hipify::WarpId", support: cub_lanes.h}
  cub::LaneMaskLt: {to: "hipify::LaneMaskLt", support: cub_lanes.h}
  cub::LaneMaskLe: {to: "hipify::LaneMaskLe", support: cub_lanes.h}
  cub::LaneMaskGt: {to: "hipify::LaneMaskGt", support: cub_lanes.h}
  cub::LaneMaskGe: {to: "hipify::LaneMaskGe", support: cub_lanes.h}
  cub::WARP_SYNC: {to: "hipify::WARP_SYNC", support: cub_lanes.h}
  cub::WARP_ANY: {to: "hipify::WARP_ANY", support: cub_lanes.h}
  cub::WARP_ALL: {to: "hipify::WARP_ALL", support: cub_lanes.h}
  cub::WARP_BALLOT: {to: "hipify::WARP_BALLOT", support: cub_lanes.h}
  cub::MatchAny:
    unsupported: hipCUB has no 32-lane form of it. Call __match_any_sync on the label's bits.
  # Literals, since these also stand in `#if`.
  CUB_PTX_WARP_THREADS: "32"
  CUB_PTX_LOG_WARP_THREADS: "5"
  CUB_WARP_THREADS:
    calls: [{params: [arch], to: "32"}]
  CUB_LOG_WARP_THREADS:
    calls: [{params: [arch], to: "5"}]
