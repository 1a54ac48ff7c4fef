"""A translation with directives that keep the source's line numbers, and that trip at errors."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from hipify_py.source.code import Code

_BRANCH_END = re.compile(r"\s*#\s*(el|endif)")
_OWN_NUMBERING = re.compile(r"\s*#\s*(line\b|\d)")


def numbered(text: str, input_lines: Sequence[int], errors: Sequence[int], trip: str) -> str:
    """`errors` are lines of the input. The directive `trip` goes ahead of each, so that only those
    count that the preprocessor does not skip."""
    if not errors and all(line == index for index, line in enumerate(input_lines, 1)):
        return text
    starts, lines, origins = _logical_lines(text, input_lines)
    tripped = {_place_of(error, lines, origins) for error in errors}
    pieces: list[str] = []
    expected: int | None = 1
    has_own_numbering = False
    for index, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True)):
        if index in tripped:
            pieces.append(f"{trip}\n")
            expected = None
        if origins[index] != expected and not has_own_numbering:
            pieces.append(f"#line {origins[index]}\n")
        pieces.append(text[start:end])
        expected = origins[index] + text.count("\n", start, end)
        has_own_numbering |= _OWN_NUMBERING.match(lines[index]) is not None
        if _BRANCH_END.match(lines[index]):  # A `#line` in the branch may have been skipped.
            expected = None
    return "".join(pieces) or "".join(f"{trip}\n" for _ in errors[:1])


def _logical_lines(text: str, input_lines: Sequence[int]) -> tuple[list[int], list[str], list[int]]:
    """A directive can stand ahead of these: not in a comment, a raw string or a continued line."""
    starts, lines, origins = [], [], []
    physical = 0
    for line in re.finditer(r"[^\n]*\n|[^\n]+", Code(text, "").code):
        starts.append(line.start())
        lines.append(line[0])
        origins.append(input_lines[min(physical, len(input_lines) - 1)])
        physical += text.count("\n", *line.span())
    return starts, lines, origins


def _place_of(error: int, lines: Sequence[str], origins: Sequence[int]) -> int:
    index = max(bisect_right(origins, error) - 1, 0)
    # Ahead of an `#elif`, it would belong to the branch before.
    return 0 if lines and _BRANCH_END.match(lines[index]) else index
