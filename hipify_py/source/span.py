"""Ranges of a source text."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain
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

    def __init__(self, *groups: Iterable[tuple[int, int]]) -> None:
        self._bounds: list[int] = []
        for start, end in sorted(chain(*groups)):
            if self._bounds and start <= self._bounds[-1]:
                self._bounds[-1] = max(end, self._bounds[-1])
            else:
                self._bounds += (start, end)

    def __contains__(self, offset: int) -> bool:
        return bisect_right(self._bounds, offset) % 2 == 1

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(self._bounds[::2], self._bounds[1::2], strict=True)

    def __bool__(self) -> bool:
        return bool(self._bounds)
