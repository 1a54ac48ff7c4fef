#include "bindings.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "gemm_kernels.h"
#include "layer_norm_kernels.h"
#include "linear_kernels.h"

namespace harness {
namespace {

using namespace kernels;

template <typename Args>
size_t workspace_for(const Args&) {
  return 0;
}

size_t workspace_for(const LinearBackwardArgs& args) { return linear_workspace_bytes(args); }

template <typename T>
size_t workspace_for(const LayerNormBackwardArgs<T>& args) {
  return layer_norm_workspace_bytes(args.rows, args.cols);
}

// Calls visit(launcher, args), with the arguments in their own type.
template <typename Visit>
void with_launcher(const char* name, const void* bytes, size_t size, Visit visit) {
  auto offer = [&](const char* known, auto args,
                   Status (*launcher)(const decltype(args)&, Stream)) {
    if (std::strcmp(name, known) != 0 || size != sizeof args) return false;
    std::memcpy(&args, bytes, size);
    visit(launcher, args);
    return true;
  };
  if (offer("gemm", GemmArgs(), gemm) ||
      offer("linear_forward", LinearForwardArgs(), linear_forward) ||
      offer("linear_backward", LinearBackwardArgs(), linear_backward) ||
      offer("layer_norm_forward_float32", LayerNormForwardArgs<float>(), layer_norm_forward) ||
      offer("layer_norm_forward_float16", LayerNormForwardArgs<__half>(), layer_norm_forward) ||
      offer("layer_norm_backward_float32", LayerNormBackwardArgs<float>(), layer_norm_backward) ||
      offer("layer_norm_backward_float16", LayerNormBackwardArgs<__half>(), layer_norm_backward)) {
    return;
  }
  std::fprintf(stderr, "no launcher '%s' takes %zu bytes of arguments\n", name, size);
  std::abort();
}

}  // namespace
}  // namespace harness

int call_launcher(const char* name, const void* args, size_t args_bytes, void* stream,
                  const char** message) {
  kernels::Status status;
  harness::with_launcher(name, args, args_bytes, [&](auto launcher, const auto& typed) {
    status = launcher(typed, static_cast<kernels::Stream>(stream));
  });
  *message = status.message;
  return int(status.error);
}

size_t launcher_workspace_bytes(const char* name, const void* args, size_t args_bytes) {
  size_t bytes = 0;
  harness::with_launcher(name, args, args_bytes,
                         [&](auto, const auto& typed) { bytes = harness::workspace_for(typed); });
  return bytes;
}
