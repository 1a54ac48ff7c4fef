// The MFMA and WMMA instructions that support headers and benchmarks use. The layouts are tested
// against AMD's matrix instruction calculator.
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "emulator.h"

namespace {

// What retarget.py makes of an intrinsic's arguments.
struct Call {
  unsigned char result[64], arguments[7][64];

  template <class T>
  T get(int argument, int index = 0) const {
    T value;
    memcpy(&value, arguments[argument] + index * sizeof(T), sizeof(T));
    return value;
  }
};

enum class Type { f16, bf16, f32, f64, s8, u8 };

double read(const Call& call, int argument, int index, Type type) {
  if (type == Type::f64) return call.get<double>(argument, index);
  if (type == Type::f32) return call.get<float>(argument, index);
  if (type == Type::s8) return call.get<int8_t>(argument, index);
  if (type == Type::u8) return call.get<uint8_t>(argument, index);
  const uint16_t bits = call.get<uint16_t>(argument, index);
#ifdef ARCH_gfx90a  // MIOpen's page on the MI200 says that its MFMA flushes these.
  if (!(bits & (type == Type::f16 ? 0x7c00 : 0x7f80))) return bits >> 15 ? -0.0 : 0.0;
#endif
  return type == Type::f16 ? float(__builtin_bit_cast(_Float16, bits)) : __builtin_bit_cast(float, uint32_t(bits) << 16);
}

// Which lane holds an element, and where in its operand.
struct Place {
  int lane, index;
};

[[noreturn]] void fail(const char* what) {
  fprintf(stderr, "wavefront: error: %s\n", what);
  exit(EXIT_FAILURE);
}

// `a(lane, result, k)` and `b` say where the factors of a lane's result are.
template <class Sum, class PlaceInA, class PlaceInB>
void multiply(Call& own, int results, int depth, const int (&at)[3], Type first, Type second, PlaceInA a, PlaceInB b) {
  static Sum sums[LANES][16];
  const emu::Exchange& all = emu::meet(uintptr_t(&own));
  if (all.active != emu::existing_lanes()) fail("a matrix instruction overwrites the registers of inactive lanes");
  // The first lane works for all, while the others' arguments are still there.
  for (int lane = 0; emu::lane_id() == 0 && lane < LANES && all.value[lane]; ++lane) {
    const auto factor = [&](Place place, int argument, Type type) {
      const Call* holder = reinterpret_cast<const Call*>(all.value[place.lane]);
      if (!holder) fail("a matrix instruction reads a lane that the wavefront does not have");
      return read(*holder, argument, place.index, type);
    };
    for (int i = 0; i < results; ++i) {
      double sum = reinterpret_cast<const Call*>(all.value[lane])->get<Sum>(at[2], i);
      for (int k = 0; k < depth; ++k)
        sum = fma(factor(a(lane, i, k), at[0], first), factor(b(lane, i, k), at[1], second), sum);
      sums[lane][i] = __is_same(Sum, int32_t) ? Sum(int64_t(sum)) : Sum(sum);
    }
  }
  memcpy(own.result, sums[emu::lane_id()], results * sizeof(Sum));
}

// Sixteen products, one in each four lanes. CBSZ and ABID let a group of them share one's A.
template <class Sum>
void mfma_4x4(Call& call, int depth, Type type) {
  const int group = 4 << call.get<int>(3), source = call.get<int>(4);
  if (call.get<int>(5)) fail("BLGP is not emulated");
  multiply<Sum>(
      call, 4, depth, {0, 1, 2}, type, type,
      [=](int lane, int row, int k) { return Place{lane / group * group + 4 * source + row, k}; },
      [](int lane, int, int k) { return Place{lane, k}; });
}

// One square product. Each run of `size` lanes holds the next part of the depth.
template <class Sum, class Row>
void mfma_square(Call& call, int size, int depth, Type type, Row row) {
  if (call.get<int>(3) || call.get<int>(4) || call.get<int>(5)) fail("CBSZ, ABID and BLGP are not emulated");
  const int held = depth * size / 64;
  multiply<Sum>(
      call, size * size / 64, depth, {0, 1, 2}, type, type,
      [=](int lane, int i, int k) { return Place{k / held * size + row(lane / size, i), k % held}; },
      [=](int lane, int, int k) { return Place{k / held * size + lane % size, k % held}; });
}

template <class Sum>
void wmma(Call& call, const int (&at)[3], Type first, Type second) {
#if defined(ARCH_gfx1200) || defined(ARCH_gfx1201)
  const int run = first == Type::f16 || first == Type::bf16 ? 4 : 8;
  const auto place = [=](int line, int, int k) { return Place{k / run % 2 * 16 + line, k / run / 2 * run + k % run}; };
  const auto row = [](int lane, int i) { return lane / 16 * 8 + i; };
#else
  // Both halves must hold the same. Each reads the other's, so that a difference shows.
  const auto place = [](int line, int lane, int k) { return Place{(~lane & 16) + line, k}; };
  const auto row = [](int lane, int i) { return 2 * i + lane / 16; };
#endif
  multiply<Sum>(
      call, 8, 16, at, first, second, [=](int lane, int i, int k) { return place(row(lane, i), lane, k); },
      [=](int lane, int, int k) { return place(lane % 16, lane, k); });
}

}  // namespace

INTRINSIC("matrix.mfma.f32.4x4x4f16", void, Call& call) { mfma_4x4<float>(call, 4, Type::f16); }
INTRINSIC("matrix.mfma.f32.4x4x4bf16.1k", void, Call& call) { mfma_4x4<float>(call, 4, Type::bf16); }
INTRINSIC("matrix.mfma.f32.4x4x1f32", void, Call& call) { mfma_4x4<float>(call, 1, Type::f32); }
INTRINSIC("matrix.mfma.i32.4x4x4i8", void, Call& call) { mfma_4x4<int32_t>(call, 4, Type::s8); }
INTRINSIC("matrix.mfma.f32.16x16x16f16", void, Call& call) {
  mfma_square<float>(call, 16, 16, Type::f16, [](int run, int i) { return 4 * run + i; });
}
INTRINSIC("matrix.mfma.f32.32x32x8f16", void, Call& call) {
  mfma_square<float>(call, 32, 8, Type::f16, [](int run, int i) { return i / 4 * 8 + 4 * run + i % 4; });
}
INTRINSIC("matrix.mfma.f64.16x16x4f64", void, Call& call) {
  mfma_square<double>(call, 16, 4, Type::f64, [](int run, int i) { return 4 * i + run; });
}

INTRINSIC("matrix.wmma.f32.16x16x16.f16", void, Call& call) { wmma<float>(call, {0, 1, 2}, Type::f16, Type::f16); }
INTRINSIC("matrix.wmma.f32.16x16x16.bf16", void, Call& call) { wmma<float>(call, {0, 1, 2}, Type::bf16, Type::bf16); }
INTRINSIC("matrix.wmma.i32.16x16x16.iu8", void, Call& call) {
  if (call.get<uint8_t>(5) & 1) fail("WMMA's clamp is not emulated");
  const auto type = [&](int flag) { return call.get<uint8_t>(flag) & 1 ? Type::s8 : Type::u8; };
  wmma<int32_t>(call, {1, 3, 4}, type(0), type(2));
}
