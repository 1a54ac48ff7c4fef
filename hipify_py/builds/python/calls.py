"""The calls that compile GPU code, under whatever name, and their arguments."""

import ast
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.builds.python.flow import Flow, Part
from hipify_py.builds.python.syntax import last_name

TORCH = "torch.utils.cpp_extension"
_JIT = "extra_cflags extra_cuda_cflags"
# The parameters that may be given by position.
_PARAMETERS = {
    "CUDAExtension": "name sources",
    "load": f"name sources {_JIT}",
    "_jit_compile": f"name sources {_JIT}",
    "load_inline": "name cpp_sources cuda_sources",
}
# Wrappers, and names that come by way of another module, are told by their keywords.
_TELLING = {"cuda_sources": "load_inline", "extra_cuda_cflags": "load"}


class Call(NamedTuple):
    node: ast.Call
    name: str
    positional: list[ast.expr]

    def argument(self, flow: Flow, name: str) -> list[ast.AST]:
        """The expressions that may be given for a parameter, also through `**`."""
        given: list[ast.AST] = [k.value for k in self.node.keywords if k.arg == name]
        named = zip(_PARAMETERS[self.name].split(), self.positional, strict=False)
        given += (value for parameter, value in named if parameter == name)
        return given or [part.node for part in self._unpacked(flow, name) if not part.path]

    def unknown_arguments(self, flow: Flow) -> list[ast.AST]:
        unknown = [part.node for part in self._unpacked(flow, "name") if part.path]
        return [*unknown, *(each for each in self.positional if isinstance(each, ast.Starred))]

    def _unpacked(self, flow: Flow, name: str) -> Iterator[Part]:
        for keyword in self.node.keywords:
            if keyword.arg is None:
                yield from flow.follow(keyword.value, name)


def find_calls(flow: Flow) -> list[Call]:
    calls = []
    for node in flow.file.nodes:
        if isinstance(node, ast.Call):
            function, positional = node.func, node.args
            if last_name(node) == "partial" and positional:
                function, *positional = positional
            if name := _known_name(flow, node, function):
                calls.append(Call(node, name, positional))
    return sorted(calls, key=lambda call: flow.file.start(call.node))


def _known_name(flow: Flow, call: ast.Call, function: ast.expr) -> str | None:
    names = {*flow.dotted(function)}
    for value in flow.values(function):
        if isinstance(value, ast.Call) and last_name(value) == "partial" and value.args:
            names |= flow.dotted(value.args[0])
    if found := next((name for name in _PARAMETERS if f"{TORCH}.{name}" in names), None):
        return found
    if flow.functions(call) or not names or any(name.startswith("paddle") for name in names):
        return None
    keywords = {keyword.arg for keyword in call.keywords}
    is_named_so = any(name.rpartition(".")[2].startswith("load") for name in names)
    return next((name for key, name in _TELLING.items() if key in keywords and is_named_so), None)
