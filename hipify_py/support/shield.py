"""Keeping a project's macros out of a support header."""

import re
from collections.abc import Collection, Iterator

from hipify_py.support.free_names import free_words, words_of
from hipify_py.support.shipped import words_behind_macros

_RUNTIMES = ("hip/hip_runtime.h", "hip/hip_runtime_api.h")  # These come ahead of all macros.
_INCLUDED = re.compile(r"^[ \t]*#[ \t]*include *<([^>]+)>", re.MULTILINE)
_DEFINED = re.compile(r"^[ \t]*#[ \t]*(?:define|undef) +(\w+)", re.MULTILINE)
_CONDITION = re.compile(r"^[ \t]*#[ \t]*(?:if|elif).*", re.MULTILINE)
_WIDTH = 120


def hidden_names(name: str, body: str) -> list[str]:
    """A macro that the header defines or tests stays in sight: it is meant for the project."""
    words = free_words(body) | words_of(name) | words_behind_macros(body, [name])
    for header in _INCLUDED.findall(body):
        words |= words_of(header) if header not in _RUNTIMES else set()
    meant = {*_DEFINED.findall(body), *re.findall(r"\w+", " ".join(_CONDITION.findall(body)))}
    return sorted(word for word in words - meant if not word.endswith("("))


def shielded(name: str, body: str, macros: Collection[str] | None = None) -> str:
    names = [each for each in hidden_names(name, body) if macros is None or each in macros]
    if not names:
        return body
    return "".join(
        (
            "\n// Hide the project's macros of the names used here. The code follows the list.\n",
            *_pragmas("push_macro", names),
            *(f"#undef {name}\n" for name in names),
            body,
            "\n// Bring the project's macros back.\n",
            *_pragmas("pop_macro", names),
        )
    )


def _pragmas(verb: str, names: list[str]) -> Iterator[str]:
    """As operators, so that many fit on a line."""
    yield "#define HIPIFY_SAY(text) _Pragma(#text)\n"
    yield f"#define HIPIFY_M(name) HIPIFY_SAY({verb}(#name))\n"
    line = ""
    for name in names:
        if len(line) + len(name) > _WIDTH - len("HIPIFY_M()"):
            yield f"{line.rstrip()}\n"
            line = ""
        line += f"HIPIFY_M({name}) "
    yield f"{line.rstrip()}\n#undef HIPIFY_M\n#undef HIPIFY_SAY\n"
