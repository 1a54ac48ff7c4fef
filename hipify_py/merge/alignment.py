"""Which unit of one list is which of another, in time near to linear."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import pairwise

from hipify_py.merge.units import Unit

Pair = tuple[Unit, Unit]
Pairs = dict[Unit, Unit]
Likeness = Callable[[Unit, Unit], float]  # Up to 1; 0 for units that are not to be paired.

ALIKE = 0.5
_ALIKE_IF_ALONE = 0.3  # For one unit that stands in the place of one other.
_EQUAL = 3.0  # So that two near matches do not outweigh an exact one.
_WINDOW = 48


def overlap(first: frozenset[str], second: frozenset[str]) -> float:
    return 2 * len(first & second) / (len(first) + len(second)) if first or second else 1.0


def likeness(first: Unit, second: Unit) -> float:
    if first.kind != second.kind or first.kind in ("include", "function"):
        return 0
    if first.opener and second.opener:
        return ALIKE
    if first.name != second.name and not (first.block or first.kind == "open"):
        return overlap(first.terms, second.terms) * 0.7
    starts_alike = first.words[:2] == second.words[:2] and first.words[1:2] == ("(",)
    return max(overlap(first.terms, second.terms), ALIKE * starts_alike)


def unlike(first: Unit, second: Unit) -> float:
    return 0


def pair_up(
    left: Sequence[Unit],
    right: Sequence[Unit],
    alike: Likeness = likeness,
    known: Pairs | None = None,
) -> Pairs:
    """Units that are equal or alike and in the same order, and equal ones that were moved.
    Comments and includes are paired last, so that they never part code from its twin."""
    pairs = dict(known or {})
    twinned = {unit.key for unit, _ in unique_twins(left, right, lambda unit: unit.key)}

    def unless_twinned(first: Unit, second: Unit) -> float:
        return 0 if first.key in twinned or second.key in twinned else alike(first, second)

    for is_soft in False, True:
        for gap in list(_gaps(left, right, pairs)):
            ours, theirs = ([unit for unit in side if unit.is_soft == is_soft] for side in gap)
            pairs.update(in_order(ours, theirs, unless_twinned))
        ours, theirs = (
            [unit for unit in side if unit.is_soft == is_soft]
            for side in unpaired(left, right, pairs)
        )
        pairs.update(unique_twins(ours, theirs, lambda unit: unit.key))
        if not is_soft:
            follow_openers(left, right, pairs)
    return pairs


def follow_openers(left: Sequence[Unit], right: Sequence[Unit], pairs: Pairs) -> None:
    """The ends of two blocks are a pair if and only if their heads are."""
    ours, theirs = set(left), set(right)
    for unit in left:
        if unit.opener in ours and unit in pairs and pairs[unit].opener != pairs.get(unit.opener):
            del pairs[unit]
    taken = set(pairs.values())
    for unit in left:
        twin = pairs.get(unit)
        ends = unit.closer, twin and twin.closer
        if ends[0] in ours and ends[1] in theirs and ends[0] and ends[1] and ends[1] not in taken:
            pairs[ends[0]] = ends[1]


def unpaired(
    left: Sequence[Unit], right: Sequence[Unit], pairs: Pairs
) -> tuple[list[Unit], list[Unit]]:
    taken = set(pairs.values())
    return [u for u in left if u not in pairs], [u for u in right if u not in taken]


def unique_twins(
    left: Sequence[Unit], right: Sequence[Unit], key: Callable[[Unit], Hashable]
) -> list[Pair]:
    """The units whose key is not None, and is on each side once."""
    ours, theirs = ([key(unit) for unit in side] for side in (left, right))
    here, there = Counter(ours), Counter(theirs)
    by_key = dict(zip(theirs, right, strict=True))
    return [
        (unit, by_key[each])
        for unit, each in zip(left, ours, strict=True)
        if each is not None and here[each] == there[each] == 1
    ]


def ascending(pairs: Iterable[Pair]) -> list[Pair]:
    """The longest choice of the pairs that has one order on both sides."""
    ordered = sorted(pairs, key=lambda pair: pair[0].index)
    ends: list[int] = []  # The lowest right index that ends a run of each length.
    lengths = []
    for _, unit in ordered:
        lengths.append(length := bisect_left(ends, unit.index))
        ends[length : length + 1] = [unit.index]
    kept: list[Pair] = []
    for pair, length in zip(reversed(ordered), reversed(lengths), strict=True):
        if length == len(ends) - len(kept) - 1:
            kept.append(pair)
    return kept[::-1]


def in_place(pairs: Pairs) -> list[Pair]:
    """The pairs that were not moved. Of two that changed places, a comment moved rather than code,
    and code rather than the brace of a namespace or class."""
    kept: list[Pair] = []
    for weight in 1, 0, -1:
        ours, theirs = ([pair[side].index for pair in kept] for side in (0, 1))
        fitting = (
            (left, right)
            for left, right in pairs.items()
            if left.is_scope - left.is_soft == weight
            and bisect_left(ours, left.index) == bisect_left(theirs, right.index)
        )
        kept = sorted(kept + ascending(fitting), key=lambda pair: pair[0].index)
    return kept


def between(
    left: Sequence[Unit], right: Sequence[Unit], anchors: Sequence[Pair]
) -> Iterator[tuple[Sequence[Unit], Sequence[Unit]]]:
    """The stretches before, between and after pairs that are in order."""
    ours, theirs = ({unit: at for at, unit in enumerate(side)} for side in (left, right))
    cuts = [(-1, -1), *((ours[a], theirs[b]) for a, b in anchors), (len(left), len(right))]
    for (i, j), (k, m) in pairwise(cuts):
        yield left[i + 1 : k], right[j + 1 : m]


def _gaps(
    left: Sequence[Unit], right: Sequence[Unit], pairs: Pairs
) -> Iterator[tuple[list[Unit], list[Unit]]]:
    taken = set(pairs.values())
    for ours, theirs in between(left, right, in_place(pairs)):
        if ours and theirs:
            yield [u for u in ours if u not in pairs], [u for u in theirs if u not in taken]


def in_order(left: Sequence[Unit], right: Sequence[Unit], alike: Likeness) -> Iterator[Pair]:
    pending = [(left, right)]
    while pending:
        left, right = pending.pop()
        most, head, tail = min(len(left), len(right)), 0, 0
        while head < most and left[head].key == right[head].key:
            yield left[head], right[head]
            head += 1
        while tail < most - head and left[-1 - tail].key == right[-1 - tail].key:
            tail += 1
            yield left[-tail], right[-tail]
        left, right = left[head : len(left) - tail], right[head : len(right) - tail]
        if not left or not right:
            continue
        if max(len(left), len(right)) <= _WINDOW:
            yield from _with_lone_ones(left, right, alike)
        elif anchors := ascending(unique_twins(left, right, lambda unit: unit.key)):
            yield from anchors
            pending += between(left, right, anchors)
        else:
            yield from _window_by_window(left, right, alike)


def _with_lone_ones(left: Sequence[Unit], right: Sequence[Unit], alike: Likeness) -> Iterator[Pair]:
    best = [(left[i], right[j]) for i, j in _best(left, right, alike)]
    yield from best
    for ours, theirs in between(left, right, best):
        if len(ours) == len(theirs) == 1 and alike(ours[0], theirs[0]) >= _ALIKE_IF_ALONE:
            yield ours[0], theirs[0]


def _window_by_window(
    left: Sequence[Unit], right: Sequence[Unit], alike: Likeness
) -> Iterator[Pair]:
    """For long stretches in which no unit stands out."""
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i].key == right[j].key:
            found = [(0, 0)]
        else:
            found = _best(left[i : i + _WINDOW], right[j : j + _WINDOW], alike)
            found = found[: len(found) // 2 + 1]  # Those near the window's edge may be wrong.
        yield from ((left[i + a], right[j + b]) for a, b in found)
        surplus = (len(left) - i) - (len(right) - j)
        if found:
            i, j = i + found[-1][0] + 1, j + found[-1][1] + 1
        else:
            i, j = i + _WINDOW * (surplus >= 0), j + _WINDOW * (surplus <= 0)


def _best(left: Sequence[Unit], right: Sequence[Unit], alike: Likeness) -> list[tuple[int, int]]:
    """The pairs in order with the highest sum of scores; among equals, the earliest."""
    totals = [[0.0] * (len(right) + 1) for _ in range(len(left) + 1)]
    chosen = set()
    for i in reversed(range(len(left))):
        unit, row, below = left[i], totals[i], totals[i + 1]
        for j in reversed(range(len(right))):
            score = _EQUAL if unit.key == right[j].key else alike(unit, right[j])
            row[j] = max(row[j + 1], below[j])
            if score >= ALIKE and below[j + 1] + score >= row[j]:
                row[j] = below[j + 1] + score
                chosen.add((i, j))
    found = []
    i = j = 0
    while i < len(left) and j < len(right):
        if (i, j) in chosen:
            found.append((i, j))
            i, j = i + 1, j + 1
        elif totals[i + 1][j] >= totals[i][j + 1]:
            i += 1
        else:
            j += 1
    return found
