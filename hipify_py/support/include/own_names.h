// ROCm's runtime header leaves macros behind whose names projects use for themselves.
#pragma once

#ifdef __HIP_PLATFORM_AMD__
#include <hip/hip_runtime.h>
#undef MASK1
#undef MASK2
#endif
