# Scalar intrinsics that ROCm lacks, or computes in another way.
version: 1
library: device
names:
  __float2int_rn: {support: float_to_int.h}
  __float2int_rz: {support: float_to_int.h}
  __float2int_rd: {support: float_to_int.h}
  __float2int_ru: {support: float_to_int.h}
  __float2uint_rn: {support: float_to_int.h}
  __float2uint_rz: {support: float_to_int.h}
  __float2uint_rd: {support: float_to_int.h}
  __float2uint_ru: {support: float_to_int.h}
  __float2ll_rn: {support: float_to_int.h}
  __float2ll_rz: {support: float_to_int.h}
  __float2ll_rd: {support: float_to_int.h}
  __float2ll_ru: {support: float_to_int.h}
  __float2ull_rn: {support: float_to_int.h}
  __float2ull_rz: {support: float_to_int.h}
  __float2ull_rd: {support: float_to_int.h}
  __float2ull_ru: {support: float_to_int.h}
  __double2int_rn: {support: float_to_int.h}
  __double2int_rz: {support: float_to_int.h}
  __double2int_rd: {support: float_to_int.h}
  __double2int_ru: {support: float_to_int.h}
  __double2uint_rn: {support: float_to_int.h}
  __double2uint_rz: {support: float_to_int.h}
  __double2uint_rd: {support: float_to_int.h}
  __double2uint_ru: {support: float_to_int.h}
  __double2ll_rn: {support: float_to_int.h}
  __double2ll_rz: {support: float_to_int.h}
  __double2ll_rd: {support: float_to_int.h}
  __double2ll_ru: {support: float_to_int.h}
  __double2ull_rn: {support: float_to_int.h}
  __double2ull_rz: {support: float_to_int.h}
  __double2ull_rd: {support: float_to_int.h}
  __double2ull_ru: {support: float_to_int.h}

  __fadd_rn: {support: rounding.h}
  __fadd_rz: {support: rounding.h}
  __fadd_rd: {support: rounding.h}
  __fadd_ru: {support: rounding.h}
  __fsub_rn: {support: rounding.h}
  __fsub_rz: {support: rounding.h}
  __fsub_rd: {support: rounding.h}
  __fsub_ru: {support: rounding.h}
  __fmul_rn: {support: rounding.h}
  __fmul_rz: {support: rounding.h}
  __fmul_rd: {support: rounding.h}
  __fmul_ru: {support: rounding.h}
  __fdiv_rz: {support: rounding.h}
  __fdiv_rd: {support: rounding.h}
  __fdiv_ru: {support: rounding.h}
  __frcp_rz: {support: rounding.h}
  __frcp_rd: {support: rounding.h}
  __frcp_ru: {support: rounding.h}
  __fsqrt_rn: {support: rounding.h}
  __fsqrt_rz: {support: rounding.h}
  __fsqrt_rd: {support: rounding.h}
  __fsqrt_ru: {support: rounding.h}
  __fmaf_rz: {support: rounding.h}
  __fmaf_rd: {support: rounding.h}
  __fmaf_ru: {support: rounding.h}
  __fmaf_ieee_rn: {support: rounding.h}
  __fmaf_ieee_rz: {support: rounding.h}
  __fmaf_ieee_rd: {support: rounding.h}
  __fmaf_ieee_ru: {support: rounding.h}
  __dadd_rn: {support: rounding.h}
  __dadd_rz: {support: rounding.h}
  __dadd_rd: {support: rounding.h}
  __dadd_ru: {support: rounding.h}
  __dsub_rn: {support: rounding.h}
  __dsub_rz: {support: rounding.h}
  __dsub_rd: {support: rounding.h}
  __dsub_ru: {support: rounding.h}
  __dmul_rn: {support: rounding.h}
  __dmul_rz: {support: rounding.h}
  __dmul_rd: {support: rounding.h}
  __dmul_ru: {support: rounding.h}
  __ddiv_rz: {support: rounding.h}
  __ddiv_rd: {support: rounding.h}
  __ddiv_ru: {support: rounding.h}
  __drcp_rz: {support: rounding.h}
  __drcp_rd: {support: rounding.h}
  __drcp_ru: {support: rounding.h}
  __dsqrt_rz: {support: rounding.h}
  __dsqrt_rd: {support: rounding.h}
  __dsqrt_ru: {support: rounding.h}
  __fadd2_rn: {support: rounding.h}
  __fadd2_rz: {support: rounding.h}
  __fadd2_rd: {support: rounding.h}
  __fadd2_ru: {support: rounding.h}
  __fmul2_rn: {support: rounding.h}
  __fmul2_rz: {support: rounding.h}
  __fmul2_rd: {support: rounding.h}
  __fmul2_ru: {support: rounding.h}
  __ffma2_rn: {support: rounding.h}
  __ffma2_rz: {support: rounding.h}
  __ffma2_rd: {support: rounding.h}
  __ffma2_ru: {support: rounding.h}
  __frsqrt_rn: {support: rounding.h}
  __fma_rz: &directed_fma
    unsupported: >-
      ROCm fuses doubles only to the nearest. Use `__fma_rn`, or for a bound that is still safe,
      `__dmul_` and `__dadd_` in the same direction.
  __fma_rd: *directed_fma
  __fma_ru: *directed_fma

  __umul24: {support: intrinsics.h}
  __sad: {support: intrinsics.h}
  __ffsll: {support: intrinsics.h}
  __saturatef: {support: intrinsics.h}
  fdivide: {support: intrinsics.h}
  __tanhf: {support: intrinsics.h}
  __nv_bswap16: {support: intrinsics.h}
  __nv_bswap32: {support: intrinsics.h}
  __nv_bswap64: {support: intrinsics.h}
  __trap: {support: intrinsics.h}
  __brkpt: {support: intrinsics.h}
  __nanosleep: {support: intrinsics.h}
  __isShared: {support: intrinsics.h}
  __isCtaShared: {support: intrinsics.h}
  __isLocal: {support: intrinsics.h}
  syncthreads_and: __syncthreads_and
  syncthreads_or: __syncthreads_or
  syncthreads_count: __syncthreads_count
  __isGlobal:
    support: intrinsics.h
    note: On AMD this also holds for `__constant__` memory. Nothing needs doing unless that matters.
  __isConstant: &constant_space
    unsupported: AMD keeps constant memory in global memory. Pass a flag along with the pointer.
  __isGridConstant: *constant_space
