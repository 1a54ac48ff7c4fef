"""How the translated file asks whether it runs on ROCm."""

import ast

from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.syntax import Function

PYTORCH, CUPY = "torch.version.hip", "cupy.cuda.runtime.is_hip"


class Switch:
    def __init__(self, flow: Flow, name: str) -> None:
        self._flow, self._file, self._name = flow, flow.file, name
        self._package = name.partition(".")[0]
        self._aliases = [node for node in self._file.nodes if isinstance(node, ast.alias)]
        self._wanted: list[tuple[ast.AST, str]] = []

    def at(self, place: ast.AST) -> str:
        """An expression that is true on ROCm. It asks for an import if none serves this place."""
        flow, package = self._flow, self._package
        for alias in self._aliases:
            name = alias.asname or alias.name.partition(".")[0]
            if alias in flow.assigned(flow.variable_named(name, place)) and self._serves(
                alias, place
            ):
                for module in flow.dotted(alias):
                    if self._name.startswith(f"{module}."):
                        return name + self._name.removeprefix(module)
        held = flow.assigned(flow.variable_named(package, place))
        is_taken = any(
            not isinstance(v, ast.alias) and getattr(v, "value", v) is not None for v in held
        )
        self._wanted.append((place, f"import {package}" + f" as _{package}" * is_taken))
        return "_" * is_taken + self._name

    def add_imports(self) -> None:
        """Beside another import from the package, which a file may put off until it builds."""
        file, dotted = self._file, self._flow.dotted
        related = [
            a for a in self._aliases if any(n.startswith(f"{self._package}.") for n in dotted(a))
        ]
        added: list[tuple[ast.stmt, str]] = []
        for place, line in sorted(self._wanted, key=lambda wanted: file.start(wanted[0])):
            if not any(line == other and self._serves(each, place) for each, other in added):
                near = (file.statement(a) for a in related if self._serves(a, place))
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
