# Written by `python -m devtools.tablegen tables` from the CUDA and ROCm headers. Do not edit:
# a row of the same name in ../device.yaml replaces the row here.
version: 1
library: device
names:
  CUDART_2_OVER_PI: {to: HIP_2_OVER_PI, include: hip/hip_math_constants.h}
  CUDART_2_OVER_PI_F: {to: HIP_2_OVER_PI_F, include: hip/hip_math_constants.h}
  CUDART_3PIO4: {to: HIP_3PIO4, include: hip/hip_math_constants.h}
  CUDART_3PIO4_F: {to: HIP_3PIO4_F, include: hip/hip_math_constants.h}
  CUDART_DBL2INT_CVT: {to: HIP_DBL2INT_CVT, include: hip/hip_math_constants.h}
  CUDART_INF: {to: HIP_INF, include: hip/hip_math_constants.h}
  CUDART_INF_BF16: {to: HIPRT_INF_BF16, include: hip/hip_bf16.h}
  CUDART_INF_F: {to: HIP_INF_F, include: hip/hip_math_constants.h}
  CUDART_INF_FP16: HIPRT_INF_FP16
  CUDART_L2E: {to: HIP_L2E, include: hip/hip_math_constants.h}
  CUDART_L2E_F: {to: HIP_L2E_F, include: hip/hip_math_constants.h}
  CUDART_L2E_HI: {to: HIP_L2E_HI, include: hip/hip_math_constants.h}
  CUDART_L2E_LO: {to: HIP_L2E_LO, include: hip/hip_math_constants.h}
  CUDART_L2T: {to: HIP_L2T, include: hip/hip_math_constants.h}
  CUDART_L2T_F: {to: HIP_L2T_F, include: hip/hip_math_constants.h}
  CUDART_LG2: {to: HIP_LG2, include: hip/hip_math_constants.h}
  CUDART_LG2_F: {to: HIP_LG2_F, include: hip/hip_math_constants.h}
  CUDART_LG2_HI: {to: HIP_LG2_HI, include: hip/hip_math_constants.h}
  CUDART_LG2_LO: {to: HIP_LG2_LO, include: hip/hip_math_constants.h}
  CUDART_LG2_X_1024: {to: HIP_LG2_X_1024, include: hip/hip_math_constants.h}
  CUDART_LG2_X_1075: {to: HIP_LG2_X_1075, include: hip/hip_math_constants.h}
  CUDART_LGE: {to: HIP_LGE, include: hip/hip_math_constants.h}
  CUDART_LGE_F: {to: HIP_LGE_F, include: hip/hip_math_constants.h}
  CUDART_LGE_HI: {to: HIP_LGE_HI, include: hip/hip_math_constants.h}
  CUDART_LGE_LO: {to: HIP_LGE_LO, include: hip/hip_math_constants.h}
  CUDART_LN2: {to: HIP_LN2, include: hip/hip_math_constants.h}
  CUDART_LN2_F: {to: HIP_LN2_F, include: hip/hip_math_constants.h}
  CUDART_LN2_HI: {to: HIP_LN2_HI, include: hip/hip_math_constants.h}
  CUDART_LN2_LO: {to: HIP_LN2_LO, include: hip/hip_math_constants.h}
  CUDART_LN2_X_1024: {to: HIP_LN2_X_1024, include: hip/hip_math_constants.h}
  CUDART_LN2_X_1025: {to: HIP_LN2_X_1025, include: hip/hip_math_constants.h}
  CUDART_LN2_X_1075: {to: HIP_LN2_X_1075, include: hip/hip_math_constants.h}
  CUDART_LNPI: {to: HIP_LNPI, include: hip/hip_math_constants.h}
  CUDART_LNPI_F: {to: HIP_LNPI_F, include: hip/hip_math_constants.h}
  CUDART_LNT: {to: HIP_LNT, include: hip/hip_math_constants.h}
  CUDART_LNT_F: {to: HIP_LNT_F, include: hip/hip_math_constants.h}
  CUDART_LNT_HI: {to: HIP_LNT_HI, include: hip/hip_math_constants.h}
  CUDART_LNT_LO: {to: HIP_LNT_LO, include: hip/hip_math_constants.h}
  CUDART_MAX_NORMAL_BF16: {to: HIPRT_MAX_NORMAL_BF16, include: hip/hip_bf16.h}
  CUDART_MAX_NORMAL_F: {to: HIP_MAX_NORMAL_F, include: hip/hip_math_constants.h}
  CUDART_MAX_NORMAL_FP16: HIPRT_MAX_NORMAL_FP16
  CUDART_MIN_DENORM: {to: HIP_MIN_DENORM, include: hip/hip_math_constants.h}
  CUDART_MIN_DENORM_BF16: {to: HIPRT_MIN_DENORM_BF16, include: hip/hip_bf16.h}
  CUDART_MIN_DENORM_F: {to: HIP_MIN_DENORM_F, include: hip/hip_math_constants.h}
  CUDART_MIN_DENORM_FP16: HIPRT_MIN_DENORM_FP16
  CUDART_NAN: {to: HIP_NAN, include: hip/hip_math_constants.h}
  CUDART_NAN_BF16: {to: HIPRT_NAN_BF16, include: hip/hip_bf16.h}
  CUDART_NAN_F: {to: HIP_NAN_F, include: hip/hip_math_constants.h}
  CUDART_NAN_FP16: HIPRT_NAN_FP16
  CUDART_NEG_ZERO: {to: HIP_NEG_ZERO, include: hip/hip_math_constants.h}
  CUDART_NEG_ZERO_BF16: {to: HIPRT_NEG_ZERO_BF16, include: hip/hip_bf16.h}
  CUDART_NEG_ZERO_F: {to: HIP_NEG_ZERO_F, include: hip/hip_math_constants.h}
  CUDART_NEG_ZERO_FP16: HIPRT_NEG_ZERO_FP16
  CUDART_NORM_HUGE_F: {to: HIP_NORM_HUGE_F, include: hip/hip_math_constants.h}
  CUDART_ONE: {to: HIP_ONE, include: hip/hip_math_constants.h}
  CUDART_ONE_BF16: {to: HIPRT_ONE_BF16, include: hip/hip_bf16.h}
  CUDART_ONE_F: {to: HIP_ONE_F, include: hip/hip_math_constants.h}
  CUDART_ONE_FP16: HIPRT_ONE_FP16
  CUDART_PI: {to: HIP_PI, include: hip/hip_math_constants.h}
  CUDART_PIO2: {to: HIP_PIO2, include: hip/hip_math_constants.h}
  CUDART_PIO2_F: {to: HIP_PIO2_F, include: hip/hip_math_constants.h}
  CUDART_PIO2_HI: {to: HIP_PIO2_HI, include: hip/hip_math_constants.h}
  CUDART_PIO2_LO: {to: HIP_PIO2_LO, include: hip/hip_math_constants.h}
  CUDART_PIO4: {to: HIP_PIO4, include: hip/hip_math_constants.h}
  CUDART_PIO4_F: {to: HIP_PIO4_F, include: hip/hip_math_constants.h}
  CUDART_PIO4_HI: {to: HIP_PIO4_HI, include: hip/hip_math_constants.h}
  CUDART_PIO4_LO: {to: HIP_PIO4_LO, include: hip/hip_math_constants.h}
  CUDART_PI_F: {to: HIP_PI_F, include: hip/hip_math_constants.h}
  CUDART_PI_HI: {to: HIP_PI_HI, include: hip/hip_math_constants.h}
  CUDART_PI_LO: {to: HIP_PI_LO, include: hip/hip_math_constants.h}
  CUDART_REMQUO_BITS_F: {to: HIP_REMQUO_BITS_F, include: hip/hip_math_constants.h}
  CUDART_REMQUO_MASK_F: {to: HIP_REMQUO_MASK_F, include: hip/hip_math_constants.h}
  CUDART_SQRT_2OPI: {to: HIP_SQRT_2OPI, include: hip/hip_math_constants.h}
  CUDART_SQRT_2PI: {to: HIP_SQRT_2PI, include: hip/hip_math_constants.h}
  CUDART_SQRT_2PI_HI: {to: HIP_SQRT_2PI_HI, include: hip/hip_math_constants.h}
  CUDART_SQRT_2PI_LO: {to: HIP_SQRT_2PI_LO, include: hip/hip_math_constants.h}
  CUDART_SQRT_2_OVER_PI_F: {to: HIP_SQRT_2_OVER_PI_F, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF: {to: HIP_SQRT_HALF, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF_F: {to: HIP_SQRT_HALF_F, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF_HI: {to: HIP_SQRT_HALF_HI, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF_HI_F: {to: HIP_SQRT_HALF_HI_F, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF_LO: {to: HIP_SQRT_HALF_LO, include: hip/hip_math_constants.h}
  CUDART_SQRT_HALF_LO_F: {to: HIP_SQRT_HALF_LO_F, include: hip/hip_math_constants.h}
  CUDART_SQRT_PIO2: {to: HIP_SQRT_PIO2, include: hip/hip_math_constants.h}
  CUDART_SQRT_PIO2_HI: {to: HIP_SQRT_PIO2_HI, include: hip/hip_math_constants.h}
  CUDART_SQRT_PIO2_LO: {to: HIP_SQRT_PIO2_LO, include: hip/hip_math_constants.h}
  CUDART_SQRT_TWO: {to: HIP_SQRT_TWO, include: hip/hip_math_constants.h}
  CUDART_SQRT_TWO_F: {to: HIP_SQRT_TWO_F, include: hip/hip_math_constants.h}
  CUDART_THIRD: {to: HIP_THIRD, include: hip/hip_math_constants.h}
  CUDART_THIRD_F: {to: HIP_THIRD_F, include: hip/hip_math_constants.h}
  CUDART_TRIG_PLOSS: {to: HIP_TRIG_PLOSS, include: hip/hip_math_constants.h}
  CUDART_TRIG_PLOSS_F: {to: HIP_TRIG_PLOSS_F, include: hip/hip_math_constants.h}
  CUDART_TWOTHIRD: {to: HIP_TWOTHIRD, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_126_F: {to: HIP_TWO_TO_126_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_23: {to: HIP_TWO_TO_23, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_23_F: {to: HIP_TWO_TO_23_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_24_F: {to: HIP_TWO_TO_24_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_31_F: {to: HIP_TWO_TO_31_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_32_F: {to: HIP_TWO_TO_32_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_52: {to: HIP_TWO_TO_52, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_53: {to: HIP_TWO_TO_53, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_54: {to: HIP_TWO_TO_54, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_M1022: {to: HIP_TWO_TO_M1022, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_M126_F: {to: HIP_TWO_TO_M126_F, include: hip/hip_math_constants.h}
  CUDART_TWO_TO_M54: {to: HIP_TWO_TO_M54, include: hip/hip_math_constants.h}
  CUDART_ZERO: {to: HIP_ZERO, include: hip/hip_math_constants.h}
  CUDART_ZERO_BF16: {to: HIPRT_ZERO_BF16, include: hip/hip_bf16.h}
  CUDART_ZERO_F: {to: HIP_ZERO_F, include: hip/hip_math_constants.h}
  CUDART_ZERO_FP16: HIPRT_ZERO_FP16
  __NV_E2M1: {to: __HIP_E2M1, include: hip/hip_fp4.h, since: "7.2"}
  __NV_E2M3: {to: __HIP_E2M3, include: hip/hip_fp6.h, since: "7.2"}
  __NV_E3M2: {to: __HIP_E3M2, include: hip/hip_fp6.h, since: "7.2"}
  __NV_E4M3: {to: __HIP_E4M3, include: hip/hip_fp8.h}
  __NV_E5M2: {to: __HIP_E5M2, include: hip/hip_fp8.h}
  __NV_NOSAT: {to: __HIP_NOSAT, include: hip/hip_fp8.h}
  __NV_SATFINITE: {to: __HIP_SATFINITE, include: hip/hip_fp8.h}
  __activemask: {to: __activemask, since: "7.2"}
  __all_sync: {to: __all_sync, since: "7.2"}
  __any_sync: {to: __any_sync, since: "7.2"}
  __ballot_sync: {to: __ballot_sync, since: "7.2"}
  __barrier_sync: null
  __barrier_sync_count: null
  __bfloat162char_rz: null
  __bfloat162int_rd: null
  __bfloat162int_rn: null
  __bfloat162int_ru: null
  __bfloat162int_rz: null
  __bfloat162ll_rd: null
  __bfloat162ll_rn: null
  __bfloat162ll_ru: null
  __bfloat162ll_rz: null
  __bfloat162short_rd: null
  __bfloat162short_rn: null
  __bfloat162short_ru: null
  __bfloat162short_rz: null
  __bfloat162uchar_rz: null
  __bfloat162uint_rd: null
  __bfloat162uint_rn: null
  __bfloat162uint_ru: null
  __bfloat162uint_rz: null
  __bfloat162ull_rd: null
  __bfloat162ull_rn: null
  __bfloat162ull_ru: null
  __bfloat162ull_rz: null
  __bfloat162ushort_rd: null
  __bfloat162ushort_rn: null
  __bfloat162ushort_ru: null
  __bfloat162ushort_rz: null
  __brkpt: null
  __builtin_align__: __align__
  __clusterDim: null
  __clusterDimIsSpecified: null
  __clusterGridDimInClusters: null
  __clusterIdx: null
  __clusterRelativeBlockIdx: null
  __clusterRelativeBlockRank: null
  __clusterSizeInBlocks: null
  __cluster_barrier_arrive: null
  __cluster_barrier_arrive_relaxed: null
  __cluster_barrier_wait: null
  __cluster_dims__: {unsupported: "AMD GPUs have no thread block clusters. Let blocks exchange data through global memory, in separate launches or a cooperative one."}
  __cluster_map_shared_multicast: null
  __cluster_map_shared_rank: null
  __cluster_query_shared_rank: null
  __cvta_constant_to_generic: null
  __cvta_generic_to_constant: null
  __cvta_generic_to_global: null
  __cvta_generic_to_grid_constant: null
  __cvta_generic_to_local: null
  __cvta_generic_to_shared: null
  __cvta_global_to_generic: null
  __cvta_grid_constant_to_generic: null
  __cvta_local_to_generic: null
  __cvta_shared_to_generic: null
  __dadd_rd: null
  __dadd_ru: null
  __dadd_rz: null
  __ddiv_rd: null
  __ddiv_ru: null
  __ddiv_rz: null
  __dmul_rd: null
  __dmul_ru: null
  __dmul_rz: null
  __double2half: null
  __dp2a_hi: null
  __dp2a_lo: null
  __dp4a: null
  __drcp_rd: null
  __drcp_ru: null
  __drcp_rz: null
  __dsqrt_rd: null
  __dsqrt_ru: null
  __dsqrt_rz: null
  __dsub_rd: null
  __dsub_ru: null
  __dsub_rz: null
  __fadd2_rd: null
  __fadd2_rn: null
  __fadd2_ru: null
  __fadd2_rz: null
  __fadd_rd: null
  __fadd_ru: null
  __fadd_rz: null
  __fdiv_rd: null
  __fdiv_ru: null
  __fdiv_rz: null
  __ffma2_rd: null
  __ffma2_rn: null
  __ffma2_ru: null
  __ffma2_rz: null
  __float2bfloat162_rn: null
  __float2bfloat16_rd: null
  __float2bfloat16_rn: null
  __float2bfloat16_ru: null
  __float2bfloat16_rz: null
  __floats2bfloat162_rn: null
  __fma_rd: null
  __fma_ru: null
  __fma_rz: null
  __fmaf_ieee_rd: null
  __fmaf_ieee_rn: null
  __fmaf_ieee_ru: null
  __fmaf_ieee_rz: null
  __fmaf_rd: null
  __fmaf_ru: null
  __fmaf_rz: null
  __fmul2_rd: null
  __fmul2_rn: null
  __fmul2_ru: null
  __fmul2_rz: null
  __fmul_rd: null
  __fmul_ru: null
  __fmul_rz: null
  __frcp_rd: null
  __frcp_ru: null
  __frcp_rz: null
  __fsqrt_rd: null
  __fsqrt_ru: null
  __fsqrt_rz: null
  __fsub_rd: null
  __fsub_ru: null
  __fsub_rz: null
  __grid_constant__: ""
  __hadd2_rn: {to: __hadd2_rn, since: "7.2"}
  __hadd_rn: {to: __hadd_rn, since: "7.2"}
  __half2char_rz: null
  __half2uchar_rz: null
  __hcmadd: null
  __heq2_mask: null
  __hequ2_mask: null
  __hfma2_relu: null
  __hfma_relu: null
  __hge2_mask: null
  __hgeu2_mask: null
  __hgt2_mask: null
  __hgtu2_mask: null
  __hle2_mask: null
  __hleu2_mask: null
  __hlt2_mask: null
  __hltu2_mask: null
  __hmax2_nan: null
  __hmin2_nan: null
  __hmul2_rn: {to: __hmul2_rn, since: "7.2"}
  __hmul_rn: {to: __hmul_rn, since: "7.2"}
  __hne2_mask: null
  __hneu2_mask: null
  __hsub2_rn: {to: __hsub2_rn, since: "7.2"}
  __hsub_rn: {to: __hsub_rn, since: "7.2"}
  __int2bfloat16_rd: null
  __int2bfloat16_rn: {to: __int2bfloat16_rn, since: "7.2"}
  __int2bfloat16_ru: null
  __int2bfloat16_rz: null
  __isClusterShared: null
  __isConstant: null
  __isCtaShared: null
  __isGlobal: null
  __isGridConstant: null
  __isLocal: null
  __isShared: null
  __ldcv: null
  __ldlu: null
  __ll2bfloat16_rd: null
  __ll2bfloat16_rn: null
  __ll2bfloat16_ru: null
  __ll2bfloat16_rz: null
  __match_all_sync: {to: __match_all_sync, since: "7.2"}
  __match_any_sync: {to: __match_any_sync, since: "7.2"}
  __maxnreg__:
    calls:
      - {params: [registers], to: "", note: "NVIDIA's register limit was dropped. Steer AMD's with __launch_bounds__."}
  __mbarrier_arrive: null
  __mbarrier_arrive_and_drop: null
  __mbarrier_init: null
  __mbarrier_inval: null
  __mbarrier_maximum_count: null
  __mbarrier_test_wait: null
  __mbarrier_test_wait_parity: null
  __mbarrier_token_pending_count: null
  __mbarrier_try_wait: null
  __mbarrier_try_wait_parity: null
  __nanosleep: null
  __nv_aligned_device_malloc: null
  __nv_associate_access_property: null
  __nv_bfloat16: {to: __hip_bfloat16, include: hip/hip_bf16.h}
  __nv_bfloat162: {to: __hip_bfloat162, include: hip/hip_bf16.h}
  __nv_bfloat162_raw: {to: __hip_bfloat162_raw, include: hip/hip_bf16.h}
  __nv_bfloat16_raw: {to: __hip_bfloat16_raw, include: hip/hip_bf16.h}
  __nv_bswap16: null
  __nv_bswap32: null
  __nv_bswap64: null
  __nv_cvt_bfloat162raw_to_e8m0x2: null
  __nv_cvt_bfloat16raw2_to_fp4x2: {to: __hip_cvt_bfloat16raw2_to_fp4x2, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_bfloat16raw2_to_fp6x2: {to: __hip_cvt_bfloat16raw2_to_fp6x2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_bfloat16raw2_to_fp8x2: {to: __hip_cvt_bfloat16raw2_to_fp8x2, include: hip/hip_fp8.h}
  __nv_cvt_bfloat16raw_to_e8m0: null
  __nv_cvt_bfloat16raw_to_fp4: {to: __hip_cvt_bfloat16raw_to_fp4, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_bfloat16raw_to_fp6: {to: __hip_cvt_bfloat16raw_to_fp6, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_bfloat16raw_to_fp8: {to: __hip_cvt_bfloat16raw_to_fp8, include: hip/hip_fp8.h}
  __nv_cvt_double2_to_e8m0x2: null
  __nv_cvt_double2_to_fp4x2: {to: __hip_cvt_double2_to_fp4x2, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_double2_to_fp6x2: {to: __hip_cvt_double2_to_fp6x2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_double2_to_fp8x2: {to: __hip_cvt_double2_to_fp8x2, include: hip/hip_fp8.h}
  __nv_cvt_double_to_e8m0: null
  __nv_cvt_double_to_fp4: {to: __hip_cvt_double_to_fp4, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_double_to_fp6: {to: __hip_cvt_double_to_fp6, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_double_to_fp8: {to: __hip_cvt_double_to_fp8, include: hip/hip_fp8.h}
  __nv_cvt_e8m0_to_bf16raw: null
  __nv_cvt_e8m0x2_to_bf162raw: null
  __nv_cvt_float2_to_e8m0x2: null
  __nv_cvt_float2_to_fp4x2: {to: __hip_cvt_float2_to_fp4x2, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_float2_to_fp6x2: {to: __hip_cvt_float2_to_fp6x2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_float2_to_fp8x2: {to: __hip_cvt_float2_to_fp8x2, include: hip/hip_fp8.h}
  __nv_cvt_float_to_e8m0: null
  __nv_cvt_float_to_fp4: {to: __hip_cvt_float_to_fp4, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_float_to_fp6: {to: __hip_cvt_float_to_fp6, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_float_to_fp8: {to: __hip_cvt_float_to_fp8, include: hip/hip_fp8.h}
  __nv_cvt_fp4_to_halfraw: {to: __hip_cvt_fp4_to_halfraw, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_fp4x2_to_halfraw2: {to: __hip_cvt_fp4x2_to_halfraw2, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_fp6_to_halfraw: {to: __hip_cvt_fp6_to_halfraw, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_fp6x2_to_halfraw2: {to: __hip_cvt_fp6x2_to_halfraw2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_fp8_to_halfraw: {to: __hip_cvt_fp8_to_halfraw, include: hip/hip_fp8.h}
  __nv_cvt_fp8x2_to_halfraw2: {to: __hip_cvt_fp8x2_to_halfraw2, include: hip/hip_fp8.h}
  __nv_cvt_halfraw2_to_fp4x2: {to: __hip_cvt_halfraw2_to_fp4x2, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_halfraw2_to_fp6x2: {to: __hip_cvt_halfraw2_to_fp6x2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_halfraw2_to_fp8x2: {to: __hip_cvt_halfraw2_to_fp8x2, include: hip/hip_fp8.h}
  __nv_cvt_halfraw_to_fp4: {to: __hip_cvt_halfraw_to_fp4, include: hip/hip_fp4.h, since: "7.2"}
  __nv_cvt_halfraw_to_fp6: {to: __hip_cvt_halfraw_to_fp6, include: hip/hip_fp6.h, since: "7.2"}
  __nv_cvt_halfraw_to_fp8: {to: __hip_cvt_halfraw_to_fp8, include: hip/hip_fp8.h}
  __nv_fp4_e2m1: {to: __hip_fp4_e2m1, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4_interpretation_t: {to: __hip_fp4_interpretation_t, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4_storage_t: {to: __hip_fp4_storage_t, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4x2_e2m1: {to: __hip_fp4x2_e2m1, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4x2_storage_t: {to: __hip_fp4x2_storage_t, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4x4_e2m1: {to: __hip_fp4x4_e2m1, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp4x4_storage_t: {to: __hip_fp4x4_storage_t, include: hip/hip_fp4.h, since: "7.2"}
  __nv_fp6_e2m3: {to: __hip_fp6_e2m3, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6_e3m2: {to: __hip_fp6_e3m2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6_interpretation_t: {to: __hip_fp6_interpretation_t, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6_storage_t: {to: __hip_fp6_storage_t, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x2_e2m3: {to: __hip_fp6x2_e2m3, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x2_e3m2: {to: __hip_fp6x2_e3m2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x2_storage_t: {to: __hip_fp6x2_storage_t, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x4_e2m3: {to: __hip_fp6x4_e2m3, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x4_e3m2: {to: __hip_fp6x4_e3m2, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp6x4_storage_t: {to: __hip_fp6x4_storage_t, include: hip/hip_fp6.h, since: "7.2"}
  __nv_fp8_e4m3: {to: __hip_fp8_e4m3, include: hip/hip_fp8.h}
  __nv_fp8_e5m2: {to: __hip_fp8_e5m2, include: hip/hip_fp8.h}
  __nv_fp8_e8m0: null
  __nv_fp8_interpretation_t: {to: __hip_fp8_interpretation_t, include: hip/hip_fp8.h}
  __nv_fp8_storage_t: {to: __hip_fp8_storage_t, include: hip/hip_fp8.h}
  __nv_fp8x2_e4m3: {to: __hip_fp8x2_e4m3, include: hip/hip_fp8.h}
  __nv_fp8x2_e5m2: {to: __hip_fp8x2_e5m2, include: hip/hip_fp8.h}
  __nv_fp8x2_e8m0: null
  __nv_fp8x2_storage_t: {to: __hip_fp8x2_storage_t, include: hip/hip_fp8.h}
  __nv_fp8x4_e4m3: {to: __hip_fp8x4_e4m3, include: hip/hip_fp8.h}
  __nv_fp8x4_e5m2: {to: __hip_fp8x4_e5m2, include: hip/hip_fp8.h}
  __nv_fp8x4_e8m0: null
  __nv_fp8x4_storage_t: {to: __hip_fp8x4_storage_t, include: hip/hip_fp8.h}
  __nv_half: __half
  __nv_half2: __half2
  __nv_half2_raw: __half2_raw
  __nv_half_raw: __half_raw
  __nv_memcpy_async_shared_global_16: null
  __nv_memcpy_async_shared_global_4: null
  __nv_memcpy_async_shared_global_8: null
  __nv_saturation_t: {to: __hip_saturation_t, include: hip/hip_fp8.h}
  __pipeline_arrive_on: null
  __pipeline_commit: null
  __pipeline_memcpy_async: null
  __pipeline_wait_prior: null
  __pm0: null
  __pm1: null
  __pm2: null
  __pm3: null
  __prof_trigger: null
  __reduce_add_sync: {to: __reduce_add_sync, since: "7.2"}
  __reduce_and_sync: {to: __reduce_and_sync, since: "7.2"}
  __reduce_max_sync: {to: __reduce_max_sync, since: "7.2"}
  __reduce_min_sync: {to: __reduce_min_sync, since: "7.2"}
  __reduce_or_sync: {to: __reduce_or_sync, since: "7.2"}
  __reduce_xor_sync: {to: __reduce_xor_sync, since: "7.2"}
  __shfl_down_sync: {to: __shfl_down_sync, since: "7.2"}
  __shfl_sync: {to: __shfl_sync, since: "7.2"}
  __shfl_up_sync: {to: __shfl_up_sync, since: "7.2"}
  __shfl_xor_sync: {to: __shfl_xor_sync, since: "7.2"}
  __short2bfloat16_rd: null
  __short2bfloat16_rn: null
  __short2bfloat16_ru: null
  __short2bfloat16_rz: null
  __stcg: null
  __stcs: null
  __stwb: null
  __stwt: null
  __syncwarp: {to: __syncwarp, since: "7.2"}
  __tanhf: null
  __threadfence_cluster: null
  __trap: null
  __uint2bfloat16_rd: null
  __uint2bfloat16_rn: null
  __uint2bfloat16_ru: null
  __uint2bfloat16_rz: null
  __ull2bfloat16_rd: null
  __ull2bfloat16_rn: null
  __ull2bfloat16_ru: null
  __ull2bfloat16_rz: null
  __uni_sync: null
  __ushort2bfloat16_rd: null
  __ushort2bfloat16_rn: null
  __ushort2bfloat16_ru: null
  __ushort2bfloat16_rz: null
  __vabs2: null
  __vabs4: null
  __vabsdiffs2: null
  __vabsdiffs4: null
  __vabsdiffu2: null
  __vabsdiffu4: null
  __vabsss2: null
  __vabsss4: null
  __vadd2: null
  __vadd4: null
  __vaddss2: null
  __vaddss4: null
  __vaddus2: null
  __vaddus4: null
  __vavgs2: null
  __vavgs4: null
  __vavgu2: null
  __vavgu4: null
  __vcmpeq2: null
  __vcmpeq4: null
  __vcmpges2: null
  __vcmpges4: null
  __vcmpgeu2: null
  __vcmpgeu4: null
  __vcmpgts2: null
  __vcmpgts4: null
  __vcmpgtu2: null
  __vcmpgtu4: null
  __vcmples2: null
  __vcmples4: null
  __vcmpleu2: null
  __vcmpleu4: null
  __vcmplts2: null
  __vcmplts4: null
  __vcmpltu2: null
  __vcmpltu4: null
  __vcmpne2: null
  __vcmpne4: null
  __vhaddu2: null
  __vhaddu4: null
  __viaddmax_s16x2: null
  __viaddmax_s16x2_relu: null
  __viaddmax_s32: null
  __viaddmax_s32_relu: null
  __viaddmax_u16x2: null
  __viaddmax_u32: null
  __viaddmin_s16x2: null
  __viaddmin_s16x2_relu: null
  __viaddmin_s32: null
  __viaddmin_s32_relu: null
  __viaddmin_u16x2: null
  __viaddmin_u32: null
  __vibmax_s16x2: null
  __vibmax_s32: null
  __vibmax_u16x2: null
  __vibmax_u32: null
  __vibmin_s16x2: null
  __vibmin_s32: null
  __vibmin_u16x2: null
  __vibmin_u32: null
  __vimax3_s16x2: null
  __vimax3_s16x2_relu: null
  __vimax3_s32: null
  __vimax3_s32_relu: null
  __vimax3_u16x2: null
  __vimax3_u32: null
  __vimax_s16x2_relu: null
  __vimax_s32_relu: null
  __vimin3_s16x2: null
  __vimin3_s16x2_relu: null
  __vimin3_s32: null
  __vimin3_s32_relu: null
  __vimin3_u16x2: null
  __vimin3_u32: null
  __vimin_s16x2_relu: null
  __vimin_s32_relu: null
  __vmaxs2: null
  __vmaxs4: null
  __vmaxu2: null
  __vmaxu4: null
  __vmins2: null
  __vmins4: null
  __vminu2: null
  __vminu4: null
  __vneg2: null
  __vneg4: null
  __vnegss2: null
  __vnegss4: null
  __vsads2: null
  __vsads4: null
  __vsadu2: null
  __vsadu4: null
  __vseteq2: null
  __vseteq4: null
  __vsetges2: null
  __vsetges4: null
  __vsetgeu2: null
  __vsetgeu4: null
  __vsetgts2: null
  __vsetgts4: null
  __vsetgtu2: null
  __vsetgtu4: null
  __vsetles2: null
  __vsetles4: null
  __vsetleu2: null
  __vsetleu4: null
  __vsetlts2: null
  __vsetlts4: null
  __vsetltu2: null
  __vsetltu4: null
  __vsetne2: null
  __vsetne4: null
  __vsub2: null
  __vsub4: null
  __vsubss2: null
  __vsubss4: null
  __vsubus2: null
  __vsubus4: null
  atomicAdd_block: null
  atomicAnd_block: null
  atomicCAS_block: null
  atomicDec_block: null
  atomicDec_system: null
  atomicExch_block: null
  atomicInc_block: null
  atomicInc_system: null
  atomicMax_block: null
  atomicMin_block: null
  atomicOr_block: null
  atomicSub_block: null
  atomicXor_block: null
  cuCabs: {to: hipCabs, include: hip/hip_complex.h}
  cuCabsf: {to: hipCabsf, include: hip/hip_complex.h}
  cuCadd: {to: hipCadd, include: hip/hip_complex.h}
  cuCaddf: {to: hipCaddf, include: hip/hip_complex.h}
  cuCdiv: {to: hipCdiv, include: hip/hip_complex.h}
  cuCdivf: {to: hipCdivf, include: hip/hip_complex.h}
  cuCfma: {to: hipCfma, include: hip/hip_complex.h}
  cuCfmaf: {to: hipCfmaf, include: hip/hip_complex.h}
  cuCimag: {to: hipCimag, include: hip/hip_complex.h}
  cuCimagf: {to: hipCimagf, include: hip/hip_complex.h}
  cuCmul: {to: hipCmul, include: hip/hip_complex.h}
  cuCmulf: {to: hipCmulf, include: hip/hip_complex.h}
  cuComplex: {to: hipComplex, include: hip/hip_complex.h}
  cuComplexDoubleToFloat: {to: hipComplexDoubleToFloat, include: hip/hip_complex.h}
  cuComplexFloatToDouble: {to: hipComplexFloatToDouble, include: hip/hip_complex.h}
  cuConj: {to: hipConj, include: hip/hip_complex.h}
  cuConjf: {to: hipConjf, include: hip/hip_complex.h}
  cuCreal: {to: hipCreal, include: hip/hip_complex.h}
  cuCrealf: {to: hipCrealf, include: hip/hip_complex.h}
  cuCsub: {to: hipCsub, include: hip/hip_complex.h}
  cuCsubf: {to: hipCsubf, include: hip/hip_complex.h}
  cuDoubleComplex: {to: hipDoubleComplex, include: hip/hip_complex.h}
  cuFloatComplex: {to: hipFloatComplex, include: hip/hip_complex.h}
  double4_16a: null
  double4_32a: null
  h2tanh: null
  h2tanh_approx: null
  htanh: null
  htanh_approx: null
  llmax: {support: typed_min_max.h}
  llmin: {support: typed_min_max.h}
  long4_16a: null
  long4_32a: null
  longlong4_16a: null
  longlong4_32a: null
  make_bfloat162: null
  make_cuComplex: {to: make_hipComplex, include: hip/hip_complex.h}
  make_cuDoubleComplex: {to: make_hipDoubleComplex, include: hip/hip_complex.h}
  make_cuFloatComplex: {to: make_hipFloatComplex, include: hip/hip_complex.h}
  make_double4_16a: null
  make_double4_32a: null
  make_long4_16a: null
  make_long4_32a: null
  make_ulong4_16a: null
  make_ulong4_32a: null
  nv_bfloat16: {to: __hip_bfloat16, include: hip/hip_bf16.h}
  nv_bfloat162: {to: __hip_bfloat162, include: hip/hip_bf16.h}
  ullmax: {support: typed_min_max.h}
  ullmin: {support: typed_min_max.h}
  ulong4_16a: null
  ulong4_32a: null
  ulonglong4_16a: null
  ulonglong4_32a: null
  umax: {support: typed_min_max.h}
  umin: {support: typed_min_max.h}
