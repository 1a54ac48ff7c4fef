"""nvcc includes its runtime header by itself, and hipcc does not."""

from collections.abc import Iterator

from hipify_py.semantics.includes import RUNTIME, header_row
from hipify_py.source.directives import Include
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rewriting.layout import MACRO

_DEVICE_WORDS = frozenset(
    {
        "__constant__",
        "__device__",
        "__forceinline__",
        "__global__",
        "__host__",
        "__managed__",
        "__shared__",
        "blockIdx",
        "threadIdx",
    }
)


def add_runtime_header(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if source.path.endswith(".cu"):
        if source.statements.strip() or source.includes or source.macros:
            yield Need(_first_dependent(unit), RUNTIME)
        return
    # Any other file may also be compiled without a GPU toolchain, so it gets the header only
    # for code that is always there, and only if nothing that it includes supplies it.
    uses = [word.start for word in unit.find(_DEVICE_WORDS)]
    uses += (r.start for r in unit.earlier if isinstance(r, Edit) and _uses_runtime(unit, r))
    uses = [at for at in uses if at not in source.conditional and not source.directive_at(at)]
    if uses and not _defines_keywords(unit) and not _reaches_a_gpu_header(unit):
        yield Need(min(uses), RUNTIME)


def _first_dependent(unit: Unit) -> int:
    """The first code that needs the runtime: the file's own, or that of an included header."""
    source = unit.source
    first_code = len(source.code) - len(source.statements.lstrip())
    for include in source.includes:
        if include.directive.start > first_code or _is_runtime(unit, source, include):
            break
        header = unit.project_header(source, include)
        if header and not header.words.isdisjoint(_DEVICE_WORDS | {"dim3", "float4"}):
            return include.directive.start
    return first_code


def _uses_runtime(unit: Unit, edit: Edit) -> bool:
    row = unit.tables.row(unit.source.code[edit.start : edit.end].partition("(")[0])
    is_launch = edit.start == edit.end and str(edit.parts[0]).startswith(MACRO)
    return is_launch or bool(row and row.library == "runtime")


def _defines_keywords(unit: Unit) -> bool:
    """A project that defines `__device__` away builds this file without the runtime too."""
    return any(unit.macros_named(word) for word in ("__device__", "__host__", "__global__"))


def _is_runtime(unit: Unit, includer: Source, include: Include) -> bool:
    row = header_row(unit, includer, include)
    return RUNTIME in (include.header, row and row.target.to)


def _reaches_a_gpu_header(unit: Unit) -> bool:
    return any(
        _is_runtime(unit, header, include) for header in unit.headers for include in header.includes
    ) or (
        unit.source.words.isdisjoint(_DEVICE_WORDS)
        and any(
            header_row(unit, source, include)
            for source in (unit.source, *unit.headers)
            for include in source.includes
        )
    )
