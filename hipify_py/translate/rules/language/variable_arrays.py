"""Initialisers of arrays whose length is a variable."""

import re
from collections.abc import Iterator

from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_BEFORE_BRACES = regex(r"\]\s*(?:=\s*)?\{")
_ARITHMETIC = regex(r"[\w\s*+/()-]+")
_ZEROED = regex(r"\{\s*0?\s*\}\s*;")
_INTEGER = regex(r"\b(?:int|unsigned|long|short|size_t|u?int\d+_t)\Z")


def initialise_variable_arrays(unit: Unit) -> Iterator[Result]:
    """GCC lets an array whose length is a variable have an initialiser, and clang does not."""
    source, code = unit.source, unit.source.statements
    for match in _BEFORE_BRACES.finditer(code) if is_for_nvcc(unit) else ():
        array = _array_before(source, match.start()) if unit.is_open(match.start()) else None
        if not array or not any(_is_variable(source, extent) for extent in array.extents):
            continue
        zeroed = _ZEROED.match(code, match.end() - 1)
        is_number = _INTEGER.search(array.type) or array.type in ("float", "double")
        if zeroed and ("0" in zeroed[0] or is_number):
            clearing = f"; __builtin_memset({array.name}, 0, sizeof({array.name}));"
            yield replace((match.start() + 1, zeroed.end()), clearing)
        else:
            message = (
                "clang takes no initialiser for an array whose length is a variable. Assign the "
                "elements afterwards, or use std::vector."
            )
            opening = code.index("[", array.offset)
            yield Report(opening, "error", "not-rewritten", message)


def _array_before(source: Source, bracket: int) -> Declaration | None:
    """The local array whose last extent ends at the bracket."""
    token = token_before(source, bracket + 1)
    is_named = False
    while token.name == "]" and (opening := source.brackets.partner(token.start)):
        is_named |= any(map(str.isalpha, source.code[opening : token.start]))
        token = token_before(source, opening)
    found = index_of(source).at(token) if is_named and token.name.isidentifier() else None
    return found if found and found.kind == "variable" and found.reach == "block" else None


def _is_variable(source: Source, extent: Span) -> bool:
    """Whether it depends on a parameter, or on a local integer that is not a constant."""
    code = extent.of(source.statements)
    is_plain = _ARITHMETIC.fullmatch(code) and not re.search(r"\w\s*\(", code)
    for name in re.findall(r"\b[A-Za-z_]\w*", code) if is_plain else ():
        found = index_of(source).visible(name, extent.start)
        if found and found.reach == "block" and _INTEGER.search(found.type):
            is_constant = not found.specifiers.isdisjoint(("const", "constexpr"))
            if found.kind == "parameter" or (found.kind == "variable" and not is_constant):
                return True
    return False
