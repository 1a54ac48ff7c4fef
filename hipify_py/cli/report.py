"""`hipify-py report`."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    emit,
    exclude_option,
    jobs_option,
    print_findings,
    progress_bar,
    settings_options,
)
from hipify_py.errors import HipifyError
from hipify_py.findings import FAILURE_CODES, exit_status, in_reading_order
from hipify_py.project.discovery import is_source
from hipify_py.project.files import shown, write_file
from hipify_py.project.plan import plan_translation
from hipify_py.project.survey import covered_files, survey, with_plan_findings
from hipify_py.reporting import printable, tally

if TYPE_CHECKING:
    from hipify_py.mirrors.run import CheckRun


@click.command("report")
@click.argument("paths", nargs=-1, required=True, type=PATH)
@click.option("-o", "--output", required=True, type=PATH, help="The HTML file to write.")
@exclude_option
@jobs_option
@settings_options
def command(
    paths: tuple[Path, ...],
    output: Path,
    exclude: tuple[str, ...],
    jobs: int | None,
    flags: SettingsFlags,
) -> None:
    """Write one HTML page on what a port will take.

    Nothing else is written. The exit status is the one that translate would give.
    """
    from hipify_py.reporting.page.render import MirrorDrift, Project, render_page

    # Planned as for `translate -o`, to a folder that is never made.
    plan = plan_translation(
        paths, output.parent / ".hipify-report", flags.settings_for(paths[0]), exclude
    )
    inputs = covered_files(plan)
    _check_output(output, inputs)
    files = []
    with progress_bar(len(inputs), "Translating") as advance:
        for file in survey(plan, inputs, jobs):
            files.append(file)
            advance()
    files = with_plan_findings(plan, files)
    drift = _drift(paths, flags, exclude, jobs)
    title = os.path.basename(os.path.abspath(paths[0] if len(paths) == 1 else plan.root))
    project = Project(title, plan.root, plan.settings.options, plan.outputs)
    page = render_page(
        project, files, MirrorDrift(len(drift.sets), drift.findings, drift.known) if drift else None
    )
    write_file(output.resolve() if output.is_symlink() else output, page.encode())
    findings = in_reading_order(finding for file in files for finding in file.findings)
    print_findings([each for each in findings if each.code in FAILURE_CODES], "text", err=True)
    in_mirrors = f"; in the mirrors, {tally(drift.findings)}" if drift else ""
    emit(f"Wrote {printable(shown(output))}: {tally(findings)}{in_mirrors}.\n")
    sys.exit(exit_status(findings))


def _check_output(output: Path, inputs: Sequence[str]) -> None:
    if output.exists() and not output.is_file():
        raise HipifyError(f"{shown(output)}: is not a regular file. Name one, such as report.html.")
    real = os.path.realpath(output)
    if output.exists() and (is_source(real) or real in map(os.path.realpath, inputs)):
        raise HipifyError(f"{shown(output)}: is a source file. Name another, such as report.html.")


def _drift(
    paths: Sequence[Path], flags: SettingsFlags, exclude: Sequence[str], jobs: int | None
) -> "CheckRun | None":
    """What `check` finds, if any source has a mirror."""
    from hipify_py.mirrors.pairing.selection import select
    from hipify_py.mirrors.run import BaselineUse, run_check

    selections = select(paths, flags.settings_for, exclude, own_mirrors_only=True)
    if not any(files.source and files.mirror for each in selections for files in each.sets):
        return None
    return run_check(selections, BaselineUse(), jobs)
