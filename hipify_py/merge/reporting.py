"""What a merge says of the changes that it did not make: findings, and markers."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate

from hipify_py.findings import Finding, Severity
from hipify_py.merge.arrangement import Hold, Slot
from hipify_py.merge.callers import calls_left_behind
from hipify_py.merge.markers import with_markers
from hipify_py.merge.parts import Part
from hipify_py.merge.pending import Holds
from hipify_py.merge.rendering import Rendering

_SHOWN_LINES = 12
_WAYS_OUT = (
    "This file is left as it is. Make the change by hand, or run again with `--conflicts mark` to "
    "get the clean changes and markers, or with `--resolved` to keep what is here."
)


def shortened(lines: Sequence[str]) -> list[str]:
    hidden = len(lines) - _SHOWN_LINES
    return [*lines[:_SHOWN_LINES], *[f"... and {hidden} more lines"] * (hidden > 0)]


class Reporter:
    def __init__(self, rendering: Rendering, holds: Holds, path: str, origin: str) -> None:
        self._rendering, self._holds = rendering, holds
        self._path, self._origin = path, origin

    def in_edited(self, edited: str, advice: str) -> list[Finding]:
        """For a file that is left as it is."""
        return self._findings(edited, lambda p: self._holds.positions[p][1], _WAYS_OUT + advice)

    def with_markers(self) -> tuple[str, list[Finding]]:
        plain, newline = self._rendering.text, self._rendering.newline
        pieces: list[str] = []
        markers: dict[Hold | None, int] = {}
        shifts = [(0, 0)]  # How far the text has moved, from each offset on.
        done = length = 0
        for start, end, sides, holds in self._rendering.marked(set(self._holds.conflicts)):
            before = plain[done:start]
            before += newline * (before[-1:] not in ("", "\n"))
            for hold in holds:
                markers.setdefault(hold, length + len(before))
            pieces.append(before + with_markers(sides, self._path, self._origin, newline))
            done, length = end, length + len(pieces[-1])
            shifts.append((done, length - done))

        def offset(part: Part) -> int:
            at = self._rendering.offsets[part]
            shift = shifts[bisect_right(shifts, at, key=lambda each: each[0]) - 1][1]
            return markers.get(part.slot.hold, at + shift)

        text = "".join(pieces) + plain[done:]
        return text, self._findings(text, offset, "Choose between the markers.")

    def _findings(self, text: str, offset: Callable[[Part], int], step: str) -> list[Finding]:
        line_ends = list(accumulate(len(line) + 1 for line in text.removesuffix("\n").split("\n")))
        findings = []
        for code, severity, part, message in self._messages(step):
            at, unit = offset(part), part.item.unit
            while text[at : at + 1].isspace():
                at += 1
            findings.append(
                Finding(
                    code=code,
                    severity=severity,
                    path=self._path,
                    line=min(bisect_right(line_ends, at) + 1, len(line_ends)),
                    message=message,
                    symbol=unit.qualified_name if unit.name else None,
                )
            )
        return findings

    def _messages(self, step: str) -> Iterator[tuple[str, Severity, Part, str]]:
        for hold in self._holds.conflicts:
            head = f"{self._origin} changed where this file was edited by hand."
            message = " ".join(filter(None, (head, hold.reason, step))) + self._listing([hold])
            yield "merge-conflict", "error", self._first_part(hold), message
        left_out: dict[Slot, list[Hold]] = defaultdict(list)
        for hold in self._holds.left_out:
            left_out[self._first_part(hold).item].append(hold)
        for holds in left_out.values():
            message = (
                f"{self._origin} changed in code that this file does not have, or has in its own "
                "words, so the change is left out. Make it by hand if it is needed."
            ) + self._listing(holds)
            yield "change-left-out", "warning", self._first_part(holds[0]), message
        told = set(left_out)
        for part in _changed_in_one_branch(self._rendering.parts):
            if part.item not in told:
                told.add(part.item)
                message = (
                    f"The change of {self._origin} goes into this branch of an #if that only this "
                    "file has. Make it by hand in the other branch, if it is needed there."
                )
                yield "change-left-out", "warning", part, message
        for part, name in calls_left_behind(self._rendering.parts):
            message = (
                f"{self._origin} changed the parameters of {name}, and this code of yours calls "
                "it. Check the arguments."
            )
            yield "change-left-out", "warning", part, message

    def _first_part(self, hold: Hold) -> Part:
        parts = [part for stretch in self._rendering.held[hold] for part in stretch.parts]
        code = [part for part in parts if not part.unit.is_soft] or parts
        return next((part for part in code if part.place.own), code[0])

    def _listing(self, holds: Sequence[Hold]) -> str:
        stretches = (stretch for hold in holds for stretch in self._rendering.held[hold])
        sides = zip(*(self._rendering.as_lines([each]).sides for each in stretches), strict=True)
        texts = ("".join(side).strip("\r\n") for side in sides)
        return "".join(
            f"\n{name:>6}: {line.rstrip()}"
            for name, text in zip(("here", "was", "now"), texts, strict=True)
            for line in shortened(text.split("\n") if text else ["(nothing)"])
        )


def _changed_in_one_branch(parts: Sequence[Part]) -> Iterator[Part]:
    """Changes made inside an `#if` with an `#else`, which only the edited copy has."""
    chains = {p.unit.opener for p in parts if p.slot.is_own and p.unit.kind == "#else"}
    branch = None
    for part in parts if chains else ():
        slot = part.slot
        if own := part.place.own:
            branch = own if own.kind in ("#if", "#else") else own.branch
        is_made = slot.is_added or slot.is_removed or (slot.own and slot.is_changed)
        is_inside = branch and (branch.opener or branch) in chains
        if is_made and is_inside and not slot.hold and not slot.unit.is_soft:
            yield part
