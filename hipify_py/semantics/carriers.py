"""Which names may stand for a type, or hold a value of it. This only narrows down what is worth
asking libclang: it knows no scopes, and errs towards too many."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.operands import is_name
from hipify_py.source.text import Source, once_per_source

DEVICE_POINTERS = frozenset({"CUdeviceptr", "CUdeviceptr_v2"})
_ALIAS = re.compile(
    r"\btypedef\b([^;{}()]*?)\b(\w+)\s*(?:\[[^;]*)?;|\busing\s+(\w+)\s*=([^;{}]*);"
    r"|#\s*define\s+(\w+)[ \t]+(\w+)[ \t]*$",
    re.MULTILINE,
)
_DECLARATOR = re.compile(
    r"(?:\s*,[\w\s:]*(?=>))?(?:[\s*&>]|\b(?:const|volatile|__restrict__)\b)*+(?:\w+::)*(\w+)"
)
_NEXT_DECLARATOR = re.compile(
    r"(?:\s*\[[^\]]*\])*\s*(?:=[^,;(){}]*(?:\([^;{}]*?\))?|\{[^{};]*\})?\s*,[\s*&]*"
    r"(\w+)(?=\s*[,;=\[{])"
)
_DEDUCED = re.compile(
    r"\b(?:auto\b|decltype\s*\(([^;{}]*?)\))[\s*&]*(?:const\b)?\s*(\w+)([^;]{0,300})"
)
_WORD = re.compile(r"[A-Za-z_]\w*")


class Carriers(NamedTuple):
    types: frozenset[str]  # The types asked about, and the project's aliases that mention them.
    declared: frozenset[str]  # Variables, members and functions declared with one of those.
    deduced: frozenset[str]  # Those declared with `auto` from any of these.

    @property
    def values(self) -> frozenset[str]:
        return self.declared | self.deduced


def carriers_of(context: Context, types: frozenset[str]) -> Carriers:
    files = (context.source, *context.headers)
    if all(file.words.isdisjoint(types) for file in files):
        return Carriers(frozenset(), frozenset(), frozenset())
    while more := {
        name
        for file in files
        if not file.words.isdisjoint(types)
        for name, meaning in aliases_in(file)
        if name not in types and not types.isdisjoint(_WORD.findall(meaning))
    }:
        types |= more
    declared = frozenset(
        name for file in files for name in _declared_with(file, types & file.words)
    ).difference(types)
    known = {*types, *declared}
    for file in reversed(files):
        for name, words in _deductions(file) if not file.words.isdisjoint(known) else ():
            if not known.isdisjoint(words):
                known.add(name)
    return Carriers(types, declared, frozenset(known) - types - declared)


@once_per_source
def aliases_in(source: Source) -> list[tuple[str, str]]:
    """Each name that a `typedef`, `using` or one-word macro gives, with the text of its meaning."""
    return [
        (match[2] or match[3] or match[5], (match[1] or match[4] or match[6] or "").strip())
        for match in _ALIAS.finditer(source.code)
    ]


@once_per_source
def _declared_with(source: Source, types: frozenset[str]) -> list[str]:
    def names_after(at: int) -> Iterator[str]:
        match = _DECLARATOR.match(source.code, at)
        while match and is_name(match[1]):
            yield match[1]
            match = _NEXT_DECLARATOR.match(source.code, match.end())

    return [name for word in source.find(types) for name in names_after(word.end)] if types else []


@once_per_source
def _deductions(source: Source) -> list[tuple[str, list[str]]]:
    if source.words.isdisjoint(("auto", "decltype")):
        return []
    return [(m[2], _WORD.findall(m[1] or m[3])) for m in _DEDUCED.finditer(source.code)]
