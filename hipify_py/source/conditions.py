"""Parsing and evaluating `#if` conditions when only some macros are known."""

import operator
import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from hipify_py.source.directives import Branch, Chain
from hipify_py.source.span import Span
from hipify_py.source.tokens import ARITHMETIC_TOKEN, TOKEN

_INTEGER = re.compile(
    r"(0[xX][0-9a-fA-F]{1,16}|0[bB][01]{1,64}|0[0-7]{0,22}|[1-9][0-9]{0,19})[uUlL]*"
)
_LEVELS = ("||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<< >>", "+ -", "* / %")
_PRECEDENCE = {symbol: rank for rank, level in enumerate(_LEVELS, 1) for symbol in level.split()}
_BINARY: dict[str, Callable[[int, int], int]] = {
    "|": operator.or_,
    "^": operator.xor,
    "&": operator.and_,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "<=": operator.le,
    ">=": operator.ge,
    "<<": lambda a, b: a << min(max(b, 0), 64),
    ">>": lambda a, b: a >> max(b, 0),
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda a, b: int(a / b) if b else 0,
    "%": lambda a, b: a - b * int(a / b) if b else 0,
}
_UNARY: dict[str, Callable[[int], int]] = {
    "!": operator.not_,
    "-": operator.neg,
    "+": operator.pos,
    "~": operator.invert,
    "()": int,
}
_MAX_TOKENS = 400  # Keeps the recursion of parsing and evaluating within Python's limit.

# A macro's value, where 0 also stands for "undefined"; None if it is not known.
Values = Callable[[str], int | None]


class Node(NamedTuple):
    kind: str  # "number", "name", "defined", "call", "()", "?" or an operator.
    span: Span
    text: str = ""
    operands: tuple["Node", ...] = ()

    def walk(self) -> Iterator["Node"]:
        yield self
        for operand in self.operands:
            yield from operand.walk()


class _Parser:
    def __init__(self, code: str, span: Span) -> None:
        found = ARITHMETIC_TOKEN.finditer(code, *span)
        self.tokens = [(match[0], Span(*match.span())) for match in found][::-1]

    def peek(self) -> str:
        return self.tokens[-1][0] if self.tokens else ""

    def take(self, expected: str | None = None) -> tuple[str, Span]:
        if not self.tokens or expected not in (None, self.peek()):
            raise SyntaxError(expected)
        return self.tokens.pop()

    def expression(self, floor: int = 0) -> Node:
        left = self.operand()
        while _PRECEDENCE.get(self.peek(), 0) > floor:
            symbol, _ = self.take()
            right = self.expression(_PRECEDENCE[symbol])
            left = Node(symbol, Span(left.span.start, right.span.end), "", (left, right))
        if floor == 0 and self.peek() == "?":
            self.take()
            yes, _, no = self.expression(), self.take(":"), self.expression()
            return Node("?", Span(left.span.start, no.span.end), "", (left, yes, no))
        return left

    def operand(self) -> Node:
        token, span = self.take()
        if token in _UNARY:
            inner = self.operand()
            return Node(token, Span(span.start, inner.span.end), "", (inner,))
        if token == "(":
            inner = self.expression()
            return Node("()", Span(span.start, self.take(")")[1].end), "", (inner,))
        if token == "defined":
            bracketed = self.peek() == "(" and self.take()
            name, last = self.take()
            end = self.take(")")[1].end if bracketed else last.end
            return Node("defined", Span(span.start, end), name)
        if token[0] in "\"'":
            raise SyntaxError(token)
        if self.peek() == "(":
            return Node("call", Span(span.start, self.skip_arguments()), token)
        return Node("number" if token[0].isdigit() else "name", span, token)

    def skip_arguments(self) -> int:
        depth = 0
        while True:
            token, span = self.take()
            depth += (token == "(") - (token == ")")
            if depth == 0:
                return span.end


def parse_expression(code: str, span: Span | None = None) -> Node | None:
    """An integer expression as the preprocessor reads it, or None if it is not one."""
    parser = _Parser(code, span or Span(0, len(code)))
    if len(parser.tokens) > _MAX_TOKENS:
        return None
    try:
        node = parser.expression()
    except SyntaxError:
        return None
    return None if parser.tokens else node


def parse_condition(code: str, branch: Branch) -> Node | None:
    """A branch's own test; `#else` reads as 1, and `#ifdef X` as `defined(X)`."""
    keyword, rest = branch.directive.keyword, branch.directive.rest
    if keyword == "else":
        return Node("number", rest, "1")
    if not keyword.endswith("def"):
        return parse_expression(code, rest)
    name = TOKEN.search(code, *rest)
    if not name:
        return None
    test = Node("defined", Span(*name.span()), name[0])
    return Node("!", test.span, "", (test,)) if keyword.endswith("ndef") else test


def evaluate(node: Node | None, values: Values) -> int | None:
    if node is None or node.kind == "call":
        return None
    if node.kind == "number":
        return _integer(node.text)
    if node.kind in ("name", "defined"):
        value = values(node.text)
        return value if value is None or node.kind == "name" else int(value != 0)
    return _apply(node.kind, [evaluate(operand, values) for operand in node.operands])


def _apply(symbol: str, operands: list[int | None]) -> int | None:
    known = [value for value in operands if value is not None]
    if symbol == "&&" and 0 in known:
        return 0
    if symbol == "||" and any(known):
        return 1
    if len(known) < len(operands):
        return None
    if symbol in ("&&", "||"):
        return int(symbol == "&&")
    if symbol == "?":
        return known[1] if known[0] else known[2]
    return int(_UNARY[symbol](*known) if len(known) == 1 else _BINARY[symbol](*known))


def _integer(text: str) -> int | None:
    match = _INTEGER.fullmatch(text.replace("'", ""))
    if not match:
        return None
    digits = match[1]
    return int(digits, 8 if digits.isdigit() and digits[0] == "0" else 0)


def possible_branches(code: str, chain: Chain, values: Values) -> list[Branch]:
    """The branches that can be the one compiled, given what is known."""
    possible = []
    for branch in chain.branches:
        value = evaluate(parse_condition(code, branch), values)
        if value != 0:
            possible.append(branch)
            if value is not None:
                break
    return possible
