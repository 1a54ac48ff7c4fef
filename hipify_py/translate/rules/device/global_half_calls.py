"""`::hexp(x)`. ROCm 6.4 has the functions of halves in an unnamed namespace, and a qualified name
finds only those for bfloat16."""

from collections.abc import Iterator

from hipify_py.semantics.declared import is_declared_in
from hipify_py.source.patterns import regex
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rewriting.edits import replace

_CALL = regex(
    r"::(?<![\w>]::)(h2?(?:ceil|cos|exp2?|exp10|floor|log2?|log10|rcp|rint|r?sqrt|sin|trunc)"
    r"|__h(?:abs|add|sub|mul|div|fma|neg|eq|ne|[lg][et]|isnan|isinf)2?)\s*\("
)


def unqualify_half_calls(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if unit.options.rocm != "6.4" or not ("::h" in source.code or "::__h" in source.code):
        return
    for call in _CALL.finditer(source.code):
        before = token_before(source, call.start()).name
        is_global = before == "return" or not before.isidentifier()
        files = (file for file in (source, *unit.all_headers) if call[1] in file.words)
        is_hidden = any(is_declared_in(file, call[1]) for file in files)
        if is_global and not is_hidden and unit.is_open(call.start()):
            yield replace((call.start(), call.start(1)), "")
