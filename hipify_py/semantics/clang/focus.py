"""Leaving out the bodies of functions that have no bearing on a question, which is most of them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from hipify_py.source.bodies import Body, bodies_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source

# Callers depend on the body of such a function, for its type or its value.
_READ_BY_CALLERS = regex(r"auto\b|constexpr|consteval|CONSTEXPR")


def bodies_without(source: Source, asked: Iterable[Span]) -> tuple[Span, ...]:
    """The statements of the functions in which nothing is asked."""
    wanted = Regions(asked)
    starts = [start for start, _ in wanted]
    idle = (
        body
        for body in bodies_of(source)
        if body.braces.start not in wanted
        and bisect_left(starts, body.braces.start) == bisect_left(starts, body.braces.end)
    )
    return tuple(span for body in idle for span in _statements(source, body))


@once_per_source
def all_bodies(header: Source) -> tuple[Span, ...]:
    return bodies_without(header, ())


def users_of_templates(
    files: Sequence[Source], asked: Mapping[str, Sequence[Span]]
) -> dict[str, list[Span]]:
    """For each file, the bodies that give their types to the templates that are asked about."""
    users: dict[str, set[Span]] = {file.path: set() for file in files}
    holding = ((file, body) for file in files for body in _holding(file, asked.get(file.path, ())))
    new = {name for file, body in holding for name in _template_names(file, body)}
    names: set[str] = set()
    while new:
        names |= new
        uses = [(file, _use_of(file, name)) for file in files for name in new & file.words]
        for file, use in uses:
            users[file.path] |= use.bodies
        new = set().union(*(use.templates for _, use in uses)) - names
    return {path: sorted(spans) for path, spans in users.items()}


class _Use(NamedTuple):
    bodies: frozenset[Span]
    templates: frozenset[str]  # The names of those that are templates themselves.


@once_per_source
def _use_of(source: Source, name: str) -> _Use:
    bodies = set(_holding(source, [Span(*word[:2]) for word in source.find((name,))]))
    templates = (name for body in bodies for name in _template_names(source, body))
    return _Use(frozenset(body.braces for body in bodies), frozenset(templates))


def _holding(source: Source, spans: Sequence[Span]) -> Iterator[Body]:
    bodies = bodies_of(source) if spans else []
    for span in spans:
        index = bisect_right(bodies, span.start, key=lambda body: body.span.start) - 1
        if index >= 0 and bodies[index].span.holds(span.start):
            yield bodies[index]


@once_per_source
def _template_names(source: Source, body: Body) -> list[str]:
    """The names by which other code makes an instance of this body; none if it is no template's."""
    if not (piece := body.template):
        return []
    function = source.outline.function_of(piece)
    name = function.name if function else piece.inner(piece.braces[0]).name
    return name.removeprefix(piece.block.owner).split("::")


def _statements(source: Source, body: Body) -> Iterator[Span]:
    """Directives stay, and so does a body whose braces depend on them."""
    start, end = braces = body.braces
    if _READ_BY_CALLERS.search(source.code, *body.head) or source.code[end - 1 : end] != "}":
        return
    directives = source.directives
    inside = directives[bisect_left(directives, (start,)) : bisect_left(directives, (end,))]
    if inside and braces.of(source.statements) != braces.of(source.brackets.balanced):
        return
    at = start + 1
    for directive in inside:
        yield Span(at, max(at, source.line_start(directive.start) - 1))
        at = directive.end + 1
    yield Span(at, max(at, end - 1))
