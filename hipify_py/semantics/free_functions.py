"""Declarations of operators and functions outside classes."""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.index import Declaration, Test, index_of
from hipify_py.semantics.plain_types import Declared, plainly
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, trimmed

_SYMBOL = regex(r"(?:[-+*/%^|&<>=!]|<<|>>)=?|\+\+|--|~")
# A macro without a semicolon may stand above a declaration, and is no part of it.
_MACRO_LINE = regex(
    r"[A-Z_][A-Z\d_]*(?:\((?:[^()]|\([^()]*\))*\)[ \t\r]*\n|[ \t\r]*\n[ \t\r]*\n)\s*"
)


class FreeFunction(NamedTuple):
    name: str  # For an operator, only its symbol.
    offset: int
    head: Span  # From after any template parameters to the name.
    parameter_spans: list[Span]
    parameters: list[Declared | None]
    body: Span | None
    end: int
    is_template: bool


def free_functions(
    source: Source, names: Collection[str], headers: Sequence[Source] = (), *tests: Test
) -> Iterator[FreeFunction]:
    """`operator` among the names stands for all that vectors and halves have in HIP."""
    for found in index_of(source).find(names, *tests):
        symbol = found.name.removeprefix("operator")
        if (
            found.kind == "function"
            and found.type
            and (found.name in names or _SYMBOL.fullmatch(symbol))
            and _is_outside_classes(found, (source, *headers))
            and (function := _read(source, found, found.name if found.name in names else symbol))
        ):
            yield function


def _read(source: Source, found: Declaration, name: str) -> FreeFunction | None:
    assert found.parameters
    code, body = source.statements, found.body
    piece = source.outline.piece_at(found.offset)
    if not piece or piece.block.kind == "linkage" or '"' in code[piece.span.start : found.offset]:
        return None  # It has C's linkage.
    if token_after(source, found.parameters.end).name == "=":
        return None
    head = trimmed(code, found.head)
    while above := _MACRO_LINE.match(code, *head):
        head = Span(above.end(), head.end)
    spans = source.brackets.split(
        Span(found.parameters.start + 1, found.parameters.end - 1), "declarations"
    )
    plain = {
        each.span.start: plainly(each)
        for each in index_of(source).parameters(found)
        if not each.value
    }
    return FreeFunction(
        name,
        found.offset,
        head,
        spans,
        [plain.get(span.start) for span in spans],
        Span(body.start + 1, body.end - 1) if body else None,
        found.span.end,
        found.is_template,
    )


def _is_outside_classes(found: Declaration, files: Sequence[Source]) -> bool:
    owner = found.qualifier.rpartition("::")[2]
    return found.reach in ("file", "namespace") and (
        not owner
        or any(
            each.kind in ("namespace", "namespace alias", "using namespace")
            for file in files
            for each in index_of(file).named(owner)
        )
    )
