"""How the translated file asks whether it runs on ROCm."""

import ast

from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.syntax import Function


class Switch:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._file = flow, flow.file
        self._aliases = [node for node in self._file.nodes if isinstance(node, ast.alias)]
        self._wanted: list[tuple[ast.AST, str]] = []

    def at(self, place: ast.AST) -> str:
        """An expression that is true on ROCm. It asks for an import if none serves this place."""
        flow = self._flow
        taken = flow.assigned(flow.variable_named("torch", place))
        is_taken = any(
            not isinstance(v, ast.alias) and getattr(v, "value", v) is not None for v in taken
        )
        for alias in self._aliases:
            name = alias.asname or alias.name.partition(".")[0]
            if alias in flow.assigned(flow.variable_named(name, place)) and self._serves(
                alias, place
            ):
                for module, rest in (("torch", ".version.hip"), ("torch.version", ".hip")):
                    if module in flow.dotted(alias):
                        return name + rest
        line = "from torch import version as torch_version" if is_taken else "import torch"
        self._wanted.append((place, line))
        return "torch_version.hip" if is_taken else "torch.version.hip"

    def add_imports(self) -> None:
        """Beside another import from torch, since a file may put those off until it builds."""
        file, dotted = self._file, self._flow.dotted
        of_torch = [a for a in self._aliases if any(n.startswith("torch.") for n in dotted(a))]
        added: list[tuple[ast.stmt, str]] = []
        for place, line in sorted(self._wanted, key=lambda wanted: file.start(wanted[0])):
            if not any(line == other and self._serves(each, place) for each, other in added):
                near = (file.statement(a) for a in of_torch if self._serves(a, place))
                added.append((next(near, None) or self._outermost(place), line))
        for statement, line in added:
            start = file.span(statement).start
            is_first = not file.text[file.line_start(start) : start].strip()
            ending = f"\n{file.indentation(start)}" if is_first else "; "
            file.insert_first(start, line + ending)

    def _outermost(self, node: ast.AST) -> ast.stmt:
        """The statement of the function or module that holds a node."""
        file = self._file
        statements = (each for each in (node, *file.ancestors(node)) if isinstance(each, ast.stmt))
        return next(s for s in statements if isinstance(file.parent(s), Function | ast.Module))

    def _serves(self, node: ast.AST, place: ast.AST) -> bool:
        """Whether the statement of a node has been started by the time that a place is run."""
        file = self._file
        statement = file.statement(node)
        while isinstance(parent := file.parent(statement), ast.Try) and statement in parent.body:
            statement = parent
        block = file.block(statement)
        from_there = set[ast.AST](block[block.index(statement) :])
        return file.is_within(place, from_there) and file.start(node) <= file.start(place)
