// cuda::std::complex. hipcc compiles the standard <complex> for the device.
#pragma once

#include "std_core.h"

#if defined(__HIP_PLATFORM_AMD__)
#include <complex>
#else
#include <cuda/std/complex>
#endif
