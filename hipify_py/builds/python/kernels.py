"""The kernels that a Python file holds in strings."""

import ast
from collections.abc import Sequence

from hipify_py.builds.python.assembly import Assembly
from hipify_py.builds.python.calls import Call
from hipify_py.builds.python.flow import Any, Flow
from hipify_py.builds.python.literals import cells_of
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.syntax import is_string
from hipify_py.findings import Severity
from hipify_py.source.span import Regions
from hipify_py.translate.contract import Translator
from hipify_py.translate.strings.in_place import (
    AT_RUN_TIME,
    CODE,
    NOT_FOLLOWED,
    Strings,
    looks_like_kernel,
    text_of,
)
from hipify_py.translate.strings.kernels import Compiler

# The parameters that hold whole declarations, and those that hold statements or expressions.
_PROGRAMS = ("code", "source", "kernel_source", "preamble")
_FRAGMENTS = ("operation", "loop_prep", "after_loop", "map_expr", "reduce_expr", "post_map_expr")
_NO_PYCUDA = (
    "PyCUDA does not run on ROCm, so this kernel was not translated. Compile it with CuPy's "
    "RawModule, and translate again."
)
_NO_BINARY = "This loads PTX or a cubin. Give it a code object, from `hipcc --genco`."
_FRAGMENT = (
    "This code of CuPy's kernel differs in HIP, and was not translated. Move it into a __device__ "
    "function in `preamble`, and translate again."
)


class Kernels:
    def __init__(self, flow: Flow, platforms: Platforms, translator: Translator) -> None:
        self._flow, self._file, self._platforms = flow, flow.file, platforms
        strings = (node for node in self._file.nodes if is_string(node))
        whole = (each for each in strings if self._file.start(each) == self._file.span(each).start)
        self._protected = Regions(
            self._file.span(each) for each in whole if not platforms.is_shared(each)
        )
        self._assembly = Assembly(flow)
        self._strings = Strings(self._file.text, self._file.path, translator)

    def translate(self, calls: Sequence[Call]) -> None:
        for call in calls:
            if self._platforms.runs(call.node):
                self._translate_call(call)
            else:
                self._pass_over(call.node)
        self._report_strays()
        for report in self._strings.reports:
            self._file.add(report.code, report.severity, report.offset, report.message)
        for start, end, parts in self._strings.edits():
            self._file.replace(start, end, "".join(map(str, parts)))

    def _translate_call(self, call: Call) -> None:
        flow = self._flow
        if call.name == "SourceModule":
            self._report(call.node, _NO_PYCUDA, "error")
            self._pass_over(call.node)
        elif call.name == "load_inline":
            flags = (
                v for each in call.argument(flow, "no_implicit_headers") for v in flow.values(each)
            )
            is_bare = any(getattr(value, "value", True) for value in flags)
            self._translate(call, "cuda_sources", "bare hipcc" if is_bare else "hipcc")
            self._translate(call, "cpp_sources", "host")
        elif not call.is_extension:
            for parameter in _PROGRAMS:
                self._translate(call, parameter, "rtc")
            for given in (each for name in _FRAGMENTS for each in call.argument(flow, name)):
                for text in self._assembly.texts(given):
                    body = f"__device__ void f() {{\n{text_of(text.cells)};\n}}\n"
                    if self._strings.would_change(body, "rtc"):
                        self._report(given, _FRAGMENT)
            for given in call.argument(flow, "path"):
                self._report(given, _NO_BINARY)

    def _translate(self, call: Call, parameter: str, compiler: Compiler) -> None:
        for given in call.argument(self._flow, parameter):
            texts = self._assembly.texts(given)
            # What a list gains later, which is translated piece by piece.
            items = (node for node, rest in self._flow.follow(given, Any.WRITTEN) if not rest)
            appended = [each for each in items if isinstance(self._file.parent(each), ast.Call)]
            texts += (text for each in appended for text in self._assembly.texts(each))
            for text in texts:
                # The host's part is mostly declarations, which many programs make from the kernels.
                if not text.is_known:
                    self._report(given, AT_RUN_TIME, "note" if compiler == "host" else "warning")
                if all(
                    cell.span.start not in self._protected for cell in text.cells if cell.literal
                ):
                    self._strings.translate(text.cells, compiler, text.replaced)

    def _pass_over(self, call: ast.Call) -> None:
        for argument in (*call.args, *(keyword.value for keyword in call.keywords)):
            self._assembly.texts(argument)

    def _report_strays(self) -> None:
        file = self._file
        for node in file.nodes:
            parent = file.parent(node)
            if not is_string(node) or isinstance(parent, ast.JoinedStr | ast.Expr):
                continue
            if node not in self._assembly.reached and "__global__" in file.span(node).of(file.text):
                text = text_of(cells_of(file, node, ""))
                is_cuda = looks_like_kernel(text) and self._strings.would_change(text, "hipcc")
                if is_cuda and self._platforms.is_shared(node):
                    self._report(node, NOT_FOLLOWED)

    def _report(self, node: ast.AST, message: str, severity: Severity = "warning") -> None:
        self._file.add(CODE, severity, self._file.start(node), message)
