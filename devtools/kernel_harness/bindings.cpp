#include "bindings.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <string>
#include <type_traits>

#include "gemm_kernels.h"
#include "half_gemm_kernels.h"
#include "half_linear_kernels.h"
#include "layer_norm_kernels.h"
#include "linear_kernels.h"

namespace harness {
namespace {

using namespace kernels;

template <typename Product>
struct SplitArgs {
  Product product;
  Workspace workspace;
};

template <typename Product>
Status split(const SplitArgs<Product>& args, Stream stream) {
  return gemm_split_k(args.product, args.workspace, stream);
}

template <typename Args>
size_t workspace_for(const Args&) {
  return 0;
}

size_t workspace_for(const LinearBackwardArgs& args) { return linear_workspace_bytes(args); }

template <typename T>
size_t workspace_for(const HalfLinearBackwardArgs<T>& args) {
  return linear_workspace_bytes(args);
}

template <typename Product>
size_t workspace_for(const SplitArgs<Product>& args) {
  constexpr size_t kParts = 128;
  const Product& product = args.product;
  return std::min(kGemmWorkspaceBytes,
                  kParts * sizeof(float) * product.batch * product.m * product.n);
}

template <typename T>
size_t workspace_for(const LayerNormBackwardArgs<T>& args) {
  return layer_norm_workspace_bytes(args.rows, args.cols);
}

// Calls visit(launcher, args), with the arguments in their own type.
template <typename Visit>
void with_launcher(const char* name, const void* bytes, size_t size, Visit visit) {
  auto offer = [&](const std::string& known, auto args,
                   Status (*launcher)(const decltype(args)&, Stream)) {
    if (name != known || size != sizeof args) return false;
    std::memcpy(&args, bytes, size);
    visit(launcher, args);
    return true;
  };
  auto offer_type = [&](const std::string& type, auto product, auto forward, auto backward) {
    using T = std::remove_pointer_t<decltype(product.c)>;
    return offer("gemm_" + type, product, gemm) ||
           offer("gemm_split_k_" + type, SplitArgs<decltype(product)>(), split) ||
           offer("linear_forward_" + type, forward, linear_forward) ||
           offer("linear_backward_" + type, backward, linear_backward) ||
           offer("layer_norm_forward_" + type, LayerNormForwardArgs<T>(), layer_norm_forward) ||
           offer("layer_norm_backward_" + type, LayerNormBackwardArgs<T>(), layer_norm_backward);
  };
  if (offer_type("float32", GemmArgs(), LinearForwardArgs(), LinearBackwardArgs()) ||
      offer_type("float16", HalfGemmArgs<__half>(), HalfLinearForwardArgs<__half>(),
                 HalfLinearBackwardArgs<__half>()) ||
      offer_type("bfloat16", HalfGemmArgs<BFloat16>(), HalfLinearForwardArgs<BFloat16>(),
                 HalfLinearBackwardArgs<BFloat16>())) {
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
