// The durations of cuda::std::chrono, which limit a wait. The standard library's are constexpr, so
// hipcc compiles them for the device.
#pragma once

#include "std_core.h"

#if defined(__HIP_PLATFORM_AMD__)
#include <chrono>
#else
#include <cuda/std/chrono>
#endif
