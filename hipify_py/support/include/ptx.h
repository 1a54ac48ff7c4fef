// What all C++ forms of inline PTX share.
#pragma once

#include <hip/hip_runtime.h>
#include <stdint.h>

// HIPIFY_PTX((statements), asm(...)) runs the statements on AMD and the PTX on NVIDIA. It stands
// where `#if` cannot, as in the body of a macro.
#ifdef __HIP_PLATFORM_AMD__
#define HIPIFY_PTX(portable, ...) do { HIPIFY_PTX_UNWRAP portable } while (0)
#define HIPIFY_PTX_UNWRAP(...) __VA_ARGS__
#else
#define HIPIFY_PTX(portable, ...) __VA_ARGS__
#endif

#ifdef __HIP__
#define HIPIFY_PTX_FUNCTION __device__ __forceinline__

namespace hipify {
namespace ptx {

// An instruction's modifiers. They are constants, so the tests on them compile away.
using Flags = unsigned;
constexpr Flags kTowardZero = 1 << 0, kDown = 1 << 1, kUp = 1 << 2, kTiesAway = 1 << 3;
constexpr Flags kFtz = 1 << 4, kSat = 1 << 5, kSatFinite = 1 << 6, kRelu = 1 << 7, kNaN = 1 << 8;
constexpr Flags kClamp = 1 << 9;
constexpr Flags kRelaxed = 1 << 10, kAcquire = 1 << 11, kRelease = 1 << 12;
constexpr Flags kBlock = 1 << 13, kSystem = 1 << 14;
constexpr Flags kVolatile = 1 << 15, kSkipL1 = 1 << 16, kStreaming = 1 << 17;
constexpr Flags kTransposed = 1 << 18;

// The same bits as another type of the same size.
template <class To, class From>
HIPIFY_PTX_FUNCTION To bit_cast(From from) {
  return __builtin_bit_cast(To, from);
}

// An integer result, for an operand that may also be a pointer or an enumeration.
template <class T>
struct Result {
  T value;
  template <class To>
  HIPIFY_PTX_FUNCTION operator To() const { return (To)value; }
};
template <class T>
HIPIFY_PTX_FUNCTION Result<T> as_output(T value) {
  return {value};
}

// What an output keeps if no instruction writes it. Unlike in C++, it may be uninitialised.
template <class T>
HIPIFY_PTX_FUNCTION T value_if_skipped(__attribute__((maybe_undef)) T value) {
  return value;
}

template <class T, int kN>
struct alignas(sizeof(T) * kN) Vector {
  T elements[kN];
  HIPIFY_PTX_FUNCTION T operator[](int index) const { return elements[index]; }
};

// Where macros put an instruction's text together, this tells what it came to.
__host__ __device__ constexpr bool same_text(const char* a, const char* b) {
  for (;; ++a, ++b) {
    while (*a == ' ' || *a == '\t' || *a == '\n') ++a;
    while (*b == ' ' || *b == '\t' || *b == '\n') ++b;
    if (*a != *b || !*a) return *a == *b;
  }
}

HIPIFY_PTX_FUNCTION unsigned thread_in_block() {
  return threadIdx.x + blockDim.x * (threadIdx.y + blockDim.y * threadIdx.z);
}

}  // namespace ptx
}  // namespace hipify
#endif
