// Lets a call that writes a size_t deliver it to the int that its CUDA namesake writes.
#pragma once

#include <cstddef>

namespace hipify {

// Use it only as a temporary in an argument list: the int is set when the full expression ends.
class size_into_int {
public:
  explicit size_into_int(int *destination) : destination_(destination) {}
  size_into_int(const size_into_int &) = delete;
  ~size_into_int() {
    if (destination_) *destination_ = static_cast<int>(size_);
  }
  operator std::size_t *() { return destination_ ? &size_ : nullptr; }

private:
  int *destination_;
  std::size_t size_ = 0;
};

}  // namespace hipify
