"""Errors in code that no build compiles become notes."""

import re

from hipify_py.source.directives import Branch
from hipify_py.source.span import Regions
from hipify_py.translate.contract import Report, Result, Unit, excused


def _is_never_taken(unit: Unit, branch: Branch) -> bool:
    """`#if 0`, or a probe for a header that ROCm lacks."""
    test = branch.directive.rest.of(unit.source.code).strip()
    probe = re.fullmatch(r"__has_include\s*\(\s*<(.+)>\s*\)", test)
    row = unit.tables.header(probe[1]) if probe else None
    return test == "0" or bool(row and row.target.unsupported)


def excuse_disabled_code(unit: Unit) -> list[Result]:
    """What stands under `#if 0` is translated, but cannot break a build."""
    source = unit.source
    if any(isinstance(result, Report) for result in unit.results):
        branches = (branch for chain in source.chains for branch in chain.branches)
        disabled = Regions(branch.body for branch in branches if _is_never_taken(unit, branch))
        unit.results[:] = [
            excused(r)
            if isinstance(r, Report) and r.offset in disabled and r.severity == "error"
            else r
            for r in unit.results
        ]
    return []
