"""Writing a change as a choice between the platforms, so that NVIDIA keeps what it had."""

import ast
from collections.abc import Sequence

from hipify_py.builds.python.flags import Change, appended_to
from hipify_py.builds.python.switch import Switch
from hipify_py.builds.python.syntax import Comprehension, Display, PythonFile, last_name

_WIDTH = 100


class Choices:
    def __init__(self, file: PythonFile, switch: Switch) -> None:
        self._file, self._switch = file, switch
        self._changed: set[ast.expr] = set()

    def write(self, changes: Sequence[Change]) -> None:
        self._changed = {change.items[0] for change in changes}
        for change in sorted(changes, key=lambda change: self._file.start(change.items[0])):
            self._write(*change)

    def _write(self, items: list[ast.expr], words: list[str]) -> None:
        file, first = self._file, items[0]
        parent = file.parent(first)
        if (
            isinstance(parent, ast.List | ast.Tuple)
            and items == parent.elts
            and self._is_one_line(parent)
        ):
            ending = "," * (len(words) == 1) + ")"
            self._either(
                parent,
                _listed(words) if isinstance(parent, ast.List) else f"({', '.join(words)}{ending}",
            )
        elif isinstance(parent, Display):
            self._splice(items, words)
        elif isinstance(parent, ast.Call) and appended_to(file.statement(first)):
            self._appends(items, words)
        elif len(words) == 1:
            self._either(first, words[0])
        elif isinstance(parent, Comprehension) and not words:
            if isinstance(parent, ast.GeneratorExp):  # Its parentheses may be those of a call.
                file.insert(file.span(parent).end - 1, f" if not {self._switch.at(first)}")
            else:
                self._either(parent, "[]")
        elif isinstance(parent, ast.IfExp) and isinstance(file.parent(parent), Display):
            self._branch(parent, first, words)
        elif isinstance(parent, ast.Call) and last_name(parent) == "insert":
            self._insertion(parent, words)
        else:
            self._give_up(first, words)

    def _give_up(self, item: ast.expr, words: list[str]) -> None:
        advice = f"give {', '.join(words)} in its place" if words else "leave it out"
        message = f"hipcc does not take {self._file.written(item)}. On ROCm, {advice}."
        self._file.report(self._file.start(item), message, "error")

    def _is_one_line(self, node: ast.AST) -> bool:
        text = self._file.span(node).of(self._file.text)
        return "\n" not in text and text[0] in "[("

    def _either(self, node: ast.expr, on_rocm: str) -> None:
        file = self._file
        start, end = file.span(node)
        parent = file.parent(node)
        holders = ast.Assign | ast.AugAssign | ast.Return | ast.keyword | ast.Dict | ast.Call
        opening, closing = ("", "") if isinstance(parent, holders) else "()"
        file.insert(start, f"{opening}{on_rocm} if {self._switch.at(node)} else ")
        file.insert(end, closing)

    def _splice(self, items: list[ast.expr], words: list[str]) -> None:
        file, switch = self._file, self._switch.at(items[0])
        start, end = self._with_parentheses(items[0])[0], self._with_parentheses(items[-1])[1]
        margin = file.text[file.line_start(start) : start]
        opening = f"*({_listed(words)} if {switch} else ["
        is_short = "\n" not in file.text[start:end] and len(margin + opening) + end - start < _WIDTH
        if is_short or margin.strip():
            file.insert(start, opening)
            file.insert(end, "])")
            return
        inner, innermost = margin + file.step, margin + 2 * file.step
        listed = _listed(words)
        if len(inner + listed) > _WIDTH:
            listed = "".join(("[\n", *(f"{innermost}{word},\n" for word in words), f"{inner}]"))
        file.insert(start, f"*(\n{inner}{listed}\n{inner}if {switch}\n{inner}else [\n{innermost}")
        file.indent(start, end, 2 * file.step)
        file.insert(end, f",\n{inner}]\n{margin})")

    def _with_parentheses(self, node: ast.expr) -> tuple[int, int]:
        text, (start, end) = self._file.text, self._file.span(node)
        floor = self._file.span(self._file.parent(node)).start + 1
        while (before := text[floor:start].rstrip()).endswith("(") and text[end:].lstrip()[
            :1
        ] == ")":
            start, end = floor + len(before) - 1, text.index(")", end) + 1
        return start, end

    def _branch(self, choice: ast.IfExp, item: ast.expr, words: list[str]) -> None:
        """`a if x else b` among flags becomes `*([a] if x else [b])`, to hold any number."""
        file = self._file
        other = choice.orelse if item is choice.body else choice.body
        if other in self._changed:
            self._give_up(item, words)
            return
        file.insert(file.span(choice).start, "*(")
        for branch in (choice.body, choice.orelse):
            opening = (
                f"({_listed(words)} if {self._switch.at(item)} else [" if branch is item else "["
            )
            file.insert(file.span(branch).start, opening)
            file.insert(file.span(branch).end, "])" if branch is item else "]")
        file.insert(file.span(choice).end, ")")

    def _appends(self, items: list[ast.expr], words: list[str]) -> None:
        file = self._file
        statements = [file.statement(item) for item in items]
        if all(map(file.has_own_lines, statements)):
            target = file.written(statements[0].value.func.value)  # type: ignore[attr-defined]
            call = f"append({words[0]})" if len(words) == 1 else f"extend({_listed(words)})"
            self.only_for_nvidia(statements, f"{target}.{call}" if words else "")
            return
        for item in items:
            method = file.span(file.parent(item).func).end  # type: ignore[attr-defined]
            file.replace(method - len("append"), method, "extend")
            file.insert(
                file.span(item).start, f"{_listed(words)} if {self._switch.at(item)} else ["
            )
            file.insert(file.span(item).end, "]")
            words = []

    def _insertion(self, call: ast.Call, words: list[str]) -> None:
        file = self._file
        statement = file.statement(call)
        if file.parent(call) is statement and file.has_own_lines(statement):
            target, place = file.written(call.func.value), file.written(call.args[0])  # type: ignore[attr-defined]
            self.only_for_nvidia(
                [statement], f"{target}[{place}:{place}] = {_listed(words)}" if words else ""
            )
        else:
            self._give_up(call.args[-1], words)

    def only_for_nvidia(self, statements: Sequence[ast.stmt], on_rocm: str = "") -> None:
        file, switch = self._file, self._switch.at(statements[0])
        start, end = file.span(statements[0]).start, file.span(statements[-1]).end
        margin = file.indentation(start)
        inner = margin + file.step
        head = f"if {switch}:\n{inner}{on_rocm}\n{margin}else:" if on_rocm else f"if not {switch}:"
        file.insert(start, f"{head}\n{inner}")
        file.indent(start, end, file.step)


def _listed(words: list[str]) -> str:
    return f"[{', '.join(words)}]"
