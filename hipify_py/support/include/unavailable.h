// HIPIFY_UNAVAILABLE("why") stands in device code that has no form for AMD. It stops the build of a
// kernel that reaches it, and of no other, so a header may hold any number of them. The error
// comes when code is generated, and not with -fsyntax-only. On NVIDIA it is empty.
#pragma once

#if defined(__HIP__) && defined(__HIP_DEVICE_COMPILE__)
#define HIPIFY_UNAVAILABLE(why) HIPIFY_UNAVAILABLE_NUMBERED(why, __COUNTER__)
#define HIPIFY_UNAVAILABLE_NUMBERED(why, number) HIPIFY_UNAVAILABLE_CALL(why, number)
#define HIPIFY_UNAVAILABLE_CALL(why, number)                                        \
  do {                                                                              \
    __attribute__((host, device, error(why))) void unavailable_on_amd_##number(); \
    unavailable_on_amd_##number();                                                  \
  } while (0)
#else
#define HIPIFY_UNAVAILABLE(why) (void)0
#endif
