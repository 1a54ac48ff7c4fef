// Any layout and any scaling factors, for MIOpen calls that take only packed tensors and
// overwrite their output. A tensor that already suits MIOpen is passed on without a copy.
#pragma once

#include "dnn_own_arithmetic.h"

namespace hipify {
namespace dnn {
namespace detail {

// MIOpen's element-wise calls do not convert, and follow strides in at most five dimensions.
// Types that our kernels do not read are left for it to refuse.
inline bool needs_own_kernel(const Tensor& from, const Tensor& to) {
  const bool suits = from.shape.type == to.shape.type && miopen_takes(to) && to.shape.rank <= 5;
  return !suits && element_size(to.shape.type) != 0;
}

inline void copy(Steps& steps, const Tensor& from, const Tensor& to) {
  if (from.data == to.data && from.shape == to.shape) return;
  if (needs_own_kernel(from, to)) return convert(steps, {1, 0}, from, to);
  steps.require(from.shape.type == to.shape.type);
  steps.run(miopenTransformTensor, steps.plain.alpha, from.desc, from.data, steps.plain.beta,
            to.desc, to.data);
}

inline void clear(Steps& steps, const Tensor& tensor) {
  if (needs_own_kernel(tensor, tensor)) return fill(steps, 0, tensor);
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

// A packed float tensor to stand for one whose type MIOpen lacks.
inline Tensor float_storage(Steps& steps, Shape shape) {
  shape.type = miopenFloat;
  return steps.temporary(shape.packed());
}

inline Tensor as_float(Steps& steps, const Tensor& tensor) {
  const Tensor result = float_storage(steps, tensor.shape);
  copy(steps, tensor, result);
  return result;
}

// Whether float holds every value of a type that MIOpen lacks.
inline bool is_narrow(const Tensor& tensor) {
  return tensor.shape.type == miopenBFloat16 || tensor.shape.type == miopenInt8;
}

// One side of an element-wise operation.
struct Operand {
  double factor;
  Tensor tensor;
};

inline bool fits_float(double value) { return static_cast<float>(value) == value; }

// The operand times its factor, in a temporary.
inline Operand prescaled(Steps& steps, const Operand& operand) {
  const Tensor result = steps.temporary(operand.tensor.shape);
  convert(steps, {operand.factor, 0}, operand.tensor, result);
  return {1, result};
}

inline void combine_packed(Steps& steps, miopenTensorOp_t op, Operand a, Operand b, Operand c) {
  // With three dimensions MIOpen reads C even when its factor is zero.
  if (c.tensor.shape.rank == 3) {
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
  if (needs_own_kernel(a.tensor, c.tensor) || needs_own_kernel(b.tensor, c.tensor)) {
    for (const Operand* each : {&a, &b}) require_alike(steps, each->tensor.shape, shape, true);
    return compute(steps, Arithmetic{op, a.factor, b.factor}, {a.tensor, b.tensor}, {1, c.factor},
                   c.tensor);
  }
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
  if (needs_own_kernel(from, to)) return convert(steps, factors, from, to);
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

  // With memory that the caller chose, which may be of another type.
  Output(Steps& steps, const Tensor& destination, Factors factors, const Tensor& memory)
      : Tensor(memory), steps_(steps), destination_(destination), factors_(factors) {}

  miopenStatus_t deliver() const {
    if (data != destination_.data) blend(steps_, factors_, *this, destination_);
    return steps_.status();
  }

 private:
  Steps& steps_;
  Tensor destination_;
  Factors factors_;
};

// Where MIOpen writes floats for a destination of another type.
inline Output float_output(Steps& steps, const Tensor& destination, Factors factors) {
  return {steps, destination, factors, float_storage(steps, destination.shape)};
}

}  // namespace detail

}  // namespace dnn
}  // namespace hipify
