"""Working out what `sync` does to one mirror. Nothing is written here."""

import os
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field
from functools import cached_property

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, Severity
from hipify_py.merge.lines import Conflict, distance, merge, same_but_for_layout
from hipify_py.mirrors.pairing.selection import FileSet
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.results import is_fork
from hipify_py.mirrors.sync.base import Bases
from hipify_py.mirrors.sync.function import is_called, with_functions
from hipify_py.mirrors.sync.older import (
    MirrorsWording,
    added_lines,
    headers_used_by,
    lines_with_integer_addresses,
)
from hipify_py.mirrors.sync.text import Fresh, MirrorText
from hipify_py.mirrors.wording.normal_form import Wording
from hipify_py.project.output import lines_of, unified_diff
from hipify_py.semantics.inventory import inventory_of
from hipify_py.source.span import Regions
from hipify_py.source.text import Source

_SHOWN_LINES = 12
_WAYS_OUT = "or take the translation of a function with `hipify-py sync --function NAME`."


@dataclass
class Update:
    source: Source
    mirror_path: str
    old: Source | None = None
    new_text: str | None = None  # None if the mirror stays as it is.
    findings: list[Finding] = field(default_factory=list)
    support_headers: frozenset[str] = frozenset()
    is_in_step: bool = False  # All of the source's changes are then in the mirror.

    def encoded(self, text: str) -> bytes:
        encoding = (self.old or self.source).encoding
        try:
            return encoding.encode(text)
        except UnicodeError as error:
            raise HipifyError(
                f"{self.mirror_path} is saved as {encoding.codec}, which cannot hold all the "
                "characters of the change. Save it as UTF-8"
            ) from error

    def report(self, code: str, severity: Severity, message: str, line: int = 1) -> None:
        function = self.old and self.old.outline.function_at(_first_token(self.old, line))
        self.findings.append(
            Finding(
                code=code,
                severity=severity,
                path=self.mirror_path,
                line=line,
                message=message,
                symbol=function.name if function else None,
            )
        )


class Sync:
    def __init__(self, workspace: Workspace, files: FileSet) -> None:
        assert files.source
        self._workspace = workspace
        self._has_mirror = files.mirror is not None
        mirror = files.mirror or workspace.new_mirror(files.source)
        self._mirror_name = mirror
        self._source = workspace.read(files.source)
        self.source_path = self._source.path
        self.text = MirrorText(workspace, files.source, mirror)
        self.bases = Bases(workspace.root, files.source, mirror)

    @property
    def function_names(self) -> list[str]:
        return [function.name for function in self._source.outline.functions]

    def defines(self, name: str) -> bool:
        return any(is_called(each, name) for each in self.function_names)

    def plan(self, functions: Collection[str] = ()) -> Update:
        update = Update(self._source, self._workspace.shown(self._mirror_name))
        if self._source.markers.skips_file:
            return update
        if not self._has_mirror and os.path.lexists(update.mirror_path):
            message = (
                f"This file is where the mirror of {self._source.path} belongs, but is not one. "
                'Give the mirror another name, with `suffix = ".hip"` or `pairs` in the settings.'
            )
            update.report("name-clash", "error", message)
        elif not self._has_mirror:
            self._take(update, fresh := self.text.of(self._source), fresh.text)
            update.findings += self.text.untranslated_headers(self._source)
            update.is_in_step = True
        else:
            update.old = self._workspace.read(self._mirror_name)
            self.text.follow_launch_style(update.old)
            fresh = self.text.of(self._source)
            if functions:
                self._replace_functions(update, update.old, fresh, functions)
            elif not any(each.markers.has("fork-file") for each in (self._source, update.old)):
                self._merge(update, update.old, fresh)
        return update

    def _take(self, update: Update, fresh: Fresh, text: str) -> None:
        included = {i.header.rpartition("/")[2] for i in Source(text, update.mirror_path).includes}
        update.support_headers = fresh.support_headers & included
        if not update.old or text != update.old.text:
            update.new_text = text
            update.findings += fresh.findings

    def _replace_functions(
        self, update: Update, mirror: Source, fresh: Fresh, names: Collection[str]
    ) -> None:
        translation = Source(fresh.text, mirror.path)
        own = {include.header for include in self._source.includes}
        added = {i.header.rpartition("/")[2] for i in translation.includes if i.header not in own}
        text = with_functions(mirror, translation, names, added)
        wanted = [f for f in fresh.findings if any(is_called(f.symbol or "", n) for n in names)]
        self._mixes_addresses(update, mirror, text, "warning")
        self._take(update, fresh._replace(findings=wanted), text)

    def _merge(self, update: Update, mirror: Source, fresh: Fresh) -> None:
        if same_but_for_layout([mirror.text], [fresh.text]):
            self._take(update, fresh, mirror.text)
            update.is_in_step = True
            return
        bases = self._old_texts(fresh)
        base = min(bases, key=lambda each: distance(each[1], mirror.text), default=None)
        if base is None:
            diff = unified_diff(mirror.text, fresh.text, "mirror", "translation").splitlines()[2:]
            message = (
                f"This mirror differs from the translation of {self._source.path}, and git has no "
                "earlier version of that file to tell hand edits from changes. Commit both files "
                f"while they are in step, {_WAYS_OUT}"
            )
            update.report("no-merge-base", "error", "\n".join((message, *_shortened(diff))))
            return
        forks = self._forks_in(mirror)
        old, new = self._worded_like(mirror, base, (self._source, fresh.text))
        last = len(mirror.line_starts)
        merged = merge(
            old,
            new,
            lines_of(mirror.text),
            lambda n: _first_token(mirror, min(n + 1, last)) in forks,
        )
        for conflict in merged.conflicts:
            line = min(conflict.line + 1, last)
            update.report("merge-conflict", "error", self._conflict_message(conflict), line)
        text = "".join(merged.lines)
        if not merged.conflicts and not self._mixes_addresses(update, mirror, text, "error"):
            # The base may have had an include all along that the mirror never needed.
            used = headers_used_by(added_lines(mirror, text), fresh.support_headers)
            text = (
                with_functions(Source(text, mirror.path), Source(fresh.text, mirror.path), (), used)
                if used
                else text
            )
            self._take(update, fresh, text)
            update.is_in_step = True

    def _worded_like(self, mirror: Source, *versions: tuple[Source, str]) -> list[list[str]]:
        """The lines of the old and the new translation, in the mirror's words where they agree."""

        def lines(text: str) -> list[str]:
            return lines_of(_with_newline(text, mirror.newline))

        old, new = (lines(text) for _, text in versions)
        if old == new or not distance(versions[0][1], mirror.text):
            return [old, new]
        plain = [lines(self.text.of(source, plain=True).text) for source, _ in versions]
        wording = MirrorsWording(lines_of(mirror.text), self._wording)
        twins = wording.reworded(old, plain[0])
        taken = {twins.get(line, line).strip() for line in old}
        twins |= wording.reworded(new, plain[1], taken)
        return [[twins.get(line, line) for line in side] for side in (old, new)]

    @cached_property
    def _wording(self) -> Wording:
        return Wording(self._workspace.context(self._source))

    def _mixes_addresses(
        self, update: Update, mirror: Source, text: str, severity: Severity
    ) -> bool:
        """Reports if `text` brings integer device pointers to a mirror that has HIP's pointers."""
        if "hipDeviceptr_t" not in mirror.words:
            return False
        merged = Source(text, mirror.path)
        lines = lines_with_integer_addresses(merged, mirror, self._wording.addresses)
        if lines:
            message = (
                "This mirror holds device pointers as hipDeviceptr_t, and these lines take them "
                "for integers. Word the change for pointers by hand, or move the mirror and its "
                "headers to hipify_deviceptr_t: delete them, sync, and restore your own edits."
            )
            update.report("merge-conflict", severity, "\n".join((message, *_shortened(lines))))
        return bool(lines)

    def _forks_in(self, mirror: Source) -> Regions:
        ours, theirs = inventory_of(mirror), inventory_of(self._source)
        marked = {item.name for item in theirs.functions if is_fork(theirs, item)}
        return Regions(f.span for f in ours.functions if f.name in marked or is_fork(ours, f))

    def _old_texts(self, fresh: Fresh) -> Iterator[tuple[Source, str]]:
        for data in self.bases.candidates():
            try:
                old = Source.from_bytes(data, self._source.path)
            except HipifyError:
                continue
            yield old, fresh.text if old.text == self._source.text else self.text.of(old).text

    def _conflict_message(self, conflict: Conflict) -> str:
        head = (
            f"{self._source.path} changed where this mirror was edited by hand, so the mirror is "
            f"left as it is. Make the change by hand, {_WAYS_OUT}"
        )
        sides = {"mirror": conflict.mirror, "was": conflict.old, "now": conflict.new}
        lines = (
            f"{name:>6}: {line.rstrip()}"
            for name, side in sides.items()
            for line in _shortened(list(side)) or ["(nothing)"]
        )
        return "\n".join((head, *lines))


def _first_token(source: Source, line: int) -> int:
    start = source.line_starts[line - 1]
    head = source.text[start : start + 200]
    return start + len(head) - len(head.lstrip(" \t"))


def _with_newline(text: str, newline: str) -> str:
    return text.replace("\r\n", "\n").replace("\n", newline)


def _shortened(lines: list[str]) -> list[str]:
    hidden = len(lines) - _SHOWN_LINES
    return [*lines[:_SHOWN_LINES], f"... and {hidden} more lines"] if hidden > 0 else lines
