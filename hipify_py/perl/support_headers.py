"""Support headers for output that is made one file at a time.

Such output has no common folder, so one unit may meet several copies of a header. `#pragma once`
tells copies apart, and so these get include guards in its place.
"""

import re
from collections.abc import Iterable, Iterator

from hipify_py import support
from hipify_py.source.text import Source

_PRAGMA = "#pragma once\n"


def guarded_headers(names: Iterable[str]) -> dict[str, str]:
    """These headers and those that they include."""
    return {name: _guarded(name, text) for name, text in _texts(names).items()}


def _texts(names: Iterable[str]) -> dict[str, str]:
    headers = support.headers_for(names)
    return {name: data.decode().replace("\r\n", "\n") for name, data in headers.items()}


def _guarded(name: str, text: str) -> str:
    guard = "HIPIFY_SUPPORT_" + re.sub(r"\W", "_", name).upper()
    heading, _, body = text.rpartition(_PRAGMA)
    return f"{heading}#ifndef {guard}\n#define {guard}\n{body}\n#endif  // {guard}\n"


def embed(text: str, names: Iterable[str]) -> str:
    """The text with each include of these support headers replaced by the header itself."""
    source = Source(text, "")
    folder = f"{support.DEFAULT_FOLDER}/"
    return "".join(_Embedder(_texts(names), source.newline).pieces(source, folder))


class _Embedder:
    def __init__(self, headers: dict[str, str], newline: str) -> None:
        self._headers = headers
        self._newline = newline
        self._present: list[set[str]] = [set()]  # What each open `#if` branch holds already.

    def pieces(self, source: Source, folder: str = "") -> Iterator[str]:
        includes = {
            include.directive: include
            for include in source.includes
            if include.quoted and include.header.startswith(folder)
        }
        done = 0
        for directive in source.directives:
            self._follow(directive.keyword)
            include = includes.get(directive)
            if include and (name := include.header.removeprefix(folder)) in self._headers:
                yield source.text[done : directive.start]
                has_comment = source.text[include.span.end : directive.end].strip()
                done = include.span.end if has_comment else directive.end + 1
                text = self._expand(name)
                if folder:  # The markers keep a later translation out of the header.
                    text = text and f"// hipify-py: off\n{text}// hipify-py: on\n"
                    text = text.replace("\n", self._newline)
                yield text
        yield source.text[done:]

    def _follow(self, keyword: str) -> None:
        if keyword.startswith(("el", "endif")) and len(self._present) > 1:
            self._present.pop()
        if keyword.startswith(("if", "el")):
            self._present.append(set())

    def _expand(self, name: str) -> str:
        if any(name in branch for branch in self._present):
            return ""
        self._present[-1].add(name)
        return _guarded(name, "".join(self.pieces(Source(self._headers[name], name))))
