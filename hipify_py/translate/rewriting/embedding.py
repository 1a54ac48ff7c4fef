"""Support headers inside the output itself, for output that has no folder."""

from collections.abc import Iterable, Iterator

from hipify_py import support
from hipify_py.source.text import Source


def embed(text: str, names: Iterable[str]) -> str:
    """The text with each include of these support headers replaced by the header itself."""
    source = Source(text, "")
    folder = f"{support.DEFAULT_FOLDER}/"
    files = support.headers_for(names)
    texts = {name: data.decode().removeprefix(support.FIRST_LINE) for name, data in files.items()}
    return "".join(_Embedder(texts, source.newline).pieces(source, folder))


def embed_texts(names: Iterable[str], texts: dict[str, str]) -> str:
    """These headers one after the other, each with those that it includes."""
    includes = "".join(f'#include "{name}"\n' for name in names)
    return "".join(_Embedder(texts, "\n").pieces(Source(includes, "")))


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
        # Where a header's own guard hides it, what it includes has been seen too.
        guard = (
            ()
            if folder or not source.include_guard
            else source.directives[:: len(source.directives) - 1]
        )
        done = 0
        for directive in source.directives:
            if directive not in guard:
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
        return "".join(self.pieces(Source(self._headers[name], name)))
