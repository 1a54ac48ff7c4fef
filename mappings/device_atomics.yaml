# Scoped atomics. Overloads that ROCm lacks depend on types: see rules/missing_overloads.py.
version: 1
library: device
names:
  atomicAdd_block: {support: atomics.h}
  atomicSub_block: {support: atomics.h}
  atomicMin_block: {support: atomics.h}
  atomicMax_block: {support: atomics.h}
  atomicInc_block: {support: atomics.h}
  atomicDec_block: {support: atomics.h}
  atomicAnd_block: {support: atomics.h}
  atomicOr_block: {support: atomics.h}
  atomicXor_block: {support: atomics.h}
  atomicExch_block: {support: atomics.h}
  atomicCAS_block: {support: atomics.h}
  atomicInc_system: {support: atomics.h}
  atomicDec_system: {support: atomics.h}
