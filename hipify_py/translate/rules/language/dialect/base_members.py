"""Calls of a dependent base's methods without `this->`. nvcc finds them in each instance."""

import re
from collections.abc import Iterator

from hipify_py.semantics.function_heads import Head, heads_of
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rewriting.edits import Edit, insert

_DERIVED = regex(
    r"template\s*<([^;{}]*?)>\s*(?:struct|class)\s+(\w+)\s*:(?:\s*(?:public|protected|private)\b)?"
    r"\s*(?:\w+::)*(\w+)\s*<([^;{}]*)>\s*\{"
)
_PARENT = regex(r"\w+\s+(\w+)\s*:(?:\s*(?:public|protected|private)\b)?\s*(?:\w+::)*(\w+)")


def qualify_calls(unit: Unit) -> Iterator[Edit]:
    source = unit.source
    for match in source.matches(_DERIVED, ("template",)):
        parameters, derived, base, arguments = match.groups()
        if words_in(parameters).isdisjoint(words_in(arguments)):
            continue
        bases = _with_ancestors(unit, base)
        heads = (head for heads in heads_of(source).values() for head in heads)
        for method in (head for head in heads if head.has_body and _class_of(head) == derived):
            if not _may_be_static(unit, method):
                yield from _qualified(unit, method.piece.braces[-1], bases)


def _with_ancestors(unit: Unit, base: str) -> set[str]:
    files = (unit.source, *unit.headers)
    parents = {m[1]: m[2] for file in files for m in file.matches(_PARENT, ("struct", "class"))}
    bases = {base}
    while (base := parents.get(base, base)) not in bases:
        bases.add(base)
    return bases


def _qualified(unit: Unit, body: Span, bases: set[str]) -> Iterator[Edit]:
    source = unit.source
    names = sorted(n for n in words_in(body.of(source.code)) if _is_inherited(unit, n, bases))
    for word in (word for name in names for word in source.uses(name, body)):
        is_plain = token_before(source, word.start).name not in (".", "->", "::")
        if is_plain and unit.is_open(word.start) and _takes_arguments(source, word.end):
            local = index_of(source).visible(word.name, word.start)
            if not local or local.reach != "block":
                yield insert(word.start, "this->")


def _takes_arguments(source: Source, offset: int) -> bool:
    """Without a dependent argument, nvcc does not look in the base either."""
    call = source.brackets.call_after(offset)
    return bool(call and call.arguments)


def _class_of(head: Head) -> str:
    """For a method in its class, and for one that is defined outside."""
    outside = re.search(r"(\w+)\s*(?:<[^<>]*>\s*)?::\s*\Z", head.lead)
    return outside[1] if outside else head.piece.block.owner.rpartition("::")[2]


def _is_inherited(unit: Unit, name: str, bases: set[str]) -> bool:
    """Only the bases have a function of this name."""
    files = (file for file in (unit.source, *unit.headers) if name in file.words)
    heads = [head for file in files for head in heads_of(file).get(name, ())]
    return name not in bases and bool(heads) and all(_class_of(head) in bases for head in heads)


def _may_be_static(unit: Unit, method: Head) -> bool:
    heads = heads_of(unit.source).get(method.name.of(unit.source.code), [method])
    return any(not words_in(head.lead).isdisjoint(("static", "friend")) for head in heads)
