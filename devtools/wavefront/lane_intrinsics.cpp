// AMDGPU intrinsics that concern the lanes of a wavefront, and its clocks.
#include "emulator.h"

using emu::lane_id;
using emu::meet;

namespace {

uint64_t lower_lanes() { return (1ull << lane_id()) - 1; }

uint64_t ballot(bool vote) {
  const emu::Exchange& all = meet(vote);
  uint64_t votes = 0;
  for (int i = 0; i < LANES; ++i) votes |= all.value[i] << i;
  return votes;
}

uint64_t first_lane(uint64_t value) {
  const emu::Exchange& all = meet(value);
  return all.value[__builtin_ctzll(all.active)];
}

uint64_t tick() {
  static uint64_t now;
  emu::observe(now);
  return now += 100;
}

}  // namespace

INTRINSIC("wavefrontsize", int) { return LANES; }
INTRINSIC("mbcnt.lo", int, uint32_t mask, int sum) { return sum + __builtin_popcountll(mask & lower_lanes()); }
INTRINSIC("mbcnt.hi", int, uint32_t mask, int sum) { return sum + __builtin_popcountll(mask & lower_lanes() >> 32); }
INTRINSIC("wave.barrier", void) { meet(0); }
INTRINSIC("ballot.i64", uint64_t, uint8_t vote) { return ballot(vote & 1); }
INTRINSIC("ballot.i32", uint32_t, uint8_t vote) { return ballot(vote & 1); }
INTRINSIC("ds.bpermute", uint32_t, uint32_t byte, uint32_t value) { return meet(value).value[byte / 4 % LANES]; }

// The optimiser moves a readlane past conversions, so it comes in any type. The host passes
// integers and pointers in one kind of register, and floats and short vectors in another.
#define READLANE(type, Register)                                                  \
  INTRINSIC("readlane." type, Register, Register value, uint32_t lane) {          \
    const emu::Exchange& all = meet(__builtin_bit_cast(uint64_t, value));         \
    return __builtin_bit_cast(Register, all.value[lane % LANES]);                 \
  }
READLANE("i1", uint64_t) READLANE("i16", uint64_t) READLANE("i32", uint64_t) READLANE("i64", uint64_t)
READLANE("p0", uint64_t) READLANE("p1", uint64_t) READLANE("p3", uint64_t)
READLANE("f16", double) READLANE("bf16", double) READLANE("f32", double) READLANE("f64", double)
READLANE("v2i16", double) READLANE("v2f16", double) READLANE("v2bf16", double)

INTRINSIC("readfirstlane.i32", uint32_t, uint32_t value) { return first_lane(value); }
INTRINSIC("readfirstlane.i64", uint64_t, uint64_t value) { return first_lane(value); }

// Each lane sends its value; of several senders to one lane, the highest wins.
INTRINSIC("ds.permute", uint32_t, uint32_t byte, uint32_t value) {
  const emu::Exchange& all = meet(uint64_t(byte / 4 % LANES) << 32 | value);
  for (int i = LANES - 1; i >= 0; --i)
    if ((all.active >> i & 1) && all.value[i] >> 32 == lane_id()) return all.value[i];
  return 0;
}

INTRINSIC("unreachable", void) {}  // Marks where the structurizer made an exit of a dead end.
INTRINSIC("s.sleep", void, int) {}
INTRINSIC("s.waitcnt", void, int) {}
INTRINSIC("sched.barrier", void, int) {}
INTRINSIC("s.memtime", uint64_t) { return tick(); }
INTRINSIC("s.memrealtime", uint64_t) { return tick(); }
INTRINSIC("readsteadycounter", uint64_t) { return tick(); }
INTRINSIC("s.sendmsg.rtn.i64", uint64_t, int) { return tick(); }  // How gfx11 reads the real time.
