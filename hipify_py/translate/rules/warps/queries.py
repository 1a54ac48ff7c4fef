"""The host's questions about the warp size. Kernels count in warps of 32, so the host must too."""

import re
from collections.abc import Iterator

from hipify_py.semantics.operands import owner_of_member
from hipify_py.semantics.types import types_of
from hipify_py.semantics.warps import has_warp_size_member, keeps_hardware_width
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace

_ATTRIBUTES = frozenset({"cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"})
_GETTERS = frozenset({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"})
_STORED_TO = regex(r"\s*(?:(?:[-+*/%&|^]|<<|>>)?=(?!=)|\+\+|--|\()")

_GIVES_32 = (
    "This asks for the warp size, and now gets 32, which is what translated kernels count in; "
    "an AMD wavefront may have 64 lanes. If the hardware's width was meant, ask for it under "
    "`#ifdef __HIP_PLATFORM_AMD__`; if the kernels handle both widths, use `--warp native`."
)
_GIVES_64 = (
    "This asks for the warp size, and may get 64 on AMD, while translated kernels count in warps "
    "of 32. Use 32 wherever the answer sizes a launch or a buffer."
)


def translate_warp_queries(unit: Unit) -> Iterator[Result]:
    uses = unit.find(_ATTRIBUTES | {"warpSize"})
    if not uses or keeps_hardware_width(unit):
        return
    for word in uses:
        if word.name in _ATTRIBUTES:
            yield from _outcome(unit, word, _attribute_query(unit, word))
    yield from _member_queries(unit, [word for word in uses if word.name == "warpSize"])


def _outcome(unit: Unit, word: Word, edit: Edit | None) -> Iterator[Result]:
    if edit and not unit.source.path.endswith(".c"):
        yield edit
        yield Need(word.start, "warp_query.h", support=True)
        yield Report(word.start, "warning", "warp-size", _GIVES_32)
    else:
        yield Report(word.start, "warning", "warp-size", _GIVES_64)


def _attribute_query(unit: Unit, attribute: Word) -> Edit | None:
    for getter in unit.find(_GETTERS):
        call = unit.source.brackets.call_after(getter.end)
        if call and len(call.arguments) == 3 and call.arguments[1] == attribute[:2]:
            before = Span(getter.end, attribute.start)
            after = Span(call.arguments[2].start, call.close + 1)
            return replace((getter.start, after.end), "hipify::get_warp_size", before, after)
    return None


def _member_queries(unit: Unit, words: list[Word]) -> Iterator[Result]:
    """`warp_size_of` is right for any struct, so only the project's own are worth leaving out."""
    source = unit.source
    read = (word for word in words if not _STORED_TO.match(source.code, word.end))
    owners = {word: owner for word in read if (owner := owner_of_member(source, word))}
    types = types_of(unit, owners.values()) if owners and has_warp_size_member(unit) else {}
    for word, owner in owners.items():
        if owner in types and types[owner].name != "cudaDeviceProp":
            continue
        if _has_address_taken(source, owner.start):
            yield from _outcome(unit, word, None)
        else:
            star = "*" if token_before(source, word.start).name == "->" else ""
            edit = replace((owner.start, word.end), f"hipify::warp_size_of({star}", owner, ")")
            yield from _outcome(unit, word, edit)


def _has_address_taken(source: Source, start: int) -> bool:
    sign = token_before(source, start)
    return sign.name == "&" and not re.search(r"[\w\]]\Z", token_before(source, sign.start).name)
