"""The parts of a file that a GPU may run, and the macros that are used there."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.left_out import left_out
from hipify_py.source.bodies import body_at
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word, words_in
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before

_KEYWORDS = frozenset({"__device__", "__global__"})
# As in C10_HOST_DEVICE, whose header is out of sight.
_LOOKS_LIKE_A_KEYWORD = regex(r"(?:[A-Z\d]+_)+(?:HOST_?)?DEVICE(?:_INLINE|_FUNC\w*)?")


class DeviceRegions(NamedTuple):
    # Each with its head, and its body alone. Lambdas count, and so do macros that define one.
    functions: list[tuple[Span, Span]]
    macros: list[tuple[Source, Macro]]  # From the file and from its headers.

    @property
    def bodies(self) -> list[Span]:
        return [body for _, body in self.functions]

    def with_own_macros(self, source: Source) -> list[Span]:
        own = (macro.body for file, macro in self.macros if file is source)
        return [Span(*bounds) for bounds in Regions(self.bodies, own)]


@lru_cache(maxsize=4)  # Several rules ask, one after another.
def device_regions(context: Context) -> DeviceRegions:
    source = context.source
    found = filter(None, (_function_with(source, word) for word in source.find(_keywords(context))))
    functions: list[tuple[Span, Span]] = []
    for whole, body in found:
        if not functions or body.start >= functions[-1][1].end:
            functions.append((whole, body))
    if context.is_in_copy and (build := left_out(context)):  # Thousands, in CuTe.
        functions = [(whole, body) for whole, body in functions if not build.empties(body)]
    words = set(words_in(" ".join([body.of(source.code) for _, body in functions])))
    macros: list[tuple[Source, Macro]] = []
    pending = set(words)
    while pending:
        used = [
            (file, macro)
            for file in (source, *context.all_headers)
            for name in sorted(file.macros_by_name.keys() & pending)
            for macro in file.macros_by_name[name]
        ]
        macros += used
        pending = set(words_in(" ".join([macro.code for _, macro in used]))) - words
        words |= pending
    return DeviceRegions(functions, macros)


def _keywords(context: Context) -> set[str]:
    """`__device__` and `__global__`, and the macros that stand for them."""
    source = context.source
    files = (source, *context.all_headers)
    keywords, new = set(_KEYWORDS), _KEYWORDS
    while new:
        new = frozenset(name for file in files for name in _macros_with(file, new)) - keywords
        keywords |= new
    if "DEVICE" in source.code:
        suspects = (word for word in source.words if "DEVICE" in word)
        keywords.update(filter(_LOOKS_LIKE_A_KEYWORD.fullmatch, suspects))
    return keywords


@once_per_source
def _macros_with(source: Source, words: frozenset[str]) -> list[str]:
    macros = (source.macro_at(word.start) for word in source.find(words))
    return [macro.name for macro in macros if macro and "{" not in macro.code]


def _function_with(source: Source, keyword: Word) -> tuple[Span, Span] | None:
    """A lambda's head is taken to start with its function, whose variables it sees."""
    if source.directive_at(keyword.start):
        macro = source.macro_at(keyword.start)
        return (macro.body, macro.body) if macro and "{" in macro.code else None
    body = body_at(source, keyword.start)
    if body and body.head.holds(keyword.start):
        return Span(body.head.start, body.span.end), body.span
    is_in_lambda = token_before(source, keyword.start).name in ("]", ")", "__host__")
    if not is_in_lambda or not (braces := next(_braces_ahead(source, keyword.end), None)):
        return None
    return Span(body.head.start if body else keyword.start, braces.end), braces


def _braces_ahead(source: Source, offset: int) -> Iterator[Span]:
    """The body of the lambda whose head holds this place."""
    while (token := token_after(source, offset)).name not in ("", ";", ",", ")", "}", "="):
        close = source.brackets.partner(token.start) if token.name in ("(", "{") else None
        if close and token.name == "{":
            yield Span(token.start, close + 1)
        offset = close + 1 if close else token.end
