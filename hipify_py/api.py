"""The public functions. The command line is built on the same code."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Literal

from hipify_py import support
from hipify_py.builds import BuildContext, translate_build_file
from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, capped
from hipify_py.options import Options
from hipify_py.project.edits import Choices
from hipify_py.project.plan import plan_translation
from hipify_py.project.settings import find_settings
from hipify_py.project.surroundings import NoFiles
from hipify_py.project.tables import load_tables
from hipify_py.project.tree import run_plan
from hipify_py.project.updating import translate_into
from hipify_py.source.text import Source
from hipify_py.translate.engine import locate, translate_source, translator
from hipify_py.translate.strings.kernels import translate_whole

_BYTE_ORDER_MARK = "\ufeff"


@dataclass(frozen=True, kw_only=True)
class Translation:
    text: str
    findings: tuple[Finding, ...]
    support_files: dict[str, str]
    """The support headers that `text` needs, by their path relative to it."""


@dataclass(frozen=True, kw_only=True)
class TreeTranslation:
    outputs: dict[Path, Path]
    """Where each input file went."""
    findings: tuple[Finding, ...]


def translate_text(
    text: str,
    *,
    path: str = "input.cu",
    options: Options | None = None,
    mappings: Sequence[str | PathLike[str]] = (),
    self_contained: bool = False,
) -> Translation:
    """Translate one file's text. `path` names it in findings, and its suffix tells a `.cu` file
    from a header or from Python; no source or settings file is read. With `self_contained`, the
    text carries its support code, and compiles with hipRTC as well as with hipcc."""
    mark = _BYTE_ORDER_MARK if text.startswith(_BYTE_ORDER_MARK) else ""
    options = options or Options()
    tables = load_tables([Path(each) for each in mappings], options.rocm)
    source = Source(text.removeprefix(mark), path)
    inner = translator(tables, options, NoFiles())
    if path.endswith(".py"):
        context = BuildContext(options, translator=inner)
        output, findings = translate_build_file(source.text, path, context)
        return Translation(text=mark + output, findings=tuple(findings), support_files={})
    if self_contained:
        output, reports = translate_whole(source, inner)
        found = capped(locate(source, reports))
        return Translation(text=mark + output, findings=tuple(found), support_files={})
    outcome = translate_source(source, tables, options, NoFiles())
    headers = support.headers_for(outcome.support_headers)
    return Translation(
        text=mark + outcome.text,
        findings=tuple(outcome.findings),
        support_files={f"{support.DEFAULT_FOLDER}/{n}": d.decode() for n, d in headers.items()},
    )


def translate_tree(
    source: str | PathLike[str],
    output: str | PathLike[str],
    *,
    options: Options | None = None,
    mappings: Sequence[str | PathLike[str]] = (),
    exclude: Sequence[str] = (),
    jobs: int | None = None,
    conflicts: Literal["leave", "mark"] = "leave",
    resolved: bool = False,
) -> TreeTranslation:
    """Write the translation of a folder, as `hipify-py translate SOURCE -o OUTPUT` does. The
    project's settings apply; `options`, if given, replaces those that it has fields for. Hand
    edits in `output` are kept; `conflicts` and `resolved` are the flags of those names."""
    if conflicts not in ("leave", "mark"):
        raise HipifyError(f"conflicts must be one of leave, mark, not {conflicts!r}")
    flags = asdict(options) if options else {}
    settings = find_settings(Path(source)).overridden(flags, tuple(map(Path, mappings)))
    plan = plan_translation([Path(source)], Path(output), settings, exclude)
    run = translate_into(plan, partial(run_plan, jobs=jobs), Choices(conflicts, resolved))
    return TreeTranslation(
        outputs={Path(file.path): file.output for file in run.files if file.output},
        findings=tuple(run.findings),
    )
