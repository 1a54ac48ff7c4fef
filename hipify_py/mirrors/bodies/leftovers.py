"""What is wrong in a mirror whatever its source says: CUDA names, and MIOpen's traps."""

import re
from collections.abc import Iterator

from hipify_py.findings import Severity
from hipify_py.mirrors.bodies.traps import mirror_traps
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.results import Drift, Place, drift
from hipify_py.semantics.cuda_names import table_uses
from hipify_py.semantics.inventory import Inventory
from hipify_py.semantics.statements import view_of
from hipify_py.source.text import Source

# Device functions keep their names in HIP, even where the translation prefers an adapter.
_CUDA_NAME = re.compile(r"(?:make_)?cu(?!da::std)|CU|nv|NV|__nv_|libraryProp")
_HIP_NAME = re.compile(r"\b(?:make_|__)?(?:hip|HIP|roc|miopen|MIOPEN)")


def leftover_drift(workspace: Workspace, mirror: Inventory, translation: Source) -> Iterator[Drift]:
    """What the translation holds as well is not drift: `translate` has its own findings for it."""
    source = mirror.original
    dead = view_of(mirror.source).dead
    reported: set[tuple[str | None, str]] = set()
    found_names = [
        found
        for found in _cuda_names(workspace, source)
        if not _is_left_to_a_switch(workspace, source, *found[:2])
    ]
    untranslated = (
        {name for _, name, _ in _cuda_names(workspace, translation)} if found_names else ()
    )
    for offset, name, replacement in found_names:
        symbol = _function_at(mirror, offset)
        if offset in dead or (symbol, name) in reported:
            continue
        severity: Severity = "note" if name in untranslated else "error"
        step = f"Write {replacement}" if replacement else f"See `hipify-py explain {name}`"
        message = f"{name} is CUDA's, and ROCm does not have it. {step}."
        place = Place(source, offset)
        found = drift(
            "cuda-name-in-mirror", place, message, symbol, evidence=[name], severity=severity
        )
        reported.update((symbol, name) for _ in found)
        yield from found
    if traps := list(mirror_traps(source)):
        translated = {report.message for report in mirror_traps(translation)}
        for offset, severity, code, message in traps:
            if message not in translated:
                place, symbol = Place(source, offset), _function_at(mirror, offset)
                yield from drift(
                    code, place, message, symbol, evidence=[message], severity=severity
                )


def _is_left_to_a_switch(workspace: Workspace, mirror: Source, offset: int, name: str) -> bool:
    """A mirror that keeps CUDA's side of a switch such as USE_ROCM is built with that switch. So
    is one that gives the name HIP's meaning, whatever the switches around that are called."""
    branches = mirror.platform_branches
    if offset in branches.cuda_sides or offset in branches.conditions:
        return True
    return any(
        macro.directive.start in file.platform_branches.amd_only
        or (_HIP_NAME.search(macro.code) and macro.directive.start not in view_of(file).dead)
        for file in (mirror, *workspace.headers(mirror))
        for macro in file.macros_by_name.get(name, ())
    )


def _function_at(inventory: Inventory, offset: int) -> str | None:
    return next((item.name for item in inventory.functions if item.span.holds(offset)), None)


def _cuda_names(workspace: Workspace, source: Source) -> Iterator[tuple[int, str, str | None]]:
    context = workspace.context(source)
    for include in source.includes:
        row = workspace.tables.header(include.header)
        if (
            not row
            or row.target.to == include.header
            or not include.header.startswith(("cu", "nv"))
        ):
            continue
        if context.is_open(include.span.start) and not context.project_header(source, include):
            yield include.span.start, include.header, row.target.to
    for word, row in table_uses(context):
        is_kept = (
            row.target.to in (None, word.name) and not row.target.unsupported and not row.calls
        )
        if _CUDA_NAME.match(word.name) and not is_kept:
            plain = row.target.to if not row.calls and not row.target.support else None
            yield word.start, word.name, plain
    for word in context.find({"__CUDA_ARCH__"}):
        yield word.start, word.name, "a test of __HIP_DEVICE_COMPILE__ as well"
