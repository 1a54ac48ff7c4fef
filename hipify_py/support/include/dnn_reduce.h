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

}  // namespace detail

inline miopenStatus_t reduce_tensor(miopenHandle_t handle, miopenReduceTensorDescriptor_t desc,
                                    void* indices, size_t indices_size, void* workspace,
                                    size_t workspace_size, const void* alpha,
                                    miopenTensorDescriptor_t a_desc, const void* a,
                                    const void* beta, miopenTensorDescriptor_t c_desc, void* c) {
  detail::Steps steps(handle);
  detail::Tensor in = steps.tensor(a_desc, a);
  const detail::Tensor destination = steps.tensor(c_desc, c);
  // MIOpen reads double factors for double tensors, but narrows them to float.
  const detail::Factors factors = steps.factors(alpha, beta, in);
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
