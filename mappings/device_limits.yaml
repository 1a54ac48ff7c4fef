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
