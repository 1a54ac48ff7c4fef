// One convolution in any of the three directions. MIOpen runs a convolution only after Find
// has prepared the same problem on the same handle, and only with an algorithm that it found.
#pragma once

#include "dnn_blend.h"
#include "dnn_conv_types.h"
#include "dnn_handle.h"
#include "dnn_own_conv.h"

namespace hipify {
namespace dnn {
namespace detail {

struct Workspace {
  void* data;
  size_t size;
};

// Each direction takes two inputs, in the order given here, and has one output.
struct Forward {  // x, w
  using Algorithm = miopenConvFwdAlgorithm_t;
  enum { id = PlainConvolution::forward };
  static Algorithm algorithm(const miopenConvAlgoPerf_t& perf) { return perf.fwd_algo; }
  static auto find() { return miopenFindConvolutionForwardAlgorithm; }
  static auto run() { return miopenConvolutionForward; }
  static auto workspace_size() {
    return [](miopenHandle_t handle, miopenTensorDescriptor_t x, miopenTensorDescriptor_t w,
              miopenConvolutionDescriptor_t desc, miopenTensorDescriptor_t y, size_t* size) {
      return miopenConvolutionForwardGetWorkSpaceSize(handle, w, x, desc, y, size);
    };
  }
};

struct BackwardData {  // dy, w
  using Algorithm = miopenConvBwdDataAlgorithm_t;
  enum { id = PlainConvolution::backward_data };
  static Algorithm algorithm(const miopenConvAlgoPerf_t& perf) { return perf.bwd_data_algo; }
  static auto find() { return miopenFindConvolutionBackwardDataAlgorithm; }
  static auto run() { return miopenConvolutionBackwardData; }
  static auto workspace_size() { return miopenConvolutionBackwardDataGetWorkSpaceSize; }
};

struct BackwardFilter {  // dy, x
  using Algorithm = miopenConvBwdWeightsAlgorithm_t;
  enum { id = PlainConvolution::backward_filter };
  static Algorithm algorithm(const miopenConvAlgoPerf_t& perf) { return perf.bwd_weights_algo; }
  static auto find() { return miopenFindConvolutionBackwardWeightsAlgorithm; }
  static auto run() { return miopenConvolutionBackwardWeights; }
  static auto workspace_size() { return miopenConvolutionBackwardWeightsGetWorkSpaceSize; }
};

struct Argument {
  miopenTensorDescriptor_t desc;
  const void* data;
};

template <class Direction>
class Convolution {
 public:
  using Algorithm = typename Direction::Algorithm;

  // MIOpen wants one packed layout for all three tensors, where cuDNN takes a mixture.
  Convolution(miopenHandle_t handle, miopenConvolutionDescriptor_t desc, Argument first,
              Argument second, Argument output)
      : steps_(handle),
        desc_(desc),
        first_(steps_.tensor(first.desc, first.data)),
        second_(steps_.tensor(second.desc, second.data)),
        output_(steps_.tensor(output.desc, output.data)),
        destination_(output_) {
    const auto all = [&](Layout layout) {
      return first_.shape.is_packed(layout) && second_.shape.is_packed(layout) &&
             output_.shape.is_packed(layout);
    };
    const bool last = !all(Layout::channels_first) && all(Layout::channels_last);
    layout_ = last ? Layout::channels_last : Layout::channels_first;
    // The sums of 8-bit products are scaled before they are saturated, so MIOpen gives floats.
    if (output_.shape.type == miopenInt8) {
      Shape wide = output_.shape.packed(layout_);
      wide.type = miopenFloat;
      output_ = steps_.view({nullptr, nullptr, {}}, wide);
    }
  }

  miopenStatus_t workspace_size(size_t* size) {
    if (is_ours()) {
      steps_.require(size != nullptr, miopenStatusBadParm);
      if (steps_.ok()) *size = 0;
      return steps_.status();
    }
    const auto describe = [&](const Tensor& tensor) {
      return steps_.view(tensor, tensor.shape.packed(layout_)).desc;
    };
    steps_.run(Direction::workspace_size(), describe(first_), describe(second_), desc_,
               describe(output_), size);
    return steps_.status();
  }

  // Times the algorithms that fit the workspace. Tensors without data get temporary memory.
  miopenStatus_t find(Workspace workspace, int capacity, int* count, algo_perf<Algorithm>* perfs) {
    steps_.require(capacity > 0 && count && perfs, miopenStatusBadParm);
    if (is_ours() && steps_.ok()) {
      *count = 1;
      perfs[0] = {Algorithm{}, miopenStatusSuccess, 0, 0, deterministic, default_math, {}};
      return steps_.status();
    }
    for (Tensor* tensor : {&first_, &second_, &output_}) {
      *tensor = storage(steps_, *tensor, layout_, tensor->data != nullptr);
    }
    const Search found = search(output_, workspace, /*by_caller=*/true);
    int repeatable = 0;
    steps_.call(miopenGetConvolutionAttribute, desc_, MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC,
                &repeatable);
    if (!steps_.ok()) return steps_.status();
    *count = std::min(capacity, static_cast<int>(found.results.size()));
    for (int i = 0; i < *count; ++i) {
      const miopenConvAlgoPerf_t& result = found.results[i];
      perfs[i] = {Direction::algorithm(result), miopenStatusSuccess, result.time, result.memory,
                  repeatable ? deterministic : non_deterministic, default_math, {}};
    }
    return steps_.status();
  }

  miopenStatus_t find(int capacity, int* count, algo_perf<Algorithm>* perfs) {
    return find(ample({nullptr, 0}), capacity, count, perfs);
  }

  miopenStatus_t run(const void* alpha, Algorithm wanted, Workspace workspace, const void* beta) {
    return run(steps_.factors(alpha, beta, output_), wanted, workspace);
  }

  miopenStatus_t run(Factors factors, Algorithm wanted, Workspace workspace) {
    if (is_ours()) {
      own_convolution(steps_, Direction::id, desc_, first_, second_, factors, output_);
      return steps_.status();
    }
    first_ = packed(steps_, first_, layout_);
    second_ = packed(steps_, second_, layout_);
    const Output out = output_.shape.type == destination_.shape.type
                           ? Output(steps_, output_, factors, layout_)
                           : Output(steps_, destination_, factors, steps_.temporary(output_.shape));
    const std::vector<int> problem = key();
    if (!steps_.ok()) return steps_.status();
    const Search known =
        searches().with(steps_.handle, [&](Searches& all) { return all[problem]; });
    // The record is stale if hand-written code destroyed the handle and its address came back.
    if (known.results.empty() ||
        convolve(choose(known, wanted), out, workspace) != miopenStatusSuccess) {
      workspace = ample(workspace);
      const Search found = search(out, workspace, /*by_caller=*/false);
      steps_.call([&] { return convolve(found.results.front(), out, workspace); });
    }
    return out.deliver();
  }

 private:
  // MIOpen has no solver for doubles.
  bool is_ours() const { return first_.shape.type == miopenDouble; }

  static Registry<Searches>& searches() { return Registry<Searches>::instance(); }

  // A constant that was chosen for NVIDIA says nothing of speed here. Only a choice among
  // MIOpen's own timings is followed.
  static miopenConvAlgoPerf_t choose(const Search& found, Algorithm wanted) {
    for (const miopenConvAlgoPerf_t& result : found.results) {
      if (found.by_caller && Direction::algorithm(result) == wanted) return result;
    }
    return found.results.front();
  }

  miopenStatus_t convolve(const miopenConvAlgoPerf_t& chosen, const Tensor& out, Workspace given) {
    const Workspace workspace = at_least(given, chosen.memory);
    if (!steps_.ok()) return steps_.status();
    return Direction::run()(steps_.handle, steps_.plain.alpha, first_.desc, first_.data,
                            second_.desc, second_.data, desc_, Direction::algorithm(chosen),
                            steps_.plain.beta, out.desc, out.data, workspace.data, workspace.size);
  }

  // MIOpen expects the pointer to be null exactly when the size is 0.
  Workspace at_least(Workspace given, size_t size) {
    if (given.data && given.size > 0 && given.size >= size) return given;
    return {steps_.scratch(size), size};
  }

  Workspace ample(Workspace given) {
    size_t size = 0;
    workspace_size(&size);
    return at_least(given, size);
  }

  Search search(const Tensor& out, Workspace workspace, bool by_caller) {
    workspace = at_least(workspace, 0);
    Search found{std::vector<miopenConvAlgoPerf_t>(fwd_algo_count), by_caller};
    int count = 0;
    steps_.run(Direction::find(), first_.desc, first_.data, second_.desc, second_.data, desc_,
               out.desc, out.data, fwd_algo_count, &count, found.results.data(), workspace.data,
               workspace.size, /*exhaustiveSearch=*/false);
    steps_.require(count > 0);
    found.results.resize(count);
    const std::vector<int> problem = key();
    if (steps_.ok()) searches().with(steps_.handle, [&](Searches& all) { all[problem] = found; });
    return found;
  }

  std::vector<int> key() {
    int rank = 0, groups = 0, repeatable = 0, geometry[3][HIPIFY_DNN_DIM_MAX] = {};
    miopenConvolutionMode_t mode = miopenConvolution;
    steps_.call(miopenGetConvolutionSpatialDim, desc_, &rank);
    steps_.require(rank <= HIPIFY_DNN_DIM_MAX);
    steps_.call(miopenGetConvolutionNdDescriptor, desc_, rank, &rank, geometry[0], geometry[1],
                geometry[2], &mode);
    steps_.call(miopenGetConvolutionGroupCount, desc_, &groups);
    steps_.call(miopenGetConvolutionAttribute, desc_, MIOPEN_CONVOLUTION_ATTRIB_DETERMINISTIC,
                &repeatable);
    if (!steps_.ok()) return {};
    std::vector<int> all{Direction::id, static_cast<int>(layout_), rank, groups, mode, repeatable};
    for (const int* values : geometry) all.insert(all.end(), values, values + rank);
    for (const Shape* shape : {&first_.shape, &second_.shape, &output_.shape}) {
      all.push_back(shape->type);
      all.insert(all.end(), shape->dims, shape->dims + shape->rank);
    }
    return all;
  }

  Steps steps_;
  miopenConvolutionDescriptor_t desc_;
  Tensor first_, second_, output_, destination_;
  Layout layout_;
};

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
