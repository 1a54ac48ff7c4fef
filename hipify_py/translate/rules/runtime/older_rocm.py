"""What works as in CUDA with ROCm 7 and not with 6.4, where the names alone do not tell."""

from collections.abc import Iterator

from hipify_py.mapping.standards import ON_ROCPRIM
from hipify_py.semantics.includes import header_row
from hipify_py.semantics.launches import find_launches
from hipify_py.source.patterns import regex
from hipify_py.translate.contract import Report, Result, Unit

_LAST_ERROR = frozenset({"cudaGetLastError", "cudaPeekAtLastError"})
_RUNTIME_CALL = regex(r"\b(cuda(?!GetError|GetLastError|PeekAtLastError)[A-Z]\w+)\s*\(")
_HOST_LOCATION = frozenset({"cudaMemLocationTypeHost", "CU_MEM_LOCATION_TYPE_HOST"})
_HINT = regex(r"cu(?:da)?Mem(?:Advise|PrefetchAsync)")
_ALLOCATES_BY_LOCATION = regex(r"(?:CUm|cudaM)em(?:AllocationProp|PoolProps|AccessDesc)")
_OR_NEWER = "or translate with `--rocm 7.2` if you need no older release."


def report_older_rocm(unit: Unit) -> Iterator[Result]:
    if unit.options.rocm == "6.4":
        yield from _lost_launch_errors(unit)
        yield from _host_locations(unit)
        yield from _rocprim_on_gfx950(unit)


def _rocprim_on_gfx950(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for include in source.includes if "gfx950" in unit.options.arch else ():
        row = header_row(unit, source, include)
        if row and (row.target.to or "").startswith(ON_ROCPRIM):
            message = (
                "This rests on rocPRIM, which in ROCm 6.4 does not compile for gfx950. Build for "
                "that target with ROCm 7, and translate with `--rocm 7.2` to say so."
            )
            yield Report(include.directive.start, "warning", "target-limit", message)
            return


def _lost_launch_errors(unit: Unit) -> Iterator[Report]:
    """In ROCm 6 a call that succeeds clears the last error."""
    source = unit.source
    checks = unit.find(_LAST_ERROR)
    if not checks:
        return
    ends = [launch.closing.end for launch in reversed(find_launches(source)) if launch.closing]
    unchecked = None
    for check in checks:
        while ends and ends[-1] <= check.start:
            unchecked = ends.pop()
        if unchecked is None:
            continue
        function = source.outline.function_at(check.start)
        between = _RUNTIME_CALL.search(source.code, unchecked, check.start)
        if between and function and function.body.holds(unchecked):
            message = (
                f"In ROCm 6 this tells only of the latest call, so {between[1]} hides a launch "
                f"that was refused. Check right behind the launch, {_OR_NEWER}"
            )
            yield Report(check.start, "warning", "behaviour-differs", message)
        unchecked = None


def _host_locations(unit: Unit) -> Iterator[Report]:
    words = unit.find(_HOST_LOCATION)
    names = unit.table_names if words else ()
    if any(map(_HINT.match, names)) and not any(map(_ALLOCATES_BY_LOCATION.match, names)):
        return  # The hints' adapters know what is meant.
    for word in words:
        message = (
            f"ROCm 6.4 has no {word.name}. Advice and prefetches still reach the host, and other "
            f"calls return an error. Allocate with hipHostMalloc, {_OR_NEWER}"
        )
        yield Report(word.start, "warning", "behaviour-differs", message)
