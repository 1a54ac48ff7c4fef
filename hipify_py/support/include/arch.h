// __CUDA_ARCH__ as a value. Like the original, it is undefined in the host pass.
#pragma once

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_CUDA_ARCH 1210
#elif defined(__CUDA_ARCH__)
#define HIPIFY_CUDA_ARCH __CUDA_ARCH__
#endif
