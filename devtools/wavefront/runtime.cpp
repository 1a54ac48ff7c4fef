// The HIP runtime calls that test programs make. Device memory is host memory, and all work is
// done at once, so streams and events have nothing to wait for.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emulator.h"

namespace {

constexpr int kComputeUnits = 4;

// A kernel or variable, by the address that the host half knows it under.
struct Symbol {
  const void* host;
  void* device;
  size_t bytes;
  Symbol* next;
}* symbols;

struct {
  dim3 grid, block;
  size_t shared;
  hipStream_t stream;
} pushed;

hipError_t last_error;
uint64_t launches;

void add_symbol(const void* host, const char* prefix, const char* name, size_t bytes) {
  char* full;
  if (asprintf(&full, "%s.%s", prefix, name) < 0) abort();
  symbols = new Symbol{host, dlsym(RTLD_DEFAULT, full), bytes, symbols};
  free(full);
}

const Symbol& symbol(const void* host) {
  for (const Symbol* entry = symbols; entry; entry = entry->next)
    if (entry->host == host && entry->device) return *entry;
  fprintf(stderr, "wavefront: %p is no kernel or device variable\n", host);
  abort();
}

template <class T, class U>
hipError_t give(T* out, U value) {
  *out = value;
  return hipSuccess;
}

}  // namespace

INTRINSIC("dispatch.id", uint64_t) { return launches; }

extern "C" {

void* emu_no_binary;  // The handle that the files of a program share.

void** __hipRegisterFatBinary(const void*) {
  static void* handle;
  return &handle;
}
void __hipUnregisterFatBinary(void**) {}
void __hipRegisterFunction(void**, const void* stub, char*, const char* name) { add_symbol(stub, "run", name, 0); }
void __hipRegisterVar(void**, void* shadow, char*, const char* name, int, size_t bytes) {
  add_symbol(shadow, "dev", name, bytes);
}

hipError_t __hipPushCallConfiguration(dim3 grid, dim3 block, size_t shared, hipStream_t stream) {
  pushed = {grid, block, shared, stream};
  return hipSuccess;
}
hipError_t __hipPopCallConfiguration(dim3* grid, dim3* block, size_t* shared, hipStream_t* stream) {
  *grid = pushed.grid, *block = pushed.block, *shared = pushed.shared, *stream = pushed.stream;
  return hipSuccess;
}
hipError_t hipLaunchKernel(const void* stub, dim3 grid, dim3 block, void** arguments, size_t shared, hipStream_t) {
  const unsigned threads = block.x * block.y * block.z;
  if (!grid.x || !grid.y || !grid.z || !threads || threads > emu::kMaxThreads || shared > emu::kSharedBytes)
    return last_error = hipErrorInvalidConfiguration;
  const auto kernel = reinterpret_cast<void (*)(void**)>(symbol(stub).device);
  ++launches;
  emu::run_grid(kernel, arguments, {grid.x, grid.y, grid.z}, {block.x, block.y, block.z});
  return hipSuccess;
}

// Fresh memory holds NaNs and -1s, so that reading it before writing it shows.
hipError_t hipMalloc(void** pointer, size_t bytes) {
  return give(pointer, memset(aligned_alloc(256, (bytes + 256) / 256 * 256), 0xff, bytes));
}
hipError_t hipMallocAsync(void** pointer, size_t bytes, hipStream_t) { return hipMalloc(pointer, bytes); }
hipError_t hipMallocManaged(void** pointer, size_t bytes, unsigned) { return hipMalloc(pointer, bytes); }
hipError_t hipHostMalloc(void** pointer, size_t bytes, unsigned) { return hipMalloc(pointer, bytes); }
hipError_t hipHostAlloc(void** pointer, size_t bytes, unsigned) { return hipMalloc(pointer, bytes); }
hipError_t hipMallocHost(void** pointer, size_t bytes) { return hipMalloc(pointer, bytes); }
hipError_t hipMallocPitch(void** pointer, size_t* pitch, size_t width, size_t height) {
  *pitch = (width + 255) / 256 * 256;
  return hipMalloc(pointer, *pitch * height);
}
hipError_t hipHostGetDevicePointer(void** device, void* host, unsigned) { return give(device, host); }
hipError_t hipHostRegister(void*, size_t, unsigned) { return hipSuccess; }
hipError_t hipHostUnregister(void*) { return hipSuccess; }
hipError_t hipMemPrefetchAsync(const void*, size_t, int, hipStream_t) { return hipSuccess; }
hipError_t hipFree(void* pointer) { return free(pointer), hipSuccess; }
hipError_t hipFreeAsync(void* pointer, hipStream_t) { return hipFree(pointer); }
hipError_t hipHostFree(void* pointer) { return hipFree(pointer); }
hipError_t hipFreeHost(void* pointer) { return hipFree(pointer); }

hipError_t hipMemset(void* to, int byte, size_t bytes) { return memset(to, byte, bytes), hipSuccess; }
hipError_t hipMemsetAsync(void* to, int byte, size_t bytes, hipStream_t) { return hipMemset(to, byte, bytes); }
hipError_t hipMemset2D(void* to, size_t pitch, int byte, size_t width, size_t height) {
  for (size_t row = 0; row < height; ++row) memset((char*)to + row * pitch, byte, width);
  return hipSuccess;
}
hipError_t hipMemcpy(void* to, const void* from, size_t bytes, hipMemcpyKind) {
  return memmove(to, from, bytes), hipSuccess;
}
hipError_t hipMemcpyAsync(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t) {
  return hipMemcpy(to, from, bytes, kind);
}
hipError_t hipMemcpyWithStream(void* to, const void* from, size_t bytes, hipMemcpyKind kind, hipStream_t) {
  return hipMemcpy(to, from, bytes, kind);
}
hipError_t hipMemcpy2D(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width, size_t height,
                       hipMemcpyKind) {
  for (size_t row = 0; row < height; ++row)
    memmove((char*)to + row * to_pitch, (const char*)from + row * from_pitch, width);
  return hipSuccess;
}
hipError_t hipMemcpy2DAsync(void* to, size_t to_pitch, const void* from, size_t from_pitch, size_t width,
                            size_t height, hipMemcpyKind kind, hipStream_t) {
  return hipMemcpy2D(to, to_pitch, from, from_pitch, width, height, kind);
}

hipError_t hipGetSymbolAddress(void** address, const void* host) { return give(address, symbol(host).device); }
hipError_t hipGetSymbolSize(size_t* bytes, const void* host) { return give(bytes, symbol(host).bytes); }
hipError_t hipMemcpyToSymbol(const void* host, const void* from, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return hipMemcpy((char*)symbol(host).device + offset, from, bytes, kind);
}
hipError_t hipMemcpyToSymbolAsync(const void* host, const void* from, size_t bytes, size_t offset,
                                  hipMemcpyKind kind, hipStream_t) {
  return hipMemcpyToSymbol(host, from, bytes, offset, kind);
}
hipError_t hipMemcpyFromSymbol(void* to, const void* host, size_t bytes, size_t offset, hipMemcpyKind kind) {
  return hipMemcpy(to, (char*)symbol(host).device + offset, bytes, kind);
}
hipError_t hipMemcpyFromSymbolAsync(void* to, const void* host, size_t bytes, size_t offset, hipMemcpyKind kind,
                                    hipStream_t) {
  return hipMemcpyFromSymbol(to, host, bytes, offset, kind);
}

hipError_t hipStreamCreate(hipStream_t* stream) { return give(stream, (hipStream_t)malloc(1)); }
hipError_t hipStreamCreateWithFlags(hipStream_t* stream, unsigned) { return hipStreamCreate(stream); }
hipError_t hipStreamCreateWithPriority(hipStream_t* stream, unsigned, int) { return hipStreamCreate(stream); }
hipError_t hipStreamDestroy(hipStream_t stream) { return hipFree(stream); }
hipError_t hipStreamQuery(hipStream_t) { return hipSuccess; }
hipError_t hipStreamSynchronize(hipStream_t) { return hipSuccess; }
hipError_t hipStreamWaitEvent(hipStream_t, hipEvent_t, unsigned) { return hipSuccess; }

// An event holds its place in the order of recording, and each place counts as a millisecond.
hipError_t hipEventCreate(hipEvent_t* event) { return give(event, (hipEvent_t)calloc(1, sizeof(int))); }
hipError_t hipEventCreateWithFlags(hipEvent_t* event, unsigned) { return hipEventCreate(event); }
hipError_t hipEventDestroy(hipEvent_t event) { return hipFree(event); }
hipError_t hipEventRecord(hipEvent_t event, hipStream_t) {
  static int recorded;
  return give((int*)event, ++recorded);
}
hipError_t hipEventElapsedTime(float* time, hipEvent_t start, hipEvent_t stop) {
  return give(time, *(int*)stop - *(int*)start);
}
hipError_t hipEventQuery(hipEvent_t) { return hipSuccess; }
hipError_t hipEventSynchronize(hipEvent_t) { return hipSuccess; }

hipError_t hipGetDeviceCount(int* count) { return give(count, 1); }
hipError_t hipGetDevice(int* device) { return give(device, 0); }
hipError_t hipSetDevice(int device) { return device ? last_error = hipErrorInvalidDevice : hipSuccess; }
hipError_t hipDeviceSynchronize() { return hipSuccess; }
hipError_t hipDeviceReset() { return hipSuccess; }
hipError_t hipGetDeviceProperties(hipDeviceProp_t* device, int) {
  *device = {};
  strcpy(device->name, "wavefront emulator");
  strcpy(device->gcnArchName, LANES == 64 ? "gfx942" : "gfx1100");
  device->major = LANES == 64 ? 9 : 11;
  device->minor = LANES == 64 ? 4 : 0;
  device->warpSize = LANES;
  device->multiProcessorCount = kComputeUnits;
  device->totalGlobalMem = size_t(1) << 32;
  device->sharedMemPerBlock = device->sharedMemPerBlockOptin = emu::kSharedBytes;
  device->sharedMemPerMultiprocessor = device->maxSharedMemoryPerMultiProcessor = emu::kSharedBytes;
  device->maxThreadsPerBlock = emu::kMaxThreads;
  device->maxThreadsPerMultiProcessor = 2 * emu::kMaxThreads;
  for (int& threads : device->maxThreadsDim) threads = emu::kMaxThreads;
  for (int& blocks : device->maxGridSize) blocks = INT32_MAX;
  return hipSuccess;
}
hipError_t hipMemGetInfo(size_t* free, size_t* total) { return *free = *total = size_t(1) << 32, hipSuccess; }
hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int index) {
  hipDeviceProp_t device;
  (void)hipGetDeviceProperties(&device, index);
  switch (attribute) {
    case hipDeviceAttributeComputeCapabilityMajor: return give(value, device.major);
    case hipDeviceAttributeComputeCapabilityMinor: return give(value, device.minor);
    case hipDeviceAttributeWarpSize: return give(value, device.warpSize);
    case hipDeviceAttributeMultiprocessorCount: return give(value, device.multiProcessorCount);
    case hipDeviceAttributeMaxThreadsPerBlock: return give(value, device.maxThreadsPerBlock);
    case hipDeviceAttributeMaxThreadsPerMultiProcessor: return give(value, device.maxThreadsPerMultiProcessor);
    case hipDeviceAttributeMaxGridDimX: return give(value, device.maxGridSize[0]);
    case hipDeviceAttributeSharedMemPerBlockOptin:
    case hipDeviceAttributeMaxSharedMemoryPerMultiprocessor:
    case hipDeviceAttributeMaxSharedMemoryPerBlock: return give(value, device.sharedMemPerBlock);
    default: return last_error = hipErrorInvalidValue;
  }
}

hipError_t hipFuncSetAttribute(const void*, hipFuncAttribute attribute, int value) {
  const bool too_large = attribute == hipFuncAttributeMaxDynamicSharedMemorySize && size_t(value) > emu::kSharedBytes;
  return too_large ? last_error = hipErrorInvalidValue : hipSuccess;
}
hipError_t hipFuncSetCacheConfig(const void*, hipFuncCache_t) { return hipSuccess; }
hipError_t hipFuncGetAttributes(hipFuncAttributes* attributes, const void*) {
  *attributes = {};
  attributes->maxDynamicSharedSizeBytes = emu::kSharedBytes;
  return give(&attributes->maxThreadsPerBlock, emu::kMaxThreads);
}
hipError_t hipOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void*, int threads, size_t) {
  return give(blocks, 2 * emu::kMaxThreads / threads);
}
hipError_t hipOccupancyMaxPotentialBlockSize(int* grid, int* block, const void*, size_t, int limit) {
  *block = limit ? limit : emu::kMaxThreads;
  return give(grid, kComputeUnits * 2 * emu::kMaxThreads / *block);
}

hipError_t hipPeekAtLastError() { return last_error; }
hipError_t hipGetLastError() {
  const hipError_t error = last_error;
  last_error = hipSuccess;
  return error;
}
const char* hipGetErrorName(hipError_t error) {
  switch (error) {
    case hipSuccess: return "hipSuccess";
    case hipErrorInvalidValue: return "hipErrorInvalidValue";
    case hipErrorInvalidDevice: return "hipErrorInvalidDevice";
    case hipErrorInvalidConfiguration: return "hipErrorInvalidConfiguration";
    default: return "hipErrorUnknown";
  }
}
const char* hipGetErrorString(hipError_t error) { return error == hipSuccess ? "no error" : hipGetErrorName(error); }

}  // extern "C"
