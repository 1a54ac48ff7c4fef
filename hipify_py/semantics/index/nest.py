"""Which of a name's declarations is in scope at a place."""

from bisect import bisect_left
from collections.abc import Iterable

from hipify_py.semantics.index.declaration import Declaration


class Nest:
    def __init__(self, in_order: Iterable[Declaration]) -> None:
        self._found = found = list(in_order)
        self._outer: list[int] = []  # For each, the nearest earlier one that outlasts it, or -1.
        for index, each in enumerate(found):
            outer = index - 1
            while outer >= 0 and found[outer].scope.end <= each.scope.end:
                outer = self._outer[outer]
            self._outer.append(outer)

    def visible_at(self, offset: int) -> Declaration | None:
        index = bisect_left(self._found, offset, key=lambda each: each.offset) - 1
        while index >= 0 and self._found[index].scope.end <= offset:
            index = self._outer[index]
        return self._found[index] if index >= 0 else None
