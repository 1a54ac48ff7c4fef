"""The places where a file uses CUDA, and what its translation made of each."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.launches import find_launches
from hipify_py.source.span import Regions, Span
from hipify_py.translate.contract import Unit
from hipify_py.translate.engine import Outcome
from hipify_py.translate.ptx.statement import KEYWORDS, read_statement
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rules.language.includes import header_row, new_spelling
from hipify_py.translate.rules.runtime.names import table_uses

LAUNCHES = "launches"
PTX = "ptx"
_LEADING_NAME = re.compile(r"[A-Za-z_]\w*(?:::\w+)*")


class Use(NamedTuple):
    span: Span
    library: str  # A table's library, or `LAUNCHES` or `PTX`.
    name: str
    becomes: str | None = None  # None if it stays as it is.
    is_portable: bool = True  # False if it stays, and ROCm lacks it.


def find_uses(unit: Unit, outcome: Outcome) -> list[Use]:
    """In order. `unit` is one on which no rule has run, for the source of `outcome`."""
    edits = [result for result in outcome.results if isinstance(result, Edit)]
    replaced = Regions(span for edit in edits for span in edit.dropped())
    uses = [*_names(unit, edits, replaced), *_includes(unit), *_launches(unit, replaced)]
    return sorted([*uses, *_statements(unit, edits)], key=lambda use: use.span)


def _names(unit: Unit, edits: list[Edit], replaced: Regions) -> Iterator[Use]:
    starting = {edit.start: edit for edit in edits if edit.end > edit.start and edit.parts}
    for word, row in table_uses(unit):
        span = Span(word.start, word.end)
        if word.start in replaced:
            first = starting[word.start].parts[0] if word.start in starting else ""
            written = _LEADING_NAME.match(first) if isinstance(first, str) else None
            becomes = written[0] if written else row.target.to or "(rewritten)"
            yield Use(span, row.library, word.name, None if becomes == word.name else becomes)
        else:
            yield Use(span, row.library, word.name, is_portable=not row.target.unsupported)


def _includes(unit: Unit) -> Iterator[Use]:
    for include in unit.source.includes:
        span = Span(include.directive.start, include.span.end)
        if unit.is_open(span.start) and (row := header_row(unit, unit.source, include)):
            header = (new_spelling(unit, include) or "")[1:-1]
            becomes = header if header not in ("", include.header) else None
            yield Use(span, row.library, include.header, becomes, not row.target.unsupported)


def _launches(unit: Unit, replaced: Regions) -> Iterator[Use]:
    for launch in find_launches(unit.source):
        if unit.is_open(launch.opening.start):
            is_macro = unit.options.launch == "ggl" and launch.opening.start in replaced
            yield Use(
                launch.opening, LAUNCHES, "<<<>>>", "hipLaunchKernelGGL" if is_macro else None
            )


def _statements(unit: Unit, edits: list[Edit]) -> Iterator[Use]:
    keywords = unit.find(KEYWORDS)
    touched = Regions(Span(edit.start, edit.end + 1) for edit in edits if keywords)
    for keyword in keywords:
        if statement := read_statement(unit.source, keyword):
            lowered = keyword.start in touched
            yield Use(statement.span, PTX, "asm", "C++" if lowered else None, lowered)
