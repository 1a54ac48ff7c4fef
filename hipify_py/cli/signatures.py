"""`hipify-py signatures`."""

import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

import click

from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    emit,
    exclude_option,
    print_findings,
    settings_options,
)
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, exit_status
from hipify_py.mirrors.pairing.selection import Selection, select
from hipify_py.mirrors.pairing.unlisted import unlisted_folders
from hipify_py.mirrors.pairing.workspace import PastWorkspace
from hipify_py.mirrors.signatures import listing
from hipify_py.mirrors.signatures.history import Change, changes_since, offered
from hipify_py.project import git
from hipify_py.project.files import failure
from hipify_py.reporting import FORMATS
from hipify_py.reporting import signatures as shown
from hipify_py.semantics.signatures.reading import Signature


@click.command("signatures")
@click.argument("paths", nargs=-1, type=PATH)
@click.option("--against", metavar="REV", help="Show what changed since this git revision.")
@click.option(
    "--format",
    "format_",
    type=click.Choice((*FORMATS, "markdown")),
    default="text",
    help="How to print the result.",
)
@exclude_option
@settings_options
def command(
    paths: tuple[Path, ...],
    against: str | None,
    format_: str,
    exclude: tuple[str, ...],
    flags: SettingsFlags,
) -> None:
    """List the signatures of kernels and their host functions, or diff them against a revision.

    With --against, the exit status is 1 if a mirror or a header did not follow a change.
    """
    selections, failures = _readable(select(paths or [Path()], flags.settings_for, exclude))
    if against is None:
        signatures = _signatures(selections)
        findings = failures
        fields = {"signatures": list(map(listing.signature_fields, signatures))}
        show = shown.listing_markdown if format_ == "markdown" else shown.listing_text
        lines: Iterable[str] = show([shown.Listed(listing.path_of(s), s.text) for s in signatures])
    else:
        changes = _changes(selections, against)
        findings = [*failures, *map(listing.change_finding, changes)]
        fields = {"changes": list(map(listing.change_fields, changes))}
        show_changes = shown.changes_markdown if format_ == "markdown" else shown.changes_text
        lines = show_changes(list(map(_plain, changes)), against)
    if format_ in ("text", "markdown"):
        emit("".join(f"{line}\n" for line in lines))
        print_findings(failures, "text", err=True)
    else:
        print_findings(findings, format_, fields)
    sys.exit(exit_status(findings))


def _readable(selections: Sequence[Selection]) -> tuple[list[Selection], list[Finding]]:
    """Without the sets that have a file which cannot be read, and a finding for each such file."""
    kept: list[Selection] = []
    failures: list[Finding] = []
    for selection in selections:
        workspace, sets = selection.workspace, []
        failures += unlisted_folders(selection)
        for files in (files for files in selection.sets if files.source):
            try:
                for name in filter(None, (files.source, files.mirror)):
                    workspace.read(name)
                sets.append(files)
            except HipifyError as error:
                failures.append(failure(workspace.shown(name), error))
        kept.append(selection._replace(sets=sets))
    return kept, failures


def _signatures(selections: Sequence[Selection]) -> list[Signature]:
    sources = (each.workspace.read(files.key) for each in selections for files in each.sets)
    return [s for source in sorted(sources, key=lambda s: s.path) for s in offered(source)]


def _changes(selections: Sequence[Selection], revision: str) -> list[Change]:
    changes: list[Change] = []
    for selection in selections:
        commit = git.resolve_commit(selection.workspace.root, revision)
        changes += changes_since(selection, PastWorkspace(selection.workspace, commit))
    return sorted(
        changes,
        key=lambda c: (c.signature.inventory.source.path, c.signature.item.name, c.signature.text),
    )


def _plain(change: Change) -> shown.Change:
    signature, lines = change.signature, listing.before_and_after(change)
    return shown.Change(
        listing.path_of(signature),
        signature.item.name,
        change.kind,
        lines,
        change.mirror,
        change.header,
    )
