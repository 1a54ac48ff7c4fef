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


def statement_changes(
    old: Sequence[tuple[str, ...]], new: Sequence[tuple[str, ...]]
) -> Iterator[tuple[slice, slice]]:
    """Putting statements into a new block is one change, from its opening to its closing brace."""
    held: list[tuple[slice, slice]] = []
    surplus = 0
    for before, after in changes(old, new):
        held.append((before, after))
        surplus += _depth(new[after]) - _depth(old[before])
        if not surplus:
            yield slice(held[0][0].start, before.stop), slice(held[0][1].start, after.stop)
            held = []
    yield from held


def _depth(statements: Sequence[tuple[str, ...]]) -> int:
    return statements.count(("{",)) - statements.count(("}",))
