// Reductions.
#pragma once

#include "dnn_blend.h"

namespace hipify {
namespace dnn {
namespace detail {

// MIOpen refuses a reduction in which no dimension of the output is 1. A further dimension of
// length 1 gives it one to reduce, so that equal shapes work as they do in cuDNN.
inline void make_reducible(Steps& steps, Tensor& a, Tensor& c) {
  const int rank = c.shape.rank;
  if (std::count(c.shape.dims, c.shape.dims + rank, 1) > 0 || rank != a.shape.rank) return;
  steps.require(rank < HIPIFY_DNN_DIM_MAX);
  if (!steps.ok()) return;
  for (Tensor* tensor : {&a, &c}) {
    Shape shape = tensor->shape;
    shape.dims[rank] = shape.strides[rank] = 1;
    shape.rank = rank + 1;
    *tensor = steps.view(*tensor, shape);
  }
}

// MIOpen 7.2 cannot compile its minimum and maximum of doubles. False for any other reduction,
// and for one that gives indices.
inline bool own_extreme(Steps& steps, miopenReduceTensorDescriptor_t desc, Factors factors,
                        const Tensor& from, const Tensor& to) {
  miopenReduceTensorOp_t op = MIOPEN_REDUCE_TENSOR_ADD;
  miopenDataType_t type;
  miopenNanPropagation_t nan = MIOPEN_PROPAGATE_NAN;
  miopenReduceTensorIndices_t indices = MIOPEN_REDUCE_TENSOR_NO_INDICES;
  miopenIndicesType_t index_type;
  steps.call(miopenGetReduceTensorDescriptor, desc, &op, &type, &nan, &indices, &index_type);
  const bool is_extreme = op == MIOPEN_REDUCE_TENSOR_MIN || op == MIOPEN_REDUCE_TENSOR_MAX;
  if (!is_extreme || indices != MIOPEN_REDUCE_TENSOR_NO_INDICES) return false;
  reduce(steps, {op, nan == MIOPEN_PROPAGATE_NAN}, factors, from, to);
  return true;
}

}  // namespace detail

inline miopenStatus_t reduce_tensor(miopenHandle_t handle, miopenReduceTensorDescriptor_t desc,
                                    void* indices, size_t indices_size, void* workspace,
                                    size_t workspace_size, const void* alpha,
                                    miopenTensorDescriptor_t a_desc, const void* a,
                                    const void* beta, miopenTensorDescriptor_t c_desc, void* c) {
  detail::Steps steps(handle);
  detail::Tensor in = steps.tensor(a_desc, a);
  const detail::Tensor destination = steps.tensor(c_desc, c);
  const detail::Factors factors = steps.factors(alpha, beta, in);
  if (detail::is_narrow(in)) {
    in = detail::as_float(steps, in);
    const auto out = detail::float_output(steps, destination, factors);
    steps.run(reduce_tensor, desc, indices, indices_size, workspace, workspace_size,
              steps.plain.alpha, in.desc, in.data, steps.plain.beta, out.desc, out.data);
    return out.deliver();
  }
  if (in.shape.type == miopenDouble && detail::own_extreme(steps, desc, factors, in, destination)) {
    return steps.status();
  }
  // MIOpen reads double factors for double tensors, but narrows them to float.
  const bool narrowed = in.shape.type == miopenDouble &&
                        !(detail::fits_float(factors.alpha) && detail::fits_float(factors.beta));
  const double one = 1, zero = 0;
  const detail::Tensor result =
      narrowed ? steps.temporary(destination.shape.packed()) : destination;
  detail::Tensor out = result;
  detail::make_reducible(steps, in, out);
  // A size that suited cuDNN, often 0, may be too small for MIOpen.
  size_t needed = 0;
  steps.run(miopenGetReductionWorkspaceSize, desc, in.desc, out.desc, &needed);
  if (needed > workspace_size) {
    workspace = steps.scratch(needed);
    workspace_size = needed;
  }
  steps.run(miopenReduceTensor, desc, indices, indices_size, workspace, workspace_size,
            narrowed ? &one : alpha, in.desc, in.data, narrowed ? &zero : beta, out.desc, out.data);
  if (narrowed) detail::blend(steps, factors, result, destination);
  return steps.status();
}

}  // namespace dnn
}  // namespace hipify
