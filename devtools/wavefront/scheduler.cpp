// Blocks run one after another, and the wavefronts of a block take turns. Each thread is a fiber
// that gives way at the sites which sites.py has numbered. The lanes of a wavefront that are at its
// lowest site go on together, and the others wait, as they do under an execution mask.
#undef _FORTIFY_SOURCE  // Its longjmp refuses to change stacks.
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

#include "emulator.h"

extern "C" {
alignas(256) char emu_dynamic_shared[emu::kSharedBytes];
int emu_site;                    // Which cross-lane call or barrier the running lane is about to make.
extern const char emu_places[];  // One string for each site.
}

namespace emu {
namespace {

constexpr int kStart = 0, kDone = 1 << 30;
constexpr size_t kStackBytes = 1 << 18;
constexpr unsigned kMaxCalls = 2048;
constexpr unsigned kPatience = 1000;     // Rounds of a loop that see nothing new, before it is stuck.
constexpr unsigned kRoundsPerTurn = 64;  // Of loops that do see something new.
constexpr unsigned kWatchedLoops = 61;

enum class Stop { kMeeting, kBarrier, kBackEdge, kCountedBackEdge };

struct Fiber {
  // The sites of the calls that the lane is in, and then the one that it is at.
  unsigned depth;
  Stop stop;
  uint64_t value;
  unsigned barriers;  // How many it has reached.
  bool started;
  jmp_buf context;  // Unlike swapcontext, _longjmp makes no system call.
  int* path;

  int site() const { return path[depth]; }
};

// A round of a loop is idle if it read the same values at the same addresses as the round before.
struct Watch {
  int site;
  uint64_t seen_before, seen_in_round;
  unsigned idle_rounds;
};

struct Wave {
  Fiber *first, *end;
  bool done, at_barrier;
  unsigned barriers, rounds;
  int last_barrier, last_poll;
  uint64_t seen;  // The sum of the hashes of all that its lanes have polled.
  Watch loops[kWatchedLoops];
  const Watch* stuck_in;
  uint64_t stuck_lanes;
};

Fiber fibers[kMaxThreads];
int paths[kMaxThreads][kMaxCalls + 16];  // The odd size spreads them over the cache.
Wave waves[kMaxThreads / LANES];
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

void wait(int site, Stop stop = Stop::kMeeting) {
  Fiber& fiber = fibers[thread];
  fiber.path[fiber.depth] = site;
  fiber.stop = stop;
  if (!_setjmp(fiber.context)) _longjmp(scheduler, 1);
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

const char* place(int site) {
  const char* text = emu_places;
  while (site--) text += strlen(text) + 1;
  return text;
}

void start_error(const Wave& wave, uint64_t lanes) {
  fprintf(stderr, "wavefront: error: in block (%u, %u, %u), lanes 0x%llx of wavefront %d ", block_id.x, block_id.y,
          block_id.z, (unsigned long long)lanes, int(&wave - waves));
}

// Negative if the wavefront comes to `a` first.
int compare(const Fiber& a, const Fiber& b) {
  for (unsigned i = 0;; ++i) {
    if (a.path[i] != b.path[i]) return a.path[i] - b.path[i];
    if (i == a.depth || i == b.depth) return int(a.depth) - int(b.depth);
  }
}

// Fills `met` with the lanes that go next, and gives one of them.
const Fiber& gather(const Wave& wave) {
  const Fiber* leader = wave.first;
  uint64_t active = 0;
  for (const Fiber* lane = wave.first; lane < wave.end; ++lane) {
    const int order = compare(*lane, *leader);
    if (order < 0) leader = lane, active = 0;
    if (order <= 0) active |= 1ull << (lane - wave.first);
  }
  met.active = active;
  for (int i = 0; i < LANES; ++i) met.value[i] = active >> i & 1 ? wave.first[i].value : 0;
  return *leader;
}

// The hardware counts wavefronts, whichever lanes are active. That is right for lanes that never
// come to a barrier again, and wrong for those that wanted to meet the others from another one.
void arrive(Wave& wave, int site) {
  uint64_t late = 0;
  for (int i = 0; i < LANES; ++i)
    if (met.active >> i & 1 && wave.first[i].barriers++ != wave.barriers) late |= 1ull << i;
  if (late) {
    start_error(wave, late);
    fprintf(stderr, "come to the barrier in %s, after its other lanes have passed the one in %s\n", place(site),
            place(wave.last_barrier));
    exit(EXIT_FAILURE);
  }
  ++wave.barriers;
  wave.last_barrier = site;
  wave.at_barrier = true;
}

// At a loop's back edge. True if the wavefront should let the others run.
bool end_round(Wave& wave, int site, bool is_counted) {
  uint64_t repeating = 0;
  for (int i = 0; i < LANES; ++i) repeating |= met.value[i] << i;
  Watch& loop = wave.loops[site % kWatchedLoops];
  const uint64_t seen = wave.seen - loop.seen_before;
  const bool idle = loop.site == site && seen && seen == loop.seen_in_round && repeating == met.active;
  loop = {site, wave.seen, seen, idle && !is_counted ? loop.idle_rounds + 1 : 0};
  if (loop.idle_rounds >= kPatience) wave.stuck_in = &loop, wave.stuck_lanes = repeating;
  else if (wave.stuck_in == &loop) wave.stuck_in = nullptr;
  return idle || (seen && ++wave.rounds % kRoundsPerTurn == 0);
}

// Runs a wavefront until it is done, is at a barrier, or waits in a loop.
void take_turn(Wave& wave) {
  for (bool is_new = false;; is_new = true) {
    const Fiber& leader = gather(wave);
    if ((wave.done = leader.site() == kDone)) return;
    if (is_new && leader.stop == Stop::kBarrier) return arrive(wave, leader.site());
    const bool is_counted = leader.stop == Stop::kCountedBackEdge;
    if (is_new && (is_counted || leader.stop == Stop::kBackEdge) && end_round(wave, leader.site(), is_counted)) return;
    for (uint64_t lanes = met.active; lanes; lanes &= lanes - 1) resume(wave.first - fibers + __builtin_ctzll(lanes));
  }
}

[[noreturn]] void report_hang(const Wave* end) {
  for (const Wave* wave = waves; wave < end; ++wave) {
    if (wave->done || !wave->stuck_in) continue;
    uint64_t masked = 0;
    for (const Fiber* lane = wave->first; lane < wave->end; ++lane)
      if (lane->site() != kDone) masked |= 1ull << (lane - wave->first);
    masked &= ~wave->stuck_lanes;
    start_error(*wave, wave->stuck_lanes);
    fprintf(stderr, "wait for ever in %s", place(wave->last_poll));
    if (masked) fprintf(stderr, "; lanes 0x%llx cannot go on until that loop ends", (unsigned long long)masked);
    fputc('\n', stderr);
  }
  exit(EXIT_FAILURE);
}

void run_block(unsigned threads) {
  Wave* end = waves;
  for (unsigned i = 0; i < threads; i += LANES) *end++ = {fibers + i, fibers + (i + LANES < threads ? i + LANES : threads)};
  for (unsigned i = 0; i < threads; ++i) *(fibers[i].path = paths[i]) = kStart, fibers[i].barriers = 0;
  // A wavefront that was stuck gets time to see what the last of the others did.
  for (unsigned hopeless_turns = 0; hopeless_turns < kPatience;) {
    bool running = false, moving = false, all_done = true;
    for (Wave* wave = waves; wave < end; ++wave) {
      if (!wave->done && !wave->at_barrier) {
        take_turn(*wave);
        moving |= !wave->stuck_in;
      }
      running |= !wave->done && !wave->at_barrier;
      all_done &= wave->done;
    }
    if (all_done) return;
    if (!running)
      for (Wave* wave = waves; wave < end; ++wave) wave->at_barrier = false;
    hopeless_turns = moving ? 0 : hopeless_turns + 1;
  }
  report_hang(end);
}

}  // namespace

unsigned lane_id() { return thread % LANES; }

uint64_t existing_lanes() {
  const Wave& wave = waves[thread / LANES];
  return ~0ull >> (64 - (wave.end - wave.first));
}

const Exchange& meet(uint64_t value) {
  fibers[thread].value = value;
  wait(emu_site);
  return met;
}

void observe(uint64_t value) {
  const uint64_t mixed = (value + 1) * 0x9e3779b97f4a7c15;
  waves[thread / LANES].seen += (mixed ^ mixed >> 29) * (2 * thread + 1);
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
INTRINSIC("s.barrier", void) { wait(emu_site, Stop::kBarrier); }
INTRINSIC("s.barrier.signal", void, int) {}
INTRINSIC("s.barrier.wait", void, short) { wait(emu_site, Stop::kBarrier); }

// What sites.py inserts.
INTRINSIC("step", void, int site) { wait(site); }
INTRINSIC("poll", void, int site, const void* address, int bytes) {
  wait(site);
  uint64_t value = 0;
  memcpy(&value, address, bytes);
  observe(value * 0xff51afd7ed558ccd + uintptr_t(address));
  waves[thread / LANES].last_poll = site;
}
INTRINSIC("repeat", void, int site, uint8_t condition, uint8_t repeats_on, uint8_t is_counted) {
  fibers[thread].value = ~(condition ^ repeats_on) & 1;
  wait(site, is_counted & 1 ? Stop::kCountedBackEdge : Stop::kBackEdge);
}
INTRINSIC("call", void, int site) {
  Fiber& fiber = fibers[thread];
  fiber.path[fiber.depth] = site;
  if (++fiber.depth == kMaxCalls) fputs("wavefront: error: calls are nested too deeply\n", stderr), exit(EXIT_FAILURE);
}
INTRINSIC("return", void) { --fibers[thread].depth; }

}  // namespace emu
