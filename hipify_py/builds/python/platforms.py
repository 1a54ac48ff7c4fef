"""What a file does not run on ROCm, by its own tests of the platform."""

import ast
import re
from collections.abc import Iterable, Iterator

from hipify_py.builds.python.calls import TORCH
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.syntax import constant_text, last_name

CUDA_HOME, CUDA_VERSION = f"{TORCH}.CUDA_HOME", "torch.version.cuda"
_SET_ON_ROCM = frozenset(
    {"torch.version.hip", *(f"{TORCH}.{n}" for n in ("ROCM_HOME", "HIP_HOME", "IS_HIP_EXTENSION"))}
)
_OWN_SWITCH = re.compile(r"(?i)(?!.*(?:no|skip|disable|without))(?:\w*_)?(?:rocm|hip)(?:_\w*)?")


class Platforms:
    def __init__(self, flow: Flow) -> None:
        self._flow, self._file = flow, flow.file
        names = (node for node in self._file.nodes if isinstance(node, ast.Name | ast.Attribute))
        self.knows_rocm = any(_is_switch(flow, name) for name in names)
        """Then its tests of CUDA are taken to mean NVIDIA, and not just any GPU."""
        self.on_rocm = Truths(flow, is_rocm=True, has_cuda=False if self.knows_rocm else None)
        self._as_written = Truths(flow, is_rocm=True, has_cuda=False)
        self._for_rocm = set(Truths(flow, is_rocm=False, has_cuda=None).not_taken())
        self._skipped: set[ast.AST] = set()
        self.skip(self.on_rocm.not_taken())

    def runs(self, node: ast.AST) -> bool:
        """Whether ROCm may come to this node, and no marker protects it."""
        is_off = self._file.start(node) in self._file.markers.switched_off
        return not is_off and not self._file.is_within(node, self._skipped)

    def is_shared(self, node: ast.AST) -> bool:
        """Whether both platforms may come to it. A file's own branch for ROCm is left alone."""
        return self.runs(node) and not self._file.is_within(node, self._for_rocm)

    def skip(self, nodes: Iterable[ast.AST]) -> None:
        self._skipped = self.with_functions(nodes)

    def with_functions(self, nodes: Iterable[ast.AST]) -> set[ast.AST]:
        """These, those that are skipped already, and the functions that only all those call."""
        skipped = {*self._skipped, *nodes}
        while more := [
            function
            for function, calls in self._flow.callers.items()
            if calls and function not in skipped
            if all(self._file.is_within(call, skipped) for call in calls)
        ]:
            skipped.update(more)
        return skipped

    def is_harmless(self, statement: ast.stmt) -> bool:
        """Whether it does nothing on ROCm, as long as it is left as it is."""
        match statement:
            case ast.If(test, _, []):
                return self._as_written.of(test) is False
            case ast.Assign(_, ast.List(items)):
                return all(map(constant_text, items))
        return False


class Truths:
    """What the tests of the platform give on one platform. Any other test gives None."""

    def __init__(self, flow: Flow, *, is_rocm: bool, has_cuda: bool | None) -> None:
        self._flow, self._is_rocm, self._has_cuda = flow, is_rocm, has_cuda
        self._known: dict[ast.AST, bool | None] = {}

    def not_taken(self) -> Iterator[ast.AST]:
        file = self._flow.file
        for node in file.nodes:
            if isinstance(node, ast.If) and (truth := self.of(node.test)) is not None:
                taken, other = (node.body, node.orelse) if truth else (node.orelse, node.body)
                yield from other
                if taken and isinstance(taken[-1], ast.Return | ast.Continue):
                    block = file.block(node)
                    yield from block[block.index(node) + 1 :]
            elif isinstance(node, ast.IfExp) and (truth := self.of(node.test)) is not None:
                yield node.orelse if truth else node.body
            elif isinstance(node, ast.comprehension) and False in map(self.of, node.ifs):
                yield file.parent(node)
            elif isinstance(node, ast.BoolOp):
                for index, operand in enumerate(node.values):
                    if self.of(operand) is isinstance(node.op, ast.Or):
                        yield from node.values[index + 1 :]

    def of(self, test: ast.AST) -> bool | None:
        if test not in self._known:
            self._known[test] = None
            self._known[test] = self._work_out(test)
        return self._known[test]

    def _work_out(self, test: ast.AST) -> bool | None:
        match test:
            case ast.UnaryOp(ast.Not(), value):
                return _negated(self.of(value))
            case ast.Compare(value, [ast.Is() | ast.Eq()], [ast.Constant(other)]):
                return self._equals(value, other)
            case ast.Compare(value, [ast.IsNot() | ast.NotEq()], [ast.Constant(other)]):
                return _negated(self._equals(value, other))
            case ast.BoolOp(operator, operands):
                truths, deciding = set(map(self.of, operands)), isinstance(operator, ast.Or)
                return deciding if deciding in truths else None if None in truths else not deciding
            case ast.Call(ast.Name("bool"), [value]):
                return self.of(value)
            case ast.Call(ast.Name("getattr"), [_, name, *_]) if constant_text(name) == "hip":
                return self._is_rocm
            case ast.Call(ast.Name("hasattr"), [_, name]) if constant_text(name) == "hip":
                return True
            case ast.Name() | ast.Attribute() | ast.Call():
                return self._of_name(test)
        return None

    def _equals(self, value: ast.expr, other: object) -> bool | None:
        if other is None:
            return _negated(self.of(value))
        return self._is_rocm if other in ("rocm", "hip") else None

    def _of_name(self, node: ast.Name | ast.Attribute | ast.Call) -> bool | None:
        flow = self._flow
        if _is_switch(flow, node):
            return self._is_rocm
        if isinstance(node, ast.Call):
            given = [value for each in flow.functions(node) for value in flow.returns[each]]
            truths = set(map(self.of, given))
        elif flow.is_imported(node) and flow.dotted(node) & {CUDA_HOME, CUDA_VERSION}:
            return self._has_cuda
        else:
            truths = set(map(self.of, flow.assigned(flow.variable(node))))
        return truths.pop() if len(truths) == 1 else None


def _is_switch(flow: Flow, node: ast.AST) -> bool:
    if _OWN_SWITCH.fullmatch(last_name(node)):
        return True
    is_imported = isinstance(node, ast.Name) and flow.is_imported(node)
    return is_imported and bool(flow.dotted(node) & _SET_ON_ROCM)


def _negated(truth: bool | None) -> bool | None:
    return None if truth is None else not truth
