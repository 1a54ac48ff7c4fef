// Any layout and any scaling factors, for MIOpen calls that take only packed tensors and
// overwrite their output. A tensor that already suits MIOpen is passed on without a copy.
#pragma once

#include "dnn_steps.h"

namespace hipify {
namespace dnn {
namespace detail {

inline void copy(Steps& steps, const Tensor& from, const Tensor& to) {
  if (from.data == to.data && from.shape == to.shape) return;
  steps.require(from.shape.type == to.shape.type);
  // MIOpen follows strides in at most five dimensions, and ignores those of 8-bit integers.
  const bool strided = !from.shape.is_packed() || !to.shape.is_packed();
  steps.require(!strided || (to.shape.rank <= 5 && to.shape.type != miopenInt8));
  steps.run(miopenTransformTensor, steps.plain.alpha, from.desc, from.data, steps.plain.beta,
            to.desc, to.data);
}

inline void clear(Steps& steps, const Tensor& tensor) {
  const double zero = 0;  // All bits are clear, so this is zero in every element type.
  steps.run(miopenSetTensor, tensor.desc, tensor.data, &zero);
}

// The tensor's own memory if it has this layout and may be used, else a temporary.
inline Tensor storage(Steps& steps, const Tensor& tensor, Layout layout, bool may_use = true) {
  const Shape shape = tensor.shape.packed(layout);
  const bool fits = may_use && tensor.shape.is_packed(layout);
  return fits ? steps.view(tensor, shape) : steps.temporary(shape);
}

inline Tensor packed(Steps& steps, const Tensor& tensor, Layout layout = Layout::channels_first) {
  const Tensor result = storage(steps, tensor, layout);
  if (result.data != tensor.data) copy(steps, tensor, result);
  return result;
}

inline Tensor packed_4d(Steps& steps, const Tensor& tensor) {
  const Tensor result = packed(steps, tensor);
  return steps.view(result, result.shape.as_4d());
}

// One side of an element-wise operation.
struct Operand {
  double factor;
  Tensor tensor;
};

inline bool fits_float(double value) { return static_cast<float>(value) == value; }

// miopenOpTensor takes float factors, whereas miopenScaleTensor keeps a double's digits.
inline Operand prescaled(Steps& steps, const Operand& operand) {
  const Tensor result = steps.temporary(operand.tensor.shape);
  copy(steps, operand.tensor, result);
  steps.run(miopenScaleTensor, result.desc, result.data, &operand.factor);
  return {1, result};
}

inline void combine_packed(Steps& steps, miopenTensorOp_t op, Operand a, Operand b, Operand c) {
  if (c.tensor.shape.type == miopenDouble &&
      !(fits_float(a.factor) && fits_float(b.factor) && fits_float(c.factor))) {
    a = prescaled(steps, a);
    b = prescaled(steps, b);
    if (c.factor != 0) {
      steps.run(miopenScaleTensor, c.tensor.desc, c.tensor.data, &c.factor);
      c.factor = 1;
    }
  }
  // MIOpen stops at five dimensions, and with three it reads C even when its factor is zero.
  const bool broadcasts = b.tensor.shape.count() != c.tensor.shape.count();
  if (c.tensor.shape.rank == 3 || (c.tensor.shape.rank > 5 && !broadcasts)) {
    for (Tensor* t : {&a.tensor, &b.tensor, &c.tensor}) *t = steps.view(*t, t->shape.as_4d());
  }
  const float factors[] = {static_cast<float>(a.factor), static_cast<float>(b.factor),
                           static_cast<float>(c.factor)};
  steps.run(miopenOpTensor, op, &factors[0], a.tensor.desc, a.tensor.data, &factors[1],
            b.tensor.desc, b.tensor.data, &factors[2], c.tensor.desc, c.tensor.data);
}

// c = op(a, b) + c, each times its factor, with b broadcast. MIOpen walks packed operands in
// memory order whatever their strides say, so all three are given one layout.
inline void combine(Steps& steps, miopenTensorOp_t op, Operand a, Operand b, Operand c) {
  const Shape shape = c.tensor.shape;
  steps.require(a.tensor.shape.type == shape.type && b.tensor.shape.type == shape.type);
  if (shape.nearest_layout() == Layout::channels_last) {
    for (Tensor* t : {&a.tensor, &b.tensor, &c.tensor}) *t = steps.view(*t, t->shape.rotated());
  }
  const Tensor result = c.factor != 0 ? packed(steps, c.tensor)
                                      : storage(steps, c.tensor, Layout::channels_first);
  a.tensor = packed(steps, a.tensor);
  b.tensor = packed(steps, b.tensor);
  combine_packed(steps, op, a, b, {c.factor, result});
  if (result.data != c.tensor.data) copy(steps, result, c.tensor);
}

// to = alpha * from + beta * to, with `from` broadcast.
inline void blend(Steps& steps, Factors factors, const Tensor& from, const Tensor& to) {
  if (!factors.blends() && from.shape.count() == to.shape.count()) return copy(steps, from, to);
  // With a beta of zero the output may be uninitialised, and zero times NaN is NaN.
  if (factors.beta == 0 && from.data != to.data) clear(steps, to);
  combine(steps, miopenTensorOpAdd, {factors.beta, to}, {factors.alpha, from}, {0, to});
}

// Where MIOpen writes a result. `deliver` then gives it to the caller, as cuDNN would have.
struct Output : Tensor {
  Output(Steps& steps, const Tensor& destination, Factors factors,
         Layout layout = Layout::channels_first)
      : Tensor(storage(steps, destination, layout, !factors.blends())),
        steps_(steps),
        destination_(destination),
        factors_(factors) {}

  miopenStatus_t deliver() const {
    if (data != destination_.data) blend(steps_, factors_, *this, destination_);
    return steps_.status();
  }

 private:
  Steps& steps_;
  Tensor destination_;
  Factors factors_;
};

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
