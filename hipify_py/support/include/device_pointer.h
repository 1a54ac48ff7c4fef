/* CUdeviceptr is an integer, and hipDeviceptr_t a pointer. This type stays the integer, so that
   arithmetic, overloads and printing keep their meaning. It serves C as well as C++. */
#pragma once

typedef unsigned long long hipify_deviceptr_t;

#ifdef __GNUC__
typedef unsigned long long __attribute__((may_alias)) hipify_deviceptr_view_t;
#else
typedef unsigned long long hipify_deviceptr_view_t;
#endif

/* A pointer in one of HIP's structs, to be read or changed as the integer that CUDA has there. */
#define HIPIFY_DEVICEPTR(member) (*(hipify_deviceptr_view_t *)&(member))
