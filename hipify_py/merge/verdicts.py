"""Which additions, removals and moves cannot be made, since the other side was there too."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from hipify_py.merge.arrangement import Arrangement, Hold, Hunk, Slot
from hipify_py.merge.units import Unit, code_of
from hipify_py.source.token_lists import is_name


def is_within(part: Iterable[object], whole: Iterable[object]) -> bool:
    """Whether `part` is what is left of `whole` after some deletions."""
    rest = iter(whole)
    return all(each in rest for each in part)


class Judge:
    """Which differences of the edited copy are edits. If it started out as the base, all are."""

    def lacks_only_repairs(self, translated: Unit, own: Unit) -> bool:
        """Whether `own` is as an earlier release, or a plain port, words that unit."""
        return False

    def says_the_same(self, translated: Unit, own: Unit) -> bool:
        """Whether it is that, or any other wording of the same CUDA code."""
        return False

    def was_deleted(self, old: Unit) -> bool:
        """Of a unit that the copy lacks. If not, the copy never had it."""
        return True

    def is_stale(self, own: Unit) -> bool:
        """Whether the source had this before the base, and the copy did not follow it."""
        return False

    def is_ahead(self, own: Unit) -> bool:
        """Whether the source had this after the base, and the copy followed it by hand."""
        return False

    def is_unedited(self, old: Unit, own: Unit) -> bool:
        return self.says_the_same(old, own) or self.is_ahead(own)

    def loses_an_edit(self, slot: Slot) -> bool:
        if not (slot.old and slot.own and slot.is_removed and slot.is_edited):
            return False
        pair = slot.old, slot.own
        return not self.is_unedited(*pair) and not self._never_had_the_rest(*pair)

    def _never_had_the_rest(self, before: Unit, edited: Unit) -> bool:
        """Whether the copy's function is a part of the base's, and never was more."""
        old, own = (code_of(function.children) for function in (before, edited))
        present = {unit.key for unit in own}
        if not own or not is_within([unit.key for unit in own], [unit.key for unit in old]):
            return False
        return not any(self.was_deleted(unit) for unit in old if unit.key not in present)

    def had_any(self, slots: Iterable[Slot]) -> bool:
        return any(slot.old and slot.is_lacking and self.was_deleted(slot.old) for slot in slots)


STRICT = Judge()


def judge_in_order(arrangement: Arrangement, judge: Judge) -> None:
    """For statements, arguments and lines, whose order is part of their meaning."""
    apart = {place.slot for place in arrangement.places if not (place.own and place.new)}
    edits = []
    for rank, slot in enumerate(arrangement.code):
        if slot.is_lacking and slot.is_changed:
            edits.append(Hunk(rank, rank + 1, False, [], []))
        elif judge.loses_an_edit(slot):
            edits.append(Hunk(rank, rank + 1, True, [], []))
    for group in _overlapping([*arrangement.hunks, *edits]):
        if len({hunk.is_own for hunk in group}) == 2:
            base = arrangement.code[group[0].start : max(hunk.end for hunk in group)]
            _Overlap(group, base, apart, judge).settle()


def _overlapping(hunks: list[Hunk]) -> Iterator[list[Hunk]]:
    """Changes to neighbouring units do not overlap. Additions at one gap do, and so do those that
    have a unit in common."""
    group: list[Hunk] = []
    added: set[Slot] = set()
    end = 0
    for hunk in sorted(hunks, key=lambda each: each[:2]):
        at_same_gap = bool(group) and group[-1].start == group[-1].end == hunk.start == hunk.end
        if group and hunk.start >= end and not at_same_gap and added.isdisjoint(hunk.added):
            yield group
            group, added = [], set()
        group.append(hunk)
        added.update(hunk.added)
        end = max(end, hunk.end)
    if group:
        yield group


class _Overlap:
    """A range of the base that both sides changed."""

    def __init__(self, group: list[Hunk], base: list[Slot], apart: set[Slot], judge: Judge) -> None:
        def added(is_own: bool) -> list[Slot]:
            return [slot for hunk in group if hunk.is_own == is_own for slot in hunk.added]

        self._base, self._judge = base, judge
        ours, theirs = added(True), added(False)
        self._shared = [slot for slot in theirs if slot not in apart]
        self._has_part = bool(self._shared)
        self._ours = [slot for slot in ours if slot in apart and not (slot.new and not slot.old)]
        self._theirs = [s for s in theirs if s.is_added or (s.old and s.own and s in apart)]
        self._changed = [slot for slot in base if slot.is_lacking and slot.is_changed]
        moved_away = (slot for slot in base if slot.own and slot.moved_upstream and slot in apart)
        self._removed = [*moved_away, *(slot for slot in base if slot.is_removed)]
        self._lacking = [slot for slot in base if slot.is_lacking]

    def settle(self) -> None:
        wanted = [*self._theirs, *self._changed]
        if self._is_made_in_other_words():
            Hold("quiet").take(self._theirs)
        elif self._is_conflict(wanted):
            Hold("conflict").take((*self._base, *self._ours, *self._theirs))
        elif wanted and self._lacking and not self._has_part:
            Hold("left out").take(self._changed if self._removed else wanted)

    def _is_made_in_other_words(self) -> bool:
        if self._removed or self._changed or not 0 < len(self._ours) == len(self._theirs):
            return False
        return all(
            a.is_added and b.is_own and self._judge.says_the_same(a.unit, b.unit)
            for a, b in zip(self._theirs, self._ours, strict=True)
        )

    def _is_conflict(self, wanted: list[Slot]) -> bool:
        judge, lacking = self._judge, self._lacking
        if any(judge.loses_an_edit(slot) or slot.moved_by_hand for slot in self._removed):
            return True
        blocks = {slot.unit for slot in (*self._ours, *self._theirs) if slot.unit.closer}
        if any(u and u.block in blocks for slot in self._shared for u in (slot.own, slot.new)):
            return True  # Both added it, but only one under this condition.
        if not all(slot.unit.binds_next for slot in self._ours):
            if not wanted and not self._removed:
                return not self._has_part and self._is_rewritten(lacking)
            return (
                bool(self._removed) or not lacking or self._is_rewritten(self._changed or lacking)
            )
        if not wanted or (self._has_part and not self._changed):
            return False
        if any(slot.moved_by_hand for slot in self._base):
            return True
        return judge.had_any(lacking)

    def _is_rewritten(self, slots: list[Slot]) -> bool:
        """Whether the code that stands in the place of these may be they, in other words."""
        names = {term for slot in self._ours for term in slot.unit.terms if is_name(term)}
        is_related = any(slot.old and not names.isdisjoint(slot.old.terms) for slot in slots)
        return is_related or self._judge.had_any(slots)


def judge_declarations(arrangement: Arrangement, judge: Judge) -> None:
    """For what stands outside functions, where each thing counts for itself."""
    members: dict[Slot, list[Slot]] = defaultdict(list)
    for slot in arrangement.slots:
        if slot.unit.is_soft:
            continue
        if judge.loses_an_edit(slot):
            Hold("conflict").take([slot])
        elif slot.is_lacking and slot.is_changed:
            was_deleted = not slot.unit.children and judge.had_any([slot])
            Hold("conflict" if was_deleted else "left out").take([slot])
        for scope in _scopes(slot, arrangement):
            members[scope].append(slot)
    for scope, inside in members.items():
        if scope.is_lacking and not any(slot.own for slot in inside):
            Hold("left out").take(slot for slot in inside if slot.is_added)
        elif scope.is_removed and not any(slot.new for slot in inside):
            edited = (slot.is_own or judge.loses_an_edit(slot) for slot in inside)
            if any(edited):
                Hold("conflict").take((scope, *inside))


def _scopes(slot: Slot, arrangement: Arrangement) -> Iterator[Slot]:
    """The namespaces, classes and branches around it, in any version."""
    seen: set[Slot] = set()
    for unit in filter(None, (slot.old, slot.own, slot.new)):
        block = unit.block
        outer = [unit.branch] if unit.branch and not unit.opener else []
        while block:
            outer.append(block)
            block = block.block
        seen.update(arrangement.of[each] for each in outer if each in arrangement.of)
    return iter(seen)
