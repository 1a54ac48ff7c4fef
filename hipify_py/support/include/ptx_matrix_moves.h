// PTX's `ldmatrix`, `stmatrix` and `movmatrix`, on 8 x 8 tiles of 16-bit elements. Lane 8i + r gives
// the address of row r of tile i, and the four lanes of quad r hold that row.
#pragma once

#include "ptx_memory.h"

#ifdef __HIP__
#include "wavefront.h"

namespace hipify {
namespace ptx {
namespace tile_detail {

typedef uint32_t Pair __attribute__((may_alias));

// The caller's pair of a tile. For a transposed one, the lanes of two neighbouring quads take the
// two rows of a 2 x 2 square.
HIPIFY_PTX_FUNCTION unsigned row_of(bool transposed) {
  const unsigned lane = wavefront::lane();
  return transposed ? lane % 4 * 2 + lane / 4 % 2 : lane / 4 % 8;
}
HIPIFY_PTX_FUNCTION unsigned pair_of(bool transposed) { return wavefront::lane() / (transposed ? 8 : 1) % 4; }

HIPIFY_PTX_FUNCTION Pair& pair_in(Address row, int tile, bool transposed) {
  const unsigned holder = (wavefront::lane() & 32) + row_of(transposed) + 8 * tile;
  const uint32_t start = wavefront::read(uint32_t(cvta_generic_to_shared(row.pointer)), holder);
  return *in_shared(start + 4 * pair_of(transposed)).as<Pair>();
}

HIPIFY_PTX_FUNCTION uint32_t square_transposed(uint32_t own) {
  const unsigned lane = wavefront::lane();
  return __builtin_amdgcn_perm(wavefront::read(own, lane ^ 4), own, lane & 4 ? 0x03020706 : 0x05040100);
}

}  // namespace tile_detail

template <int kTiles>
HIPIFY_PTX_FUNCTION Vector<uint32_t, kTiles> load_tiles(Address row, Flags flags = 0) {
  Vector<uint32_t, kTiles> pairs;
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles; ++i) pairs.elements[i] = tile_detail::pair_in(row, i, flags & kTransposed);
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles && flags & kTransposed; ++i) pairs.elements[i] = tile_detail::square_transposed(pairs[i]);
  return pairs;
}

template <int kTiles>
HIPIFY_PTX_FUNCTION void store_tiles(Address row, Vector<uint32_t, kTiles> pairs, Flags flags = 0) {
  wavefront::sync();
#pragma unroll
  for (int i = 0; i < kTiles; ++i) {
    const uint32_t pair = flags & kTransposed ? tile_detail::square_transposed(pairs[i]) : pairs[i];
    tile_detail::pair_in(row, i, flags & kTransposed) = pair;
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
