"""The fuller prelude for questions about types: CUDA's functions, structs and constants, and what
kernels use of C and C++. A file is given the entries that it names, and those that they need."""

import re
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path

from hipify_py.semantics.clang.prelude import DECLARATIONS
from hipify_py.source.scan import words_in

_OPENING = """\
#define __numeric(H) template <class T> requires (__is_arithmetic(T)) H(T); \
  template <class T> requires (__is_class(T)) explicit H(T); operator float() const;
#define __operators(H) H operator+(H, H), operator-(H, H), operator*(H, H), operator/(H, H), \
  operator-(H); bool operator<(H, H), operator>(H, H), operator<=(H, H), operator>=(H, H), \
  operator==(H, H), operator!=(H, H);
#pragma clang force_cuda_host_device begin
"""
_CLOSING = "#pragma clang force_cuda_host_device end\n"
_MEMBER = re.compile(r"\w+;(?=[^{}]*\};\Z)")


@cache
def _entries() -> dict[str, str]:
    folder = Path(__file__).parent
    entries = {}
    for line in (folder / "cuda_api.txt").read_text("ascii").splitlines()[1:]:
        name, _, entries[name] = line.partition(": ")
    entries |= {name: lines[-1] for name, lines in DECLARATIONS.items()}
    entries |= dict.fromkeys(("dim3", "uint3"), "")  # Every prelude has these.
    text = (folder / "library.txt").read_text("ascii").replace("\n  ", " ")
    for names, declaration in re.findall(r"^([\w ]+):(.*)", text, re.MULTILINE):
        entries |= dict.fromkeys(names.split(), declaration)
    return entries


@cache
def _needed_by(name: str) -> list[str]:
    text = _entries()[name]
    is_plain_struct = text.startswith("struct") and "(" not in text
    words = words_in(_MEMBER.sub("", text) if is_plain_struct else text)
    return sorted(word for word in words if _entries().get(word, text) != text)


def library_for(words: Iterable[str], shadowed: Collection[str]) -> str:
    """`shadowed` names are the project's own, and so is all that is written in terms of them."""
    entries = _entries()
    lines: dict[str, None] = {}
    usable = dict.fromkeys(shadowed, False)

    def add(name: str) -> bool:
        if name not in usable:
            usable[name] = True  # Structs point to each other.
            usable[name] = all(map(add, _needed_by(name)))
            if usable[name]:
                lines[entries[name]] = None
        return usable[name]

    for word in sorted(entries.keys() & words):
        add(word)
    return _OPENING + "".join(f"{line}\n" for line in lines) + _CLOSING
