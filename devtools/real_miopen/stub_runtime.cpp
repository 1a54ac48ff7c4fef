// What libMIOpen asks of the HIP runtime and of rocBLAS, on top of the emulator's runtime. It poses
// as a gfx942, and counts MIOpen's launches in place of running them.
#include <dlfcn.h>
#include <hip/hip_runtime_api.h>

#include <cstdlib>
#include <cstring>
#include <utility>
#include <vector>

#define TARGET "gfx942:sramecc+:xnack-"

namespace {

constexpr size_t MEMORY = size_t{16} << 30;
int skipped = 0;

hipError_t skip() {
  ++skipped;
  return hipSuccess;
}

template <class Handle>
hipError_t make(Handle* handle) {
  static char something;
  *handle = reinterpret_cast<Handle>(&something);
  return hipSuccess;
}

}  // namespace

extern "C" {

int take_skipped_launches() { return std::exchange(skipped, 0); }

hipError_t hipGetDeviceProperties(hipDeviceProp_t* properties, int) {
  *properties = {};
  std::strcpy(properties->name, "stub");
  std::strcpy(properties->gcnArchName, TARGET);
  properties->totalGlobalMem = MEMORY;
  properties->sharedMemPerBlock = properties->maxSharedMemoryPerMultiProcessor = 65536;
  properties->warpSize = 64;
  properties->maxThreadsPerBlock = 1024;
  properties->multiProcessorCount = 304;
  properties->major = 9;
  properties->minor = 4;
  return hipSuccess;
}

hipError_t hipDeviceGetAttribute(int* value, hipDeviceAttribute_t attribute, int) {
  switch (attribute) {
    case hipDeviceAttributeMultiprocessorCount: *value = 304; break;
    case hipDeviceAttributeMaxSharedMemoryPerBlock: *value = 65536; break;
    case hipDeviceAttributeWarpSize: *value = 64; break;
    case hipDeviceAttributeMaxGridDimX: *value = 0x7fffffff; break;
    case hipDeviceAttributeCooperativeLaunch: *value = 0; break;
    default: return hipErrorInvalidValue;
  }
  return hipSuccess;
}

hipError_t hipDeviceTotalMem(size_t* bytes, hipDevice_t) {
  *bytes = MEMORY;
  return hipSuccess;
}

hipError_t hipMemGetInfo(size_t* free, size_t* total) {
  *free = *total = MEMORY;
  return hipSuccess;
}

hipError_t hipMemPtrGetInfo(void*, size_t* size) {
  *size = 0;
  return hipSuccess;
}

hipError_t hipMemcpyWithStream(void* to, const void* from, size_t size, hipMemcpyKind, hipStream_t) {
  std::memmove(to, from, size);
  return hipSuccess;
}

hipError_t hipStreamIsCapturing(hipStream_t, hipStreamCaptureStatus* status) {
  const bool captures = std::getenv("STUB_IS_CAPTURING");
  *status = captures ? hipStreamCaptureStatusActive : hipStreamCaptureStatusNone;
  return hipSuccess;
}

// Find drops a solver that takes no time.
hipError_t hipEventElapsedTime(float* milliseconds, hipEvent_t, hipEvent_t) {
  *milliseconds = 1;
  return hipSuccess;
}

hipError_t hipExtModuleLaunchKernel() { return skip(); }
hipError_t hipInit(unsigned) { return hipSuccess; }
hipError_t hipModuleLoadData(hipModule_t* module, const void*) { return make(module); }
hipError_t hipModuleLoad(hipModule_t* module, const char*) { return make(module); }
hipError_t hipModuleUnload(hipModule_t) { return hipSuccess; }
hipError_t hipModuleGetFunction(hipFunction_t* function, hipModule_t, const char*) {
  return make(function);
}

// Without a target, hipRTC opens the real runtime by its file name and asks that for a device.
int hiprtcCompileProgram(void* program, int count, const char** given) {
  std::vector<const char*> options(given, given + count);
  options.push_back("--offload-arch=" TARGET);
  const auto real = reinterpret_cast<decltype(&hiprtcCompileProgram)>(dlsym(RTLD_NEXT, __func__));
  return real(program, count + 1, options.data());
}

// rocBLAS is 900 MB, and MIOpen only launches products with it. 0 is its status for success.
int rocblas_create_handle(void** handle) { return make(handle); }
int rocblas_destroy_handle() { return 0; }
int rocblas_set_stream() { return 0; }
int rocblas_set_atomics_mode() { return 0; }
int rocblas_get_atomics_mode(void*, int* mode) { return *mode = 0; }
int rocblas_gemm_ex() { return skip(); }
int rocblas_gemm_strided_batched_ex() { return skip(); }
int rocblas_sgemv() { return skip(); }

}  // extern "C"
