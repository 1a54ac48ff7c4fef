// AMDGPU intrinsics that move values within rows of 16 lanes or groups of 32, and the hardware
// registers behind `__smid`. The DPP controls are those of LLVM's `DppCtrl`.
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

// After the pseudocode of DS_SWIZZLE_B32 in AMD's ISA guides, without its FFT mode.
INTRINSIC("ds.swizzle", uint32_t, uint32_t value, int offset) {
  const int lane = emu::lane_id(), low = offset & 31, middle = offset >> 5 & 31, high = offset >> 10 & 31;
  int source = ((lane & low) | middle) ^ high;
  if (offset >= 0xe000) abort();
  if (offset >= 0xc000) source = (lane & low) | ((lane + (high & 1 ? -middle : middle)) & ~low);
  else if (offset >= 0x8000) source = (lane & ~3) | (offset >> 2 * (lane & 3) & 3);
  return emu::meet(value).value[(lane & 32) | (source & 31)];
}

INTRINSIC("s.getreg", uint32_t, int) { return 0; }
