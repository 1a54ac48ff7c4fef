"""Names of CUDA's libraries, reached through an alias or a using-directive."""

import re

from hipify_py.semantics.context import Context
from hipify_py.semantics.declared import declarations
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before

CUB_CLASSES = frozenset(
    {"WarpReduce", "WarpScan", "WarpLoad", "WarpStore", "WarpExchange", "WarpMergeSort"}
)


@once_per_source
def declares(source: Source, name: str) -> bool:
    return bool(declarations(source, {name}))


class Namespace:
    """The ways in which a file and its headers reach one of CUDA's namespaces."""

    def __init__(self, context: Context, name: str) -> None:
        self._context = context
        self._sources = (context.source, *context.headers)
        code = "\n".join(source.code for source in self._sources if name in source.words)
        self.is_used = bool(code)
        self._spellings = {
            name,
            *re.findall(rf"namespace(?<!\wnamespace)\s+(\w+)\s*=\s*(?:::)?{name}\s*;", code),
        }
        opened = re.findall(
            r"using(?<!\wusing)\s+namespace\s+(?:::)?(\w+)\s*;", code + context.source.code
        )
        self._is_open = not self._spellings.isdisjoint(opened)

    def start_of(self, word: Word) -> int | None:
        """Where the name starts, with its qualifier, if it belongs to this namespace."""
        source = self._context.source
        before = token_before(source, word.start)
        if before.name == "::":
            qualifier = token_before(source, before.start)
            return qualifier.start if qualifier.name in self._spellings else None
        if not self._is_open or before.name in (".", "->") or self._is_projects(word):
            return None
        return word.start

    def _is_projects(self, word: Word) -> bool:
        if word.name in CUB_CLASSES:
            # `typedef WarpScan<int> WarpScan` is usual, so only a definition counts.
            own = re.compile(rf"\b(?:class|struct)\s+{word.name}\b")
            return token_after(self._context.source, word.end).name != "<" or any(
                own.search(source.code)
                or any(f.name.split("::")[-1] == word.name for f in source.outline.functions)
                for source in self._sources
                if word.name in source.words
            )
        return word.name == "details" or any(declares(s, word.name) for s in self._sources)
