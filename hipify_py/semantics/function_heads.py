"""The functions that a file declares outside other functions, and where each of them runs."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Block, Piece
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after

HOST, DEVICE, KERNEL = "__host__", "__device__", "__global__"
BOTH_PASSES = "HIPIFY_HOST_DEVICE"
_SPACES = frozenset({HOST, DEVICE, KERNEL})
# The first name with parentheses that is no attribute. Only the index knows if it is a function's.
_NAME = regex(
    r"(?<![\w~])(?!__|(?:alignas|decltype|sizeof|template)\b)(operator\s*(?:\(\s*\)|[^(]+?)|~?\w++)"
    r"\s*+(?:<[^(){};]*>\s*+)?\("
)
_BEFORE_SPECIFIERS = regex(
    r'\s*(?:(?:[A-Z_\d]+\s+)*template\b\s*<?|extern\s+template\b|extern\s*"[^"]*"|\[\[.*?\]\]'
    r"|(?:public|protected|private)\s*:)"
)
_HOLD_FUNCTIONS = ("namespace", "linkage", "class")


class Head(NamedTuple):
    source: Source
    piece: Piece
    name: Span
    lead: str  # The code before the name.

    @property
    def has_body(self) -> bool:
        return bool(self.piece.braces)

    def specifiers_start(self) -> int:
        """Behind any template parameters, `extern "C"` and attributes in square brackets."""
        source, at = self.source, self.piece.span.start
        while opening := _BEFORE_SPECIFIERS.match(source.statements, at, self.name.start):
            at = opening.end()
            if opening[0].endswith("<"):
                at = source.brackets.template_end(at - 1, self.name.start) or at
        return token_after(source, at).start if at > self.piece.span.start else at


@once_per_source
def heads_of(source: Source) -> dict[str, list[Head]]:
    """By the unqualified name. This parses nothing, so the call of a macro may be among them."""
    heads: dict[str, list[Head]] = {}
    for head in _heads(source, source.outline.file):
        heads.setdefault(head.name.of(source.code).replace(" ", ""), []).append(head)
    return heads


def _heads(source: Source, block: Block) -> Iterator[Head]:
    code = block.text.code
    for piece in block.pieces:
        start, end = piece.span.start, piece.braces[0].start if piece.braces else piece.span.end
        opening = code.find("(", start, end)
        if opening >= 0 and (name := _NAME.search(code, start, end)):
            yield Head(source, piece, Span(*name.span(1)), code[start : name.start()])
        elif piece.braces and (inner := piece.inner(piece.braces[0])).kind in _HOLD_FUNCTIONS:
            yield from _heads(source, inner)


def spaces_in(context: Context, code: str) -> frozenset[str]:
    """The execution spaces that some specifiers name, themselves or through macros."""
    return frozenset().union(*(_spaces_of(context, word) for word in words_in(code)))


@lru_cache(maxsize=256)
def _spaces_of(context: Context, word: str) -> frozenset[str]:
    seen, pending = set(), [word]
    while pending:
        if (word := pending.pop()) not in seen:
            seen.add(word)
            for macro in () if word in _SPACES else context.macros_named(word):
                pending += words_in(macro.code)
    return _SPACES & seen | ({HOST, DEVICE} if BOTH_PASSES in seen else set())
