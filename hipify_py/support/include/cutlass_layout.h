// CUTLASS's coordinates, matrix layouts and references to matrices.
#pragma once

#include "cutlass_types.h"

#if defined(__HIP_PLATFORM_AMD__)

namespace hipify {
namespace cutlass {

class MatrixCoord {
 public:
  using Index = int;
  constexpr MatrixCoord() = default;
  // nvcc lets braces narrow an integer, and hipcc does not.
  template <class Row, class Column, class = decltype(Row() % Column())>
  constexpr MatrixCoord(Row row, Column column) : parts_{int(row), int(column)} {}
  constexpr int& row() { return parts_[0]; }
  constexpr int& column() { return parts_[1]; }
  constexpr int row() const { return parts_[0]; }
  constexpr int column() const { return parts_[1]; }
  constexpr int operator[](int i) const { return parts_[i]; }
  constexpr int at(int i) const { return parts_[i]; }
  constexpr int64_t product() const { return int64_t(row()) * column(); }

 private:
  int parts_[2] = {};
};

namespace gemm {

class GemmCoord {
 public:
  using Index = int;
  constexpr GemmCoord() = default;
  template <class M, class N, class K, class = decltype(M() % N() % K())>
  constexpr GemmCoord(M m, N n, K k) : parts_{int(m), int(n), int(k)} {}
  constexpr int& m() { return parts_[0]; }
  constexpr int& n() { return parts_[1]; }
  constexpr int& k() { return parts_[2]; }
  constexpr int m() const { return parts_[0]; }
  constexpr int n() const { return parts_[1]; }
  constexpr int k() const { return parts_[2]; }
  constexpr int operator[](int i) const { return parts_[i]; }
  constexpr MatrixCoord mn() const { return {m(), n()}; }
  constexpr MatrixCoord mk() const { return {m(), k()}; }
  constexpr MatrixCoord kn() const { return {k(), n()}; }
  constexpr MatrixCoord nm() const { return {n(), m()}; }
  constexpr MatrixCoord km() const { return {k(), m()}; }
  constexpr MatrixCoord nk() const { return {n(), k()}; }
  constexpr int64_t product() const { return int64_t(m()) * n() * k(); }

 private:
  int parts_[3] = {};
};

template <int M = 1, int N = 1, int K = 1>
struct GemmShape {
  static constexpr int kM = M, kN = N, kK = K;
  static constexpr int kMN = M * N, kMK = M * K, kKN = K * N, kMNK = M * N * K, kCount = kMNK;
};

}  // namespace gemm

namespace detail {

template <bool ByRows>
class MatrixLayout {
 public:
  using Index = int32_t;
  using LongIndex = int64_t;
  using TensorCoord = MatrixCoord;
  struct Stride {
    using Index = int64_t;
    constexpr int64_t operator[](int) const { return value; }
    int64_t value;
  };
  static constexpr int kRank = 2;

  constexpr MatrixLayout(int64_t leading_dimension = 0) : stride_{leading_dimension} {}
  constexpr MatrixLayout(Stride stride) : stride_(stride) {}
  static constexpr MatrixLayout packed(MatrixCoord extent) { return extent[ByRows]; }

  constexpr int64_t operator()(MatrixCoord at) const { return at[!ByRows] * stride(0) + at[ByRows]; }
  constexpr Stride stride() const { return stride_; }
  constexpr int64_t stride(int) const { return stride_.value; }
  constexpr int64_t capacity(MatrixCoord extent) const { return extent[!ByRows] * stride(0); }

 private:
  Stride stride_;
};

}  // namespace detail

namespace layout {
using RowMajor = detail::MatrixLayout<true>;
using ColumnMajor = detail::MatrixLayout<false>;
}  // namespace layout

template <class Element_, class Layout_>
class TensorRef {
 public:
  using Element = Element_;
  using Layout = Layout_;
  using TensorCoord = MatrixCoord;
  using ConstTensorRef = TensorRef<const Element, Layout>;
  using NonConstTensorRef = TensorRef<std::remove_const_t<Element>, Layout>;

  constexpr TensorRef() = default;
  constexpr TensorRef(Element* data, const Layout& layout) : data_(data), layout_(layout) {}
  template <class Other, class = std::enable_if_t<std::is_same<const Other, Element>::value>>
  constexpr TensorRef(const TensorRef<Other, Layout>& other)
      : data_(other.data()), layout_(other.layout()) {}

  constexpr ConstTensorRef const_ref() const { return *this; }
  constexpr NonConstTensorRef non_const_ref() const {
    return {const_cast<std::remove_const_t<Element>*>(data_), layout_};
  }
  constexpr void reset(Element* data = nullptr) { data_ = data; }
  constexpr void reset(Element* data, const Layout& layout) { data_ = data, layout_ = layout; }
  constexpr bool good() const { return data_ != nullptr; }
  constexpr Element* data() const { return data_; }
  constexpr Element& data(int64_t index) const { return data_[index]; }
  constexpr Layout layout() const { return layout_; }
  constexpr typename Layout::Stride stride() const { return layout_.stride(); }
  constexpr int64_t stride(int dimension) const { return layout_.stride(dimension); }
  constexpr int64_t offset(MatrixCoord coord) const { return layout_(coord); }
  constexpr Element& at(MatrixCoord coord) const { return data_[offset(coord)]; }
  constexpr Element& operator[](MatrixCoord coord) const { return at(coord); }
  constexpr TensorRef& add_pointer_offset(int64_t elements) { return data_ += elements, *this; }
  constexpr TensorRef& add_coord_offset(MatrixCoord by) { return add_pointer_offset(offset(by)); }

 private:
  Element* data_ = nullptr;
  Layout layout_;
};

template <class Element, class Layout>
constexpr TensorRef<Element, Layout> make_TensorRef(Element* data, const Layout& layout) {
  return {data, layout};
}

template <class Element, class Layout>
class TensorView : public TensorRef<Element, Layout> {
 public:
  constexpr TensorView() = default;
  constexpr TensorView(const TensorRef<Element, Layout>& ref, MatrixCoord extent)
      : TensorRef<Element, Layout>(ref), extent_(extent) {}
  constexpr TensorView(Element* data, const Layout& layout, MatrixCoord extent)
      : TensorView({data, layout}, extent) {}

  constexpr TensorRef<Element, Layout> ref() const { return *this; }
  constexpr MatrixCoord extent() const { return extent_; }
  constexpr int extent(int dimension) const { return extent_[dimension]; }
  constexpr int64_t size() const { return extent_.product(); }
  constexpr size_t capacity() const { return this->layout().capacity(extent_); }

 private:
  MatrixCoord extent_;
};

}  // namespace cutlass
}  // namespace hipify

#else
#include <cutlass/gemm/gemm.h>
#include <cutlass/layout/matrix.h>
#include <cutlass/tensor_view.h>
#endif
