"""A project's own port to HIP works only if its switch is set. Say what happens without it."""

import re
from collections.abc import Iterator

from hipify_py.source.platforms import is_amd_switch
from hipify_py.translate.contract import Report, Result, Unit


def report_own_switch(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for name, offset in () if unit.has_switch_set else source.platform_branches.switches.items():
        message = (
            f"Nothing in sight defines {name}, so the code for builds without it is translated. "
            f"To use the project's own code for AMD instead, build with -D{name}."
        )
        if source.platform_branches.switched and unit.is_open(offset):
            yield Report(offset, "note", "guard-choice", message)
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
