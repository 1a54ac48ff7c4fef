"""Which names of CUDA's headers belong to its API."""

from __future__ import annotations

import re

from devtools.tablegen.declarations import Declaration

_BRANDED = re.compile(
    r"cu[A-Z]|cu(?:da|blas|dnn|rand|fft|sparse|solver)|CU|PFN_cu|make_cu|nvrtc|NVRTC|nvtx|NVTX"
    r"|nccl|NCCL|pnccl|(?:__)?nv_(?:bf|fp)|__NV_(?:E\dM|SAT|NOSAT)|__nv_(?:cvt|sat)"
    r"|libraryPropertyType|libFormat|LIB_FORMAT_|NVFFT_|mtgp32_\w+_t$|cuuint"
    r"|(?:bsr|csr|prune|gesvdj|syevj)\w*Info(?:Host)?_t$"
)
# Plain words such as `umin` or `ballot` are left out, as users name their own things so.
_INTRINSIC = re.compile(r"__|atomic[A-Z]|h2?tanh|make_|\w+4_(?:16|32)a$")
_INTERNAL = re.compile(
    r"internal|^__cuda|^__u128|_simpl_|^__nv_(?:atomic_|i?tex|isurf)|^__(?:finite|isinf|isnan|signbit)l$"
)
_GUARD = re.compile(r".*_H(?:PP)?_*$")
# Macros that the headers use to declare their own functions.
_PLUMBING = re.compile(r"\w*API$|\w*(?:DEPRECATED|DECLSPEC|_INLINE|_CDECL|_HAS_BEEN_)")


def is_public(declaration: Declaration, library: str) -> bool:
    name = declaration.name
    is_macro = declaration.macro is not None and declaration.kind == "constant"
    if is_macro and (not declaration.macro or _GUARD.match(name) or _PLUMBING.match(name)):
        return False
    if _BRANDED.match(name):
        return True
    is_device_code = library == "device" and declaration.kind != "constant"
    return is_device_code and bool(_INTRINSIC.match(name)) and not _INTERNAL.search(name)
