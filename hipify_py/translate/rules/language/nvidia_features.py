"""Findings in code that the project's own switches keep from AMD become notes."""

from collections.abc import Iterator

from hipify_py.semantics.own_port import AmdBuild
from hipify_py.translate.contract import Excuse, Unit

_REASON = "The project's own switches keep this from AMD."


def excuse_nvidia_features(unit: Unit) -> Iterator[Excuse]:
    source = unit.source
    branches = (file.platform_branches for file in (source, *unit.headers))
    if source.chains and any(each.conditions or each.is_porting_header for each in branches):
        for span in AmdBuild(unit).skipped(source):
            yield Excuse(span, _REASON, warnings_too=True)
