"""A file as the parts that can be left out of a parse unless something names them.

A part is a declaration, or a method or alias of a class. Its names are read from the text, and may
be too many. A declaration that leaves any doubt is no part: it belongs to the scope around it.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property
from itertools import filterfalse

from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Block, Piece
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

# These count without being named: they shape their class, or put names into the scope around them.
UNNAMED_EFFECT = regex(r"\b(?:virtual\b|namespace\b|operator\b|enum\b[^(),;]*\{)")

_HUGE = 128 << 10
_DEEPEST = 8
_INNERMOST_GROUP = regex(r"\((?:\s*+[*&]++\s*+(\w++)\s*+(?:\[[^\]]*\]\s*)?|[^()]*+)\)")
_NO_ANGLE = regex(r"->|<<|[=!<]=|\[\[[^\]]*\]\]")
_INNERMOST_ANGLES = regex(r"template\s*+<[^<>]*+>|<[^<>=]*+>")
_ATTRIBUTE = regex(
    r"(?:__(?:attribute__|declspec|align__|launch_bounds__)|alignas|decltype|noexcept|throw)\s*@"
)
_VALUE_OR_BASES = regex(r"=[^,;]*|:(?<!::)(?!:)[^;]*")
_NAME = regex(r"\b([A-Za-z_$][\w$]*+)\s*+(?:final\s*+)?([@\[=,;{:](?!:))")
_KEYWORDS = frozenset({"const", "volatile", "noexcept", "struct", "class", "union", "try"})
_CLASS = regex(r"\b(?:struct|class|union)\b[^@]*\{")
_ENUMERATION = regex(r"(?:typedef\s+)?enum\b")
_NO_NAME = regex(r"\d\w*|typedef|enum|class|struct|std|u?int(?:\d+_t)?|unsigned|char|short|long")
_TYPE_ALIAS = regex(r"\b(?:using|typedef)\b")
_TEMPLATE_OPERANDS = regex(r"operator\W+?\(([^()]*)\)")
_TEMPLATE_NAME = regex(r"(\w+)\s*<")
_STRING_SUFFIX = regex(r'operator\s*""\s*(\w+)\s*\([^()]*,')
# libclang is run without access control.
_NEVER_NEEDED = regex(r"static_assert\s*\(|[^(){}]*\bfriend\b[^(){}]*\Z")


class Scope:
    """A file with its namespaces, or a part."""

    def __init__(self, span: Span, piece: Piece | None, block: Block | None) -> None:
        self.span = span
        self._piece = piece
        self._block = block

    @cached_property
    def head_words(self) -> frozenset[str]:
        return words_in(_head(self._piece)) if self._piece else frozenset()

    @cached_property
    def words_if_huge(self) -> frozenset[str] | None:
        """Of a class that is a library in itself, as JSON's usual one is."""
        piece, (start, end) = self._piece, self.span
        if not piece or not self._block or end - start < _HUGE:
            return None
        return words_in(self.span.of(piece.block.text.code))

    @cached_property
    def _members(self) -> list[tuple["Scope", list[str]]]:
        return list(_parts(self._block)) if self._block else []

    @cached_property
    def parts(self) -> list["Scope"]:
        return [part for part, _ in self._members]

    @cached_property
    def by_name(self) -> dict[str, list["Scope"]]:
        table: dict[str, list[Scope]] = {}
        for part, names in self._members:
            for name in names:
                table.setdefault(name, []).append(part)
        return table

    @cached_property
    def words_in_heads(self) -> frozenset[str]:
        return frozenset().union(*(part.head_words for part in self.parts))

    @cached_property
    def own(self) -> list[tuple[int, int]]:
        """The stretches of code that are in none of its parts."""
        if not self._block:
            return [self.span]
        code = self._block.text.source.statements
        bounds = [self.span.start, *(at for part in self.parts for at in part.span), self.span.end]
        gaps = zip(bounds[::2], bounds[1::2], strict=True)
        return [(start, end) for start, end in gaps if code[start:end].strip()]


@once_per_source
def file_scope(source: Source) -> Scope:
    return Scope(Span(0, len(source.code)), None, source.outline.file)


def _parts(block: Block) -> Iterator[tuple[Scope, list[str]]]:
    for piece in block.pieces:
        if piece.namespace_head:
            if block.kind != "class":
                yield from _parts(piece.inner(piece.braces[0]))
        elif not _depends_on_directives(piece):
            head = _head(piece)
            if _NEVER_NEEDED.match(head):
                yield Scope(piece.span, piece, None), []
            elif "operator" in head:
                if block.kind != "class" and (names := _operator_names(head)):
                    yield Scope(piece.span, piece, None), names
            elif not UNNAMED_EFFECT.search(head):
                yield from _named(piece, head)
            elif block.kind != "class" and _ENUMERATION.match(head):
                words = words_in(piece.span.of(block.text.source.statements))
                yield Scope(piece.span, piece, None), list(filterfalse(_NO_NAME.fullmatch, words))


def _named(piece: Piece, head: str) -> Iterator[tuple[Scope, list[str]]]:
    outline = _without_groups(head)
    found = [each for each in _NAME.findall(outline) if each[0] not in _KEYWORDS]
    if piece.block.kind == "class":  # Its data members make its layout.
        is_function = all(following == "@" for _, following in found)
        if not (is_function or head.startswith("template") or _TYPE_ALIAS.search(outline)):
            return
    if found:
        inner = piece.inner(piece.braces[0]) if piece.braces and _CLASS.search(outline) else None
        members = inner if inner and inner.kind == "class" else None
        yield Scope(piece.span, piece, members), [name for name, _ in found]


def _head(piece: Piece) -> str:
    """With nothing between its braces."""
    code, (at, end) = piece.block.text.code, piece.span
    stretches = []
    for opening, past in piece.braces:
        stretches.append(code[at : opening + 1])
        at = past - 1
    return "".join((*stretches, code[at:end]))


def _without_groups(head: str) -> str:
    """With `@` for parentheses, and no template's arguments, values or bases. Empty if in doubt."""
    for _ in range(_DEEPEST):
        if "(" in head:
            head = _INNERMOST_GROUP.sub(_marked, head)
    head = _NO_ANGLE.sub(" ", _ATTRIBUTE.sub(" ", head))
    for _ in range(_DEEPEST):
        if "<" in head:
            head = _INNERMOST_ANGLES.sub(" ", head)
    head = _VALUE_OR_BASES.sub(lambda match: "{;" if "{" in match[0] else ";", head)
    return "" if "<" in head or "(" in head or ")" in head else head


def _marked(group: re.Match[str]) -> str:
    """`(*name)` declares that name."""
    return f" {group[1]}," if group[1] else "@"


def _operator_names(head: str) -> list[str]:
    """The templates to whose instances alone it applies, or the suffix of its literals."""
    operands = head.startswith("template") and _TEMPLATE_OPERANDS.search(head)
    return _TEMPLATE_NAME.findall(operands[1]) if operands else _STRING_SUFFIX.findall(head)


def _depends_on_directives(piece: Piece) -> bool:
    source, brackets, _ = piece.block.text
    start, end = piece.span
    if start in brackets.unbalanced_chains or end in brackets.unbalanced_chains:
        return True
    directives = source.directives
    inside = directives[bisect_left(directives, (start,)) : bisect_left(directives, (end,))]
    return any(each.keyword == "include" or not piece.braces_at(each.start) for each in inside)
