// Cooperative groups with CUDA's interface and its 32-lane warps. ROCm's own header counts in
// wavefronts, and lacks partitions, reductions and scans.
#pragma once

#include "warp.h"

namespace hipify {
namespace cooperative_groups {}
}  // namespace hipify

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <cooperative_groups.h>
namespace hipify {
namespace cooperative_groups {
using namespace ::cooperative_groups;
}
}  // namespace hipify
#elif defined(__HIP__)
#include "groups_tiles.h"
#endif
