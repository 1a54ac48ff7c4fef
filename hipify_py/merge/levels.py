"""The merge from the top down: declarations, then the statements of each function."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.merge.alignment import Pairs, pair_up
from hipify_py.merge.arrangement import Arrangement, Hold, Place, Slot
from hipify_py.merge.braces import restore_braces
from hipify_py.merge.declarations import pair_additions, pair_declarations
from hipify_py.merge.expressions import Clash
from hipify_py.merge.names import hold_broken_uses
from hipify_py.merge.parts import Part
from hipify_py.merge.rendering import Rendering
from hipify_py.merge.splitting import split_cpp
from hipify_py.merge.staleness import excuse_stale_code
from hipify_py.merge.structure import hold_what_does_not_fit
from hipify_py.merge.style import Style
from hipify_py.merge.units import Unit, comments_in, lines_as_units
from hipify_py.merge.verdicts import STRICT, Judge, judge_declarations, judge_in_order
from hipify_py.merge.wording import merge_lead, merge_unit
from hipify_py.source.code import newline_of
from hipify_py.source.span import Regions


class Mirror(NamedTuple):
    """What is known of an edited copy that need not have started out as the base."""

    judge: Judge = STRICT
    frozen: tuple[Regions, Regions] = (Regions(), Regions())  # In the copy, and in the new text.
    advice: str = ""  # One more way out of a conflict.


def with_newline(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", newline)


def merge_texts(base: str, edited: str, new: str, is_cpp: bool, mirror: Mirror | None) -> Rendering:
    newline = newline_of(edited if "\n" in edited else new)
    base, new = (t if newline_of(t) == newline else with_newline(t, newline) for t in (base, new))
    texts = base, edited, new
    versions = old, own, theirs = list(map(split_cpp if is_cpp else lines_as_units, texts))
    if is_cpp:
        parts = _CppMerge(Style(old, own, newline), mirror or Mirror()).parts(old, own, theirs)
    else:
        parts = _merge_lines(old, own, theirs)
    tails = [
        text[units[-1].end if units else 0 :] for text, units in zip(texts, versions, strict=True)
    ]
    tail = tails[2] if tails[0] == tails[1] or not own else tails[1]
    return Rendering(parts, newline, own[0].lead if own else "", tail)


def _merge_lines(old: Sequence[Unit], own: Sequence[Unit], new: Sequence[Unit]) -> list[Part]:
    arrangement = Arrangement(old, own, new, pair_up)
    judge_in_order(arrangement, STRICT)
    parts = []
    for place in arrangement.places:
        slot = place.slot
        wanted = (slot.new.lead, slot.new.text) if slot.new else ("", "")
        head = wanted[1] if slot.is_changed else slot.unit.text
        if slot.is_changed and slot.is_edited and head.rstrip() != slot.unit.text.rstrip():
            Hold("conflict").take([slot])
        parts.append(Part(place, slot, slot.unit.lead, head, "", wanted))
    return parts


class _CppMerge:
    def __init__(self, style: Style, mirror: Mirror) -> None:
        self._style, self._judge, self._frozen = style, mirror.judge, mirror.frozen

    def parts(self, old: Sequence[Unit], own: Sequence[Unit], new: Sequence[Unit]) -> list[Part]:
        parts = self._all_but(set(), old, own, new)
        if behind := excuse_stale_code(parts, self._judge):
            parts = self._all_but(behind, old, own, new)
            excuse_stale_code(parts, self._judge)
        return parts

    def _all_but(
        self, left_out: set[Unit], old: Sequence[Unit], own: Sequence[Unit], new: Sequence[Unit]
    ) -> list[Part]:
        arrangement = Arrangement(old, own, new, pair_declarations, pair_additions)
        Hold("quiet").take(filter(self._is_frozen, arrangement.slots))
        for unit in left_out:
            Hold("left out").take([arrangement.of[unit]])
        judge_declarations(arrangement, self._judge)
        _declare_before_use(arrangement.places)
        parts = [each for part in self._level(arrangement, None) for each in self._expanded(part)]
        hold_broken_uses(parts, own, new)
        return parts

    def _is_frozen(self, slot: Slot) -> bool:
        here, there = self._frozen
        is_marked_there = slot.new and not slot.is_added and slot.new.end - 1 in there
        return bool(is_marked_there or (slot.own and slot.own.end - 1 in here))

    def _level(self, arrangement: Arrangement, function: Slot | None) -> list[Part]:
        if function:
            for slot in reversed(arrangement.code):
                if slot.old and slot.own:
                    self._style.notice(slot.old, slot.own)
        parts = [self._part(place, function or place.slot) for place in arrangement.places]
        hold_what_does_not_fit(arrangement)
        return parts

    def _part(self, place: Place, item: Slot) -> Part:
        slot, style = place.slot, self._style
        old, own, new = slot.old, slot.own, slot.new
        part = Part(place, item, slot.unit.lead, slot.unit.head, slot.unit.brace)
        if old and own:
            style.notice(old, own)
        if new and not (old and own and old.text == new.text):
            part.wanted = style.lead(new), style.text(new).removesuffix(style.brace(new))
        elif place.new and own:
            part.wanted = own.lead, own.head
        if old and own and new:
            self._merge_into(part, old, own, new)
        elif new and not own:
            part.lead, part.brace = style.lead(new), style.brace(new)
            part.head = part.wanted[1]
        elif own and new and own.words != new.words and not own.is_soft:
            if not self._judge.says_the_same(new, own):
                Hold("conflict", "Both sides added it, in different words.").take([slot])
        elif old and own and own.kind in ("comment", "include") and slot.is_edited:
            Hold("quiet").take([slot])
        is_last = place.is_written or not new
        if old and own and is_last and own.kind != "comment" and not (new and own.children):
            part.kept_comments = _lost_comments(old, own, part.head + part.brace if new else "")
        return part

    def _merge_into(self, part: Part, old: Unit, own: Unit, new: Unit) -> None:
        style = self._style
        is_at_own_place = part.place.own or not part.slot.moved_upstream
        part.lead = merge_lead(old, own, new, style) if is_at_own_place else style.lead(new)
        if new.brace != old.brace and own.brace in (old.brace, style.brace(old)):
            part.brace = style.brace(new)
        if not own.children:
            try:
                part.head = merge_unit(old, own, new, style, self._judge)
            except Clash:
                Hold("conflict").take([part.slot])

    def _expanded(self, part: Part) -> Iterator[Part]:
        """A function that either side changed, as its statements."""
        slot = part.slot
        old, own, new = slot.old, slot.own, slot.new
        is_whole = slot.hold or not part.place.is_written or not slot.unit.children
        if is_whole or not (old and own and new) or old.text == own.text == new.text:
            yield part
            return
        arrangement = Arrangement(old.children, own.children, new.children, _pair_statements)
        judge_in_order(arrangement, self._judge)
        self._style.start_function()
        parts = self._level(arrangement, slot)
        restore_braces(parts, self._style)
        self._style.start_function()
        parts[0].lead = part.lead
        parts[0].wanted = part.lead, parts[0].wanted[1]
        yield from parts


def _pair_statements(left: Sequence[Unit], right: Sequence[Unit]) -> Pairs:
    return pair_up(left, right, known={left[0]: right[0], left[-1]: right[-1]})


def _lost_comments(old: Unit, own: Unit, merged: str) -> tuple[str, ...]:
    if own.text in (old.text, merged):
        return ()
    ours = comments_in(own.text)
    elsewhere = {" ".join(each.split()) for each in comments_in(old.text) + comments_in(merged)}
    return tuple(comment for comment in ours if " ".join(comment.split()) not in elsewhere)


def _declare_before_use(places: list[Place]) -> None:
    """Where the edited copy has its functions in another order, a new helper goes with its
    comments before the first one that uses it."""
    added = {p.slot.unit.bare_name for p in places if p.slot.is_added and p.slot.unit.name}
    ranks = [(float(at), 0) for at in range(len(places))]
    users: dict[str, list[int]] = {name: [] for name in added}
    for at, place in enumerate(places) if added else ():
        if place.is_written and place.slot.new:
            for name in added.intersection(place.slot.new.words):
                users[name].append(at)

    def with_comments(at: int) -> int:
        while at and places[at - 1].slot.unit.kind == "comment":
            if places[at - 1].slot.unit.is_trailing:
                break
            at -= 1
        return at

    def follows(at: int, unit: Unit) -> bool:
        other = places[at].slot.new
        is_beside = other and (other.block, other.branch) == (unit.block, unit.branch)
        return bool(other and is_beside and other.index > unit.index and other.children)

    for at in reversed(range(len(places))):
        unit = places[at].slot.unit
        if places[at].slot.is_added and unit.name and unit.kind != "open":
            later = (ranks[with_comments(i)] for i in users[unit.bare_name] if follows(i, unit))
            if (first := min(later, default=ranks[at])) < ranks[at]:
                start = with_comments(at)
                ranks[start : at + 1] = [(first[0], first[1] - 1)] * (at + 1 - start)
    places[:] = [places[at] for at in sorted(range(len(places)), key=ranks.__getitem__)]
