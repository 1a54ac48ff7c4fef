"""Giving a file's signatures their types, through libclang."""

import posixpath
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache

from hipify_py.semantics import clang
from hipify_py.semantics.index import index_of
from hipify_py.semantics.inventory import Inventory, Item, inventory_of
from hipify_py.semantics.signatures.platform_types import for_platform, overwritten
from hipify_py.semantics.signatures.reading import Signature, read_signature
from hipify_py.semantics.statements import view_of
from hipify_py.source.bodies import body_at
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source, once_per_source

_KEYWORDS = frozenset({"const", "void", "int", "float", "bool", "template", "typename", "std"})
_WORD = regex(r"[A-Za-z_]\w*")


class Typed:
    """The signatures of one file as one platform's compiler reads them, and of the headers that
    it is to agree with. Where libclang has nothing, types are known by their spelling alone."""

    def __init__(
        self,
        source: Source,
        included: Sequence[Source],
        platform: clang.Platform,
        own_headers: Sequence[Source] = (),
    ) -> None:
        wanted = [source, *own_headers]
        opened = {each.path: _opened(inventory_of(each)) for each in wanted}
        needed, words = _needed(wanted, included)
        files = [source, *needed]
        counts = Counter(n for f in files for n in words & f.words for _ in _definitions(f, n))
        choices = for_platform(files, (name for name in counts if counts[name] > 1), platform)

        def as_compiled(file: Source) -> Source:
            file = opened.get(file.path, file)
            # A chain that was opened has no conditions left to decide.
            changes = choices.get(file.path, {}).items()
            kept = tuple(each for each in changes if each[0].of(file.text).strip())
            return overwritten(file, kept) if kept else file

        self._facts = clang.functions_ahead(
            as_compiled(source),
            [as_compiled(header) for header in needed],
            platform,
            [header.path for header in own_headers],
        )
        self._signatures: dict[tuple[str, Item], Signature] = {}

    @property
    def failure(self) -> str | None:
        reason = self._facts().failure
        return reason and (
            f"{reason} on this file, so its types were compared by their spelling alone. Look "
            "for very deep nesting, or a macro that expands without end."
        )

    @cached_property
    def _seen(self) -> dict[tuple[str, int], clang.Function]:
        return {(function.path, function.offset): function for function in self._facts().functions}

    def signature(self, inventory: Inventory, item: Item) -> Signature:
        path = inventory.source.path
        if (path, item) not in self._signatures:
            seen = self._seen.get((path, item.name_start))
            self._signatures[path, item] = read_signature(inventory, item, seen)
        return self._signatures[path, item]


def typed_of(
    source: Source,
    included: Iterable[Source],
    platform: clang.Platform,
    own_headers: Iterable[Source] = (),
) -> Typed:
    """Checking a file also translates it, and the two then share one parse."""
    once = {header.path: header for header in included}
    own = sorted(own_headers, key=lambda header: header.path)
    return _typed(source, tuple(once[path] for path in sorted(once)), platform, tuple(own))


_typed = lru_cache(maxsize=8)(Typed)


@lru_cache(maxsize=64)
def _opened(inventory: Inventory) -> Source:
    """The mended source, with every branch switched on that holds a function and is not a
    platform's: clang would not read those that depend on a build's options."""
    source = inventory.source
    starts = [item.name_start for item in (*inventory.functions, *inventory.prototypes)]
    dead = view_of(source).dead
    strays = [slip.offset for slip in inventory.slips if source.text[slip.offset] == ";"]
    characters = list(source.text) if strays else []
    for offset in strays:  # Among parameters, where a comma was meant.
        characters[offset] = ","
    for chain in source.chains:
        holds_function = any(chain.start < start < chain.end for start in starts)
        whole = source.statements[chain.start : chain.end]
        is_balanced = whole == source.brackets.balanced[chain.start : chain.end]
        is_settled = chain.start in source.platform_branches.conditions or chain.start in dead
        if holds_function and is_balanced and not is_settled:
            characters = characters or list(source.text)
            lines = [branch.directive[:2] for branch in chain.branches]
            for start, end in (*lines, (chain.branches[-1].body.end, chain.end)):
                characters[start:end] = " " * (end - start)
    return Source("".join(characters), source.path) if characters else source


def _needed(wanted: Sequence[Source], headers: Sequence[Source]) -> tuple[list[Source], set[str]]:
    """The headers that define an alias, constant or macro which the signatures use, and those
    through which they are included; and the words that the signatures rest on. A class is the
    same whether it is read or stood in for."""
    words = {word for source in wanted for word in _signature_words(inventory_of(source))}
    kept = {source.path for source in wanted}
    count = -1
    while count != len(words) + len(kept):
        count = len(words) + len(kept)
        names = {posixpath.basename(path) for path in kept}
        for header in (*wanted, *headers):
            used = [each for name in words & header.words for each in _definitions(header, name)]
            words.update(word for meaning in used for word in meaning)
            if used or any(posixpath.basename(i.header) in names for i in header.includes):
                kept.add(header.path)
    return [header for header in headers if header.path in kept], words


def _signature_words(inventory: Inventory) -> Iterable[str]:
    source = inventory.source
    for item in (*inventory.functions, *inventory.prototypes):
        yield from _WORD.findall(source.code, item.span.start, item.body.start)
    for directive in source.directives:
        if directive.keyword.startswith(("if", "elif")):
            yield from _WORD.findall(source.code, *directive.rest)


@once_per_source
def _definitions(source: Source, name: str) -> list[list[str]]:
    """The words of each macro, alias and constant that has this name."""
    index = index_of(source)
    finders = () if name in _KEYWORDS else (index.aliases, index.constants)
    declared = (each for find in finders for each in find(name, _is_outside_functions))
    codes = [macro.code for macro in source.macros_by_name.get(name, ())]
    codes += (each.span.of(source.code) for each in declared)
    return [*map(_WORD.findall, codes)]


def _is_outside_functions(source: Source, word: Word) -> bool:
    return body_at(source, word.start) is None
