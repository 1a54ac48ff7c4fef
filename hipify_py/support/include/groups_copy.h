// A cooperative group's `memcpy_async`. On AMD the copy happens at once, and waiting for it is
// the group's barrier.
#pragma once

#include "groups.h"

#if defined(__HIP_PLATFORM_NVIDIA__) && defined(__CUDACC__)
#include <cooperative_groups/memcpy_async.h>
#elif defined(__HIP__)

namespace hipify {
namespace cooperative_groups {
namespace groups_detail {

// False, with nothing copied, unless both addresses and the size are multiples of `Chunk`.
template <size_t Chunk, class Group>
__device__ bool copy_in_chunks(const Group& group, char* to, const char* from, size_t bytes) {
  if ((reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from) | bytes) % Chunk) return false;
  for (size_t at = group.thread_rank() * Chunk; at < bytes; at += group.size() * Chunk)
    __builtin_memcpy(__builtin_assume_aligned(to + at, Chunk),
                     __builtin_assume_aligned(from + at, Chunk), Chunk);
  return true;
}

}  // namespace groups_detail

template <class Group, class T, class Size>
__device__ void memcpy_async(const Group& group, T* destination, const T* source,
                             const Size& bytes) {
  char* const to = reinterpret_cast<char*>(destination);
  const char* const from = reinterpret_cast<const char*>(source);
  if (!groups_detail::copy_in_chunks<16>(group, to, from, size_t(bytes)) &&
      !groups_detail::copy_in_chunks<4>(group, to, from, size_t(bytes)))
    groups_detail::copy_in_chunks<1>(group, to, from, size_t(bytes));
}

// This form counts elements, and copies as many as both sides have.
template <class Group, class T, class Room, class Count>
__device__ void memcpy_async(const Group& group, T* destination, const Room& room, const T* source,
                             const Count& count) {
  const size_t elements = size_t(room) < size_t(count) ? size_t(room) : size_t(count);
  cooperative_groups::memcpy_async(group, destination, source, elements * sizeof(T));
}

template <class Group>
__device__ void wait(const Group& group) {
  group.sync();
}

template <unsigned Stages, class Group>
__device__ void wait_prior(const Group& group) {
  group.sync();
}

}  // namespace cooperative_groups
}  // namespace hipify

#endif
