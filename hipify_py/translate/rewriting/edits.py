"""Edits, and the one applier that turns them into text."""

from bisect import bisect_left
from collections.abc import Iterable
from typing import NamedTuple

from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source

MAX_NESTING = 200


class Edit(NamedTuple):
    """Replace `start:end`. A `Span` among the parts stands for that stretch of the source, with
    the edits inside it applied. Line feeds in the parts become the file's own line ends."""

    start: int
    end: int
    parts: tuple[str | Span, ...]

    def dropped(self) -> list[Span]:
        """The source text that this edit replaces and does not keep, in order."""
        at, end, parts = self
        if len(parts) == 1 and isinstance(parts[0], str):  # Nearly every edit.
            return [Span(at, end)] if at < end else []
        spans = []
        for kept in sorted([part for part in parts if isinstance(part, Span)]):
            if at < kept.start:
                spans.append(Span(at, kept.start))
            at = max(at, kept.end)
        return [*spans, Span(at, end)] if at < end else spans


def replace(span: tuple[int, int] | tuple[int, int, str], *parts: str | Span) -> Edit:
    return Edit(span[0], span[1], parts)


def insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, (text,))


# These are made for every edit, so they are plain tuples.
_Node = tuple[Edit, list["_Node"]]  # With the edits inside it.
_Piece = tuple[str, int, bool]  # Output text, where it comes from, and whether it is verbatim.


def _nesting_order(edit: Edit) -> tuple[int, bool, int, bool]:
    start, end, parts = edit
    return start, end > start, -end, Span not in map(type, parts)


class Rewrite:
    """Edits may nest. Of two with the same range, one that quotes the source is the outer one,
    and otherwise the one given first. An edit that straddles another is left out and listed in
    `rejected`."""

    def __init__(self, source: Source, edits: Iterable[Edit]) -> None:
        self._source = source
        self.rejected: list[Edit] = []
        self._outermost: list[_Node] = []
        stack: list[_Node] = []
        for edit in sorted(edits, key=_nesting_order):
            while stack and edit.start >= stack[-1][0].end:
                stack.pop()
            if stack and (edit.end > stack[-1][0].end or len(stack) > MAX_NESTING):
                self.rejected.append(edit)
                continue
            node: _Node = (edit, [])
            (stack[-1][1] if stack else self._outermost).append(node)
            stack.append(node)

    def text(self) -> str:
        return "".join([piece[0] for piece in self._pieces()])

    def input_lines(self) -> list[int]:
        """For each line of the output, the line of the input where it starts."""
        lines: list[int] = []
        at_line_start = True
        for text, origin, verbatim in self._pieces():
            if text:
                first = self._source.position(origin)[0]
                count = text.count("\n", 0, -1) + 1
                starts = range(not at_line_start, count)
                lines += (first + index * verbatim for index in starts)
                at_line_start = text.endswith("\n")
        return lines

    def _pieces(self) -> list[_Piece]:
        pieces: list[_Piece] = []
        self._render(Span(0, len(self._source.text)), self._outermost, pieces)
        return pieces

    def _render(self, span: Span, nodes: list[_Node], pieces: list[_Piece]) -> None:
        text, newline = self._source.text, self._source.newline
        done, limit = span
        for index in range(bisect_left(nodes, done, key=lambda node: node[0].start), len(nodes)):
            (start, end, parts), children = nodes[index]
            if end > limit:
                break
            pieces.append((text[done:start], done, True))
            for part in parts:
                if isinstance(part, str):
                    pieces.append((part.replace("\n", newline), start, False))
                else:
                    self._render(part, children, pieces)
            done = end
        pieces.append((text[done:limit], done, True))


def keep(word: Word) -> Edit:
    """An edit that changes nothing, and so hides the word from the tables."""
    return replace(word, word.name)
