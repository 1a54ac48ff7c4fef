"""Which of the names that look like CUDA's a file declares itself."""

import re
from collections.abc import Collection, Iterator
from typing import Literal, NamedTuple

from hipify_py.source.directives import Macro
from hipify_py.source.scan import Word
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before

_BEFORE_A_USE = frozenset(
    {"case", "const", "do", "else", "goto", "new", "return", "sizeof", "throw", "typename"}
)
_AFTER_A_DECLARATOR = frozenset("=;,)([{:}")
_TAG_KEYWORDS = frozenset({"class", "enum", "struct", "union"})
_BEFORE_NO_DECLARATOR = frozenset("(;=)!?:+-|<[")
_ENDS_DECLARATOR = re.compile(r"\s*(?:;|=(?!=))")
_ENUM_HEAD = re.compile(r"enum(?<!\wenum)\b[^;{}()]*\{")
_REACHES: dict[str, "Reach"] = {
    "translation_unit": "file",
    "declaration_list": "namespace",
    "field_declaration_list": "member",
}

Reach = Literal["file", "namespace", "member", "block"]


class Declaration(NamedTuple):
    name: str
    offset: int
    reach: Reach
    scope: Span
    conditional: bool  # Under an `#if`: a stand-in for where CUDA lacks the name.
    owner: str = ""  # The qualified name of the enclosing class or namespace.


def might_declare(source: Source, word: Word) -> bool:
    """A quick test that passes every ordinary declaration and few uses."""
    start, _, before = token_before(source, word.start)
    if before == "namespace" and token_before(source, start).name == "using":
        return False
    if not before or before in _BEFORE_A_USE:
        return before == "const" and token_after(source, word.end).name in ("=", ";")
    if not (before[0].isalpha() or before[0] == "_" or before in ("*", "&", "&&", ">", "}")):
        return False
    after = token_after(source, word.end).name
    if before in ("*", "&", "&&", ">") and after == "(" and _is_in_function(source, word):
        return False  # An operator and a call.
    if before in _TAG_KEYWORDS:
        return after in ("{", ":")
    if before == "}":
        return after in (";", ",")
    return after in _AFTER_A_DECLARATOR


def _is_in_function(source: Source, word: Word) -> bool:
    function = source.outline.function_at(word.start)
    return bool(function and function.body.holds(word.start))


def declarations(
    source: Source, names: Collection[str], confirmed: Collection[int] = ()
) -> list[Declaration]:
    """The file's own declarations of these names. `confirmed` holds offsets where libclang saw
    a declaration. Redeclarations and wrapping overloads of CUDA's own names are not listed,
    since they must follow the translation."""
    if source.words.isdisjoint(names):
        return []
    whole = Span(0, len(source.code))
    found = [
        Declaration(
            m.name, m.directive.start, "file", whole, _is_stand_in(source, m.directive.start)
        )
        for m in source.macros
        if m.name in names and _defines_anew(source, m, names)
    ]
    enums = Regions(_enum_bodies(source))
    suspects = [
        word
        for word in source.find(names)
        if (word.start in confirmed or _is_suspect(source, word, enums))
        and not source.directive_at(word.start)
        and word.start not in source.platform_branches.nvidia_only
    ]
    return found + list(_confirm(source, suspects, names, confirmed)) if suspects else found


def _defines_anew(source: Source, macro: Macro, names: Collection[str]) -> bool:
    start = macro.directive.start
    if start in source.platform_branches.nvidia_only:
        return False
    wraps_itself = re.search(rf"\b{re.escape(macro.name)}\b", macro.code)
    return not wraps_itself and (
        macro.code not in names or start in source.platform_branches.amd_only
    )


def _is_stand_in(source: Source, offset: int) -> bool:
    return offset in source.conditional and offset not in source.platform_branches.amd_only


def _enum_bodies(source: Source) -> Iterator[Span]:
    if "enum" in source.words:
        for head in _ENUM_HEAD.finditer(source.statements):
            yield Span(head.end(), source.brackets.partner(head.end() - 1) or head.end())


def _is_suspect(source: Source, word: Word, enums: Regions) -> bool:
    """This sees every use of every name, so it looks at characters before it looks at tokens."""
    code = source.statements
    before = code[max(word.start - 100, 0) : word.start].rstrip()[-1:]
    if before in (",", "{"):  # An enumerator, or a later declarator as in `int a, b = 0;`.
        return word.start in enums or bool(_ENDS_DECLARATOR.match(code, word.end))
    return before not in _BEFORE_NO_DECLARATOR and might_declare(source, word)


def _confirm(
    source: Source, suspects: list[Word], names: Collection[str], confirmed: Collection[int]
) -> Iterator[Declaration]:
    from hipify_py.source.syntax import owner_of, scope_of, span_of, syntax_around

    syntax = syntax_around(source, [word.start for word in suspects])
    for word in suspects:
        node = syntax.declaration_of(word[:2])
        if node:
            kind, scope = scope_of(node)
            reach = _REACHES.get(kind, "block")
            if reach in ("file", "namespace") and _redeclares(source, word, span_of(node), names):
                continue
        elif word.start in confirmed:
            function = source.outline.function_at(word.start)
            inside = function and function.name_start != word.start
            reach = "block" if inside else "file"
            scope = function.span if function and inside else Span(0, len(source.code))
        else:
            continue
        if reach == "block":
            scope = Span(word.start, scope.end)
        conditional = reach == "file" and _is_stand_in(source, word.start)
        owner = owner_of(node) if node else ""
        yield Declaration(word.name, word.start, reach, scope, conditional, owner)


def _redeclares(source: Source, word: Word, declaration: Span, names: Collection[str]) -> bool:
    text = declaration.of(source.statements)
    others = [name for name in re.findall(r"\w+", text) if name in names]
    others.remove(word.name)
    if text.startswith(("typedef", "using")):
        return any(name.endswith(("_st", "Context")) or name == word.name for name in others)
    if token_after(source, word.end).name != "(":
        return False
    if text.rstrip().endswith("}"):
        return word.name in others and source.outline.at_file_scope(word.start)
    returns = source.statements[declaration.start : word.start]
    return source.outline.at_file_scope(word.start) and any(name in returns for name in others)


def is_declared_in(source: Source, name: str) -> bool:
    for word in source.find({name}):
        macro = source.macro_at(word.start)
        if might_declare(source, word) or (macro and name in (macro.parameters or ())):
            return True
        before, after = token_before(source, word.start).name, token_after(source, word.end).name
        if before in ("using", "struct", "class", "enum", "namespace"):
            return True
        if (before in (",", "{") and after in ("=", ";", "[")) or before == "*":
            return True
    return False
