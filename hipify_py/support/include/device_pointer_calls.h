/* The driver's memory functions with CUDA's signatures, for code that takes their addresses or
   hands their names to a macro. Direct calls need only casts. It serves C as well as C++. */
#pragma once

#include <hip/hip_runtime_api.h>

#include "device_pointer.h"

static inline hipError_t hipify_Malloc(hipify_deviceptr_t *address, size_t bytes) {
  return hipMalloc((void **)address, bytes);
}

static inline hipError_t hipify_MallocManaged(hipify_deviceptr_t *address, size_t bytes,
                                              unsigned flags) {
  return hipMallocManaged((void **)address, bytes, flags);
}

static inline hipError_t hipify_MallocAsync(hipify_deviceptr_t *address, size_t bytes,
                                            hipStream_t stream) {
  return hipMallocAsync((void **)address, bytes, stream);
}

static inline hipError_t hipify_Free(hipify_deviceptr_t address) {
  return hipFree((void *)address);
}

static inline hipError_t hipify_FreeAsync(hipify_deviceptr_t address, hipStream_t stream) {
  return hipFreeAsync((void *)address, stream);
}

static inline hipError_t hipify_MemcpyHtoD(hipify_deviceptr_t to, const void *from, size_t bytes) {
  return hipMemcpyHtoD((hipDeviceptr_t)to, (void *)from, bytes);
}

static inline hipError_t hipify_MemcpyDtoH(void *to, hipify_deviceptr_t from, size_t bytes) {
  return hipMemcpyDtoH(to, (hipDeviceptr_t)from, bytes);
}

static inline hipError_t hipify_MemcpyDtoD(hipify_deviceptr_t to, hipify_deviceptr_t from,
                                           size_t bytes) {
  return hipMemcpyDtoD((hipDeviceptr_t)to, (hipDeviceptr_t)from, bytes);
}

static inline hipError_t hipify_MemcpyHtoDAsync(hipify_deviceptr_t to, const void *from,
                                                size_t bytes, hipStream_t stream) {
  return hipMemcpyHtoDAsync((hipDeviceptr_t)to, (void *)from, bytes, stream);
}

static inline hipError_t hipify_MemcpyDtoHAsync(void *to, hipify_deviceptr_t from, size_t bytes,
                                                hipStream_t stream) {
  return hipMemcpyDtoHAsync(to, (hipDeviceptr_t)from, bytes, stream);
}

static inline hipError_t hipify_MemcpyDtoDAsync(hipify_deviceptr_t to, hipify_deviceptr_t from,
                                                size_t bytes, hipStream_t stream) {
  return hipMemcpyDtoDAsync((hipDeviceptr_t)to, (hipDeviceptr_t)from, bytes, stream);
}

static inline hipError_t hipify_MemsetD8(hipify_deviceptr_t to, unsigned char value, size_t count) {
  return hipMemsetD8((hipDeviceptr_t)to, value, count);
}

static inline hipError_t hipify_MemsetD32(hipify_deviceptr_t to, unsigned value, size_t count) {
  return hipMemsetD32((hipDeviceptr_t)to, (int)value, count);
}
