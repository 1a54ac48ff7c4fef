# Warp intrinsics keep their 32 lanes. The rules in rules/warp_*.py handle what a row cannot.
version: 1
library: device
names:
  __shfl_sync: {to: "hipify::shfl_sync", support: warp.h}
  __shfl_up_sync: {to: "hipify::shfl_up_sync", support: warp.h}
  __shfl_down_sync: {to: "hipify::shfl_down_sync", support: warp.h}
  __shfl_xor_sync: {to: "hipify::shfl_xor_sync", support: warp.h}
  __ballot_sync: {to: "hipify::ballot_sync", support: warp.h}
  __all_sync: {to: "hipify::all_sync", support: warp.h}
  __any_sync: {to: "hipify::any_sync", support: warp.h}
  __uni_sync: {to: "hipify::uni_sync", support: warp.h}
  __activemask: {to: "hipify::activemask", support: warp.h}
  __syncwarp: {to: "hipify::syncwarp", support: warp.h}
  __match_any_sync: {to: "hipify::match_any_sync", support: warp.h}
  __match_all_sync: {to: "hipify::match_all_sync", support: warp.h}
  __reduce_add_sync: {to: "hipify::reduce_add_sync", support: warp.h}
  __reduce_min_sync: {to: "hipify::reduce_min_sync", support: warp.h}
  __reduce_max_sync: {to: "hipify::reduce_max_sync", support: warp.h}
  __reduce_and_sync: {to: "hipify::reduce_and_sync", support: warp.h}
  __reduce_or_sync: {to: "hipify::reduce_or_sync", support: warp.h}
  __reduce_xor_sync: {to: "hipify::reduce_xor_sync", support: warp.h}
  __shfl: {to: "hipify::shfl", support: warp.h}
  __shfl_up: {to: "hipify::shfl_up", support: warp.h}
  __shfl_down: {to: "hipify::shfl_down", support: warp.h}
  __shfl_xor: {to: "hipify::shfl_xor", support: warp.h}
  __ballot: {to: "hipify::ballot", support: warp.h}
  __all: {to: "hipify::all", support: warp.h}
  __any: {to: "hipify::any", support: warp.h}
  warpSize: {to: "hipify::warp_size", support: warp.h}
