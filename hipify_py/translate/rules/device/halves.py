"""The headers that code on half and bfloat16 needs, whatever functions it calls.

ROCm's `<=` and `>=` on halves hold for a NaN, and its pairs do not compare both elements. An
operand's type may come from anywhere, so `half_compare.h` goes wherever a file or its headers have
both halves and such a comparison. C++ then picks its operators where they fit.
"""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import PAIRS, SIXTEEN_BIT
from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.source.directives import Include
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source, once_per_source
from hipify_py.support import header_names
from hipify_py.translate.contract import Need, Result, Unit

_COMPARE = "half_compare.h"
_ALL_HALVES = frozenset(name for name in SIXTEEN_BIT if "bfloat" not in name)
_COMMON_WORDS = frozenset({"half", "half2"})  # Also the names of variables, and of others' types.
# Through `auto`, these give halves to a file that never names the type.
_MAKERS = frozenset(
    f"__{stem}{format_}{ending}"
    for format_ in ("half", "bfloat16")
    for stem in ("float2", "double2", "int2", "uint2", "ll2", "ull2", "short_as_", "ushort_as_")
    for ending in ("", "_rn", "_rz", "_rd", "_ru")
)
_PAIR_MAKERS = frozenset(
    name.format(format_)
    for format_ in ("half", "bfloat16")
    for name in (
        *("make_{}2", "__halves2{}2", "__{0}2{0}2"),
        *("__float2{}2_rn", "__floats2{}2_rn", "__float22{}2_rn"),
    )
)
_PAIR_SIGNS = PAIRS | _PAIR_MAKERS
_SURE_SIGNS = (SIXTEEN_BIT | _MAKERS | _PAIR_MAKERS) - _COMMON_WORDS
_SIGNS = _SURE_SIGNS | _COMMON_WORDS
_HALF_HEADER = regex(r"(?:cuda|hip/hip)_(?:fp16|bf16|fp8)\.h(?:pp)?")
_WITH_HALVES = regex(r"mma\.h|cublas\w*\.h|cusparse\.h|nccl\.h|(?:cub|cute|cutlass)/.*")
_FUNCTORS = frozenset({"less_equal", "greater_equal", "not_equal_to", "not_eq"})
_ALGORITHMS = frozenset({"std", "thrust", "cub"})
# nvcc rejects a comparison of a half with a plain number, so those compare something else.
_RELATION = regex(
    r"(?<![<>])[<>!]=(?!\s*(?:-?\.?\d[\da-zA-Z.']*|nullptr|NULL|cudaSuccess)\s*[;,)?&|])"
)


def supply_half_headers(unit: Unit) -> Iterator[Result]:
    yield from _comparisons(unit)
    if is_for_nvcc(unit):
        yield from _implied_half_header(unit)


def _comparisons(unit: Unit) -> Iterator[Need]:
    source, files = unit.source, (unit.source, *unit.headers)
    if not any(_has_halves(file, files) for file in files):
        return
    has_pairs = any(not file.words.isdisjoint(_PAIR_SIGNS) for file in files)
    if not any(_may_compare(file, has_pairs) for file in files) and not _has_unread_header(unit):
        return
    # Behind the include that brings halves, the project's switches for them are all set.
    bringers = [include for include in source.includes if _brings_halves(unit, include)]
    lasting = [include for include in bringers if include.directive.start not in source.conditional]
    is_implied = bool(lasting) and lasting[0].header.startswith("hip/")  # By an earlier run.
    if is_implied and any(_brings_comparisons(unit, include) for include in lasting):
        return
    for include in lasting[:1] or bringers:
        if unit.is_open(start := include.directive.start) and not _brings_comparisons(
            unit, include
        ):
            yield Need(start, _COMPARE, support=True, behind_line=True)
    if not bringers:
        yield from (Need(use.start, _COMPARE, support=True) for use in unit.find(_SIGNS))


def _lends_halves(source: Source) -> bool:
    """The type may be named only by a `-D`, as in `-DREAL=__half`."""
    return any(_HALF_HEADER.fullmatch(include.header) for include in source.includes)


def _has_halves(file: Source, files: tuple[Source, ...]) -> bool:
    if not file.words.isdisjoint(_SURE_SIGNS) or _lends_halves(file):
        return True
    if file.words.isdisjoint(_COMMON_WORDS):
        return False
    names = (include.header for other in files for include in other.includes)
    return _uses_as_type(file) and (
        any(map(_WITH_HALVES.fullmatch, names)) or not any(map(_declares_type, files))
    )


def _uses_as_type(file: Source) -> bool:
    follows = re.compile(r"\s*(?:[*&]+\s*[,)>]|[*&]*\s*[A-Za-z_]\w*\s*[,;=()\[]|>\s*[(<]|\()")
    precedes = re.compile(r"(?:^|[;{}(,<]|\w)\s*\Z")
    return any(
        follows.match(file.code, word.end)
        and precedes.search(file.code[max(word.start - 80, 0) : word.start])
        for word in file.find(_COMMON_WORDS)
    )


def _declares_type(file: Source) -> bool:
    """Whether `half` is the project's own type, or comes from a library that is not CUDA's."""
    if any(re.search(r"(?i)\bhalf\.h", include.header) for include in file.includes):
        return True
    declaration = r"\b(?:struct|class|using|define)\s+half2?\b|\btypedef\b[^;]*\bhalf2?\s*;"
    return not file.words.isdisjoint(_COMMON_WORDS) and bool(re.search(declaration, file.code))


@once_per_source
def _may_compare(file: Source, has_pairs: bool) -> bool:
    if not file.words.isdisjoint(_FUNCTORS) or _RELATION.search(file.code):
        return True
    texts = (file.statements, *(macro.code for macro in file.macros))
    return has_pairs and (
        not file.words.isdisjoint(_ALGORITHMS) or any("<" in t or ">" in t for t in texts)
    )


def _has_unread_header(unit: Unit) -> bool:
    return any(
        include.quoted
        and not unit.tables.header(include.header)
        and not unit.project_header(unit.source, include)
        and include.header.rpartition("/")[2] not in header_names()
        and not include.header.startswith("hip/")
        for include in unit.source.includes
    )


def _brings_halves(unit: Unit, include: Include) -> bool:
    return any(_HALF_HEADER.fullmatch(line.header) for _, line in _reached(unit, include, True))


def _brings_comparisons(unit: Unit, include: Include) -> bool:
    """Whether a header behind this include has `half_compare.h`, or gets it for its own sake."""
    return any(
        line.header.endswith(_COMPARE)
        or (
            line.header.startswith("cuda_")
            and _HALF_HEADER.fullmatch(line.header)
            and not file.markers.all
            and _may_compare(file, not file.words.isdisjoint(_PAIR_SIGNS))
        )
        for file, line in _reached(unit, include, False)
        if file is not unit.source
    )


def _reached(unit: Unit, include: Include, conditional: bool) -> Iterator[tuple[Source, Include]]:
    """This include and those behind it, each with its file."""
    pending, seen = [(unit.source, include)], set()
    while pending:
        file, line = pending.pop()
        if conditional or line.directive.start not in file.conditional:
            yield file, line
            header = unit.project_header(file, line)
            if header and header.path not in seen:
                seen.add(header.path)
                pending += ((header, nested) for nested in header.includes)


def _implied_half_header(unit: Unit) -> Iterator[Need]:
    """CUDA's header for bfloat16 includes the one for half, and HIP's does not."""
    if uses := unit.find(_ALL_HALVES | {"__float2half", "__half2float"}):
        included = {line.header for file in (unit.source, *unit.headers) for line in file.includes}
        if "cuda_bf16.h" in included and "cuda_fp16.h" not in included:
            yield Need(uses[0].start, "hip/hip_fp16.h")
