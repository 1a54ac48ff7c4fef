"""Enumerations whose members have other values in ROCm, used as the numbers that they were."""

import re
from collections.abc import Iterator

from hipify_py.semantics.arguments import cast_operand
from hipify_py.semantics.carriers import carriers_of
from hipify_py.semantics.cuda_names import translated_name
from hipify_py.semantics.operands import postfix_end, postfix_start
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Unit

# Success is 0 on both platforms, and a status that has been through an int comes back the same.
_STATUS = regex(r"error|status|result", re.IGNORECASE)
_COMPARISON = regex(r"[=!]=\s*(\d)")
_BEFORE_A_CONDITION = frozenset({"(", ",", "=", "return"})


def report_renumbered_values(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for word in unit.find(unit.tables.renumbered):
        operand = cast_operand(source, word)
        if operand is not None and (
            operand[0] in "123456789"
            if _STATUS.search(word.name)
            else operand not in unit.tables.names
        ):
            lead = f"A number cast to {word.name} means something else"
            yield _warning(unit, word.name, word.start, lead)
    yield from _uses_as_numbers(unit)


def _uses_as_numbers(unit: Unit) -> Iterator[Report]:
    source = unit.source
    in_sight = frozenset().union(
        *(f.words & unit.tables.renumbered for f in (source, *unit.headers))
    )
    has_status = any(map(_STATUS.search, in_sight))
    if has_status and not any(m[1] != "0" for m in _COMPARISON.finditer(source.code)):
        in_sight = frozenset(name for name in in_sight if not _STATUS.search(name))
    suspects = [
        (value, word, name)
        for name in sorted(in_sight)
        for word in unit.find(carriers_of(unit, frozenset({name})).values)
        if (value := Span(postfix_start(source, word.start), postfix_end(source, word.end)))
        and _is_used_as_number(source, value, zero_too=not _STATUS.search(name))
    ]
    types = types_of(unit, {value for value, _, _ in suspects})
    for value, word, name in suspects:
        found = types.get(value)
        if not found or (name in (found.name, *found.aliases) and not found.depth):
            verb = "is" if found else "may be"
            lead = f"{word.name} {verb} a {name} used as a number or a truth value"
            yield _warning(unit, name, word.start, lead)


def _is_used_as_number(source: Source, value: Span, zero_too: bool) -> bool:
    before, after = token_before(source, value.start), token_after(source, value.end)
    if compared := _COMPARISON.match(source.code, after.start):
        return zero_too or compared[1] != "0"
    if (before.name, after.name) == ("[", "]"):
        return True
    is_condition = before.name == "(" and token_before(source, before.start).name in ("if", "while")
    is_operand = is_condition or before.name in ("&&", "||")
    return zero_too and (
        before.name == "!"
        or (is_operand and after.name in (")", "&&", "||"))
        or (before.name in _BEFORE_A_CONDITION and after.name == "?")
    )


def _warning(unit: Unit, type_: str, offset: int, lead: str) -> Report:
    counterpart = translated_name(unit.tables, type_)
    message = f"{lead}: {counterpart} numbers its members differently. Use the enumerators."
    return Report(offset, "warning", "behaviour-differs", message)
