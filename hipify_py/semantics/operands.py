"""The extent of an operand, and of the value that is assigned to it."""

import re

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before, trimmed

ASSIGNMENT = re.compile(r"\s*=(?!=)")
_JOINERS = (".", "->", "::")
_NOT_CALLEES = frozenset({"return", "else", "do", "case", "if", "for", "while", "switch", "throw"})
_VALUE_PUNCTUATION = re.compile(r"[(\[{;,)\]}]|(?<=\w)<[\w\s:,*&<>]*>(?=\s*(?:[({]|::))")


def is_name(text: str) -> bool:
    return text.isidentifier() and text not in _NOT_CALLEES


def postfix_start(source: Source, start: int) -> int:
    """Where `a.b[i]->c` starts, given the start of `c`."""
    while (joiner := token_before(source, start)).name in _JOINERS:
        start, owner = joiner.start, token_before(source, joiner.start)
        while owner.name in ("]", ")") and (opening := source.brackets.partner(owner.start)):
            start, owner = opening, token_before(source, opening)
            if source.code[opening] == "(" and owner.name == ")":
                return start  # `if (x) (*p).c`, or a cast.
        if not is_name(owner.name):
            break
        start = owner.start
    return start


def postfix_end(source: Source, end: int) -> int:
    """Where `c[i].d(x)` ends, given the end of `c`."""
    while True:
        after = token_after(source, end)
        if after.name in ("[", "(") and (close := source.brackets.partner(after.start)):
            end = close + 1
        elif after.name in _JOINERS and (member := token_after(source, after.end)).name:
            end = member.end
        else:
            return end


def value_from(source: Source, start: int) -> Span:
    """The expression from `start` up to the `,`, `;` or closing bracket that ends it."""
    code, limits = source.context(start - 1)
    at = start
    while match := _VALUE_PUNCTUATION.search(code, at, limits.end):
        if match[0] in ";,)]}":
            return trimmed(code, Span(start, match.start()))
        close = source.brackets.partner(match.start()) if match[0] in "([{" else None
        at = close + 1 if close else match.end()
    return trimmed(code, Span(start, limits.end))


def assigned_value(source: Source, end: int) -> Span | None:
    """What follows the `=` after `end`, if there is one."""
    match = ASSIGNMENT.match(source.code, end)
    return value_from(source, match.end()) if match else None
