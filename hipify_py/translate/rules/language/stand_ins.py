"""What a project wrote for AMD because an older ROCm lacked it, and a newer one has."""

import re
from collections.abc import Iterator

from hipify_py.semantics.includes import RUNTIME
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.semantics.warps import LEGACY, MODERN
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert

# Families to which ROCm keeps adding overloads.
_GROWING = regex(
    r"__(?:h2?[a-z]+2?(?:_[a-z]+)?|ld(?:g|c[agsv])|funnelshift_\w+|byte_perm|fns|syncthreads_\w+)"
    r"|atomic[A-Z]\w+"
)
_PLAIN_TYPE = regex(r"(?:(?:unsigned|signed|int|long|short|float|double|bool|u?int\d+_t) ?)+")
_PREFERRED = "HIPIFY_PREFERRED"


def keep_stand_ins_apart(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not source.platform_branches.amd_only:
        return
    names = {n for n in source.words if n in MODERN or n in LEGACY or _GROWING.fullmatch(n)}
    by_name: dict[str, list[Declaration]] = {}
    for each in index_of(source).find(names):
        if _is_for_any_rocm(source, each):
            by_name.setdefault(each.name, []).append(each)
    for name, declared in by_name.items():
        if name in MODERN:
            yield from _renamed(source, name, declared)
        elif any(each.body for each in declared):
            yield from _preferred(declared)


def _is_for_any_rocm(source: Source, found: Declaration) -> bool:
    """A function under a test of ROCm's version is there only where it is needed."""
    at = found.offset
    if found.kind != "function" or found.reach != "file" or found.qualifier:
        return False
    if at not in source.platform_branches.amd_only or at in source.markers.switched_off:
        return False
    around = (chain for chain in source.chains if chain.start < at < chain.end)
    tests = (branch.directive.rest.of(source.code) for c in around for branch in c.branches)
    return not any(re.search(r"(?:HIP|ROCM)\w*VERSION", test) for test in tests)


def _renamed(source: Source, name: str, declared: list[Declaration]) -> Iterator[Result]:
    """ROCm's are templates that outbid a stand-in, and then refuse a 32-bit mask. A macro takes the
    project's calls in every file to the stand-in, as before."""
    stand_ins = [each for each in declared if _is_stand_in(source, each)]
    if not stand_ins or name in source.macros_by_name:
        return
    branches = (branch.body for chain in source.chains for branch in chain.branches)
    bodies = sorted(branches, reverse=True)
    starts = {next((b.start for b in bodies if b.holds(d.offset)), -1) for d in declared}
    for start in sorted(starts):
        first = next(each for each in declared if each.offset > start)
        piece = source.outline.piece_at(first.offset)
        line = source.line_start(piece.span.start if piece else first.span.start)
        yield insert(line, f"#define {name} own_{name[2:]}  // ROCm 7 has one too.\n")
    yield Need(0, RUNTIME)
    message = (
        f"ROCm 7 declares {name} itself, so the project's stand-in now has another name. Remove "
        "the stand-in once no older ROCm matters."
    )
    yield Report(stand_ins[0].offset, "note", "behaviour-differs", message)


def _is_stand_in(source: Source, function: Declaration) -> bool:
    """Not an overload for another type, and not one that calls ROCm's."""
    if not function.body or source.uses(function.name, function.body):
        return False
    parameters = index_of(source).parameters(function)
    return function.is_template or all(_PLAIN_TYPE.fullmatch(each.type) for each in parameters)


def _preferred(declared: list[Declaration]) -> Iterator[Result]:
    for each in declared:
        if not each.is_template and _PREFERRED not in each.specifiers:
            yield insert(each.span.start, f"{_PREFERRED} ")
            yield Need(each.span.start, "overloads.h", support=True)
