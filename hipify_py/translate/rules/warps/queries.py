"""The host's questions about the warp size. Kernels count in warps of 32, so the host must too."""

import re
from collections.abc import Iterator

from hipify_py.semantics.warps import has_warp_size_member, keeps_hardware_width
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace

_ATTRIBUTES = frozenset({"cudaDevAttrWarpSize", "CU_DEVICE_ATTRIBUTE_WARP_SIZE"})
_GETTERS = frozenset({"cudaDeviceGetAttribute", "cuDeviceGetAttribute"})
_KEYWORDS = frozenset({"return", "case", "else", "do", "throw", "if", "while", "sizeof"})
_STORED_TO = re.compile(r"\s*(?:(?:[-+*/%&|^]|<<|>>)?=(?!=)|\+\+|--|\()")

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
        elif token_before(unit.source, word.start).name in (".", "->"):
            yield from _member_query(unit, word)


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


def _member_query(unit: Unit, word: Word) -> Iterator[Result]:
    source = unit.source
    access = token_before(source, word.start)
    start = _object_start(source, access.start)
    if _STORED_TO.match(source.code, word.end) or start is None:
        return
    owner = Span(start, token_before(source, access.start).end)
    if not _may_be_device_properties(unit, owner):
        return
    if _has_address_taken(source, start):
        yield from _outcome(unit, word, None)
    else:
        star = "*" if access.name == "->" else ""
        edit = replace((start, word.end), f"hipify::warp_size_of({star}", owner, ")")
        yield from _outcome(unit, word, edit)


def _object_start(source: Source, end: int) -> int | None:
    """Where the postfix expression that ends before `end` starts."""
    start = None
    while True:
        token = token_before(source, end if start is None else start, end)
        joined = start is None or source.code[start] in "([<.-:"
        is_name = joined and token.name.isidentifier() and token.name not in _KEYWORDS
        if token.name in (")", "]") and joined:
            if start is not None and source.code[start] == "(" and token.name == ")":
                return start  # What comes before is a cast or a condition.
            opening = source.brackets.partner(token.start)
        elif token.name == ">" and start is not None and source.code[start] == "(":
            opening = source.brackets.template_start(token.start)
        elif is_name or (token.name in (".", "->", "::") and start is not None):
            opening = token.start
        else:
            opening = None
        if opening is None:
            return start
        start = opening


def _has_address_taken(source: Source, start: int) -> bool:
    sign = token_before(source, start)
    return sign.name == "&" and not re.search(r"[\w\]]\Z", token_before(source, sign.start).name)


def _may_be_device_properties(unit: Unit, owner: Span) -> bool:
    """Where the project has a member of this name too, the object's declaration decides."""
    if not has_warp_size_member(unit):
        return True
    names = re.findall(r"\w+", re.sub(r"\[[^]]*]|\([^()]*\)\s*\Z", "", owner.of(unit.source.code)))
    if not names:
        return True
    return any(_may_declare_properties(file, names[-1]) for file in (unit.source, *unit.headers))


@once_per_source
def _may_declare_properties(source: Source, name: str) -> bool:
    pattern = rf"\bcudaDeviceProp\b[\s\w*&>,]*?\b{name}\b|\bauto\b[\s*&]+{name}\b"
    return bool(re.search(pattern, source.code))
