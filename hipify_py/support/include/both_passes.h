// clang checks calls between host and device code in both of its passes, where nvcc checks each
// side in its own. So a function that is for the device in one pass, and for the host in the
// other, has to be for both in each. On NVIDIA and for a host compiler this is empty.
#pragma once

#ifdef __HIP__
#define HIPIFY_HOST_DEVICE __attribute__((host, device))
#else
#define HIPIFY_HOST_DEVICE
#endif
