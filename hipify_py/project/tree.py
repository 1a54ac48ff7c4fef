"""Translating every file of a plan."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, in_reading_order
from hipify_py.mapping import Tables
from hipify_py.project.build_files import BuildFiles
from hipify_py.project.discovery import is_source
from hipify_py.project.files import failure, read_source, writing
from hipify_py.project.output import Output, Put
from hipify_py.project.parallel import map_in_parallel
from hipify_py.project.plan import Plan
from hipify_py.semantics.context import KERNELS_SUFFIX
from hipify_py.translate.engine import translate_source


@dataclass
class FileResult:
    path: str
    output: Path | None = None  # None if the file could not be processed.
    translated: bool = False  # It was read as source or as a build file, and not just copied.
    changed: bool = False
    findings: list[Finding] = field(default_factory=list)
    support_headers: frozenset[str] = frozenset()
    pending: bytes | None = None  # The new contents, until they are put.
    shown_text: str = ""
    input_lines: list[int] | None = None  # For each output line, if asked for.


@dataclass
class TreeRun:
    files: list[FileResult]
    findings: list[Finding]
    support_headers: list[Path]
    shown_text: str = ""  # For what is not among the files.
    removed: Sequence[Path] = ()  # Earlier outputs that no source gives any more.


Runner = Callable[[Plan, Output], TreeRun]


def run_plan(
    plan: Plan,
    output: Output,
    *,
    jobs: int | None = None,
    map_lines: bool = False,
    on_progress: Callable[[], None] = lambda: None,
) -> TreeRun:
    worker = partial(_Worker, plan, plan.settings.tables(), output, map_lines, BuildFiles(plan))
    # Files that need libclang go first and together: they take longest, and can share its start.
    paths = sorted(plan.outputs, key=lambda path: not path.endswith(KERNELS_SUFFIX))
    results = {}
    for result in map_in_parallel(worker, paths, jobs):
        results[result.path] = result
        on_progress()
    files = [results[path] for path in plan.outputs]
    needed = support.headers_for(name for file in files for name in file.support_headers)
    headers = {plan.support_dir / name: data for name, data in needed.items()}
    for result in files:
        if result.pending is not None and plan.outputs[result.path] in headers:
            result.pending = None  # The tree's own copy gives way to today's.
        _put(result, plan, output)
    run = TreeRun(files, [*plan.findings, *(f for file in files for f in file.findings)], [])
    for target, data in headers.items():
        if _put_more(run, target, partial(output.put, None, target, data)):
            run.support_headers.append(target)
    for name in (*plan.folder_links, *plan.dangling_links) if output.copies_other_files else ():
        _put_more(run, plan.destination / name, partial(_link, plan, output, name))
    run.findings = in_reading_order(run.findings)
    return run


def _put_more(run: TreeRun, target: Path, put: Callable[[], Put]) -> bool:
    try:
        text, findings = put()
    except HipifyError as error:
        run.findings.append(failure(target, error))
        return False
    run.shown_text += text
    run.findings += findings
    return True


def _link(plan: Plan, output: Output, name: str) -> Put:
    """A dangling link keeps its text, since a build may yet make what it names."""
    origin, target = plan.root / name, plan.destination / name
    if name in plan.folder_links:
        text = os.path.relpath(plan.destination / plan.folder_links[name], target.parent)
    else:
        with writing(target, "linked"):
            text = os.readlink(origin)
    return output.link(origin, target, text)


class _Worker:
    def __init__(
        self, plan: Plan, tables: Tables, output: Output, map_lines: bool, build_files: BuildFiles
    ) -> None:
        self._plan = plan
        self._tables = tables
        self._options = plan.settings.options
        self._output = output
        self._map_lines = map_lines
        self._build_files = build_files
        self._surroundings = plan.surroundings()

    def __call__(self, path: str) -> FileResult:
        result = FileResult(path)
        with _reporting_failure(result):
            result.pending = self._contents(result)
        if not self._output.changes_inputs and not self._surroundings.is_support_header(path):
            _put(result, self._plan, self._output)
        return result

    def _contents(self, result: FileResult) -> bytes | None:
        path = result.path
        wanted = is_source(path) or (path in self._plan.named and not path.endswith(".py"))
        if path in self._build_files:
            data, result.findings = self._build_files.translate(path)
            if data is not None:
                result.translated = result.changed = True
                return data
        elif wanted and not self._surroundings.is_support_header(path):
            return self._translate_source(result)
        if self._output.copies_other_files and os.path.isfile(path):
            return Path(path).read_bytes()
        return None

    def _translate_source(self, result: FileResult) -> bytes:
        source = read_source(result.path)
        outcome = translate_source(source, self._tables, self._options, self._surroundings)
        result.translated = True
        result.changed = outcome.text != source.text
        result.findings += outcome.findings
        result.support_headers = outcome.support_headers
        if self._map_lines:
            result.input_lines = outcome.rewrite.input_lines()
        return source.encoding.encode(outcome.text)


def _put(result: FileResult, plan: Plan, output: Output) -> None:
    data, result.pending = result.pending, None
    if data is not None and (result.translated or output.copies_other_files):
        with _reporting_failure(result):
            put = output.put(Path(result.path), plan.outputs[result.path], data)
            result.shown_text = put.text
            result.findings += put.findings
            result.output = plan.outputs[result.path]


@contextmanager
def _reporting_failure(result: FileResult) -> Iterator[None]:
    path = result.path
    try:
        yield
    except HipifyError as error:
        result.findings.append(failure(path, error))
    except OSError as error:
        result.findings.append(
            failure(path, HipifyError(f"{path}: cannot be read: {error.strerror}"))
        )
    except Exception as error:  # A fault of ours must cost one file, not the run.
        result.findings.append(internal_error(path, error))


def internal_error(path: str, error: Exception) -> Finding:
    message = (
        f"hipify-py failed on this file ({type(error).__name__}: {error}), and wrote nothing for "
        "it. Please report this, with the file if you can."
    )
    return Finding(code="internal-error", severity="error", path=path, message=message)
