"""Where two sequences differ."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher


def changes(old: Sequence[object], new: Sequence[object]) -> Iterator[tuple[slice, slice]]:
    start = 0
    while start < min(len(old), len(new)) and old[start] == new[start]:
        start += 1
    tail = 0
    while tail < min(len(old), len(new)) - start and old[-1 - tail] == new[-1 - tail]:
        tail += 1
    middles = old[start : len(old) - tail], new[start : len(new) - tail]
    matcher = SequenceMatcher(None, *middles, autojunk=len(middles[1]) > 2000)
    for tag, i1, i2, j1, j2 in matcher.get_opcodes():
        if tag != "equal":
            yield slice(start + i1, start + i2), slice(start + j1, start + j2)
