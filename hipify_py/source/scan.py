"""The token scan: blank what is not code, then find words in what is left."""

import re
from array import array
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from hipify_py.source.span import Span

# Every closing delimiter is optional, so that broken input is still scanned once, left to right.
# As in a compiler, an unclosed quote ends with its line.
_NOT_CODE = re.compile(
    r"""
      //(?:[^\\\n]++|\\(?:\r?\n)?)*+
    | /\*(?:[^*]++|\*(?!/))*+(?:\*/)?
    | "(?:(?<=\bR")|(?<=\b[uUL]R")|(?<=\bu8R"))([^\s()\\]{0,16})\(.*?(?:\)\1"|\Z)
    | "(?:[^"\\\n]++|\\\r?.)*+"?
    | '(?:(?<![0-9a-fA-F]')|(?<=\bu8')|(?<=\bcase'))(?:[^'\\\n]++|\\\r?.)*+'?
    | \\[ \t]*\r?\n
    """,
    re.VERBOSE | re.DOTALL,
)
# Pasted code often holds these, and clang reads them as white space.
_WIDE_SPACE = re.compile(r"[^\S\0-\x7f]")
_WORD = re.compile(r"[^ ]+")
# It covers all of ASCII, since `translate` raises and catches an error for what it lacks.
_PUNCTUATION_TO_SPACE = "".join(
    each if each.isalnum() or each in "_$" else " " for each in map(chr, range(128))
)
# Up to this many names, one substring search for each beats a walk over every word.
_FEW_NAMES = 200
_SHORT_NAME = 3
_CHUNK = 1 << 20


class Scan(NamedTuple):
    code: str
    comments: list[Span]


class Word(NamedTuple):
    start: int
    end: int
    name: str


def scan(text: str) -> Scan:
    """Blank comments, line continuations and the insides of literals, keeping every offset.

    A line feed survives only where a logical line ends, so a directive is one line of `code`.
    """
    pieces: list[str] = []
    comments: list[Span] = []
    done = 0
    for match in _NOT_CODE.finditer(text):
        start, end = match.span()
        pieces.append(text[done:start])
        first = text[start]
        if first in "\"'" and end - start > 1:
            pieces.append(first + " " * (end - start - 2) + first)
        else:
            pieces.append(" " * (end - start))
            if first == "/":
                comments.append(Span(start, end))
        done = end
    pieces.append(text[done:])
    code = "".join(pieces).replace("\r", " ")
    return Scan(code if code.isascii() else _WIDE_SPACE.sub(" ", code), comments)


class WordIndex:
    """The identifiers and numbers of blanked code, and where they stand."""

    def __init__(self, code: str) -> None:
        # The padding gives the first and last words their boundaries, and shifts offsets by one.
        self._spaced = f" {code.translate(_PUNCTUATION_TO_SPACE)} "
        self.words = _distinct_words(self._spaced)
        self._found: dict[str, list[Word]] = {}

    def find(self, names: Collection[str]) -> list[Word]:
        present = self.words.intersection(names)
        if not present:
            return []
        return sorted([word for name in present for word in self._all_uses(name)])

    def uses(self, name: str, within: Span) -> list[Word]:
        found = self._all_uses(name) if name in self.words else []
        return found[bisect_left(found, (within.start,)) : bisect_left(found, (within.end,))]

    def _all_uses(self, name: str) -> list[Word]:
        if name not in self._found:
            if len(self._found) < _FEW_NAMES:
                self._found[name] = self._search(name)
            else:
                self._found[name] = [Word(at, at + len(name), name) for at in self._starts[name]]
        return self._found[name]

    @cached_property
    def _starts(self) -> Mapping[str, Sequence[int]]:
        starts: dict[str, array[int]] = defaultdict(lambda: array("I"))
        for match in _WORD.finditer(self._spaced):
            starts[match[0]].append(match.start() - 1)
        return starts

    def _search(self, name: str) -> list[Word]:
        found = []
        # Spaces are so common that a needle with one is slow, unless it spares many false hits.
        needle, spaced = name if len(name) > _SHORT_NAME else f"{name} ", self._spaced
        at = spaced.find(needle)
        while at >= 0:
            end = at + len(name)
            if spaced[at - 1] == " " == spaced[end]:
                found.append(Word(at - 1, end - 1, name))
            at = spaced.find(needle, end)
        return found


def words_in(code: str) -> frozenset[str]:
    return _distinct_words(code.translate(_PUNCTUATION_TO_SPACE))


def _distinct_words(spaced: str, chunk: int = _CHUNK) -> frozenset[str]:
    """Split in chunks, since a list of all the words of a large file would dwarf the file."""
    if len(spaced) <= chunk:
        return frozenset(spaced.split())
    words: set[str] = set()
    start = 0
    while start < len(spaced):
        end = spaced.find(" ", start + chunk) + 1 or len(spaced)
        words.update(spaced[start:end].split())
        start = end
    return frozenset(words)
