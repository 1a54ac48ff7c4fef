// What is remembered about a handle: the convolutions that Find has prepared on it.
#pragma once

#include <miopen/miopen.h>

#include <map>
#include <vector>

#include "dnn_registry.h"

namespace hipify {
namespace dnn {
namespace detail {

#pragma GCC visibility push(default)
struct Search {
  std::vector<miopenConvAlgoPerf_t> results;  // Fastest first.
  bool by_caller = false;
};
#pragma GCC visibility pop

// The key lists every number that describes the convolution.
using Searches = std::map<std::vector<int>, Search>;

}  // namespace detail

inline miopenStatus_t destroy(miopenHandle_t handle) {
  detail::Registry<detail::Searches>::instance().forget(handle);
  return miopenDestroy(handle);
}

}  // namespace dnn
}  // namespace hipify
