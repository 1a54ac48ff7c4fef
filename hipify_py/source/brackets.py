"""Matching brackets and splitting argument lists, in blanked code."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hipify_py.source.code import Code
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after, trimmed

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}
_LIST_PUNCTUATION = re.compile(r"<<|<=|[(\[{<,]")
_ANGLE_PUNCTUATION = re.compile(r"->|<<|<=|>=|&&(?!\s*[,>])|\|\||[(\[{)\]}<>?;]")
_AFTER_TEMPLATE = re.compile(r"\s*+(?:::|[({,]|\Z)")
_BEFORE_TEMPLATE = re.compile(r"(?<![\w.])[A-Za-z_]\w*\s*\Z|\.\s*[A-Za-z_]\w*\s*\Z")
# A partner this near is found by looking; anything further uses the table of all pairs.
_NEAR = 1000
MAX_TEMPLATE_LENGTH = 4000
_MAX_TEMPLATE_DEPTH = 32


class Call(NamedTuple):
    open: int
    close: int
    arguments: list[Span]


class Brackets:
    def __init__(self, source: Code) -> None:
        self._source = source
        self._tables: dict[str, dict[int, int]] = {}

    def partner(self, offset: int) -> int | None:
        """Where the bracket at `offset` is opened or closed."""
        code, limits = self._source.context(offset)
        bracket = code[offset]
        opener = _OPENER.get(bracket, bracket)
        if opener == bracket and opener != "{":
            close = _close_of(code, offset, min(offset + _NEAR, limits.end))
            in_directive = code is not self._source.statements
            if close and (in_directive or not self._has_directive(offset, close)):
                return close
        return self.pairs(opener).get(offset)

    def _has_directive(self, start: int, end: int) -> bool:
        return self._source.code.find("#", start, end) >= 0

    def pairs(self, opener: str) -> dict[int, int]:
        """Every matched pair of one kind, in both directions."""
        if opener not in self._tables:
            source = self._source
            table = _pair_up(opener, self.balanced, Span(0, len(source.code)))
            for directive in source.directives:
                if source.code.find(opener, *directive.rest) >= 0:
                    table.update(_pair_up(opener, source.code, directive.rest))
            self._tables[opener] = table
        return self._tables[opener]

    @cached_property
    def balanced(self) -> str:
        """The statements, less alternative branches that would open or close a bracket twice."""
        code = self._source.statements
        pieces: list[str] = []
        done = 0
        for start, end in sorted(self._repeating_branches()):
            if start >= done:
                pieces += (code[done:start], " " * (end - start))
                done = end
        return "".join((*pieces, code[done:])) if pieces else code

    def _repeating_branches(self) -> Iterator[Span]:
        source = self._source
        for chain in source.chains:
            bodies = [branch.body for branch in chain.branches]
            disabled = chain.branches[0].directive.rest.of(source.code).strip() == "0"
            alternatives = bodies[:1] + bodies[2:] if disabled else bodies[1:]
            yield from (body for body in alternatives if not _is_balanced(source.statements, body))

    def call_after(self, offset: int) -> Call | None:
        """The parenthesised arguments that follow the name which ends at `offset`."""
        following = token_after(self._source, offset)
        if following.name != "(" or (close := self.partner(following.start)) is None:
            return None
        return Call(following.start, close, self.split(Span(following.end, close)))

    def split(self, span: Span) -> list[Span]:
        """The comma-separated parts of a span, trimmed. Commas of templates do not separate."""
        code, _ = self._source.context(span.start - 1)
        parts = []
        start = at = span.start
        while match := _LIST_PUNCTUATION.search(code, at, span.end):
            at = match.end()
            if match[0] == ",":
                parts.append(trimmed(code, Span(start, match.start())))
                start = at
            elif match[0] in _CLOSER:
                at = (self.partner(match.start()) or match.start()) + 1
            elif match[0] == "<":
                at = self._skip_template(code, match.start(), span) or at
        last = trimmed(code, Span(start, span.end))
        return [*parts, last] if parts or last.start < last.end else []

    def _skip_template(self, code: str, opening: int, within: Span) -> int | None:
        if not _BEFORE_TEMPLATE.search(code, max(within.start, opening - 200), opening):
            return None
        end = self.template_end(opening, within.end)
        return end if end and _AFTER_TEMPLATE.match(code, end, within.end) else None

    def template_end(self, opening: int, limit: int) -> int | None:
        """The offset past the `>` that closes the `<` at `opening`, if it reads as a template."""
        code, _ = self._source.context(opening)
        limit = min(limit, opening + MAX_TEMPLATE_LENGTH)
        depth, at = 1, opening + 1
        while match := _ANGLE_PUNCTUATION.search(code, at, limit):
            token, at = match[0], match.end()
            if token in _CLOSER:
                at = (self.partner(match.start()) or limit) + 1
            elif token in ("<", ">"):
                depth += 1 if token == "<" else -1
                if depth in (0, _MAX_TEMPLATE_DEPTH):
                    return None if depth else at
            elif token not in ("->", "<<", "<=", ">="):
                return None
        return None


def _is_balanced(code: str, span: Span) -> bool:
    return all(code.count(a, *span) == code.count(b, *span) for a, b in _CLOSER.items())


def _close_of(code: str, opening: int, limit: int) -> int | None:
    opener = code[opening]
    depth, at = 0, opening
    while (close := code.find(_CLOSER[opener], at, limit)) >= 0:
        depth += code.count(opener, at, close) - 1
        if depth == 0:
            return close
        at = close + 1
    return None


def _pair_up(opener: str, code: str, span: Span) -> dict[int, int]:
    closer, (at, end) = _CLOSER[opener], span
    table = {}
    stack = []
    opening = code.find(opener, at, end)
    while (close := code.find(closer, at, end)) >= 0:
        while 0 <= opening < close:
            stack.append(opening)
            opening = code.find(opener, opening + 1, end)
        if stack:
            start = stack.pop()
            table[start], table[close] = close, start
        at = close + 1
    return table
