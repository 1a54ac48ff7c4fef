"""`hipify-py check`."""

import sys
from pathlib import Path

import click

from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    emit,
    exclude_option,
    format_option,
    jobs_option,
    print_findings,
    settings_options,
)
from hipify_py.findings import exit_status
from hipify_py.project.files import shown
from hipify_py.reporting import count, printable, tally
from hipify_py.semantics import clang


@click.command("check")
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--update-baseline", is_flag=True, help="Record the drift found as known.")
@click.option("--baseline", type=PATH, help="[default: the nearest hipify-baseline.json]")
@click.option("--no-baseline", is_flag=True, help="Report known drift as well.")
@exclude_option
@format_option
@jobs_option
@settings_options
def command(
    paths: tuple[Path, ...],
    update_baseline: bool,
    baseline: Path | None,
    no_baseline: bool,
    exclude: tuple[str, ...],
    format_: str,
    jobs: int | None,
    flags: SettingsFlags,
) -> None:
    """Find drift between each .cu, its HIP mirror and its header.

    Any one of the three selects the set, and other files are passed over. Without paths, the
    current folder is checked.
    """
    if no_baseline and (update_baseline or baseline):
        raise click.UsageError("--no-baseline cannot go with --baseline or --update-baseline.")
    clang.warm_up()  # It loads while the rest is imported.
    from hipify_py.mirrors.pairing.selection import select
    from hipify_py.mirrors.run import BaselineUse, run_check

    selections = select(paths or [Path()], flags.settings_for, exclude)
    run = run_check(selections, BaselineUse(baseline, update_baseline, no_baseline), jobs)
    print_findings(run.findings, format_, {"sets": run.sets, "known": run.known})
    if format_ == "text":
        known = f", and {run.known} known" if run.known else ""
        emit(f"Checked {count(len(run.sets), 'set')} of files: {tally(run.findings)}{known}.\n")
        for path in run.written:
            emit(f"Recorded the known drift in {printable(shown(path))}.\n")
        if run.repaired:
            repaired = f"{count(run.repaired, 'record')} of the baseline can go"
            emit(f"{repaired}: run `hipify-py check --update-baseline`.\n")
    sys.exit(exit_status(run.findings))
