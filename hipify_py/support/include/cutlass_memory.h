// CUTLASS's utilities for device memory. As there, a failure is thrown.
#pragma once

#include "cutlass_layout.h"

#if defined(__HIP_PLATFORM_AMD__)

#include <memory>
#include <stdexcept>
#include <vector>

namespace hipify {
namespace cutlass {
namespace detail {

inline void check(hipError_t error) {
  if (error != hipSuccess) throw std::runtime_error(hipGetErrorString(error));
}

template <class T>
void copy(T* to, const T* from, size_t count, hipMemcpyKind kind) {
  if (count) check(hipMemcpy(to, from, count * sizeof(T), kind));
}

struct DeviceFree {
  void operator()(void* pointer) const { (void)hipFree(pointer); }
};

}  // namespace detail

namespace device_memory {

template <class T>
void copy_to_device(T* to, const T* from, size_t count = 1) {
  detail::copy(to, from, count, hipMemcpyHostToDevice);
}
template <class T>
void copy_to_host(T* to, const T* from, size_t count = 1) {
  detail::copy(to, from, count, hipMemcpyDeviceToHost);
}
template <class T>
void copy_device_to_device(T* to, const T* from, size_t count = 1) {
  detail::copy(to, from, count, hipMemcpyDeviceToDevice);
}

}  // namespace device_memory

template <class T>
class DeviceAllocation {
 public:
  DeviceAllocation(size_t count = 0) { reset(count); }
  DeviceAllocation(const DeviceAllocation& other) : DeviceAllocation(other.size()) {
    copy_from_device(other.get());
  }
  DeviceAllocation(DeviceAllocation&&) = default;
  DeviceAllocation& operator=(DeviceAllocation other) {
    data_ = std::move(other.data_), count_ = other.count_;
    return *this;
  }

  void reset(size_t count = 0) {
    data_.reset();
    void* fresh = nullptr;
    if (count) detail::check(hipMalloc(&fresh, count * sizeof(T)));
    data_.reset(static_cast<T*>(fresh));
    count_ = count;
  }
  T* get() const { return data_.get(); }
  T* release() { return data_.release(); }
  size_t size() const { return data_ ? count_ : 0; }
  size_t bytes() const { return size() * sizeof(T); }

  void copy_from_host(const T* from) const { copy_from_host(from, size()); }
  void copy_from_device(const T* from) const { copy_from_device(from, size()); }
  void copy_to_host(T* to) const { copy_to_host(to, size()); }
  void copy_to_device(T* to) const { copy_to_device(to, size()); }
  void copy_from_host(const T* from, size_t n) const {
    device_memory::copy_to_device(get(), from, n);
  }
  void copy_from_device(const T* from, size_t n) const {
    device_memory::copy_device_to_device(get(), from, n);
  }
  void copy_to_host(T* to, size_t n) const { device_memory::copy_to_host(to, get(), n); }
  void copy_to_device(T* to, size_t n) const { device_memory::copy_device_to_device(to, get(), n); }

 private:
  std::unique_ptr<T, detail::DeviceFree> data_;
  size_t count_ = 0;
};

namespace device_memory {
template <class T>
using allocation = DeviceAllocation<T>;
}

// A matrix with one copy on the host and one on the device.
template <class Element_, class Layout_>
class HostTensor {
 public:
  using Element = Element_;
  using Layout = Layout_;
  using TensorCoord = MatrixCoord;
  using TensorRef = cutlass::TensorRef<Element, Layout>;
  using TensorView = cutlass::TensorView<Element, Layout>;

  HostTensor() = default;
  HostTensor(MatrixCoord extent, bool on_device = true) { reset(extent, on_device); }
  HostTensor(MatrixCoord extent, const Layout& layout, bool on_device = true) {
    reset(extent, layout, on_device);
  }

  void reset() { *this = HostTensor(); }
  void reset(MatrixCoord extent, bool on_device = true) {
    reset(extent, Layout::packed(extent), on_device);
  }
  void reset(MatrixCoord extent, const Layout& layout, bool on_device = true) {
    extent_ = extent, layout_ = layout;
    host_.assign(capacity(), Element());
    device_.reset(on_device ? capacity() : 0);
  }
  // Keeps the storage, and what is in it, if that is large enough.
  void resize(MatrixCoord extent, bool on_device = true) {
    resize(extent, Layout::packed(extent), on_device);
  }
  void resize(MatrixCoord extent, const Layout& layout, bool on_device = true) {
    extent_ = extent, layout_ = layout;
    if (capacity() > host_.size()) reset(extent, layout, on_device);
  }

  size_t size() const { return capacity(); }
  size_t capacity() const { return layout_.capacity(extent_); }
  MatrixCoord extent() const { return extent_; }
  Layout layout() const { return layout_; }
  typename Layout::Stride stride() const { return layout_.stride(); }
  int64_t stride(int dimension) const { return layout_.stride(dimension); }
  int64_t offset(MatrixCoord coord) const { return layout_(coord); }
  bool device_backed() const { return device_.get() != nullptr; }

  Element* host_data() const { return host_.data(); }
  Element& host_data(int64_t index) const { return host_[index]; }
  Element& at(MatrixCoord coord) const { return host_[offset(coord)]; }
  Element* device_data() const { return device_.get(); }
  TensorRef host_ref(int64_t skip = 0) const { return {host_data() + skip, layout_}; }
  TensorRef device_ref(int64_t skip = 0) const { return {device_data() + skip, layout_}; }
  TensorView host_view(int64_t skip = 0) const { return {host_ref(skip), extent_}; }
  TensorView device_view(int64_t skip = 0) const { return {device_ref(skip), extent_}; }

  void sync_host() { device_.copy_to_host(host_data()); }
  void sync_device() { device_.copy_from_host(host_data()); }

 private:
  MatrixCoord extent_;
  Layout layout_;
  mutable std::vector<Element> host_;
  DeviceAllocation<Element> device_;
};

}  // namespace cutlass
}  // namespace hipify

#else
#include <cutlass/util/device_memory.h>
#include <cutlass/util/host_tensor.h>
#endif
