"""Drift before it becomes a finding: with what the baseline and the markers need to know."""

from collections.abc import Iterable
from typing import NamedTuple

from hipify_py.findings import Finding, Severity
from hipify_py.semantics.inventory import Inventory, Item
from hipify_py.source.text import Source
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import tokenize


class Place(NamedTuple):
    source: Source
    offset: int

    @property
    def line(self) -> int:
        return self.source.position(self.offset)[0]

    def __str__(self) -> str:
        return f"{self.source.path}:{self.line}"


class Drift(NamedTuple):
    finding: Finding
    evidence: tuple[str, ...]  # What differs, free of positions and layout; one text for each part.
    # For each part, the finding that would point at it. Empty if there is only one part.
    parts: tuple[Finding, ...] = ()
    # For each part, the texts under which a release that translated otherwise may have recorded it.
    former_evidence: tuple[tuple[str, ...], ...] = ()


def place_of(inventory: Inventory, item: Item) -> Place:
    return Place(inventory.original, item.name_start)


def is_silenced(code: str, places: Iterable[Place]) -> bool:
    return any(place.source.markers.silences(code, place.line) for place in places)


def drift(
    code: str,
    place: Place,
    message: str,
    symbol: str | None = None,
    *,
    evidence: Iterable[str] = ("",),
    severity: Severity = "error",
    related: Iterable[Place] = (),
) -> list[Drift]:
    """One drift, or none if an `ignore` marker stands at its place or at a related one."""
    if is_silenced(code, (place, *related)):
        return []
    line, column = place.source.position(place.offset)
    finding = Finding(
        code=code,
        severity=severity,
        path=place.source.path,
        line=line,
        column=column,
        message=message,
        symbol=symbol,
    )
    return [Drift(finding, tuple(evidence))]


def head_places(inventory: Inventory, item: Item) -> list[Place]:
    """Where a marker for a whole function may stand: at its first line, or at its name."""
    return [Place(inventory.original, offset) for offset in (item.span.start, item.name_start)]


def content(inventory: Inventory, item: Item) -> str:
    return " ".join(texts(tokenize(inventory.source, item.span)))


def is_fork(inventory: Inventory, item: Item) -> bool:
    """A `fork` marker counts inside a definition, on the lines before it, or after its end."""
    source = inventory.original
    for marker in source.markers.all:
        start = marker.comment.start
        if marker.verb != "fork":
            continue
        stands_alone = not source.code[source.line_start(start) : start].strip()
        gap = (
            source.code[start : item.span.start]
            if stands_alone
            else source.text[item.span.end : start]
        )
        is_next_to = (
            start < item.span.start if stands_alone else start >= item.span.end and "\n" not in gap
        )
        if item.span.holds(start) or (is_next_to and not gap.strip(" \t\n;")):
            return True
    return False
