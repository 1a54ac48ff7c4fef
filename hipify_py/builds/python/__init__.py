"""Python files that build PyTorch extensions. They are parsed, and never run."""

from collections.abc import Sequence
from functools import partial

from hipify_py.builds.context import BuildContext
from hipify_py.builds.python import torch_flags
from hipify_py.builds.python.calls import Call, find_calls
from hipify_py.builds.python.choices import Choices
from hipify_py.builds.python.flags import Converter, Flags
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.guards import Guards
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.sources import kernel_files, rename_sources
from hipify_py.builds.python.switch import Switch
from hipify_py.builds.python.syntax import PARSE_ERRORS, PythonFile
from hipify_py.builds.python.toolkit import answer, find_questions
from hipify_py.findings import Finding

# Each parameter that holds flags, with the keys under which it holds them.
_FLAGS: list[tuple[str, Sequence[str], Converter]] = [
    ("extra_compile_args", ("nvcc",), torch_flags.for_build_extension),
    ("extra_compile_args", (), torch_flags.for_hipcc),
    ("extra_cuda_cflags", (), torch_flags.for_hipcc),
    ("extra_link_args", (), torch_flags.for_linker),
    ("extra_ldflags", (), torch_flags.for_linker),
    ("libraries", (), torch_flags.for_libraries),
]


def translate_python(
    text: str, path: str, context: BuildContext
) -> tuple[str, list[Finding]] | None:
    """None for a file that builds nothing in a way that is known here."""
    try:
        file = PythonFile(text, path, context)
    except PARSE_ERRORS as error:
        return text, [] if "hipify-py: skip-file" in text else [_unparsed(path, error)]
    flow = Flow(file)
    if not (calls := find_calls(flow)):
        return None
    _translate_build(flow, Platforms(flow), calls)
    return file.finish()


def extension_kernels(text: str, path: str, context: BuildContext) -> set[str]:
    """The `.cu` files that a Python file gives to PyTorch."""
    try:
        flow = Flow(PythonFile(text, path, context))
    except PARSE_ERRORS:
        return set(context.find("**/*.cu", path.rpartition("/")[0]))
    calls = [call for call in find_calls(flow) if call.name != "load_inline"]
    return kernel_files(flow, calls) if calls else set()


def _translate_build(flow: Flow, platforms: Platforms, calls: list[Call]) -> None:
    file = flow.file
    flags = Flags(flow, platforms)
    for call in calls:
        for parameter, keys, converter in _FLAGS:
            for given in call.argument(flow, parameter):
                flags.convert(given, keys, converter)
    flags.convert_strays(partial(torch_flags.for_hipcc, is_sure=False))
    _report_calls(flow, platforms, calls)
    rename_sources(flow, calls)

    questions = find_questions(flow)
    switch = Switch(flow)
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


def _report_calls(flow: Flow, platforms: Platforms, calls: list[Call]) -> None:
    file = flow.file
    for call in calls:
        if not platforms.runs(call.node):
            continue
        for name in ("dlink", "dlink_libraries"):
            for given in call.argument(flow, name):
                if any(getattr(value, "value", True) for value in flow.values(given)):
                    file.report(file.start(given), torch_flags.NO_DEVICE_LINK, "error")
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
