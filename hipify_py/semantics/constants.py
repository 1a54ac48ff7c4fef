"""Looking through a name that the file defines exactly once."""

import re
from functools import lru_cache

from hipify_py.source.text import Source, once_per_source

_MAX_DEPTH = 8
_TYPE_PARAMETER = re.compile(r"(?:typename|class)\s+(\w+)\s*[,>=]")
_ASSIGNED = re.compile(r"\s*=(?!=)([^;{}]+)")
_TYPEDEF = re.compile(r"typedef\b([^;{}]+?)\b(\w++)\s*;")


def spelled_out(source: Source, code: str) -> str:
    """What a constant, a macro or a type alias stands for, without blanks; else `code` itself."""
    for _ in range(_MAX_DEPTH):
        values = _values(source, code.strip()) if code.strip().isidentifier() else set()
        if len(values) != 1:
            break
        (code,) = values
    return "".join(code.split())


@once_per_source
def _values(source: Source, name: str) -> set[str]:
    parameters, typedefs = _type_names(source)
    if name in parameters:
        return set()
    code = source.statements
    found = [*typedefs.get(name, ()), *(m.code for m in source.macros_by_name.get(name, ()))]
    for word in source.find({name}):
        is_plain = code.startswith(name, word.start) and code[word.start - 1] not in ".>"
        if is_plain and (assigned := _ASSIGNED.match(code, word.end)):
            found.append(assigned[1])
    return {value.strip() for value in found}


@lru_cache(maxsize=1)
def _type_names(source: Source) -> tuple[set[str], dict[str, list[str]]]:
    """The parameters of templates, and what each typedef stands for."""
    typedefs: dict[str, list[str]] = {}
    for match in source.matches(_TYPEDEF, {"typedef"}):
        typedefs.setdefault(match[2], []).append(match[1])
    return {m[1] for m in source.matches(_TYPE_PARAMETER, {"typename", "class"})}, typedefs
