"""Three-way merging: the changes from a base to a new text are made in an edited copy."""

import hashlib
from collections.abc import Collection
from typing import Literal, NamedTuple

from hipify_py.findings import Finding
from hipify_py.merge import lines
from hipify_py.merge.markers import leftover_markers, marked

ConflictMode = Literal["leave", "mark"]


class Merged(NamedTuple):
    """Store `base` and `pending` once `text` is written, and give both to the next merge."""

    text: str
    findings: list[Finding]
    base: str  # The new text; or the old base, if the file is left as it is over a conflict.
    pending: tuple[str, ...] = ()  # Fingerprints of the conflicts that were shown.


def merge(
    base: str,
    edited: str,
    new: str,
    path: str,
    *,
    origin: str,
    conflicts: ConflictMode = "leave",
    pending: Collection[str] = (),
    resolved: bool = False,
    is_cpp: bool = True,
) -> Merged:
    """`path` names the edited file in findings, and `origin` the file that `new` was made from.
    A pending conflict is settled, in favour of `edited`, once its place has been edited or
    `resolved` is given. Text that is not C++ is merged by lines."""
    if leftovers := leftover_markers(edited, path):
        return Merged(edited, leftovers, base, tuple(pending))
    own = edited.splitlines(True)
    merged = lines.merge(base.splitlines(True), new.splitlines(True), own, lambda _: False)
    seen = dict(each.split(":") for each in pending)
    prints = {_digest(*c.old, *c.new): (_digest(*c.mirror), c) for c in merged.conflicts}
    still_open = [c for key, (place, c) in prints.items() if seen.get(key, place) == place]
    if resolved or not still_open:
        return Merged("".join(merged.lines), [], new)
    message = f"{origin} changed where this file was edited by hand."
    findings = [
        Finding(
            code="merge-conflict", severity="error", path=path, line=c.line + 1, message=message
        )
        for c in still_open
    ]
    if conflicts == "leave":
        shown = (f"{key}:{seen.get(key, place)}" for key, (place, _) in prints.items())
        return Merged(edited, findings, base, tuple(shown))
    for each in reversed(still_open):
        sides = ("".join(side) for side in (each.mirror, each.old, each.new))
        merged.lines[each.merged_line : each.merged_line + len(each.mirror)] = [
            marked(*sides, path=path, origin=origin, newline="\r\n" if "\r\n" in edited else "\n")
        ]
    return Merged("".join(merged.lines), findings, new)


def _digest(*texts: str) -> str:
    return hashlib.sha256("".join(texts).encode("utf-8", "surrogateescape")).hexdigest()[:16]
