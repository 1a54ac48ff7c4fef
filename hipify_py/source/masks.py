"""Blanking what tree-sitter's grammar of C++ cannot read. Every mask keeps the offsets."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.source.token_lists import closing, is_name, template_closing, text_at
from hipify_py.source.tokens import Token, tokenize_text

_GROUP = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"
_CUDA_ONLY = re.compile(
    r"__(?<!\w__)(?:global|device|host|shared|constant|managed|forceinline|noinline|restrict"
    r"|grid_constant)__\b"
    rf"|__(?<!\w__)(?:launch_bounds|align|cluster_dims|maxnreg)__\s*{_GROUP}"
    r"|<\s*<\s*<(?>(?:[^;<>]|<(?!<<)|>(?!\s*>\s*>\s*\())*)>\s*>\s*>(?=\s*\()"
)
_CHARACTER = re.compile(r"'( +)'")
_MACRO_NAME = r"(?:[A-Z_][A-Z\d_]{2,}|__\w+|_\w+_)"
_MACRO_LIKE = re.compile(_MACRO_NAME)
_ATTRIBUTES = re.compile(
    rf"(?:__attribute__|__declspec|alignas|_Pragma)\s*{_GROUP}|\[\[[^\[\]]*\]\]|\bextern(?=\s+template)"
)
# `struct API Name {` is also a variable with an initialiser, so the grammar does not object.
_IN_CLASS_HEAD = re.compile(
    rf"(?:class|struct|union)\s+((?:{_MACRO_NAME}\b\s*(?:{_GROUP}\s*)?)+)"
    r"(?=(?!final\b)\w+(?:::\w+)*+\s*(?:<[^;{}]*>\s*)?(?:final\s*)?(?:\{|:(?!:)))"
)
_BEFORE_CLASS_KEY = re.compile(rf"\b({_MACRO_NAME})\s+(?=(?:struct|union)\s*\{{)")
_POINTER_TO_FUNCTION = regex(r"\(([\w\s*&:]++)(?<![*&])\)\s*\(")
_WORD_OR_SCOPE = regex(r"\b(?!const\b|volatile\b)\w+(?:\s*::)?")
_CONVENTION = regex(r"\w*(?:CALL|API|_CB|DECL|ENTRY)\w*")
_AFTER_BUILT_IN = regex(r"\b(?:void|bool|char|short|int|long|float|double)[\s*&]*\Z")
_BUILT_IN = frozenset(
    {"void", "bool", "char", "short", "int", "long", "float", "double", "signed", "unsigned"}
    | {"auto", "decltype"}
)
_SPECIFIERS = frozenset(
    {"const", "volatile", "static", "extern", "inline", "constexpr", "consteval", "constinit"}
    | {"virtual", "explicit", "friend", "mutable", "register", "thread_local", "typedef"}
    | {"typename", "struct", "class", "union", "enum", "noexcept", "override", "final"}
    | {"*", "&", "&&"}
)
_CLASS_KEYS = frozenset({"struct", "class", "union", "enum"})
_TAKE_OPERAND = frozenset({"decltype", "noexcept", "explicit"})
_KEYWORDS = frozenset(
    {"template", "using", "namespace", "public", "private", "protected", "static_assert"}
    | {"if", "else", "for", "while", "do", "switch", "case", "default", "return", "goto"}
    | {"try", "catch", "throw", "new", "delete", "sizeof", "requires", "asm"}
)


class _Name(NamedTuple):
    """A name with its qualifiers and template arguments, and any parentheses after it."""

    start: int
    end: int
    is_called: bool
    is_macro_like: bool
    takes_no_type: bool  # A destructor or a conversion.


def blanked(code: str, spans: Iterable[tuple[int, int]]) -> str:
    pieces: list[str] = []
    done = 0
    for start, end in sorted(spans):
        if end > done:
            pieces += (code[done:start], " " * (end - max(start, done)))
            done = end
    return "".join((*pieces, code[done:]))


def without_cuda(code: str) -> str:
    if "__" in code or code.count("<") > 2:
        code = _CUDA_ONLY.sub(lambda match: " " * len(match[0]), code)
    # A blanked character literal can be longer than one character; a string may be.
    return _CHARACTER.sub(r'"\1"', code) if "'" in code else code


def without_conventions(code: str) -> str:
    """The macro of `void (CALL *name)(int)`. In a typedef, the grammar stops at `Class::` too."""
    spans: list[tuple[int, int]] = []
    is_alias = "typedef" in code
    for group in _POINTER_TO_FUNCTION.finditer(code) if code.count("(") > 1 else ():
        is_sure = is_alias or _AFTER_BUILT_IN.search(
            code, max(group.start() - 20, 0), group.start()
        )
        spans += (
            word.span()
            for word in list(_WORD_OR_SCOPE.finditer(code, *group.span(1)))[:-1]
            if (is_alias if word[0][-1] == ":" else is_sure or _CONVENTION.fullmatch(word[0]))
        )
    return blanked(code, spans) if spans else code


def without_class_attributes(code: str) -> str:
    found = (*_IN_CLASS_HEAD.finditer(code), *_BEFORE_CLASS_KEY.finditer(code))
    return blanked(code, (match.span(1) for match in found))


def without_macros(code: str) -> str:
    """Where more names stand in a row than a declaration has room for, the rest are macros."""
    code = without_class_attributes(_ATTRIBUTES.sub(lambda match: " " * len(match[0]), code))
    tokens = tokenize_text(code)
    spans: list[tuple[int, int]] = []
    pending = [(0, len(tokens))]
    read: set[int] = set()  # With brackets that do not match, a row can run out of its group.
    while pending:
        index, end = pending.pop()
        while index < end and index not in read:
            read.add(index)
            row, after = _row(tokens, index, pending)
            spans += (name[:2] for name in _surplus(row, tokens, index, after))
            index = max(after, index + 1)
    return blanked(code, spans)


def _row(
    tokens: Sequence[Token], index: int, groups: list[tuple[int, int]]
) -> tuple[list[_Name | None], int]:
    """The names in a row, with None for a built-in type, and the index after them. What stands
    in their parentheses is added to `groups`."""
    row: list[_Name | None] = []
    while (text := text_at(tokens, index)) not in _KEYWORDS:
        if text in _CLASS_KEYS and row:
            break
        if text in _BUILT_IN or text in _SPECIFIERS:
            row += [None] * (text in _BUILT_IN)
            has_operand = text in _TAKE_OPERAND and text_at(tokens, index + 1) == "("
            index = (closing(tokens, index + 1) if has_operand else index) + 1
        elif is_name(text) or text in ("::", "~"):
            last, takes_no_type = _name_end(tokens, index)
            is_macro_like = last == index and bool(_MACRO_LIKE.fullmatch(text))
            if is_called := text_at(tokens, last + 1) == "(":
                groups.append((last + 2, closing(tokens, last + 1)))
                last = groups[-1][1]
            span = tokens[index].offset, tokens[last].end
            row.append(_Name(*span, is_called, is_macro_like, takes_no_type))
            index = last + 1
        else:
            break
    return row, index


def _name_end(tokens: Sequence[Token], index: int) -> tuple[int, bool]:
    takes_no_type = False
    while index + 1 < len(tokens):
        text = tokens[index].text
        takes_no_type |= text == "~"
        if text == "operator":
            takes_no_type = is_name(tokens[index + 1].text) and tokens[index + 1].text != "new"
            index += 1 + (tokens[index + 1].text == "(" and text_at(tokens, index + 2) == ")")
            while text_at(tokens, index + 1) not in ("(", ")", ";", ""):
                index += 1
            break
        if text not in ("::", "~", "template"):
            if tokens[index + 1].text == "<":
                index = template_closing(tokens, index + 1) or index
            if text_at(tokens, index + 1) != "::":
                break
        index += 1
    return index, takes_no_type


def _surplus(
    row: list[_Name | None], tokens: Sequence[Token], start: int, end: int
) -> Iterator[_Name]:
    names = [name for name in row if name]
    before, after = text_at(tokens, start - 1), text_at(tokens, end)
    stands_alone = before == "]" or (after in _KEYWORDS and after not in ("try", "throw"))
    are_macros = all(name and (name.is_macro_like or name.is_called) for name in row)
    if after in _CLASS_KEYS or (stands_alone and are_macros):
        yield from names
    elif names:
        own = _declarator(row, has_body=after in ("{", "throw", "try"))
        others = [name for name in names if name is not own]
        types = [name for name in others if not name.is_called and name.start < own.start]
        has_no_type = None in row or own.takes_no_type or (own.is_called and after == ":")
        kept = None if has_no_type else min(types[::-1], key=_is_macro_like, default=None)
        yield from (name for name in others if name is not kept)


def _is_macro_like(name: _Name) -> bool:
    return name.is_macro_like


def _declarator(row: list[_Name | None], has_body: bool) -> _Name:
    """The last name that does not look like a macro, unless that has to be the type."""
    plain = [index for index, name in enumerate(row) if not (name and name.is_macro_like)]
    last = row[plain[-1]] if plain else None
    following = [name for name in row[plain[-1] + 1 if plain else 0 :] if name]
    called = next((name for name in reversed(following) if name.is_called), None)
    if last and (last.is_called or (len(plain) > 1 and not (has_body and called))):
        return last
    return called or next(name for name in reversed(row) if name)


def without_details(code: str) -> str:
    """With nothing between the brackets of templates and of parameter lists."""
    tokens = tokenize_text(code)
    spans = []
    index = 0
    while index < len(tokens):
        text, before, end = tokens[index].text, text_at(tokens, index - 1), None
        if text == "(" and not _groups_a_declarator(tokens, index):
            end = closing(tokens, index)
            if before in _TAKE_OPERAND:  # They need one, and any will do.
                at = tokens[index].end
                code = code[:at] + "0" * (end > index + 1) + code[at + (end > index + 1) :]
        elif text == "<" and is_name(before) and before != "operator":
            end = template_closing(tokens, index)
        if end:
            spans.append((tokens[index].end + (before in _TAKE_OPERAND), tokens[end].offset))
        index = (end or index) + 1
    return blanked(code, [span for span in spans if span[0] < span[1]])


def _groups_a_declarator(tokens: Sequence[Token], opening: int) -> bool:
    """As the first parentheses of `void (*name)(int)` do."""
    is_indirect = text_at(tokens, opening + 1) in ("*", "&")
    return is_indirect and text_at(tokens, closing(tokens, opening) + 1) in ("(", "[")
