"""The index of a file's declarations, as they are written.

It needs no headers, and sees macro bodies and inactive branches. It is lazy: a question parses
only the pieces in which the name stands, and most uses are dismissed by their neighbours. What a
type comes to once templates and `auto` are resolved is a question for `semantics.types`.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from hipify_py.semantics.index.declaration import Declaration
from hipify_py.semantics.index.neighbours import (
    may_be_alias,
    may_be_declared,
    may_follow,
    may_have_value,
)
from hipify_py.semantics.index.nest import Nest
from hipify_py.semantics.index.reading import (
    declaration_named_by,
    namespace_opened_by,
    with_declarator,
)
from hipify_py.source.outline import Function
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Piece
from hipify_py.source.scan import Word
from hipify_py.source.syntax import ancestors
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.token_lists import is_name

__all__ = ["Declaration", "Index", "Test", "index_of"]

_CONSTANT = frozenset({"const", "constexpr"})
_WORD = regex(r"[A-Za-z_$][\w$]*")
Test = Callable[[Source, Word], bool]


class Index:
    def __init__(self, source: Source) -> None:
        self._source = source
        self._at: dict[int, Declaration | None] = {}
        self._named: dict[tuple[str, tuple[str, ...], tuple[Test, ...]], list[Declaration]] = {}
        self._nests: dict[tuple[str, Function | None], Nest] = {}

    def at(self, word: Word) -> Declaration | None:
        """The declaration whose own name this is; None for a use."""
        if word.start not in self._at:
            if not may_be_declared(self._source, word):
                return None
            piece = self._source.outline.piece_at(word.start)
            self._at[word.start] = _read(piece, word) if piece else None
        return self._at[word.start]

    def named(self, name: str, *keywords: str) -> list[Declaration]:
        """Every declaration of a name, in order. Those of `operator` are all the operators.

        With keywords, such as `typedef`, it saves time: it may leave out those that have none."""
        return self._sifted(name, keywords)

    def aliases(self, name: str, *tests: Test) -> list[Declaration]:
        """Here and below, a word that fails one of the `tests` is passed over unparsed."""
        found = self._sifted(name, ("typedef", "using"), may_be_alias, *tests)
        return [each for each in found if each.kind == "alias"]

    def constants(self, name: str, *tests: Test) -> list[Declaration]:
        """Enumerators and constant variables that are given a value."""
        return [
            each
            for each in self._sifted(name, ("enum", *_CONSTANT), may_have_value, *tests)
            if each.value and (each.kind == "enumerator" or each.specifiers & _CONSTANT)
            if each.kind != "parameter"
        ]

    def _sifted(self, name: str, keywords: tuple[str, ...], *tests: Test) -> list[Declaration]:
        source, key = self._source, (name, keywords, tests)
        if name not in source.words or (keywords and source.words.isdisjoint(keywords)):
            return []
        if key not in self._named:
            wanted = (
                word
                for word in source.find((name,))
                if not keywords or may_follow(source, word, keywords)
                if all(test(source, word) for test in tests)
            )
            self._named[key] = list(filter(None, map(self.at, wanted)))
        return self._named[key]

    def find(self, names: Collection[str], *tests: Test) -> list[Declaration]:
        present = self._source.words.intersection(names)
        found = (each for name in present for each in self._sifted(name, (), *tests))
        return sorted(found, key=lambda each: each.offset)

    def visible(self, name: str, offset: int) -> Declaration | None:
        """The nearest declaration above a place that is in scope there."""
        function = self._source.outline.function_at(offset)
        found = self._nest(name, function).visible_at(offset) if function else None
        return found or self._nest(name, None).visible_at(offset)

    def _nest(self, name: str, function: Function | None) -> Nest:
        """The declarations in one function, or outside any."""
        source = self._source
        if (name, function) not in self._nests:
            words = source.uses(name, function.span) if function else self._outside_functions(name)
            self._nests[name, function] = Nest(filter(None, map(self.at, words)))
        return self._nests[name, function]

    def _outside_functions(self, name: str) -> Iterator[Word]:
        for word in self._source.find((name,)):
            if may_be_declared(self._source, word):
                function = self._source.outline.function_at(word.start)
                if not function or function.name_start == word.start:
                    yield word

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

    def declared_around(self, words: Iterable[Word]) -> list[Declaration]:
        """All that is declared by the pieces in which these words stand."""
        pieces = dict.fromkeys(self._source.outline.piece_at(word.start) for word in words)
        return [found for piece in pieces if piece for found in self.declared_by(piece)]

    def function_declared_by(self, piece: Piece) -> Declaration | None:
        """Constructors and operators too, which `at` may take for calls."""
        source = self._source
        tokens = source.brackets.outer_tokens(piece.block.text.code, piece.span)
        for token, following in pairwise(tokens):
            if token.text == "operator" or (following.text in ("(", "<") and is_name(token.text)):
                found = _read(piece, Word(token.offset, token.end, token.text))
                if found and found.kind == "function":
                    return found
        return None

    @cached_property
    def namespaces(self) -> list[Declaration]:
        """The namespaces that the file opens, its aliases of them, and its using-directives."""
        return self.declared_around(self._source.find(("namespace",)))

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


def _read(piece: Piece, word: Word) -> Declaration | None:
    if found := namespace_opened_by(piece, word.name, word.start):
        return found
    for syntax in piece.readings():
        name = syntax.node_at(word.start, len(word.name))
        if name and name.end_byte - name.start_byte == len(word.name):
            found = declaration_named_by(piece, syntax, name)
            if found or not any(node.has_error for node in ancestors(name)):
                return found
    return None


index_of = once_per_source(Index)
