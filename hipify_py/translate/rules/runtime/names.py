"""Names and calls that the tables know."""

from collections.abc import Iterator
from heapq import merge
from operator import itemgetter

from hipify_py.mapping import Row
from hipify_py.semantics.cuda_names import (
    cuda_names_in_hip_branches,
    table_uses,
)
from hipify_py.semantics.declared import might_declare
from hipify_py.semantics.pytorch import is_left_to_pytorch
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Result, Unit, consequences
from hipify_py.translate.rewriting.calls import fitting_form, rewrite_call
from hipify_py.translate.rewriting.edits import Edit, replace


def translate_names(unit: Unit) -> Iterator[Result]:
    dropped: list[Span] = []  # By rewritten calls that are still open, the next one last.
    for word, row in merge(table_uses(unit), _left_to_pytorch(unit), key=itemgetter(0)):
        while dropped and dropped[-1].end <= word.start:
            dropped.pop()
        if dropped and dropped[-1].start <= word.start:
            continue
        for result in _translate(unit, word, row):
            if row.calls and isinstance(result, Edit) and result.start == word.start:
                dropped += reversed(result.dropped())
            yield result


def _left_to_pytorch(unit: Unit) -> Iterator[tuple[Word, Row]]:
    for word in cuda_names_in_hip_branches(unit):
        if is_left_to_pytorch(unit, word.start) and (row := unit.tables.row(word.name)):
            yield word, row


def _translate(unit: Unit, word: Word, row: Row) -> Iterator[Result]:
    source, target = unit.source, row.target
    if row.calls:
        call = source.brackets.call_after(word.end)
        form = fitting_form(unit, row, call) if call and not _is_prototype(source, word) else None
        if call and form:
            if form.target.to is not None:
                yield from rewrite_call(source, Span(word.start, word.end), call, form)
            yield from consequences(form.target, word.name, word.start, row.library)
            return
        if target.to is None and not target.unsupported:
            yield _no_form_fits(word, row)
            return
    if target.to is not None and target.to != word.name:
        yield replace(word, target.to)
    if target.include or target.support or target.remark:
        yield from consequences(target, word.name, word.start, row.library)


def _is_prototype(source: Source, word: Word) -> bool:
    if source.directive_at(word.start) or not might_declare(source, word):
        return False
    function = source.outline.function_at(word.start)
    return not function or function.name_start == word.start


def _no_form_fits(word: Word, row: Row) -> Report:
    form = next((form for form in reversed(row.calls) if form.target.to), row.calls[-1])
    becomes = f", which becomes {form.target.to.replace('$', '')}" if form.target.to else ""
    return Report(
        word.start,
        "error",
        "call-not-rewritten",
        f"{word.name} takes other arguments in HIP, and this use cannot be rewritten. Call it "
        f"directly, with plain variables or constants: {word.name}({', '.join(form.params)})"
        f"{becomes}.",
    )
