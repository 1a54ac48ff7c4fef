"""What only a plain struct allows: `struct float4`, structured bindings and some traits."""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import VECTOR_NAMES, VECTORS, WIDE
from hipify_py.semantics.plain_types import meanings
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_TAG = regex(r"struct\s+(?:(?:alignas|__\w+)\s*\(+[^()]*\)+\s*)?([a-z]+[1-4])\b")
_BINDING = regex(r"auto\s*(?:const\s*)?&*\s*\[[\w\s,]+\](?:\s*=\s*([^;]+))?")
_MAY_BE_VECTORS = VECTOR_NAMES | {"template"}
_TRAITS = frozenset(
    f"is_{trait}{suffix}" for trait in ("aggregate", "pod", "trivial") for suffix in ("", "_v")
)
_TRAIT = regex(r"\w+\s*<\s*(\w+)\s*>")


def fix_spellings(unit: Unit) -> Iterator[Result]:
    source = unit.source
    for tag in _tags(source):
        if unit.is_open(tag.start()) and not _is_own(unit, tag[1]):
            yield from _without_tag(source, tag)
    yield from _bindings(unit)
    for word in unit.find(_TRAITS):
        trait = _TRAIT.match(source.code, word.start)
        if trait and meanings(unit, trait[1]) <= VECTORS.keys() - WIDE:
            message = (
                f"{word.name} holds for CUDA's {trait[1]}, and may not for HIP's, which has "
                "constructors. Ask is_trivially_copyable instead."
            )
            yield Report(word.start, "warning", "vector-type", message)


def _bindings(unit: Unit) -> Iterator[Need]:
    source = unit.source
    found = _BINDING.finditer(source.code) if "auto" in source.words else ()
    bindings = [binding for binding in found if unit.is_open(binding.start())]
    types = types_of(unit, [Span(*binding.span(1)) for binding in bindings if binding[1]])
    for binding in bindings:
        known = types.get(Span(*binding.span(1)))
        if known.name in VECTORS if known else not source.words.isdisjoint(_MAY_BE_VECTORS):
            yield Need(binding.start(), "vector_bindings.h", support=True)


@once_per_source
def _tags(source: Source) -> list[re.Match[str]]:
    if "struct" not in source.words or source.words.isdisjoint(VECTORS):
        return []
    return [tag for tag in _TAG.finditer(source.code) if tag[1] in VECTORS]


def _is_own(unit: Unit, name: str) -> bool:
    return any(
        tag[1] == name and token_after(file, tag.end()).name in ("{", ":")
        for file in (unit.source, *unit.headers)
        for tag in _tags(file)
    )


def _without_tag(source: Source, tag: re.Match[str]) -> Iterator[Result]:
    """HIP's names are aliases, which can neither follow `struct` nor be declared ahead."""
    after = token_after(source, tag.end())
    if after.name != ";" or token_before(source, tag.start()).name == "friend":
        yield replace((tag.start(), tag.start(1)), "")
    elif source.outline.at_file_scope(tag.start()):
        yield replace((tag.start(), after.end), "")
        yield Need(tag.start(), "hip/hip_vector_types.h")
