"""The types of parameters and variables, where the text states them plainly."""

import re
from functools import lru_cache
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.cuda_types import (
    COMPLEX,
    SCALARS,
    SIXTEEN_BIT,
    VECTORS,
)
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.scan import Word
from hipify_py.source.text import Source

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
_PLAIN = re.compile(r"[A-Za-z_][\w ]*")
_VALUES = ("variable", "parameter", "template parameter")
_QUALIFIERS = re.compile(r"\b(?:const|volatile|struct)\b")


class Declared(NamedTuple):
    type: str  # Without qualifiers, `*` and `&`.
    indirection: str  # The `*` and `&`.
    name: str


def plainly(found: Declaration) -> Declared | None:
    """None for a type with template arguments or a qualifier, an array, and a function."""
    type_ = _tidy(found.type)
    is_plain = _PLAIN.fullmatch(type_) and not found.indirection.strip("*&")
    return Declared(type_, found.indirection[::-1], found.name) if is_plain else None


@lru_cache(maxsize=256)
def parameter(code: str) -> Declared | None:
    index = index_of(Source(f"void _({code});", ""))
    listed = [each for function in index.named("_") for each in index.parameters(function)]
    return plainly(listed[0]) if len(listed) == 1 and not listed[0].value else None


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
            targets = [] if is_known else _targets(context, name)
            pending += targets
            found |= set() if targets else {name}
    return found or {type_}


def _targets(context: Context, name: str) -> list[str]:
    files = (context.source, *context.headers)
    aliases = (each for file in files for each in index_of(file).aliases(name))
    written = [each.type for each in aliases if not each.indirection]
    written += (_QUALIFIERS.sub("", macro.code) for macro in context.macros_named(name))
    targets = map(_tidy, written)
    return [each for each in targets if each != name and _PLAIN.fullmatch(each.replace("::", ""))]


def variable(source: Source, name: str, offset: int) -> Declared | None:
    """The declaration that is in scope at the offset. An array counts as a pointer."""
    found = index_of(source).visible(name, offset)
    if not found or found.kind not in _VALUES or "(" in found.indirection:
        return None
    stars = found.indirection.count("*") + ("[]" in found.indirection)
    return Declared(_tidy(found.type), "*" * stars, name)


def _tidy(type_: str) -> str:
    words = type_.replace("std::", "").split()
    if len(words) > 1:
        words = [w for w in words if w != "int" and (w != "signed" or "char" in words)] or ["int"]
    return " ".join(words)


def variable_type(source: Source, name: Word) -> str | None:
    declared = variable(source, name.name, name.start)
    return declared.type if declared and "*" not in declared.indirection else None
