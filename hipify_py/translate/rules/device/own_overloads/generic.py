"""Operator templates that take any type, and so take CUDA's vectors. `generic_operators.h` says
how they are made to win."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from hipify_py.semantics.cuda_types import SCALARS, VECTOR_NAMES, VECTORS
from hipify_py.semantics.device_code import specifiers
from hipify_py.semantics.free_functions import FreeFunction, free_functions
from hipify_py.semantics.plain_types import meanings
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rules.device.own_overloads.lines import line_above, line_below

_BEGIN, _END = "HIPIFY_GENERIC_BEGIN", "HIPIFY_GENERIC_END"
# By symbol and number of operands. HIP has no other operators.
_RIVALS = {
    **{(op, 2): f"BINARY({op})" for op in ("+", "-", "%", "^", "|", "&", "<<", ">>", "==", "!=")},
    **{(op, 2): f"PRODUCT({op}, {op}=)" for op in "*/"},
    **{(f"{op}=", 2): f"ASSIGNMENT({op}=)" for op in "+-*/"},
    **{(f"{op}=", 2): f"BITWISE_ASSIGNMENT({op}=)" for op in ("%", "^", "|", "&", "<<", ">>")},
    **{(op, 1): f"UNARY({op})" for op in "-~"},
    **{(op, 1): f"PREFIX({op})" for op in ("++", "--")},
    **{(op, 2): f"POSTFIX({op})" for op in ("++", "--")},
}
_TEMPLATE = regex(r"\btemplate\s*<")
# After `class`, `typename` or a concept.
_TYPE_PARAMETER = regex(r"[\w>]\s+(\w+)\s*[,>=]")
_REQUIREMENTS = regex(r"\brequires\s+requires\b[^{}]*\{[^{}]*\}[^;{}]*?\b(operator)\b")
_OPERANDS = regex(r"[^\w(){};]++\(([^(){};]*+)\)")
_BARE = regex(r"(?:const\s+)?(?:(?:[\w:]+\s+)?(auto)|(\w+))(?:\s+const)?\s*&{0,2}\s*\w*")
_IN_MACRO = regex(
    r"template\s*<\s*(?:class|typename)\s+(\w+)[^;{}]*?\b(operator)\b[^(){};]*"
    r"\((?:[^(){};]*,)?\s*(?:const\s+)?\1\b[^:<]"
)
_ADVICE = "Give it a name, or write one for each vector type."


class Generic(NamedTuple):
    function: FreeFunction
    start: int  # Of `template`.
    namespace: str
    rival: str
    is_for_vectors: bool  # False if one operand is some other class.


def prefer_generic_operators(unit: Unit) -> Iterator[Result]:
    source = unit.source
    own = [g for g in generic_operators(unit, source) if _is_adapted(unit, source, g)]
    above = [(file, generic) for file in unit.headers for generic in generic_operators(unit, file)]
    for generic in own:
        if unit.is_open(generic.start):
            yield from _adapt(unit, generic, own, above)
    if not source.words.isdisjoint(VECTOR_NAMES):
        yield from _report_headers(unit, above)
    if "operator" in source.words and _is_cuda(source):
        yield from _report_unreadable(unit)


def _report_unreadable(unit: Unit) -> Iterator[Report]:
    source = unit.source
    macros = (macro for macro in source.macros if "operator" in macro.code)
    found = (_IN_MACRO.search(source.code, *macro.body) for macro in macros)
    places = {match.start(2): "Define it outside a macro." for match in found if match}
    for match in _REQUIREMENTS.finditer(source.code) if "requires" in source.words else ():
        places[match.start(1)] = "Give its requirements a name, as a concept."
    for offset in filter(unit.is_open, places):
        message = (
            "This operator takes any type, but with a vector HIP's own may be used in its place, "
            f"without an error. {places[offset]}"
        )
        yield Report(offset, "warning", "overload-clash", message)


def is_generic_macro(source: Source, macro: Macro) -> bool:
    return bool(_IN_MACRO.search(source.code, *macro.body))


def generic_operators(unit: Unit, file: Source) -> list[Generic]:
    if "operator" not in file.words or file.words.isdisjoint({"template", "auto"}):
        return []
    found = []
    for function, start, others in _with_a_bare_operand(file):
        is_for_vectors = all(
            type_ and meanings(unit, type_) <= SCALARS | VECTORS.keys() for type_ in others
        )
        rival = _RIVALS[function.name, len(function.parameter_spans)]
        found.append(Generic(function, start, _namespace(file, start), rival, is_for_vectors))
    return found


@once_per_source
def _with_a_bare_operand(file: Source) -> list[tuple[FreeFunction, int, list[str]]]:
    """Each with its start, and the types of its other operands."""
    code, found = file.statements, []
    for function in free_functions(file, {"operator"}, (), _may_be_generic):
        after = max(code.rfind(mark, 0, function.head.start) for mark in ";{}") + 1
        template = _TEMPLATE.search(code, after, function.offset)
        start = template.start() if template else function.head.start
        names = {"auto", *_TYPE_PARAMETER.findall(code, start, function.head.start)}
        codes = [span.of(code) for span in function.parameter_spans]
        others = [
            (operand, parameter)
            for operand, parameter in zip(codes, function.parameters, strict=True)
            if not ((bare := _BARE.fullmatch(operand)) and (bare[1] or bare[2]) in names)
        ]
        if (
            len(others) < len(codes)
            and (function.name, len(codes)) in _RIVALS
            and not any("<" in operand for operand, _ in others)
            and not _excludes_vectors(code[start : function.offset], others)
        ):
            found.append((function, start, [p.type if p else "" for _, p in others]))
    return found


def _may_be_generic(file: Source, word: Word) -> bool:
    """False for most operators: those of a template's instances, and those of no template."""
    code = file.statements
    operands = _OPERANDS.match(code, word.end)
    if not operands:
        return True
    lead = code[code.rfind(";", 0, word.start) + 1 : word.start]
    return "<" not in operands[1] and ("auto" in operands[1] or "template" in lead)


def _excludes_vectors(head: str, others: Sequence[tuple[str, object]]) -> bool:
    """Streams and enumerations' flags are what most such templates are for."""
    names = set(re.findall(r"(?:class|typename)\s+(\w+)\s*[,>]", head))
    constrained = set(re.findall(r"(?<![!\w:])(?:std::)?is_enum(?:_v)?\s*<\s*(\w+)", head))
    is_enum = bool(names) and names <= constrained and "||" not in head
    return is_enum or any("stream" in operand for operand, _ in others)


def _namespace(file: Source, offset: int) -> str:
    names = []
    while (offset := file.outline.opening_around(offset - 1)) >= 0:
        names.append(token_before(file, offset).name)
    return "::".join(reversed(names))


def _is_cuda(file: Source) -> bool:
    return file.path.endswith((".cu", ".cuh")) or not file.words.isdisjoint(
        {"__device__", "__global__", *VECTOR_NAMES}
    )


def _is_adapted(unit: Unit, file: Source, generic: Generic) -> bool:
    """Plain C++ is left alone, and so are a class's operators in a file without vectors."""
    if not generic.is_for_vectors:
        return not file.words.isdisjoint(VECTOR_NAMES)
    head = generic.function.head
    return _is_cuda(file) or (file is unit.source and "__device__" in specifiers(unit, head))


def _adapt(
    unit: Unit, generic: Generic, own: list[Generic], above: list[tuple[Source, Generic]]
) -> Iterator[Result]:
    source, function = unit.source, generic.function
    group = [other for other in own if other[2:4] == generic[2:4]]
    earlier = [f.path for f, g in above if g[2:4] == generic[2:4] and _is_adapted(unit, f, g)]
    befriended = re.search(
        rf"\bfriend\b[^;{{}}]*\boperator\s*{re.escape(function.name)}\s*[(<][^{{;]*;", source.code
    )
    if earlier or befriended:
        reason = f"{earlier[0]} has one too" if earlier else "a class declares it as a friend"
        message = (
            f"This operator{function.name} takes any type, but cannot be made to win over HIP's "
            f"for vectors, since {reason}. {_ADVICE}"
        )
        yield Report(function.offset, "warning", "overload-clash", message)
        return
    yield Need(generic.start, "generic_operators.h", support=True)
    if _BEGIN not in (
        token_before(source, generic.start).name,
        *function.head.of(source.code).split(),
    ):
        is_last = not any(_follows(source, generic, other) for other in group)
        yield line_above(source, generic.start, _BEGIN)
        rival = f" HIPIFY_GENERIC_{generic.rival}" * is_last
        yield line_below(source, function.end, _END + rival)
    if generic == group[-1] and _is_used_between(source, group):
        message = (
            f"Between the first template for operator{function.name} and this last one, vectors "
            "get HIP's operator, without an error. Move the templates together."
        )
        yield Report(function.offset, "warning", "overload-clash", message)


def _follows(source: Source, generic: Generic, other: Generic) -> bool:
    """Whether `other` comes later, and is not in another branch of the same `#if`."""
    return other.start > generic.start and not any(
        first.body.holds(generic.start) and second.body.holds(other.start)
        for chain in source.chains
        for first, second in combinations(chain.branches, 2)
    )


def _is_used_between(source: Source, group: list[Generic]) -> bool:
    """A template is compiled where it is used, which is later."""
    first, last = group[0], group[-1]
    return any(
        first.function.end <= function.span.start < last.start
        and first.function.name in function.body.of(source.code)
        and not any(generic.function.offset == function.name_start for generic in group)
        and not _TEMPLATE.match(source.code, function.span.start)
        for function in (source.outline.functions if len(group) > 1 else ())
    )


def _report_headers(unit: Unit, above: list[tuple[Source, Generic]]) -> Iterator[Report]:
    """A header cannot tell whether its includers use vectors, or what else they include."""
    seen: dict[tuple[str, str], str] = {}
    for file, generic in above:
        place = f"{file.path}:{file.position(generic.function.offset)[0]}"
        operator = f"The operator{generic.function.name} at {place} takes any type"
        first = seen.setdefault(generic[2:4], file.path)
        if not _is_adapted(unit, file, generic):
            problem = "With this file's vectors, HIP's own may be used in its place."
        elif first != file.path:
            problem = f"So does one in {first}, and only one file can make them win over HIP's."
        else:
            continue
        offset = unit.source.find(VECTOR_NAMES)[0].start
        if generic.is_for_vectors and unit.is_open(offset):
            yield Report(offset, "warning", "overload-clash", f"{operator}. {problem} {_ADVICE}")
            return
