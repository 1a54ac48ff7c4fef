"""A copy that has fallen behind differs from the base without any hand edit. A change there is
one to code that the copy never had, and no conflict."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from hipify_py.merge.arrangement import Slot
from hipify_py.merge.parts import Part
from hipify_py.merge.units import Unit, code_of
from hipify_py.merge.verdicts import Judge, is_within


def excuse_stale_code(parts: Sequence[Part], judge: Judge) -> set[Unit]:
    """Turns such conflicts into changes that are left out. Gives the copy's functions in which the
    other changes make no sense without those."""
    functions: dict[Slot, list[Part]] = defaultdict(list)
    for part in parts:
        functions[part.item].append(part)
    conflicts = {h: p.item for p in parts if (h := p.slot.hold) and h.kind == "conflict"}
    for hold in conflicts:
        if not hold.name and _is_behind(hold.slots, judge):
            hold.kind = "left out"
    behind = set()
    for item in set(conflicts.values()):
        slots = [part.slot for part in functions[item]]
        holds = {slot.hold for slot in slots if slot.hold}
        remaining = [hold for hold in holds if hold.kind == "conflict"]
        if not (item.own and item.own.children) or not all(h.name for h in remaining):
            continue
        names = {hold.name for hold in remaining}
        about = [s for s in slots if any(u and names & u.terms for u in (s.old, s.own))]
        if _is_behind(about, judge) if remaining else slots[0].hold:
            behind.add(item.own)
    return behind


def _is_behind(slots: Iterable[Slot], judge: Judge) -> bool:
    """Whether the copy differs here, and mostly by what it never took over."""
    pairs = [(slot.old, slot.own) for slot in slots if not (slot.own and slot.new and not slot.old)]
    old, own = (list(_code(pair[side] for pair in pairs)) for side in (0, 1))
    before, present = ({unit.key for unit in side} for side in (old, own))
    lacking = [unit for unit in old if unit.key not in present]
    others = [unit for unit in own if unit.key not in before]
    if any(map(judge.was_deleted, lacking)) or not (lacking or others):
        return False
    shortened = {b for a, b in pairs if a and b and not a.children and is_within(b.words, a.words)}
    return 2 * sum(unit in shortened or judge.is_stale(unit) for unit in others) >= len(others)


def _code(units: Iterable[Unit | None]) -> Iterator[Unit]:
    return (unit for unit in code_of(filter(None, units)) if unit.kind != "close")
