// PTX's `ldmatrix`, `stmatrix` and `movmatrix`, on 8 x 8 tiles of 16-bit elements. Lane 8i + r gives
// the address of row r of tile i, and the four lanes of quad r hold that row.
#pragma once

#include "ptx_memory.h"

#ifdef __HIP__
#include "matrix_gather.h"

namespace hipify {
namespace ptx {
namespace tile_detail {

typedef uint32_t Pair __attribute__((may_alias));
HIPIFY_PTX_FUNCTION Pair& pair_at(uint32_t place) { return *in_shared(place).as<Pair>(); }

// The caller's pair of a tile. For a transposed one, the lanes of two neighbouring quads take the
// two rows of a 2 x 2 square.
HIPIFY_PTX_FUNCTION unsigned row_of(bool transposed) {
  const unsigned lane = wavefront::lane();
  return transposed ? lane % 4 * 2 + lane / 4 % 2 : lane / 4 % 8;
}
HIPIFY_PTX_FUNCTION unsigned pair_of(bool transposed) { return wavefront::lane() / (transposed ? 8 : 1) % 4; }

template <int kLane>
HIPIFY_PTX_FUNCTION uint32_t in_quad(uint32_t value) {
  return __builtin_amdgcn_update_dpp(0u, value, kLane * 0x55, 0xf, 0xf, true);
}

// Where the caller's pair of each tile is.
template <int kTiles>
HIPIFY_PTX_FUNCTION Vector<uint32_t, 4> places(Address row, bool transposed) {
  const uint32_t own = cvta_generic_to_shared(row.pointer), lane = wavefront::lane();
  const unsigned holder = (lane & 32) + row_of(transposed);
  Vector<uint32_t, 4> starts = {};
  if (transposed || kTiles == 1) {
#pragma unroll
    for (int i = 0; i < kTiles; ++i) starts.elements[i] = wavefront::read(own, holder + 8 * i);
  } else {
    // A quad wants the same four rows, so each of its lanes fetches one.
    const uint32_t one = wavefront::read(own, holder + lane % 4 * 8);
    starts = {{in_quad<0>(one), in_quad<1>(one), in_quad<2>(one), in_quad<3>(one)}};
  }
#pragma unroll
  for (int i = 0; i < kTiles; ++i) starts.elements[i] = matrix::pinned(starts[i] + 4 * pair_of(transposed));
  return starts;
}

HIPIFY_PTX_FUNCTION uint32_t square_transposed(uint32_t own) {
  const unsigned lane = wavefront::lane();
  return __builtin_amdgcn_perm(wavefront::read(own, lane ^ 4), own, lane & 4 ? 0x03020706 : 0x05040100);
}

}  // namespace tile_detail

template <int kTiles>
HIPIFY_MATRIX_ENTRY Vector<uint32_t, kTiles> load_tiles(Address row, Flags flags = 0) {
  Vector<uint32_t, kTiles> pairs;
  const auto places = tile_detail::places<kTiles>(row, flags & kTransposed);
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles; ++i) pairs.elements[i] = tile_detail::pair_at(places[i]);
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles && flags & kTransposed; ++i) pairs.elements[i] = tile_detail::square_transposed(pairs[i]);
  return pairs;
}

template <int kTiles>
HIPIFY_MATRIX_ENTRY void store_tiles(Address row, Vector<uint32_t, kTiles> pairs, Flags flags = 0) {
  const auto places = tile_detail::places<kTiles>(row, flags & kTransposed);
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles; ++i) {
    const uint32_t pair = flags & kTransposed ? tile_detail::square_transposed(pairs[i]) : pairs[i];
    tile_detail::pair_at(places[i]) = pair;
  }
  wavefront::sync();
}

HIPIFY_PTX_FUNCTION uint32_t transposed_tile(uint32_t pair) {
  using namespace tile_detail;
  return square_transposed(wavefront::read(pair, (wavefront::lane() & 32) + 4 * row_of(true) + pair_of(true)));
}

}  // namespace ptx
}  // namespace hipify
#endif
