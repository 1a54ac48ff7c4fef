"""Three-way merging of lines, for a mirror that may be laid out differently from its source."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from hipify_py.source.tokens import TOKEN, tokenize_text

Lines = Sequence[str]


class _Change(NamedTuple):
    start: int  # The lines of the base that are replaced.
    end: int
    lines: Lines
    at: int  # Where `lines` start on their own side.
    is_mirrors: bool


class Conflict(NamedTuple):
    line: int  # In the mirror, from 0.
    mirror: Lines
    old: Lines
    new: Lines
    merged_line: int


class Merged(NamedTuple):
    lines: list[str]  # Where there is a conflict, the mirror's own.
    conflicts: list[Conflict]


def distance(first: str, second: str) -> int:
    """How many lines only one of the two has, whatever their spacing and order."""
    ours, theirs = (Counter(filter(None, map(_squeezed, t.split("\n")))) for t in (first, second))
    return (ours - theirs).total() + (theirs - ours).total()


def same_but_for_layout(first: Lines, second: Lines) -> bool:
    return _tokens(first) == _tokens(second)


def merge(old: Lines, new: Lines, mirror: Lines, is_frozen: Callable[[int], bool]) -> Merged:
    """Bring the changes from `old` to `new` into `mirror`, except at its frozen lines. Changes
    to neighbouring lines merge; changes to the same line or at the same gap conflict."""
    wanted = _not_yet_made(_changes(old, new, False), new, mirror)
    merged = Merged([], [])
    done = 0  # In the mirror.
    shift = 0  # From a line of the base to its place in the mirror.
    for group in _overlapping([*wanted, *_changes(old, mirror, True)]):
        start, end = group[0].start, max(change.end for change in group)
        first = start + shift
        shift += sum(len(c.lines) - (c.end - c.start) for c in group if c.is_mirrors)
        ours, theirs = mirror[first : end + shift], _applied(old, start, end, group)
        if all(change.is_mirrors for change in group) or is_frozen(first):
            continue
        if same_but_for_layout(ours, old[start:end]):
            merged.lines.extend((*mirror[done:first], *theirs))
            done = end + shift
        elif not _has_the_change(ours, old[start:end], theirs):
            at = len(merged.lines) + first - done
            merged.conflicts.append(Conflict(first, ours, old[start:end], theirs, at))
    merged.lines.extend(mirror[done:])
    return merged


def _squeezed(line: str) -> str:
    return "".join(line.split())


def _tokens(lines: Lines) -> list[str]:
    """With the words of comments, since an edited comment is an edit."""
    text = "".join(lines)
    found: list[str] = []
    done = 0
    for token in tokenize_text(text):
        if token.text[0] == '"':
            found += (*TOKEN.findall(text, done, token.offset), token.text)
            done = token.end
    return [token for token in (*found, *TOKEN.findall(text, done)) if token != "\\"]


def _changes(base: Lines, side: Lines, is_mirrors: bool) -> list[_Change]:
    # The mirror's lines are matched without their spacing, so that re-indenting is no edit.
    key = _squeezed if is_mirrors else str.rstrip
    matcher = SequenceMatcher(None, [*map(key, base)], [*map(key, side)], autojunk=False)
    return [
        _Change(start, end, side[first:last], first, is_mirrors)
        for tag, start, end, first, last in matcher.get_opcodes()
        if tag != "equal"
    ]


def _not_yet_made(changes: list[_Change], new: Lines, mirror: Lines) -> Iterator[_Change]:
    """Leave out what the mirror already has, with the lines around it. Seen from the base, the
    same insertion can be placed differently on the two sides, and would be made twice."""
    # The padding gives a change at either end of the file a line before it and a line after it.
    wanted, present = (["\n<", *map(_squeezed, side), "\n>"] for side in (new, mirror))
    shared = SequenceMatcher(None, wanted, present, autojunk=False).get_matching_blocks()
    for change in changes:
        start, end = change.at, change.at + len(change.lines) + 2
        if not any(block.a <= start and end <= block.a + block.size for block in shared):
            yield change


def _overlapping(changes: list[_Change]) -> Iterator[list[_Change]]:
    group: list[_Change] = []
    end = 0
    for change in sorted(changes, key=lambda c: (c.start, c.end)):
        at_same_gap = bool(group) and group[-1].start == group[-1].end == change.start == change.end
        if group and change.start >= end and not at_same_gap:
            yield group
            group = []
        group.append(change)
        end = max(end, change.end)
    if group:
        yield group


def _applied(old: Lines, start: int, end: int, group: list[_Change]) -> list[str]:
    lines: list[str] = []
    for change in group:
        if not change.is_mirrors:
            lines += (*old[start : change.start], *change.lines)
            start = change.end
    return [*lines, *old[start:end]]


def _has_the_change(mirror: Lines, old: Lines, new: Lines) -> bool:
    """Whether the mirror has each new piece in its place, as after a merge by hand."""
    before, after, ours = _tokens(old), _tokens(new), _tokens(mirror)
    shared = SequenceMatcher(None, after, ours, autojunk=False).get_matching_blocks()
    for tag, _, _, first, last in SequenceMatcher(
        None, before, after, autojunk=False
    ).get_opcodes():
        start, end = (
            (first, last) if first < last else (max(first - 1, 0), min(last + 1, len(after)))
        )
        if tag != "equal" and not any(b.a <= start < end <= b.a + b.size for b in shared):
            return after == ours
    return True
