// NVTX's events, domains and scoped ranges. On AMD they become rocTX's marks and ranges, which
// carry the message and nothing else.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>
#include <string>

#ifdef __HIP_PLATFORM_NVIDIA__
#include <nvtx3/nvToolsExtCudaRt.h>
#else
#include <mutex>
#include <roctracer/roctx.h>
#include <set>
#endif

namespace hipify {
namespace trace {

#ifdef __HIP_PLATFORM_NVIDIA__

using event = nvtxEventAttributes_t;
using domain = nvtxDomainHandle_t;
using registered_string = nvtxStringHandle_t;
constexpr uint16_t version = NVTX_VERSION;
constexpr int color_argb = NVTX_COLOR_ARGB;
constexpr int message_ascii = NVTX_MESSAGE_TYPE_ASCII;
constexpr int message_registered = NVTX_MESSAGE_TYPE_REGISTERED;

inline domain create_domain(const char *name) { return nvtxDomainCreateA(name); }
inline void destroy_domain(domain d) { nvtxDomainDestroy(d); }
inline registered_string register_string(domain d, const char *text) {
  return nvtxDomainRegisterStringA(d, text);
}
inline void mark_in(domain d, const event *e) { nvtxDomainMarkEx(d, e); }
inline int push_in(domain d, const event *e) { return nvtxDomainRangePushEx(d, e); }
inline int pop_in(domain d) { return nvtxDomainRangePop(d); }
inline uint64_t start_in(domain d, const event *e) { return nvtxDomainRangeStartEx(d, e); }
inline void end_in(domain d, uint64_t range) { nvtxDomainRangeEnd(d, range); }

inline void name_stream(hipStream_t stream, const char *name) { nvtxNameCudaStreamA(stream, name); }
inline void name_event(hipEvent_t marker, const char *name) { nvtxNameCudaEventA(marker, name); }
inline void name_device(int device, const char *name) { nvtxNameCudaDeviceA(device, name); }
inline void name_thread(uint32_t thread, const char *name) { nvtxNameOsThreadA(thread, name); }
inline void name_category(uint32_t id, const char *name) { nvtxNameCategoryA(id, name); }

#else

using domain = struct unused_domain *;
using registered_string = const char *;
constexpr uint16_t version = 3;
constexpr int color_argb = 1;
constexpr int message_ascii = 1;
constexpr int message_registered = 3;

struct event {
  uint16_t version;
  uint16_t size;
  uint32_t category;
  int32_t colorType;
  uint32_t color;
  int32_t payloadType;
  int32_t reserved0;
  uint64_t payload;
  int32_t messageType;
  union {
    const char *ascii;
    registered_string registered;
  } message;
};

inline const char *text_of(const event *e) {
  if (e->messageType == message_registered) return e->message.registered;
  return e->messageType == message_ascii ? e->message.ascii : "";
}

inline domain create_domain(const char *) { return nullptr; }
inline void destroy_domain(domain) {}
inline registered_string register_string(domain, const char *text) {
  static std::mutex mutex;
  static std::set<std::string> copies;
  std::lock_guard<std::mutex> lock(mutex);
  return copies.insert(text).first->c_str();
}
inline void mark_in(domain, const event *e) { roctxMarkA(text_of(e)); }
inline int push_in(domain, const event *e) { return roctxRangePushA(text_of(e)); }
inline int pop_in(domain) { return roctxRangePop(); }
inline uint64_t start_in(domain, const event *e) { return roctxRangeStartA(text_of(e)); }
inline void end_in(domain, uint64_t range) { roctxRangeStop(range); }

inline void name_stream(hipStream_t, const char *) {}
inline void name_event(hipEvent_t, const char *) {}
inline void name_device(int, const char *) {}
inline void name_thread(uint32_t, const char *) {}
inline void name_category(uint32_t, const char *) {}

#endif

constexpr uint16_t event_size = sizeof(event);

inline void mark(const event *e) { mark_in(nullptr, e); }
inline int push(const event *e) { return push_in(nullptr, e); }
inline uint64_t start(const event *e) { return start_in(nullptr, e); }

inline event event_with(const char *text) {
  event e{};
  e.version = version;
  e.size = event_size;
  e.messageType = message_ascii;
  e.message.ascii = text;
  return e;
}

inline void mark_text(const std::string &text) {
  const event e = event_with(text.c_str());
  mark(&e);
}

class scoped_range {
public:
  explicit scoped_range(const char *text = "") {
    const event e = event_with(text);
    push(&e);
  }
  explicit scoped_range(const std::string &text) : scoped_range(text.c_str()) {}
  scoped_range(const scoped_range &) = delete;
  scoped_range &operator=(const scoped_range &) = delete;
  ~scoped_range() { pop_in(nullptr); }
};

}  // namespace trace
}  // namespace hipify

#define HIPIFY_TRACE_FUNCTION() const ::hipify::trace::scoped_range hipify_function_range(__func__)
