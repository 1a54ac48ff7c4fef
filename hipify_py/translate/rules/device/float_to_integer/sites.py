"""The places where the text itself converts a value to a type that may be an integer."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from hipify_py.semantics.casts import INTEGER, casts_in
from hipify_py.semantics.cuda_types import SIXTEEN_BIT, VECTORS
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before, trimmed
from hipify_py.translate.rules.device.float_to_integer.hints import Names

_INITIALISED = regex(rf"\b({INTEGER.pattern})\s*(?:const\s+)?\w+\s*(=)(?!=)([^;{{}}]+)")
_CONVERTED = regex(r"hipify::|__\w+2u?(?:int|ll)|__\w+_as_|sizeof")
_NO_INTEGERS = frozenset({"float", "double", "bool", "void", "dim3", *VECTORS, *SIXTEEN_BIT})
# A number that every integer holds.
_HARMLESS = regex(r"\s*(?:-?\d\w*(?<![eE])|\d{0,2}\.\d*[fF]?|true|false|nullptr)\s*")


class Site(NamedTuple):
    whole: Span
    target: Span
    operand: Span
    is_implicit: bool = False


def casts_to_integers(names: Names, source: Source, region: Span) -> list[Site]:
    return [
        Site(*cast)
        for cast in casts_in(source, region, names.declared_types, _NO_INTEGERS)
        if names.may_be_integer(cast.target.of(source.code))
        and not _HARMLESS.fullmatch(source.code, *cast.operand)
    ]


def initialisers(source: Source, region: Span, has_float: Callable[[str], bool]) -> Iterator[Site]:
    """libclang finds these by itself where it knows the types. Here the text hints at a float."""
    for match in _INITIALISED.finditer(source.code, *region):
        is_code = has_float(match[3]) and not source.directive_at(match.start())
        found = is_code and index_of(source).at(token_before(source, match.start(2)))
        if found and (value := found.value) and not found.indirection:
            code = value.of(source.code)
            if has_float(code) and not _CONVERTED.search(code) and "#" not in code:
                yield Site(value, trimmed(source.code, Span(*match.span(1))), value, True)
