"""How a Python file puts the text of a kernel together."""

import ast
from dataclasses import dataclass, field

from hipify_py.builds.python.flow import Any, Flow, Part
from hipify_py.builds.python.literals import Format, cells_of
from hipify_py.builds.python.syntax import Display, constant_text, is_string, last_name
from hipify_py.source.span import Span
from hipify_py.translate.strings import in_place
from hipify_py.translate.strings.in_place import Cell

_KEEP_MEANING = ("strip", "lstrip", "rstrip", "encode", "expandtabs")
_FILL_IN: dict[str, Format] = {
    "format": "{",
    "format_map": "{",
    "substitute": "$",
    "safe_substitute": "$",
}
_MOST, _DEEPEST, _MOST_STEPS = 32, 60, 2000


@dataclass
class Text:
    cells: list[Cell] = field(default_factory=list)
    replaced: frozenset[str] = frozenset()  # What calls of `replace` look for in it.
    is_edited: bool = False  # At run time, in a way that its cells do not show.

    @property
    def is_known(self) -> bool:
        return not self.is_edited and not in_place.has_fields(self.cells)

    def __add__(self, other: "Text") -> "Text":
        is_edited = self.is_edited or other.is_edited
        return Text(self.cells + other.cells, self.replaced | other.replaced, is_edited)


class Assembly:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._file = flow, flow.file
        self._open: list[ast.AST] = []
        self._steps = 0
        self.reached: set[ast.AST] = set()

    def texts(self, node: ast.AST, format_: Format = "") -> list[Text]:
        """Each text that an expression may be. A list's strings are joined as lines."""
        self._steps = self._steps if self._open else 0
        found: list[Text] = []
        last: ast.AST | None = None
        for value, rest in self._latest(node):
            if isinstance(value, ast.Constant) and not is_string(value):
                continue
            self._steps += 1
            self._open.append(value)
            is_unknown = bool(rest) or len(self._open) > _DEEPEST or self._steps > _MOST_STEPS
            texts = [self._unknown(value)] if is_unknown else self._of(value, format_)
            self._open.pop()
            statement = self._file.parent(value)
            if isinstance(statement, ast.AugAssign) and last:
                is_straight = self._file.parent(statement) is self._file.parent(
                    self._file.statement(last)
                )
                found = _sums(_sums(found, texts), [Text(is_edited=not is_straight)])
            else:
                found, last = [*found, *texts], value
        return found

    def _latest(self, node: ast.AST) -> list[Part]:
        """The origins of a value, where `x = x.replace(…)` stands for all that `x` was before."""
        parts = [part for part in self._flow.follow(node) if part.node not in self._open]
        for part in reversed(parts):
            if part in parts and (earlier := self._updated_in(part.node)):
                covered = set(self._flow.follow(earlier)) - {part}
                parts = [each for each in parts if each not in covered]
        return parts

    def _updated_in(self, value: ast.AST) -> ast.AST | None:
        match self._file.parent(value):
            case ast.Assign([ast.Name(name)]):
                return next((n for n in ast.walk(value) if getattr(n, "id", "") == name), None)
        return None

    def _unknown(self, node: ast.AST) -> Text:
        start = self._file.start(node)
        return Text([in_place.field(Span(start, start))])

    def _of(self, node: ast.AST, format_: Format) -> list[Text]:
        if is_string(node):
            self.reached.add(node)
            cells = cells_of(self._file, node, format_)
            return [self._filled(node, cells) if isinstance(node, ast.JoinedStr) else Text(cells)]
        match node:
            case ast.BinOp(left, ast.Add(), right):
                return _sums(
                    *(self.texts(each, format_) or [self._unknown(each)] for each in (left, right))
                )
            case ast.BinOp(template, ast.Mod()):
                return self.texts(template, "%")
            case ast.List() | ast.Tuple():
                return self._joined(node, "\n", format_)
            case ast.Call(_, [text]) if last_name(node) in (
                "dedent",
                "cleandoc",
                "Template",
                "str",
            ):
                return self.texts(text, format_)
            case ast.Call(ast.Attribute(text, method), arguments) if not self._flow.dotted(text):
                return self._of_method(text, method, arguments, format_) or [self._unknown(node)]
        return [self._unknown(node)]

    def _of_method(
        self, text: ast.expr, method: str, arguments: list[ast.expr], format_: Format
    ) -> list[Text]:
        if method in _KEEP_MEANING or method in _FILL_IN:
            return self.texts(text, _FILL_IN.get(method, format_))
        if method == "replace" and arguments:
            wanted = frozenset(filter(None, map(constant_text, self._flow.values(arguments[0]))))
            return _sums(self.texts(text, format_), [Text([], wanted, is_edited=True)])
        if method == "join" and arguments and isinstance(text, ast.Constant):
            lists = [each for each in self._flow.values(arguments[0]) if isinstance(each, Display)]
            if len(lists) == 1 and len(self._flow.follow(arguments[0], Any.WRITTEN)) == len(
                lists[0].elts
            ):
                return self._joined(lists[0], constant_text(text), format_)
        return []

    def _joined(self, items: Display, separator: str, format_: Format) -> list[Text]:
        texts = [Text()]
        for item in items.elts:
            end = self._file.span(item).end
            between = Text([Cell(each, Span(end, end)) for each in separator])
            texts = _sums(_sums(texts, self.texts(item, format_) or [Text()]), [between])
        return texts

    def _filled(self, node: ast.JoinedStr, cells: list[Cell]) -> Text:
        """An f-string, with those of its fields that are code of their own."""
        values = (each.value for each in node.values if isinstance(each, ast.FormattedValue))
        names = {f"{{{value.id}}}": value for value in values if isinstance(value, ast.Name)}
        text = Text()
        for cell in cells:
            inner = self.texts(names[cell.spelling]) if cell.spelling in names else []
            if len(inner) == 1 and inner[0].cells and inner[0].is_known:
                text += inner[0]
            else:
                text.cells.append(cell)
        return text


def _sums(firsts: list[Text], seconds: list[Text]) -> list[Text]:
    sums = [first + second for first in firsts for second in seconds]
    if len(sums) > _MOST:
        sums[0].is_edited = True  # So that what is left out is reported.
    return sums[:_MOST]
