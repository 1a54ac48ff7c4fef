"""A source and its translation as rows that stand side by side."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import accumulate, zip_longest
from typing import NamedTuple

_TOKEN = re.compile(r"\w+|\s+|.")
_LONGEST_LINE = 1000  # Generated tables can be one line of megabytes.
_MOST_TO_MATCH = 200  # Matching takes quadratic time.

Parts = tuple[str, ...]  # A line, as unchanged and changed stretches in turn.
_Pair = tuple[int, int]  # Line numbers; 0 for none.


class Row(NamedTuple):
    old_number: int  # 0 if this side has no line.
    old: Parts
    new_number: int
    new: Parts
    changed: bool


def side_by_side(old_text: str, new_text: str, input_lines: Sequence[int] | None) -> list[Row]:
    """`input_lines` has the input line of each output line, where that is known."""
    old, new = _lines(old_text), _lines(new_text)
    is_usable = input_lines and len(old) > 1 and len(input_lines) == len(new) - 1
    pairs = _by_origin(old, new, input_lines or ()) if is_usable else _by_likeness(old, new)
    return [_row(left, old[left], right, new[right]) for left, right in pairs]


def _lines(text: str) -> list[str]:
    """Indexed by line number, after an empty entry that stands for no line."""
    lines = text.removesuffix("\n").split("\n") if text else []
    return ["", *(line.removesuffix("\r") for line in lines)]


def _by_origin(old: list[str], new: list[str], input_lines: Sequence[int]) -> Iterator[_Pair]:
    made: list[list[int]] = [[] for _ in old]
    # Reordered arguments come from earlier lines, and both sides must stay in order.
    for number, origin in enumerate(accumulate(input_lines, max), 1):
        made[min(origin, len(old) - 1)].append(number)
    for left, rights in enumerate(made[1:], 1):
        if len(rights) < 2:
            yield left, rights[0] if rights else 0
            continue
        # Of equally good lines the last wins, since lines are inserted ahead of their cause.
        twin = max(rights, key=lambda right: (_likeness(old[left], new[right]), right))
        yield from ((left if right == twin else 0, right) for right in rights)


def _likeness(old: str, new: str) -> float:
    return SequenceMatcher(None, old, new).quick_ratio() + (old == new)


def _by_likeness(old: list[str], new: list[str]) -> Iterator[_Pair]:
    for _, start, end, new_start, new_end in SequenceMatcher(None, old[1:], new[1:]).get_opcodes():
        lefts, rights = range(start + 1, end + 1), range(new_start + 1, new_end + 1)
        yield from zip_longest(lefts, rights, fillvalue=0)


def _row(old_number: int, old: str, new_number: int, new: str) -> Row:
    changed = old != new or not (old_number and new_number)
    old, new = _shortened(old), _shortened(new)
    left, right = _marked(old, new) if changed and old and new else ((old,), (new,))
    return Row(old_number, left, new_number, right, changed)


def _shortened(line: str) -> str:
    excess = len(line) - _LONGEST_LINE
    return f"{line[:_LONGEST_LINE]} … ({excess:,} more characters)" if excess > 0 else line


def _marked(old: str, new: str) -> tuple[Parts, Parts]:
    left, right = _TOKEN.findall(old), _TOKEN.findall(new)
    if max(len(left), len(right)) > _MOST_TO_MATCH:
        return (old,), (new,)
    blocks = SequenceMatcher(None, left, right, autojunk=False).get_matching_blocks()
    return (
        _parts(left, [(block.a, block.size) for block in blocks]),
        _parts(right, [(block.b, block.size) for block in blocks]),
    )


def _parts(tokens: list[str], common: list[tuple[int, int]]) -> Parts:
    parts, done = [""], 0
    for start, size in common:
        if start > done:
            parts += ("".join(tokens[done:start]), "")
        done = start + size
        parts[-1] += "".join(tokens[start:done])
    return tuple(parts)
