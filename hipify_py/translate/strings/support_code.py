"""Support headers as one block of text, for source that cannot include them."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from hipify_py import support
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.embedding import embed_texts

MACROS, UTILITY = "nvrtc_macros.h", "nvrtc_utility.h"  # What NVRTC has built in.
BUILT_IN = ("hip/hip_runtime.h", "hip/hip_runtime_api.h", "hip/hip_fp16.h")  # What hipRTC has.
BLOCK = regex(r"// hipify-py: off \(support code: ([\w./ ]*)\)\n(?s:.*?)// hipify-py: on\n")

_FOLDER = Path(support.__file__).with_name("rtc")
LIBRARY = "library.h"
# Standard headers that a kernel can do without there, given our stand-ins and hipRTC's built-ins.
REPLACED = (
    *("type_traits", "stdint.h", "cstdint", "stddef.h", "cstddef", "utility"),
    *("math.h", "assert.h", "string.h", "stdio.h"),
)
_OWN = (MACROS, UTILITY, LIBRARY)
_INCLUDE = regex(r"^[ \t]*#[ \t]*include <([^>]+)>.*\n", re.MULTILINE)
_STANDARD_NAME = regex(
    r"(?<![\w:])(?<!#undef )(?<!HIPIFY_M\()(?:(?:::)?std::(\w+)|(u?int(?:\d+|ptr)_t)\b)"
)
_FOR_NVIDIA = ("cuda", "cooperative_groups", "mma.h", "cub/", "cutlass/", "nvtx")


def outside_rtc(include: str) -> str:
    return f"#ifndef __HIPCC_RTC__\n{include}\n#endif\n"


def block(names: Collection[str], macros: Collection[str] | None, *, for_rtc: bool) -> str:
    """`macros` are those that may be defined ahead of the block, or None for any."""
    own = sorted(name for name in names if name in _OWN)
    headers = sorted(set(names).difference(own))
    texts = {
        name: _compact(support.guarded(name, macros)) for name in support.with_includes(headers)
    }
    text = embed_texts(headers, texts)
    if for_rtc and all(header.startswith("hip") for header in headers_needed(names)):
        text = with_stand_ins(_guard_includes(text, (*BUILT_IN, *REPLACED)))
    elif for_rtc:
        text = _guard_includes(text, BUILT_IN)
    own += [LIBRARY] * ("hipify_std" in text and LIBRARY not in own)
    text = "".join(map(_own, own)) + text
    return f"// hipify-py: off (support code: {' '.join(sorted(names))})\n{text}// hipify-py: on\n"


def headers_needed(names: Iterable[str]) -> set[str]:
    """The headers that this support code includes even under hipRTC."""
    headers = support.with_includes(name for name in names if name not in _OWN)
    texts = [_compact(support.text_of(name)) for name in headers]
    included = {header for text in texts for header in _INCLUDE.findall(text)}
    used = {match[1] for text in texts for match in _STANDARD_NAME.finditer(text) if match[1]}
    needed = {h for h in included - {*BUILT_IN, *REPLACED} if not h.startswith(_FOR_NVIDIA)}
    extends_library = any(re.search(r"^namespace std\b", text, re.MULTILINE) for text in texts)
    return needed | ({"utility"} if extends_library or used - _library_names() else set())


def _guard_includes(text: str, headers: Collection[str]) -> str:
    return _INCLUDE.sub(lambda m: outside_rtc(m[0].strip()) if m[1] in headers else m[0], text)


def with_stand_ins(code: str) -> str:
    """With our own few names in place of the standard library's."""
    return _STANDARD_NAME.sub(_stand_in, code)


def _stand_in(use: re.Match[str]) -> str:
    name = use[1] or use[2]
    return f"hipify_std::{name}" if name in _library_names() else use[0]


@cache
def _library_names() -> frozenset[str]:
    return frozenset(re.findall(r"(?:using|struct) (\w+)", _own(LIBRARY)))


@cache
def _own(name: str) -> str:
    return _compact((_FOLDER / name).read_text("utf-8"))


def _compact(text: str) -> str:
    """Without comments and blank lines."""
    for start, end in reversed(Source(text, "").comments):
        text = text[:start] + text[end:]
    return "".join(f"{line.rstrip()}\n" for line in text.splitlines() if line.strip())
