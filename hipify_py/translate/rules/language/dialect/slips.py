"""Slips that nvcc only warns of in device code, and that the declarations alone give away."""

from collections.abc import Iterator

from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Report, Unit

_AGAINST_ZERO = regex(r"[<>]=?\s*0\s*[)&|;?]")
_POINTER = regex(r"\*\s*(?:(?:const|__restrict__)\s+)*(\w+)\s*[,)=;]")
_BARE_RETURN = regex(r"return\s*;")
_GIVES_A_VALUE = regex(
    r"\b(?:bool|char|short|int|long|unsigned|float|double)\d?[\s*&]+(?:__\w+__\s+)*[\w:]*\Z"
    r"|\*\s*[\w:]*\Z"
)
_NESTED_FUNCTION = regex(r"\]\s*(?:[({]|__device__|__host__|mutable)|\b(?:struct|class)\b|LAMBDA")
_BEFORE_AN_OPERAND = frozenset({"(", "&&", "||", "&", "|", "=", "return"})


def report(unit: Unit) -> Iterator[Report]:
    for offset, message in (*_pointers_against_zero(unit), *_returns_without_value(unit)):
        if unit.is_open(offset) and not unit.source.directive_at(offset):
            yield Report(offset, "error", "not-rewritten", message)


def _pointers_against_zero(unit: Unit) -> Iterator[tuple[int, str]]:
    source = unit.source
    operands = (token_before(source, sign.start()) for sign in _AGAINST_ZERO.finditer(source.code))
    names = [w for w in operands if token_before(source, w.start).name in _BEFORE_AN_OPERAND]
    pointers = set(_POINTER.findall(source.code)) if names else set()
    for word in (word for word in names if word.name in pointers):
        found = index_of(source).visible(word.name, word.start)
        if found and found.indirection.startswith("*") and found.kind != "function":
            message = (
                f"{word.name} is a pointer, which clang does not order against 0. Use == or !=."
            )
            yield word.start, message


def _returns_without_value(unit: Unit) -> Iterator[tuple[int, str]]:
    source, seen = unit.source, set()
    for match in _BARE_RETURN.finditer(source.code):
        function = source.outline.function_at(match.start())
        if function and function not in seen:
            seen.add(function)
            head = source.code[function.span.start : function.name_start]
            has_value = "__device__" in head and _GIVES_A_VALUE.search(head)
            if has_value and not _NESTED_FUNCTION.search(source.code, *function.body):
                message = f"{function.name} must return a value, or clang refuses it. Give it one."
                yield match.start(), message
