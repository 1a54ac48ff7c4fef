"""Initialisers and assignments that CUDA's half and bfloat16 take, and ROCm's find ambiguous:
a bfloat16 from a 64-bit integer, and either of the two from the other."""

import re
from collections.abc import Iterator
from functools import cache, partial

from hipify_py.semantics.cuda_types import BFLOATS, HALVES
from hipify_py.semantics.index import index_of
from hipify_py.semantics.operands import postfix_before, value_from
from hipify_py.semantics.plain_types import meanings
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.tokens import trimmed
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.casts import as_call

_INITIALISED = regex(r"\b(\w++)\s++(?:const\s+)?\w++\s*+(?:[({]|=(?!=))\s*+")
_ASSIGNED = regex(r"(?<=[\w\]\s])=\s*+([A-Za-z_]\w*+)\s*(?:\[[^;\n]*\]\s*)?;")
_LONG = regex(r"\blong\b(?! double)|int64_t|size_t|ptrdiff_t")


def convert_half_initialisers(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if all(file.words.isdisjoint(BFLOATS) for file in (source, *unit.headers)):
        return
    initialisers, assignments = dict(_initialisers(unit)), dict(_assignments(unit))
    types = types_of(unit, [*initialisers, *assignments, *assignments.values()])
    targets: dict[Span, str] = {}
    for value, left in assignments.items():
        if (found := types.get(left)) and found.name in BFLOATS and not found.depth:
            targets[value] = "__hip_bfloat16"
    for value, target in (targets | initialisers).items():
        found = types.get(value)
        if found and not found.depth and _is_ambiguous(found.name, target):
            yield as_call(source, value, "hipify::half_cast", target, value)
            yield Need(value.start, "half_cast.h", support=True)


def _is_ambiguous(given: str, target: str) -> bool:
    if target == "__half":
        return given in BFLOATS
    return given in HALVES or bool(_LONG.search(given))


def _initialisers(unit: Unit) -> Iterator[tuple[Span, str]]:
    """Each value, with the type that it initialises."""
    source, target_of = unit.source, cache(partial(_target, unit))
    for match in _INITIALISED.finditer(source.code):
        if (target := target_of(match[1])) and _is_plain_code(unit, match.start()):
            value = trimmed(source.code, value_from(source, match.end()))
            is_head = re.match(r"\s*(?:,|\)\s*[{\w])", source.code[value.end : value.end + 40])
            if value.start < value.end and not (is_head and "(" in match[0]):
                yield value, target


def _target(unit: Unit, name: str) -> str | None:
    types = meanings(unit, name)
    if types and types <= BFLOATS:
        return "__hip_bfloat16"
    return "__half" if types and types <= HALVES else None


def _assignments(unit: Unit) -> Iterator[tuple[Span, Span]]:
    """Those of a 64-bit variable or element: each value, with what it is assigned to."""
    source = unit.source
    for match in _ASSIGNED.finditer(source.code):
        declared = index_of(source).visible(match[1], match.start())
        is_long = declared and _LONG.search(declared.type)
        if is_long and _is_plain_code(unit, match.start()):
            left = postfix_before(source, match.start())
            value = trimmed(source.code, value_from(source, match.start(1)))
            if left:
                is_pointee = source.code[left.start - 1] == "*"
                yield value, Span(left.start - is_pointee, left.end)


def _is_plain_code(unit: Unit, offset: int) -> bool:
    return unit.is_open(offset) and not unit.source.directive_at(offset)
