"""The bodies of a file's functions. Unlike the outline, this parses few of their heads."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.source.pieces import Block, Piece
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

_OPENS_A_TYPE = re.compile(r"\b(?:struct|class|union|enum|namespace)\b")


class Body(NamedTuple):
    head: Span
    span: Span  # With the braces, and a constructor's initialisers.
    braces: Span
    template: Piece | None  # The function or the outermost class, if it is a template.


@once_per_source
def bodies_of(source: Source) -> list[Body]:
    return list(_bodies(source, source.outline.file, None))


def body_at(source: Source, offset: int) -> Body | None:
    """The function around a place, which may be in its head."""
    bodies = bodies_of(source)
    index = bisect_right(bodies, offset, key=lambda body: body.head.start) - 1
    return bodies[index] if index >= 0 and offset < bodies[index].span.end else None


def _bodies(source: Source, block: Block, outer: Piece | None) -> Iterator[Body]:
    for piece in (piece for piece in block.pieces if piece.braces):
        start, braces = piece.span.start, piece.braces[-1]
        head = block.text.code[start : braces.start].rstrip()
        template = outer or (piece if "template" in head else None)
        if len(piece.braces) == 1 and _is_plain_head(head):
            yield Body(Span(start, braces.start), braces, braces, template)
        elif "(" in head and (function := source.outline.function_of(piece)):
            rest = Span(function.parameters.end, function.body.end)
            yield Body(Span(start, rest.start), rest, function.body, template)
        else:
            for inner in map(piece.inner, piece.braces):
                if inner.kind in ("namespace", "linkage", "class"):
                    yield from _bodies(source, inner, template if inner.kind == "class" else None)


def _is_plain_head(head: str) -> bool:
    """Not a constructor's with initialisers, a class's with an attribute, or a variable's."""
    if not head.removesuffix("const").rstrip().endswith(")") or ":" in head.replace("::", ""):
        return False
    lead = head.partition("(")[0].rpartition(">")[2]
    return ("=" not in lead or "operator" in lead) and not _OPENS_A_TYPE.search(lead)
