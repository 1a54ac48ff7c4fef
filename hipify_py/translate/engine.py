"""One source in, its HIP text and findings out. No I/O happens here."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from hipify_py.findings import Finding, in_reading_order
from hipify_py.mapping import Tables
from hipify_py.options import Options
from hipify_py.semantics.context import Surroundings
from hipify_py.source.limits import check_nesting
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.phases import RULES
from hipify_py.translate.rewriting.edits import Edit, Rewrite


@dataclass(frozen=True)
class Outcome:
    text: str
    findings: list[Finding]
    support_headers: frozenset[str]  # Those that the output includes directly.
    rewrite: Rewrite
    results: Sequence[Result]  # All that the rules yielded.


def translate_source(
    source: Source, tables: Tables, options: Options, surroundings: Surroundings
) -> Outcome:
    unit = Unit(source, tables, options, surroundings)
    if not source.markers.skips_file:
        check_nesting(source)
        for rule in RULES:
            unit.accept(rule(unit))
    rewrite = Rewrite(source, (result for result in unit.results if isinstance(result, Edit)))
    reports = [result for result in unit.results if isinstance(result, Report)]
    message = "This is nested too deeply, or too oddly, to rewrite. Translate it by hand."
    reports += (Report(edit.start, "error", "not-rewritten", message) for edit in rewrite.rejected)
    support = frozenset(r.header for r in unit.results if isinstance(r, Need) and r.support)
    return Outcome(rewrite.text(), locate(source, reports), support, rewrite, unit.results)


def locate(source: Source, reports: Iterable[Report]) -> list[Finding]:
    """Give reports their lines and functions, and leave out those that a marker silences."""
    findings = []
    for offset, severity, code, message in reports:
        line, column = source.position(offset)
        if not source.markers.silences(code, line):
            function = source.outline.function_at(offset)
            findings.append(
                Finding(
                    code=code,
                    severity=severity,
                    path=source.path,
                    line=line,
                    column=column,
                    message=message,
                    symbol=function.name if function else None,
                )
            )
    return in_reading_order(findings)
