"""Finding the statements that serve only an NVIDIA build, so that ROCm can pass over them.

A typical build asks nvcc for its version, refuses old ones, and picks `-gencode` flags by it.
Asking would fail on ROCm, and nothing that ROCm needs depends on the answer.
"""

import ast
from collections.abc import Iterator, Sequence
from itertools import groupby

from hipify_py.builds.python.flags import Change
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.syntax import Comprehension, Display, Function, blocks, last_name
from hipify_py.builds.python.toolkit import Question

_TELLS = frozenset({"print", "info", "warn", "exit", "warning", "error"})
_ADDS = frozenset({"append", "extend"})


class Guards:
    def __init__(
        self,
        flow: Flow,
        platforms: Platforms,
        questions: Sequence[Question],
        changes: Sequence[Change],
    ) -> None:
        self._flow, self._file, self._platforms = flow, flow.file, platforms
        self._replaced = {item for change in changes for item in change.items}
        self._dropped = {item for change in changes if not change.words for item in change.items}
        asked = [each for each in questions if each.is_for_nvidia and platforms.runs(each.node)]
        self._tools = {node for node, kind in asked if kind == "tool"}
        self._roots: list[ast.AST] = [node for node, _ in asked]
        self._asking: set[ast.AST] = set()
        self._needed: set[ast.AST] = set()  # Statements that set what ROCm reads.

    def runs(self) -> list[list[ast.stmt]]:
        """Each is some neighbouring statements."""
        while True:
            self._asking = self._dependents([*self._roots])
            runs = list(self._runs_in(self._file.module))
            statements = [statement for run in runs for statement in run]
            skipped = self._platforms.with_functions([*statements, *self._replaced])
            needed = {
                self._file.statement(node)
                for statement in statements
                for node in ast.walk(statement)
                if self._is_read_outside(node, skipped)
            }
            # What ROCm must ask after all is reported, and what depends on it stays.
            avoided = [root for root in self._roots if self._file.is_within(root, skipped)]
            if needed <= self._needed and avoided == self._roots:
                return runs
            self._roots = avoided
            self._needed |= needed

    def _dependents(self, roots: list[ast.AST]) -> set[ast.AST]:
        """The expressions and statements whose outcome depends on these."""
        flow, found = self._flow, set[ast.AST]()
        while roots:
            if (node := roots.pop()) in found or node in self._replaced:
                continue
            found.add(node)
            if isinstance(node, Function):
                roots += flow.callers.get(node, ())
            elif not isinstance(node, ast.Module) and self._platforms.runs(node):
                roots.append(self._file.parent(node))
            targets = node.targets if isinstance(node, ast.Assign) else []
            for name in (each for target in targets for each in ast.walk(target)):
                if isinstance(name, ast.Name) and isinstance(name.ctx, ast.Store):
                    roots += flow.reads.get(flow.variable_named(name.id, name), ())
        return found

    def _is_read_outside(self, node: ast.AST, skipped: set[ast.AST]) -> bool:
        if not (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store)):
            return False
        file, variable = self._file, self._flow.variable_named(node.id, node)
        if isinstance(file.parent(node), ast.AugAssign):
            return False  # It adds nothing on ROCm.
        reads = self._flow.reads.get(variable, ())
        is_public = variable[0] is file.module and not file.path.endswith("setup.py")
        if is_public and node.id != "_" and (node.id.isupper() or not reads):
            return True  # Another module may import it.
        return variable[0] is None or not all(file.is_within(read, skipped) for read in reads)

    def _runs_in(self, node: ast.AST) -> Iterator[list[ast.stmt]]:
        for block in blocks(node):
            for is_guarded, run in groupby(block, self._wants_guard):
                if is_guarded:
                    yield list(run)
                else:
                    yield from (each for statement in run for each in self._runs_in(statement))

    def _wants_guard(self, statement: ast.stmt) -> bool:
        has_cause = statement in self._asking or not self._dropped.isdisjoint(ast.walk(statement))
        return (
            has_cause
            and self._platforms.runs(statement)
            and self._file.has_own_lines(statement)
            and self._is_idle(statement, ())
        )

    def _is_idle(self, statement: ast.stmt, within: tuple[ast.AST, ...]) -> bool:
        """Whether ROCm can do without it. `within` are the functions that it is called through."""
        if statement in self._needed and not within:
            return False
        match statement:
            case ast.Expr(ast.Call(_, [added]) as call) if last_name(call) in _ADDS:
                return self._is_nothing(added)
            case ast.AugAssign(_, ast.Add(), added):
                return self._is_nothing(added)
            case ast.Expr(ast.Call() as call):
                is_known = last_name(call) in _TELLS or bool(self._flow.functions(call))
                return is_known and self._only_asks(call, within)
            case ast.Assign(targets, value):
                is_plain = all(isinstance(each, ast.Name | ast.Tuple) for each in targets)
                return is_plain and self._only_asks(value, within)
            case ast.If(head) | ast.For(_, head):
                return self._only_asks(head, within) and self._all_idle(statement, within)
            case ast.Try():
                return self._all_idle(statement, within)
            case ast.Return(value):
                return self._only_asks(statement, within) if within else self._adds_nothing(value)
        return isinstance(statement, ast.Raise | ast.Assert | ast.Pass | ast.Expr)

    def _all_idle(self, node: ast.AST, within: tuple[ast.AST, ...]) -> bool:
        return all(self._is_idle(each, within) for block in blocks(node) for each in block)

    def _only_asks(self, node: ast.AST, within: tuple[ast.AST, ...]) -> bool:
        calls = [each for each in ast.walk(node) if isinstance(each, ast.Call)]
        functions = {each for call in calls for each in self._flow.functions(call)} - {*within}
        builds = any(last_name(call).startswith(("load", "CUDAExt", "setup")) for call in calls)
        return (
            not builds
            and self._tools.isdisjoint(calls)
            and all(self._all_idle(each, (*within, each)) for each in functions)
        )

    def _is_nothing(self, added: ast.AST) -> bool:
        items = added.elts if isinstance(added, Display) else [added]
        return self._dropped.issuperset([added.elt] if isinstance(added, Comprehension) else items)

    def _adds_nothing(self, result: ast.expr | None) -> bool:
        """`return flags + [dropped]`, in a function that otherwise ends in `return flags`."""
        if not (isinstance(result, ast.BinOp) and self._is_nothing(result.right)):
            return False
        last = getattr(self._file.scope(result), "body", [None])[-1]
        return isinstance(last, ast.Return) and ast.dump(last) == ast.dump(ast.Return(result.left))
