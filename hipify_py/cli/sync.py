"""`hipify-py sync`."""

import sys
from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from hipify_py import support
from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    conflicts_option,
    emit,
    exclude_option,
    format_option,
    print_findings,
    resolved_option,
    settings_options,
)
from hipify_py.errors import HipifyError, did_you_mean
from hipify_py.findings import Finding, capped, exit_status
from hipify_py.merge import ConflictMode
from hipify_py.mirrors.pairing.selection import select
from hipify_py.mirrors.pairing.unlisted import unlisted_folders
from hipify_py.mirrors.sync.plan import Sync, Update
from hipify_py.project.edits import Choices
from hipify_py.project.files import failure, write_file
from hipify_py.project.output import replace_safely, unified_diff
from hipify_py.reporting import count, printable, tally


@click.command("sync")
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--diff", is_flag=True, help="Show the change and write nothing.")
@click.option(
    "--function",
    "functions",
    multiple=True,
    metavar="NAME",
    help="Replace or add only this function, dropping hand edits in it. Repeatable.",
)
@conflicts_option
@resolved_option
@exclude_option
@format_option
@settings_options
def command(
    paths: tuple[Path, ...],
    diff: bool,
    functions: tuple[str, ...],
    conflicts: ConflictMode,
    resolved: bool,
    exclude: tuple[str, ...],
    format_: str,
    flags: SettingsFlags,
) -> None:
    """Create missing HIP mirrors, and merge changes of .cu files into existing ones.

    Hand edits in a mirror are kept. A conflict is shown until its place has been edited.
    """
    findings: list[Finding] = []
    syncs = list(_syncs(paths or (Path(),), flags, exclude, findings))
    if functions:
        syncs = _those_defining(syncs, functions)
    changed = []
    for sync in syncs:
        try:
            update = sync.plan(functions, Choices(conflicts, resolved))
            findings += update.findings
            if diff:
                _show(update)
            else:
                _write(sync, update, drops_edits=bool(functions))
        except HipifyError as error:
            findings.append(failure(sync.source_path, error))
            continue
        if update.new_text is not None:
            changed.append({"path": update.mirror_path, "created": update.old is None})
    findings = capped(findings)
    print_findings(findings, format_, {"mirrors": changed}, err=diff or format_ == "text")
    if format_ == "text":
        for each in () if diff else changed:
            emit(f"{'Created' if each['created'] else 'Updated'} {printable(str(each['path']))}\n")
        verb = "would change" if diff else "changed"
        emit(f"{len(changed)} of {count(len(syncs), 'mirror')} {verb}: {tally(findings)}.\n", diff)
    sys.exit(exit_status(findings))


def _syncs(
    paths: Sequence[Path], flags: SettingsFlags, exclude: Sequence[str], findings: list[Finding]
) -> Iterator[Sync]:
    for selection in select(paths, flags.settings_for, exclude):
        workspace = selection.workspace
        findings += unlisted_folders(selection)
        for files in selection.sets:
            try:
                if files.source:
                    yield Sync(workspace, files)
            except HipifyError as error:
                findings.append(failure(workspace.shown(files.key), error))


def _those_defining(syncs: list[Sync], functions: Sequence[str]) -> list[Sync]:
    for name in functions:
        paths = [sync.source_path for sync in syncs if sync.defines(name)]
        if not paths:
            known = {each for sync in syncs for each in sync.function_names}
            raise HipifyError(
                f"no CUDA file here defines a function '{name}'.{did_you_mean(name, known)}"
            )
        if len(paths) > 1:
            raise HipifyError(f"'{name}' is defined in {', '.join(paths)}. Name the file to sync.")
    return [sync for sync in syncs if any(map(sync.defines, functions))]


def _show(update: Update) -> None:
    if update.new_text is not None:
        old_text, old_name = (
            (update.old.text, update.mirror_path) if update.old else ("", "/dev/null")
        )
        emit(unified_diff(old_text, update.new_text, old_name, update.mirror_path))


def _write(sync: Sync, update: Update, drops_edits: bool) -> None:
    for name, data in support.headers_for(update.support_headers).items():
        replace_safely(sync.text.support_dir / name, data)
    if update.new_text is not None:
        data = update.encoded(update.new_text)
        path = Path(update.mirror_path).resolve()
        if drops_edits:
            replace_safely(path, data)
        else:
            write_file(path, data, like=Path(sync.source_path))
    sync.remember(update)
