"""The figures and the lists of the report, from the surveys of all files."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from hipify_py.findings import Finding, in_reading_order
from hipify_py.project.alignment import Row
from hipify_py.project.survey import BUILD_FILES, CONTEXT, OTHER, FileSurvey, near
from hipify_py.reporting.page.causes import split_message
from hipify_py.translate.usage import LAUNCHES, PTX

MOST_ROWS = 20_000  # About 3 MB of page.
_TITLES = {
    "cub": "CUB",
    "cublas": "cuBLAS",
    "cublaslt": "cuBLASLt",
    "cudnn": "cuDNN",
    "cufft": "cuFFT",
    "curand": "cuRAND",
    "cusolver": "cuSOLVER",
    "cusparse": "cuSPARSE",
    "cutlass": "CUTLASS",
    "device": "Device intrinsics",
    "driver": "Driver API",
    "libcudacxx": "libcu++",
    "nccl": "NCCL",
    "nvrtc": "NVRTC",
    "nvtx": "NVTX",
    "pytorch": "PyTorch",
    "runtime": "Runtime API",
    "thrust": "Thrust",
    LAUNCHES: "Kernel launches",
    PTX: "Inline PTX",
    BUILD_FILES: "Build files",
    OTHER: "Other findings",
}


@dataclass
class Tally:
    automatic: int = 0
    warnings: int = 0
    errors: int = 0

    def add(self, finding: Finding) -> None:
        self.warnings += finding.severity == "warning"
        self.errors += finding.severity == "error"

    @property
    def total(self) -> int:
        return self.automatic + self.warnings + self.errors

    @property
    def percent(self) -> str:
        """Rounded down, so that 100 means that nothing is left."""
        return f"{self.automatic * 1000 // self.total / 10:g}"

    @property
    def state(self) -> str:
        return "error" if self.errors else "warning" if self.warnings else "ready"


@dataclass
class Library:
    title: str
    tally: Tally = field(default_factory=Tally)
    files: set[str] = field(default_factory=set)
    names: Counter[str] = field(default_factory=Counter)

    @property
    def is_remainder(self) -> bool:
        """It holds only findings, so a share of automatic uses would mean nothing."""
        return self.title == _TITLES[OTHER]


class Line(NamedTuple):
    """A row of a file's table, with its findings; or, with no row, a stretch that is left out."""

    row: Row | None
    findings: Sequence[Finding] = ()
    skipped: int = 0
    skipped_changes: int = 0


@dataclass
class Listing:
    file: FileSurvey
    tally: Tally
    lines: list[Line] = field(default_factory=list)

    def messages(self) -> dict[Finding, str]:
        """Advice is spelled out once in a file, and later findings point back to it."""
        first_lines: dict[str, int] = {}
        messages = {}
        for finding in in_reading_order(self.file.findings):
            subject, advice = split_message(finding.message)
            is_repeat = subject and advice in first_lines
            first = first_lines.setdefault(advice, finding.line)
            messages[finding] = f"{subject}, as at line {first}." if is_repeat else finding.message
        return messages


def libraries_of(files: Sequence[FileSurvey]) -> list[Library]:
    found: dict[str, Library] = {}

    def library(name: str, file: FileSurvey) -> Library:
        entry = found.setdefault(name, Library(_TITLES.get(name, name)))
        entry.files.add(file.path)
        return entry

    for file in files:
        for name, number in (+file.automatic).items():
            library(name, file).tally.automatic += number
        for (name, spelled), number in file.names.items():
            library(name, file).names[spelled] += number
        for finding, name in file.findings.items():
            if finding.severity != "note":
                library(name, file).tally.add(finding)
    return sorted(found.values(), key=lambda e: (e.is_remainder, -e.tally.total, e.title))


def tally_of(*files: FileSurvey) -> Tally:
    tally = Tally(sum(file.automatic.total() for file in files))
    for file in files:
        for finding in file.findings:
            tally.add(finding)
    return tally


def listings_of(files: Sequence[FileSurvey]) -> list[Listing]:
    """The files that concern CUDA, those with the most work first."""
    listings = [Listing(file, tally_of(file)) for file in files]
    listings = [e for e in listings if e.tally.total or e.file.findings or e.file.changed_lines]
    listings.sort(key=lambda e: (-e.tally.errors, -e.tally.warnings, e.file.path))
    for listing, positions in zip(listings, _within_budget(listings), strict=True):
        listing.lines = list(_lines(listing.file, positions))
    return listings


def _within_budget(listings: Sequence[Listing]) -> list[set[int]]:
    """The rows to show. A large project gives up the lines around its changes first, and then
    the changes of its last files. The lines with findings always stay."""
    files = [listing.file for listing in listings]
    if sum(len(file.rows) for file in files) <= MOST_ROWS:
        return [set(file.rows) for file in files]
    chosen = [_excerpt(file, None) for file in files]
    for context in (0, 1):
        wider = [_excerpt(file, context) for file in files]
        spare = MOST_ROWS - sum(map(len, chosen))
        for index, positions in enumerate(wider):
            if (extra := len(positions) - len(chosen[index])) <= spare:
                chosen[index], spare = positions, spare - extra
    return chosen


def _excerpt(file: FileSurvey, around_changes: int | None) -> set[int]:
    return near(file.rows, {finding.line for finding in file.findings}, CONTEXT, around_changes)


def _gap(file: FileSurvey, positions: range) -> Line:
    changes = sum(file.rows[position].changed for position in positions if position in file.rows)
    return Line(None, (), len(positions), changes)


def _lines(file: FileSurvey, positions: set[int]) -> Iterator[Line]:
    by_line: dict[int, list[Finding]] = {}
    for finding in in_reading_order(file.findings):
        by_line.setdefault(finding.line, []).append(finding)
    following = 0
    for position in sorted(positions):
        if position > following:
            yield _gap(file, range(following, position))
        row, following = file.rows[position], position + 1
        yield Line(row, by_line.pop(row.old_number, ()))
    if file.row_count > following:
        yield _gap(file, range(following, file.row_count))
    yield from (Line(None, findings) for findings in by_line.values())
