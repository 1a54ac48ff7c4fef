"""Texture and surface objects, used as the integers that they are in CUDA."""

import re
from collections.abc import Iterator

from hipify_py.semantics.plain_types import variable_type
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

_HANDLES = frozenset({"cudaTextureObject_t", "cudaSurfaceObject_t", "CUtexObject", "CUsurfObject"})
_ARITHMETIC = re.compile(r"\s*(?:>>(?!>)|<<(?!<)|&(?!&)|\|(?!\|)|[+^%/]|-(?!>))")
_SUBSCRIPT = re.compile(r"\s*\[")
_CAST_OPERAND = re.compile(r"\s*\)\s*[\w.]+\s*\)?")
_INTEGER_DECLARATION = re.compile(r"\b(?:size_t|u?int\w*|long|unsigned)\s+\w+\s*=\s*\Z")


def report_handle_arithmetic(unit: Unit) -> Iterator[Result]:
    source, code = unit.source, unit.source.code
    types = unit.find(_HANDLES)
    names = {token_after(source, word.end).name for word in types}
    suspects = [
        word
        for word in types
        if (cast := _CAST_OPERAND.match(code, word.end))
        and token_before(source, token_before(source, word.start).start).name != "sizeof"
        and _ARITHMETIC.match(code, cast.end())
    ]
    uses = source.find(set(filter(str.isidentifier, names)))
    arrays = {word.name for word in uses if _SUBSCRIPT.match(code, word.end)}
    suspects += (
        word
        for word in uses
        if word.name not in arrays and unit.is_open(word.start)
        if _is_used_as_a_number(source, word) and variable_type(source, word) in _HANDLES
    )
    message = (
        "A texture or surface object is an integer in CUDA and a pointer in HIP, and this uses it "
        "as a number. Cast it to uintptr_t, do the arithmetic there, and cast the result back."
    )
    yield from (Report(word.start, "error", "not-rewritten", message) for word in suspects)


def _is_used_as_a_number(source: Source, word: Word) -> bool:
    if token_before(source, word.start).name in (")", ".", "->", "<<", "<"):
        return False  # Already cast, a member, or being printed.
    if _ARITHMETIC.match(source.code, word.end):
        return True
    before = source.code[max(word.start - 100, 0) : word.start]
    return token_after(source, word.end).name == ";" and bool(_INTEGER_DECLARATION.search(before))
