"""The support headers as they are kept in the package, and the macros that they define."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from hipify_py.support.free_names import free_words

FOLDER = Path(__file__).parent / "include"
_SIBLING_INCLUDE = re.compile(r'^[ \t]*#\s*include "([^"/]+)"', re.MULTILINE)
_MACRO = re.compile(r"#[ \t]*define +(HIPIFY_\w+)(\([^)]*\))?((?:.*\\\n)*.*)")
_MACRO_USE = re.compile(r"HIPIFY_\w+|__\w+__")
# HIP's own macros, and the attributes that they stand for.
_ATTRIBUTES = {
    **{f"__{name}__": name for name in ("host", "device", "global", "shared", "constant")},
    "__forceinline__": "always_inline",
    "__noinline__": "noinline",
}


@cache
def text_of(name: str) -> str:
    return (FOLDER / name).read_text("utf-8")


def with_includes(names: Iterable[str]) -> list[str]:
    """These headers and all the support headers that they include."""
    found: set[str] = set()
    pending = list(names)
    while pending:
        if (name := pending.pop()) not in found:
            found.add(name)
            pending += _included_by(name)
    return sorted(found)


def words_behind_macros(code: str, headers: Iterable[str]) -> set[str]:
    """The free words that `code` gains when the macros of these headers and of HIP expand."""
    tables = [_macros_of(name) for name in with_includes(headers)]
    words: set[str] = set()
    seen: set[str] = set()
    pending = _MACRO_USE.findall(code)
    while pending:
        if (name := pending.pop()) not in seen:
            seen.add(name)
            words |= {_ATTRIBUTES[name]} if name in _ATTRIBUTES else set()
            for parameters, body in (each for table in tables for each in table.get(name, ())):
                own = free_words(parameters)
                words |= {word for word in free_words(body) if word.rstrip("(") not in own}
                pending += _MACRO_USE.findall(body)
    return words


@cache
def _included_by(name: str) -> list[str]:
    return _SIBLING_INCLUDE.findall(text_of(name))


@cache
def _macros_of(name: str) -> dict[str, list[tuple[str, str]]]:
    macros: dict[str, list[tuple[str, str]]] = {}
    for macro, parameters, body in _MACRO.findall(text_of(name)):
        macros.setdefault(macro, []).append((parameters, body))
    return macros
