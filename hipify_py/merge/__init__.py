"""Three-way merging: the changes from a base to a new text are made in an edited copy."""

from collections.abc import Collection
from typing import TYPE_CHECKING, Literal, NamedTuple

from hipify_py.findings import Finding
from hipify_py.merge.markers import leftover_markers

if TYPE_CHECKING:
    from hipify_py.merge.levels import Mirror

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
    mirror: "Mirror | None" = None,
) -> Merged:
    """`path` names the edited file in findings, and `origin` the file that `new` was made from.
    A pending conflict is settled, in favour of `edited`, once its place has been edited or
    `resolved` is given. Text that is not C++ is merged by lines."""
    if edited not in (base, new) and (leftovers := leftover_markers(edited, path, is_cpp)):
        return Merged(edited, leftovers, base, tuple(pending))
    if new in (base, edited):
        return Merged(edited, [], new)
    if edited == base and not (mirror and any(mirror.frozen)):
        return Merged(new, [], new)
    # The rest loads late, since `check` and most runs of `translate` need none of it.
    from hipify_py.merge.levels import merge_texts
    from hipify_py.merge.pending import Holds
    from hipify_py.merge.reporting import Reporter

    rendering = merge_texts(base, edited, new, is_cpp, mirror)
    holds = Holds(rendering, edited, new, pending, resolved)
    reporter = Reporter(rendering, holds, path, origin)
    if holds.conflicts and conflicts == "leave":
        findings = reporter.in_edited(edited, mirror.advice if mirror else "")
        return Merged(edited, findings, base, holds.to_remember())
    return Merged(*reporter.with_markers(), new)
