# Hardware that AMD GPUs do not have. What depends on the target is in rules/target_limits.py.
version: 1
library: device
names:
  __clusterDim: &clusters
    unsupported: >-
      AMD GPUs have no thread block clusters. Let blocks exchange data through global memory, in
      separate launches or a cooperative one.
  __clusterDimIsSpecified: *clusters
  __clusterGridDimInClusters: *clusters
  __clusterIdx: *clusters
  __clusterRelativeBlockIdx: *clusters
  __clusterRelativeBlockRank: *clusters
  __clusterSizeInBlocks: *clusters
  __cluster_barrier_arrive: *clusters
  __cluster_barrier_arrive_relaxed: *clusters
  __cluster_barrier_wait: *clusters
  __cluster_map_shared_multicast: *clusters
  __cluster_map_shared_rank: *clusters
  __cluster_query_shared_rank: *clusters
  __isClusterShared: *clusters
  __threadfence_cluster: *clusters

  __mbarrier_init: &barriers
    unsupported: >-
      AMD GPUs have one barrier for a block, and none in memory. Use `__syncthreads()`, reached by
      all of the block's threads.
  __barrier_sync: *barriers
  __barrier_sync_count: *barriers
  __mbarrier_arrive: *barriers
  __mbarrier_arrive_and_drop: *barriers
  __mbarrier_inval: *barriers
  __mbarrier_maximum_count: *barriers
  __mbarrier_test_wait: *barriers
  __mbarrier_test_wait_parity: *barriers
  __mbarrier_token_pending_count: *barriers
  __mbarrier_try_wait: *barriers
  __mbarrier_try_wait_parity: *barriers

  # ROCm has no boundary mode, and to trap is CUDA's default.
  surf1Dread:
    to: surf1Dread
    calls:
      - params: [data, surface, x, mode]
        when: &trap {mode: [cudaBoundaryModeTrap]}
        to: surf1Dread($data, $surface, $x)
      - params: [data, surface, x, mode]
        unsupported: &no_mode ROCm has no boundary modes. Test or clamp the coordinates yourself.
  surf1Dwrite:
    to: surf1Dwrite
    calls:
      - params: [data, surface, x, mode]
        when: *trap
        to: surf1Dwrite($data, $surface, $x)
      - params: [data, surface, x, mode]
        unsupported: *no_mode
  surf2Dread:
    to: surf2Dread
    calls:
      - params: [data, surface, x, row, mode]
        when: *trap
        to: surf2Dread($data, $surface, $x, $row)
      - params: [data, surface, x, row, mode]
        unsupported: *no_mode
  surf2Dwrite:
    to: surf2Dwrite
    calls:
      - params: [data, surface, x, row, mode]
        when: *trap
        to: surf2Dwrite($data, $surface, $x, $row)
      - params: [data, surface, x, row, mode]
        unsupported: *no_mode
  surf3Dread:
    to: surf3Dread
    calls:
      - params: [data, surface, x, row, plane, mode]
        when: *trap
        to: surf3Dread($data, $surface, $x, $row, $plane)
      - params: [data, surface, x, row, plane, mode]
        unsupported: *no_mode
  surf3Dwrite:
    to: surf3Dwrite
    calls:
      - params: [data, surface, x, row, plane, mode]
        when: *trap
        to: surf3Dwrite($data, $surface, $x, $row, $plane)
      - params: [data, surface, x, row, plane, mode]
        unsupported: *no_mode
  surf1DLayeredread:
    to: surf1DLayeredread
    calls:
      - params: [data, surface, x, layer, mode]
        when: *trap
        to: surf1DLayeredread($data, $surface, $x, $layer)
      - params: [data, surface, x, layer, mode]
        unsupported: *no_mode
  surf1DLayeredwrite:
    to: surf1DLayeredwrite
    calls:
      - params: [data, surface, x, layer, mode]
        when: *trap
        to: surf1DLayeredwrite($data, $surface, $x, $layer)
      - params: [data, surface, x, layer, mode]
        unsupported: *no_mode
  surf2DLayeredread:
    to: surf2DLayeredread
    calls:
      - params: [data, surface, x, row, layer, mode]
        when: *trap
        to: surf2DLayeredread($data, $surface, $x, $row, $layer)
      - params: [data, surface, x, row, layer, mode]
        unsupported: *no_mode
  surf2DLayeredwrite:
    to: surf2DLayeredwrite
    calls:
      - params: [data, surface, x, row, layer, mode]
        when: *trap
        to: surf2DLayeredwrite($data, $surface, $x, $row, $layer)
      - params: [data, surface, x, row, layer, mode]
        unsupported: *no_mode
  surfCubemapread:
    to: surfCubemapread
    calls:
      - params: [data, surface, x, row, face, mode]
        when: *trap
        to: surfCubemapread($data, $surface, $x, $row, $face)
      - params: [data, surface, x, row, face, mode]
        unsupported: *no_mode
  surfCubemapwrite:
    to: surfCubemapwrite
    calls:
      - params: [data, surface, x, row, face, mode]
        when: *trap
        to: surfCubemapwrite($data, $surface, $x, $row, $face)
      - params: [data, surface, x, row, face, mode]
        unsupported: *no_mode
  surfCubemapLayeredread:
    to: surfCubemapLayeredread
    calls:
      - params: [data, surface, x, row, face, mode]
        when: *trap
        to: surfCubemapLayeredread($data, $surface, $x, $row, $face)
      - params: [data, surface, x, row, face, mode]
        unsupported: *no_mode
  surfCubemapLayeredwrite:
    to: surfCubemapLayeredwrite
    calls:
      - params: [data, surface, x, row, face, mode]
        when: *trap
        to: surfCubemapLayeredwrite($data, $surface, $x, $row, $face)
      - params: [data, surface, x, row, face, mode]
        unsupported: *no_mode
