"""What the names of types stand for on each platform, where the two disagree on which are one."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from hipify_py.mapping import Tables
from hipify_py.semantics.carriers import aliases_of
from hipify_py.semantics.context import Context
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import TOKEN

Words = tuple[str, ...]
_MOST_STEPS = 8


class Meaning(NamedTuple):
    hip: Words
    cuda: Words


@once_per_source
def _listed_in(source: Source, tables: Tables) -> frozenset[str]:
    return source.words.intersection(tables.merged)


class Meanings:
    """Holds the types of a file and its headers that have a twin there, and their aliases."""

    def __init__(self, context: Context) -> None:
        files, tables = (context.source, *context.headers), context.tables
        groups: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for name in frozenset().union(*(_listed_in(file, tables) for file in files)):
            groups[tables.merged[name][0].rstrip("*")][name] = tables.merged[name]
        self.known = {
            name: Meaning(*(tuple(TOKEN.findall(text)) for text in pair))
            for base, group in groups.items()
            # Any code may have a `void *` of its own.
            if base.endswith("void") or len({pair[1].rstrip("*") for pair in group.values()}) > 1
            for name, pair in group.items()
        }
        aliases = aliases_of(files, frozenset(self.known)) if self.known else {}
        for _ in range(_MOST_STEPS if aliases else 0):
            for name, text in aliases.items():
                self.known[name] = self.of(w for w in TOKEN.findall(text) if w != name)

    def of(self, words: Iterable[str]) -> Meaning:
        parts = [self.known.get(word, Meaning((word,), (word,))) for word in words]
        return Meaning(*(tuple(w for part in parts for w in part[side]) for side in (0, 1)))

    def twins(self, name: str) -> list[str]:
        """The other types that are this one in HIP."""
        own = self.known[name]
        return sorted(n for n, m in self.known.items() if m.hip == own.hip and m.cuda != own.cuda)
