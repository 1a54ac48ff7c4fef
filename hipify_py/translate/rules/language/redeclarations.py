"""Declarations of one function that differ in `__host__`, `__device__` or `static`.

nvcc merges what they say. clang takes other execution spaces for another overload.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.function_heads import DEVICE, HOST, KERNEL, Head, heads_of, spaces_in
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_after
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert, replace

_ARGUMENTS = regex(r"<[^<>]*>")
_INSTANCE = regex(r"\s*(?:extern\s+)?template\b(?!\s*<\s*[^\s>])")
_QUALIFIER = regex(r"(?:\b\w++\s*::\s*)+\Z")
_OPEN_TO_DISAGREE = regex(r"static[\w\s]*(?:__global__|\bvoid\b)|template\s*<\s*>")
_MAX_OVERLOADS = 200


class _Signature(NamedTuple):
    scope: str
    types: tuple[tuple[str, str, bool], ...]
    is_const: bool


def agree_between_declarations(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not _has_device_code(unit):
        return
    for name, own in heads_of(source).items():
        word = "operator" if name.startswith("operator") else name.lstrip("~")
        headers = (header for header in unit.headers if word in header.words)
        heads = [head for header in headers for head in heads_of(header).get(name, ())] + own
        if 1 < len(heads) <= _MAX_OVERLOADS and _may_disagree(unit, heads):
            for group in _by_function(heads):
                if len(group) > 1 and _are_compiled_together(unit, group):
                    yield from _merge_spaces(unit, name, group)
                    yield from _merge_linkage(unit, group)


def _has_device_code(unit: Unit) -> bool:
    """nvcc itself insists on a kernel's `__global__`, other than in a specialisation."""
    files = (unit.source, *unit.headers)
    return any(DEVICE in file.words for file in files) or (
        any(KERNEL in file.words for file in files)
        and any(unit.source.matches(_OPEN_TO_DISAGREE, ("static", "template")))
    )


def _may_disagree(unit: Unit, heads: Sequence[Head]) -> bool:
    """Two definitions are of two functions, unless one specialises the other."""
    if all(head.has_body and not _INSTANCE.match(head.lead) for head in heads):
        return False
    if len({head.lead for head in heads}) == 1:
        return False
    return len({(spaces_in(unit, h.lead), _is_static(h)) for h in heads}) > 1


def _is_static(head: Head) -> bool:
    return head.piece.block.kind != "class" and "static" in words_in(head.lead)


def _by_function(heads: Sequence[Head]) -> Iterable[list[Head]]:
    groups: dict[_Signature, list[Head]] = {}
    for head in (each for each in heads if not _INSTANCE.match(each.lead)):
        found = index_of(head.source).function_declared_by(head.piece)
        if found and found.parameters:
            types = tuple(map(_type_of, index_of(head.source).parameters(found)))
            is_const = token_after(head.source, found.parameters.end).name == "const"
            groups.setdefault(_Signature(_scope(head, groups), types, is_const), []).append(head)
    for head in (each for each in heads if _INSTANCE.match(each.lead)):
        scope, count = _scope(head, groups), _parameter_count(head)
        fitting = [
            group
            for key, group in groups.items()
            if (key.scope, len(key.types)) == (scope, count)
            if "template" in group[0].lead or group[0].piece.block.kind == "class"
        ]
        if len(fitting) == 1:
            fitting[0].append(head)
    return groups.values()


def _parameter_count(head: Head) -> int:
    source = head.source
    opening = source.code.find("(", head.name.end)
    inside = Span(opening + 1, source.brackets.partner(opening) or opening + 1)
    return sum(each.of(source.code) != "void" for each in source.brackets.split(inside))


def _scope(head: Head, known: Iterable[_Signature]) -> str:
    """After a using-directive, a definition may leave out the outer namespaces."""
    owner, lead = head.piece.block.owner, head.lead
    if "friend" in words_in(lead):
        owner = owner.rpartition("::")[0]
    while (shorter := _ARGUMENTS.sub("", lead)) != lead:
        lead = shorter
    qualifier = _QUALIFIER.search(lead)
    if not qualifier:
        return owner
    scope = "::".join(filter(None, (owner, *re.findall(r"\w+", qualifier[0]))))
    fitting = (each.scope for each in known if f"::{each.scope}".endswith(f"::{scope}"))
    return min(fitting, key=len, default=scope)


def _type_of(parameter: Declaration) -> tuple[str, str, bool]:
    indirection = re.sub(r"^\[\]", "*", parameter.indirection)
    name = re.sub(r"(?<=unsigned) int\b|\s|\w+::", "", parameter.type)
    return name, indirection, bool(indirection) and "const" in parameter.specifiers


def _are_compiled_together(unit: Unit, group: Sequence[Head]) -> bool:
    """Not if they are alternatives, or overloads that were written for clang."""
    if sum(head.has_body and not _INSTANCE.match(head.lead) for head in group) > 1:
        return False
    for source in {head.source for head in group}:
        places = [head.name.start for head in group if head.source is source]
        if any(at in source.platform_branches.kept for at in places):
            return False
        for chain in source.chains if len(places) > 1 else ():
            if sum(any(map(branch.body.holds, places)) for branch in chain.branches) > 1:
                return False
    return True


def _merge_spaces(unit: Unit, name: str, group: Sequence[Head]) -> Iterator[Result]:
    spaces = {head: spaces_in(unit, head.lead) for head in group}
    declared = [head for head in group if not _INSTANCE.match(head.lead)]
    merged = frozenset().union(*spaces.values())
    if merged <= {HOST} or (KERNEL in merged and len(merged) > 1):
        return
    own = [head for head in group if head.source is unit.source and unit.is_open(head.name.start)]
    for head in own:
        if (missing := merged - spaces[head]) and not _has_unknown_macro(unit, head):
            words = "".join(f"{space} " for space in (KERNEL, HOST, DEVICE) if space in missing)
            yield insert(head.specifiers_start(), words)
    for head in (each for each in declared if own and each.source is not unit.source):
        is_overload = head.piece.block.kind != "class" and merged == {DEVICE}
        is_behind = any(spaces[each] - spaces[head] for each in own)
        if is_behind and not is_overload and not _has_unknown_macro(unit, head):
            place = f"{head.source.path}:{head.source.position(head.name.start)[0]}"
            wanted = " ".join(space for space in (KERNEL, HOST, DEVICE) if space in merged)
            message = (
                f"{name} is declared with other execution spaces at {place}. nvcc merges them, "
                f"and clang sees two functions. Write `{wanted}` there too."
            )
            yield Report(own[0].name.start, "error", "not-rewritten", message)


def _has_unknown_macro(unit: Unit, head: Head) -> bool:
    """One from a header that is out of sight may well be the missing qualifier."""
    suspects = re.findall(r"\b\w*(?:HOST|DEVICE|INLINE|CUDA|GPU|HD|FUNC|CALLABLE)\w*", head.lead)
    return any(not unit.macros_named(word) for word in suspects if not word.startswith("HIPIFY_"))


def _merge_linkage(unit: Unit, group: Sequence[Head]) -> Iterator[Result]:
    """A function that is declared first without `static`."""
    source, first = unit.source, group[0]
    later = [h for h in group[1:] if h.source is source and _is_static(h)]
    if _is_static(first) or not later or not unit.is_open(later[0].name.start):
        return
    if first.source is source and first.piece.block.kind != "class" and "extern" not in first.lead:
        yield insert(first.specifiers_start(), "static ")
        return
    for head in later:
        lead = Span(head.piece.span.start, head.name.start)
        word = source.uses("static", lead)[0]
        if re.search("(?i)inline|template", head.lead) or KERNEL in spaces_in(unit, head.lead):
            yield replace((word.start, word.end + (source.text[word.end] == " ")), "")
        else:
            yield replace(word, "inline")
