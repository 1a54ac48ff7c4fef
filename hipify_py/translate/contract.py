"""What a rule is given and what it yields."""

from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, NamedTuple

from hipify_py.findings import Severity
from hipify_py.mapping import Tables, Target
from hipify_py.options import Options
from hipify_py.semantics.context import Context, Surroundings
from hipify_py.source.span import Regions
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit

if TYPE_CHECKING:
    pass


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


Result = Edit | Report | Need


class Unit(Context):
    """One file on its way through the rules."""

    def __init__(
        self, source: Source, tables: Tables, options: Options, surroundings: Surroundings
    ) -> None:
        super().__init__(source, tables, options, surroundings)
        self.results: list[Result] = []  # What the rules before the running one yielded.

    def accept(self, results: Iterable[Result]) -> None:
        new = list(results)  # The rule runs here, and may still revise `self.results`.
        if not new:
            return
        self.results += new
        if dropped := [span for edit in new if isinstance(edit, Edit) for span in edit.dropped()]:
            self._closed = Regions(self._closed, dropped)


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


def excused(result: Result) -> Result:
    assert isinstance(result, Report)
    return result._replace(
        severity="note", message=f"AMD compiles another branch here. {result.message}"
    )
