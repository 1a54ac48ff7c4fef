"""From parts to text: with the edited copy's side of each conflict, or with markers."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hipify_py.merge.arrangement import Hold
from hipify_py.merge.markers import Sides
from hipify_py.merge.parts import Part
from hipify_py.merge.units import Unit

_TAKE_A_LINE = ("directive", "#if", "#else", "#endif", "include")


@dataclass
class Stretch:
    """Neighbouring parts that one hold keeps as they are."""

    hold: Hold
    start: int  # In the merged text.
    end: int
    parts: list[Part] = field(default_factory=list)
    old: str = ""
    new: str = ""


class Marked(NamedTuple):
    start: int
    end: int
    sides: Sides
    holds: list[Hold]


class _Writer:
    """Keeps a line break wherever the language needs one."""

    def __init__(self, newline: str, first_lead: str | None) -> None:
        self.pieces: list[str] = []
        self.length = 0
        self._indentation = ""
        self._is_after_comment = self._is_after_directive = False
        self._line_has_code = first_lead is None
        self._newline, self._first_lead = newline, first_lead

    def write(self, lead: str, text: str, unit: Unit) -> None:
        if not text and unit.kind == "close":
            return
        if self._first_lead is not None:
            lead, self._first_lead = self._first_lead, None
        elif "\n" not in lead and self._needs_a_line(lead, unit):
            lead = self._newline + self._indentation * (unit.kind not in _TAKE_A_LINE)
        if "\n" in lead and unit.kind not in _TAKE_A_LINE:
            self._indentation = lead.rpartition("\n")[2]
        self.pieces += (lead, text)
        self.length += len(lead) + len(text)
        self._is_after_comment = unit.kind == "comment" and text.startswith("//")
        if unit.kind != "comment" or "\n" in lead:
            self._line_has_code = unit.kind != "comment"
            self._is_after_directive = unit.kind in _TAKE_A_LINE

    def _needs_a_line(self, lead: str, unit: Unit) -> bool:
        if unit.start == len(unit.lead):  # It was the first of its file.
            return True
        if unit.kind in _TAKE_A_LINE and self._line_has_code:
            return True
        if unit.kind == "comment":
            return self._is_after_comment
        is_line_full = self._is_after_directive or self._is_after_comment
        return is_line_full or (not lead and "\n" in unit.lead)


class Rendering:
    def __init__(self, parts: Sequence[Part], newline: str, first_lead: str, tail: str) -> None:
        self.parts, self.newline = parts, newline
        self.stretches: list[Stretch] = []
        self.offsets: dict[Part, int] = {}
        writer = _Writer(newline, first_lead)
        orphans_lead = ""  # Of a removed statement, for the comment that ended its line.
        for part in parts:
            start = self.offsets[part] = writer.length
            for comment in () if part.slot.hold else part.kept_comments:
                lead = newline + (part.unit.indentation or "")
                writer.write(lead, comment, Unit("comment", (), comment, lead, start=-1))
            if part.place.is_written:
                lead, text = part.written
                lead = orphans_lead if orphans_lead and part.unit.is_trailing else lead
                writer.write(lead, text, part.unit)
                orphans_lead = ""
            elif part.place.own and "\n" in part.place.own.lead:
                orphans_lead = part.place.own.lead
            if hold := part.slot.hold:
                self._extend(hold, part, start, writer.length)
        self.text = "".join(writer.pieces) + tail
        self.held: dict[Hold, list[Stretch]] = {}
        for stretch in self.stretches:
            if stretch.hold.kind != "quiet":
                self._write_other_sides(stretch, stretch.hold not in self.held)
                self.held.setdefault(stretch.hold, []).append(stretch)

    def _extend(self, hold: Hold, part: Part, start: int, end: int) -> None:
        last = self.stretches[-1] if self.stretches else None
        if not last or last.hold is not hold or last.end != start:
            self.stretches.append(last := Stretch(hold, start, end))
        last.parts.append(part)
        last.end = end

    def _write_other_sides(self, stretch: Stretch, is_first: bool) -> None:
        old, new = (_Writer(self.newline, None if stretch.start else "") for _ in range(2))
        slots = [part.slot for part in stretch.parts]
        slots += (slot for slot in stretch.hold.slots if is_first and not (slot.own or slot.new))
        for unit in sorted(
            {slot.old for slot in slots if slot.old}, key=lambda u: (u.start, u.end)
        ):
            old.write(unit.lead, unit.text, unit)
        for part in stretch.parts:
            if part.place.new:
                new.write(*part.wanted_in_place, part.place.new)
        stretch.old, stretch.new = "".join(old.pieces), "".join(new.pieces)

    def marked(self, holds: Collection[Hold]) -> Iterator[Marked]:
        """The lines of these conflicts. Those that share a line are marked together."""
        group: list[Stretch] = []
        for stretch in (each for each in self.stretches if each.hold in holds):
            if group and "\n" in self.text[group[-1].end : stretch.start]:
                yield self.as_lines(group)
                group = []
            group.append(stretch)
        if group:
            yield self.as_lines(group)

    def as_lines(self, group: Sequence[Stretch]) -> Marked:
        text = self.text
        start = text.rfind("\n", 0, group[0].start) + 1
        end = text.find("\n", group[-1].end) + 1 or len(text)
        old, new, done = "", "", start
        for stretch in group:
            old += text[done : stretch.start] + stretch.old
            new += text[done : stretch.start] + stretch.new
            done = stretch.end
        rest = text[done:end]
        # A side with nothing at the very top of the file has no line there either.
        whole = (side + rest if side or start else rest.lstrip("\r\n") for side in (old, new))
        sides = [_lines(side) for side in (text[start:end], *whole)]
        head = _shared(sides)
        tail = _shared([side[head:][::-1] for side in sides])
        start += sum(map(len, sides[0][:head]))
        own, old, new = ("".join(side[head : len(side) - tail]) for side in sides)
        return Marked(start, start + len(own), Sides(own, old, new), [each.hold for each in group])


def _lines(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + [last] * bool(last)


def _shared(sides: list[list[str]]) -> int:
    """How many lines all start with."""
    rows = list(zip(*sides, strict=False))
    differing = (at for at, row in enumerate(rows) if len({x.rstrip("\r\n") for x in row}) > 1)
    return next(differing, len(rows))
