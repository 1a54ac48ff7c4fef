"""Leaving out the bodies of functions that have no bearing on a question, which is most of them."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from hipify_py.source.outline import Function
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source

# Callers depend on the body of such a function, for its type or its value.
_READ_BY_CALLERS = re.compile(r"\b(?:auto|constexpr|consteval)\b|CONSTEXPR")
_ON_THE_DEVICE = re.compile(r"__device__|__global__|\b[A-Z][A-Z_\d]+\b(?= )")


def bodies_without(source: Source, asked: Iterable[Span]) -> tuple[Span, ...]:
    """The statements of the functions in which nothing is asked."""
    wanted = Regions(asked)
    starts = [start for start, _ in wanted]

    def is_asked(body: Span) -> bool:
        return body.start in wanted or bisect_left(starts, body.start) < bisect_left(
            starts, body.end
        )

    functions = (f for f in source.outline.functions if not is_asked(f.body))
    return tuple(span for function in functions for span in _statements(source, function))


@once_per_source
def all_bodies(header: Source) -> tuple[Span, ...]:
    return bodies_without(header, ())


@once_per_source
def bodies_but_device_templates(header: Source) -> tuple[Span, ...]:
    """The includer may give those their types. A macro in the head may stand for `__device__`."""
    if "template" not in header.words:
        return all_bodies(header)
    heads = ((f, Span(f.span.start, f.name_start)) for f in header.outline.functions)
    return bodies_without(
        header, (f.body for f, h in heads if _ON_THE_DEVICE.search(header.code, *h))
    )


def _statements(source: Source, function: Function) -> Iterator[Span]:
    """Directives stay, and so does a body whose braces depend on them."""
    start, end = body = function.body
    if _READ_BY_CALLERS.search(source.code, function.span.start, function.name_start):
        return
    directives = source.directives
    inside = directives[bisect_left(directives, (start,)) : bisect_left(directives, (end,))]
    if inside and body.of(source.statements) != body.of(source.brackets.balanced):
        return
    at = start + 1
    for directive in inside:
        yield Span(at, max(at, source.line_start(directive.start) - 1))
        at = directive.end + 1
    yield Span(at, max(at, end - 1))
