// Blocks run one after another. Each thread is a fiber that yields at a cross-lane operation or a
// barrier.
#undef _FORTIFY_SOURCE  // Its longjmp refuses to change stacks.
#include <setjmp.h>
#include <stdlib.h>
#include <ucontext.h>

#include "emulator.h"

extern "C" {
alignas(256) char emu_dynamic_shared[emu::kSharedBytes];
int emu_site;  // Which cross-lane call the running lane is about to make.
}

namespace emu {
namespace {

constexpr int kRunnable = 0, kAtBarrier = 1 << 30, kDone = kAtBarrier + 1;
constexpr size_t kStackBytes = 1 << 18;

struct Fiber {
  jmp_buf context;  // Unlike swapcontext, _longjmp makes no system call.
  bool started;
  int waiting;  // kRunnable, a call site, kAtBarrier or kDone.
  uint64_t value;
};

Fiber fibers[kMaxThreads];
jmp_buf scheduler;
Exchange met;
unsigned thread;
Size block_id, block_size;
void (*kernel)(void**);
void** kernel_arguments;

// The hidden kernel arguments and the dispatch packet, laid out as the device library reads them.
struct {
  Size blocks;
  uint16_t block[3], remainder[3];
  char rest[232];
} implicit_arguments;
struct {
  uint16_t header, dimensions, block[3], reserved;
  Size threads;
  char rest[40];
} dispatch_packet;

void wait(int where) {
  fibers[thread].waiting = where;
  if (!_setjmp(fibers[thread].context)) _longjmp(scheduler, 1);
}

void fiber_main() {
  for (;;) {
    kernel(kernel_arguments);
    wait(kDone);
  }
}

void resume(unsigned index) {
  Fiber& fiber = fibers[thread = index];
  if (_setjmp(scheduler)) return;
  if (fiber.started) _longjmp(fiber.context, 1);
  fiber.started = true;
  ucontext_t start;
  getcontext(&start);
  start.uc_stack.ss_sp = malloc(kStackBytes);
  start.uc_stack.ss_size = kStackBytes;
  start.uc_link = nullptr;
  makecontext(&start, fiber_main, 0);
  setcontext(&start);
}

// Runs one wavefront until each of its lanes is at a barrier or done.
void run_wave(unsigned first, unsigned end) {
  for (;;) {
    int site = kAtBarrier;
    for (unsigned i = first; i < end; ++i)
      if (fibers[i].waiting < site) site = fibers[i].waiting;
    if (site == kAtBarrier) return;
    met = {};
    for (unsigned i = first; i < end; ++i) {
      if (fibers[i].waiting != site) continue;
      met.active |= 1ull << (i - first);
      met.value[i - first] = fibers[i].value;
    }
    for (unsigned i = first; i < end; ++i)
      if (met.active >> (i - first) & 1) resume(i);
  }
}

void run_block(unsigned threads) {
  for (unsigned i = 0; i < threads; ++i) fibers[i].waiting = kRunnable;
  for (bool running = true; running;) {
    for (unsigned i = 0; i < threads; i += LANES) run_wave(i, i + LANES < threads ? i + LANES : threads);
    running = false;
    for (unsigned i = 0; i < threads; ++i) {
      if (fibers[i].waiting != kAtBarrier) continue;
      fibers[i].waiting = kRunnable;
      running = true;
    }
  }
}

}  // namespace

unsigned lane_id() { return thread % LANES; }

const Exchange& meet(uint64_t value) {
  fibers[thread].value = value;
  wait(emu_site);
  return met;
}

void run_grid(void (*entry)(void**), void** arguments, Size grid, Size block) {
  const uint16_t x = block.x, y = block.y, z = block.z;
  implicit_arguments = {grid, {x, y, z}};
  dispatch_packet = {0, 3, {x, y, z}, 0, {grid.x * x, grid.y * y, grid.z * z}};
  kernel = entry;
  kernel_arguments = arguments;
  block_size = block;
  for (block_id.z = 0; block_id.z < grid.z; ++block_id.z)
    for (block_id.y = 0; block_id.y < grid.y; ++block_id.y)
      for (block_id.x = 0; block_id.x < grid.x; ++block_id.x) run_block(x * y * z);
}

INTRINSIC("workitem.id.x", int) { return thread % block_size.x; }
INTRINSIC("workitem.id.y", int) { return thread / block_size.x % block_size.y; }
INTRINSIC("workitem.id.z", int) { return thread / block_size.x / block_size.y; }
INTRINSIC("workgroup.id.x", int) { return block_id.x; }
INTRINSIC("workgroup.id.y", int) { return block_id.y; }
INTRINSIC("workgroup.id.z", int) { return block_id.z; }
INTRINSIC("implicitarg.ptr", void*) { return &implicit_arguments; }
INTRINSIC("dispatch.ptr", void*) { return &dispatch_packet; }
INTRINSIC("s.barrier", void) { wait(kAtBarrier); }
INTRINSIC("s.barrier.signal", void, int) {}
INTRINSIC("s.barrier.wait", void, short) { wait(kAtBarrier); }

}  // namespace emu
