// Adding, scaling, transforming and combining tensors.
#pragma once

#include <new>
#include <utility>

#include "dnn_blend.h"

namespace hipify {
namespace dnn {

// c = alpha * a + beta * c. miopenConvolutionForwardBias has the same parameters, but would
// count c twice.
inline miopenStatus_t add_tensor(miopenHandle_t handle, const void* alpha,
                                 miopenTensorDescriptor_t a_desc, const void* a, const void* beta,
                                 miopenTensorDescriptor_t c_desc, void* c) {
  detail::Steps steps(handle);
  const detail::Tensor output = steps.tensor(c_desc, c);
  const detail::Tensor input = steps.tensor(a_desc, a);
  detail::blend(steps, steps.factors(alpha, beta, input), input, output);
  return steps.status();
}

// miopenTransformTensor reads the factors of a half tensor as half, and of a double as both
// float and double.
inline miopenStatus_t transform_tensor(miopenHandle_t handle, const void* alpha,
                                       miopenTensorDescriptor_t x_desc, const void* x,
                                       const void* beta, miopenTensorDescriptor_t y_desc, void* y) {
  return add_tensor(handle, alpha, x_desc, x, beta, y_desc, y);
}

// miopenScaleTensor reads the factor in the tensor's own type.
inline miopenStatus_t scale_tensor(miopenHandle_t handle, miopenTensorDescriptor_t y_desc, void* y,
                                   const void* alpha) {
  detail::Steps steps(handle);
  const detail::Tensor tensor = steps.tensor(y_desc, y);
  if (detail::needs_own_kernel(tensor, tensor)) {
    detail::convert(steps, {steps.factor(alpha, tensor), 0}, tensor, tensor);
    return steps.status();
  }
  if (tensor.shape.type == miopenFloat) {
    steps.run(miopenScaleTensor, y_desc, y, alpha);
    return steps.status();
  }
  detail::Shape single = tensor.shape;
  std::fill_n(single.dims, single.rank, 1);
  const detail::Tensor zero = steps.temporary(single.packed());
  detail::clear(steps, zero);
  detail::blend(steps, {1, steps.factor(alpha, tensor)}, zero, tensor);
  return steps.status();
}

// The value is of the tensor's own type. miopenSetTensor refuses doubles.
inline miopenStatus_t fill_tensor(miopenHandle_t handle, miopenTensorDescriptor_t y_desc, void* y,
                                  const void* value) {
  detail::Steps steps(handle);
  const detail::Tensor tensor = steps.tensor(y_desc, y);
  steps.require(value != nullptr, miopenStatusBadParm);
  if (steps.ok() && (tensor.shape.type == miopenDouble || tensor.shape.rank > 5)) {
    const detail::Elements given{const_cast<void*>(value), tensor.shape};
    detail::fill(steps, given.get<double>({}), tensor);
  } else {
    steps.run(miopenSetTensor, y_desc, y, value);
  }
  return steps.status();
}

// MIOpen has no such descriptor. It stays a pointer, so that all copies see a change.
struct op_tensor_descriptor {
  miopenTensorOp_t op = miopenTensorOpAdd;
  miopenDataType_t compute_type = miopenFloat;
  miopenNanPropagation_t nan = MIOPEN_NOT_PROPAGATE_NAN;
};
using op_tensor_descriptor_t = op_tensor_descriptor*;

inline miopenStatus_t create_op_tensor(op_tensor_descriptor_t* desc) {
  if (!desc) return miopenStatusBadParm;
  *desc = new (std::nothrow) op_tensor_descriptor;
  return *desc ? miopenStatusSuccess : miopenStatusAllocFailed;
}

inline miopenStatus_t destroy_op_tensor(op_tensor_descriptor_t desc) {
  delete desc;
  return miopenStatusSuccess;
}

inline miopenStatus_t set_op_tensor(op_tensor_descriptor_t desc, miopenTensorOp_t op,
                                    miopenDataType_t compute_type, miopenNanPropagation_t nan) {
  if (!desc) return miopenStatusBadParm;
  *desc = {op, compute_type, nan};
  return miopenStatusSuccess;
}

inline miopenStatus_t get_op_tensor(op_tensor_descriptor_t desc, miopenTensorOp_t* op,
                                    miopenDataType_t* compute_type, miopenNanPropagation_t* nan) {
  if (!desc) return miopenStatusBadParm;
  if (op) *op = desc->op;
  if (compute_type) *compute_type = desc->compute_type;
  if (nan) *nan = desc->nan;
  return miopenStatusSuccess;
}

inline miopenStatus_t op_tensor(miopenHandle_t handle, op_tensor_descriptor_t desc,
                                const void* alpha1, miopenTensorDescriptor_t a_desc, const void* a,
                                const void* alpha2, miopenTensorDescriptor_t b_desc, const void* b,
                                const void* beta, miopenTensorDescriptor_t c_desc, void* c) {
  if (!desc) return miopenStatusBadParm;
  detail::Steps steps(handle);
  const detail::Tensor output = steps.tensor(c_desc, c);
  detail::Operand first{steps.factor(alpha1, output), steps.tensor(a_desc, a)};
  detail::Operand second{steps.factor(alpha2, output), steps.tensor(b_desc, b)};
  // MIOpen broadcasts only its second operand, and all four operations commute.
  if (first.tensor.shape.count() < second.tensor.shape.count()) std::swap(first, second);
  if (first.tensor.shape.count() < output.shape.count()) {
    const detail::Tensor full = steps.temporary(output.shape.packed());
    detail::blend(steps, {1, 0}, first.tensor, full);
    first.tensor = full;
  }
  detail::combine(steps, desc->op, first, second, {steps.factor(beta, output), output});
  return steps.status();
}

}  // namespace dnn
}  // namespace hipify
