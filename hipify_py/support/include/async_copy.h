// What cuda::memcpy_async does with a barrier and with a pipeline. On AMD it copies at once.
#pragma once

#include "async_phases.h"

#if defined(__HIP_PLATFORM_AMD__)
namespace hipify {

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;
  HIPIFY_ASYNC_FUNCTION explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  HIPIFY_ASYNC_FUNCTION constexpr operator size_t() const { return value; }
};

enum class async_contract_fulfillment { none, async };

namespace async_detail {

// The base of barriers and pipelines.
struct AwaitsCopies {};

// What a type promises about the addresses of a copy.
template <class T>
struct Aligned {
  static constexpr size_t to = alignof(T);
};
template <>
struct Aligned<void> {
  static constexpr size_t to = 1;
};
template <class Size>
struct SizeAligned : Aligned<void> {};
template <size_t Alignment>
struct SizeAligned<aligned_size_t<Alignment>> {
  static constexpr size_t to = Alignment;
};

// Thread `rank` of `threads` takes its share.
template <size_t Chunk>
HIPIFY_ASYNC_FUNCTION void copy_chunks(char* to, const char* from, size_t bytes, size_t rank,
                                       size_t threads) {
  const size_t whole = bytes / Chunk * Chunk;
  for (size_t at = rank * Chunk; at < whole; at += threads * Chunk)
    __builtin_memcpy(__builtin_assume_aligned(to + at, Chunk),
                     __builtin_assume_aligned(from + at, Chunk), Chunk);
  for (size_t at = whole + rank; at < bytes; at += threads) to[at] = from[at];
}

template <class To, class From, class Size>
HIPIFY_ASYNC_FUNCTION async_contract_fulfillment copy(To* destination, const From* source, Size size,
                                                      size_t rank, size_t threads) {
  constexpr size_t by_type = __is_same(To, From) ? Aligned<To>::to : 1, by_size = SizeAligned<Size>::to;
  constexpr size_t known = by_type < by_size ? by_size : by_type;
  char* const to = static_cast<char*>(static_cast<void*>(destination));
  const char* const from = static_cast<const char*>(static_cast<const void*>(source));
  if (known < 4 && (reinterpret_cast<size_t>(to) | reinterpret_cast<size_t>(from)) % 16 == 0)
    copy_chunks<16>(to, from, size, rank, threads);
  else
    copy_chunks<(known < 16 ? known : 16)>(to, from, size, rank, threads);
  return async_contract_fulfillment::none;
}

}  // namespace async_detail

template <class To, class From, class Size>
HIPIFY_ASYNC_FUNCTION async_contract_fulfillment memcpy_async(To* destination, const From* source, Size size,
                                                              async_detail::AwaitsCopies&) {
  return async_detail::copy(destination, source, size, 0, 1);
}

template <class Group, class To, class From, class Size>
HIPIFY_ASYNC_FUNCTION async_contract_fulfillment memcpy_async(const Group& group, To* destination,
                                                              const From* source, Size size,
                                                              async_detail::AwaitsCopies&) {
  return async_detail::copy(destination, source, size, group.thread_rank(), group.size());
}

}  // namespace hipify
#endif
