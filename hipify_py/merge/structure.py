"""Changes that are each clean may still not fit together. Those that do not are held."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from hipify_py.merge.arrangement import Arrangement, Hold, Place, Slot
from hipify_py.merge.units import Unit

_MOST_ROUNDS = 8
_REASON = "Together, the two changes would not leave the blocks as either side has them."


def hold_what_does_not_fit(arrangement: Arrangement) -> None:
    places = arrangement.places
    for _ in range(_MOST_ROUNDS):
        _hold_both_ends(arrangement)
        fault = _crossed(arrangement) or _parted(arrangement)
        if not fault:
            break
        Hold("conflict", _REASON).take(place.slot for place in places[fault[0] : fault[1] + 1])
    else:
        Hold("conflict", _REASON).take(place.slot for place in places)
    _hold_comments(places)


def _opener_of(slot: Slot, arrangement: Arrangement) -> Slot | None:
    """None also where the branches of an `#if` open or close one block more than once."""
    unit = slot.unit
    opener = unit.opener
    if not opener or opener.closer not in arrangement.of:
        return None
    return arrangement.of.get(opener) if unit.kind == "#else" or opener.closer is unit else None


def _hold_both_ends(arrangement: Arrangement) -> None:
    """A block is added or removed whole, or not at all."""
    for slot in arrangement.slots:
        opener = _opener_of(slot, arrangement)
        if opener and (opener.is_added or opener.is_removed) and (hold := opener.hold or slot.hold):
            hold.take((opener, slot))


def _written(places: Sequence[Place]) -> Iterator[tuple[int, Slot]]:
    for at, place in enumerate(places):
        if not place.slot.unit.is_soft and place.is_written:
            yield at, place.slot


def _crossed(arrangement: Arrangement) -> tuple[int, int] | None:
    """The places from an opening to an end that is not its own."""
    blocks: list[tuple[int, Slot]] = []
    branches: list[tuple[int, Slot]] = []
    last = len(arrangement.places) - 1
    ends = {
        opener: at
        for at, slot in _written(arrangement.places)
        if (opener := _opener_of(slot, arrangement))
    }
    for at, slot in _written(arrangement.places):
        unit = slot.unit
        opened = branches if unit.kind.startswith("#") else blocks
        if unit.closer in arrangement.of:
            opened.append((at, slot))
        elif opener := _opener_of(slot, arrangement):
            if not opened:
                return at, last
            if opened[-1][1] is not opener:
                inner = opened[-1]
                start = next((index for index, each in opened if each is opener), inner[0])
                return start, max(at, ends.get(inner[1], at))
            if unit.kind != "#else":
                opened.pop()
    return next(((at, last) for at, _ in blocks + branches), None)


def _parted(arrangement: Arrangement) -> tuple[int, int] | None:
    """The places of two neighbours of which one needs another beside it."""
    sides = [[u for u in side if not u.is_soft] for side in (arrangement.own, arrangement.new)]
    known = {(_role(a), _role(b)) for side in sides for a, b in pairwise(side)}
    for (start, first), (end, second) in pairwise(_written(arrangement.places)):
        roles = _role(first.unit), _role(second.unit)
        if (roles[0] == "pragma" or roles[1] in ("else", "catch")) and roles not in known:
            return start, end
    return None


def _role(unit: Unit) -> str:
    if unit.binds_next:
        return "pragma"
    if unit.kind == "close" and unit.opener:
        return "end of if" if "if" in unit.opener.words[:2] else "end"
    word = unit.words[0] if unit.kind == "open" and unit.words else unit.kind
    return "for" if word == "while" else word


def _hold_comments(places: Sequence[Place]) -> None:
    """A comment comes and goes with the code that it is about."""
    for is_own in True, False:
        side = [(p.slot, unit) for p in places if (unit := p.own if is_own else p.new)]
        for order, is_trailing in (side, True), (side[::-1], False):
            subject = None
            for slot, unit in order:
                if not unit.is_soft or unit.kind == "include":
                    subject = slot
                elif subject and unit.is_trailing == is_trailing:
                    hold = subject.hold
                    if hold and (slot.is_removed if is_own else slot.is_added and not subject.own):
                        hold.take([slot])
                    elif slot.is_added and subject.is_lacking:
                        Hold("quiet").take([slot])
