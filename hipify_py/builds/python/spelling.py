"""The text of a flag or a path, as far as it is known."""

import ast
import re

from hipify_py.builds.context import UNKNOWN
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.syntax import constant_text, last_name

Spelling = list[str | ast.AST]  # A node stands for text that only a run would tell.

_DEEPEST = 12
_SAME_PATH = frozenset({"str", "abspath", "realpath", "normpath", "fspath", "relpath"})


def spelling(flow: Flow, node: ast.AST, depth: int = 0, *, paths: bool = False) -> Spelling:
    """With `paths`, it also looks into the fields of an f-string, and joins paths."""

    def of(*parts: ast.AST | str) -> Spelling:
        each = (
            [p] if isinstance(p, str) else spelling(flow, p, depth + 1, paths=paths) for p in parts
        )
        return [piece for pieces in each for piece in pieces]

    match node if depth < _DEEPEST else None:
        case ast.Constant(str(text)):
            return [text]
        case ast.JoinedStr(parts):
            return of("", *parts)
        case ast.FormattedValue(value, -1, None):
            return of(value) if paths else [value]
        case ast.BinOp(left, ast.Add(), right):
            return of(left, right)
        case ast.BinOp(ast.Constant(str(text)), ast.Mod(), values):
            fields = values.elts if isinstance(values, ast.Tuple) else [values]
            return _filled(re.split(r"%[sd]", text), fields, node)
        case ast.Call(ast.Attribute(ast.Constant(str(text)), "format"), fields):
            return _filled(re.split(r"\{[^{}]*\}", text), fields if "{}" in text else [], node)
        case ast.Name() | ast.Attribute():
            origins = flow.follow(node)
            if len(origins) == 1 and not origins[0].path and origins[0].node is not node:
                found = of(origins[0].node)
                # A field of a flag is written again where the flag is used.
                is_local = flow.file.scope(origins[0].node) in (
                    flow.file.module,
                    flow.file.scope(node),
                )
                if any(isinstance(piece, str) for piece in found) and (
                    paths or is_local or _is_known(found)
                ):
                    return found
        case ast.BinOp() | ast.Call() if paths and (components := path_components(node)):
            return of(*(part for each in components for part in ("/", each)))[1:]
    return [node]


def path_components(node: ast.AST) -> list[ast.expr]:
    match node:
        case ast.BinOp(left, ast.Div(), right):
            return [left, right]
        case ast.Call(ast.Attribute(folder, "joinpath"), parts):
            return [folder, *parts]
        case ast.Call(function, parts) if last_name(node) in ("join", "Path"):
            return [] if constant_text(getattr(function, "value", None)) else parts
        case ast.Call(_, [path, *_]) if last_name(node) in _SAME_PATH:
            return [path]
    return []


def _is_known(pieces: Spelling) -> bool:
    return all(isinstance(piece, str) for piece in pieces)


def _filled(texts: list[str], fields: list[ast.expr], whole: ast.AST) -> Spelling:
    """Where the fields cannot be matched, the whole stands for each."""
    holes: list[ast.AST] = [*fields] if len(fields) == len(texts) - 1 else [whole] * len(texts[1:])
    pieces: Spelling = [texts[0]]
    for hole, text in zip(holes, texts[1:], strict=True):
        pieces += (hole, text)
    return pieces


def whole_path(flow: Flow, node: ast.AST) -> str:
    """The path of which a node is a part."""
    file = flow.file
    for parent in file.ancestors(node):
        is_text = isinstance(parent, ast.JoinedStr | ast.FormattedValue | ast.BinOp)
        if not is_text and node not in path_components(parent):
            break
        node = parent
    pieces = spelling(flow, node, paths=True)
    match file.parent(node):
        case ast.Call(ast.Attribute(folder, "glob" | "rglob" as how)) if not flow.dotted(folder):
            between = "/**/" if how == "rglob" else "/"
            pieces = [*spelling(flow, folder, paths=True), between, *pieces]
    return "".join(piece if isinstance(piece, str) else UNKNOWN for piece in pieces)
