"""Ranges of a source text."""

from bisect import bisect_right
from collections.abc import Iterable
from typing import NamedTuple


class Span(NamedTuple):
    start: int
    end: int

    def of(self, text: str) -> str:
        return text[self.start : self.end]

    def holds(self, offset: int) -> bool:
        return self.start <= offset < self.end


class Regions:
    """A union of spans that answers `offset in regions` quickly."""

    def __init__(self, spans: Iterable[Span] = ()) -> None:
        self._bounds: list[int] = []
        for start, end in sorted(spans):
            if self._bounds and start <= self._bounds[-1]:
                self._bounds[-1] = max(end, self._bounds[-1])
            else:
                self._bounds += (start, end)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._bounds, offset) % 2 == 1

    def __bool__(self) -> bool:
        return bool(self._bounds)
