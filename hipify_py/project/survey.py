"""Translating a plan's files in memory, to learn what the report shows of each."""

import os
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.mapping import Tables
from hipify_py.project.alignment import Row, side_by_side
from hipify_py.project.build_files import BuildFiles
from hipify_py.project.discovery import is_source
from hipify_py.project.files import failure, read_source
from hipify_py.project.parallel import map_in_parallel
from hipify_py.project.plan import Plan
from hipify_py.project.tree import internal_error
from hipify_py.semantics.context import Context
from hipify_py.source.encoding import decode
from hipify_py.source.text import Source
from hipify_py.translate.engine import Outcome, translate_source
from hipify_py.translate.usage import Use, find_uses

if TYPE_CHECKING:
    pass

BUILD_FILES = "build"
OTHER = "other"
CONTEXT = 3  # The most unchanged lines that an excerpt shows beside a change or a finding.
_SHOWN_WHOLE = 100_000  # Bytes of source, up to which a project is not cut to excerpts.


@dataclass
class FileSurvey:
    path: str
    lines: int = 0
    changed_lines: int = 0
    findings: dict[Finding, str] = field(default_factory=dict)  # Each with its library.
    automatic: Counter[str] = field(default_factory=Counter)  # Uses with no finding, by library.
    names: Counter[tuple[str, str]] = field(default_factory=Counter)  # By library and name.
    rows: dict[int, Row] = field(default_factory=dict)  # By position; only those worth showing.
    row_count: int = 0


def covered_files(plan: Plan) -> list[str]:
    """The files that `translate` reads as source or as build files."""
    build_files, surroundings = BuildFiles(plan), plan.surroundings()
    return [
        path
        for path in plan.outputs
        if path in build_files
        or ((is_source(path) or path in plan.named) and not surroundings.is_support_header(path))
    ]


def survey(plan: Plan, paths: Sequence[str], jobs: int | None) -> Iterator[FileSurvey]:
    whole = sum(os.path.getsize(path) for path in paths if os.path.isfile(path)) <= _SHOWN_WHOLE
    return map_in_parallel(partial(_Surveyor, plan, plan.settings.tables(), whole), paths, jobs)


def near(rows: dict[int, Row], lines: set[int], distance: int, changes: int | None) -> set[int]:
    """The positions within `distance` of these input lines, or within `changes` of a change."""
    kept: set[int] = set()
    for position, row in rows.items():
        reach = distance if row.old_number in lines else changes if row.changed else None
        if reach is not None:
            kept.update(range(position - reach, position + reach + 1))
    return kept & rows.keys()


class _Surveyor:
    def __init__(self, plan: Plan, tables: Tables, whole: bool) -> None:
        self._tables = tables
        self._whole = whole
        self._options = plan.settings.options
        self._surroundings = plan.surroundings()
        self._build_files = BuildFiles(plan)

    def __call__(self, path: str) -> FileSurvey:
        try:
            return self._build_file(path) if path in self._build_files else self._source(path)
        except HipifyError as error:
            return FileSurvey(path, findings={failure(path, error): OTHER})
        except Exception as error:  # A fault of ours must cost one file, not the run.
            return FileSurvey(path, findings={internal_error(path, error): OTHER})

    def _build_file(self, path: str) -> FileSurvey:
        data, findings = self._build_files.translate(path)
        old = decode(Path(path).read_bytes(), path)[0]
        file = FileSurvey(path, findings=dict.fromkeys(findings, BUILD_FILES))
        self._compare(file, old, old if data is None else decode(data, path)[0], None)
        flagged = {finding.line for finding in findings if finding.severity != "note"}
        changed = {row.old_number for row in file.rows.values() if row.changed and row.old_number}
        file.automatic[BUILD_FILES] = len(changed - flagged)
        return file

    def _source(self, path: str) -> FileSurvey:
        source = read_source(path)
        outcome = translate_source(source, self._tables, self._options, self._surroundings)
        uses = find_uses(Context(source, self._tables, self._options, self._surroundings), outcome)
        file = FileSurvey(path)
        _count(file, source, uses, outcome)
        self._compare(file, source.text, outcome.text, outcome.rewrite.input_lines())
        return file

    def _compare(self, file: FileSurvey, old: str, new: str, origins: list[int] | None) -> None:
        file.lines = old.count("\n") + (old[-1:] not in ("", "\n"))
        if old == new and not file.findings:
            return
        rows = dict(enumerate(side_by_side(old, new, origins)))
        file.row_count = len(rows)
        file.changed_lines = sum(row.changed for row in rows.values())
        lines = {finding.line for finding in file.findings}
        kept = rows if self._whole else sorted(near(rows, lines, CONTEXT, CONTEXT))
        file.rows = {position: rows[position] for position in kept}


def _count(file: FileSurvey, source: Source, uses: list[Use], outcome: Outcome) -> None:
    """A use counts as automatic unless an error or a warning stands for it. One that ROCm lacks
    and that has neither is in code that the AMD build leaves out, and does not count at all."""
    starts = [use.span.start for use in uses]

    def use_at(offset: int) -> Use | None:
        index = bisect_right(starts, offset) - 1
        return uses[index] if index >= 0 and uses[index].span.holds(offset) else None

    for finding in outcome.findings:
        found = use_at(source.line_starts[finding.line - 1] + finding.column - 1)
        file.findings[finding] = found.library if found else OTHER
    flagged = {use_at(report.offset) for report in outcome.reports if report.severity != "note"}
    for use in uses:
        if use.is_portable or use in flagged:
            file.names[use.library, use.name] += 1
            file.automatic[use.library] += use not in flagged


def with_plan_findings(plan: Plan, files: Sequence[FileSurvey]) -> list[FileSurvey]:
    """Findings about names and folders join those of the files."""
    by_path = {file.path: file for file in files}
    for finding in plan.findings:
        by_path.setdefault(finding.path, FileSurvey(finding.path)).findings[finding] = OTHER
    return list(by_path.values())
