// hipify::cutlass stands for namespace cutlass. This part has its status and its 16-bit numbers.
#pragma once

#include <hip/hip_runtime.h>

#if defined(__HIP_PLATFORM_AMD__)

#include <hip/hip_fp16.h>

#include <cstdint>
#include <type_traits>

#define CUTLASS_HOST __host__
#define CUTLASS_DEVICE __forceinline__ __device__
#define CUTLASS_HOST_DEVICE __forceinline__ __host__ __device__
#define CUTLASS_GLOBAL __global__ static
#define CUTLASS_PRAGMA_UNROLL _Pragma("unroll")
#define CUTLASS_PRAGMA_NO_UNROLL _Pragma("unroll 1")

namespace hipify {
namespace cutlass {

enum class Status {
  kSuccess,
  kErrorMisalignedOperand,
  kErrorInvalidDataType,
  kErrorInvalidLayout,
  kErrorInvalidProblem,
  kErrorNotSupported,
  kErrorWorkspaceNull,
  kErrorInternal,
  kErrorArchMismatch,
  kErrorInsufficientDriver,
  kErrorMemoryAllocation,
  kInvalid,
};

CUTLASS_HOST_DEVICE const char* cutlassGetStatusString(Status status) {
  const char* const texts[] = {
      "Success", "Error Misaligned Operand", "Error Invalid Data Type", "Error Invalid Layout",
      "Error Invalid Problem", "Error Not Supported", "Error Workspace Null", "Error Internal",
      "Error Architecture Mismatch", "Error Insufficient Driver", "Error Memory Allocation failed"};
  return unsigned(status) < unsigned(Status::kInvalid) ? texts[int(status)] : "Invalid status";
}

enum class FloatRoundStyle { round_to_nearest };

template <class T>
struct sizeof_bits {
  static constexpr int value = 8 * sizeof(T);
};

namespace detail {

struct HalfFormat {
  CUTLASS_HOST_DEVICE static uint16_t encode(float x) {
    return __builtin_bit_cast(uint16_t, static_cast<_Float16>(x));
  }
  CUTLASS_HOST_DEVICE static float decode(uint16_t bits) {
    return __builtin_bit_cast(_Float16, bits);
  }
};

struct BrainFormat {
  CUTLASS_HOST_DEVICE static uint16_t encode(float x) {
    const uint32_t bits = __builtin_bit_cast(uint32_t, x);
    const uint32_t to_nearest_even = 0x7fff + (bits >> 16 & 1);
    return x != x ? 0x7fff : (bits + to_nearest_even) >> 16;
  }
  CUTLASS_HOST_DEVICE static float decode(uint16_t bits) {
    return __builtin_bit_cast(float, uint32_t(bits) << 16);
  }
};

// Arithmetic on two of these rounds to 16 bits; anything else goes through float.
template <class Format>
struct alignas(2) ShortFloat {
  uint16_t storage;

  ShortFloat() = default;
  template <class Number, class = std::enable_if_t<std::is_convertible<Number, float>::value>>
  CUTLASS_HOST_DEVICE explicit ShortFloat(Number x) : storage(Format::encode(float(x))) {}
  CUTLASS_HOST_DEVICE explicit ShortFloat(__half x) : ShortFloat(__half2float(x)) {}
  CUTLASS_HOST_DEVICE ShortFloat& operator=(__half x) { return *this = ShortFloat(x); }

  CUTLASS_HOST_DEVICE static ShortFloat bitcast(uint16_t bits) {
    return __builtin_bit_cast(ShortFloat, bits);
  }
  CUTLASS_HOST_DEVICE static ShortFloat convert(float x) { return ShortFloat(x); }
  CUTLASS_HOST_DEVICE operator float() const { return Format::decode(storage); }
  CUTLASS_HOST_DEVICE __half to_half() const { return __float2half(*this); }
  CUTLASS_HOST_DEVICE uint16_t& raw() { return storage; }
  CUTLASS_HOST_DEVICE uint16_t raw() const { return storage; }
  CUTLASS_HOST_DEVICE bool signbit() const { return storage >> 15; }

  CUTLASS_HOST_DEVICE ShortFloat operator-() const { return bitcast(storage ^ 0x8000); }
#define HIPIFY_ARITHMETIC(op)                                                     \
  CUTLASS_HOST_DEVICE friend ShortFloat operator op(ShortFloat a, ShortFloat b) { \
    return ShortFloat(float(a) op float(b));                                      \
  }                                                                               \
  CUTLASS_HOST_DEVICE ShortFloat& operator op##=(ShortFloat b) { return *this = *this op b; }
  HIPIFY_ARITHMETIC(+)
  HIPIFY_ARITHMETIC(-)
  HIPIFY_ARITHMETIC(*)
  HIPIFY_ARITHMETIC(/)
#undef HIPIFY_ARITHMETIC
};

}  // namespace detail

using half_t = detail::ShortFloat<detail::HalfFormat>;
using bfloat16_t = detail::ShortFloat<detail::BrainFormat>;

}  // namespace cutlass
}  // namespace hipify

#define HIPIFY_LITERALS(Type, suffix)                                                      \
  CUTLASS_HOST_DEVICE Type operator""##suffix(long double x) { return Type(float(x)); }    \
  CUTLASS_HOST_DEVICE Type operator""##suffix(unsigned long long x) { return Type(float(x)); }
HIPIFY_LITERALS(hipify::cutlass::half_t, _hf)
HIPIFY_LITERALS(hipify::cutlass::bfloat16_t, _bf16)
#undef HIPIFY_LITERALS

#else

#include <cutlass/cutlass.h>
#include <cutlass/numeric_types.h>

namespace hipify {
namespace cutlass = ::cutlass;
}

#endif
