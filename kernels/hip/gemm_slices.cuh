// A slice is the part of A or B that a block needs for some steps of k. Its "edge" is the dimension
// that is not k, and kAlongK says that neighbours in memory differ in k.
#pragma once

#include <hip/hip_runtime.h>

#include <cstdint>

#include "async_copy.cuh"
#include "packs.cuh"

namespace kernels {
namespace {

constexpr unsigned kBankBytes = 128;  // One word of each bank of shared memory.

// In shared memory a slice keeps the lines that it has in global memory. The vectors of a line
// change places, so that the same vector of eight successive lines lies in different banks. All
// sizes are powers of two.
template <typename T, int kEdge, int kDepth, bool kAlongK>
struct SliceLayout {
  static constexpr unsigned kLineBytes = (kAlongK ? kDepth : kEdge) * sizeof(T);

  __device__ static constexpr unsigned swizzled(unsigned plain) {
    if (!kAlongK && sizeof(T) == sizeof(float)) return plain;  // Such lines are read one by one.
    const unsigned turn = plain / (kLineBytes < kBankBytes ? kBankBytes : kLineBytes);
    return plain ^ (turn * kVectorBytes % (kLineBytes < kBankBytes ? kLineBytes : kBankBytes));
  }

  __device__ static constexpr unsigned offset(unsigned edge, unsigned k) {
    return swizzled((kAlongK ? edge : k) * kLineBytes + (kAlongK ? k : edge) * sizeof(T));
  }
};

// The offset of the sum of two places whose coordinates share no bit. With a constant `step`, most
// of the work goes into an instruction's immediate.
__device__ constexpr unsigned join_offsets(unsigned own, unsigned step) {
  return (own ^ (step % kBankBytes)) + step / kBankBytes * kBankBytes;
}

// Copies successive slices to shared memory. What lies outside the matrix becomes zero.
template <typename T, int kEdge, int kDepth, int kThreads>
class SliceCopier {
 public:
  static constexpr int kBytes = kEdge * kDepth * sizeof(T);

  // `aligned` says that every line is a whole number of aligned vectors.
  __device__ SliceCopier(const T* matrix, int ld, bool along_k, bool aligned, int first_edge,
                         int edges, int first_k)
      : along_k_(along_k), aligned_(aligned) {
    const unsigned vectors = (along_k ? kDepth : kEdge) / kWidth;
    const int line = threadIdx.x / vectors, along = threadIdx.x % vectors * kWidth;
    lines_at_once_ = kThreads / vectors;
    edges_left_ = edges - first_edge - (along_k ? line : along);
    own_k_ = along_k ? along : line;
    next_ = matrix + (int64_t{along_k ? first_edge : first_k} + line) * ld +
            (along_k ? first_k : first_edge) + along;
    copy_stride_ = int64_t{lines_at_once_} * ld;
    slice_stride_ = along_k ? kDepth : int64_t{kDepth} * ld;
    own_ = swizzled(threadIdx.x * kVectorBytes);
  }

  // Starts one of the kPieces pieces of a slice. The last piece moves on to the next slice.
  template <int kPieces>
  __device__ __forceinline__ void copy(char* slice, int k_left, int piece) {
    const int lines = along_k_ ? edges_left_ : k_left - own_k_;
    const int length = along_k_ ? k_left - own_k_ : edges_left_;
    const int first = piece * kCopies / kPieces, end = (piece + 1) * kCopies / kPieces;
    auto to = [&](int i) {
      return slice + join_offsets(own_, swizzled(i * kThreads * kVectorBytes));
    };
    if (aligned_) {
      const int present = length > 0 ? lines : 0;
#pragma unroll
      for (int i = first; i < end; ++i) {
        start_copy(to(i), next_ + i * copy_stride_, i * lines_at_once_ < present);
      }
    } else {
#pragma unroll 2
      for (int i = first; i < end; ++i) {
        const int present = i * lines_at_once_ < lines ? length : 0;
        Pack<T, kWidth> pack = {};
#pragma unroll
        for (int j = 0; j < kWidth; ++j) {
          if (j < present) pack.at[j] = next_[i * copy_stride_ + j];
        }
        *reinterpret_cast<Pack<T, kWidth>*>(to(i)) = pack;
      }
    }
    if (piece == kPieces - 1) next_ += slice_stride_;
  }

 private:
  static constexpr int kWidth = kVectorWidth<T>, kCopies = kBytes / kVectorBytes / kThreads;
  static_assert(kCopies > 0, "every thread copies at least one vector");

  __device__ __forceinline__ unsigned swizzled(unsigned plain) const {
    return along_k_ ? SliceLayout<T, kEdge, kDepth, true>::swizzled(plain)
                    : SliceLayout<T, kEdge, kDepth, false>::swizzled(plain);
  }

  bool along_k_, aligned_;
  int lines_at_once_, edges_left_, own_k_;
  unsigned own_;
  const T* next_;
  int64_t copy_stride_, slice_stride_;
};

}  // namespace
}  // namespace kernels
