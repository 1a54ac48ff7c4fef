"""Conversions between `dim3` and `uint3`, which CUDA's types allow and HIP's do not."""

import re
from collections.abc import Iterator

from hipify_py.semantics.plain_types import variable_type
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rewriting.edits import replace

_BUILT_INS = frozenset({"threadIdx", "blockIdx", "blockDim", "gridDim"})
_COPY = re.compile(r"\b(dim3|uint3)\b(?:\s*const\b)?\s*(?:\w+\s*=|\w*\s*[({])\s*(\w+)\s*[;,)}]")
_ASSIGNMENT = re.compile(r"[;{})]\s*(\w+)\s*=\s*(\w+)\s*(?=;)")
_SHAPE = re.compile(r"<<\s*<\s*(?:(\w+)|(?:[^,;()]|\([^()]*\))*)\s*,\s*(?:(\w+)\s*[,>])?")


def convert_shapes(unit: Unit) -> Iterator[Result]:
    """CUDA's dim3 and uint3 convert to each other, and its threadIdx is a uint3."""
    source = unit.source
    if "uint3" not in source.words:
        return
    for name, wanted in _shape_uses(source):
        found = variable_type(source, name)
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
        yield Word(*match.span(2), match[2]), variable_type(source, Word(*match.span(1), match[1]))
    for match in _SHAPE.finditer(code):
        yield from ((Word(*match.span(n), match[n]), "dim3") for n in (1, 2) if match[n])
