"""Python files that build PyTorch extensions or hold kernels. They are parsed, and never run."""

import ast
import re
from collections.abc import Sequence
from functools import partial

from hipify_py.builds.context import BuildContext
from hipify_py.builds.python import torch_flags
from hipify_py.builds.python.calls import TORCH, Call, find_calls
from hipify_py.builds.python.choices import Choices
from hipify_py.builds.python.flags import Converter, Flags
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.guards import Guards
from hipify_py.builds.python.kernels import Kernels
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.sources import kernel_files, rename_sources
from hipify_py.builds.python.switch import CUPY, PYTORCH, Switch
from hipify_py.builds.python.syntax import PARSE_ERRORS, PythonFile, parses
from hipify_py.builds.python.toolkit import answer, find_questions
from hipify_py.findings import Finding
from hipify_py.translate.strings.options import for_hiprtc

# Each parameter that holds flags, with the keys under which it holds them.
_FLAGS: list[tuple[str, Sequence[str], Converter]] = [
    ("extra_compile_args", ("nvcc",), torch_flags.for_build_extension),
    ("extra_compile_args", (), torch_flags.for_hipcc),
    ("extra_cuda_cflags", (), torch_flags.for_hipcc),
    ("extra_link_args", (), torch_flags.for_linker),
    ("extra_ldflags", (), torch_flags.for_linker),
    ("libraries", (), torch_flags.for_libraries),
]
_MOVED_SOURCES = (
    "On ROCm, `load` compiles a copy of each source under a path in which `cuda` has become `hip`, "
    "and headers do not follow it there. Keep `cuda` and `CUDA` out of the output folder's path."
)


def translate_python(
    text: str, path: str, context: BuildContext
) -> tuple[str, list[Finding]] | None:
    """None for a file that builds nothing in a way that is known here."""
    try:
        return _translate(PythonFile(text, path, context))
    except PARSE_ERRORS as error:
        is_ours = re.search(r"torch|cupy|pycuda", text) and "hipify-py: skip-file" not in text
        return (text, [_unparsed(path, error)]) if is_ours else None


def _translate(file: PythonFile) -> tuple[str, list[Finding]] | None:
    flow = Flow(file)
    calls, platforms = find_calls(flow), Platforms(flow)
    if file.tree.translator:
        Kernels(flow, platforms, file.tree.translator).translate(calls)
    if extensions := [call for call in calls if call.is_extension]:
        _translate_build(flow, platforms, extensions)
    if calls:
        rename_sources(flow, calls)
        _translate_options(flow, platforms, [call for call in calls if not call.is_extension])
    output, findings = file.finish()
    if output != file.text and not parses(output):
        message = "Translating this file would have broken its syntax. Translate it by hand."
        return file.text, [
            Finding(code="not-rewritten", severity="error", path=file.path, message=message)
        ]
    return (output, findings) if calls or findings else None


def extension_kernels(text: str, path: str, context: BuildContext) -> set[str]:
    """The `.cu` files that a Python file gives to PyTorch, or reads for a compiler."""
    try:
        flow = Flow(PythonFile(text, path, context))
        calls = find_calls(flow)
        return kernel_files(flow, calls) if calls else set()
    except PARSE_ERRORS:
        return set(context.find("**/*.cu", path.rpartition("/")[0]) if TORCH in text else ())


def _translate_build(flow: Flow, platforms: Platforms, calls: list[Call]) -> None:
    file = flow.file
    flags = Flags(flow, platforms)
    for call in calls:
        for parameter, keys, converter in _FLAGS:
            for given in call.argument(flow, parameter):
                flags.convert(given, keys, converter)
    for node in file.nodes:  # An extension's flags may be changed after it is made.
        if isinstance(node, ast.Attribute) and flow.assigned(flow.variable(node)):
            for _, keys, converter in (each for each in _FLAGS if each[0] == node.attr):
                flags.convert(node, keys, converter)
    flags.convert_strays(partial(torch_flags.for_hipcc, is_sure=False))
    _report_calls(flow, platforms, calls)

    questions = find_questions(flow)
    switch = Switch(flow, PYTORCH)
    choices = Choices(file, switch)
    runs = Guards(flow, platforms, questions, flags.changes).runs()
    for run in runs:
        if not all(map(platforms.is_harmless, run)):
            choices.only_for_nvidia(run)
    platforms.skip(statement for run in runs for statement in run)
    changes = [change for change in flags.changes if platforms.runs(change.items[0])]
    choices.write(changes)
    platforms.skip(item for change in changes for item in change.items)
    answer(flow, platforms, switch, questions)
    switch.add_imports()


def _translate_options(flow: Flow, platforms: Platforms, calls: list[Call]) -> None:
    """Those of kernels that hipRTC compiles."""
    flags = Flags(flow, platforms)
    for call in calls:
        for given in (*call.argument(flow, "options"), *call.argument(flow, "nvcc_options")):
            if call.name != "SourceModule":
                flags.convert(given, (), for_hiprtc)
    switch = Switch(flow, CUPY if any(c.name != "_compile_kernel" for c in calls) else PYTORCH)
    Choices(flow.file, switch).write(flags.changes)
    switch.add_imports()


def _report_calls(flow: Flow, platforms: Platforms, calls: list[Call]) -> None:
    file = flow.file
    for call in calls:
        if not platforms.runs(call.node):
            continue
        for name in ("dlink", "dlink_libraries"):
            for given in call.argument(flow, name):
                if any(getattr(value, "value", True) for value in flow.values(given)):
                    file.report(file.start(given), torch_flags.NO_DEVICE_LINK, "error")
        if call.name == "load" and re.search("cuda|CUDA", file.tree.destination):
            file.report(file.start(call.node), _MOVED_SOURCES)
        for unknown in call.unknown_arguments(flow):
            message = (
                f"Some arguments of {call.name} come from here, and could not be followed. "
                "Check that their flags and libraries suit hipcc."
            )
            file.report(file.start(unknown), message)
    if not any(platforms.runs(call.node) for call in calls):
        message = "The file's own test of the platform keeps this from ROCm. Let ROCm build it too."
        file.report(file.start(calls[0].node), message)


def _unparsed(path: str, error: Exception) -> Finding:
    message = (
        f"This file does not parse ({getattr(error, 'msg', 'it is nested too deeply')}), and was "
        "left as it is. Fix it, or if its syntax is new, run hipify-py with a newer Python."
    )
    line = getattr(error, "lineno", None) or 1
    return Finding(
        code="build-not-translated", severity="error", path=path, line=line, message=message
    )
