"""From a name in tree-sitter's tree to its declaration."""

import re

from tree_sitter import Node

from hipify_py.semantics.index.declaration import Declaration, Kind, Reach
from hipify_py.source.patterns import regex
from hipify_py.source.pieces import Block, Piece, plain_name
from hipify_py.source.span import Span
from hipify_py.source.syntax import Syntax, ancestors, unwrap
from hipify_py.source.tokens import trimmed

_WITH_DECLARATORS: dict[str, Kind] = {
    "declaration": "variable",
    "field_declaration": "variable",
    "for_range_loop": "variable",
    "function_definition": "function",
    "optional_parameter_declaration": "parameter",
    "parameter_declaration": "parameter",
    "type_definition": "alias",
    "variadic_parameter_declaration": "parameter",
}
_WITH_A_NAME: dict[str, Kind] = {
    "alias_declaration": "alias",
    "class_specifier": "class",
    "concept_definition": "alias",
    "enum_specifier": "enum",
    "enumerator": "enumerator",
    "labeled_statement": "label",
    "lambda_capture_initializer": "variable",
    "namespace_alias_definition": "namespace alias",
    "optional_type_parameter_declaration": "template parameter",
    "struct_specifier": "class",
    "type_parameter_declaration": "template parameter",
    "union_specifier": "class",
    "using_declaration": "using",
    "variadic_type_parameter_declaration": "template parameter",
}
_PARTS_OF_NAMES = frozenset(
    {"qualified_identifier", "template_function", "template_method", "template_type"}
    | {"destructor_name", "operator_name", "operator_cast"}
)
# What is declared in the head of one of these ends with it.
_CONFINING = frozenset(
    {"catch_clause", "for_range_loop", "for_statement", "if_statement", "lambda_expression"}
    | {"requires_expression", "switch_statement", "while_statement"}
)
_REACHES: dict[str, Reach] = {
    "file": "file",
    "namespace": "namespace",
    "class": "member",
    "macro": "macro",
}
_LAYERS = {"pointer": "*", "reference": "&", "array": "[]", "function": "()"}
_WORD = regex(r"[A-Za-z_]\w*")
_TYPE_NOISE = regex(r"\b(?:typename|struct|class|union|enum)\b ?| (?!\w)|(?<!\w) ")
_SCOPED_ENUM = regex(r"\benum\s+(?:class|struct)\b")


def declaration_named_by(piece: Piece, syntax: Syntax, name: Node) -> Declaration | None:
    """`name` is an identifier, or the `operator` of an operator's name."""
    top = name
    while (node := top.parent) and (
        node.type in _PARTS_OF_NAMES or node.type.endswith("_declarator")
    ):
        top = node
    if node and node.type in _WITH_DECLARATORS:
        is_declarator = top in node.children_by_field_name("declarator")
        return with_declarator(piece, syntax, node, top, name) if is_declarator else None
    if node and node.type in _WITH_A_NAME and unwrap(top).name == name:
        named = _field(node, "name", "label", "left")
        is_own = top in ([named] if named else node.named_children[-1:])
        return _with_a_name(piece, syntax, node, top, name) if is_own else None
    return None


def with_declarator(
    piece: Piece, syntax: Syntax, node: Node, top: Node | None, name: Node | None
) -> Declaration | None:
    """What one of a declaration's declarators declares, if `name` is its name."""
    declarator = unwrap(top)
    own = declarator.name
    if name and own and own.type == "structured_binding_declarator":
        own = name
    if name and not (own and own.start_byte <= name.start_byte <= own.start_byte + 1):
        return None
    kind, listed = _WITH_DECLARATORS[node.type], declarator.parameters
    written = _field(node, "type")
    value = _initialiser(node, top)
    if kind == "parameter" and node.parent and node.parent.type == "template_parameter_list":
        kind = "template parameter"
    found = _placed(piece, syntax, node, kind, own)
    if listed and kind == "variable":
        # In a function, `T name(a);` is far more often a variable than a prototype.
        is_local = found.reach == "block" and not re.search(r"\w[\s*&]+\w", syntax.code_of(listed))
        kind, value = ("variable", listed) if is_local else ("function", None)
    if kind == "function" and not written and found.reach in ("block", "macro"):
        return None  # A macro that opens a loop.
    layers = [layer for layer in declarator.layers if _sign(layer)]
    layers = layers[1:] if listed and kind in ("function", "variable") else layers
    sizes = (_field(layer, "size") or layer for layer in layers if _sign(layer) == "[]")
    first = _field(node, "declarator")
    lead_end = syntax.span_of(first).start if first else found.span.end
    body = _field(node, "body") if kind == "function" else written and _field(written, "body")
    if written and (opening := _field(written, "body")):
        lead_end = syntax.span_of(opening).start
    return found._replace(
        kind=kind,
        qualifier="::".join(plain_name(syntax, scope) for scope in declarator.scopes),
        type=_type_text(syntax, written),
        indirection="".join(map(_sign, layers)),
        specifiers=frozenset(_WORD.findall(piece.block.text.code, found.span.start, lead_end)),
        extents=tuple(_extent(syntax, size) for size in sizes),
        value=trimmed(piece.block.text.code, syntax.span_of(value)) if value else None,
        parameters=syntax.span_of(listed) if listed and kind == "function" else None,
        body=syntax.span_of(body) if body else None,
    )


def _with_a_name(piece: Piece, syntax: Syntax, node: Node, top: Node, name: Node) -> Declaration:
    kind, body = _WITH_A_NAME[node.type], _field(node, "body")
    if kind in ("class", "enum") and not body:
        kind = "tag"
    elif kind == "using" and any(child.type == "namespace" for child in node.children):
        kind = "using namespace"
    meaning = _field(node, "type", "default_type")
    if node.type in ("using_declaration", "namespace_alias_definition"):
        meaning = node.named_children[-1]
    layers = unwrap(meaning and _field(meaning, "declarator")).layers
    value = _field(node, "value", "right")
    return _placed(piece, syntax, node, kind, name)._replace(
        qualifier="::".join(plain_name(syntax, scope) for scope in unwrap(top).scopes),
        type=_type_text(syntax, meaning and (_field(meaning, "type") or meaning)),
        indirection="".join(map(_sign, layers)),
        value=syntax.span_of(value) if value else None,
        body=syntax.span_of(body) if body else None,
    )


def namespace_opened_by(piece: Piece, name: str, offset: int) -> Declaration | None:
    head = piece.namespace_head
    if not head or not head.start(1) <= offset < head.end(1) or name == "inline":
        return None
    reach, scope = _reach_of(piece.block)
    before = _WORD.findall(piece.block.text.code, piece.span.start, offset)
    outer = "::".join(word for word in before[before.index("namespace") + 1 :] if word != "inline")
    words, body = frozenset(before), piece.braces[0]
    place = piece.span, reach, scope, piece.block.owner
    return Declaration("namespace", name, offset, *place, outer, specifiers=words, body=body)


def _placed(piece: Piece, syntax: Syntax, node: Node, kind: Kind, name: Node | None) -> Declaration:
    # What was masked before the declaration belongs to it.
    after_previous = len(syntax.excerpt.code[: node.start_byte].rstrip())
    start = max(syntax.excerpt.offset(after_previous), piece.span.start)
    end = min(syntax.span_of(node).end, piece.span.end)
    span = trimmed(piece.block.text.code, Span(start, end))
    offset = syntax.span_of(name).start if name else span.end
    is_parameter = kind in ("parameter", "template parameter")
    outer = [node, *ancestors(node)]
    confining = next((each for each in outer if _confines(each, is_parameter)), None)
    reach, scope = _reach_of(piece.block)
    if confining:
        end = min(syntax.span_of(confining).end, piece.span.end)
        if confining.type == "if_statement":
            end = piece.block.ends_with_else.get(end, end)
        reach, scope = "block", Span(offset, end)
    elif reach in ("block", "macro"):
        scope = Span(offset, scope.end)
    is_template = any(each.type == "template_declaration" for each in outer) and not confining
    text = plain_name(syntax, name) if name else ""
    owner = piece.block.owner
    return Declaration(kind, text, offset, span, reach, scope, owner, is_template=is_template)


def _confines(node: Node, is_parameter: bool) -> bool:
    kind = node.type
    holds_parameters = kind in _WITH_DECLARATORS and "parameter" not in kind
    return kind in _CONFINING or (
        is_parameter and (holds_parameters or kind in ("template_declaration", "alias_declaration"))
    )


def _reach_of(block: Block) -> tuple[Reach, Span]:
    while block.piece and block.kind in ("linkage", "enum"):
        head = block.piece.span.start, block.inside.start
        if block.kind == "enum" and _SCOPED_ENUM.search(block.text.code, *head):
            return "member", block.inside
        block = block.piece.block
    if block.kind == "file":
        return "file", Span(0, len(block.text.code))
    return _REACHES.get(block.kind, "block"), block.inside


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _initialiser(node: Node, top: Node | None) -> Node | None:
    if top and top.type == "init_declarator":
        return _field(top, "value")
    following = top and top.next_named_sibling
    values = (*node.children_by_field_name("default_value"), _field(node, "value"))
    return following if following and following in values else None


def _sign(layer: Node) -> str:
    return _LAYERS.get(layer.type.removeprefix("abstract_").partition("_")[0], "")


def _extent(syntax: Syntax, size: Node) -> Span:
    """`size` is the array's whole declarator where its brackets are empty."""
    span = syntax.span_of(size)
    return Span(span.end - 1, span.end - 1) if size.type.endswith("array_declarator") else span


def _type_text(syntax: Syntax, written: Node | None) -> str:
    code = syntax.code_of(written).partition("{")[0] if written else ""
    if written and written.type.endswith("_specifier") and _field(written, "body"):
        code = syntax.code_of(name) if (name := _field(written, "name")) else ""
    return code if code.isidentifier() else _TYPE_NOISE.sub("", " ".join(code.split()))
