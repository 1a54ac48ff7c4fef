version: 1
library: nvtx
advice: rocTX has only marks and ranges with a message. Remove it; no result depends on it.

headers:
  nvToolsExt.h: &roctx
    to: roctracer/roctx.h
    note: rocTX is a library, unlike NVTX 3. Link with -lroctx64.
  nvtx3/nvToolsExt.h: *roctx
  nvToolsExtCuda.h: *roctx
  nvToolsExtCudaRt.h: *roctx
  nvtx3/nvToolsExtCuda.h: *roctx
  nvtx3/nvToolsExtCudaRt.h: *roctx
  nvtx3/nvtx3.hpp:
    support: tracing.h
    note: rocTX is a library, unlike NVTX 3. Link with -lroctx64.
  nvToolsExt*.h: &extensions
    unsupported: rocTX has only marks and ranges with a message. Remove the code that needs this.
  nvtx3/*: *extensions

names:
  nvtxMark: roctxMarkA
  nvtxRangePush: roctxRangePushA
  nvtxRangeStart: roctxRangeStartA

  # rocTX shows the message, and has no colours, categories, payloads or domains.
  nvtxEventAttributes_t: {to: "hipify::trace::event", support: tracing.h}
  nvtxMarkEx: {to: "hipify::trace::mark", support: tracing.h}
  nvtxRangePushEx: {to: "hipify::trace::push", support: tracing.h}
  nvtxRangeStartEx: {to: "hipify::trace::start", support: tracing.h}
  nvtxDomainHandle_t: {to: "hipify::trace::domain", support: tracing.h}
  nvtxDomainCreateA: {to: "hipify::trace::create_domain", support: tracing.h}
  nvtxDomainDestroy: {to: "hipify::trace::destroy_domain", support: tracing.h}
  nvtxDomainMarkEx: {to: "hipify::trace::mark_in", support: tracing.h}
  nvtxDomainRangePushEx: {to: "hipify::trace::push_in", support: tracing.h}
  nvtxDomainRangePop: {to: "hipify::trace::pop_in", support: tracing.h}
  nvtxDomainRangeStartEx: {to: "hipify::trace::start_in", support: tracing.h}
  nvtxDomainRangeEnd: {to: "hipify::trace::end_in", support: tracing.h}
  nvtxStringHandle_t: {to: "hipify::trace::registered_string", support: tracing.h}
  nvtxDomainRegisterStringA: {to: "hipify::trace::register_string", support: tracing.h}
  NVTX_VERSION: {to: "hipify::trace::version", support: tracing.h}
  NVTX_EVENT_ATTRIB_STRUCT_SIZE: {to: "hipify::trace::event_size", support: tracing.h}
  NVTX_COLOR_ARGB: {to: "hipify::trace::color_argb", support: tracing.h}
  NVTX_MESSAGE_TYPE_ASCII: {to: "hipify::trace::message_ascii", support: tracing.h}
  NVTX_MESSAGE_TYPE_REGISTERED: {to: "hipify::trace::message_registered", support: tracing.h}
  nvtxNameCudaStreamA: {to: "hipify::trace::name_stream", support: tracing.h}
  nvtxNameCudaEventA: {to: "hipify::trace::name_event", support: tracing.h}
  nvtxNameCudaDeviceA: {to: "hipify::trace::name_device", support: tracing.h}
  nvtxNameOsThreadA: {to: "hipify::trace::name_thread", support: tracing.h}
  nvtxNameOsThread: {to: "hipify::trace::name_thread", support: tracing.h}
  nvtxNameCategoryA: {to: "hipify::trace::name_category", support: tracing.h}
  nvtx3::scoped_range: {to: "hipify::trace::scoped_range", support: tracing.h}
  nvtx3::mark: {to: "hipify::trace::mark_text", support: tracing.h}
  NVTX3_FUNC_RANGE: {to: HIPIFY_TRACE_FUNCTION, support: tracing.h}
  nvtx3:
    namespace: true
    unsupported: >-
      Of NVTX's C++ interface only scoped_range and mark, with a message, are translated. Use those.
