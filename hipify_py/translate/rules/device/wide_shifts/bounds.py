"""The most that a shift's count can be, where constants, masks and loops show that."""

import operator
import re
from typing import NamedTuple

from hipify_py.semantics.context import Context
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.conditions import Node, evaluate, parse_expression
from hipify_py.source.patterns import regex
from hipify_py.source.text import Source

# What the preprocessor's grammar lacks, and has no bound anyway.
_ELEMENT = regex(r"\w+(?:\s*(?:(?:\.|->|::)\s*\w+|\[[^\[\]]*\]))+")
_GROWING = {"+": operator.add, "*": operator.mul, "|": operator.add, "^": operator.add}
_BUILT_IN = {"warpSize": 32, "CHAR_BIT": 8}
_MAX_DEPTH = 6


class Bound(NamedTuple):
    most: int
    is_exact: bool = False


class Bounds:
    """Values are taken not to be negative: nobody means a count that is."""

    def __init__(
        self, context: Context, source: Source, offset: int, depth: int = _MAX_DEPTH
    ) -> None:
        self._context = context
        self._source = source
        self._offset = offset
        self._depth = depth

    def of(self, code: str) -> Bound | None:
        node = parse_expression(_ELEMENT.sub("$", code)) if self._depth else None
        return node and self._node(node)

    def is_below(self, code: str, limit: int) -> bool:
        bound = self.of(code)
        return bound is not None and bound.most < limit

    def _node(self, node: Node) -> Bound | None:
        if node.kind == "number":
            value = evaluate(node, lambda _: None)
            return None if value is None else Bound(value, True)
        if node.kind == "name":
            return self._name(node.text)
        operands = [self._node(operand) for operand in node.operands]
        known = [bound for bound in operands if bound]
        if operands and len(known) == len(operands) and all(bound.is_exact for bound in known):
            numbers = tuple(Node("number", node.span, str(bound.most)) for bound in known)
            value = evaluate(node._replace(operands=numbers), lambda _: None)
            return None if value is None or value < 0 else Bound(value, True)
        return _combined(node.kind, operands)

    def _name(self, name: str) -> Bound | None:
        macro = self._source.macro_at(self._offset)
        if name == "$" or (macro and name in (macro.parameters or ())):
            return None
        inner = Bounds(self._context, self._source, self._offset, self._depth - 1)
        if macros := self._context.macros_named(name):
            bounds = {inner.of(macro.code) for macro in macros}
            return None if None in bounds else max(filter(None, bounds))
        found = None if macro else index_of(self._source).visible(name, self._offset)
        if not found:
            return Bound(_BUILT_IN[name], True) if name in _BUILT_IN else None
        inner = Bounds(self._context, self._source, found.offset, self._depth - 1)
        if found.kind not in ("variable", "enumerator") or not found.value or found.indirection:
            return None
        if found.kind == "enumerator" or found.specifiers & {"const", "constexpr"}:
            return inner.of(found.value.of(self._source.code))
        return inner._counter(found)

    def _counter(self, variable: Declaration) -> Bound | None:
        """In `for (int i = 0; i < n; …)`, one less than `n`."""
        test = re.compile(rf"\s*;?\s*{variable.name}\s*<(=?)([^;<>&|]+);")
        end = variable.value.end if variable.value else variable.offset
        found = test.match(self._source.statements, end)
        limit = self.of(found[2]) if found else None
        return Bound(limit.most - (not found[1])) if found and limit else None


def _combined(symbol: str, operands: list[Bound | None]) -> Bound | None:
    if symbol == "()":
        return operands[0]
    if symbol == "?":
        _, yes, no = operands
        return Bound(max(yes.most, no.most)) if yes and no else None
    if len(operands) != 2:
        return None
    left, right = operands
    if symbol == "&" and (left or right):
        return Bound(min(bound.most for bound in (left, right) if bound))
    if symbol == "%" and right:
        return Bound(right.most - 1)
    if left and right and symbol in _GROWING:
        return Bound(_GROWING[symbol](left.most, right.most))
    if left and right and symbol == "<<":
        return Bound(left.most << min(right.most, 64))
    if left and right and right.is_exact and right.most and symbol in ("/", ">>"):
        return Bound(left.most // right.most if symbol == "/" else left.most >> right.most)
    return Bound(left.most) if left and symbol in ("-", "/", ">>", "%") else None
