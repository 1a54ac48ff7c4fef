"""Code that needs lanes to advance on their own, which those of an AMD wavefront never do."""

from collections.abc import Iterable

from hipify_py.semantics.lockstep.suspects import suspects
from hipify_py.translate.contract import Result, Unit


def report_lockstep_hazards(unit: Unit) -> Iterable[Result]:
    if not (found := suspects(unit)):
        return ()
    from hipify_py.translate.rules.warps.lockstep.findings import results

    return results(unit, found)
