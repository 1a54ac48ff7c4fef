// The number formats of NVIDIA's tensor cores, and the wider ones in which AMD multiplies them.
#pragma once

#include <stdint.h>

#include <type_traits>

#include "wavefront.h"

#define HIPIFY_MATRIX_FUNCTION __device__ __forceinline__
// For what a project calls. clang copies a forced function into every caller before it optimises it,
// which for these takes minutes in a large kernel. They are still inlined, but later.
#define HIPIFY_MATRIX_ENTRY __device__ inline

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__) || defined(__gfx9_4_generic__)
#define HIPIFY_MFMA 1
#elif defined(__GFX11__) || defined(__gfx1200__) || defined(__gfx1201__) || defined(__gfx12_generic__)
#define HIPIFY_WMMA 1
#endif

namespace hipify {
namespace matrix {

using Word = uint32_t;
template <class T, int kN>
using Vector = T __attribute__((ext_vector_type(kN)));
template <int kN>
struct Words {
  Word at[kN];
};

// What operands hold. The two kinds of single bits say how they combine.
enum class Format { f16, bf16, tf32, e4m3, e5m2, s8, u8, s4, u4, b1_xor, b1_and };

// What is multiplied. `add_products` takes all the elements of two words.
struct Halves {
  using Sum = float;
  static constexpr int kLeastNormal = 0x0400;
  static HIPIFY_MATRIX_FUNCTION float add_products(float sum, Word x, Word y) {
#pragma clang fp contract(off)  // A fused dot product would flush subnormal numbers on gfx90a.
    const auto a = __builtin_bit_cast(Vector<_Float16, 2>, x), b = __builtin_bit_cast(Vector<_Float16, 2>, y);
    return __builtin_fmaf(a[1], b[1], __builtin_fmaf(a[0], b[0], sum));
  }
};
struct Floats {
  using Sum = float;
  static HIPIFY_MATRIX_FUNCTION float add_products(float sum, Word x, Word y) {
    return __builtin_fmaf(__builtin_bit_cast(float, x), __builtin_bit_cast(float, y), sum);
  }
};
struct BFloats {
  using Sum = float;
  static constexpr int kLeastNormal = 0x0080;
  static HIPIFY_MATRIX_FUNCTION float add_products(float sum, Word x, Word y) {
    return Floats::add_products(Floats::add_products(sum, x << 16, y << 16), x & ~0xffffu, y & ~0xffffu);
  }
};
template <bool kFirstSigned, bool kSecondSigned>
struct Bytes {
  using Sum = int;
  static HIPIFY_MATRIX_FUNCTION int add_products(int sum, Word x, Word y) {
#pragma unroll
    for (int shift = 0; shift < 32; shift += 8)
      sum += (kFirstSigned ? int8_t(x >> shift) : uint8_t(x >> shift)) *
             (kSecondSigned ? int8_t(y >> shift) : uint8_t(y >> shift));
    return sum;
  }
};
template <bool kXor>
struct Bits {
  using Sum = int;
  static HIPIFY_MATRIX_FUNCTION int add_products(int sum, Word x, Word y) {
    return sum + __builtin_popcount(kXor ? x ^ y : x & y);
  }
};

#ifdef HIPIFY_MFMA
// MFMA has no unsigned bytes. As halves they are exact, and so are their sums.
constexpr bool kHasUnsignedBytes = false;
#else
constexpr bool kHasUnsignedBytes = true;
#endif

// FP8 goes through halves, which hold it exactly. gfx942's own FP8 is another encoding.
template <Format kA, Format kB>
using ElementOf = std::conditional_t<
    kA == Format::bf16, BFloats,
    std::conditional_t<
        kA == Format::tf32, Floats,
        std::conditional_t<
            (kA >= Format::b1_xor), Bits<kA == Format::b1_xor>,
            std::conditional_t<(kA < Format::s8) || (!kHasUnsignedBytes && (kA == Format::u8 || kB == Format::u8)),
                               Halves, Bytes<kA != Format::u8, kB != Format::u8>>>>>;

// How many words of the element one word of the format becomes.
template <Format kFormat, class Element>
constexpr int kWidening = kFormat == Format::s4 || kFormat == Format::u4 ||
                                  (std::is_same<Element, Halves>::value && kFormat != Format::f16)
                              ? 2
                              : 1;

// Every other byte of `word`, as a pair of halves.
HIPIFY_MATRIX_FUNCTION Word bytes_as_halves(Format format, Word word) {
  using Pair = Vector<_Float16, 2>;
  word &= 0x00ff00ff;
  if (format == Format::e5m2) return word << 8;
  if (format == Format::e4m3) {
    const Word size = word & 0x007f007f, nan = ((size + 0x00010001) & 0x00800080) * 0xfc;
    const Word scaled = (word ^ size) << 8 | size << 7 | nan;
    return __builtin_bit_cast(Word, __builtin_bit_cast(Pair, scaled) * _Float16(256));
  }
  // From 1024 up, the last place of a half counts ones.
  const bool is_signed = format == Format::s8;
  const Pair biased = __builtin_bit_cast(Pair, word ^ (is_signed ? 0x64806480 : 0x64006400));
  return __builtin_bit_cast(Word, biased - _Float16(is_signed ? 1152 : 1024));
}

// Both operands are widened alike, so the elements may change their order.
template <Format kFormat, class Element, int kN>
HIPIFY_MATRIX_FUNCTION Words<kN * kWidening<kFormat, Element>> widened(Words<kN> narrow) {
  constexpr int parts = kWidening<kFormat, Element>;
  Words<kN * parts> wide;
#pragma unroll
  for (int i = 0; i < kN * parts; ++i) {
    const Word word = narrow.at[i / parts], nibbles = word >> 4 * (i % parts) & 0x0f0f0f0f;
    wide.at[i] = kFormat == Format::tf32 ? word & ~0x1fffu
                 : kFormat == Format::u4 ? nibbles
                 : kFormat == Format::s4 ? nibbles | (nibbles & 0x08080808) * 0x1e
                 : parts == 2            ? bytes_as_halves(kFormat, word >> 8 * (i % parts))
                                         : word;
  }
  return wide;
}

// Selects the code for an element that the target's matrix cores multiply.
template <class Element>
struct HasCores : std::false_type {};

// A lane's four results. Which they are depends on who returns them.
template <class Element>
using Sums = Vector<typename Element::Sum, 4>;

}  // namespace matrix
}  // namespace hipify
