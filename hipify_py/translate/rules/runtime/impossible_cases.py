"""Labels of a `switch` whose values ROCm lacks, or gives one name."""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_names import translated_name
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_CASE = regex(r"case\s+(\w+)\s*:(?!:)")


def disable_impossible_cases(unit: Unit) -> Iterator[Result]:
    """A label for a value that ROCm lacks never matches, and a repeated one does not compile.
    Commenting out the label alone leaves every other path through the switch as it was."""
    source = unit.source
    for word in unit.find({"switch"}):
        subject = source.brackets.call_after(word.end)
        opening = subject and re.compile(r"\s*\{").match(source.code, subject.close + 1)
        end = opening and source.brackets.partner(opening.end() - 1)
        if opening and end:
            yield from _check_labels(unit, list(_own_labels(source, opening.end(), end)))


def _own_labels(source: Source, start: int, end: int) -> Iterator[re.Match[str]]:
    while match := re.compile(r"\{|\bcase\b").search(source.code, start, end):
        start = match.end()
        if match[0] == "{":
            start = max(start, source.brackets.partner(match.start()) or start)
        elif label := _CASE.match(source.code, match.start()):
            yield label


def _check_labels(unit: Unit, labels: list[re.Match[str]]) -> Iterator[Result]:
    source = unit.source
    first_for: dict[str, re.Match[str]] = {}
    for index, label in enumerate(labels):
        name, span = label[1], Span(*label.span())
        row = unit.tables.row(name)
        if not row or not unit.is_open(span.start) or "/" in span.of(source.text):
            continue
        first = first_for.setdefault(translated_name(unit.tables, name), label)
        if row.target.unsupported:
            message = f"{name} has no counterpart in ROCm, so this label is commented out."
            yield Report(
                span.start, "warning", "case-removed", f"{message} Check the other labels."
            )
        elif first[1] != name:
            previous = labels[index - 1]
            shares_code = first is previous and not source.code[first.end() : span.start].strip()
            message = (
                f"{name} and {first[1]} are both {row.target.to} in HIP, so this label is "
                "commented out. Check that the first one's code suits both."
            )
            yield Report(span.start, "note" if shares_code else "warning", "case-removed", message)
        else:
            continue
        yield replace(span, f"/* {span.of(source.text)} */".replace("\r", ""))
