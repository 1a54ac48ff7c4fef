"""Matching brackets and splitting argument lists, in blanked code."""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from hipify_py.source.code import Code
from hipify_py.source.masks import blanked
from hipify_py.source.span import Regions, Span
from hipify_py.source.token_lists import Listed, separators, template_closing, template_opening
from hipify_py.source.tokens import TOKEN, Token, token_after, token_before, trimmed

_CLOSER = {"(": ")", "[": "]", "{": "}"}
_OPENER = {closer: opener for opener, closer in _CLOSER.items()}
_MARKS = re.compile(r"[(\[{,;]")  # The only tokens that matter in a list without a `<`.
# A partner this near is found by looking; anything further uses the table of all pairs.
_NEAR = 1000
_MAX_TEMPLATE_LENGTH = 4000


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
        return blanked(self._source.statements, self.left_out)

    @cached_property
    def left_out(self) -> list[Span]:
        """The branches that `balanced` lacks, in order."""
        return [Span(*bounds) for bounds in Regions(self._repeating_branches())]

    @cached_property
    def unbalanced_chains(self) -> Regions:
        """The whole of each `#if` that has such a branch."""
        starts = {span.start for span in self.left_out}
        chains = (c for c in self._source.chains if any(b.body[0] in starts for b in c.branches))
        return Regions((chain.start, chain.end) for chain in chains)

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

    def split(self, span: Span, listed: Listed = "expressions") -> list[Span]:
        """The items of a list, trimmed."""
        code, _ = self._source.context(span.start - 1)
        pattern = TOKEN if code.find("<", *span) >= 0 else _MARKS
        tokens = list(self.outer_tokens(code, span, pattern))
        parts, start = [], span.start
        for index in separators(tokens, listed):
            parts.append(trimmed(code, Span(start, tokens[index].offset)))
            start = tokens[index].end
        last = trimmed(code, Span(start, span.end))
        return [*parts, last] if parts or last.start < last.end else []

    def outer_tokens(
        self, code: str, span: Span, pattern: re.Pattern[str] = TOKEN
    ) -> Iterator[Token]:
        """The tokens of a span without those inside its brackets, which so cost nothing."""
        at, end = span
        while match := pattern.search(code, at, end):
            text, at = match[0], match.end()
            if text not in _CLOSER:
                yield Token(text, match.start())
            elif (close := self.partner(match.start())) is not None:
                yield from (Token(text, match.start()), Token(_CLOSER[text], close))
                at = close + 1

    def template_end(self, opening: int, limit: int) -> int | None:
        """The offset past the `>` that closes the `<` at `opening`, if it reads as a template."""
        code, limits = self._source.context(opening)
        span = Span(opening, min(limit, limits.end, opening + _MAX_TEMPLATE_LENGTH))
        tokens = list(takewhile(lambda token: token.text != ";", self.outer_tokens(code, span)))
        index = template_closing(tokens, 0)
        return None if index is None else tokens[index].end

    def template_start(self, closing: int) -> int | None:
        """Where the `<` is for the `>` at `closing`, if it reads as a template."""
        tokens = [Token(">", closing)]
        while closing - tokens[-1].offset < _MAX_TEMPLATE_LENGTH:
            start, _, text = token_before(self._source, tokens[-1].offset, closing)
            if text in ("", ";", *_CLOSER):
                break
            tokens.append(Token(text, start))
            if text in _OPENER:
                if (opening := self.partner(start)) is None:
                    break
                tokens.append(Token(_OPENER[text], opening))
        tokens.reverse()
        index = template_opening(tokens, len(tokens) - 1)
        return None if index is None else tokens[index].offset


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
