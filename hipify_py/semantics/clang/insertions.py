"""Text put around expressions so that libclang tells about them, and the offsets that it shifts."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping

from hipify_py.source.span import Span


class Wrapped:
    """A file's text in which each span has its opening before it, and a `)` after it."""

    def __init__(self, text: str, openings: Mapping[Span, str]) -> None:
        # At one offset, closing comes before opening, and the longer span opens first.
        marks = [(span.start, 1, -span.end, opening) for span, opening in openings.items()]
        marks += ((span.end, 0, -span.start, ")") for span in openings)
        self.openings: dict[Span, int] = {}
        self._places: list[int] = []  # Of each insertion in the source,
        self._starts: list[int] = []  # and in `text`.
        self._shifts = [0]  # By how much the first so many insertions move what follows.
        pieces: list[str] = []
        done = 0
        for offset, opens, other_end, inserted in sorted(marks):
            self._places.append(offset)
            self._starts.append(offset + self._shifts[-1])
            self._shifts.append(self._shifts[-1] + len(inserted))
            if opens:
                self.openings[Span(offset, -other_end)] = self._starts[-1]
            pieces += (text[done:offset], inserted)
            done = offset
        self.text = "".join((*pieces, text[done:]))

    def in_source(self, offset: int) -> int:
        count = bisect_left(self._starts, offset)
        return max(offset - self._shifts[count], self._places[count - 1]) if count else offset

    def in_text(self, offset: int) -> int:
        return offset + self._shifts[bisect_right(self._places, offset)]
