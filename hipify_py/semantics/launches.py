"""Finding `kernel<<<config>>>(arguments)` and its parts."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify_py.source.brackets import Call
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before

_OPENING = regex(r"<\s*<\s*<(?!<)")
_IN_CONFIG = regex(r"[(\[{)\]};]|<\s*<\s*<|>\s*>\s*>(?!\s*(?:>|::))")
_JOINERS = frozenset({"::", ".", "->", "##"})
_KEYWORDS = frozenset(
    {"case", "constexpr", "do", "else", "for", "if", "return", "switch", "throw", "while"}
)


class Launch(NamedTuple):
    callee: Span | None  # None where a macro or a conditional supplies it, or without `closing`.
    opening: Span
    closing: Span | None  # None if the chevrons are never closed.
    config: list[Span]
    call: Call | None


@lru_cache(maxsize=1)  # Several rules ask, one after another.
def find_launches(source: Source) -> tuple[Launch, ...]:
    return tuple(_launches(source))


def _launches(source: Source) -> Iterator[Launch]:
    for match in _OPENING.finditer(source.code):
        opening = Span(*match.span())
        directive = source.directive_at(opening.start)
        if directive and directive.keyword != "define":
            continue
        if source.code[opening.start - 1 : opening.start] == "<":
            continue
        if "operator" in source.words and token_before(source, opening.start).name == "operator":
            continue
        if closing := _closing(source, opening):
            config = source.brackets.split(Span(opening.end, closing.start))
            call = source.brackets.call_after(closing.end)
            yield Launch(_callee(source, opening.start), opening, closing, config, call)
        else:
            yield Launch(None, opening, None, [], None)


def _closing(source: Source, opening: Span) -> Span | None:
    code, limits = source.context(opening.start)
    at = opening.end
    first = None
    while (match := _IN_CONFIG.search(code, at, limits.end)) and match[0][0] in "([{>":
        if match[0][0] == ">":
            if token_after(source, match.end()).name == "(":
                return Span(*match.span())
            first, at = first or Span(*match.span()), match.end()
        elif (partner := source.brackets.partner(match.start())) is None:
            break
        else:
            at = partner + 1
    return first


def _callee(source: Source, opening: int) -> Span | None:
    """Walk left over a postfix expression: names, qualifiers, subscripts, calls and templates."""
    token = last = token_before(source, opening)
    start = None
    while (piece := _piece_start(source, token)) is not None:
        start = piece
        is_name = _is_name(token)
        token = token_before(source, start, opening)
        if is_name:
            if token.name == "template":
                token = token_before(source, token.start, opening)
            if token.name not in _JOINERS:
                break
            start = token.start
            token = token_before(source, start, opening)
            if source.code[start] == ":" and not _qualifies(source, token, start):
                break
        elif not _is_name(token) and not _continues(source, token):
            break
    return None if start is None else Span(start, last.end)


def _is_name(token: Word) -> bool:
    return bool(re.fullmatch(r"[\w$]+", token.name)) and token.name not in _KEYWORDS


def _qualifies(source: Source, token: Word, colons: int) -> bool:
    """False where `::` is the global scope, as in `if (x) ::kernel`."""
    return _is_name(token) or (token.name == ">" and token.end == colons)


def _continues(source: Source, token: Word) -> bool:
    """Whether the brackets that end at `token` are part of the callee, not of an `if (…)`."""
    if token.name != ")":
        return token.name in ("]", ">")
    opening = source.brackets.partner(token.start)
    return opening is not None and token_before(source, opening).name not in _KEYWORDS


def _piece_start(source: Source, token: Word) -> int | None:
    if token.name in (")", "]"):
        return source.brackets.partner(token.start)
    if token.name == ">":
        return source.brackets.template_start(token.start)
    return token.start if _is_name(token) else None
