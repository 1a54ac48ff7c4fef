"""A file's text and its scan: words, lines and directives. Each is found on first use."""

import re
from bisect import bisect_right
from collections.abc import Collection, Iterator
from functools import cached_property
from itertools import accumulate

from hipify_py.source.directives import (
    Chain,
    Directive,
    Include,
    Macro,
    read_chains,
    read_directives,
    read_includes,
    read_macros,
)
from hipify_py.source.scan import Word, WordIndex, scan
from hipify_py.source.span import Regions, Span

_GUARD_TEST = re.compile(r"#\s*(?:ifndef|if\s*!\s*defined)[\s(]*(\w+)[\s)]*")


def newline_of(text: str) -> str:
    return "\r\n" if "\r" in text and text.count("\r\n") * 2 > text.count("\n") else "\n"


class Code:
    """`text` is the file as written. `code` has the same offsets, but comments, line
    continuations and the insides of literals are blank: search `code`, and quote `text`."""

    def __init__(self, text: str, path: str) -> None:
        self.text = text
        self.path = path
        self.code, self.comments = scan(text)
        self._index = WordIndex(self.code)
        self.words = self._index.words
        self._whole = Span(0, len(text))

    def find(self, names: Collection[str]) -> list[Word]:
        """Every use of these identifiers, in order: in macro bodies and inactive branches too."""
        return self._index.find(names)

    def uses(self, name: str, within: Span) -> list[Word]:
        """The uses of one identifier in a part of the file, at no cost for the other parts."""
        return self._index.uses(name, within)

    def matches(self, pattern: re.Pattern[str], starts: Collection[str]) -> Iterator[re.Match[str]]:
        """The matches in `statements` of a pattern that starts with one of these words. A search
        would try the pattern at every character."""
        done = 0
        for word in self.find(starts):
            if word.start >= done and (match := pattern.match(self.statements, word.start)):
                done = match.end()
                yield match

    @cached_property
    def newline(self) -> str:
        return newline_of(self.text)

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate(len(line) + 1 for line in self.text.split("\n")[:-1])]

    def position(self, offset: int) -> tuple[int, int]:
        """Line and column, both from 1."""
        line = bisect_right(self.line_starts, offset)
        return line, offset - self.line_starts[line - 1] + 1

    def line_start(self, offset: int) -> int:
        return self.text.rfind("\n", 0, offset) + 1

    def indentation(self, offset: int) -> str:
        before = self.text[self.line_start(offset) : offset]
        return before[: len(before) - len(before.lstrip(" \t"))]

    def line_break(self, offset: int) -> str:
        """What starts a new line here; inside a macro that takes a backslash."""
        return " \\\n" if self.directive_at(offset) else "\n"

    @cached_property
    def directives(self) -> list[Directive]:
        return read_directives(self.code)

    @cached_property
    def _directive_bounds(self) -> list[int]:
        return [bound for directive in self.directives for bound in directive[:2]]

    def directive_at(self, offset: int) -> Directive | None:
        index = bisect_right(self._directive_bounds, offset)
        return self.directives[index >> 1] if index & 1 else None

    @cached_property
    def includes(self) -> list[Include]:
        return list(read_includes(self.text, self.code, self.directives))

    @cached_property
    def macros(self) -> list[Macro]:
        return list(read_macros(self.code, self.directives))

    @cached_property
    def macros_by_name(self) -> dict[str, list[Macro]]:
        table: dict[str, list[Macro]] = {}
        for macro in self.macros:
            table.setdefault(macro.name, []).append(macro)
        return table

    @cached_property
    def _macros_by_start(self) -> dict[int, Macro]:
        return {macro.directive.start: macro for macro in self.macros}

    def macro_at(self, offset: int) -> Macro | None:
        directive = self.directive_at(offset)
        return self._macros_by_start.get(directive.start) if directive else None

    @cached_property
    def chains(self) -> list[Chain]:
        """Conditional chains, without the file's include guard."""
        chains = read_chains(self.directives, len(self.code))
        return chains[1:] if self.include_guard else chains

    @cached_property
    def include_guard(self) -> Macro | None:
        """The `#define` of a guard that wraps all of the file's code."""
        directives = [d for d in self.directives if d.keyword != "pragma"]
        if len(directives) < 3 or not self.macros or self.macros[0].directive != directives[1]:
            return None
        test = _GUARD_TEST.fullmatch(self.code, directives[0].start, directives[0].end)
        if not test or test[1] != self.macros[0].name:
            return None
        chain = read_chains(directives, len(self.code))[0]
        outside = self.statements[: chain.start] + self.statements[chain.end :]
        return None if outside.strip() or directives[-1].end > chain.end else self.macros[0]

    @cached_property
    def conditional(self) -> Regions:
        return Regions(Span(chain.start, chain.end) for chain in self.chains)

    @cached_property
    def statements(self) -> str:
        """`code` with the directives blanked as well."""
        pieces: list[str] = []
        done = 0
        for directive in self.directives:
            pieces += (self.code[done : directive.start], " " * (directive.end - directive.start))
            done = directive.end
        return "".join((*pieces, self.code[done:]))

    def context(self, offset: int) -> tuple[str, Span]:
        """The blanked text in which to look around an offset, and how far: a macro's body for a
        place inside one, else the whole file without its directives."""
        if not bisect_right(self._directive_bounds, offset) & 1:
            return self.statements, self._whole
        macro, directive = self.macro_at(offset), self.directive_at(offset)
        assert directive
        return self.code, macro.body if macro else directive.rest
