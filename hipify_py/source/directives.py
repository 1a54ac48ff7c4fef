"""Preprocessor lines: includes, macro definitions and chains of conditional branches."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hipify_py.source.span import Span

_DIRECTIVE = re.compile(r"#[ \t]*(\w*)[^\n]*")
_HEADER_NAME = re.compile(r'<([^<>\n]+)>|"([^"\n]+)"')
_DEFINITION = re.compile(r"\s*([\w$]+)(?:\(([^()]*)\))?")


class Directive(NamedTuple):
    """One logical line, from its `#` to just before its line feed."""

    start: int
    end: int
    keyword: str
    rest: Span


class Include(NamedTuple):
    directive: Directive
    header: str
    quoted: bool
    span: Span  # The header's name with its quotes or angle brackets.


class Macro(NamedTuple):
    directive: Directive
    name: str
    parameters: tuple[str, ...] | None  # None for an object-like macro.
    body: Span
    code: str  # The body, blanked and stripped.


class Branch(NamedTuple):
    directive: Directive
    body: Span


@dataclass
class Chain:
    """An `#if` with its `#elif` and `#else` branches."""

    branches: list[Branch] = field(default_factory=list)
    end: int = 0

    @property
    def start(self) -> int:
        return self.branches[0].directive.start


def read_directives(code: str) -> list[Directive]:
    found = []
    for match in _DIRECTIVE.finditer(code):
        start, end = match.span()
        if not code[code.rfind("\n", 0, start) + 1 : start].strip():
            found.append(Directive(start, end, match[1], Span(match.end(1), end)))
    return found


def read_includes(text: str, code: str, directives: list[Directive]) -> Iterator[Include]:
    for directive in directives:
        if directive.keyword in ("include", "include_next"):
            rest = directive.rest.of(code)
            if include := read_header_name(text, directive, directive.end - len(rest.lstrip())):
                yield include


def read_header_name(text: str, directive: Directive, offset: int) -> Include | None:
    match = _HEADER_NAME.match(text, offset, directive.end)
    if not match:
        return None
    return Include(directive, match[1] or match[2], bool(match[2]), Span(*match.span()))


def read_macros(code: str, directives: list[Directive]) -> Iterator[Macro]:
    for directive in directives:
        if directive.keyword == "define" and (match := _DEFINITION.match(code, *directive.rest)):
            parameters = None
            if match[2] is not None:
                parameters = tuple(word.strip() for word in match[2].split(",") if word.strip())
            body = Span(match.end(), directive.end)
            yield Macro(directive, match[1], parameters, body, body.of(code).strip())


def read_chains(directives: list[Directive], length: int) -> list[Chain]:
    """Chains in the order of their `#if`. One that lacks its `#endif` runs to the end."""
    chains: list[Chain] = []
    open_chains: list[Chain] = []
    for directive in directives:
        keyword = directive.keyword
        if keyword in ("if", "ifdef", "ifndef"):
            chains.append(Chain([Branch(directive, Span(directive.end, length))], length))
            open_chains.append(chains[-1])
        elif open_chains and keyword in ("elif", "elifdef", "elifndef", "else", "endif"):
            branches = open_chains[-1].branches
            last = branches[-1]
            branches[-1] = Branch(last.directive, Span(last.body.start, directive.start))
            if keyword == "endif":
                open_chains.pop().end = directive.end
            else:
                branches.append(Branch(directive, Span(directive.end, length)))
    return chains
