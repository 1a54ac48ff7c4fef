// Lets c10::BFloat16 convert to and from HIP's bfloat16, as it does with CUDA's. PyTorch has those
// conversions from ROCm 7.2 on, but behind a macro that only its own build defines. So this header
// goes ahead of PyTorch's.
#pragma once

#if defined(__HIP__) && !defined(TORCH_HIP_VERSION)
#include <hip/hip_version.h>

#define TORCH_HIP_VERSION (HIP_VERSION_MAJOR * 100 + HIP_VERSION_MINOR)
#endif
