"""Edits, and the one applier that turns them into text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from hipify_py.source.span import Span
from hipify_py.source.text import Source

MAX_NESTING = 200


class Edit(NamedTuple):
    """Replace `start:end`. A `Span` among the parts stands for that stretch of the source, with
    the edits inside it applied. Line feeds in the parts become the file's own line ends."""

    start: int
    end: int
    parts: tuple[str | Span, ...]

    def dropped(self) -> Iterator[Span]:
        """The source text that this edit replaces and does not keep."""
        at = self.start
        kept = sorted(part for part in self.parts if isinstance(part, Span))
        for start, end in (*kept, (self.end, self.end)):
            if at < start:
                yield Span(at, start)
            at = max(at, end)


def replace(span: tuple[int, int] | tuple[int, int, str], *parts: str | Span) -> Edit:
    return Edit(span[0], span[1], parts)


def insert(offset: int, text: str) -> Edit:
    return Edit(offset, offset, (text,))


@dataclass
class _Node:
    edit: Edit
    children: list["_Node"] = field(default_factory=list)


class _Piece(NamedTuple):
    text: str
    origin: int
    verbatim: bool


class Rewrite:
    """Edits may nest. Of two with the same range, the one given first is the outer one. An edit
    that straddles another is left out and listed in `rejected`."""

    def __init__(self, source: Source, edits: Iterable[Edit]) -> None:
        self._source = source
        self.rejected: list[Edit] = []
        self._root = _Node(Edit(0, len(source.text), ()))
        stack: list[_Node] = []
        for edit in sorted(edits, key=lambda e: (e.start, e.end > e.start, -e.end)):
            while stack and edit.start >= stack[-1].edit.end:
                stack.pop()
            if stack and (edit.end > stack[-1].edit.end or len(stack) > MAX_NESTING):
                self.rejected.append(edit)
                continue
            node = _Node(edit)
            (stack[-1] if stack else self._root).children.append(node)
            stack.append(node)

    def text(self) -> str:
        return "".join(piece.text for piece in self._pieces())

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

    def _pieces(self) -> Iterator[_Piece]:
        return self._render(Span(0, len(self._source.text)), self._root.children)

    def _render(self, span: Span, nodes: list[_Node]) -> Iterator[_Piece]:
        text, newline = self._source.text, self._source.newline
        done = span.start
        first = bisect_right(nodes, span.start - 1, key=lambda node: node.edit.start)
        for index in range(first, len(nodes)):
            edit, children = nodes[index].edit, nodes[index].children
            if edit.end > span.end:
                break
            yield _Piece(text[done : edit.start], done, True)
            for part in edit.parts:
                if isinstance(part, str):
                    yield _Piece(part.replace("\n", newline), edit.start, False)
                else:
                    yield from self._render(part, children)
            done = edit.end
        yield _Piece(text[done : span.end], done, True)
