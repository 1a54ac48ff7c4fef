"""Working out what `sync` does to one mirror. Nothing is written here."""

import os
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, Severity
from hipify_py.merge.levels import with_newline
from hipify_py.merge.markers import leftover_markers, own_sides
from hipify_py.merge.reporting import shortened
from hipify_py.mirrors.pairing.selection import FileSet
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.sync.base import Base
from hipify_py.mirrors.sync.function import is_called, with_functions
from hipify_py.mirrors.sync.history import History
from hipify_py.mirrors.sync.merging import Merging
from hipify_py.mirrors.sync.older import added_lines, headers_used_by, lines_with_integer_addresses
from hipify_py.mirrors.sync.record import Record
from hipify_py.mirrors.sync.text import Fresh, MirrorText
from hipify_py.mirrors.wording.normal_form import Wording
from hipify_py.project import git
from hipify_py.project.edits import Choices
from hipify_py.project.output import unified_diff
from hipify_py.source.text import Source


@dataclass
class Update:
    source: Source
    mirror_path: str
    old: Source | None = None
    new_text: str | None = None  # None if the mirror stays as it is.
    findings: list[Finding] = field(default_factory=list)
    support_headers: frozenset[str] = frozenset()
    record: Record | None = None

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
        self._history = History(workspace.root, files.source, mirror)

    @property
    def function_names(self) -> list[str]:
        return [function.name for function in self._source.outline.functions]

    def defines(self, name: str) -> bool:
        return any(is_called(each, name) for each in self.function_names)

    def plan(self, functions: Collection[str], choices: Choices) -> Update:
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
            update.record = Record(self._source.text, fresh.text, fresh.text, "", [])
        else:
            update.old = self._workspace.read(self._mirror_name)
            self.text.follow_launch_style(update.old)
            fresh = self.text.of(self._source)
            if functions:
                self._replace_functions(update, update.old, fresh, functions)
            elif not any(each.markers.has("fork-file") for each in (self._source, update.old)):
                try:
                    self._merge(update, update.old, fresh, choices)
                except git.GitError as error:
                    self._report_git(update, error)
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

    def _merge(self, update: Update, mirror: Source, fresh: Fresh, choices: Choices) -> None:
        if with_newline(fresh.text, mirror.newline) == mirror.text:
            self._take(update, fresh, mirror.text)
            update.record = Record(self._source.text, mirror.text, mirror.text, "", [])
            return
        if leftovers := leftover_markers(mirror.text, mirror.path):
            update.findings += leftovers
            return
        merging = Merging(
            self._workspace, self._source, fresh.text, mirror, self.text, self._history
        )
        base = merging.base()
        if not base or base.is_cut_off:
            if not self._goes_on_without_history(update, merging, base, choices.resolved):
                return
            base = base or Base(self._source.text)
        merged = merging.merge(base, choices)
        update.findings += merged.findings
        text, last = merged.text, base.record
        if not merged.pending:
            severity: Severity = "warning" if choices.resolved else "error"
            if self._mixes_addresses(update, mirror, text, severity) and not choices.resolved:
                return
            text = self._with_support_headers(text, mirror, fresh)
            self._take(update, fresh, text)
        update.record = Record(
            base.source if merged.pending else self._source.text,
            last.before if last and text == mirror.text else mirror.text,
            own_sides(text),
            "",
            list(merged.pending),
        )

    def _goes_on_without_history(
        self, update: Update, merging: Merging, base: Base | None, resolved: bool
    ) -> bool:
        """Reports, unless the mirror has no hand edits that could hide a change."""
        assert update.old
        if resolved or not merging.differs_from(base.source if base else self._source.text):
            return True
        if not base:
            now = merging.translated(self._source.text)
            diff = unified_diff(update.old.text, now, "mirror", "translation").splitlines()[2:]
            message = (
                f"This mirror differs from the translation of {self._source.path}, and git has no "
                "earlier version of that file to tell hand edits from changes. Commit both files "
                "while they are in step, or take the translation of a function with "
                "`hipify-py sync --function NAME`."
            )
            update.report("no-merge-base", "error", "\n".join((message, *shortened(diff))))
            return False
        has_changes = merging.translated(base.source) != merging.translated(self._source.text)
        message = (
            f"This is a shallow clone, so changes of {self._source.path} from before its first "
            "commit cannot be told from hand edits of this mirror, and are not merged. Run "
            "`git fetch --unshallow` (in GitHub's checkout action, set `fetch-depth: 0`), and "
            "sync again."
        )
        update.report("incomplete-clone", "warning" if has_changes else "error", message)
        return has_changes

    def _report_git(self, update: Update, error: git.GitError) -> None:
        if git.is_partial_clone(self._history.root):
            message = (
                f"This is a partial clone, and git could not fetch the history of "
                f"{self._source.path}. With the remote in reach, sync again, or get all of it with "
                "`git fetch --refetch --no-filter`."
            )
            code = "incomplete-clone"
        else:
            message = (
                f"The history of {self._source.path} cannot be read, so this mirror is left as it "
                "is. Install git or mend what it complains of, and sync again."
            )
            code = "git-failed"
        update.report(code, "error", "\n".join((message, *shortened(str(error).splitlines()))))

    def _with_support_headers(self, text: str, mirror: Source, fresh: Fresh) -> str:
        """The base may have had an include all along that the mirror never needed."""
        used = headers_used_by(added_lines(mirror, text), fresh.support_headers)
        if not used:
            return text
        return with_functions(Source(text, mirror.path), Source(fresh.text, mirror.path), (), used)

    def remember(self, update: Update) -> None:
        """Once the update is written. Without git there is nowhere to, and no need."""
        with suppress(git.GitError):
            if update.record and (store := self._history.store):
                store.write(update.record._replace(commit=self._history.last_commit))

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
            update.report("merge-conflict", severity, "\n".join((message, *shortened(lines))))
        return bool(lines)


def _first_token(source: Source, line: int) -> int:
    start = source.line_starts[line - 1]
    head = source.text[start : start + 200]
    return start + len(head) - len(head.lstrip(" \t"))
