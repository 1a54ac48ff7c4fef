"""A project's own HIP code, which takes the `CUdeviceptr` of the code around it for a pointer."""

import re
from collections.abc import Iterator

from hipify_py.semantics import clang
from hipify_py.semantics.carriers import DEVICE_POINTERS, carriers_of
from hipify_py.semantics.cuda_names import table_uses
from hipify_py.semantics.operands import assigned_value, postfix_end, postfix_start
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rules.runtime.device_pointers.casts import HEADER, INTEGER, POINTER, cast

_HIP_FUNCTION = regex(r"hip(?!LaunchKernelGGL)[A-Z]\w*(?<!_t)")
_FORWARDS = regex(rf"\s*{_HIP_FUNCTION.pattern}\s*(?:\(.*\)\s*)?", re.DOTALL)
_WANTS_POINTER = regex(
    rf"(?:(?:\bvoid\s*\*|\b{POINTER}\b)\s*(?:const\s+)?\w+\s*=|\bstatic_cast\s*<[^<>]*\*\s*>\s*\("
    r"|\bnullptr\s*[=!]=)\s*\Z"
)
_COMPARED_WITH_NULL = regex(r"\s*[=!]=\s*nullptr\b")
_WORD = regex(r"\w+")


def convert_for_own_hip_code(unit: Unit) -> Iterator[Result]:
    source = unit.source
    files = (source, *unit.headers)
    if all(file.words.isdisjoint(DEVICE_POINTERS) for file in files):
        return
    if not any(file.platform_branches.amd_only for file in files):
        return
    names = carriers_of(unit, DEVICE_POINTERS).values & source.words
    operands = [
        Span(postfix_start(source, word.start), postfix_end(source, word.end))
        for word in source.find(names)
        if word.start in source.platform_branches.amd_only
    ]
    arguments = [span for span in _hip_arguments(unit) if _mentions(source, span, names)]
    if not (operands or arguments) or not _is_translated(unit):
        return
    asked = [*operands, *arguments]
    types = clang.types(source, unit.headers, asked, (), platform="hip").types
    depths = {
        span: found.depth
        for span, found in types.items()
        if "CUdeviceptr" in found.aliases and span.start not in source.markers.switched_off
    }
    for span in arguments:
        code = span.of(source.code)
        if span in depths and not code.startswith("("):
            yield from cast(source, span, POINTER + "*" * depths[span])
        elif span not in types and code.removeprefix("&") in names:
            message = (
                f"If {code} is a CUdeviceptr, it stays an integer, and HIP's function takes a "
                f"pointer. Cast it to {POINTER}."
            )
            yield Report(span.start, "warning", "not-rewritten", message)
    for span in operands:
        if span in arguments or span.start in source.markers.switched_off:
            continue
        if (value := assigned_value(source, span.end)) and depths.get(span) == 0:
            if edits := cast(source, value, INTEGER):
                yield from edits
                yield Need(span.start, HEADER, support=True)
        elif _is_taken_for_a_pointer(source, span) and (depths.get(span) == 0 or span not in types):
            yield from cast(source, span, POINTER)  # Where the type is unknown, this does no harm.


def _is_translated(unit: Unit) -> bool:
    """A project that defines the type for AMD itself keeps its definition."""
    if not unit.source.words.isdisjoint(DEVICE_POINTERS):
        return any(word.name in DEVICE_POINTERS for word, _ in table_uses(unit))
    return not any(
        word.start in header.platform_branches.amd_only
        for header in unit.headers
        for word in header.find(DEVICE_POINTERS)
    )


def _mentions(source: Source, span: Span, names: frozenset[str]) -> bool:
    return not names.isdisjoint(_WORD.findall(source.code, *span))


def _hip_arguments(unit: Unit) -> Iterator[Span]:
    """Those of HIP's functions, and of the macros that stand for one on AMD."""
    source = unit.source
    callees = set(filter(_HIP_FUNCTION.fullmatch, source.words))
    callees.update(
        macro.name
        for file in (source, *unit.headers)
        if file.platform_branches.amd_only
        for macro in file.macros
        if macro.directive.start in file.platform_branches.amd_only
        and _FORWARDS.fullmatch(macro.code)
    )
    for word in source.find(callees & source.words):
        call = source.brackets.call_after(word.end)
        if call and word.start not in source.platform_branches.nvidia_only:
            yield from call.arguments


def _is_taken_for_a_pointer(source: Source, operand: Span) -> bool:
    lead = source.code[max(operand.start - 100, 0) : operand.start]
    is_cast = token_before(source, operand.start).name == ")"
    return not is_cast and bool(
        _WANTS_POINTER.search(lead) or _COMPARED_WITH_NULL.match(source.code, operand.end)
    )
