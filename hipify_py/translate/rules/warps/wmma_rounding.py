"""WMMA sums in another order on AMD."""

from collections.abc import Iterator

from hipify_py.translate.contract import Report, Unit
from hipify_py.translate.ptx.advice import MATRIX_ROUNDING


def note_wmma_rounding(unit: Unit) -> Iterator[Report]:
    uses = unit.find({"mma_sync"})
    if uses and any("nvcuda" in source.words for source in (unit.source, *unit.headers)):
        yield Report(uses[0].start, "note", "behaviour-differs", MATRIX_ROUNDING)
