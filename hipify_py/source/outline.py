"""Which piece and which function of a file a place is in.

This sees inactive branches and survives any error. It knows names and places only.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from hipify_py.source.brackets import Brackets
from hipify_py.source.code import Code
from hipify_py.source.masks import blanked
from hipify_py.source.pieces import Block, Piece, Text, plain_name
from hipify_py.source.span import Span
from hipify_py.source.syntax import unwrap

_HOLD_FUNCTIONS = ("namespace", "linkage", "class")


class Function(NamedTuple):
    name: str  # Qualified by its namespaces and classes, without template arguments.
    span: Span  # From the first token of the declaration to past the closing brace.
    name_start: int
    parameters: Span  # With the parentheses.
    body: Span  # With the braces.
    is_kernel: bool


class Outline:
    def __init__(self, source: Code, brackets: Brackets) -> None:
        self._source = source
        self._brackets = brackets
        code = _without_stray_parentheses(brackets)
        self.file = Block(Text(source, brackets, code), "file", Span(0, len(code)))
        self._functions: dict[Piece, Function | None] = {}
        self._apart: dict[Span, Block] = {}
        self._last: Function | None = None  # Places are mostly asked about in order.

    @cached_property
    def functions(self) -> list[Function]:
        """The definitions, other than those inside functions and macros."""
        return list(filter(None, map(self.function_of, self._outer_pieces())))

    def function_at(self, offset: int) -> Function | None:
        if self._last and self._last.span.start <= offset < self._last.span.end:
            return self._last
        block = self.file
        while piece := block.piece_at(offset):
            if function := self.function_of(piece):
                self._last = function
                return function if function.span.holds(offset) else None
            braces = piece.braces_at(offset)
            if not braces or (block := piece.inner(braces)).kind not in _HOLD_FUNCTIONS:
                break
        return None

    def at_file_scope(self, offset: int) -> bool:
        piece = self.file.piece_at(offset)
        return not (piece and piece.braces_at(offset))

    def opening_around(self, offset: int) -> int:
        """The innermost brace that is open at an offset; else -1."""
        openings = (piece.braces_at(offset) for piece in self.file.path_to(offset))
        return max((braces.start for braces in openings if braces), default=-1)

    def piece_at(self, offset: int) -> Piece | None:
        """The innermost, also in the body of a macro and in any branch."""
        block = self._block_around(offset)
        path = list(block.path_to(offset)) if block else []
        return path[-1] if path else None

    def _block_around(self, offset: int) -> Block | None:
        source = self._source
        if source.directive_at(offset):
            macro = source.macro_at(offset)
            if not macro or not macro.body.holds(offset):
                return None
            block = Block(Text(source, self._brackets, source.code), "macro", macro.body)
            return self._apart.setdefault(macro.body, block)
        left_out = self._brackets.left_out
        index = bisect_right(left_out, offset, key=lambda span: span.start) - 1
        if index < 0 or not left_out[index].holds(offset):
            return self.file
        text, span = Text(source, self._brackets, source.statements), left_out[index]
        is_local = (function := self.function_at(offset)) and function.body.holds(offset)
        return self._apart.setdefault(span, Block(text, "statements" if is_local else "file", span))

    def _outer_pieces(self) -> Iterator[Piece]:
        pending = self.file.pieces[::-1]
        while pending:
            yield (piece := pending.pop())
            for braces in () if self.function_of(piece) else reversed(piece.braces):
                if (block := piece.inner(braces)).kind in _HOLD_FUNCTIONS:
                    pending += reversed(block.pieces)

    def function_of(self, piece: Piece) -> Function | None:
        """The function that a piece defines."""
        if piece not in self._functions:
            has_head = piece.braces and piece.block.text.code.find("(", *_before_last(piece)) >= 0
            self._functions[piece] = _read_function(piece) if has_head else None
        return self._functions[piece]


def _before_last(piece: Piece) -> Span:
    return Span(piece.span.start, piece.braces[-1].start)


def _read_function(piece: Piece) -> Function | None:
    code = piece.block.text.code
    at, depth = piece.span.start, 0
    for braces in piece.braces:
        depth += code.count("(", at, braces.start) - code.count(")", at, braces.start)
        at = braces.end
        for syntax, body in () if depth > 0 else piece.nodes_opened_by(braces.start):
            node = body.parent
            is_tried = bool(node and node.type == "try_statement")
            node = node.parent if node and is_tried else node
            if not node or node.type != "function_definition":
                continue
            declarator = unwrap(node.child_by_field_name("declarator"))
            if not declarator.name or not (listed := declarator.parameters):
                continue
            parts = (plain_name(syntax, part) for part in (*declarator.scopes, declarator.name))
            start, parameters = piece.span.start, syntax.span_of(listed)
            end = min((piece.braces[-1] if is_tried else braces).end, piece.span.end)
            return Function(
                "::".join(filter(None, (piece.block.owner, *parts))),
                Span(start, end),
                syntax.span_of(declarator.name).start,
                parameters,
                Span(braces.start, end),
                code.find("__global__", start, parameters.start) >= 0,
            )
    return None


def _without_stray_parentheses(brackets: Brackets) -> str:
    """One that is never closed would make one piece of the rest of the file."""
    code = brackets.balanced
    if code.count("(") == code.count(")"):
        return code
    pairs = brackets.pairs("(")
    return blanked(code, (m.span() for m in re.finditer("[()]", code) if m.start() not in pairs))
