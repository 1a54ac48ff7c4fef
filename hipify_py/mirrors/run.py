"""One run of `check`: every selected set, less what the baseline knows."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, capped
from hipify_py.mirrors.baseline import UNCHECKED, Baseline, nearest_baseline
from hipify_py.mirrors.check import check_selection
from hipify_py.mirrors.pairing.selection import Selection
from hipify_py.mirrors.pairing.unlisted import unlisted_folders
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.project.files import shown


class BaselineUse(NamedTuple):
    path: Path | None = None  # None for the nearest to each file.
    update: bool = False
    ignore: bool = False


@dataclass
class CheckRun:
    findings: list[Finding] = field(default_factory=list)
    sets: list[dict[str, str | None]] = field(default_factory=list)
    known: int = 0
    repaired: int = 0  # Records of drift that is gone.
    written: list[Path] = field(default_factory=list)


class _Baselines(dict[Path, Baseline]):
    def __init__(self, given: Path | None) -> None:
        self._given = given and Path(os.path.abspath(given))

    def for_file(self, workspace: Workspace, file: Path) -> Baseline:
        settings = workspace.settings
        is_inside = settings.is_from_file and file.is_relative_to(settings.folder)
        default = settings.folder if is_inside else workspace.root
        path = self._given or nearest_baseline(file, workspace.root, default)
        if path not in self:
            self[path] = Baseline(path)
        return self[path]


def run_check(selections: Sequence[Selection], use: BaselineUse, jobs: int | None) -> CheckRun:
    if use.path and not use.update and not use.path.exists():
        raise HipifyError(f"{shown(use.path)}: no such baseline. Write it with --update-baseline.")
    run = CheckRun()
    baselines = _Baselines(use.path)
    for selection in selections:
        workspace = selection.workspace
        run.findings += unlisted_folders(selection)
        for files, drifts in zip(selection.sets, check_selection(selection, jobs), strict=True):
            source, mirror = (
                name and workspace.shown(name) for name in (files.source, files.mirror)
            )
            run.sets.append({"source": source, "mirror": mirror})
            if not use.ignore:
                file = workspace.root / files.key
                baseline = baselines.for_file(workspace, file)
                # A set that could not be checked keeps its records.
                was_checked = not any(each.finding.code in UNCHECKED for each in drifts)
                if use.update and was_checked:
                    baseline.record(file, drifts)
                drifts, known, repaired = baseline.sift(file, drifts)
                run.known += known
                run.repaired += repaired * was_checked
            run.findings += (each.finding for each in drifts)
    for path, baseline in baselines.items() if use.update else ():
        baseline.forget_missing_files()
        baseline.save()
        run.written.append(Path(os.path.relpath(path)))
    run.findings = capped(run.findings)  # Only now, so that a baseline sees all drift.
    return run
