"""tree-sitter's view of some code: structure without headers, whatever errors it has."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from hipify_py.source.span import Span

_WRAPPING_DECLARATORS = frozenset(
    {
        "attributed_declarator",
        "parenthesized_declarator",
        "reference_declarator",
        "variadic_declarator",
    }
)


@cache
def _parser() -> Parser:
    return Parser(Language(tree_sitter_cpp.language()))


def parse(code: str) -> Node:
    """Byte offsets in the tree are offsets in the code."""
    return _parser().parse(code.encode("ascii", "replace")).root_node


class Excerpt(NamedTuple):
    """Stretches of a file, joined."""

    code: str
    starts: Sequence[int]  # Of each stretch, in `code`.
    origins: Sequence[int]  # Of each stretch, in the file.

    def position(self, offset: int) -> int:
        index = max(bisect_right(self.origins, offset) - 1, 0)
        return self.starts[index] + offset - self.origins[index]

    def offset(self, position: int) -> int:
        index = bisect_right(self.starts, position) - 1
        return self.origins[index] + position - self.starts[index]


class Syntax:
    """The tree of an excerpt, addressed by the file's offsets."""

    def __init__(self, excerpt: Excerpt) -> None:
        self.excerpt = excerpt
        self.root = parse(excerpt.code)

    def node_at(self, start: int, length: int = 1) -> Node | None:
        """The smallest node that holds this much of the file."""
        position = self.excerpt.position(start)
        return self.root.descendant_for_byte_range(position, position + length)

    def span_of(self, node: Node) -> Span:
        offset = self.excerpt.offset
        return Span(offset(node.start_byte), offset(max(node.end_byte - 1, 0)) + 1)

    def code_of(self, node: Node) -> str:
        """Without what was masked."""
        return self.excerpt.code[node.start_byte : node.end_byte]


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


class Declarator(NamedTuple):
    """What tree-sitter nests around a declared name."""

    name: Node | None
    scopes: list[Node]  # The `a` and `b` of `a::b::name`.
    layers: list[Node]  # Pointers, arrays, parameter lists and the like, from the name outwards.

    @property
    def parameters(self) -> Node | None:
        """Of a function, and not of a pointer to one."""
        for layer in self.layers:
            if layer.type.endswith("function_declarator"):
                return layer.child_by_field_name("parameters")
            if layer.type not in ("parenthesized_declarator", "attributed_declarator"):
                break
        return None


def unwrap(declarator: Node | None) -> Declarator:
    node = declarator
    scopes: list[Node] = []
    layers: list[Node] = []
    while node:
        kind = node.type
        if kind == "operator_cast":
            return Declarator(node, scopes, unwrap(node.child_by_field_name("declarator")).layers)
        if kind == "qualified_identifier":
            scopes += node.children_by_field_name("scope")
            node = node.children[-1]
        elif kind in ("template_function", "template_method", "template_type"):
            node = node.child_by_field_name("name")
        elif kind.endswith("_declarator") and kind != "structured_binding_declarator":
            layers.append(node)
            is_wrapper = kind.removeprefix("abstract_") in _WRAPPING_DECLARATORS
            inner = (c for c in node.named_children if c.type != "ms_call_modifier")
            node = next(inner, None) if is_wrapper else node.child_by_field_name("declarator")
        else:
            break
    return Declarator(node, scopes, layers[::-1])
