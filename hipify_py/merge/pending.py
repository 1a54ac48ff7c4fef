"""Remembering the conflicts that were shown, to tell when a person has dealt with one."""

import hashlib
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import NamedTuple

from hipify_py.merge.arrangement import Hold, Slot
from hipify_py.merge.parts import Part
from hipify_py.merge.rendering import Rendering, Stretch
from hipify_py.merge.units import Unit


def _digest(*texts: str) -> str:
    """Whatever their layout."""
    data = "\0".join("".join(text.split()) for text in texts).encode("utf-8", "surrogatepass")
    return hashlib.sha256(data).hexdigest()[:16]


def _said_by(*units: Unit | None) -> str:
    return _digest(*("\1".join(unit.words) if unit else "" for unit in units))


def _is_waiting(part: Part) -> bool:
    """Whether it is a clean change of code that the edited copy does not have yet."""
    slot = part.slot
    if slot.hold or slot.unit.kind in ("comment", "empty", "close"):
        return False
    is_unmade = slot.own and slot.is_changed and part.head.split() != slot.own.head.split()
    return bool(slot.is_added or slot.is_removed or is_unmade)


class _Print(NamedTuple):
    start: int  # In the base, which stays the same while a conflict is pending.
    end: int
    new: str
    own: str


class _Memory:
    """Stored as texts: a print for each conflict, and digests of the changes that were seen."""

    def __init__(self, entries: Collection[str]) -> None:
        self.seen = {entry for entry in entries if ":" not in entry}
        prints = filter(None, (re.fullmatch(r"(\d+):(\d+):(\w+):(\w+)", each) for each in entries))
        self.shown = {_Print(int(each[1]), int(each[2]), each[3], each[4]) for each in prints}
        self._by_start = {each.start: each for each in self.shown}

    def at(self, conflict: _Print) -> list[_Print]:
        if same := self._by_start.get(conflict.start):
            return [same]
        return [e for e in self.shown if e.start <= conflict.end and conflict.start <= e.end]


class Holds:
    """What is to be said of the changes that one merge did not make."""

    def __init__(
        self, rendering: Rendering, edited: str, new: str, pending: Collection[str], resolved: bool
    ) -> None:
        self._rendering, self._edited, self._whole = rendering, edited, _digest(new)
        self._memory = _Memory(pending)
        self._prints = {hold: self._print(hold, each) for hold, each in rendering.held.items()}
        self.conflicts: list[Hold] = []
        self.left_out: list[Hold] = []
        for hold in rendering.held:
            self._sort(hold, resolved)

    def _sort(self, hold: Hold, resolved: bool) -> None:
        """`resolved` is said of the conflicts that were shown, if any were."""
        memory, now = self._memory, self._prints[hold]
        was_shown, earlier = now in memory.shown, memory.at(now)
        is_as_seen = not was_shown and self._is_as_seen(hold)
        is_edited = any(e.own != now.own and (is_as_seen or e.new == now.new) for e in earlier)
        if is_edited and not was_shown:
            return
        # This was no conflict when the others were shown, and an edit since made it one.
        is_overtaken = is_as_seen and not earlier
        if hold.kind == "left out" or is_overtaken or (self._is_merged_by_hand and not resolved):
            self.left_out.append(hold)
        elif not resolved or (memory.shown and not was_shown):
            self.conflicts.append(hold)

    def _is_as_seen(self, hold: Hold) -> bool:
        """Whether the source is here as it was when conflicts were last shown."""
        seen = self._memory.seen
        if not seen or self._whole in seen:
            return bool(seen)
        items = {part.item for stretch in self._rendering.held[hold] for part in stretch.parts}
        changes = {self._changes[item] for item in items if item in self._changes}
        return bool(changes) and changes <= seen

    @cached_property
    def _is_merged_by_hand(self) -> bool:
        """Whether a person, shown these conflicts, has also made clean changes that were waiting.
        They are then past using the merge, and what they passed over is their choice."""
        if self._whole not in self._memory.seen:
            return False
        parts = self._rendering.parts
        held = {
            self._changes.get(part.item)
            for part in parts
            if part.slot is part.item and part.slot.hold
        }
        unmade = {self._step(part) for part in parts if part.slot.hold or _is_waiting(part)}
        made = (each.partition("/") for each in self._memory.seen - unmade)
        return any(step and item not in held for item, _, step in made)

    def _step(self, part: Part) -> str:
        return f"{self._changes.get(part.item, '')}/{_said_by(part.slot.old, part.slot.new)}"

    def to_remember(self) -> tuple[str, ...]:
        prints = {self._prints[hold] for hold in self.conflicts}
        replaced = {each for conflict in prints for each in self._memory.at(conflict)}
        shown = (":".join(map(str, each)) for each in prints | self._memory.shown - replaced)
        waiting = map(self._step, filter(_is_waiting, self._rendering.parts))
        return tuple(sorted({*shown, *waiting, self._whole, *self._changes.values()}))

    @cached_property
    def _changes(self) -> dict[Slot, str]:
        items = {part.item for part in self._rendering.parts}
        changed = (item for item in items if item.is_changed or bool(item.old) != bool(item.new))
        return {item: _said_by(item.old, item.new) for item in changed}

    @cached_property
    def positions(self) -> dict[Part, tuple[int, int]]:
        """In the base and in the edited copy; where a part is not, the place for it."""
        found = {}
        old_at = own_at = 0
        for part in self._rendering.parts:
            old, own = part.slot.old, part.place.own
            found[part] = old.start if old else old_at, own.start if own else own_at
            old_at = old.end if old and not old.is_soft else old_at
            own_at = own.end if own else own_at
        return found

    def _print(self, hold: Hold, stretches: Sequence[Stretch]) -> _Print:
        old = [slot.old for slot in hold.slots if slot.old and not slot.old.is_soft]
        gap = self.positions[stretches[0].parts[0]][0]
        start, end = (
            min((u.start for u in old), default=gap),
            max((u.end for u in old), default=gap),
        )
        new = (p.place.new for s in stretches for p in s.parts if not p.unit.is_soft)
        return _Print(
            start, end, _said_by(*filter(None, new)), _digest(*map(self._place, stretches))
        )

    @cached_property
    def _own_code(self) -> list[Unit]:
        units = filter(None, (part.place.own for part in self._rendering.parts))
        return sorted((u for u in units if not u.is_soft and u.text), key=lambda unit: unit.start)

    def _place(self, stretch: Stretch) -> str:
        """With the comments around it, since to explain why it stays is to deal with it."""
        units = [part.place.own for part in stretch.parts if part.place.own]
        gap, code = self.positions[stretch.parts[0]][1], self._own_code
        before = bisect_right(code, units[0].start if units else gap, key=lambda unit: unit.end)
        after = bisect_left(code, units[-1].end if units else gap, key=lambda unit: unit.start)
        start = code[before - 1].end if before else 0
        return self._edited[start : code[after].start if after < len(code) else None]
