# Cache hints, address spaces and the primitives of pipelines and barriers.
version: 1
library: device
headers:
  cuda_pipeline.h: {support: pipeline.h}
  cuda_pipeline_primitives.h: {support: pipeline.h}
  cuda_pipeline_helpers.h: {support: pipeline.h}
  cuda_awbarrier*.h: {support: async_primitives.h}
  sm_*.hpp: hip/hip_runtime.h
names:
  __ldca: {support: cache_hints.h}
  __ldcg: {support: cache_hints.h}
  __ldcs: {support: cache_hints.h}
  __ldlu: {support: cache_hints.h}
  __ldcv: {support: cache_hints.h}
  __stwb: {support: cache_hints.h}
  __stcg: {support: cache_hints.h}
  __stcs: {support: cache_hints.h}
  __stwt: {support: cache_hints.h}

  __cvta_generic_to_shared: {to: "hipify::cvta_generic_to_shared", support: shared_address.h}
  __cvta_shared_to_generic: {to: "hipify::cvta_shared_to_generic", support: shared_address.h}
  __cvta_generic_to_global: {to: "hipify::cvta_generic_to_global", support: shared_address.h}
  __cvta_global_to_generic: {to: "hipify::cvta_global_to_generic", support: shared_address.h}
  __cvta_generic_to_constant: {to: "hipify::cvta_generic_to_constant", support: shared_address.h}
  __cvta_constant_to_generic: {to: "hipify::cvta_constant_to_generic", support: shared_address.h}

  __pipeline_memcpy_async: {support: pipeline.h}
  __pipeline_commit: {support: pipeline.h}
  __pipeline_wait_prior: {support: pipeline.h}
  __pipeline_arrive_on: {support: pipeline.h}
  nvcuda::experimental: {to: "hipify::nvcuda::experimental", namespace: true, support: pipeline.h}

  __barrier_sync: {support: async_numbered.h}
  __barrier_sync_count: {support: async_numbered.h}
  __mbarrier_arrive: {support: async_primitives.h}
  __mbarrier_arrive_and_drop: {support: async_primitives.h}
  __mbarrier_init: {support: async_primitives.h}
  __mbarrier_inval: {support: async_primitives.h}
  __mbarrier_maximum_count: {support: async_primitives.h}
  __mbarrier_t: {support: async_primitives.h}
  __mbarrier_test_wait: {support: async_primitives.h}
  __mbarrier_test_wait_parity: {support: async_primitives.h}
  __mbarrier_token_pending_count: {support: async_primitives.h}
  __mbarrier_token_t: {support: async_primitives.h}
  __mbarrier_try_wait: {support: async_primitives.h}
  __mbarrier_try_wait_parity: {support: async_primitives.h}
