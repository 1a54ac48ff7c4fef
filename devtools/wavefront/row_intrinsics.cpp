// AMDGPU intrinsics that move values within rows of 16 lanes, as `__syncthreads_count` does, and
// the hardware registers behind `__smid`.
#include <stdlib.h>

#include "emulator.h"

namespace {

// The lane that a DPP control reads, or -1 for none.
int dpp_source(int lane, int control) {
  const int row = lane & ~15, column = lane & 15, step = control & 15;
  if (control < 0x100) return (lane & ~3) | (control >> 2 * (lane & 3) & 3);
  switch (control >> 4) {
    case 0x10: return column + step < 16 ? lane + step : -1;
    case 0x11: return column >= step ? lane - step : -1;
    case 0x12: return row | ((column - step) & 15);
    case 0x15: return row | step;
    case 0x16: return lane ^ step;
  }
  switch (control) {
    case 0x130: return lane + 1 < LANES ? lane + 1 : -1;
    case 0x134: return (lane + 1) % LANES;
    case 0x138: return lane - 1;
    case 0x13c: return (lane + LANES - 1) % LANES;
    case 0x140: return lane ^ 15;
    case 0x141: return lane ^ 7;
    case 0x142: return row - 1;
    case 0x143: return lane >= 32 ? 31 : -1;
  }
  abort();
}

}  // namespace

INTRINSIC("update.dpp.i32", uint32_t, uint32_t old, uint32_t value, int control, int rows, int banks, uint8_t zero_if_none) {
  const emu::Exchange& all = emu::meet(value);
  const int lane = emu::lane_id(), source = dpp_source(lane, control);
  if (!(rows >> lane / 16 & banks >> lane / 4 % 4 & 1)) return old;
  return source >= 0 && all.active >> source & 1 ? all.value[source] : zero_if_none & 1 ? 0 : old;
}

// Reads from the other row of a pair. Each lane has four bits in `low` or `high` for the column.
INTRINSIC("permlanex16.i32", uint32_t, uint32_t old, uint32_t value, uint32_t low, uint32_t high, uint8_t,
          uint8_t zero_if_none) {
  const emu::Exchange& all = emu::meet(value);
  const int lane = emu::lane_id();
  const int source = ((lane & ~15) ^ 16) | ((uint64_t(high) << 32 | low) >> 4 * (lane & 15) & 15);
  return all.active >> source & 1 ? all.value[source] : zero_if_none & 1 ? 0 : old;
}

INTRINSIC("s.getreg", uint32_t, int) { return 0; }
