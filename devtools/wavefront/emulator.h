// What the runtime's files share. Every .cpp file in this folder is compiled with LANES and
// SHARED_KIB defined, and linked into each program.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Defines llvm.amdgcn.NAME, as in INTRINSIC("rcp.f32", float, float x) { return 1 / x; }
// Take an i1 as a uint8_t, and look only at its lowest bit.
#define INTRINSIC(name, result, ...) INTRINSIC_AS(INTRINSIC_ID(__COUNTER__), name, result, __VA_ARGS__)
#define INTRINSIC_AS(id, name, result, ...)            \
  extern "C" result id(__VA_ARGS__) asm("emu." name); \
  extern "C" result id(__VA_ARGS__)
#define INTRINSIC_ID(number) INTRINSIC_JOIN(number)
#define INTRINSIC_JOIN(number) intrinsic_##number

namespace emu {

constexpr unsigned kMaxThreads = 1024;
constexpr size_t kSharedBytes = SHARED_KIB * 1024;

struct Size {
  uint32_t x, y, z;
};

// What the lanes that met at one call handed in. An inactive lane's value is 0.
struct Exchange {
  uint64_t active, value[LANES];
};

unsigned lane_id();

// The lanes that the running wavefront has. The last of a block can have fewer than LANES.
uint64_t existing_lanes();

// Waits for the other lanes that are at this call. An intrinsic that uses it must be listed in
// sites.py. The result lasts until the lane next waits.
const Exchange& meet(uint64_t value);

// Tells the scheduler that the lane has seen something new, as in a clock, and so is not stuck.
void observe(uint64_t value);

void run_grid(void (*kernel)(void**), void** arguments, Size grid, Size block);

}  // namespace emu
