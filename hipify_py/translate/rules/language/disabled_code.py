"""Errors in code that no build compiles become notes."""

import re
from collections.abc import Iterator

from hipify_py.source.directives import Branch
from hipify_py.translate.contract import Excuse, Unit


def _is_never_taken(unit: Unit, branch: Branch) -> bool:
    """`#if 0`, or a probe for a header that ROCm lacks."""
    test = branch.directive.rest.of(unit.source.code).strip()
    probe = re.fullmatch(r"__has_include\s*\(\s*<(.+)>\s*\)", test)
    row = unit.tables.header(probe[1]) if probe else None
    return test == "0" or bool(row and row.target.unsupported)


def excuse_disabled_code(unit: Unit) -> Iterator[Excuse]:
    """What stands under `#if 0` is translated, but cannot break a build."""
    branches = (branch for chain in unit.source.chains for branch in chain.branches)
    return (Excuse(branch.body) for branch in branches if _is_never_taken(unit, branch))
