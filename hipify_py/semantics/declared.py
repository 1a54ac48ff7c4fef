"""Which of the names that look like CUDA's a file declares itself."""

import re
from collections.abc import Collection, Iterator
from typing import NamedTuple

from hipify_py.semantics.index import Declaration, index_of
from hipify_py.semantics.index.declaration import Reach
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after

# These bring in, or may bring in, a name that is declared elsewhere.
_MENTIONS = ("tag", "using", "using namespace", "label")
_UNCALLED = regex(r"[\s*&]*(\w++)(?!\s*\()")


class OwnName(NamedTuple):
    name: str
    offset: int
    reach: Reach
    scope: Span
    conditional: bool  # Under an `#if`: a stand-in for where CUDA lacks the name.
    owner: str = ""  # The qualified name of the enclosing class or namespace.


def might_declare(source: Source, word: Word) -> bool:
    """Whether the word introduces a name, and does not use one."""
    found = index_of(source).at(word)
    return bool(found and found.kind not in _MENTIONS and not _follows_a_macro(source, found))


def _follows_a_macro(source: Source, found: Declaration) -> bool:
    """After a macro that needs no semicolon, `CHECK cudaFree(p);` only reads as a declaration."""
    if found.reach != "block" or found.kind not in ("variable", "function") or found.indirection:
        return False
    head = re.sub(r"\(.*\)", " ", found.head.of(source.code))
    may_be_macro = head.isupper() or "\n" in head
    if not may_be_macro or not all(map(str.isidentifier, head.split())):
        return False
    this_and_next = source.uses(found.name, Span(found.offset, found.scope.end))[:2]
    return all(token_after(source, use.end).name in ("(", "<") for use in this_and_next)


def declarations(
    source: Source, names: Collection[str], confirmed: Collection[int] = ()
) -> list[OwnName]:
    """The file's own declarations of these names. `confirmed` holds offsets where libclang saw
    a declaration. Redeclarations and wrapping overloads of CUDA's own names are not listed,
    since they must follow the translation."""
    if source.words.isdisjoint(names):
        return []
    whole = Span(0, len(source.code))
    found = [
        OwnName(m.name, m.directive.start, "file", whole, _is_stand_in(source, m.directive.start))
        for m in source.macros
        if m.name in names and _defines_anew(source, m, names)
    ]
    return [*found, *_in_code(source, names, confirmed)]


def given_to_macros(source: Source, names: Collection[str]) -> set[str]:
    """Those of the names that start an argument of one of the file's macros, and are not called
    there. Only libclang can tell whether the macro declares them."""
    macros = {macro.name for macro in source.macros if macro.parameters}
    calls = filter(None, (source.brackets.call_after(word.end) for word in source.find(macros)))
    texts = (span.of(source.code) for call in calls for span in call.arguments)
    return {match[1] for match in map(_UNCALLED.match, texts) if match and match[1] in names}


def _defines_anew(source: Source, macro: Macro, names: Collection[str]) -> bool:
    start = macro.directive.start
    if start in source.platform_branches.nvidia_only:
        return False
    wraps_itself = re.search(rf"\b{re.escape(macro.name)}\b", macro.code)
    return not wraps_itself and (
        macro.code not in names or start in source.platform_branches.amd_only
    )


def _is_stand_in(source: Source, offset: int) -> bool:
    branches = source.platform_branches
    is_for_amd = offset in branches.amd_only and offset not in branches.switched
    return offset in source.conditional and not is_for_amd


def _in_code(
    source: Source, names: Collection[str], confirmed: Collection[int]
) -> Iterator[OwnName]:
    index = index_of(source)
    for word in source.find(names):
        found = index.at(word)
        if not (found or word.start in confirmed) or source.directive_at(word.start):
            continue
        if word.start in source.platform_branches.nvidia_only:
            continue
        if not found:  # A macro declares it.
            function = source.outline.function_at(word.start)
            inside = function and function.name_start != word.start
            reach: Reach = "block" if inside else "file"
            end = function.span.end if function and inside else len(source.code)
            scope, owner = Span(word.start if inside else 0, end), ""
        elif _is_new(source, found, names):
            reach, scope, owner = found.reach, found.scope, found.owner
        else:
            continue
        conditional = reach == "file" and _is_stand_in(source, word.start)
        yield OwnName(word.name, word.start, reach, scope, conditional, owner)


def _is_new(source: Source, found: Declaration, names: Collection[str]) -> bool:
    if found.kind in _MENTIONS or found.qualifier or _follows_a_macro(source, found):
        return False
    if found.reach not in ("file", "namespace"):
        return True
    if found.kind == "alias":
        is_handle = found.type in names and found.type.endswith(("_st", "Context"))
        return not is_handle and found.type.rpartition("::")[2] != found.name
    if found.kind != "function" or not source.outline.at_file_scope(found.offset):
        return True
    if not found.type:
        return False  # The call of a macro.
    if found.body:
        return len(source.uses(found.name, found.span)) == 1
    return not any(word in names for word in found.specifiers)


def is_declared_in(source: Source, name: str) -> bool:
    for word in source.find({name}):
        macro = source.macro_at(word.start)
        found = index_of(source).at(word)
        is_parameter = macro and name in (macro.parameters or ())
        if is_parameter or (found and not _follows_a_macro(source, found)):
            return True
    return False
