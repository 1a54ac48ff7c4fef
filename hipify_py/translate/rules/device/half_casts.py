"""Casts to and from half and bfloat16 that ROCm's classes lack, or compute in another way.

Constructors and conversion operators are members, so no overload can mend them.
"""

import re
from collections.abc import Iterator
from functools import cache, partial

from hipify_py.semantics.carriers import aliases_of
from hipify_py.semantics.casts import casts_in
from hipify_py.semantics.cuda_types import BFLOATS, HALVES, SCALARS
from hipify_py.semantics.plain_types import meanings
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.casts import as_call

_SIXTEEN = HALVES | BFLOATS
_INTEGERS = SCALARS - {"bool", "float", "double"}
_FIXED_WIDTH = regex(r"(?:std::)?(?:u?int(?:8|16|32|64)_t|size_t)")
# A float holds every value of the other arithmetic types, so those are rounded only once.
_WIDER_THAN_FLOAT = {"double", *(name for name in _INTEGERS if not re.search("char|short", name))}
_LITERAL = regex(r"[-+(\s]*\.?\d[\w.+-]*[)\s]*")
_NAMES_A_DOUBLE = regex(r"double[\s*&]++(?:(?:const|__restrict__)\s++)*+(\w+)")
_ASSIGNMENT = regex(
    r"((?:\*|(?<![\w.>]))\w[\w.]*+(?:\[[^\]\n]{0,80}+\])*+)\s*+=(?!=)\s*+([^;{}]{1,200}+);"
)
_ROUNDS_TWICE = (
    "ROCm rounds a double twice on its way to a bfloat16, so the last bit can differ. If that "
    "matters, call __double2bfloat16."
)


def translate_half_casts(unit: Unit) -> Iterator[Result]:
    source, files = unit.source, (unit.source, *unit.headers)
    if all(file.words.isdisjoint(_SIXTEEN) for file in files):
        return
    faulty = cache(partial(_faulty_sources, unit))
    yield from _rounded_twice(unit)
    casts = [
        cast
        for cast in casts_in(
            source, Span(0, len(source.code)), _SIXTEEN.union(aliases_of(files, _SIXTEEN | SCALARS))
        )
        if faulty(cast.target.of(source.code))
        and unit.is_open(cast.whole.start)
        and not source.directive_at(cast.whole.start)
        and not _LITERAL.fullmatch(source.code, *cast.operand)
    ]
    types = types_of(unit, [cast.operand for cast in casts])
    has_bfloats = any(not file.words.isdisjoint(BFLOATS) for file in files)
    for whole, type_, operand in casts:
        found, sources = types.get(operand), faulty(type_.of(source.code))
        # Casts to integers, and to a project's typedef for any format, are everywhere. So those
        # need an operand whose type is known.
        if_unknown = has_bfloats and not sources >= _SIXTEEN
        if (found.name in sources and not found.depth) if found else if_unknown:
            yield as_call(source, whole, "hipify::half_cast", type_, operand)
            yield Need(whole.start, "half_cast.h", support=True)


def _rounded_twice(unit: Unit) -> Iterator[Report]:
    """Conversions that are implicit, or in a macro, are out of the rewrite's reach."""
    source = unit.source
    if "double" not in source.words or source.words.isdisjoint(BFLOATS):
        return
    in_macros = (cast for macro in source.macros for cast in casts_in(source, macro.body, BFLOATS))
    places = [c.whole.start for c in in_macros if c.target.of(source.code) in BFLOATS]
    doubles = set(_NAMES_A_DOUBLE.findall(source.code))
    sides = [
        (Span(*match.span(1)), Span(*match.span(2)))
        for match in _ASSIGNMENT.finditer(source.code)
        if "bfloat16" not in match[2] and not doubles.isdisjoint(words_in(match[2]))
    ]
    types = types_of(unit, [side for pair in sides for side in pair])
    plain = {span: found.name for span, found in types.items() if not found.depth}
    for target, value in (pair for pair in sides if plain.get(pair[1]) == "double"):
        if plain.get(target, token_before(source, target.start).name) in BFLOATS:
            places.append(value.start)
    for offset in filter(unit.is_open, places):
        yield Report(offset, "note", "behaviour-differs", _ROUNDS_TWICE)


def _faulty_sources(unit: Unit, target: str) -> frozenset[str]:
    """The types from which ROCm's cast to this one is not CUDA's."""
    types = meanings(unit, " ".join(word for word in target.split() if word != "int") or "int")
    sources: set[str] = set()
    if types & _INTEGERS or any(map(_FIXED_WIDTH.fullmatch, types)):
        sources |= _SIXTEEN
    if types & BFLOATS:
        sources |= _WIDER_THAN_FLOAT | HALVES
    if types & HALVES:
        sources |= BFLOATS
    return frozenset(sources)
