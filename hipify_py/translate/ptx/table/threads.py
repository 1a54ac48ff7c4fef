"""Instructions and special registers that concern other threads, or where a thread runs."""

from typing import NamedTuple

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.memory import SCOPE

WARP_HEADER = "ptx_warp.h"
_FENCES = {
    "cta": "__threadfence_block",
    "cluster": "__threadfence",
    "gpu": "__threadfence",
    "gl": "__threadfence",
    "sys": "__threadfence_system",
}

# fmt: off
# Without a thread count, a barrier of any number is for the whole block.
SYNCHRONISATION = (
    Form("bar|barrier cta? sync aligned?", "u32", "__syncthreads()"),
    Form("bar|barrier cta? red popc aligned? u32", "T = u32 pred", "__syncthreads_count({b})"),
    Form("bar|barrier cta? red op=and|or aligned? pred", "T = u32 T", "__syncthreads_{op}({b})"),
    Form("membar scope=cta|gl|sys", "", "{scope}()", "", _FENCES),
    Form(f"fence sc|acq_rel|acquire|release? scope={SCOPE}", "", "{scope}()", "", _FENCES),
    Form("nanosleep u32", "T", "__builtin_amdgcn_s_sleep(1)"),
    Form("griddepcontrol launch_dependents|wait", "", ""),
    Form("trap", "", "__builtin_trap()"),
    Form("brkpt", "", "__builtin_debugtrap()"),
)

_MODES = "mode=up|down|bfly|idx"
_SHUFFLES = {"up": "kUp", "down": "kDown", "bfly": "kButterfly", "idx": "kIndex"}
_IN_RANGE = "ptx::source_lane(ptx::Shuffle::{mode}, {b}, {c}) >= 0"
WARPS = (
    Form(f"shfl sync {_MODES} b32", "T|pred = T T T T",
         "ptx::shuffle(ptx::Shuffle::{mode}, {a}, {b}, {c}, {d})",
         WARP_HEADER, _SHUFFLES, _IN_RANGE),
    Form(f"shfl {_MODES} b32", "T|pred = T T T",
         "ptx::shuffle(ptx::Shuffle::{mode}, {a}, {b}, {c}, 0xffffffff)",
         WARP_HEADER, _SHUFFLES, _IN_RANGE),
    Form("vote sync op=all|any|uni pred", "T = T b32", "hipify::{op}_sync({b}, {a})", WARP_HEADER),
    Form("vote op=all|any|uni pred", "T = T", "hipify::{op}_sync(0xffffffff, {a})", WARP_HEADER),
    Form("vote sync ballot b32", "T = pred T", "hipify::ballot_sync({b}, {a})", WARP_HEADER),
    Form("vote ballot b32", "T = pred", "hipify::ballot_sync(0xffffffff, {a})", WARP_HEADER),
    Form("activemask b32", "T =", "hipify::activemask()", WARP_HEADER),
    Form("bar warp sync", "b32", "hipify::syncwarp({a})", WARP_HEADER),
    Form("match any sync b32|b64", "b32 = T b32", "hipify::match_any_sync({b}, {A})", WARP_HEADER),
    Form("match all sync b32|b64", "b32|pred = T b32", "ptx::match_all<{T}>({a}, {b})", WARP_HEADER,
         second="ptx::match_all<{T}>({a}, {b}) != 0"),
    Form("redux sync op=add|min|max u32|s32", "T = T b32",
         "hipify::reduce_{op}_sync({b}, {A})", WARP_HEADER),
    Form("redux sync op=and|or|xor b32", "T = T T",
         "hipify::reduce_{op}_sync({b}, {A})", WARP_HEADER),
)
# fmt: on


class SpecialRegister(NamedTuple):
    code: str
    header: str = ""
    caveat: str = ""
    bits: int = 32


_TIMER = (
    "becomes `wall_clock64()` times 10, which is nanoseconds only where that clock runs at "
    "100 MHz. Check hipDeviceAttributeWallClockRate if the unit matters."
)
_GRID = {"tid": "threadIdx", "ntid": "blockDim", "ctaid": "blockIdx", "nctaid": "gridDim"}
SPECIAL_REGISTERS = {
    **{
        f"%{name}.{axis}": SpecialRegister(f"{variable}.{axis}")
        for name, variable in _GRID.items()
        for axis in "xyz"
    },
    "%laneid": SpecialRegister("hipify::lane_id()", WARP_HEADER),
    **{
        f"%lanemask_{relation}": SpecialRegister(f"ptx::lanemask_{relation}()", WARP_HEADER)
        for relation in ("eq", "lt", "le", "gt", "ge")
    },
    "%warpid": SpecialRegister(
        "(ptx::thread_in_block() / 32)",
        "ptx.h",
        "becomes the warp's number in its block, where NVIDIA gives its slot in the "
        "multiprocessor. Do not use it to tell warps of different blocks apart.",
    ),
    "%smid": SpecialRegister(
        "__smid()",
        "",
        "becomes `__smid()`, whose values have gaps and can exceed the number of compute units. "
        "Check any array that it indexes.",
    ),
    "%clock": SpecialRegister("uint32_t(clock64())"),
    "%clock_hi": SpecialRegister("uint32_t(clock64() >> 32)"),
    "%clock64": SpecialRegister("clock64()", bits=64),
    "%globaltimer": SpecialRegister("(wall_clock64() * 10)", "", _TIMER, 64),
    "%globaltimer_lo": SpecialRegister("uint32_t(wall_clock64() * 10)", "", _TIMER),
    "%globaltimer_hi": SpecialRegister("uint32_t(wall_clock64() * 10 >> 32)", "", _TIMER),
}
