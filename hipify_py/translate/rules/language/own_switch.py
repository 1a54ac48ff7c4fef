"""Projects that already reach AMD by themselves, through switches and a porting header."""

import re
from collections.abc import Iterator

from hipify_py.source.conditions import possible_branches
from hipify_py.source.platforms import is_amd_switch
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Result, Unit

_MAX_MACRO_DEPTH = 4


def has_own_port(unit: Unit) -> bool:
    """Such a file's tests of versions and warp sizes were written with AMD in mind."""
    return any(file.platform_branches.is_porting_header for file in (unit.source, *unit.headers))


def report_own_switch(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not source.platform_branches.amd_only:
        return
    for include in source.includes:
        start = include.directive.start
        header = unit.project_header(source, include)
        if not header or not header.platform_branches.is_porting_header:
            continue
        chains = (chain for chain in source.chains if chain.start < start < chain.end)
        tests = " ".join(b.directive.rest.of(source.code) for c in chains for b in c.branches)
        switches = [name for name in re.findall(r"\w+", tests) if is_amd_switch(name)]
        if switches and not any(n.startswith("__") or unit.macros_named(n) for n in switches):
            message = (
                f"The project has its own port to HIP in {include.header}, so the CUDA names that "
                f"it defines stay as they are. Build for AMD with -D{switches[0]}."
            )
            yield Report(start, "warning", "cuda-branch-kept", message)


class AmdBuild:
    """Follows feature macros, such as a `HAS_MMA` that only an NVIDIA branch defines."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self._has_own_port = has_own_port(unit)
        self._values: dict[tuple[str, int], int | None] = {}

    def skips(self, source: Source, offset: int, depth: int = _MAX_MACRO_DEPTH) -> bool:
        if offset in source.platform_branches.nvidia_only:
            return True
        for chain in source.chains if depth and offset in source.conditional else ():
            if chain.start < offset < chain.end:
                taken = possible_branches(source.code, chain, lambda n: self._value(n, depth - 1))
                if not any(b.directive.start <= offset < b.body.end for b in taken):
                    return True
        return False

    def _value(self, name: str, depth: int) -> int | None:
        if (name, depth) not in self._values:
            self._values[name, depth] = 0 if self._is_undefined(name, depth) else None
        return self._values[name, depth]

    def _is_undefined(self, name: str, depth: int) -> bool:
        unit = self._unit
        if not unit.macros_named(name):
            return self._has_own_port and name in unit.tables.conditions
        files = (file for file in (unit.source, *unit.headers) if name in file.words)
        return all(
            self.skips(file, macro.directive.start, depth)
            for file in files
            for macro in file.macros
            if macro.name == name
        )


def excuse_nvidia_features(unit: Unit) -> list[Result]:
    source = unit.source
    doubtful = [
        (index, result)
        for index, result in enumerate(unit.results)
        if isinstance(result, Report) and result.severity != "note"
        if result.offset in source.conditional
    ]
    if doubtful and any(file.platform_branches.kept for file in (source, *unit.headers)):
        build = AmdBuild(unit)
        for index, report in doubtful:
            if build.skips(source, report.offset):
                message = f"The project's own switches keep this from AMD. {report.message}"
                unit.results[index] = report._replace(severity="note", message=message)
    return []
