"""Looking through a name that the file defines exactly once."""

import re

from hipify_py.source.text import Source

_MAX_DEPTH = 8


def spelled_out(source: Source, code: str) -> str:
    """What a constant, a macro or a type alias stands for, without blanks; else `code` itself."""
    for _ in range(_MAX_DEPTH):
        values = _values(source, code.strip()) if code.strip().isidentifier() else set()
        if len(values) != 1:
            break
        code = values.pop()
    return "".join(code.split())


def _values(source: Source, name: str) -> set[str]:
    code = source.statements
    if re.search(rf"\b(?:typename|class)\s+{name}\s*[,>=]", code):
        return set()
    assigned = re.findall(rf"(?<![\w.>]){name}\s*=(?!=)([^;{{}}]+)", code)
    typedefs = re.findall(rf"\btypedef\b([^;{{}}]+?)\b{name}\s*;", code)
    macros = [macro.code for macro in source.macros if macro.name == name]
    return {value.strip() for value in (*assigned, *typedefs, *macros)}
