"""The calls that compile GPU code, under whatever name, and their arguments."""

import ast
import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.builds.python.flow import Flow, Part
from hipify_py.builds.python.syntax import last_name

TORCH = "torch.utils.cpp_extension"
_JIT = "name sources extra_cflags extra_cuda_cflags"
# Each function's module, and the parameters that are given by position.
_FUNCTIONS = {
    "CUDAExtension": (TORCH, "name sources"),
    "load": (TORCH, _JIT),
    "_jit_compile": (TORCH, _JIT),
    "load_inline": (TORCH, "name cpp_sources cuda_sources"),
    "_compile_kernel": ("torch.cuda", "kernel_source"),
    "RawKernel": ("cupy", "code name options"),
    "RawModule": ("cupy", "code"),
    "compile_with_cache": ("cupy", "source options"),
    "ElementwiseKernel": ("cupy", "in_params out_params operation"),
    "ReductionKernel": ("cupy", "in_params out_params map_expr reduce_expr post_map_expr"),
}
_PYCUDA = re.compile(r"pycuda\..*(?:Module|Kernel)")
# Names that come by way of another module are told by their keywords.
_TELLING = {"cuda_sources": "load_inline", "extra_cuda_cflags": "load"}


class Call(NamedTuple):
    node: ast.Call
    name: str  # Anything of PyCUDA's is `SourceModule`.
    positional: list[ast.expr]

    @property
    def is_extension(self) -> bool:
        return self.name in _FUNCTIONS and _FUNCTIONS[self.name][0] == TORCH

    @property
    def takes_files(self) -> bool:
        return self.is_extension and self.name != "load_inline"

    def argument(self, flow: Flow, name: str) -> list[ast.AST]:
        """The expressions that may be given for a parameter, also through `**`."""
        given: list[ast.AST] = [k.value for k in self.node.keywords if k.arg == name]
        parameters = _FUNCTIONS[self.name][1].split() if self.name in _FUNCTIONS else []
        named = zip(parameters, self.positional, strict=False)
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
    for dotted in sorted(names):
        name = dotted.rpartition(".")[2]
        if name in _FUNCTIONS and dotted.startswith(f"{_FUNCTIONS[name][0]}."):
            return name
        if _PYCUDA.fullmatch(dotted):
            return "SourceModule"
    if flow.functions(call) or any(name.startswith("paddle") for name in names):
        return None
    if names and last_name(function) in ("RawKernel", "RawModule"):
        return last_name(function)
    keywords = {keyword.arg for keyword in call.keywords}
    is_named_so = any(name.rpartition(".")[2].startswith("load") for name in names)
    return next((name for key, name in _TELLING.items() if key in keywords and is_named_so), None)
