"""Outputs of an earlier run that this one no longer gives."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.discovery import is_source
from hipify_py.project.edits import Choices
from hipify_py.project.files import (
    contents_of,
    failure,
    from_here,
    is_gone,
    may_hold,
    shown,
    writing,
)
from hipify_py.project.output import FolderOutput, change_as_diff
from hipify_py.project.plan import Plan
from hipify_py.project.record import Entry, Record, Records

_GONE = "its source is gone"
_RENAMED = re.compile(r"(?:\.cu)*\.(?:cpp|hip)\Z")


class Sweep:
    """Removes those that are untouched, and names the others. It keeps to the folders that were
    asked for, and a source that is merely excluded keeps its output."""

    def __init__(
        self, plan: Plan, output: FolderOutput, records: Records, choices: Choices, is_dry: bool
    ) -> None:
        self._plan = plan
        self._output = output
        self._choices = choices
        self._is_dry = is_dry
        self._folders = tuple(os.path.join(plan.destination / name, "") for name in plan.folders)
        self._entries = {r: list(r.entries()) for r in records.all} if plan.folders else {}
        self._records = records
        self._others: dict[tuple[Record, int | None], list[Entry]] = {}
        self._strangers: list[Entry] = []
        self._was_here_before = False
        self.findings: list[Finding] = []
        self.removed: list[Path] = []
        self.shown_text = ""

    def remove_outputs(self) -> dict[Path, int]:
        """Comes before any write, since a folder may take a file's name. Gives the number that
        this tree has in each record."""
        numbers = {}
        for record, entries in self._entries.items():
            own = [e for e in entries if e.tree is not None and self._is_covered(e)]
            reasons = [(entry, self._why_stale(entry)) for entry in own]
            way, claims = (
                record.way_to_source(self._plan.root, self._plan.destination),
                record.claims(),
            )
            same = self._this_tree(reasons, way, claims)
            self._was_here_before |= bool(same)
            for entry, why in reasons:
                if entry.tree in same:
                    if why:
                        self._remove(record, entry, why)
                elif entry.target in self._plan.targets:
                    continue
                elif claims.get(entry.tree or 0) == way:
                    self._others.setdefault((record, entry.tree), []).append(entry)
                else:
                    self._strangers.append(entry)
            unused = max((e.tree + 1 for e in entries if e.tree is not None), default=0)
            numbers[record.root] = min((tree or 0 for tree in same), default=unused)
            if self._plan.outputs and not self._is_dry:
                record.claim(numbers[record.root], way)
        return numbers

    def _this_tree(
        self, reasons: Sequence[tuple[Entry, str | None]], way: str, claims: dict[int, str]
    ) -> set[int | None]:
        """Several trees may be translated into one folder, and must not remove each other's files.
        This one came the same way, and has a file in common. Where a clone has lost the way, it is
        the one that has the largest share in common, if that is over half."""
        sizes = Counter(entry.tree or 0 for entry, _ in reasons)
        is_empty = not self._plan.outputs
        common = Counter(entry.tree or 0 for entry, why in reasons if why != _GONE or is_empty)
        if claimed := [tree for tree in common if claims.get(tree) == way]:
            return {*claimed}
        shares = [(common[t] / sizes[t], t) for t in common if t not in claims and not is_empty]
        share, tree = max(shares, default=(0, 0))
        return {tree} if share > 0.5 else set()

    def remove_moved(self) -> None:
        """A tree from the same place with no name in common is still this one, if all of its files
        have just been written under other names."""
        written = set(self._records.digests(self._plan.targets)) if self._others else set()
        strangers, is_known = self._strangers, self._was_here_before
        for (record, _), entries in self._others.items():
            if all(entry.state.digest in written for entry in entries):
                is_known = True
                for entry in entries:
                    self._remove(record, entry, _GONE)
            else:
                strangers += entries
        if strangers and not is_known:
            self.findings.append(self._from_another_tree(strangers))

    def _is_covered(self, entry: Entry) -> bool:
        return str(entry.target).startswith(self._folders)

    def _why_stale(self, entry: Entry) -> str | None:
        plan, target = self._plan, entry.target
        if target in plan.targets:
            return None
        name = target.relative_to(plan.destination)
        if any(folder.as_posix() in plan.folder_links for folder in name.parents):
            return "its folder is now a link"
        why = _GONE
        for source in {plan.root / name, plan.root / _RENAMED.sub(".cu", str(name))}:
            if output := plan.outputs.get(shown(source)):
                why = f"{shown(source)} is now translated to {from_here(output)}"
            elif os.path.isdir(source) and not source.is_symlink():
                why = f"{shown(source)} is now a folder"
            elif not is_gone(source):
                return None
        return why

    def _from_another_tree(self, stale: Sequence[Entry]) -> Finding:
        more = f" and {len(stale) - 1} more" if len(stale) > 1 else ""
        message = (
            f"This file{more} came from another tree than {shown(self._plan.root)}, or from where "
            "it was before a move, and stayed. Delete what you no longer need."
        )
        path = from_here(stale[0].target)
        return Finding(code="stale-output", severity="warning", path=path, message=message)

    def remove_support_headers(self, needed: Iterable[Path]) -> None:
        """Those that no file in the folder includes any more, be it ours or the user's."""
        wanted, inside = {*needed, *self._plan.targets}, self._plan.destination
        unneeded = {
            entry.target: (record, entry)
            for record, entries in self._entries.items()
            for entry in entries
            if entry.is_support and entry.target not in wanted
            if entry.target.is_relative_to(inside)
        }
        users = [path for path in _sources_in(inside) if path not in unneeded] if unneeded else []
        for user in users:
            if may_hold(user, *(path.name for path in unneeded)):
                used = [path for path in unneeded if may_hold(user, path.name)]
                users += used
                unneeded = {path: each for path, each in unneeded.items() if path not in used}
        for record, entry in unneeded.values():
            self._remove(record, entry, "no file includes it any more")

    def _remove(self, record: Record, entry: Entry, why: str) -> None:
        target = entry.target
        if not self._output.is_inside(target) or self._output.is_input(target):
            return
        try:
            is_folder = os.path.isdir(target) and not target.is_symlink()
            current = None if is_folder else contents_of(target)
            if current is not None and not entry.state_for(current).is_but_for_line_ends(current):
                if not self._choices.resolved:
                    self.findings.append(_edited(target, why))
                    return
            elif current is not None:
                self.removed.append(target)
                if self._is_dry:
                    self.shown_text += change_as_diff(current, None, from_here(target))
                    return
                with writing(target, "removed"):
                    target.unlink()
            if not self._is_dry:
                self._remove_empty_folders(target)
                record.forget(target)
        except HipifyError as error:
            self.findings.append(failure(target, error))

    def _remove_empty_folders(self, target: Path) -> None:
        for folder in target.parents:
            if folder == self._plan.destination:
                break
            with suppress(OSError):
                folder.rmdir()


def _edited(target: Path, why: str) -> Finding:
    message = (
        f"This file was edited by hand, so it stays, although {why}. Carry over your edits and "
        "delete it, or keep it as your own with --resolved."
    )
    return Finding(code="stale-output", severity="warning", path=from_here(target), message=message)


def _sources_in(folder: Path) -> Iterator[Path]:
    for parent, _, names in os.walk(folder):
        yield from (Path(parent, name) for name in names if is_source(name))
