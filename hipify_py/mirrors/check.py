"""Checking sets of files for drift."""

from collections.abc import Iterator
from functools import partial

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.merge.markers import leftover_markers
from hipify_py.mirrors.bodies.functions import function_drift
from hipify_py.mirrors.bodies.outside import outside_drift
from hipify_py.mirrors.pairing.pairs import wraps
from hipify_py.mirrors.pairing.selection import FileSet, Selection
from hipify_py.mirrors.pairing.workspace import Workspace
from hipify_py.mirrors.results import Drift, Place, drift
from hipify_py.mirrors.sides import CudaSide, MirrorSide
from hipify_py.mirrors.signatures.agreement import signature_drift, without_mirror
from hipify_py.mirrors.signatures.undefined import undefined
from hipify_py.mirrors.syntax_errors import bracket_error, first_error, syntax_drift
from hipify_py.project.files import failure
from hipify_py.project.parallel import map_in_parallel
from hipify_py.semantics.inventory import inventory_of
from hipify_py.semantics.signatures.typed import Typed
from hipify_py.source.text import Source


def check_selection(selection: Selection, jobs: int | None = None) -> list[list[Drift]]:
    """The drift of each set, in their order."""
    return list(map_in_parallel(partial(_checker, selection.workspace), selection.sets, jobs))


def _checker(workspace: Workspace) -> partial[list[Drift]]:
    return partial(check_set, workspace)


def check_set(workspace: Workspace, files: FileSet) -> list[Drift]:
    sources = []
    for name in files.source, files.mirror, workspace.pairing.header_of(files.key):
        try:
            sources.append(workspace.read(name) if name else None)
        except HipifyError as error:
            return [Drift(failure(workspace.shown(name or ""), error), ())]
    # Both sides of a conflict are in such a file, so nothing else that is said of it would hold.
    if marked := [f for each in sources if each for f in leftover_markers(each.text, each.path)]:
        return [Drift(finding, ()) for finding in marked]
    try:
        return list(_drift(workspace, files, *sources[:2]))
    except Exception as error:  # A fault of ours must cost one set, not the run.
        message = (
            f"hipify-py failed to check this file ({type(error).__name__}: {error}). Please "
            "report this, with the file if you can."
        )
        path = workspace.shown(files.key)
        return [
            Drift(Finding(code="internal-error", severity="error", path=path, message=message), ())
        ]


def _drift(
    workspace: Workspace, files: FileSet, source: Source | None, mirror: Source | None
) -> Iterator[Drift]:
    if not source:
        assert mirror
        yield from _orphan(workspace, files.key, mirror)
        return
    cuda, side = CudaSide(workspace, source), None
    if mirror and not wraps(mirror, source):
        side = MirrorSide(cuda, mirror)
        _ = cuda.typed, side.typed  # Both are parsed in the background from here on.
        from hipify_py.mirrors.bodies.leftovers import leftover_drift

        yield from syntax_drift(cuda.inventory, bracket_error(cuda.inventory))
        yield from syntax_drift(side.inventory, side.syntax_error)
        yield from function_drift(side)
        yield from outside_drift(side)
        yield from leftover_drift(workspace, side.inventory, side.translation.original)
        yield from _parser_failure(mirror, side.typed)
    else:
        yield from () if mirror else _missing_mirror(workspace, files, source)
        if not cuda.headers:
            return
        for item in cuda.declared.of:
            yield from signature_drift(without_mirror(cuda, item))
    yield from undefined(cuda, side)
    yield from _parser_failure(source, cuda.typed)


def _parser_failure(source: Source, typed: Typed) -> list[Drift]:
    if not typed.failure:
        return []
    return drift("parser-failed", Place(source, 0), typed.failure, severity="warning")


def _is_exempt(source: Source) -> bool:
    return source.markers.has("fork-file") or source.markers.skips_file


def _about_file(code: str, source: Source, message: str) -> list[Drift]:
    is_ignored = any(m.verb == "ignore" and code in m.codes for m in source.markers.all)
    return [] if is_ignored or _is_exempt(source) else drift(code, Place(source, 0), message)


def _missing_mirror(workspace: Workspace, files: FileSet, source: Source) -> list[Drift]:
    if not files.mirror_was_named and not workspace.pairing.expects_mirror(files.key):
        return []
    if near := workspace.pairing.near_name(files.key):
        step = (
            f"If that is {workspace.shown(near)}, give both one name, or pair them in the settings"
        )
    elif workspace.has(wanted := workspace.new_mirror(files.key)):
        step = (
            f"{workspace.shown(wanted)} is not one, so give it another name, with "
            '`suffix = ".hip"` or `pairs` in the settings, and run `hipify-py sync`'
        )
    else:
        step = f"Create {workspace.shown(wanted)} with `hipify-py sync`"
    return _about_file("missing-mirror", source, f"This file has no HIP mirror. {step}.")


def _orphan(workspace: Workspace, name: str, mirror: Source) -> Iterator[Drift]:
    if near := workspace.pairing.near_name(name):
        step = (
            f"If that is {workspace.shown(near)}, give both one name, or pair them in the settings"
        )
    else:
        step = "Remove it, or mark it `// hipify-py: fork-file`"
    found = _about_file("orphan-mirror", mirror, f"This mirror has no CUDA source. {step}.")
    yield from found
    if found:
        yield from syntax_drift(inventory_of(mirror), first_error(inventory_of(mirror)))
