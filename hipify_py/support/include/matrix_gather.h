// Collecting the words of a row or column, which NVIDIA's layouts spread over four lanes.
#pragma once

#include "matrix_elements.h"

#if __has_attribute(__noconvergent__)
#define HIPIFY_NOT_CONVERGENT [[_Clang::__noconvergent__]]
#else
#define HIPIFY_NOT_CONVERGENT
#endif

namespace hipify {
namespace matrix {

// Each of `words` as `kLanes` neighbours hold it, from lane `first` of the wavefront on. They are in
// the caller's warp, and all of that warp calls.
template <int kLanes, int kN>
HIPIFY_MATRIX_FUNCTION Words<kN * kLanes> gather(Words<kN> words, unsigned first) {
  Words<kN * kLanes> found;
#ifdef HIPIFY_MFMA
  // A fragment goes into many products, and should be gathered once. Each product has a branch, and
  // clang never reuses a builtin that crosses lanes in another basic block. It reuses assembly.
  static_assert(kN * kLanes == 4 || kN * kLanes == 8, "there is assembly for one or two words of depth");
#define HIPIFY_OUT(i) [to##i] "=&v"(found.at[i % (kN * kLanes)])
#define HIPIFY_IN(i) [from##i] "v"(words.at[i / kLanes % kN]), [step##i] "n"(4 * (i % kLanes))
#define HIPIFY_READ(i) "ds_bpermute_b32 %[to" #i "], %[at], %[from" #i "] offset:%[step" #i "]\n"
  HIPIFY_NOT_CONVERGENT {
    if (kN * kLanes == 4)
      asm(HIPIFY_READ(0) HIPIFY_READ(1) HIPIFY_READ(2) HIPIFY_READ(3) "s_waitcnt lgkmcnt(0)"
          : HIPIFY_OUT(0), HIPIFY_OUT(1), HIPIFY_OUT(2), HIPIFY_OUT(3)
          : [at] "v"(4 * first), HIPIFY_IN(0), HIPIFY_IN(1), HIPIFY_IN(2), HIPIFY_IN(3));
    else
      asm(HIPIFY_READ(0) HIPIFY_READ(1) HIPIFY_READ(2) HIPIFY_READ(3) HIPIFY_READ(4) HIPIFY_READ(5) HIPIFY_READ(6)
              HIPIFY_READ(7) "s_waitcnt lgkmcnt(0)"
          : HIPIFY_OUT(0), HIPIFY_OUT(1), HIPIFY_OUT(2), HIPIFY_OUT(3), HIPIFY_OUT(4), HIPIFY_OUT(5), HIPIFY_OUT(6),
            HIPIFY_OUT(7)
          : [at] "v"(4 * first), HIPIFY_IN(0), HIPIFY_IN(1), HIPIFY_IN(2), HIPIFY_IN(3), HIPIFY_IN(4), HIPIFY_IN(5),
            HIPIFY_IN(6), HIPIFY_IN(7));
  }
#undef HIPIFY_OUT
#undef HIPIFY_IN
#undef HIPIFY_READ
#else
#pragma unroll
  for (int i = 0; i < kN * kLanes; ++i) found.at[i] = wavefront::read(words.at[i / kLanes], first + i % kLanes);
#endif
  return found;
}

// Between two elements, `?:` would pick an address, and put their array in scratch memory.
template <class T>
HIPIFY_MATRIX_FUNCTION T either(bool is_first, T first, T second) {
  return is_first ? first : second;
}

// The same for a row of A, which is in the upper eight or the lower.
template <int kLanes, int kN>
HIPIFY_MATRIX_FUNCTION Words<kN * kLanes> gather_row(Words<kN> upper, Words<kN> lower, bool is_lower,
                                                     unsigned first) {
  Words<2 * kN> words;
#pragma unroll
  for (int i = 0; i < kN; ++i) words.at[i] = upper.at[i], words.at[kN + i] = lower.at[i];
  const auto both = gather<kLanes>(words, first);
  Words<kN * kLanes> row;
#pragma unroll
  for (int i = 0; i < kN * kLanes; ++i) row.at[i] = either(is_lower, both.at[kN * kLanes + i], both.at[i]);
  return row;
}

// The first lane that holds the column of B which the caller multiplies; see matrix_product.h.
HIPIFY_MATRIX_FUNCTION unsigned column_holder() {
  const unsigned lane = wavefront::lane();
  return (lane & 32) | (lane & 3) << 3 | (lane & 4);
}

// The same value, which the compiler now has to make here, and cannot look into.
template <class T>
HIPIFY_MATRIX_FUNCTION T pinned(T value) {
#ifdef HIPIFY_MFMA
  asm("" : "+v"(value));
#endif
  return value;
}

// From a column's products with rows g, g + 8, g + 1 and g + 9, where g is the even quad of the
// pair, to the lane's own results: the upper and lower one of its left column, then of its right.
template <class Four>
HIPIFY_MATRIX_FUNCTION Four exchanged(Four sums) {
  constexpr int kFourBelow = 0x114, kFourAbove = 0x104, kOddQuads = 0xa, kEvenQuads = 0x5;
  auto words = __builtin_bit_cast(Vector<int, 4>, sums);
  const Vector<int, 2> even_rows = pinned<Vector<int, 2>>(words.lo);
#ifdef HIPIFY_MFMA
  __builtin_amdgcn_sched_barrier(0);  // With the copy first, no move has to wait for it.
#endif
#pragma unroll
  for (int i = 0; i < 2; ++i) words[i] = __builtin_amdgcn_update_dpp(words[i], words[i + 2], kFourBelow, 0xf, kOddQuads, false);
#pragma unroll
  for (int i = 0; i < 2; ++i)
    words[i + 2] = __builtin_amdgcn_update_dpp(words[i + 2], even_rows[i], kFourAbove, 0xf, kEvenQuads, false);
  return __builtin_bit_cast(Four, words);
}

}  // namespace matrix
}  // namespace hipify
