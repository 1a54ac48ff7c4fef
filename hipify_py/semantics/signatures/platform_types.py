"""Names that mean a CUDA type on one platform and a HIP type on the other.

A project's switch may be called anything, and may stand around an include. So the definitions
themselves tell which branches each platform compiles.
"""

import posixpath
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang import Platform
from hipify_py.semantics.index import index_of
from hipify_py.source.conditions import evaluate, parse_condition
from hipify_py.source.directives import Branch, Chain
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

# With a lone prefix, which a macro pastes to the rest of a name.
_NAMES: dict[Platform, str] = {
    "cuda": r"\b(?:cu(?:da|blas|dnn|fft|rand|sparse|solver)?(?:[A-Z]|\b)|CU[a-z]|_*nv_)",
    "hip": r"\b(?:(?:i?hip|roc)(?:blas|fft|rand|sparse|solver)?(?:[A-Z_]|\b)|miopen|__hip_)",
}

Changes = dict[Span, str]


class _Definition(NamedTuple):
    source: Source
    span: Span
    platform: Platform


def for_platform(
    sources: Sequence[Source], names: Iterable[str], platform: Platform
) -> dict[str, Changes]:
    """By path, what to write over the files so that each of the names that has a definition for
    either platform gets the one for this."""
    choice = _Choice(sources)
    for name in sorted(names):
        found = [each for s in sources if name in s.words for each in _definitions(s, name)]
        ours = [each for each in found if each.platform == platform]
        if 0 < len(ours) < len(found):
            choice.reach([(each.source, each.span.start) for each in ours])
            for source, span, _ in (each for each in found if each not in ours):
                if any(_chains_around(source, span.start)):
                    choice.changes.setdefault(source.path, {})[span] = ""
    choice.follow_switches()
    return choice.changes


@once_per_source
def overwritten(source: Source, changes: tuple[tuple[Span, str], ...]) -> Source:
    """With every offset as it was."""
    characters = list(source.text)
    for (start, end), text in changes:
        if len(text) <= end - start:
            characters[start:end] = text.ljust(end - start)
    return Source("".join(characters), source.path)


@once_per_source
def _definitions(source: Source, name: str) -> list[_Definition]:
    spans = [Span(*macro.directive[:2]) for macro in source.macros_by_name.get(name, ())]
    spans += (alias.span for alias in index_of(source).aliases(name))
    found = []
    for span in spans:
        meaning = re.sub(rf"\b{name}\b", "", span.of(source.code), count=1)
        platforms = [each for each, pattern in _NAMES.items() if re.search(pattern, meaning)]
        if len(platforms) == 1:
            found.append(_Definition(source, span, platforms[0]))
    return found


def _chains_around(source: Source, offset: int) -> Iterator[Chain]:
    guard = source.include_guard
    chains = source.chains[1:] if guard else source.chains
    return (chain for chain in chains if chain.start < offset < chain.end)


class _Choice:
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        self._switches: dict[str, int] = {}  # Those that only a build sets.
        self._reached: set[str] = set()
        self.changes: dict[str, Changes] = {}

    def reach(self, places: Sequence[tuple[Source, int]]) -> None:
        """Take the branches on the way to these places, except where there is a choice of ways."""
        ways: dict[tuple[Source, int], tuple[Chain, set[Branch]]] = {}
        for source, offset in places:
            for chain in _chains_around(source, offset):
                holding = (branch for branch in chain.branches if branch.body.holds(offset))
                ways.setdefault((source, chain.start), (chain, set()))[1].update(holding)
        for (source, _), (chain, branches) in ways.items():
            if len(branches) == 1:
                self._take(source, chain, *branches)
        names = {posixpath.basename(source.path) for source, _ in places} - self._reached
        self._reached |= names
        if names:
            self.reach(
                [
                    (source, include.directive.start)
                    for source in self._sources
                    for include in source.includes
                    if posixpath.basename(include.header) in names
                ]
            )

    def _take(self, source: Source, chain: Chain, taken: Branch) -> None:
        for branch in chain.branches[: chain.branches.index(taken) + 1]:
            self._decide(source, branch, branch == taken)
            test = parse_condition(source.code, branch)
            names = {n.text for n in test.walk() if n.kind in ("name", "defined")} if test else ()
            if len(names) == 1 and not any(
                n in s.macros_by_name for s in self._sources for n in names
            ):
                for value in (0, 1):
                    if evaluate(test, dict.fromkeys(names, value).get) == (branch == taken):
                        self._switches = dict.fromkeys(names, value) | self._switches

    def _decide(self, source: Source, branch: Branch, is_taken: bool) -> None:
        keyword = branch.directive.keyword
        if keyword != "else":
            text = f"#{'elif' if keyword.startswith('el') else 'if'} {is_taken:d}"
            self.changes.setdefault(source.path, {}).setdefault(Span(*branch.directive[:2]), text)

    def follow_switches(self) -> None:
        """Other chains may test the same switches, to choose between types such as two integers."""
        for source in (s for s in self._sources if not s.words.isdisjoint(self._switches)):
            for branch in (branch for chain in source.chains for branch in chain.branches):
                value = evaluate(parse_condition(source.code, branch), self._switches.get)
                if value is not None:
                    self._decide(source, branch, bool(value))
