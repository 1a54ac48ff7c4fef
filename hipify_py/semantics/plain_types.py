"""The types of parameters and variables, where the text states them plainly."""

import re
from bisect import bisect_left
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.cuda_types import (
    COMPLEX,
    SCALARS,
    SIXTEEN_BIT,
    VECTORS,
)
from hipify_py.source.outline import Function
from hipify_py.source.scan import Word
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
_BUILT_IN = r"(?:unsigned|signed|long|short|int|char|double)\b"
TYPE = rf"(?:(?:{_BUILT_IN}\s*)+|(?:std::)?[A-Za-z_]\w*\b)"
_QUALIFIERS = re.compile(r"\b(?:const|volatile|register|struct|__restrict(?:__)?)\b|\bstd::")
_PARAMETER = re.compile(rf"\s*({TYPE})\s*([*&\s]*)(\w*)\s*")
_ALIAS = re.compile(r"typedef\s+([\w\s:]+?)\s+(\w+)\s*;|using\s+(\w+)\s*=\s*([\w\s:]+?)\s*;")
_DECLARATOR = (
    r"[*&\s]*\w+\s*(?:\[[^\]]*\]\s*)*(?:=[^,;(){}]*+)?(?:(?:\([^()]*\)|\{[^{};]*\})[^,;(){}]*+)*,"
)
_TYPE_BEFORE = re.compile(
    rf"(?<![\w.>])({TYPE})(?:\s*const\b)?(?:{_DECLARATOR})*?"
    r"((?:[*&\s]|\bconst\b|\b__restrict__\b)*)\Z"
)
_NOT_TYPES = frozenset({"return", "else", "case", "do", "const", "delete", "sizeof", "throw"})
_LOOK_BACK = 120
_MAX_DEPTH = 8


class Declared(NamedTuple):
    type: str  # Without qualifiers, `*` and `&`.
    indirection: str  # The `*` and `&`.
    name: str


def parameter(code: str) -> Declared | None:
    match = _PARAMETER.fullmatch(_QUALIFIERS.sub("", code))
    return Declared(_tidy(match[1]), "".join(match[2].split()), match[3]) if match else None


def meanings(context: Context, type_: str, depth: int = _MAX_DEPTH) -> set[str]:
    """What a type's name stands for: several types, if a typedef depends on `#if`."""
    type_ = _SYNONYMS.get(type_, type_)
    if type_ in SCALARS or type_ in VECTORS or type_ in SIXTEEN_BIT or not depth:
        return {type_}
    files = (file for file in (context.source, *context.headers) if type_ in file.words)
    targets = {target for file in files for target in _aliases(file).get(type_, ())} - {type_}
    return {found for t in targets for found in meanings(context, t, depth - 1)} or {type_}


def variable(source: Source, name: str, offset: int) -> Declared | None:
    """The nearest declaration above the offset, in its function or outside any."""
    for scope in (source.outline.function_at(offset), None):
        found = _declarations(source, name, scope)
        if index := bisect_left(found, offset, key=lambda entry: entry[0]):
            return found[index - 1][1]
    return None


@once_per_source
def _declarations(source: Source, name: str, scope: Function | None) -> list[tuple[int, Declared]]:
    """Those in one function, or outside any."""
    code = source.statements
    if scope:
        words = source.uses(name, scope.span)
    else:
        words = [word for word in source.find({name}) if not source.outline.function_at(word.start)]
    found = []
    for word in words:
        floor = max(word.start - _LOOK_BACK, 0)
        match = _TYPE_BEFORE.search(code, max(floor, code.rfind(";", floor, word[0])), word.start)
        if match and code.startswith(name, word.start) and _names_a_type(source, match):
            is_array = code[word.end : word.end + 8].lstrip().startswith("[")
            indirection = "*" * (match[2].count("*") + is_array)
            found.append((word.start, Declared(_tidy(match[1]), indirection, name)))
    return found


def _names_a_type(source: Source, match: re.Match[str]) -> bool:
    """`a * b` is a product, unless it opens a statement or a parameter."""
    before = source.statements[max(match.start() - _LOOK_BACK, 0) : match.start()].rstrip()[-1:]
    type_ = _tidy(match[1])
    if type_ in SCALARS or type_ in _SYNONYMS or type_ in VECTORS or type_ in SIXTEEN_BIT:
        return True
    if type_ in _NOT_TYPES or not (before in ";{}(," or before.isalpha() or before == "_"):
        return False
    function = source.outline.function_at(match.start())
    in_call = before in ("(", ",") and function and function.body.holds(match.start())
    return not (in_call and match[2].strip())


def _tidy(type_: str) -> str:
    words = type_.replace("std::", "").split()
    if len(words) > 1:
        words = [w for w in words if w != "int" and (w != "signed" or "char" in words)] or ["int"]
    return " ".join(words)


@once_per_source
def _aliases(source: Source) -> dict[str, set[str]]:
    pairs = [(m[2] or m[3], m[1] or m[4]) for m in source.matches(_ALIAS, {"typedef", "using"})]
    pairs += ((m.name, m.code) for m in source.macros if re.fullmatch(r"[A-Za-z_][\w ]*", m.code))
    aliases: dict[str, set[str]] = {}
    for name, target in pairs:
        aliases.setdefault(name, set()).add(_tidy(_QUALIFIERS.sub("", target)))
    return aliases


def variable_type(source: Source, name: Word) -> str | None:
    declared = variable(source, name.name, name.start)
    return declared.type if declared and "*" not in declared.indirection else None
