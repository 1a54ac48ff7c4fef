"""Casts in each of their spellings: `(T)x`, `T(x)` and `static_cast<T>(x)`."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from hipify_py.semantics.operands import is_atom, unary_after
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before, trimmed

_BUILT_IN = r"(?:(?:unsigned|signed|long|short|int|char)\b\s*)+"
INTEGER = regex(
    rf"{_BUILT_IN}|(?:std::)?"
    r"(?:u?int(?:_fast|_least)?\d+_t|s?size_t|ptrdiff_t|u(?:int|char|short|long))\b"
)
_C_STYLE = regex(
    r"\(\s*+(?:const\s+)?([A-Za-z_][\w:]*+(?: ++[\w:]++)*+)\s*+\)(?=\s*+(?:(\w|\.\d)|[(*+-]))"
)
_CALLED_INTEGER = regex(r"(?:int|signed|long|short|char|_t)\s*\(")
_OPENING = regex(r"\s*\(")
_NAMED = regex(r"static_cast\s*(<)\s*(?:const\s+)?")
_BEFORE_AN_OPERAND = frozenset({"return", "else", "case", "do"})
_BEFORE_A_DECLARATOR = frozenset({";", "}", ".", "->", "::", "~", "##", ""})
_OPERATOR_WORDS = frozenset({"and", "or", "xor", "bitand", "bitor", "not_eq"})
_NOT_ONE_VALUE = regex(r"\n\s*#|\.\.\.|__VA_ARGS__")


class Cast(NamedTuple):
    whole: Span
    target: Span
    operand: Span  # Without the parentheses that belong to the cast.


def casts_in(
    source: Source, region: Span, types: frozenset[str], ignored: Container[str] = ()
) -> Iterator[Cast]:
    """Not those to pointers, references and `ignored` types. `(name) - 1` and `name(x)` count only
    where the name is an integer's or among `types`; elsewhere nothing but a type can stand."""
    spellings = (
        _c_style(source, region, types, ignored),
        _named(source, region),
        _functional(source, region, types),
    )
    for cast in (cast for found in spellings for cast in found):
        is_code = source.macro_at(cast.whole.start) or not source.directive_at(cast.whole.start)
        is_wanted = is_code and cast.target.of(source.code) not in ignored
        if is_wanted and not _NOT_ONE_VALUE.search(source.code, *cast.whole):
            yield cast


def _is_type(source: Source, name: str, offset: int, types: frozenset[str]) -> bool:
    if name not in types:
        return bool(INTEGER.fullmatch(name))
    macro = source.macro_at(offset)
    return not (macro and name in (macro.parameters or ()))


def _starts_an_operand(source: Source, offset: int) -> bool:
    """False in `sizeof(int) * n`, `if (ready) go()`, `Type name(x)` and `[](int i) mutable`."""
    before = token_before(source, offset).name
    return (before != "]" and not is_atom(before)) or before in _BEFORE_AN_OPERAND


def _c_style(
    source: Source, region: Span, types: frozenset[str], ignored: Container[str]
) -> Iterator[Cast]:
    for match in _C_STYLE.finditer(source.code, *region):
        start, name = match.start(), match[1]
        is_named = name not in ignored and (match[2] or _is_type(source, name, start, types))
        is_named = is_named and not _is_logic(source, name, match.end())
        is_cast = is_named and _starts_an_operand(source, start)
        if is_cast and (operand := unary_after(source, match.end())):
            is_group = source.code[operand.start] == "("
            call = source.brackets.call_after(operand.start) if is_group else None
            is_enclosed = call and call.close == operand.end - 1 and len(call.arguments) == 1
            inside = Span(operand.start + 1, operand.end - 1) if is_enclosed else operand
            yield Cast(Span(start, operand.end), Span(*match.span(1)), inside)


def _is_logic(source: Source, name: str, end: int) -> bool:
    """As in `(not ready) and (done)`."""
    words = {*name.split(), token_after(source, end).name}
    return name.startswith(("not ", "compl ")) or not words.isdisjoint(_OPERATOR_WORDS)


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


def _functional(source: Source, region: Span, types: frozenset[str]) -> Iterator[Cast]:
    matches = list(_CALLED_INTEGER.finditer(source.code, *region))
    names = [token_before(source, match.end() - 1) for match in matches]
    names += (word for name in types & source.words for word in source.uses(name, region))
    for word in dict.fromkeys(names):
        start = word.start - len("std::") * source.code.endswith("std::", 0, word.start)
        is_called = _OPENING.match(source.code, word.end)
        if not (
            is_called
            and _is_type(source, word.name, start, types)
            and _starts_an_operand(source, start)
        ):
            continue
        before, call = token_before(source, start).name, source.brackets.call_after(word.end)
        if before in _BEFORE_A_DECLARATOR or not call or len(call.arguments) != 1:
            continue
        # `int (*f)(int)` declares, and `<int(float)>` is a type.
        after = token_after(source, call.close + 1).name
        if before in (":", ",") and after in ("{", ",") and _initialises_a_base(source, start):
            continue
        if after not in ("(", "[") and before + after != "<>":
            inside = Span(call.open + 1, call.close)
            yield Cast(Span(start, call.close + 1), Span(start, word.end), inside)
