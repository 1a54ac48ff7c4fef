"""Names and calls that the tables know."""

import re
from collections.abc import Iterator

from hipify_py.mapping import Row
from hipify_py.semantics.declared import might_declare
from hipify_py.semantics.ownership import Ownership
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit, consequences
from hipify_py.translate.rewriting.calls import fitting_form, rewrite_call
from hipify_py.translate.rewriting.edits import Edit, replace

_NEXT_SEGMENT = re.compile(r"\s*::\s*([A-Za-z_]\w*)")
_MOST_SEGMENTS = 8
_CONDITIONALS = frozenset({"if", "ifdef", "ifndef", "elif", "elifdef", "elifndef"})
_PROSE_DIRECTIVES = frozenset({"include", "include_next", "error", "warning", "pragma", "line"})


def translate_names(unit: Unit) -> Iterator[Result]:
    dropped: list[Span] = []  # By rewritten calls that are still open, the next one last.
    for word, row in table_uses(unit):
        while dropped and dropped[-1].end <= word.start:
            dropped.pop()
        if dropped and dropped[-1].start <= word.start:
            continue
        for result in _translate(unit, word, row):
            if row.calls and isinstance(result, Edit) and result.start == word.start:
                dropped += reversed(result.dropped())
            yield result


def table_uses(unit: Unit) -> Iterator[tuple[Word, Row]]:
    """Each open use of a CUDA name with its row, leaving out the user's own names."""
    source, tables = unit.source, unit.tables
    roots = source.words & tables.qualified_roots
    words = unit.find(unit.table_names | roots)
    ownership = Ownership(unit) if words else None
    covered = 0
    for first in words:
        word = _longest_name(unit, first) if first.name in roots else first
        row = tables.row(word.name)
        if not row or not ownership or word.start < covered or not _is_code(unit, word, row):
            continue
        if row.namespace or "::" in word.name:
            wanted = _is_outermost(source, word) and (
                "::" in word.name or _is_namespace(source, word)
            )
        else:
            wanted = not ownership.is_users(word)
        if wanted:
            covered = word.end
            yield word, row


def _longest_name(unit: Unit, word: Word) -> Word:
    longest = current = word
    for _ in range(_MOST_SEGMENTS):
        segment = _NEXT_SEGMENT.match(unit.source.code, current.end)
        if not segment:
            break
        current = Word(word.start, segment.end(), f"{current.name}::{segment[1]}")
        if current.name in unit.tables.names:
            longest = current
    return longest


def _is_code(unit: Unit, word: Word, row: Row) -> bool:
    source = unit.source
    directive = source.directive_at(word.start)
    if not directive:
        return True
    if directive.keyword in _CONDITIONALS:
        # Conditions have a rule of their own, and a name that HIP lacks rightly tests as undefined.
        return not (
            word.name in unit.tables.conditions
            or row.target.unsupported
            or source.code[word.start - 1] in '<"/'
        )
    pasted = "##" in (token_before(source, word.start).name, token_after(source, word.end).name)
    return directive.keyword not in _PROSE_DIRECTIVES and not pasted


def _is_outermost(source: Source, word: Word) -> bool:
    before = token_before(source, word.start)
    if before.name != "::":
        return before.name != "."
    return not re.fullmatch(r"[\w>]", source.code[max(before.start - 1, 0)])


def _is_namespace(source: Source, word: Word) -> bool:
    before = token_before(source, word.start)
    if before.name == "::":
        before = token_before(source, before.start)
    if token_after(source, word.end).name == "::":
        return True
    if before.name == "=":
        alias = token_before(source, before.start)
        before = token_before(source, alias.start)
        return before.name == "namespace"
    return before.name == "namespace" and token_after(source, word.end).name != "="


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
