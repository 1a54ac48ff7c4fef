"""The parts of a text that are merged one by one."""

import re
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

from hipify_py.source.directives import read_directives
from hipify_py.source.scan import scan
from hipify_py.source.tokens import TOKEN

Words = tuple[str, ...]
# A block is flat: an `open` with its head, its statements, and a `close`. So is an `#if`.
Kind = Literal[
    "statement", "open", "close", "function", "directive", "#if", "#else", "#endif",
    "include", "comment", "empty",
]  # fmt: skip
_SOFT = ("include", "comment", "empty")
_LOOP_PRAGMAS = {("pragma", word) for word in ("unroll", "nounroll", "clang", "omp")}
_SAYS_LITTLE = frozenset("()[]{},;.") | {"::", "->", "#"}


@dataclass(eq=False)
class Unit:
    """The leads and texts of a file's units, in order, are that file."""

    kind: Kind
    words: Words  # In one spelling for all launch styles and error checks; without a block's `{`.
    text: str = ""
    lead: str = ""  # The white space before it.
    start: int = 0
    index: int = 0  # In its list.
    brace: str = ""  # The end of an `open`'s text, after its head. Empty if the `{` is implied.
    name: str = ""  # What it declares, outside functions.
    is_scope: bool = False  # A brace of a namespace or class, outside functions.
    opener: "Unit | None" = None  # Of a `close`, `#else` or `#endif`.
    closer: "Unit | None" = None
    block: "Unit | None" = None  # The `open` around it.
    branch: "Unit | None" = None  # The `#if` or `#else` around it.
    children: list["Unit"] = field(default_factory=list)  # Of a function, from head to `}`.

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def head(self) -> str:
        return self.text.removesuffix(self.brace)

    @property
    def is_soft(self) -> bool:
        """Such a unit never conflicts, and does not tell where code belongs."""
        return self.kind in _SOFT

    @property
    def is_trailing(self) -> bool:
        """Whether it ends the line of the unit before it."""
        return self.kind in ("comment", "empty") and "\n" not in self.lead and self.start > 0

    @property
    def binds_next(self) -> bool:
        """Whether it is a pragma about the statement after it."""
        return self.kind == "directive" and self.words[1:3] in _LOOP_PRAGMAS

    @property
    def indentation(self) -> str | None:
        """None unless it starts a line."""
        return self.lead.rpartition("\n")[2] if "\n" in self.lead else None

    @cached_property
    def key(self) -> Hashable:
        """Equal for units that say the same, in the same place of their kind of block."""
        return self.kind, self.words, self.opener.words if self.opener else ()

    @cached_property
    def terms(self) -> frozenset[str]:
        return frozenset(self.words) - _SAYS_LITTLE

    @cached_property
    def body_terms(self) -> frozenset[str]:
        return frozenset(self.words[len(self.children[0].words) :]) - _SAYS_LITTLE

    @cached_property
    def path(self) -> str:
        """The namespaces and classes around it."""
        names, block = [], self.block
        while block:
            names.append(block.name)
            block = block.block
        return "::".join(filter(None, reversed(names)))

    @property
    def qualified_name(self) -> str:
        return f"{self.path}::{self.name}" if self.path else self.name

    @property
    def bare_name(self) -> str:
        return self.name.rpartition("::")[2]


def flat(units: Iterable[Unit]) -> Iterator[Unit]:
    for unit in units:
        yield from unit.children or (unit,)


def code_of(units: Iterable[Unit]) -> list[Unit]:
    """Flat, and without comments and includes."""
    return [unit for unit in flat(units) if not unit.is_soft]


def numbered(units: list[Unit]) -> list[Unit]:
    for index, unit in enumerate(units):
        unit.index = index
    return units


def lines_as_units(text: str) -> list[Unit]:
    """For text that is not C++. The line break before a line is its lead."""
    units, done = [], 0
    for match in re.finditer(r"[^\n]*\n|[^\n]+", text):
        line, start = match[0].rstrip("\r\n"), match.start()
        words = line.rstrip(), *re.findall(r"\w+|\S", line)
        units.append(Unit("statement", words, line, text[done:start], start))
        done = start + len(line)
    return numbered(units)


def as_units(runs: Iterable[Sequence["Lexeme"]]) -> list[Unit]:
    """For pairing the arguments or tokens of a statement as statements are paired."""
    return [Unit("statement", words_of(run), index=at) for at, run in enumerate(runs)]


class Lexeme(NamedTuple):
    lead: str  # White space and comments.
    text: str


def lexemes(text: str) -> list[Lexeme]:
    """The tokens of one unit. A directive in the middle of a statement is one of them."""
    code = scan(text).code
    inner = [each for each in read_directives(code) if each.start] if "#" in code else []
    found, done = [], 0
    for match in TOKEN.finditer(code):
        start, end = match.span()
        if start < done:
            continue
        if inner and inner[0].start <= start:
            end = len(code[: inner.pop(0).end].rstrip())
        found.append(Lexeme(text[done:start], text[start:end]))
        done = end
    return found


def words_of(found: Sequence[Lexeme]) -> Words:
    return tuple([lexeme.text for lexeme in found])


def spelled(found: Sequence[Lexeme]) -> str:
    return "".join(lead + text for lead, text in found)


def comments_in(text: str) -> list[str]:
    return [span.of(text).rstrip("\r") for span in scan(text).comments] if "/" in text else []


def comment_words(comment: str) -> Words:
    return tuple(re.findall(r"\w+|[^\s\w/*]", comment)) or (comment.strip(),)
