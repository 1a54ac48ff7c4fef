"""Types as the text states them, and what their aliases stand for."""

from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.cuda_types import (
    COMPLEX,
    SCALARS,
    SIXTEEN_BIT,
    VECTORS,
)
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source, once_per_source

_SYNONYMS = {
    **COMPLEX,
    **dict.fromkeys(("uint", "uint32_t"), "unsigned"),
    **dict.fromkeys(("ulong", "uint64_t", "size_t"), "unsigned long"),
    **dict.fromkeys(("ushort", "uint16_t"), "unsigned short"),
    **dict.fromkeys(("int64_t", "ptrdiff_t"), "long"),
    "uint8_t": "unsigned char",
    "int8_t": "signed char",
    "int16_t": "short",
    "int32_t": "int",
}
_PLAIN = regex(r"[A-Za-z_][\w ]*")
_QUALIFIERS = regex(r"\b(?:const|volatile|struct)\b")


class Declared(NamedTuple):
    type: str  # Without qualifiers, `*` and `&`.
    indirection: str  # The `*` and `&`.
    name: str


def plainly(found: Declaration) -> Declared | None:
    """None for a type with template arguments or a qualifier, an array, and a function."""
    type_ = _tidy(found.type)
    is_plain = _PLAIN.fullmatch(type_) and not found.indirection.strip("*&")
    return Declared(type_, found.indirection[::-1], found.name) if is_plain else None


def meanings(context: Context, type_: str) -> set[str]:
    """What a type's name stands for: several types, if a typedef depends on `#if`. An alias that
    only leads back to itself stands for itself."""
    found: set[str] = set()
    seen: set[str] = set()
    pending = [type_]
    while pending:
        name = pending.pop()
        if (name := _SYNONYMS.get(name, name)) not in seen:
            seen.add(name)
            is_known = name in SCALARS or name in VECTORS or name in SIXTEEN_BIT
            files = () if is_known else (context.source, *context.headers)
            targets = [
                each for file in files if name in file.words for each in _targets(file, name)
            ]
            pending += targets
            found |= set() if targets else {name}
    return found or {type_}


@once_per_source
def _targets(source: Source, name: str) -> list[str]:
    written = {each.type for each in index_of(source).aliases(name) if not each.indirection}
    written |= {_QUALIFIERS.sub("", macro.code) for macro in source.macros_by_name.get(name, ())}
    targets = map(_tidy, written)
    return [each for each in targets if each != name and _PLAIN.fullmatch(each.replace("::", ""))]


def _tidy(type_: str) -> str:
    words = type_.replace("std::", "").split()
    if len(words) > 1:
        words = [w for w in words if w != "int" and (w != "signed" or "char" in words)] or ["int"]
    return " ".join(words)
