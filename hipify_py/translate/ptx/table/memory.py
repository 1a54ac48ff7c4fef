"""Instructions that take addresses. Hints with no counterpart on AMD are accepted and ignored."""

from hipify_py.translate.ptx.forms import Form
from hipify_py.translate.ptx.table.floating import HALVES
from hipify_py.translate.ptx.table.integer import ANY

SHARED = "shared|shared::cta"
SCOPE = "cta|cluster|gpu|sys"
CACHE_POLICY = "L2::cache_hint"  # Adds a last operand, which is ignored.
_MEMORY = "ptx_memory.h"
_L1 = "L1::evict_normal|L1::evict_unchanged|L1::evict_first|L1::evict_last|L1::no_allocate?"
_PREFETCH = "L2::64B|L2::128B|L2::256B?"
_DATA = f"{CACHE_POLICY}? v2|v4? b8|u8|s8|{ANY}"
_LOAD = (
    f"ld weak|volatile|relaxed|acquire? {SCOPE}? global|const|{SHARED}? ca|cg|cs|lu|cv? nc? "
    f"{_L1} {_PREFETCH}"
)
_STORE = f"st weak|volatile|relaxed|release? {SCOPE}? global|{SHARED}? wb|cg|cs|wt? {_L1}"
_COPY = f"cp async ca|cg {SHARED} global {CACHE_POLICY}? {_PREFETCH}"
_EVICTION = "L2::evict_last|L2::evict_normal|L2::evict_first|L2::evict_unchanged"
_POLICY = f"createpolicy fractional {_EVICTION} L2::evict_first|L2::evict_unchanged? b64"

# fmt: off
ACCESSES = (
    Form(f"{_LOAD} {_DATA}", "T*v = addr", "ptx::load<{result}>({a}{flags})", _MEMORY),
    Form(f"ldu global? v2|v4? b8|u8|s8|{ANY}", "T*v = addr", "ptx::load<{result}>({a})", _MEMORY),
    Form(f"{_STORE} {_DATA}", "addr T*v", "ptx::store({a}, {typed_b}{flags})", _MEMORY),
    Form(f"cvta to {SHARED} u64", "T = T", "{T}(uint32_t({a}))"),
    Form(f"cvta {SHARED} u64", "T = T", "{T}(hipify::cvta_shared_to_generic({a}))",
         "shared_address.h"),
    Form("cvta to? global|const u64", "T = T", "{a}"),
    Form(_COPY, "shared_addr addr u32", "ptx::copy_now({a}, {b}, {c})", _MEMORY),
    Form(_COPY, "shared_addr addr u32 u32", "ptx::copy_now({a}, {b}, {c}, {d})", _MEMORY),
    Form(_COPY, "shared_addr addr u32 pred", "ptx::copy_now({a}, {b}, {c}, {D} ? 0 : 16)", _MEMORY),
    Form("cp async commit_group|wait_all", "", ""),
    Form("cp async wait_group", "u32", ""),
    Form("prefetch|prefetchu global? L1|L2|L2::evict_last|L2::evict_normal", "addr", ""),
    Form(_POLICY, "T =", "0"),
    Form(_POLICY, "T = f32", "0"),
)

_TORN = dict.fromkeys(
    ("relaxed", "acquire", "release"),
    "This access is atomic for all 128 bits on NVIDIA, and on AMD only for each half. If a flag "
    "in one half guards the other, store and load the two separately.",
)
WIDE = (
    Form("mov b128", "T = T", "{a}"),
    Form("mov b128", "T = T/2", "ptx::bit_cast<{T}>({a})", "ptx.h"),
    Form("mov b128", "T/2 = T", "ptx::bit_cast<{result}>({A})", "ptx.h"),
    Form(f"{_LOAD} {CACHE_POLICY}? b128", "T = addr", "ptx::load<{T}>({a}{flags})", _MEMORY,
         caveats=_TORN),
    Form(f"{_STORE} {CACHE_POLICY}? b128", "addr T", "ptx::store({a}, {typed_b}{flags})", _MEMORY,
         caveats=_TORN),
)


def _atomic(operation: str, code: str, header: str = _MEMORY) -> tuple[Form, Form]:
    """`atom`, and `red`, which is the same without the result."""
    rest = f"{SCOPE}? global|{SHARED}? {CACHE_POLICY}? {operation}"
    return (
        Form(f"atom relaxed|acquire|release|acq_rel? {rest}", "T = addr T", code, header),
        Form(f"red relaxed|release? {rest}", "addr T", code, header),
    )


_ATOM = "ptx::atom_{op}<{T}>({a}, {b}{flags})"
_SWAP = f"atom relaxed|acquire|release|acq_rel? {SCOPE}? global|{SHARED}?"
ATOMICS = (
    *_atomic("op=add u32|s32|u64|f32|f64", _ATOM),
    *_atomic(f"add noftz {HALVES}", "ptx::atom_add_halves<{T}>({a}, {b}{flags})",
             "ptx_half_atomics.h"),
    *_atomic("op=min|max u32|s32|u64|s64", _ATOM),
    *_atomic("op=inc|dec u32", _ATOM),
    *_atomic("op=and|or|xor b32|b64", _ATOM),
    Form(f"{_SWAP} {CACHE_POLICY}? op=exch b32|b64", "T = addr T", _ATOM, _MEMORY),
    Form(f"{_SWAP} cas b16|b32|b64", "T = addr T T",
         "ptx::atom_cas<{T}>({a}, {b}, {c}{flags})", _MEMORY),
)
