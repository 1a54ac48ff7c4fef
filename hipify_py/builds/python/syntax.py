"""A Python file under translation: its tree, and where each node stands in the text."""

import ast
import io
import re
import tokenize
import warnings
from collections.abc import Iterator, Set
from functools import cached_property

from hipify_py.builds.context import BuildContext
from hipify_py.builds.script import Script
from hipify_py.source.span import Regions, Span
from hipify_py.translate.rewriting.edits import Edit

Function = ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.SetComp | ast.GeneratorExp
Display = ast.List | ast.Tuple | ast.Set
_SCOPES = Function | Comprehension | ast.DictComp | ast.ClassDef | ast.Module
_PLACED = ast.expr | ast.stmt | ast.alias | ast.arg
# What Python's parser raises for text that it will not read.
PARSE_ERRORS = (SyntaxError, RecursionError, tokenize.TokenError)


class PythonFile(Script):
    def __init__(self, text: str, path: str, context: BuildContext) -> None:
        self.module = _parse(text)
        self._lines = io.StringIO(text, newline="").readlines()
        self._starts = [0]
        for line in self._lines:
            self._starts.append(self._starts[-1] + len(line))
        super().__init__(text, path, self._comments() if "hipify-py:" in text else [], context)
        self.nodes = list(ast.walk(self.module))
        self._parents = {child: node for node in self.nodes for child in ast.iter_child_nodes(node)}

    def _comments(self) -> list[Span]:
        tokens = tokenize.generate_tokens(iter(self._lines).__next__)
        places = ((t.start, t.string) for t in tokens if t.type == tokenize.COMMENT)
        starts = ((self._starts[line - 1] + column, text) for (line, column), text in places)
        return [Span(start, start + len(text)) for start, text in starts]

    def span(self, node: ast.AST) -> Span:
        assert isinstance(node, _PLACED)
        assert node.end_lineno is not None and node.end_col_offset is not None
        start = self._offset(node.lineno, node.col_offset)
        return Span(start, self._offset(node.end_lineno, node.end_col_offset))

    def _offset(self, line: int, column: int) -> int:
        """The parser counts columns in bytes of UTF-8."""
        text = self._lines[min(line, len(self._lines)) - 1]
        if not text.isascii():
            column = len(text.encode()[:column].decode(errors="ignore"))
        return self._starts[line - 1] + column

    def start(self, node: ast.AST) -> int:
        """Within an f-string that of the string, since Python 3.11 misplaces some of its parts."""
        while not isinstance(node, _PLACED):
            if node is self.module:
                return 0
            node = self.parent(node)
        strings = [each for each in self.ancestors(node) if isinstance(each, ast.JoinedStr)]
        return self.span(strings[-1] if strings else node).start

    def written(self, node: ast.AST) -> str:
        """As source for another place."""
        text = self.span(node).of(self.text)
        return ast.unparse(node) if "\n" in text or not self.is_placed(node) else text

    def is_placed(self, node: ast.AST) -> bool:
        """Whether `span` is right for the node, which it may not be within an f-string."""
        if not any(isinstance(each, ast.JoinedStr) for each in self.ancestors(node)):
            return True
        return self.span(node).of(self.text) == ast.unparse(node)

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents.get(node, self.module)

    def ancestors(self, node: ast.AST) -> Iterator[ast.AST]:
        while node in self._parents:
            node = self._parents[node]
            yield node

    def is_within(self, node: ast.AST, places: Set[ast.AST]) -> bool:
        return node in places or not places.isdisjoint(self.ancestors(node))

    def scope(self, node: ast.AST) -> ast.AST:
        return next((each for each in self.ancestors(node) if isinstance(each, _SCOPES)), node)

    def statement(self, node: ast.AST) -> ast.stmt:
        return next(each for each in (node, *self.ancestors(node)) if isinstance(each, ast.stmt))

    def block(self, statement: ast.stmt) -> list[ast.stmt]:
        """The statement with its siblings."""
        return next(block for block in blocks(self.parent(statement)) if statement in block)

    def has_own_lines(self, statement: ast.stmt) -> bool:
        start, end = self.span(statement)
        is_first = not self.text[self.line_start(start) : start].strip()
        is_last = re.compile(r"[ \t]*(?:#|\r?\n|\Z)").match(self.text, end) is not None
        return is_first and is_last and not self.text.startswith("elif", start)

    def insert(self, offset: int, text: str) -> None:
        self.replace(offset, offset, text)

    def insert_first(self, offset: int, text: str) -> None:
        """Ahead of what has been inserted there so far."""
        self._edits.insert(0, Edit(offset, offset, (text,)))

    def indent(self, start: int, end: int, by: str) -> None:
        """The lines that start within these bounds, unless they continue a string."""
        margin = self.indentation(start)
        for line in re.compile(rf"\n(?:{margin})?(?=[ \t]*\S)").finditer(self.text, start, end):
            if line.start() not in self._strings:
                self.insert(line.end(), by)

    @cached_property
    def _strings(self) -> Regions:
        strings = (node for node in self.nodes if is_string(node))
        outermost = (node for node in strings if self.start(node) == self.span(node).start)
        return Regions(map(self.span, outermost))

    @cached_property
    def step(self) -> str:
        """One level of the file's indentation."""
        bodies = (block for node in self.module.body for block in blocks(node) if block)
        found = (self.indentation(self.span(block[0]).start) for block in bodies)
        return next(filter(None, found), "    ")

    def quote_of(self, node: ast.AST) -> str:
        found = re.compile("[\"']").search(self.text, self.start(node))
        return found[0] if found else '"'


def _parse(text: str) -> ast.Module:
    try:
        with warnings.catch_warnings(action="ignore"):  # Such as those about `"\d"`.
            return ast.parse(text)
    except (ValueError, MemoryError) as error:
        raise SyntaxError(str(error)) from error


def parses(text: str) -> bool:
    try:
        return bool(_parse(text))
    except PARSE_ERRORS:
        return False


def blocks(node: ast.AST) -> Iterator[list[ast.stmt]]:
    for field in ("body", "orelse", "finalbody"):
        if isinstance(block := getattr(node, field, None), list):
            yield block
    for branch in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        yield branch.body


def is_string(node: ast.AST) -> bool:
    is_plain = isinstance(node, ast.Constant) and isinstance(node.value, str | bytes)
    return is_plain or isinstance(node, ast.JoinedStr)


def constant_text(node: ast.AST | None) -> str:
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


def last_name(node: ast.AST) -> str:
    """Of a name or an attribute, or of what a call calls."""
    node = node.func if isinstance(node, ast.Call) else node
    return node.id if isinstance(node, ast.Name) else getattr(node, "attr", "")
