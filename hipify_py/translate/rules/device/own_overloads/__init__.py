"""A project's own operators and overloads, where HIP has some that CUDA lacks.

An attribute makes the project's the better overload, so no caller changes, in any file.
"""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import SCALARS, SIXTEEN_BIT, VECTOR_NAMES, VECTORS, WIDE
from hipify_py.semantics.device_code import specifiers
from hipify_py.semantics.free_functions import FreeFunction, free_functions
from hipify_py.semantics.plain_types import meanings
from hipify_py.semantics.wide_vectors import why_wide_vectors_stay
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert
from hipify_py.translate.rules.device.own_overloads.elementwise import is_elementwise
from hipify_py.translate.rules.device.own_overloads.generic import (
    generic_operators,
    is_generic_macro,
    prefer_generic_operators,
)
from hipify_py.translate.rules.device.own_overloads.lines import line_above, line_below

PREFERRED = "HIPIFY_PREFERRED"
_HEADER = "overloads.h"
_OPERATOR = frozenset({"operator"})
_ATOMICS = ("Add", "Sub", "Min", "Max", "Exch", "CAS", "And", "Or", "Xor", "Inc", "Dec")
_EXTREMES = frozenset({"min", "max"})
# Functions for which ROCm has overloads, or which it has at all, and CUDA does not or did not.
_FUNCTIONS = _EXTREMES | {
    *(f"atomic{name}{scope}" for name in _ATOMICS for scope in ("", "_block", "_system")),
    *(f"{kind}Atomic{name}" for kind in ("safe", "unsafe") for name in ("Add", "Min", "Max")),
    *("atomicAddNoRet", "__ldg", "__lane_id", "__lanemask_lt", "__lanemask_gt", "__lanemask_eq"),
    *("__hmax", "__hmin", "__hmax2", "__hmin2", "__habs", "__habs2", "make_half2", "powi", "powif"),
}
_COMPOUND = regex(r"(?:[-+*/%^|&]|<<|>>)=")
_IN_MACRO = regex(
    r"(?:\b(?:static|inline|__\w+__)\s+)+[\w#\s&]*?\b(operator)\b[^(){};]*\((?=[^()]*,)"
)
_OWN_COPY = frozenset({"static", "inline", "constexpr", "__forceinline__", "__inline__"})


def prefer_own_overloads(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if names := source.words & _FUNCTIONS:
        for function in free_functions(source, names, unit.headers):
            if unit.is_open(function.offset) and _function_clashes(unit, function):
                yield from _prefer(unit, function, _header_for(unit, function))
    yield from prefer_generic_operators(unit)
    if "operator" in source.words and _knows_hip_types(unit):
        operators = list(free_functions(source, _OPERATOR, unit.headers))
        generic = {found.function.offset for found in generic_operators(unit, source)}
        for function in operators:
            if unit.is_open(function.offset) and function.offset not in generic:
                yield from _operator(unit, function, operators)
        for macro in source.macros:
            yield from _operators_in_macro(unit, macro)


def _knows_hip_types(unit: Unit) -> bool:
    """False also where a project defines `float3` itself, to build without CUDA."""
    files = (unit.source, *unit.headers)
    names = VECTOR_NAMES | SIXTEEN_BIT
    return any(not file.words.isdisjoint(names) for file in files) and any(
        file.path.endswith((".cu", ".cuh"))
        or "__device__" in file.words
        or any(unit.tables.header(i.header) or i.header.startswith("hip/") for i in file.includes)
        for file in files
    )


def _kinds(unit: Unit, function: FreeFunction) -> tuple[str, ...]:
    def kind(types: set[str]) -> str:
        if types <= WIDE and not why_wide_vectors_stay(unit):
            return "other"  # These become plain structs, which have no operators.
        if types <= VECTORS.keys():
            return "vector"
        return "half" if types & SIXTEEN_BIT else "scalar" if types <= SCALARS else "other"

    return tuple(kind(meanings(unit, p.type)) if p else "other" for p in function.parameters)


def _function_clashes(unit: Unit, function: FreeFunction) -> bool:
    if "__device__" not in specifiers(unit, function.head):
        return False
    if function.name in _EXTREMES and function.is_template:
        is_global = unit.source.outline.at_file_scope(function.offset)
        return is_global and len(function.parameters) == 2 and None not in function.parameters
    kinds = {"scalar", "half", "vector"} if function.name == "__ldg" else {"scalar", "half"}
    takes_void = [p and p.type for p in function.parameters] == ["void"]
    return not function.is_template and (takes_void or kinds.issuperset(_kinds(unit, function)))


def _header_for(unit: Unit, function: FreeFunction) -> str:
    is_floating = any(types & {"float", "double"} for types in _types(unit, function))
    on_nvidia_too = function.name in ("atomicMin", "atomicMax") and is_floating
    return "own_atomics.h" if on_nvidia_too else _HEADER


def _prefer(unit: Unit, function: FreeFunction, header: str = _HEADER) -> Iterator[Result]:
    if PREFERRED not in function.head.of(unit.source.code):
        yield insert(function.head.start, f"{PREFERRED} ")
    yield Need(function.head.start, header, support=True)


def _operator(unit: Unit, function: FreeFunction, others: list[FreeFunction]) -> Iterator[Result]:
    kinds = _kinds(unit, function)
    is_compound = _COMPOUND.fullmatch(function.name)
    counts = kinds[:1] == ("vector",) and function.name in ("++", "--")
    if set(kinds) == {"half"} or counts:
        yield from _prefer(unit, function)
    elif kinds == ("vector", "vector") and (is_compound or function.name in ("*", "/")):
        yield from _between_vectors(unit, function, others)
    elif sorted(kinds) == ["scalar", "vector"] and not function.is_template:
        yield from _with_scalar(unit, function, others, kinds[0] == "vector")


def _between_vectors(
    unit: Unit, function: FreeFunction, others: list[FreeFunction]
) -> Iterator[Result]:
    """These are no templates in HIP, so they tie with the project's."""
    if _steps_aside(unit, function, others):
        yield from _only_for_nvidia(unit, function)
        return
    yield from _prefer(unit, function)
    if function.body and not is_elementwise(unit, function):
        message = (
            f"HIP's vectors have an element-wise operator{function.name}, and this one may mean "
            f"something else. {PREFERRED} makes this one win, but only where it is declared: "
            "elsewhere HIP's is used without an error. Prefer a named function, or a struct of "
            "your own."
        )
        yield Report(function.offset, "warning", "overload-clash", message)


def _steps_aside(unit: Unit, function: FreeFunction, others: list[FreeFunction]) -> bool:
    """HIP's `v += 1` is written in terms of `v += w`, so that one is best left to HIP."""
    return bool(
        _COMPOUND.fullmatch(function.name)
        and not function.is_template
        and specifiers(unit, function.head) & _OWN_COPY
        and is_elementwise(unit, function)
        and not _has_generic_namesake(unit, function)
        and all(twin.body for twin in _namesakes(unit, function, others, _kinds(unit, function)))
    )


def _has_generic_namesake(unit: Unit, function: FreeFunction) -> bool:
    files = (unit.source, *unit.headers)
    return any(g.function.name == function.name for f in files for g in generic_operators(unit, f))


def _namesakes(
    unit: Unit, function: FreeFunction, others: list[FreeFunction], kinds: tuple[str, ...]
) -> list[FreeFunction]:
    """The operators for the same symbol and vector with these operands; the headers' first."""

    def vectors(of: FreeFunction) -> set[str]:
        return {t for p in of.parameters if p for t in meanings(unit, p.type) if t in VECTORS}

    headers = (header for header in unit.headers if "operator" in header.words)
    above = [found for header in headers for found in free_functions(header, _OPERATOR)]
    return [
        other
        for other in (*above, *others)
        if other.name == function.name
        and _kinds(unit, other) == kinds
        and vectors(other) == vectors(function)
    ]


def _only_for_nvidia(unit: Unit, function: FreeFunction) -> Iterator[Result]:
    opening = "#ifndef __HIP_PLATFORM_AMD__  // HIP's vectors have this operator."
    yield line_above(unit.source, function.head.start, opening)
    yield line_below(unit.source, function.end, "#endif")


def _with_scalar(
    unit: Unit, function: FreeFunction, others: list[FreeFunction], on_the_right: bool
) -> Iterator[Result]:
    """HIP's template wins whenever the scalar's type is not exactly the parameter's."""
    if is_elementwise(unit, function) and not (
        _COMPOUND.fullmatch(function.name)
        and any(
            other not in others or not _steps_aside(unit, other, others)
            for other in _namesakes(unit, function, others, ("vector", "vector"))
        )
    ):
        return
    scalar = int(on_the_right)
    namesakes = _namesakes(unit, function, others, _kinds(unit, function))
    # One forwarder serves all scalar types, and narrow integers are promoted to int.
    chosen = min(namesakes, key=lambda f: _types(unit, f)[scalar] != {"int"})
    is_alternative = chosen.body and chosen in others and chosen.parameters == function.parameters
    if chosen != function and not is_alternative:
        return
    code = unit.source.code
    types = [
        _translated(unit, span.of(code).removesuffix(p.name if p else ""))
        for span, p in zip(function.parameter_spans, function.parameters, strict=True)
    ]
    macro = f"HIPIFY_ANY_{'RIGHT' if on_the_right else 'LEFT'}_SCALAR"
    if not re.compile(rf"[\s;]*{macro}\b").match(code, function.end):
        yield line_below(unit.source, function.end, f"{macro}({function.name}, {', '.join(types)})")
    yield Need(function.offset, _HEADER, support=True)


def _translated(unit: Unit, type_: str) -> str:
    def rename(word: re.Match[str]) -> str:
        row = unit.tables.row(word[0])
        return (row and row.target.to) or word[0]

    return re.sub(r"\w+", rename, " ".join(type_.split()))


def _types(unit: Unit, function: FreeFunction) -> list[set[str]]:
    return [meanings(unit, p.type) if p else set() for p in function.parameters]


def _operators_in_macro(unit: Unit, macro: Macro) -> Iterator[Result]:
    source = unit.source
    if "operator" not in macro.code or is_generic_macro(source, macro):
        return
    if not unit.is_open(macro.body.start):
        return
    calls = (source.brackets.call_after(use.end) for use in source.find({macro.name}))
    text = macro.code + " ".join(source.code[call.open : call.close] for call in calls if call)
    if VECTOR_NAMES.isdisjoint(re.findall(r"\w+", text)) and not re.search(r"##\s*[234]\b", text):
        return
    heads = list(_IN_MACRO.finditer(source.code, *macro.body))
    for head in heads:
        if not source.code[: head.start()].rstrip().endswith(PREFERRED):
            yield insert(head.start(), f"{PREFERRED} ")
        yield Need(macro.directive.start, _HEADER, support=True)
    if heads:
        message = (
            f"HIP's vectors have element-wise operators, and {macro.name} defines some too. These "
            "win, except with a scalar of another type than the parameter's, as in `v * 2` for a "
            "float. If they are all element-wise, put them under `#ifndef __HIP_PLATFORM_AMD__`."
        )
        yield Report(heads[0].start(1), "warning", "overload-clash", message)
