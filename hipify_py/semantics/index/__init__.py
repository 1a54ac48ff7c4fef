"""The index of a file's declarations, as they are written.

It needs no headers, and sees macro bodies and inactive branches. It is lazy: a question parses
only the pieces in which the name stands, and most uses are dismissed by their neighbours. What a
type comes to once templates and `auto` are resolved is a question for `semantics.types`.
"""

import re
from bisect import bisect_left
from collections.abc import Collection

from hipify_py.semantics.index.declaration import Declaration
from hipify_py.semantics.index.reading import (
    declaration_named_by,
    namespace_opened_by,
    with_declarator,
)
from hipify_py.source.pieces import Piece
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.syntax import ancestors
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_before

__all__ = ["Declaration", "Index", "index_of"]

_BEFORE_A_USE = frozenset({"case", "do", "else", "goto", "new", "return", "sizeof", "throw"})
# For each mark that can stand before a declared name, the marks that can then follow it.
_NEIGHBOURS = {
    ",": ",;=([{}]:",
    "{": ",=}:",
    "}": ",;=([{:",
    "[": ",=]",
    "(": ")",
    ";": ":",
    **dict.fromkeys("*&>.:)]~", ",;=([{}):<>"),
}
_AFTER_A_NAME = re.compile(r"\s*+(?:[,;=(\[{}):<>]|[A-Z_]{2}|(?:final|asm|alignas)\b|\Z)")
_NEXT_CHARACTER = re.compile(r"\s*+(.?)", re.DOTALL)
_WORD = re.compile(r"[A-Za-z_$][\w$]*")
_LOOK_BACK = 100


class Index:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._at: dict[int, Declaration | None] = {}
        self._named: dict[str, list[Declaration]] = {}
        self._outer: dict[str, list[Declaration]] = {}

    def at(self, word: Word) -> Declaration | None:
        """The declaration whose own name this is; None for a use."""
        if word.start not in self._at:
            if not self._may_be_declared(word):
                return None
            piece = self._source.outline.piece_at(word.start)
            self._at[word.start] = _read(piece, word) if piece else None
        return self._at[word.start]

    def named(self, name: str) -> list[Declaration]:
        """Every declaration of a name, in order. Those of `operator` are all the operators."""
        if name not in self._source.words:
            return []
        if name not in self._named:
            self._named[name] = list(filter(None, map(self.at, self._source.find((name,)))))
        return self._named[name]

    def find(self, names: Collection[str]) -> list[Declaration]:
        found = (
            each for name in self._source.words.intersection(names) for each in self.named(name)
        )
        return sorted(found, key=lambda each: each.offset)

    def within(self, span: Span, name: str) -> list[Declaration]:
        """Those of a name in a part of the file, at no cost for the other parts."""
        return list(filter(None, map(self.at, self._source.uses(name, span))))

    def visible(self, name: str, offset: int) -> Declaration | None:
        """The nearest declaration above a place that is in scope there."""
        function = self._source.outline.function_at(offset)
        local = self.within(Span(function.span.start, offset), name) if function else []
        found = next((each for each in reversed(local) if each.scope.holds(offset)), None)
        if found:
            return found
        outer = self._outside_functions(name)
        above = range(bisect_left(outer, offset, key=lambda each: each.offset))
        return next((outer[i] for i in reversed(above) if outer[i].scope.holds(offset)), None)

    def _outside_functions(self, name: str) -> list[Declaration]:
        if name not in self._outer:
            outline = self._source.outline
            words = (
                word
                for word in self._source.find((name,))
                if not (function := outline.function_at(word.start))
                or function.name_start == word.start
            )
            self._outer[name] = list(filter(None, map(self.at, words)))
        return self._outer[name]

    def declared_by(self, piece: Piece) -> list[Declaration]:
        """All that a piece declares outside its braces, parameters too."""
        code, (start, end) = piece.block.text.code, piece.span
        bounds = [start, *(bound for braces in piece.braces for bound in braces), end]
        matches = (
            m
            for a, b in zip(bounds[::2], bounds[1::2], strict=True)
            for m in _WORD.finditer(code, a, b)
        )
        return list(filter(None, (self.at(Word(*match.span(), match[0])) for match in matches)))

    def with_keyword(self, keywords: Collection[str]) -> list[Declaration]:
        """All that is declared by the pieces which have one of these words, such as `typedef`."""
        outline = self._source.outline
        pieces = dict.fromkeys(outline.piece_at(word.start) for word in self._source.find(keywords))
        return [found for piece in pieces if piece for found in self.declared_by(piece)]

    def members(self, type_: Declaration) -> list[Declaration]:
        """What a class declares in its body."""
        piece = self._source.outline.piece_at(type_.body.start) if type_.body else None
        braces = piece.braces_at(type_.body.start) if piece and type_.body else None
        pieces = piece.inner(braces).pieces if piece and braces else []
        return [each for p in pieces for each in self.declared_by(p) if each.reach == "member"]

    def parameters(self, function: Declaration) -> list[Declaration]:
        """Those without a name too. Where one cannot be read, the list is shorter."""
        piece = self._source.outline.piece_at(function.offset)
        for syntax in piece.readings() if piece and function.parameters else ():
            assert piece and function.parameters
            opening = syntax.node_at(function.parameters.start)
            if (listed := opening and opening.parent) and listed.type == "parameter_list":
                found = (
                    with_declarator(
                        piece, syntax, node, node.child_by_field_name("declarator"), None
                    )
                    for node in listed.named_children
                    if node.type.endswith("parameter_declaration")
                )
                return [
                    each for each in found if each and (each.type, each.indirection) != ("void", "")
                ]
        return []

    def _may_be_declared(self, word: Word) -> bool:
        """This sees every use of every name, so it looks at characters before tokens."""
        source = self._source
        if word.name == "operator":
            return True
        code, limits = source.context(word.start)
        start = max(word.start - _LOOK_BACK, limits.start)
        before = (
            code[start : word.start].rstrip()[-1:] or token_before(source, word.start).name[-1:]
        )
        if before in _NEIGHBOURS:
            following = _NEXT_CHARACTER.match(code, word.end, limits.end)
            after = following[1] if following else ""
            if after.isalpha() or after == "_":
                return before not in "({[;" and bool(_AFTER_A_NAME.match(code, word.end))
            is_member = before in ".>" and token_before(source, word.start).name in (".", "->")
            return after in _NEIGHBOURS[before] and not is_member
        if not (before.isalnum() or before in ("_", "$")):
            return False
        previous = token_before(source, word.start).name
        if previous in ("struct", "class", "union", "enum"):
            return True
        return previous not in _BEFORE_A_USE and bool(
            _AFTER_A_NAME.match(code, word.end, limits.end)
        )


def _read(piece: Piece, word: Word) -> Declaration | None:
    if piece.braces and (
        found := namespace_opened_by(piece, piece.braces[0], word.name, word.start)
    ):
        return found
    for syntax in piece.readings():
        name = syntax.node_at(word.start, len(word.name))
        if name and name.end_byte - name.start_byte == len(word.name):
            found = declaration_named_by(piece, syntax, name)
            if found or not any(node.has_error for node in ancestors(name)):
                return found
    return None


index_of = once_per_source(Index)
