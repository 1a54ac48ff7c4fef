"""Overloads, specialisations and tests on two CUDA types that become one HIP type."""

from collections.abc import Iterator

from hipify_py.source.text import Source
from hipify_py.translate.contract import Result, Unit
from hipify_py.translate.rules.runtime.merged_types.choices import captured_types, tests_of_types
from hipify_py.translate.rules.runtime.merged_types.clashes import clashes
from hipify_py.translate.rules.runtime.merged_types.heads import Head, heads_with, written_by_macros
from hipify_py.translate.rules.runtime.merged_types.meanings import Meanings


def resolve_merged_types(unit: Unit) -> Iterator[Result]:
    meanings = Meanings(unit)
    types = frozenset(meanings.known)
    if not types:
        return
    files = [*reversed(unit.headers), unit.source]
    typed = [
        head
        for file in files
        for head in _heads(unit, file, types & file.words)
        if not types.isdisjoint(head.words)
    ]
    # Their namesakes: the general templates, and the overloads for `void *`.
    names = frozenset(head.name for head in typed)
    others = (head for file in files for head in heads_with(file, names & file.words))
    heads = sorted(
        {*typed, *(head for head in others if head.name in names)},
        key=lambda head: (files.index(head.source), head.offset, head.words, head.is_definition),
    )
    heads = [head for head in heads if head.offset not in head.source.platform_branches.nvidia_only]
    yield from clashes(unit, meanings, heads)
    yield from captured_types(unit, meanings, heads)
    yield from tests_of_types(unit, meanings)


def _heads(unit: Unit, file: Source, types: frozenset[str]) -> list[Head]:
    return [*heads_with(file, types), *written_by_macros(unit, file, types)] if types else []
