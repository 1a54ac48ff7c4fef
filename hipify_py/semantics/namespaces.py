"""Names of CUDA's libraries, reached through an alias or a using-directive."""

from hipify_py.semantics.context import Context
from hipify_py.semantics.declared import declarations
from hipify_py.semantics.index import index_of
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
        naming = [source for source in self._sources if name in source.words]
        self.is_used = bool(naming)
        files = dict.fromkeys((*naming, context.source) if naming else ())
        found = [each for file in files for each in index_of(file).namespaces]
        aliases = (each for each in found if each.kind == "namespace alias")
        self._spellings = {name, *(a.name for a in aliases if a.type.removeprefix("::") == name)}
        self._is_open = any(
            each.kind == "using namespace" and each.type.removeprefix("::") in self._spellings
            for each in found
        )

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
            return token_after(self._context.source, word.end).name != "<" or any(
                each.kind in ("class", "tag") or (each.kind == "function" and each.body)
                for source in self._sources
                for each in index_of(source).named(word.name)
            )
        return word.name == "details" or any(declares(s, word.name) for s in self._sources)
