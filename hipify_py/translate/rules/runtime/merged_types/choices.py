"""Code that still compiles when two types become one, and then chooses otherwise."""

import re
from collections.abc import Iterator, Sequence

from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Unit
from hipify_py.translate.rules.runtime.merged_types.clashes import CODE
from hipify_py.translate.rules.runtime.merged_types.heads import Head
from hipify_py.translate.rules.runtime.merged_types.meanings import Meanings

# These ask whether a type is a given one.
_TESTS = frozenset({"is_same", "is_same_v", "same_as", "__is_same", "typeid", "holds_alternative"})
# In these, each type may occur only once.
_LISTS = frozenset({"variant", "_Generic"})
_WORD = regex(r"\w+")
_ADVICE = "Tell them apart by a tag or a wrapper of your own."


def tests_of_types(unit: Unit, meanings: Meanings) -> Iterator[Report]:
    for word in unit.find(_TESTS | _LISTS | {"catch"}):
        names = [n for n in _WORD.findall(_arguments(unit.source, word)) if n in meanings.known]
        if word.name == "catch":
            function = unit.source.outline.function_at(word.start)
            others = unit.source.uses("catch", function.body) if function else ()
            caught = {n for w in others for n in _WORD.findall(_arguments(unit.source, w))}
            pairs = [(a, b) for a in names for b in meanings.twins(a) if b in caught]
        else:
            among = meanings.known if word.name in _TESTS else names
            pairs = [(a, b) for a in names for b in meanings.twins(a) if b in among]
        if pairs:
            message = (
                f"{pairs[0][0]} and {pairs[0][1]} are one type in HIP, so this {word.name} cannot "
                f"tell them apart. {_ADVICE}"
            )
            yield Report(word.start, "error" if word.name in _LISTS else "warning", CODE, message)


def _arguments(source: Source, word: Word) -> str:
    """What stands in the `<…>` or `(…)` after a word."""
    if call := source.brackets.call_after(word.end):
        return source.code[call.open : call.close]
    depth = 0
    for mark in re.compile(r"[<>;{]").finditer(source.code, word.end, word.end + 1000):
        depth += (mark[0] == "<") - (mark[0] == ">")
        if depth <= 0 or mark[0] in ";{":
            return source.code[word.end : mark.start()] if mark[0] == ">" else ""
    return ""


def captured_types(unit: Unit, meanings: Meanings, heads: Sequence[Head]) -> Iterator[Report]:
    """A specialisation or overload for one type now takes its twin from the general template."""
    source = unit.source
    templates = {head.name for head in heads if head.kind == "template"}
    for head in heads:
        names = [word for word in head.words if word in meanings.known]
        is_special = head.kind in ("specialisation", "template") or head.name in templates
        if not names or not is_special or head.kind == "instantiation":
            continue
        own = meanings.of(head.words).hip
        served = {
            meanings.known[word].cuda
            for other in heads
            if other.kind != "instantiation" and meanings.of(other.words).hip == own
            for word in other.words
            if word in meanings.known
        }
        twins = [
            twin
            for name in names
            for twin in meanings.twins(name)
            if meanings.known[twin].cuda not in served and twin in source.words
        ]
        uses = (word.start for word in unit.find({head.name}))
        offset = head.offset if head.source is source else next(uses, None)
        if twins and offset is not None and unit.is_open(offset):
            message = (
                f"{names[0]} and {twins[0]} are one type in HIP, so the {head.kind} of {head.name} "
                f"for the first now serves both. If {twins[0]} needs the general one: {_ADVICE}"
            )
            yield Report(offset, "warning", CODE, message)
