"""One source in, its HIP text and findings out. No I/O happens here."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, capped_in_file, in_reading_order
from hipify_py.mapping import Tables
from hipify_py.options import Options
from hipify_py.semantics.context import Surroundings
from hipify_py.source.limits import check_nesting
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Need, Report, Result, Translator, Unit
from hipify_py.translate.phases import PHASES, Phase
from hipify_py.translate.rewriting.edits import Edit, Rewrite


@dataclass(frozen=True)
class Outcome:
    text: str
    findings: list[Finding]  # Capped.
    support_headers: frozenset[str]  # Those that the output includes directly.
    rewrite: Rewrite
    results: Sequence[Result]  # All that the rules yielded.
    reports: Sequence[Report]  # One for each finding, even those that the cap leaves out.


def translate_source(
    source: Source,
    tables: Tables,
    options: Options,
    surroundings: Surroundings,
    phases: Sequence[Phase] = PHASES,
    wants_includes: bool = True,
) -> Outcome:
    unit = Unit(source, tables, options, surroundings)
    unit.wants_includes = wants_includes
    edits: list[Edit] = []
    if not source.markers.skips_file:
        check_nesting(source)
        for results in _run_all(unit, tuple(phases)):
            # Of two insertions at one place the later phase's comes first, so that an `#include`
            # starts its line.
            edits[:0] = (result for result in results if isinstance(result, Edit))
    rewrite = Rewrite(source, edits)
    reports = unit.reports()
    message = "This is nested too deeply, or too oddly, to rewrite. Translate it by hand."
    reports += (Report(edit.start, "error", "not-rewritten", message) for edit in rewrite.rejected)
    support = frozenset(r.header for r in unit.earlier if isinstance(r, Need) and r.support)
    reports = _heard(source, reports)
    findings = capped_in_file(reports, partial(_finding, source))
    return Outcome(rewrite.text(), findings, support, rewrite, unit.earlier, reports)


def translator(tables: Tables, options: Options, surroundings: Surroundings) -> Translator:
    def translate(source: Source) -> tuple[str, Sequence[Report], frozenset[str]]:
        outcome = translate_source(source, tables, options, surroundings)
        return outcome.text, outcome.reports, outcome.support_headers

    return Translator(tables, options, surroundings, translate)


def _run_all(unit: Unit, phases: tuple[Phase, ...]) -> Iterator[list[Result]]:
    settings = unit.tables, unit.options, unit.surroundings

    def header_so_far(header: Source) -> Unit:
        return _after(header, phases[:done], *settings)

    unit.header_so_far = header_so_far
    unit.translator = translator(*settings)
    for done in range(len(phases)):
        results = _run(phases[done], unit)
        unit.end_phase(results)
        yield results


@once_per_source
def _after(
    header: Source,
    phases: tuple[Phase, ...],
    tables: Tables,
    options: Options,
    surroundings: Surroundings,
) -> Unit:
    unit = Unit(header, tables, options, surroundings)
    with suppress(HipifyError):  # A header that is refused is reported when its own turn comes.
        check_nesting(header)
        if not header.markers.skips_file:
            list(_run_all(unit, phases))
    return unit


def _run(phase: Phase, unit: Unit) -> list[Result]:
    """Where two rules edit one place, their names decide the order, and not their position."""
    yielded = {rule.__name__: list(rule(unit)) for rule in phase.rules}
    return [result for name in sorted(yielded) for result in yielded[name]]


def locate(source: Source, reports: Iterable[Report]) -> list[Finding]:
    """Give reports their lines and functions, and leave out those that a marker silences."""
    return in_reading_order(_finding(source, report) for report in _heard(source, reports))


def _heard(source: Source, reports: Iterable[Report]) -> list[Report]:
    """Those that no marker silences, each once and in the order of the text."""
    markers, ordered = source.markers, sorted(dict.fromkeys(reports))
    if not markers.has("ignore"):
        return ordered
    return [r for r in ordered if not markers.silences(r.code, source.position(r.offset)[0])]


def _finding(source: Source, report: Report) -> Finding:
    line, column = source.position(report.offset)
    function = source.outline.function_at(report.offset)
    return Finding(
        code=report.code,
        severity=report.severity,
        path=source.path,
        line=line,
        column=column,
        message=report.message,
        symbol=function.name if function else None,
    )
