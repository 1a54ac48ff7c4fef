"""Merging within one statement: argument by argument, and then token by token."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from hipify_py.merge.alignment import (
    ALIKE,
    Pairs,
    between,
    in_order,
    in_place,
    overlap,
    pair_up,
    unique_twins,
    unpaired,
)
from hipify_py.merge.arrangement import Arrangement, Slot
from hipify_py.merge.units import Lexeme, Unit, as_units, words_of
from hipify_py.merge.verdicts import STRICT, judge_in_order
from hipify_py.source.token_lists import CLOSERS, OPENERS, is_name

Run = list[Lexeme]
_DEEPEST = 40
_ENDS = frozenset({";", ","})
_QUALIFIERS = frozenset(
    {"const", "constexpr", "volatile", "static", "inline", "__restrict__", "__forceinline__"}
)


class Clash(Exception):
    """Both sides changed one thing, or two things so close that the result would be a guess."""


def merge_run(old: Run, own: Run, new: Run, depth: int = 0) -> Run:
    before, ours, theirs = map(words_of, (old, own, new))
    if old == own:
        return new
    if before == ours == theirs:
        return list(map(_with_merged_lead, old, own, new))
    if theirs in (before, ours):
        return own
    if depth > _DEEPEST:
        raise Clash
    try:
        return _merge_atoms(_atoms(old), _atoms(own), _atoms(new), depth)
    except Clash:
        if merged := _renamed(old, new, own) or _renamed(old, own, new):
            return merged
        raise


def _with_merged_lead(old: Lexeme, own: Lexeme, new: Lexeme) -> Lexeme:
    return new if old.lead == own.lead else own


def with_lead(run: Run, lead: str) -> Run:
    """Unless either lead holds a comment."""
    if not run or (run[0].lead + lead).strip(" \t\r\n\\"):
        return run
    return [Lexeme(lead, run[0].text), *run[1:]]


def _renamed(old: Run, renamed: Run, other: Run) -> Run | None:
    """`other` with the new names, if one side only changed names and the other still has them."""
    before, after, others = map(words_of, (old, renamed, other))
    if len(before) != len(after):
        return None
    names = {a: b for a, b in zip(before, after, strict=True) if a != b}
    if tuple(names.get(word, word) for word in before) != after:
        return None
    if not all(
        is_name(a) and is_name(b) and before.count(a) == others.count(a) for a, b in names.items()
    ):
        return None
    return [Lexeme(lead, names.get(text, text)) for lead, text in other]


def _atoms(run: Run) -> list[Run]:
    """Single tokens, and pairs of brackets with all that is between them."""
    partners, opened = {}, []
    for at, (_, text) in enumerate(run):
        if text in OPENERS:
            opened.append(at)
        elif text in CLOSERS and opened:
            partners[opened.pop()] = at
    atoms, at = [], 0
    while at < len(run):
        atoms.append(run[at : partners.get(at, at) + 1])
        at += len(atoms[-1])
    return atoms


def _same_brackets(first: Unit, second: Unit) -> float:
    if min(len(first.words), len(second.words)) < 2 or first.words[0] != second.words[0]:
        return 0
    if first.name != second.name:
        return 0
    return ALIKE + overlap(first.terms, second.terms) / 2


class _Change(NamedTuple):
    start: int
    end: int
    old: Run
    new: Run
    is_own: bool

    @property
    def is_one_for_one(self) -> bool:
        return len(self.old) == len(self.new) == 1

    def stands_apart(self, side: int) -> bool:
        """Whether it cannot bear on a change that follows (-1) or comes before it (0)."""
        old, new = words_of(self.old), words_of(self.new)
        if self.is_one_for_one:
            return is_name(old[0]) and is_name(new[0])
        if _QUALIFIERS.issuperset(old + new):
            return True
        return all(words[side] in _ENDS for words in (old, new) if words)


def _changes(old: list[Run], side: list[Run], is_own: bool) -> tuple[dict[int, Run], list[_Change]]:
    """The twin of each atom that has one, and what happened to the others."""
    left, right = as_units(old), as_units(side)
    for before, unit in (*pairwise(left), *pairwise(right)):
        is_after_operand = is_name(before.words[-1]) or before.words[-1] in (")", "]", ">")
        unit.name = "call" * is_after_operand  # Such brackets are not those that group.
    pairs = sorted((a.index, b.index) for a, b in in_order(left, right, _same_brackets))
    changes = [
        _Change(i + 1, k, _joined(old[i + 1 : k]), _joined(side[j + 1 : m]), is_own)
        for (i, j), (k, m) in pairwise([(-1, -1), *pairs, (len(old), len(side))])
        if k > i + 1 or m > j + 1
    ]
    return {i: side[j] for i, j in pairs}, changes


def _joined(atoms: Sequence[Run]) -> Run:
    return [lexeme for atom in atoms for lexeme in atom]


def _merge_atoms(old: list[Run], own: list[Run], new: list[Run], depth: int) -> Run:
    (here, ours), (there, theirs) = _changes(old, own, True), _changes(old, new, False)
    made = {change[:2]: change for change in ours}
    wanted = [change for change in theirs if not _is_made(change, made.get(change[:2]))]
    if not _insertions(ours).isdisjoint(_insertions(wanted)):
        raise Clash  # It may be one change, made in two places.
    changes = sorted([*ours, *wanted], key=lambda change: change[:2])
    for first, second in pairwise(changes):
        if first.end >= second.start and not _are_independent(first, second):
            raise Clash
    merged: Run = []
    done = 0
    for change in (*changes, _Change(len(old), len(old), [], [], True)):
        for at in range(done, change.start):
            merged += _merge_atom(old[at], here[at], there[at], depth)
        others = there if change.is_own else here
        for at in range(change.start, change.end):
            if at in others and words_of(others[at]) != words_of(old[at]):
                raise Clash
        merged += change.new if change.is_own else _spaced(change, here.get(change.start))
        done = change.end
    return merged


def _spaced(change: _Change, replaced: Run | None) -> Run:
    """A replacement starts where the edited copy has what it replaces."""
    if change.old and change.new and replaced:
        lead = _with_merged_lead(change.old[0], replaced[0], change.new[0]).lead
        return [Lexeme(lead, change.new[0].text), *change.new[1:]]
    return change.new


def _is_made(change: _Change, own: _Change | None) -> bool:
    """As it is, or with more to one side, such as `128 * waves` for `128`."""
    if not own:
        return False
    wanted, made = words_of(change.new), words_of(own.new)
    return wanted == made or (
        bool(wanted) and wanted in (made[: len(wanted)], made[-len(wanted) :])
    )


def _insertions(changes: list[_Change]) -> set[frozenset[str]]:
    return {frozenset(words_of(change.new)) for change in changes if not change.old}


def _are_independent(first: _Change, second: _Change) -> bool:
    if first.end > second.start or first[:2] == second[:2]:
        return False
    if first.is_one_for_one and second.is_one_for_one:
        return True
    return first.stands_apart(-1) or second.stands_apart(0)


def _merge_atom(old: Run, own: Run, new: Run, depth: int) -> Run:
    if len(old) == 1:
        return [_with_merged_lead(old[0], own[0], new[0])]
    insides = old[1:-1], own[1:-1], new[1:-1]
    is_list = not any(lexeme.text == ";" for run in insides for lexeme in run)
    inside = (merge_list if is_list else merge_run)(*insides, depth + 1)
    first, last = (_with_merged_lead(old[at], own[at], new[at]) for at in (0, -1))
    return [first, *inside, last]


class _Item(NamedTuple):
    run: Run
    comma: Lexeme | None


def _items(run: Run) -> Iterator[_Item]:
    item: Run = []
    for atom in _atoms(run):
        if atom[0].text == ",":
            yield _Item(item, atom[0])
            item = []
        else:
            item += atom
    if run:
        yield _Item(item, None)


def _pair_arguments(left: Sequence[Unit], right: Sequence[Unit]) -> Pairs:
    if len(left) == len(right):
        moved = unique_twins(left, right, lambda unit: unit.key)
        if all(a.index == b.index for a, b in moved):
            return dict(zip(left, right, strict=True))
    pairs = pair_up(left, right)
    # A parameter goes by its name.
    pairs.update(unique_twins(*unpaired(left, right, pairs), _parameter_name))
    taken = set(pairs.values())
    for ours, theirs in list(between(left, right, in_place(pairs))):
        ours, theirs = [u for u in ours if u not in pairs], [u for u in theirs if u not in taken]
        if len(ours) == len(theirs):
            pairs.update(zip(ours, theirs, strict=True))
    return pairs


def _parameter_name(unit: Unit) -> str | None:
    return unit.words[-1] if len(unit.words) > 1 and is_name(unit.words[-1]) else None


def merge_list(old: Run, own: Run, new: Run, depth: int = 0) -> Run:
    """For what commas separate."""
    before, ours, theirs = map(words_of, (old, own, new))
    if old == own or theirs in (before, ours):
        return merge_run(old, own, new)
    sides = [list(_items(run)) for run in (old, own, new)]
    units = [as_units(item.run for item in side) for side in sides]
    arrangement = Arrangement(units[0], units[1], units[2], _pair_arguments)
    slots = arrangement.slots
    for slot in slots:
        slot.moved_by_hand &= not slot.is_removed  # Where it stood no longer matters.
    judge_in_order(arrangement, STRICT)
    own_additions = {slot.unit.key for slot in slots if slot.is_own}
    if any(slot.hold or (slot.is_added and slot.unit.key in own_additions) for slot in slots):
        raise Clash
    merged: Run = []
    leads = [item.run[0].lead for item in sides[1] if item.run]
    usual = leads[-1] if len({"\n" in lead for lead in leads[1:]}) == 1 else None
    written = [place.slot for place in arrangement.places if place.is_written]
    for at, slot in enumerate(written):
        versions = [sides[n][u.index] for n, u in enumerate((slot.old, slot.own, slot.new)) if u]
        is_merged = len(versions) == 3
        runs = [version.run for version in versions]
        run = merge_run(runs[0], runs[1], runs[2], depth) if is_merged else runs[0]
        merged += _laid_out(run, slot, usual) if at else with_lead(run, leads[0]) if leads else run
        if at < len(written) - 1:
            merged.append(versions[is_merged].comma or Lexeme("", ","))
    return merged


def _laid_out(run: Run, slot: Slot, usual: str | None) -> Run:
    """An argument that is new to its place is spaced as the edited copy spaces the others."""
    if not run or (slot.own and slot.own.index):
        return run
    return with_lead(run, (run[0].lead or " ") if usual is None else usual)
