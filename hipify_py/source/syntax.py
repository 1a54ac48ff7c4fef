"""tree-sitter's view of a file: structure without headers, whatever errors it has."""

import re
from collections.abc import Collection, Iterator
from functools import lru_cache

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from hipify_py.source.outline import Function
from hipify_py.source.span import Span
from hipify_py.source.text import Source

_CUDA_ONLY = re.compile(
    r"__(?<!\w__)(?:global|device|host|shared|constant|managed|forceinline|noinline|restrict"
    r"|grid_constant)__\b"
    r"|__(?<!\w__)(?:launch_bounds|align|cluster_dims|maxnreg)__\s*\((?:[^()]++|\([^()]*+\))*+\)"
    r"|<\s*<\s*<(?:[^;<>]|<(?!<<)|>(?!\s*>\s*>\s*\())*+>\s*>\s*>(?=\s*\()"
)
_SCOPES = frozenset(
    {
        "compound_statement",
        "declaration_list",
        "field_declaration_list",
        "for_range_loop",
        "for_statement",
        "if_statement",
        "lambda_expression",
        "translation_unit",
        "while_statement",
    }
)
_NAMED_BY_NAME = frozenset({"alias_declaration", "enumerator", "namespace_alias_definition"})
_TYPE_DEFINITIONS = frozenset(
    {"class_specifier", "enum_specifier", "namespace_definition", "struct_specifier"}
)
_DECLARATIONS = frozenset(
    {"declaration", "field_declaration", "function_definition", "type_definition"}
)
_PARAMETERS = frozenset({"optional_parameter_declaration", "parameter_declaration"})


class Syntax:
    """A parse of the file's statements, in which byte offsets are the source's offsets."""

    def __init__(self, statements: str) -> None:
        code = _CUDA_ONLY.sub(lambda match: " " * len(match[0]), statements)
        # A blanked character literal can be longer than one character; a string may be.
        code = re.sub(r"'( +)'", r'"\1"', code)
        parser = Parser(Language(tree_sitter_cpp.language()))
        self._tree = parser.parse(code.encode("ascii", "replace"))
        self.root = self._tree.root_node

    def node_at(self, span: tuple[int, int]) -> Node | None:
        return self.root.descendant_for_byte_range(*span)

    def declaration_of(self, span: tuple[int, int]) -> Node | None:
        """The declaration whose own name is the identifier at `span`, if there is one."""
        node = self.node_at(span)
        while node and (parent := node.parent):
            if parent.child_by_field_name("name") == node:
                defines = parent.type in _TYPE_DEFINITIONS and parent.child_by_field_name("body")
                return parent if defines or parent.type in _NAMED_BY_NAME else None
            holds_declarator = parent.type in ("parenthesized_declarator", "reference_declarator")
            if not holds_declarator and node not in parent.children_by_field_name("declarator"):
                return None
            if parent.type in _DECLARATIONS | _PARAMETERS or parent.type == "for_range_loop":
                return parent
            node = parent
        return None


def syntax_around(source: Source, offsets: Collection[int]) -> Syntax:
    """Without the statements of functions that hold none of these places. A tree takes some
    forty times the memory of its text."""
    return _syntax_of(source, frozenset(map(source.outline.function_at, offsets)))


@lru_cache(maxsize=2)
def _syntax_of(source: Source, kept: frozenset[Function | None]) -> Syntax:
    code = source.brackets.balanced
    pieces: list[str] = []
    done = 0
    for function in source.outline.functions:
        if function not in kept:
            start, end = function.body
            pieces += (code[done : start + 1], " " * (end - start - 2))
            done = max(end - 1, start + 1)
    return Syntax("".join((*pieces, code[done:])))


def scope_of(declaration: Node) -> tuple[str, Span]:
    """The kind of node within which a declaration is visible, and its span."""
    if declaration.type == "for_range_loop":
        return declaration.type, span_of(declaration)
    ends = _SCOPES | _DECLARATIONS if declaration.type in _PARAMETERS else _SCOPES
    for node in ancestors(declaration):
        linkage_block = node.parent and node.parent.type == "linkage_specification"
        if node.type in ends and not (linkage_block and node.type == "declaration_list"):
            return node.type, span_of(node)
    return "translation_unit", span_of(declaration)


def owner_of(declaration: Node) -> str:
    """The qualified name of the namespaces and classes around a declaration."""
    owners = (node for node in ancestors(declaration) if node.type in _TYPE_DEFINITIONS)
    names = [node.child_by_field_name("name") for node in owners if node.type != "enum_specifier"]
    return "::".join(name.text.decode() for name in reversed(names) if name and name.text)


def ancestors(node: Node) -> Iterator[Node]:
    parent = node.parent
    while parent:
        yield parent
        parent = parent.parent


def span_of(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)
