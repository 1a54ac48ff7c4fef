// Launches that use what sm_90 adds, where the kernel was built for it: blocks start as soon as
// those of the kernel before have ended, and can form clusters.
#pragma once

#include <cuda_runtime.h>

namespace kernels {
namespace {

constexpr int kLargestCluster = 16;

struct Grid {
  dim3 blocks, threads;
  int shared_bytes = 0;
  int cluster = 1;  // This many blocks in a row run together. Ask count_resident_clusters first.
};

// Every kernel that `launch` starts must call this before it touches global memory.
__device__ __forceinline__ void await_earlier_work() {
#if __CUDA_ARCH__ >= 900
  asm volatile("griddepcontrol.wait;" ::: "memory");
#endif
}

#ifndef __HIP_PLATFORM_AMD__
// The device code may have been built for an older GPU than the one that runs it.
template <typename Kernel>
bool is_built_for(int architecture, Kernel kernel) {
  cudaFuncAttributes built;
  return cudaFuncGetAttributes(&built, kernel) == cudaSuccess && built.ptxVersion >= architecture;
}

struct LaunchConfig : cudaLaunchConfig_t {
  LaunchConfig(const Grid& grid, cudaStream_t stream)
      : cudaLaunchConfig_t{grid.blocks, grid.threads, size_t(grid.shared_bytes), stream, all, 1} {
    all[0].id = cudaLaunchAttributeProgrammaticStreamSerialization;
    all[0].val.programmaticStreamSerializationAllowed = 1;
    all[1].id = cudaLaunchAttributeClusterDimension;
    all[1].val.clusterDim = {unsigned(grid.cluster), 1, 1};
    if (grid.cluster > 1) numAttrs = 2;
  }

  cudaLaunchAttribute all[2];
};
#endif

// How many of the grid's clusters run at once, which is none where there are no clusters.
template <typename Kernel>
int count_resident_clusters([[maybe_unused]] Kernel kernel, [[maybe_unused]] const Grid& grid) {
  int count = 0;
#ifndef __HIP_PLATFORM_AMD__
  if (grid.cluster > kLargestCluster || !is_built_for(90, kernel)) return 0;
  const LaunchConfig config(grid, nullptr);
  if (cudaFuncSetAttribute(kernel, cudaFuncAttributeNonPortableClusterSizeAllowed, 1) ||
      cudaOccupancyMaxActiveClusters(&count, kernel, &config)) {
    (void)cudaGetLastError();  // Or the next launch would report this refusal as its own.
  }
#endif
  return count;
}

template <typename Kernel, typename... Args>
cudaError_t launch(Kernel kernel, const Grid& grid, cudaStream_t stream, Args... args) {
#ifndef __HIP_PLATFORM_AMD__
  if (is_built_for(90, kernel)) {
    const LaunchConfig config(grid, stream);
    (void)cudaLaunchKernelEx(&config, kernel, args...);
  } else
#endif
    kernel<<<grid.blocks, grid.threads, grid.shared_bytes, stream>>>(args...);
  return cudaGetLastError();
}

}  // namespace
}  // namespace kernels
