"""What a rule is given and what it yields."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.findings import Severity
from hipify_py.mapping import Tables, Target
from hipify_py.options import Options
from hipify_py.semantics.context import Context, Surroundings
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit


class Report(NamedTuple):
    """A finding at an offset. The message gives the reason, then the next step."""

    offset: int
    severity: Severity
    code: str
    message: str


class Need(NamedTuple):
    """The code at `offset` needs a ROCm header, or with `support` one of ours."""

    offset: int
    header: str
    support: bool = False
    library: str = ""  # If set, the header may go beside the file's include of that library.
    included: bool = True  # False for a support header that only has to exist.
    behind_line: bool = False  # The header goes behind the include that starts at `offset`.


class Excuse(NamedTuple):
    """AMD never compiles `span`, so the errors in it become notes, whichever rule gives them."""

    span: Span
    reason: str = "AMD compiles another branch here."
    warnings_too: bool = False
    spared: frozenset[str] = frozenset()  # Codes that stay errors.
    silently: bool = False  # They are dropped, since one note stands for them all.


Result = Edit | Report | Need | Excuse


class Translator(NamedTuple):
    """The engine, for text that stands within the file under translation."""

    tables: Tables
    options: Options
    surroundings: Surroundings
    # Gives the output, its reports, and the support headers that it includes.
    translate: Callable[[Source], tuple[str, Sequence[Report], Collection[str]]]

    def context(self, source: Source) -> Context:
        return Context(source, self.tables, self.options, self.surroundings)


class Unit(Context):
    """One file on its way through the phases. Only the engine changes it, between two phases."""

    earlier: tuple[Result, ...] = ()  # What the phases before the running one yielded.

    # A header of the project, after the same phases as this file. It knows nothing of its includer.
    header_so_far: "Callable[[Source], Unit]"

    translator: Translator

    # False if the output is only compared with a mirror, for which no support header counts.
    wants_includes = True

    def end_phase(self, results: Sequence[Result]) -> None:
        if dropped := [s for edit in results if isinstance(edit, Edit) for s in edit.dropped()]:
            self._closed = Regions(self._closed, dropped)
        self.earlier += tuple(results)

    def reports(self) -> list[Report]:
        """Those of the earlier phases, with the excuses applied."""
        reports = [result for result in self.earlier if isinstance(result, Report)]
        spans: dict[Excuse, list[Span]] = {}
        for result in self.earlier if reports else ():
            if isinstance(result, Excuse):
                spans.setdefault(result._replace(span=Span(0, 0)), []).append(result.span)
        for excuse, regions in ((excuse, Regions(each)) for excuse, each in spans.items()):
            excused = (_excused(r, excuse) if r.offset in regions else r for r in reports)
            reports = list(filter(None, excused))
        return reports


def _excused(report: Report, excuse: Excuse) -> Report | None:
    applies = report.severity == "error" or (report.severity == "warning" and excuse.warnings_too)
    if not applies or report.code in excuse.spared:
        return report
    if excuse.silently:
        return None
    return report._replace(severity="note", message=f"{excuse.reason} {report.message}")


Rule = Callable[[Unit], Iterable[Result]]


def consequences(target: Target, subject: str, offset: int, library: str) -> Iterator[Result]:
    """The headers that a table entry needs and the finding that it gives."""
    if target.include:
        yield Need(offset, target.include, False, library)
    if target.support:
        yield Need(offset, target.support, True, library)
    if remark := target.remark:
        lead = f"{subject} cannot be translated." if target.unsupported else f"{subject}:"
        yield Report(offset, remark.severity, remark.code, f"{lead} {remark.text.strip()}")
