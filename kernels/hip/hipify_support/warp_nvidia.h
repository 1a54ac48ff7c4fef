// The NVIDIA half of warp.h: each function is the intrinsic itself. They are templates so that
// an intrinsic that the target lacks is an error only where it is used.
#ifndef HIPIFY_SUPPORT_WARP_NVIDIA_H
#define HIPIFY_SUPPORT_WARP_NVIDIA_H

// Hide the project's macros of the names used here. The code follows the list.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(push_macro(#name))
HIPIFY_M(Arguments) HIPIFY_M(__) HIPIFY_M(__activemask) HIPIFY_M(__all_sync) HIPIFY_M(__any_sync)
HIPIFY_M(__ballot_sync) HIPIFY_M(__match_all_sync) HIPIFY_M(__match_any_sync) HIPIFY_M(__reduce_add_sync)
HIPIFY_M(__reduce_and_sync) HIPIFY_M(__reduce_max_sync) HIPIFY_M(__reduce_min_sync) HIPIFY_M(__reduce_or_sync)
HIPIFY_M(__reduce_xor_sync) HIPIFY_M(__shfl_down_sync) HIPIFY_M(__shfl_sync) HIPIFY_M(__shfl_up_sync)
HIPIFY_M(__shfl_xor_sync) HIPIFY_M(__syncwarp) HIPIFY_M(__uni_sync) HIPIFY_M(_sync) HIPIFY_M(activemask) HIPIFY_M(all)
HIPIFY_M(all_sync) HIPIFY_M(always_inline) HIPIFY_M(any) HIPIFY_M(any_sync) HIPIFY_M(arguments) HIPIFY_M(asm)
HIPIFY_M(ballot) HIPIFY_M(ballot_sync) HIPIFY_M(device) HIPIFY_M(hipify) HIPIFY_M(lane) HIPIFY_M(lane_id) HIPIFY_M(mask)
HIPIFY_M(match_all_sync) HIPIFY_M(match_any_sync) HIPIFY_M(name) HIPIFY_M(reduce_add_sync) HIPIFY_M(reduce_and_sync)
HIPIFY_M(reduce_max_sync) HIPIFY_M(reduce_min_sync) HIPIFY_M(reduce_or_sync) HIPIFY_M(reduce_xor_sync) HIPIFY_M(shfl)
HIPIFY_M(shfl_down) HIPIFY_M(shfl_down_sync) HIPIFY_M(shfl_sync) HIPIFY_M(shfl_up) HIPIFY_M(shfl_up_sync)
HIPIFY_M(shfl_xor) HIPIFY_M(shfl_xor_sync) HIPIFY_M(syncwarp) HIPIFY_M(uni_sync) HIPIFY_M(unsigned)
#undef HIPIFY_M
#undef HIPIFY_SAY
#undef Arguments
#undef __
#undef __activemask
#undef __all_sync
#undef __any_sync
#undef __ballot_sync
#undef __match_all_sync
#undef __match_any_sync
#undef __reduce_add_sync
#undef __reduce_and_sync
#undef __reduce_max_sync
#undef __reduce_min_sync
#undef __reduce_or_sync
#undef __reduce_xor_sync
#undef __shfl_down_sync
#undef __shfl_sync
#undef __shfl_up_sync
#undef __shfl_xor_sync
#undef __syncwarp
#undef __uni_sync
#undef _sync
#undef activemask
#undef all
#undef all_sync
#undef always_inline
#undef any
#undef any_sync
#undef arguments
#undef asm
#undef ballot
#undef ballot_sync
#undef device
#undef hipify
#undef lane
#undef lane_id
#undef mask
#undef match_all_sync
#undef match_any_sync
#undef name
#undef reduce_add_sync
#undef reduce_and_sync
#undef reduce_max_sync
#undef reduce_min_sync
#undef reduce_or_sync
#undef reduce_xor_sync
#undef shfl
#undef shfl_down
#undef shfl_down_sync
#undef shfl_sync
#undef shfl_up
#undef shfl_up_sync
#undef shfl_xor
#undef shfl_xor_sync
#undef syncwarp
#undef uni_sync
#undef unsigned

#define HIPIFY_FORWARD(name)                                   \
  template <class... Arguments>                                \
  __device__ __forceinline__ auto name(Arguments... arguments) \
      -> decltype(__##name(arguments...)) {                    \
    return __##name(arguments...);                             \
  }

// The forms without a mask ended with sm_70. They act on the lanes that are active.
#if defined(__CUDA_ARCH__) && __CUDA_ARCH__ < 700
#define HIPIFY_FORWARD_LEGACY(name) HIPIFY_FORWARD(name)
#else
#define HIPIFY_FORWARD_LEGACY(name)                            \
  template <class... Arguments>                                \
  __device__ __forceinline__ auto name(Arguments... arguments) \
      -> decltype(__##name##_sync(0u, arguments...)) {         \
    return __##name##_sync(__activemask(), arguments...);      \
  }
#endif

namespace hipify {

__device__ __forceinline__ unsigned lane_id() {
  unsigned lane;
  asm("mov.u32 %0, %%laneid;" : "=r"(lane));
  return lane;
}

__device__ __forceinline__ unsigned activemask() { return __activemask(); }
__device__ __forceinline__ void syncwarp(unsigned mask = 0xffffffffu) { __syncwarp(mask); }

HIPIFY_FORWARD(shfl_sync)
HIPIFY_FORWARD(shfl_up_sync)
HIPIFY_FORWARD(shfl_down_sync)
HIPIFY_FORWARD(shfl_xor_sync)
HIPIFY_FORWARD(ballot_sync)
HIPIFY_FORWARD(all_sync)
HIPIFY_FORWARD(any_sync)
HIPIFY_FORWARD(uni_sync)
HIPIFY_FORWARD(match_any_sync)
HIPIFY_FORWARD(match_all_sync)
HIPIFY_FORWARD(reduce_add_sync)
HIPIFY_FORWARD(reduce_min_sync)
HIPIFY_FORWARD(reduce_max_sync)
HIPIFY_FORWARD(reduce_and_sync)
HIPIFY_FORWARD(reduce_or_sync)
HIPIFY_FORWARD(reduce_xor_sync)

HIPIFY_FORWARD_LEGACY(shfl)
HIPIFY_FORWARD_LEGACY(shfl_up)
HIPIFY_FORWARD_LEGACY(shfl_down)
HIPIFY_FORWARD_LEGACY(shfl_xor)
HIPIFY_FORWARD_LEGACY(ballot)
HIPIFY_FORWARD_LEGACY(all)
HIPIFY_FORWARD_LEGACY(any)

}  // namespace hipify

#undef HIPIFY_FORWARD
#undef HIPIFY_FORWARD_LEGACY

// Bring the project's macros back.
#define HIPIFY_SAY(text) _Pragma(#text)
#define HIPIFY_M(name) HIPIFY_SAY(pop_macro(#name))
HIPIFY_M(Arguments) HIPIFY_M(__) HIPIFY_M(__activemask) HIPIFY_M(__all_sync) HIPIFY_M(__any_sync)
HIPIFY_M(__ballot_sync) HIPIFY_M(__match_all_sync) HIPIFY_M(__match_any_sync) HIPIFY_M(__reduce_add_sync)
HIPIFY_M(__reduce_and_sync) HIPIFY_M(__reduce_max_sync) HIPIFY_M(__reduce_min_sync) HIPIFY_M(__reduce_or_sync)
HIPIFY_M(__reduce_xor_sync) HIPIFY_M(__shfl_down_sync) HIPIFY_M(__shfl_sync) HIPIFY_M(__shfl_up_sync)
HIPIFY_M(__shfl_xor_sync) HIPIFY_M(__syncwarp) HIPIFY_M(__uni_sync) HIPIFY_M(_sync) HIPIFY_M(activemask) HIPIFY_M(all)
HIPIFY_M(all_sync) HIPIFY_M(always_inline) HIPIFY_M(any) HIPIFY_M(any_sync) HIPIFY_M(arguments) HIPIFY_M(asm)
HIPIFY_M(ballot) HIPIFY_M(ballot_sync) HIPIFY_M(device) HIPIFY_M(hipify) HIPIFY_M(lane) HIPIFY_M(lane_id) HIPIFY_M(mask)
HIPIFY_M(match_all_sync) HIPIFY_M(match_any_sync) HIPIFY_M(name) HIPIFY_M(reduce_add_sync) HIPIFY_M(reduce_and_sync)
HIPIFY_M(reduce_max_sync) HIPIFY_M(reduce_min_sync) HIPIFY_M(reduce_or_sync) HIPIFY_M(reduce_xor_sync) HIPIFY_M(shfl)
HIPIFY_M(shfl_down) HIPIFY_M(shfl_down_sync) HIPIFY_M(shfl_sync) HIPIFY_M(shfl_up) HIPIFY_M(shfl_up_sync)
HIPIFY_M(shfl_xor) HIPIFY_M(shfl_xor_sync) HIPIFY_M(syncwarp) HIPIFY_M(uni_sync) HIPIFY_M(unsigned)
#undef HIPIFY_M
#undef HIPIFY_SAY

#endif  // HIPIFY_SUPPORT_WARP_NVIDIA_H
