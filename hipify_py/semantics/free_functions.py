"""Declarations of operators and functions outside classes."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.plain_types import Declared, parameter
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before, trimmed

_SYMBOL = re.compile(r"\s*((?:[-+*/%^|&<>=!]|<<|>>)=?|\+\+|--|~)(?=\s*\()")
_TAIL = re.compile(r"\s*(?:(?:noexcept\b|requires\b|->)[^;{]*)?([;{])")
_TEMPLATE = re.compile(r"\btemplate\s*<")
# A macro without a semicolon may stand above a declaration, and is no part of it.
_MACRO_LINE = re.compile(
    r"[A-Z_][A-Z\d_]*(?:\((?:[^()]|\([^()]*\))*\)[ \t\r]*\n|[ \t\r]*\n[ \t\r]*\n)\s*"
)
_OPENS_NAMESPACE = re.compile(r"\bnamespace\b[\w:\s]*\Z")
_NEVER_IN_A_HEAD = re.compile(r"[=,]|\b(?:friend|using|return)\b|extern\s*\"")


class FreeFunction(NamedTuple):
    name: str  # For an operator, only its symbol.
    offset: int
    head: Span  # From after any template parameters to the name.
    parameter_spans: list[Span]
    parameters: list[Declared | None]
    body: Span | None
    end: int
    is_template: bool


def free_functions(
    source: Source, names: Collection[str], headers: Sequence[Source] = ()
) -> Iterator[FreeFunction]:
    """`operator` among the names stands for all that vectors and halves have in HIP."""
    for word in source.find(names):
        if source.directive_at(word.start):
            continue
        around = source.outline.function_at(word.start)
        if around and around.name_start != word.start:
            continue
        if (found := _read(source, word)) and _outside_classes(source, word, headers):
            yield found


def _read(source: Source, word: Word) -> FreeFunction | None:
    code = source.statements
    symbol = _SYMBOL.match(code, word.end) if word.name == "operator" else None
    call = source.brackets.call_after(symbol.end() if symbol else word.end)
    tail = _TAIL.match(code, call.close + 1) if call else None
    if not call or not tail or (word.name == "operator" and not symbol):
        return None
    start = _previous_mark(code, word.start) + 1
    if template := _TEMPLATE.search(code, start, word.start):
        start = _after_parameters(code, template.end(), word.start)
    head = trimmed(code, Span(start, word.start))
    while above := _MACRO_LINE.match(code, *head):
        head = Span(above.end(), head.end)
    if head.start == head.end or _NEVER_IN_A_HEAD.search(_flat(head.of(code))):
        return None
    closing = source.brackets.partner(tail.start(1)) if tail[1] == "{" else None
    return FreeFunction(
        symbol[1] if symbol else word.name,
        word.start,
        head,
        call.arguments,
        [parameter(span.of(code)) for span in call.arguments],
        Span(tail.end(), closing) if closing else None,
        closing + 1 if closing else tail.end(),
        template is not None,
    )


def _after_parameters(code: str, start: int, limit: int) -> int:
    """Past a template's parameters, whose defaults may hold any condition."""
    ends = (at + 1 for at in range(start, limit) if code[at] == ">" and code[at - 1] != "-")
    return next((end for end in ends if not _flat(code[start - 1 : end])), limit)


def _flat(code: str) -> str:
    """Without what stands in parentheses and angle brackets."""
    count = 1
    while count:
        code, count = re.subn(r"\([^()]*\)", "", code)
        if not count:
            code, count = re.subn(r"<[^<>()]*>", "", code)
    return code


def _previous_mark(code: str, offset: int) -> int:
    return max(code.rfind(mark, 0, offset) for mark in ";{}")


def _outside_classes(source: Source, word: Word, headers: Sequence[Source]) -> bool:
    if (colons := token_before(source, word.start)).name == "::":
        owner = token_before(source, colons.start).name
        return any(owner in _namespaces(file) for file in (source, *headers))
    if source.outline.at_file_scope(word.start):
        return True
    code, at = source.statements, source.outline.opening_around(word.start)
    return at >= 0 and bool(_OPENS_NAMESPACE.search(code, _previous_mark(code, at) + 1, at))


@once_per_source
def _namespaces(source: Source) -> set[str]:
    return set(re.findall(r"namespace(?<!\wnamespace)\s+(\w+)", source.code))
