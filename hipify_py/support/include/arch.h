// __CUDA_ARCH__ as a value. Like the original, it is undefined in the host pass.
#pragma once

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_CUDA_ARCH 1210
#define HIPIFY_CUDA_ARCH_SM80 800  // For a tree that carries CUTLASS.
#elif defined(__CUDA_ARCH__)
#define HIPIFY_CUDA_ARCH __CUDA_ARCH__
#define HIPIFY_CUDA_ARCH_SM80 __CUDA_ARCH__
#endif

// The toolkit's version, as a carried copy of CUTLASS sees it.
#if defined(__HIP__)
#define HIPIFY_SM80_TOOLKIT_MAJOR 11
#define HIPIFY_SM80_TOOLKIT_MINOR 7
#else
#define HIPIFY_SM80_TOOLKIT_MAJOR __CUDACC_VER_MAJOR__
#define HIPIFY_SM80_TOOLKIT_MINOR __CUDACC_VER_MINOR__
#endif
