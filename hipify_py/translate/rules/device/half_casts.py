"""Casts to and from half and bfloat16 that ROCm's classes lack, or compute in another way.

Constructors and conversion operators are members, so no overload can mend them.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.cuda_types import BFLOATS, HALVES, SCALARS
from hipify_py.semantics.plain_types import meanings
from hipify_py.semantics.types import types_of
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before, trimmed
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_SIXTEEN = HALVES | BFLOATS
_INTEGERS = SCALARS - {"bool", "float", "double"}
_FIXED_WIDTH = re.compile(r"(?:std::)?(?:u?int(?:8|16|32|64)_t|size_t)")
# A float holds every value of the other arithmetic types, so those are rounded only once.
_WIDER_THAN_FLOAT = {"double", *(name for name in _INTEGERS if not re.search("char|short", name))}
_TYPE = r"(?P<type>(?:std::)?[A-Za-z_]\w*(?:[ \t]+(?:char|short|int|long))*)"
_NAMED = re.compile(rf"\bstatic_cast\s*<\s*{_TYPE}\s*>(?=\s*\()")
_PREFIX = re.compile(rf"\(\s*{_TYPE}\s*\)(?=\s*[-*(A-Za-z_])")
_FUNCTIONAL = re.compile(r"(?<![\w.:>~])(?P<type>(?:std::)?[A-Za-z_]\w*)(?=\()")
_PRIMARY = re.compile(r"\s*[-*]*\s*(?:[A-Za-z_][\w:]*|(?=\())")
_POSTFIX = re.compile(r"\s*(?:(?:\.|->)\s*\w+|(?P<bracket>[(\[]))")
_LITERAL = re.compile(r"[-+(\s]*\.?\d[\w.+-]*[)\s]*")
_BEFORE_EXPRESSION = frozenset({*"=(,+-/?:[{!", "return", "+=", "-=", "*=", "/=", "*", "<", ">"})


class _Cast(NamedTuple):
    whole: Span
    type: Span
    operand: Span


def translate_half_casts(unit: Unit) -> Iterator[Result]:
    source, files = unit.source, (unit.source, *unit.headers)
    if all(file.words.isdisjoint(_SIXTEEN) for file in files):
        return
    faulty: dict[str, frozenset[str]] = {}
    casts = []
    for match in (m for form in (_NAMED, _PREFIX, _FUNCTIONAL) for m in form.finditer(source.code)):
        if match["type"] not in faulty:
            faulty[match["type"]] = _faulty_sources(unit, match["type"])
        if faulty[match["type"]] and unit.is_open(match.start()) and (cast := _read(source, match)):
            casts.append(cast)
    types = types_of(unit, [cast.operand for cast in casts])
    has_bfloats = any(not file.words.isdisjoint(BFLOATS) for file in files)
    for whole, type_, operand in casts:
        found, sources = types.get(operand), faulty[type_.of(source.code)]
        # Casts to integers, and to a project's typedef for any format, are everywhere. So those
        # need an operand whose type is known.
        if_unknown = has_bfloats and not sources >= _SIXTEEN
        if (found.name in sources and not found.depth) if found else if_unknown:
            yield replace(whole, "hipify::half_cast<", type_, ">(", operand, ")")
            yield Need(whole.start, "half_cast.h", support=True)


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


def _read(source: Source, match: re.Match[str]) -> _Cast | None:
    if source.directive_at(match.start()):
        return None
    before = token_before(source, match.start()).name
    if match.re is _PREFIX:
        end = _end_of_operand(source, match.end())
        if not end or (before.isidentifier() and before != "return"):  # As in `sizeof(int) * n`.
            return None
        operand = trimmed(source.code, Span(match.end(), end))
        if source.code[operand.start] == "(" and source.brackets.partner(operand.start) == end - 1:
            operand = trimmed(source.code, Span(operand.start + 1, end - 1))
            if len(source.brackets.split(operand)) > 1:
                return None
    else:
        call = source.brackets.call_after(match.end())
        if not call or len(call.arguments) != 1:
            return None
        if match.re is _FUNCTIONAL and before not in _BEFORE_EXPRESSION:
            return None
        operand, end = trimmed(source.code, call.arguments[0]), call.close + 1
    if _LITERAL.fullmatch(source.code, *operand):
        return None
    return _Cast(Span(match.start(), end), Span(*match.span("type")), operand)


def _end_of_operand(source: Source, start: int) -> int | None:
    """The end of a name or a parenthesis, with its calls, subscripts and members."""
    primary = _PRIMARY.match(source.code, start)
    end = primary.end() if primary else None
    while end and (postfix := _POSTFIX.match(source.code, end)):
        close = source.brackets.partner(postfix.end() - 1) if postfix["bracket"] else None
        end = (close and close + 1) if postfix["bracket"] else postfix.end()
    # What goes on with a word is another cast, and `++` belongs to the operand.
    return None if end and re.compile(r"\s*(?:\w|\+\+|--)").match(source.code, end) else end
