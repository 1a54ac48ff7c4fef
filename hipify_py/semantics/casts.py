"""Casts in each of their spellings: `(T)x`, `T(x)` and `static_cast<T>(x)`."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hipify_py.semantics.operands import is_atom, unary_after
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before, trimmed

_BUILT_IN = r"(?:(?:unsigned|signed|long|short|int|char)\b\s*)+"
INTEGER = re.compile(
    rf"{_BUILT_IN}|(?:std::)?"
    r"(?:u?int(?:_fast|_least)?\d+_t|s?size_t|ptrdiff_t|u(?:int|char|short|long))\b"
)
_NAME = r"(?:typename\s+)?[A-Za-z_]\w*+(?:::\w+)*"
_C_STYLE = re.compile(rf"\(\s*(?:const\s+)?({_BUILT_IN}|{_NAME})\s*\)(?=\s*[\w(*+.-])")
_CALLED = re.compile(r"\b((?:std::)?[A-Za-z_]\w*+)\s*\(")
_NAMED = re.compile(r"static_cast\s*(<)\s*(?:const\s+)?")
_BEFORE_AN_OPERAND = frozenset({"return", "else", "case", "do"})
_BEFORE_A_DECLARATOR = frozenset({";", "}", ".", "->", "::", "~", "##", ""})
_NOT_ONE_VALUE = re.compile(r"\n\s*#|\.\.\.|__VA_ARGS__")


class Cast(NamedTuple):
    whole: Span
    target: Span
    operand: Span  # Without the parentheses that belong to the cast.


def casts_in(source: Source, region: Span, is_type: Callable[[str], bool]) -> Iterator[Cast]:
    """Not those to pointers and references. `(name) - 1` and `name(x)` count only where the name
    is an integer's or `is_type`; in the other spellings nothing but a type can stand."""

    def names_a_type(name: str, offset: int) -> bool:
        if not (INTEGER.fullmatch(name) or is_type(name)):
            return False
        macro = source.macro_at(offset)
        return not (macro and name in (macro.parameters or ()))

    spellings = (
        _c_style(source, region, names_a_type),
        _named(source, region),
        _functional(source, region, names_a_type),
    )
    for cast in (cast for found in spellings for cast in found):
        is_code = source.macro_at(cast.whole.start) or not source.directive_at(cast.whole.start)
        if is_code and not _NOT_ONE_VALUE.search(source.code, *cast.whole):
            yield cast


def _starts_an_operand(source: Source, offset: int) -> bool:
    """False in `sizeof(int) * n`, `if (ready) go()` and `Type name(x)`."""
    before = token_before(source, offset).name
    return not is_atom(before) or before in _BEFORE_AN_OPERAND


def _c_style(source: Source, region: Span, is_type: Callable[[str, int], bool]) -> Iterator[Cast]:
    for match in _C_STYLE.finditer(source.code, *region):
        start, target = match.start(), trimmed(source.code, Span(*match.span(1)))
        is_cast = _starts_an_operand(source, start) and (
            is_atom(token_after(source, match.end()).name) or is_type(match[1], start)
        )
        if is_cast and (operand := unary_after(source, match.end())):
            is_group = source.code[operand.start] == "("
            call = source.brackets.call_after(operand.start) if is_group else None
            is_enclosed = call and call.close == operand.end - 1 and len(call.arguments) == 1
            inside = Span(operand.start + 1, operand.end - 1) if is_enclosed else operand
            yield Cast(Span(start, operand.end), target, inside)


def _named(source: Source, region: Span) -> Iterator[Cast]:
    for match in _NAMED.finditer(source.code, *region):
        end = source.brackets.template_end(match.start(1), region.end)
        call = source.brackets.call_after(end) if end else None
        if end and call and len(call.arguments) == 1:
            target = trimmed(source.code, Span(match.end(), end - 1))
            if source.code[target.end - 1] not in "*&":
                inside = Span(call.open + 1, call.close)
                yield Cast(Span(match.start(), call.close + 1), target, inside)


def _initialises_a_base(source: Source, offset: int) -> bool:
    function = source.outline.function_at(offset)
    if not function or not function.parameters.end <= offset < function.body.start:
        return False
    lead = source.code[function.parameters.end : offset]
    return lead.count("(") == lead.count(")") and lead.count("{") == lead.count("}")


def _functional(
    source: Source, region: Span, is_type: Callable[[str, int], bool]
) -> Iterator[Cast]:
    for match in _CALLED.finditer(source.code, *region):
        start = match.start()
        if not is_type(match[1], start) or not _starts_an_operand(source, start):
            continue
        before, call = token_before(source, start).name, source.brackets.call_after(match.end(1))
        if before in _BEFORE_A_DECLARATOR or not call or len(call.arguments) != 1:
            continue
        # `int (*f)(int)` declares, and `<int(float)>` is a type.
        after = token_after(source, call.close + 1).name
        if before in (":", ",") and after in ("{", ",") and _initialises_a_base(source, start):
            continue
        if after not in ("(", "[") and before + after != "<>":
            inside = Span(call.open + 1, call.close)
            yield Cast(Span(start, call.close + 1), Span(*match.span(1)), inside)
