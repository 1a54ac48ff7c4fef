"""Conversions that CUDA's types allow, and HIP's do not."""

import re
from collections.abc import Iterator

from hipify_py.semantics.plain_types import variable
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_BUILT_INS = frozenset({"threadIdx", "blockIdx", "blockDim", "gridDim"})
_HANDLES = frozenset({"cudaTextureObject_t", "cudaSurfaceObject_t", "CUtexObject", "CUsurfObject"})
_COPY = re.compile(r"\b(dim3|uint3)\b(?:\s*const\b)?\s*(?:\w+\s*=|\w*\s*[({])\s*(\w+)\s*[;,)}]")
_ASSIGNMENT = re.compile(r"[;{})]\s*(\w+)\s*=\s*(\w+)\s*(?=;)")
_SHAPE = re.compile(r"<<\s*<\s*(?:(\w+)|(?:[^,;()]|\([^()]*\))*)\s*,\s*(?:(\w+)\s*[,>])?")
_ARITHMETIC = re.compile(r"\s*(?:>>(?!>)|<<(?!<)|&(?!&)|\|(?!\|)|[+^%/]|-(?!>))")
_SUBSCRIPT = re.compile(r"\s*\[")
_CAST_OPERAND = re.compile(r"\s*\)\s*[\w.]+\s*\)?")
_INTEGER_DECLARATION = re.compile(r"\b(?:size_t|u?int\w*|long|unsigned)\s+\w+\s*=\s*\Z")


def convert_shapes(unit: Unit) -> Iterator[Result]:
    """CUDA's dim3 and uint3 convert to each other, and its threadIdx is a uint3."""
    source = unit.source
    if "uint3" not in source.words:
        return
    for name, wanted in _shape_uses(source):
        found = _type_of(source, name)
        is_built_in = name.name in _BUILT_INS and wanted == "uint3"
        if unit.is_open(name.start) and (is_built_in or {found, wanted} == {"dim3", "uint3"}):
            maker = "dim3" if wanted == "dim3" else "make_uint3"
            yield replace(name, f"{maker}({', '.join(f'{name.name}.{axis}' for axis in 'xyz')})")


def _shape_uses(source: Source) -> Iterator[tuple[Word, str | None]]:
    """Each plain name that is copied or shapes a launch, with the type that it must take."""
    code = source.statements
    for match in _COPY.finditer(code):
        yield Word(*match.span(2), match[2]), match[1]
    for match in _ASSIGNMENT.finditer(code):
        yield Word(*match.span(2), match[2]), _type_of(source, Word(*match.span(1), match[1]))
    for match in _SHAPE.finditer(code):
        yield from ((Word(*match.span(n), match[n]), "dim3") for n in (1, 2) if match[n])


def _type_of(source: Source, name: Word) -> str | None:
    declared = variable(source, name.name, name.start)
    return declared.type if declared and "*" not in declared.indirection else None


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
        if _is_used_as_a_number(source, word) and _type_of(source, word) in _HANDLES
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
