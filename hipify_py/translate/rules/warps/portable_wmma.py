"""WMMA works on AMD, but without the matrix cores."""

from collections.abc import Iterator

from hipify_py.translate.contract import Report, Unit


def report_portable_wmma(unit: Unit) -> Iterator[Report]:
    uses = unit.find({"mma_sync", "bmma_sync"})
    if uses and any("nvcuda" in source.words for source in (unit.source, *unit.headers)):
        yield Report(
            uses[0].start,
            "warning",
            "behaviour-differs",
            "On AMD, WMMA runs as ordinary arithmetic and does not use the matrix cores, so it is "
            "far slower, and sums may round differently. For speed, call hipBLASLt or port the "
            "kernel to rocWMMA.",
        )
