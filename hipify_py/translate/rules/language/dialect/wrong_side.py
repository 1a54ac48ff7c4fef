"""Calls of host functions from a function that is for both sides. nvcc only warns."""

from collections.abc import Iterator

from hipify_py.semantics import clang
from hipify_py.semantics.function_heads import DEVICE, HOST, Head, heads_of, spaces_in
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word, words_in
from hipify_py.source.span import Span
from hipify_py.translate.contract import Report, Unit

# clang compiles these for the device only if device code calls them.
_ON_DEMAND = regex(r"\b(?:template|static|constexpr)\b|(?i:inline)")
_WRONG_SIDE = regex(r"(?:call|reference) to __host__ function")


def report_calls(unit: Unit) -> Iterator[Report]:
    source = unit.source
    if all(HOST not in file.words for file in (source, *unit.headers)):
        return
    heads = (head for heads in heads_of(source).values() for head in heads)
    calls = [
        word for head in heads if _is_always_for_both(unit, head) for word in _calls(unit, head)
    ]
    if not calls:
        return
    asked = {source.path: [Span(*word[:2]) for word in calls]}
    refused = {
        each.offset
        for each in clang.complaints(source, unit.headers, asked, "of the device side")
        if each.path == source.path and any(map(_WRONG_SIDE.search, (each.message, *each.notes)))
    }
    for word in (word for word in calls if word.start in refused):
        message = (
            f"{word.name} is a host function, and its caller is compiled for the device too. nvcc "
            f"warns and clang refuses. Make {word.name} `__host__ __device__`, or take "
            "`__device__` from the caller."
        )
        yield Report(word.start, "error", "not-rewritten", message)


def _is_always_for_both(unit: Unit, head: Head) -> bool:
    if not head.has_body or head.piece.block.kind == "class" or _ON_DEMAND.search(head.lead):
        return False
    macros = (macro for word in words_in(head.lead) for macro in unit.macros_named(word))
    return spaces_in(unit, head.lead) == {HOST, DEVICE} and not any(
        _ON_DEMAND.search(macro.code) for macro in macros
    )


def _calls(unit: Unit, caller: Head) -> Iterator[Word]:
    source, body = unit.source, caller.piece.braces[-1]
    for name in sorted(words_in(body.of(source.code))):
        files = (file for file in (source, *unit.headers) if name in file.words)
        heads = [head for file in files for head in heads_of(file).get(name, ())]
        if any("constexpr" not in h.lead and DEVICE not in spaces_in(unit, h.lead) for h in heads):
            yield from (word for word in source.uses(name, body) if unit.is_open(word.start))
