// The NVIDIA half of warp.h: each function is the intrinsic itself. They are templates so that
// an intrinsic that the target lacks is an error only where it is used.
#ifndef HIPIFY_SUPPORT_WARP_NVIDIA_H
#define HIPIFY_SUPPORT_WARP_NVIDIA_H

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

#endif  // HIPIFY_SUPPORT_WARP_NVIDIA_H
