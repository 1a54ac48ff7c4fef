"""`hipify-py translate`."""

import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Literal

import click

from hipify_py import support
from hipify_py.builds import BuildContext, is_build_file, translate_build_file
from hipify_py.cli.common import (
    PATH,
    SettingsFlags,
    conflicts_option,
    emit,
    emit_bytes,
    exclude_option,
    format_option,
    jobs_option,
    print_findings,
    progress_bar,
    resolved_option,
    settings_options,
)
from hipify_py.findings import Finding, exit_status
from hipify_py.project.files import holds, read_source, shown
from hipify_py.project.output import DiffOutput, Output, unified_diff
from hipify_py.project.plan import Plan, plan_translation
from hipify_py.project.settings import Settings
from hipify_py.project.surroundings import NoFiles, ProjectFiles
from hipify_py.project.tree import TreeRun, run_plan
from hipify_py.reporting import count, printable, tally
from hipify_py.source.text import MAX_BYTES, Source
from hipify_py.translate.engine import translate_source, translator

STANDARD_INPUT = Path("-")
_REPEATS_SHOWN = 3


@click.command("translate")
@click.argument(
    "paths",
    nargs=-1,
    required=True,
    type=click.Path(path_type=Path, readable=False, allow_dash=True),
)
@click.option("-o", "--output", type=PATH, help="The folder to write; for one file, its name.")
@click.option("--in-place", is_flag=True, help="Rewrite the files where they stand.")
@click.option("--diff", is_flag=True, help="Show the change and write nothing.")
@click.option("-v", "--verbose", is_flag=True, help="For a tree, also print notes and repeats.")
@conflicts_option
@resolved_option
@exclude_option
@format_option
@jobs_option
@settings_options
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    in_place: bool,
    diff: bool,
    verbose: bool,
    conflicts: Literal["leave", "mark"],
    resolved: bool,
    exclude: tuple[str, ...],
    format_: str,
    jobs: int | None,
    flags: SettingsFlags,
) -> None:
    """Translate CUDA files or folders to HIP.

    One file, or - for standard input, is printed. A folder needs -o, --in-place or --diff.
    With -o, a later run merges changes into the files that you have edited since.
    """
    _check_usage(paths, output, in_place, diff)
    if not output and (resolved or conflicts != "leave"):
        raise click.UsageError("--conflicts and --resolved go with -o.")
    settings = flags.settings_for(paths[0])
    if STANDARD_INPUT in paths or not (output or in_place or diff):
        sys.exit(_print_one(paths[0], settings, format_, diff))
    if in_place and "suffix" not in settings.values:
        settings = settings.overridden({"suffix": ".cu"}, settings.extra_mappings)

    def make_plan(paths: Sequence[Path]) -> Plan:
        return plan_translation(paths, output, settings, exclude)

    def run_with_progress(plan: Plan, output: Output) -> TreeRun:
        with progress_bar(len(plan.outputs), "Translating") as advance:
            return run_plan(plan, output, jobs=jobs, on_progress=advance)

    if in_place and not diff:
        from hipify_py.project.in_place import translate_in_place

        run = translate_in_place(paths, make_plan, run_with_progress)
    elif output:
        from hipify_py.project.edits import Choices
        from hipify_py.project.updating import has_record, translate_into

        plan = make_plan(paths)
        if diff and not has_record(plan):
            run = run_with_progress(plan, DiffOutput(plan))
        else:
            run = translate_into(plan, run_with_progress, Choices(conflicts, resolved), diff)
    else:
        plan = make_plan(paths)
        run = run_with_progress(plan, DiffOutput(plan))
    emit("".join(file.shown_text for file in run.files) + run.shown_text)
    is_brief = format_ == "text" and not verbose and len(run.files) > 1
    visible = list(_without_repeats(run.findings)) if is_brief else run.findings
    print_findings(visible, format_, _json_fields(run), err=diff or format_ == "text")
    if format_ == "text":
        hidden = len(run.findings) - len(visible)
        hint = f" (--verbose shows {hidden} more)" if hidden else ""
        emit(f"{_summary(run, None if diff else output)}: {tally(run.findings)}{hint}.\n", err=diff)
    sys.exit(exit_status(run.findings))


def _check_usage(paths: Sequence[Path], output: Path | None, in_place: bool, diff: bool) -> None:
    if output and in_place:
        raise click.UsageError("Give either -o or --in-place, not both.")
    if STANDARD_INPUT in paths and (len(paths) > 1 or output or in_place):
        raise click.UsageError("Standard input is translated alone, and to standard output.")
    if not (output or in_place or diff) and (len(paths) > 1 or paths[0].is_dir()):
        raise click.UsageError(
            "A folder, or more than one file, needs -o FOLDER, --in-place or --diff."
        )


def _print_one(path: Path, settings: Settings, format_: str, diff: bool) -> int:
    if path == STANDARD_INPUT:
        source = Source.from_bytes(sys.stdin.buffer.read(MAX_BYTES + 1), "stdin.cu")
    else:
        source = read_source(path)
    if is_build_file(source.path) or source.path.endswith(".py"):
        inner = translator(settings.tables(), settings.options, NoFiles())
        context = BuildContext(settings.options, translator=inner)
        text, found = translate_build_file(source.text, path.name, context)
        findings = [replace(finding, path=source.path) for finding in found]
    else:
        surroundings = ProjectFiles(settings.options.suffix, settings.support_dir)
        outcome = translate_source(source, settings.tables(), settings.options, surroundings)
        text = outcome.text
        findings = [*outcome.findings, *_missing_support(source, outcome.support_headers, settings)]
    if diff:
        emit(unified_diff(source.text, text, source.path, source.path))
    else:
        emit_bytes(source.encoding.encode(text))
    print_findings(findings, format_, err=True)
    return exit_status(findings)


def _missing_support(source: Source, used: Iterable[str], settings: Settings) -> Iterator[Finding]:
    folder = settings.support_dir or Path(source.path).parent / support.DEFAULT_FOLDER
    needed = support.headers_for(used)
    if missing := [name for name, data in needed.items() if not holds(folder / name, data)]:
        where = "" if settings.support_dir else " in the output's folder"
        message = (
            f"The output needs the support headers {', '.join(missing)}. Write them by running "
            f"`hipify-py support`{where}, or translate with -o."
        )
        code = "support-headers-needed"
        yield Finding(code=code, severity="warning", path=source.path, message=message)


def _without_repeats(findings: Iterable[Finding]) -> Iterator[Finding]:
    """Every error, and the first few of each warning, so that neither gets buried."""
    seen: Counter[str] = Counter()
    for finding in findings:
        seen[finding.message] += 1
        is_fresh = finding.severity == "warning" and seen[finding.message] <= _REPEATS_SHOWN
        if finding.severity == "error" or is_fresh:
            yield finding


def _json_fields(run: TreeRun) -> dict[str, object]:
    files = [
        {"path": file.path, "output": shown(file.output), "changed": file.changed}
        for file in run.files
        if file.translated and file.output
    ]
    return {"files": files, "removed": list(map(shown, run.removed))}


def _summary(run: TreeRun, output: Path | None) -> str:
    done = [file for file in run.files if file.output]
    translated = [file for file in done if file.translated]
    parts = [f"{sum(file.changed for file in translated)} changed"]
    if copied := len(done) - len(translated):
        parts.append(f"{copied} more copied")
    if run.support_headers:
        parts.append(count(len(run.support_headers), "support header"))
    if run.removed:
        parts.append(f"{len(run.removed)} removed")
    where = f" into {printable(shown(output))}" if output else ""
    return f"Translated {count(len(translated), 'file')}{where} ({', '.join(parts)})"
