"""Code as a list of statements in which layout, comments and optional braces leave no trace."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import groupby

from hipify_py.semantics.spelling import respelled, unchecked
from hipify_py.source.directives import Chain, Directive
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import closing, text_at, texts
from hipify_py.source.tokens import Token, tokenize

Statement = list[Token]

_CONTROL = frozenset({"if", "for", "while", "switch"})
_ANY_CODE = regex(r"\S")
_GUARD = regex(
    r"#\s*ifndef\s+(\w+)\s*(?:#\s*include\b.*\s*)*#\s*define\s+\1\b *1? *$", re.MULTILINE
)
_END_OF_LINE = "\n"  # Closes a directive's tokens.
_MAX_DEPTH = 100


class AmdView:
    """A file as it is compiled for AMD: its own NVIDIA branches and `#if 0` are hidden."""

    def __init__(self, source: Source) -> None:
        self.source = source
        branches = source.platform_branches
        self._open_chains: list[Chain] = []
        self._dead: list[Span] = []
        switches: list[Span] = []
        for chain in source.chains:
            bodies = [branch.body for branch in chain.branches]
            lines = [Span(*branch.directive[:2]) for branch in chain.branches]
            lines.append(Span(bodies[-1].end, chain.end))
            constant = chain.branches[0].directive.rest.of(source.code).strip()
            if constant in ("0", "1") and len(bodies) <= 2:
                self._dead += lines + (bodies[:1] if constant == "0" else bodies[1:])
            elif guard_end := _include_guard_end(source, chain):
                self._dead += (Span(chain.start, guard_end), lines[-1])
            elif chain.start in branches.conditions and any(
                body.start in branches.amd_only or body.start in branches.cuda_sides
                for body in bodies
            ):
                switches += lines
            else:
                self._open_chains.append(chain)
        self._switches = Regions(switches)

    @cached_property
    def dead(self) -> Regions:
        return Regions(self._dead)

    def hides(self, offset: int) -> bool:
        cuda_sides = self.source.platform_branches.cuda_sides
        return offset in self.dead or offset in self._switches or offset in cuda_sides

    def statements(self, spans: Sequence[Span], in_macro: bool = False) -> list[Statement]:
        tokens = [token for span in spans for token in tokenize(self.source, span)]
        if not in_macro and self._is_conditional(spans):
            tokens = list(self._with_directives(t for t in tokens if not self.hides(t.offset)))
        return as_statements(tokens)

    def _is_conditional(self, spans: Sequence[Span]) -> bool:
        code = self.source.code
        return any(self.hides(span.start) or code.find("#", *span) >= 0 for span in spans)

    def set_aside(self, spans: Iterable[Span]) -> list[Statement]:
        """What is there for NVIDIA only, and the numbers in the conditions that choose it."""
        if not self._switches:
            return []
        tokens = (token for span in spans for token in tokenize(self.source, span))
        hidden = (t for t in tokens if self.hides(t.offset) and t.offset not in self.dead)
        return as_statements(
            [t for t in hidden if t.offset not in self._switches or t.text[0].isdigit()]
        )

    def guards(self, offset: int) -> list[Statement]:
        """The conditions under which this place is compiled."""
        return [
            _directive(self.source, branch.directive)
            for chain in self._open_chains
            if chain.start < offset < chain.end
            for branch in chain.branches
            if branch.directive.start < offset
        ]

    def _with_directives(self, tokens: Iterable[Token]) -> Iterator[Token]:
        for directive, group in groupby(tokens, lambda t: self.source.directive_at(t.offset)):
            if not directive:
                yield from group
            elif directive.keyword != "include":
                yield from (
                    *_directive(self.source, directive),
                    Token(_END_OF_LINE, directive.start),
                )


def _include_guard_end(source: Source, chain: Chain) -> int:
    """The end of its `#define`, if the chain is an include guard, even with includes before it."""
    guard = _GUARD.match(source.code, chain.start)
    if not guard or len(chain.branches) > 1:
        return 0
    code = source.statements
    has_other_code = _ANY_CODE.search(code, 0, chain.start) or _ANY_CODE.search(code, chain.end)
    return 0 if has_other_code else guard.end()


view_of = lru_cache(maxsize=64)(AmdView)


def _directive(source: Source, directive: Directive) -> Statement:
    """`#ifdef X`, `#if defined X` and `#if defined(X)` read alike."""
    start, keyword = directive.start, directive.keyword
    rest = tokenize(source, directive.rest)
    if keyword.endswith("def") and keyword != "undef":
        lead = ["!"] * keyword.endswith("ndef") + ["defined"]
        rest = [*(Token(text, start) for text in lead), *rest]
        keyword = "elif" if keyword.startswith("el") else "if"
    for index in range(len(rest) - 4, -1, -1):
        if texts(rest[index : index + 2]) == ("defined", "(") and rest[index + 3].text == ")":
            rest[index + 1 : index + 4] = [rest[index + 2]]
    return [Token(f"#{keyword}", start), *rest]


def as_statements(tokens: list[Token]) -> list[Statement]:
    splitter = _Splitter(respelled(tokens))
    while splitter.peek():
        splitter.statement()
    return splitter.statements


class _Splitter:
    """Gives every `if`, `else` and loop its braces, whether or not they were written."""

    def __init__(self, tokens: list[Token]) -> None:
        self._tokens = tokens
        self._at = 0
        self.statements: list[Statement] = []

    def peek(self, ahead: int = 0) -> str:
        return text_at(self._tokens, self._at + ahead)

    def _take(self, end: int) -> Statement:
        taken, self._at = self._tokens[self._at : end], end
        return taken

    def statement(self, depth: int = 0) -> None:
        first = self.peek()
        parenthesis = 2 if self.peek(1) == "constexpr" else 1
        if first[0] == "#" and first not in ("#", "##"):
            self._directive()
        elif first == "{" and depth < _MAX_DEPTH:
            self._block(depth)
        elif first in _CONTROL and self.peek(parenthesis) == "(" and depth < _MAX_DEPTH:
            self._control(depth)
        elif first == "do" and depth < _MAX_DEPTH:
            self.statements.append(self._take(self._at + 1))
            self._body(depth)
            self._simple()
        else:
            self._simple()

    def _directive(self) -> None:
        end = self._at
        while text_at(self._tokens, end) not in (_END_OF_LINE, ""):
            end += 1
        self.statements.append(self._take(end + 1)[:-1])

    def _block(self, depth: int) -> None:
        self.statements.append(self._take(self._at + 1))
        while self.peek() not in ("}", ""):
            self.statement(depth + 1)
        if self.peek():
            self.statements.append(self._take(self._at + 1))

    def _control(self, depth: int) -> None:
        while True:
            keyword = self.peek()
            opening = self._at + (2 if self.peek(1) == "constexpr" else 1)
            self.statements.append(self._take(closing(self._tokens, opening) + 1))
            self._body(depth)
            if keyword != "if" or self.peek() != "else":
                return
            self.statements.append(self._take(self._at + 1))
            if self.peek() != "if":
                self._body(depth)
                return

    def _body(self, depth: int) -> None:
        if self.peek() == "{":
            self._block(depth)
        elif self.peek() not in ("}", ""):
            self.statements.append([Token("{", self._tokens[self._at].offset)])
            while self.peek() == "#pragma":
                self._directive()
            if self.peek():
                self.statement(depth + 1)
            self.statements.append([Token("}", self._tokens[self._at - 1].offset)])

    def _simple(self) -> None:
        """Up to a `;`, or up to the braces of a lambda, an initialiser or a loop macro."""
        end, depth = self._at, 0
        while text := text_at(self._tokens, end):
            depth += (text in "([") - (text in ")]")
            is_directive = text[0] == "#" and text not in ("#", "##")
            if end > self._at and (text in ("{", "}") or is_directive):
                break
            end += 1
            if text in ("{", "}") or (depth <= 0 and self._ends_statement(end - 1)):
                break
        taken = self._take(end)
        if taken and texts(taken) != (";",):
            self.statements.append(unchecked(taken))

    def _ends_statement(self, index: int) -> bool:
        text = self._tokens[index].text
        return text == ";" or (text == ":" and self.peek() in ("case", "default"))
