"""Which parts of the headers a file reaches by name. In a real project that is a small share, and
libclang would read the rest anew for every question."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang.parts import UNNAMED_EFFECT, Scope, file_scope
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.text import Source, once_per_source

# The language looks these up by itself, for a range or a structured binding.
_IMPLIED = frozenset({"begin", "end", "get", "tuple_size", "tuple_element", "initializer_list"})
_ENDS_A_DECLARATION = regex(r"[{};]")
_MOST_PASTED = 5
_MOST_PASTED_LETTERS = 2  # Most letters name a variable somewhere, and would spell anything.


class Header(NamedTuple):
    source: Source
    statements: str  # Without the bodies that are left out anyway.


class _Macros(NamedTuple):
    words: dict[str, frozenset[str]]
    pasting: frozenset[str]
    structural: frozenset[str]  # They can hold whole declarations, or open a scope.


class Reach:
    def __init__(
        self, words: Iterable[str], files: Sequence[Source], headers: Sequence[Header]
    ) -> None:
        """Of the `files`, the `headers` may lose parts. `words` are those of the others."""
        self.words: set[str] = set()
        self.kept: dict[Source, list[tuple[int, int]]] = {each.source: [] for each in headers}
        self._macros = [macros for macros in map(_macros_of, files) if macros.words]
        self._macro_names = frozenset().union(*(each.words for each in self._macros))
        self._structural = self._macros_behind(
            {name for macros in self._macros for name in macros.structural}
        )
        self._opened: set[Scope] = set()
        self._scopes: list[tuple[Header, Scope]] = []  # The opened ones that have parts.
        self._pending = [(header, file_scope(header.source)) for header in headers]
        new = {*words, *_IMPLIED}
        while new or self._pending:
            self.words |= new
            found = self._follow(new)
            new = found - self.words or (set() if self._pending else self._pasted_names())

    def _follow(self, new: set[str]) -> set[str]:
        found: set[str] = set()
        for macros in self._macros:
            found.update(*(macros.words[name] for name in new & macros.words.keys()))
        for header, scope in self._scopes:
            self._want(header, scope, new & scope.by_name.keys())
        texts: list[str] = []
        while self._pending:
            header, scope = self._pending.pop()
            if scope not in self._opened and not self._is_host_library(scope):
                self._open(header, scope)
                texts += (header.statements[start:end] for start, end in scope.own)
        return found | words_in(" ".join(texts))

    def _open(self, header: Header, scope: Scope) -> None:
        self._opened.add(scope)
        self.kept[header.source] += scope.own
        if not scope.parts:
            return
        self._scopes.append((header, scope))
        names = scope.by_name.keys()
        # What a macro stands for as a name, only the preprocessor knows.
        self._want(header, scope, (names & self.words) | (names & self._macro_names))
        if not self._structural.isdisjoint(scope.words_in_heads):
            parts = (p for p in scope.parts if not self._structural.isdisjoint(p.head_words))
            self._pending += ((header, part) for part in parts)

    def _want(self, header: Header, scope: Scope, names: Iterable[str]) -> None:
        self._pending += ((header, part) for name in names for part in scope.by_name[name])

    def _is_host_library(self, scope: Scope) -> bool:
        """It is left out as a system's headers are: reading it takes longer than all the rest."""
        words = scope.words_if_huge
        if not words or "template" not in words or any("DEVICE" in word for word in words):
            return False
        return words.isdisjoint(self._macros_behind({"__device__"}))

    def _macros_behind(self, new: set[str]) -> set[str]:
        """These words, and the macros that expand to any of them."""
        found: set[str] = set()
        while new:
            found |= new
            bodies = (each for macros in self._macros for each in macros.words.items())
            new = {name for name, words in bodies if not new.isdisjoint(words)} - found
        return found

    def _pasted_names(self) -> set[str]:
        """Those that `##` could make of the words that are reached."""
        if all(macros.pasting.isdisjoint(self.words) for macros in self._macros):
            return set()
        names = self._macro_names.union(*(scope.by_name for _, scope in self._scopes))
        return {name for name in names - self.words if self._is_spelt(name, _MOST_PASTED)}

    def _is_spelt(self, name: str, most: int, letters: int = _MOST_PASTED_LETTERS) -> bool:
        if name in self.words:
            return letters > 0 or not _is_letter(name)
        return most > 1 and any(
            self._is_spelt(name[at:], most - 1, letters - _is_letter(name[:at]))
            for at in range(1, len(name))
            if name[:at] in self.words and (letters > 0 or not _is_letter(name[:at]))
        )


def _is_letter(word: str) -> bool:
    return len(word) == 1 and word.isalpha()


@once_per_source
def _macros_of(source: Source) -> _Macros:
    bodies = {
        name: " ".join(macro.code for macro in macros)
        for name, macros in source.macros_by_name.items()
    }
    words = {name: words_in(body) for name, body in bodies.items()}
    return _Macros(
        words,
        frozenset(name for name, body in bodies.items() if "##" in body),
        frozenset(
            name
            for name, body in bodies.items()
            if _ENDS_A_DECLARATION.search(body) or UNNAMED_EFFECT.search(body)
        ),
    )
