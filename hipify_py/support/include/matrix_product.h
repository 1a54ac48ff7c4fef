// The product of a 16 x K and a K x 8 tile, in the layout of NVIDIA's tensor cores.
//
// A warp is eight quads. Quad g holds rows g and g + 8 of A and column g of B, and its four lanes
// take turns along the depth. Lane t of quad g gets columns 2t and 2t + 1 of those two rows.
//
// AMD's instructions give a lane several rows of one column. So quads work in pairs: lane t takes
// column 2t in the even quad and 2t + 1 in the odd, for the four rows of the pair, and then the two
// exchange half of their results.
#pragma once

#include "matrix_gather.h"
#include "matrix_mfma.h"
#include "matrix_wmma.h"

namespace hipify {
namespace matrix {

// Without matrix cores. A lane has all of its column in `y`. Lane i of each quad of the pair has
// half of row i in `x`.
template <class Element, int kUnroll, int kN>
HIPIFY_MATRIX_FUNCTION Sums<Element> plain_products(Words<kN / 2> x, Words<kN> y) {
  Sums<Element> sums = 0;
#pragma unroll kUnroll
  for (unsigned row = 0; row < 4; ++row) {
    const unsigned holder = (wavefront::lane() & ~7u) + row;
    typename Element::Sum sum = 0;
#pragma unroll
    for (int i = 0; i < kN; ++i) {
      const Word other = wavefront::read(x.at[i / 4 * 2 + i % 2], holder + i / 2 % 2 * 4);
      // As the rare path, it must not have the column unpacked for it ahead of the branch.
      sum = Element::add_products(sum, other, kUnroll == 1 ? pinned(y.at[i]) : y.at[i]);
    }
    sums = Sums<Element>{sums[1], sums[2], sums[3], sum};
  }
  return sums;
}

template <int kN>
HIPIFY_MATRIX_FUNCTION Words<2 * kN> half_row(Words<kN> upper, Words<kN> lower) {
  const unsigned lane = wavefront::lane();
  return gather_row<2>(upper, lower, lane & 1, (lane & ~7u) | (lane & 2) << 1 | (lane & 4) >> 1);
}

template <class Element, int kN>
HIPIFY_MATRIX_FUNCTION Sums<Element> step_products(std::false_type, Words<kN> upper, Words<kN> lower,
                                                   Words<kN> columns) {
  return exchanged(plain_products<Element, 4>(half_row(upper, lower), gather<4>(columns, column_holder())));
}

#ifdef HIPIFY_MFMA
template <class Element, int kN>
HIPIFY_MATRIX_FUNCTION Sums<Element> step_products(std::true_type, Words<kN> upper, Words<kN> lower,
                                                   Words<kN> columns) {
  const auto x = half_row(upper, lower);
  const auto y = gather<4>(columns, column_holder());
  if (!can_use_mfma(Element(), x, y)) return exchanged(plain_products<Element, 1>(x, y));
  Sums<Element> sums = 0;
#pragma unroll
  for (int i = 0; i < kN; ++i) {
    sums = mfma<1, 0>(Element(), pair_of(x, i), pair_of(y, 2 * i), sums);
    sums = mfma<1, 1>(Element(), pair_of(x, i), pair_of(y, 2 * i + 1), sums);
  }
  return exchanged(sums);
}
#endif

template <int kCount, int kN>
HIPIFY_MATRIX_FUNCTION Words<kCount> part_of(Words<kN> words, int first) {
  Words<kCount> part;
#pragma unroll
  for (int i = 0; i < kCount; ++i) part.at[i] = words.at[first + i];
  return part;
}

template <Format kA>
using Product = Vector<std::conditional_t<(kA >= Format::s8), int, float>, 4>;

// A lane gives its words of the two rows and of the column, and gets the upper row's pair of results
// and then the lower's. All of the warp calls.
template <Format kA, Format kB, int kN>
HIPIFY_MATRIX_FUNCTION Product<kA> tile_product(Words<kN> upper, Words<kN> lower, Words<kN> columns) {
  using Element = ElementOf<kA, kB>;
  constexpr int depth = kN * kWidening<kA, Element>, step = depth == 1 ? 1 : 2;
  const Words<depth> a0 = widened<kA, Element>(upper), a1 = widened<kA, Element>(lower);
  const Words<depth> b = widened<kB, Element>(columns);
  Sums<Element> sums;
#pragma unroll
  for (int i = 0; i < depth; i += step) {
    const Sums<Element> more =
        step_products<Element>(HasCores<Element>(), part_of<step>(a0, i), part_of<step>(a1, i), part_of<step>(b, i));
    sums = i ? sums + more : more;
  }
  return __builtin_convertvector(sums.s0213, Product<kA>);
}

// Left to itself, clang puts a sum off until behind the next products, and runs out of registers.
// The order is the one that the products have in theirs.
HIPIFY_MATRIX_FUNCTION Vector<float, 4> accumulate(Vector<float, 4> sums, Vector<float, 4> products, bool = false) {
  return pinned(sums.s0213 + products.s0213).s0213;
}
HIPIFY_MATRIX_FUNCTION Vector<int, 4> accumulate(Vector<int, 4> sums, Vector<int, 4> products, bool saturates) {
  using Wrapping = Vector<unsigned, 4>;
  return pinned(saturates ? __builtin_elementwise_add_sat(sums, products)
                          : Vector<int, 4>(Wrapping(sums) + Wrapping(products)));
}

// The caller's `y` times the `x` of each lane of its quad, for four halves of depth.
HIPIFY_MATRIX_FUNCTION Sums<Halves> quad_products(Words<2> x, Words<2> y) {
  Sums<Halves> sums = 0;
#ifdef HIPIFY_MFMA
  if (can_use_mfma(Halves(), x, y)) return mfma<0, 0>(Halves(), pair_of(x, 0), pair_of(y, 0), sums);
#pragma nounroll
#endif
  for (unsigned i = 0; i < 4; ++i) {
    const Words<2> other = wavefront::read(x, (wavefront::lane() & ~3u) + i);
    const float sum = Halves::add_products(0, other.at[0], pinned(y.at[0]));
    sums = Sums<Halves>{sums[1], sums[2], sums[3], Halves::add_products(sum, other.at[1], pinned(y.at[1]))};
  }
  return sums;
}

// Adds the product of an 8 x 4 and a 4 x 8 tile of doubles, of which a lane holds one element each.
HIPIFY_MATRIX_FUNCTION Vector<double, 2> add_double_product(double a, double b, Vector<double, 2> sums) {
  const unsigned lane = wavefront::lane();
#ifdef HIPIFY_MFMA
  // One 16 x 16 product holds both warps' on its diagonal. The operands cross between the warps.
  if (__builtin_expect(wavefront::votes(true) == ~0ull, true)) {
    const unsigned depth = lane / 16, row_holder = lane % 16 * 4 + depth;
    const double column = wavefront::read(b, (lane & 8) << 2 | (lane & 3) << 3 | (lane & 4) | depth);
    const Vector<double, 2> before = wavefront::read(sums, row_holder);
    const Vector<double, 4> both =
        __builtin_amdgcn_mfma_f64_16x16x4f64(column, wavefront::read(a, row_holder), before.s0101, 0, 0, 0);
    return wavefront::read<Vector<double, 2>>(lane & 8 ? both.hi : both.lo, lane % 4 * 16 + lane / 4);
  }
#pragma nounroll
#endif
  for (unsigned depth = 0; depth < 4; ++depth) {
    const double left = wavefront::read(a, (lane & ~3u) + depth);
    const unsigned holder = (lane & 32) + lane % 4 * 8 + depth;
    sums = Vector<double, 2>{__builtin_fma(left, wavefront::read(b, holder), sums[0]),
                             __builtin_fma(left, wavefront::read(b, holder + 4), sums[1])};
  }
  return sums;
}

}  // namespace matrix
}  // namespace hipify
