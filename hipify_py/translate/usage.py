"""The places where a file uses CUDA, and what its translation made of each."""

from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.cuda_names import table_uses
from hipify_py.semantics.includes import header_row
from hipify_py.semantics.launches import find_launches
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.translate.engine import Outcome
from hipify_py.translate.ptx.statement import KEYWORDS, read_statement
from hipify_py.translate.rewriting.edits import Edit
from hipify_py.translate.rewriting.header_names import new_spelling

LAUNCHES = "launches"
PTX = "ptx"
_LEADING_NAME = regex(r"[A-Za-z_]\w*(?:::\w+)*")


class Use(NamedTuple):
    span: Span
    library: str  # A table's library, or `LAUNCHES` or `PTX`.
    name: str
    becomes: str | None = None  # None if it stays as it is.
    is_portable: bool = True  # False if it stays, and ROCm lacks it.


def find_uses(context: Context, outcome: Outcome) -> list[Use]:
    """In order. `context` is one on which no rule has run, for the source of `outcome`."""
    edits = [result for result in outcome.results if isinstance(result, Edit)]
    replaced = Regions(span for edit in edits for span in edit.dropped())
    uses = [*_names(context, edits, replaced), *_includes(context), *_launches(context, replaced)]
    return sorted([*uses, *_statements(context, edits)], key=lambda use: use.span)


def _names(context: Context, edits: list[Edit], replaced: Regions) -> Iterator[Use]:
    starting = {edit.start: edit for edit in edits if edit.end > edit.start and edit.parts}
    for word, row in table_uses(context):
        span = Span(word.start, word.end)
        if word.start in replaced:
            first = starting[word.start].parts[0] if word.start in starting else ""
            written = _LEADING_NAME.match(first) if isinstance(first, str) else None
            becomes = written[0] if written else row.target.to or "(rewritten)"
            yield Use(span, row.library, word.name, None if becomes == word.name else becomes)
        else:
            yield Use(span, row.library, word.name, is_portable=not row.target.unsupported)


def _includes(context: Context) -> Iterator[Use]:
    for include in context.source.includes:
        span = Span(include.directive.start, include.span.end)
        if context.is_open(span.start) and (row := header_row(context, context.source, include)):
            header = (new_spelling(context, include) or "")[1:-1]
            becomes = header if header not in ("", include.header) else None
            yield Use(span, row.library, include.header, becomes, not row.target.unsupported)


def _launches(context: Context, replaced: Regions) -> Iterator[Use]:
    for launch in find_launches(context.source):
        if context.is_open(launch.opening.start):
            is_macro = context.options.launch == "ggl" and launch.opening.start in replaced
            yield Use(
                launch.opening, LAUNCHES, "<<<>>>", "hipLaunchKernelGGL" if is_macro else None
            )


def _statements(context: Context, edits: list[Edit]) -> Iterator[Use]:
    keywords = context.find(KEYWORDS)
    touched = Regions(Span(edit.start, edit.end + 1) for edit in edits if keywords)
    for keyword in keywords:
        if statement := read_statement(context.source, keyword):
            lowered = keyword.start in touched
            yield Use(statement.span, PTX, "asm", "C++" if lowered else None, lowered)
