"""Three lists of units as one: what is the same thing, and in which order it all stands.

Throughout the merge, `old` is the base, `own` its edited copy, and `new` the next version.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from hipify_py.merge.alignment import (
    Pairs,
    between,
    follow_openers,
    in_order,
    in_place,
    unlike,
)
from hipify_py.merge.units import Unit

Pairing = Callable[[Sequence[Unit], Sequence[Unit]], Pairs]
_Rank = tuple[float, float]
_FIRST, _LAST = (-math.inf, 0), (math.inf, 0)


@dataclass(eq=False)
class Slot:
    """One thing, in each version that has it."""

    old: Unit | None = None
    own: Unit | None = None
    new: Unit | None = None
    moved_by_hand: bool = False
    moved_upstream: bool = False
    hold: "Hold | None" = None

    @property
    def unit(self) -> Unit:
        unit = self.own or self.new or self.old
        assert unit
        return unit

    @property
    def is_added(self) -> bool:
        return not self.old and not self.own

    @property
    def is_removed(self) -> bool:
        return bool(self.old and self.own and not self.new)

    @property
    def is_own(self) -> bool:
        return not self.old and not self.new

    @property
    def is_lacking(self) -> bool:
        return bool(self.old and not self.own)

    @property
    def is_changed(self) -> bool:
        return bool(self.old and self.new and self.old.words != self.new.words)

    @property
    def is_edited(self) -> bool:
        return bool(self.old and self.own and self.old.words != self.own.words)


@dataclass(eq=False)
class Hold:
    """Changes that are not made: the edited copy stays as it is there."""

    kind: Literal["conflict", "left out", "quiet"]
    reason: str = ""
    name: str = ""  # If the changes merge, but would break the use of this name.
    slots: list[Slot] = field(default_factory=list)

    def take(self, slots: Iterable[Slot]) -> None:
        """A conflict swallows the other holds that it meets."""
        for slot in slots:
            if not slot.hold:
                slot.hold = self
                self.slots.append(slot)
            elif slot.hold is not self and self.kind == "conflict" and slot.hold.kind != "quiet":
                other = slot.hold
                self.reason = self.reason or other.reason
                self.slots += other.slots
                for each in other.slots:
                    each.hold = self


class Place(NamedTuple):
    """Where a slot stands. One that was moved has two places."""

    slot: Slot
    own: Unit | None
    new: Unit | None

    @property
    def is_written(self) -> bool:
        slot = self.slot
        if slot.hold:
            return bool(self.own)
        if slot.old and not (slot.own and slot.new):
            return False
        follows_upstream = not slot.own or (slot.moved_upstream and not slot.moved_by_hand)
        return bool(self.new if follows_upstream else self.own)


class Hunk(NamedTuple):
    """What one side did to a range of the base's code."""

    start: int
    end: int
    is_own: bool
    gone: list[Slot]
    added: list[Slot]


class Arrangement:
    def __init__(
        self,
        old: Sequence[Unit],
        own: Sequence[Unit],
        new: Sequence[Unit],
        pair: Pairing,
        pair_additions: Pairing | None = None,
    ) -> None:
        """`pair_additions` finds what both sides added, in different places or words."""
        self.own, self.new = own, new
        to_own, to_new = pair(old, own), pair(old, new)
        _unpair_copies(to_own, to_new, new)
        _unpair_copies(to_new, to_own, own)
        here, there = dict(in_place(to_own)), dict(in_place(to_new))
        self.of: dict[Unit, Slot] = {}
        for unit in old:
            slot = self._enter(Slot(unit, to_own.get(unit), to_new.get(unit)))
            slot.moved_by_hand = unit in to_own and unit not in here
            slot.moved_upstream = unit in to_new and unit not in there
        steady = [(here[u], there[u]) for u in old if u in here and u in there and not u.is_soft]
        self._enter_additions(steady, pair_additions)
        self.code = [self.of[unit] for unit in old if not unit.is_soft]
        self._ranks: dict[Unit, _Rank] = {}
        self.hunks = [*self._hunks(own, here, True), *self._hunks(new, there, False)]
        self.places = list(self._places())

    @property
    def slots(self) -> list[Slot]:
        return list(dict.fromkeys(self.of.values()))

    def _enter(self, slot: Slot) -> Slot:
        self.of.update((unit, slot) for unit in (slot.old, slot.own, slot.new) if unit)
        return slot

    def _enter_additions(self, steady: list[tuple[Unit, Unit]], pair: Pairing | None) -> None:
        def fresh(units: Iterable[Unit]) -> list[Unit]:
            return [unit for unit in units if unit not in self.of and unit not in paired]

        paired: set[Unit] = set()
        ours, theirs = fresh(self.own), fresh(self.new)
        shared = pair(ours, theirs) if pair else {}
        paired = {*shared, *shared.values()}
        for left, right in between(self.own, self.new, steady) if ours and theirs else ():
            if left and right:
                shared.update(in_order(fresh(left), fresh(right), unlike))
        follow_openers(ours, theirs, shared)
        for unit in ours:
            self._enter(Slot(None, unit, shared.get(unit)))
        for unit in theirs:
            if unit not in self.of:
                self._enter(Slot(None, None, unit))

    def _hunks(self, side: Sequence[Unit], kept: Pairs, is_own: bool) -> Iterator[Hunk]:
        stays = {kept[s.old]: rank for rank, s in enumerate(self.code) if s.old and s.old in kept}
        start, added = 0, []
        for unit in (*(unit for unit in side if not unit.is_soft), None):
            if unit and unit not in stays:
                added.append(unit)
                continue
            end = stays[unit] if unit else len(self.code)
            if added or start < end:
                self._ranks.update(dict.fromkeys(added, (start, end)))
                yield Hunk(start, end, is_own, self.code[start:end], [self.of[u] for u in added])
            if unit:
                self._ranks[unit] = end, end + 1
            start, added = end + 1, []

    def _places(self) -> Iterator[Place]:
        both = (slot for slot in self.slots if slot.moved_by_hand == slot.moved_upstream)
        anchors = in_place({slot.own: slot.new for slot in both if slot.own and slot.new})
        stretches = between(self.own, self.new, anchors)
        for (ours, theirs), anchor in zip(stretches, (*anchors, None), strict=True):
            if ours or theirs:
                yield from self._woven(ours, theirs)
            if anchor:
                yield Place(self.of[anchor[0]], *anchor)

    def _woven(self, ours: Sequence[Unit], theirs: Sequence[Unit]) -> Iterator[Place]:
        """By their places in the base. Where that leaves a choice, neither side's addition goes
        into a block of the other's, or between a comment or pragma and its code."""
        here, there = self._ranked(ours), self._ranked(theirs)
        i = j = 0
        while i < len(ours) or j < len(theirs):
            if j == len(theirs) or (i < len(ours) and here[i] <= there[j]):
                yield Place(self.of[ours[i]], ours[i], None)
                i += 1
            else:
                yield Place(self.of[theirs[j]], None, theirs[j])
                j += 1

    def _ranked(self, units: Sequence[Unit]) -> list[_Rank]:
        inside = set(units)
        ranks: list[_Rank] = []
        following: _Rank = _LAST
        for unit in reversed(units):
            if not unit.is_soft and not unit.binds_next:
                start, end = following = self._ranks[unit]
                if start == end and unit.closer and unit.closer not in inside:
                    following = start, end + 0.5
                elif start == end and unit.opener and unit.opener not in inside:
                    following = start, end - 0.5
            ranks.append(following)
        ranks.reverse()
        for at, unit in enumerate(units):
            if unit.is_trailing or unit.kind == "include":
                ranks[at] = ranks[at - 1] if at else _FIRST
        return ranks


def _unpair_copies(pairs: Pairs, others: Pairs, other_side: Sequence[Unit]) -> None:
    """A unit that is what the other side added is that, however like another it looks."""
    taken = set(others.values())
    added = {unit.key for unit in other_side if unit not in taken and not unit.name}
    for old, unit in list(pairs.items()) if added else ():
        is_plain = unit.kind in ("statement", "include") and unit.key != old.key
        if is_plain and unit.key in added and not (old in others and others[old].key == unit.key):
            del pairs[old]
