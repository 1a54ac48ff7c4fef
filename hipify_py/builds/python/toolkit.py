"""What a build asks about CUDA: whether it is there, where, and in which version."""

import ast
import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from hipify_py.builds.context import UNKNOWN
from hipify_py.builds.python.flow import Flow
from hipify_py.builds.python.platforms import CUDA_HOME, CUDA_VERSION, Platforms
from hipify_py.builds.python.spelling import whole_path
from hipify_py.builds.python.switch import Switch
from hipify_py.builds.python.syntax import constant_text, is_string, last_name
from hipify_py.builds.script import NVIDIA_TOOLS, TOOLKIT_FOLDER
from hipify_py.findings import Severity

Kind = Literal["test", "folder", "home", "version", "query", "tool", "capability", "place"]

_RUNS = frozenset(
    {"run", "call", "check_call", "check_output", "Popen", "system", "popen", "getoutput", "which"}
)
_NVCC = re.compile(r"(?:^|[/\\])nvcc(?:\.exe)?(?: |$)")
_GUARD = "Put it under `if not torch.version.hip:`, and say what a ROCm build does instead."
_REMARKS: dict[Kind, tuple[Severity, str]] = {
    "home": ("error", f"CUDA_HOME is None on ROCm, and the build depends on this use. {_GUARD}"),
    "version": ("error", f"torch.version.cuda is None on ROCm, and is used as a version. {_GUARD}"),
    "query": ("warning", f"This asks a tool of NVIDIA's, which ROCm lacks. {_GUARD}"),
    "tool": ("error", "This runs a program of NVIDIA's. Run its ROCm counterpart there, if any."),
    "capability": (
        "warning",
        "On ROCm this gives AMD's numbers, such as (9, 4) for gfx942, which are no compute "
        "capability. Check what the build makes of them.",
    ),
    "place": (
        "warning",
        "This looks for the CUDA toolkit, which a ROCm machine may lack. If the build depends on "
        "it, use ROCM_HOME of torch.utils.cpp_extension there.",
    ),
}


class Question(NamedTuple):
    node: ast.expr
    kind: Kind

    @property
    def is_for_nvidia(self) -> bool:
        """Whether ROCm has no answer to it."""
        return self.kind not in ("test", "folder")


def find_questions(flow: Flow) -> list[Question]:
    nodes = (node for node in flow.file.nodes if isinstance(node, ast.expr))
    return [Question(node, kind) for node in nodes if (kind := _kind(flow, node))]


def _kind(flow: Flow, node: ast.expr) -> Kind | None:
    file = flow.file
    if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load):
        names = flow.dotted(node) if flow.is_imported(node) else frozenset()
        if CUDA_HOME in names:
            return "test" if _is_tested(flow, node) else _use_of_home(flow, node)
        if CUDA_VERSION in names:
            return (
                "test" if _is_tested(flow, node) else None if _is_shown(flow, node) else "version"
            )
    elif isinstance(node, ast.Call):
        if last_name(node) == "get_device_capability":
            return "capability"
        if last_name(node) in _RUNS and node.args and not flow.functions(node):
            return _program(node, list(_words(flow, node.args[0])))
    elif text := constant_text(node):
        is_variable = text in ("CUDA_HOME", "CUDA_PATH") and re.search(
            r"environ|getenv", ast.unparse(file.parent(node))
        )
        return "place" if is_variable or re.match(f"(-[IL] ?)?{TOOLKIT_FOLDER}", text) else None
    return None


def _is_tested(flow: Flow, node: ast.AST) -> bool:
    match parent := flow.file.parent(node):
        case ast.Compare(_, [_], [ast.Constant(None)]) | ast.UnaryOp(ast.Not()):
            return True
        case ast.Call(ast.Name("bool")) | ast.BoolOp():
            return True
    return getattr(parent, "test", None) is node


def _is_shown(flow: Flow, node: ast.AST) -> bool:
    """Only put into a text, which None does not upset."""
    parent = flow.file.parent(node)
    return isinstance(parent, ast.FormattedValue) or last_name(parent) in ("print", "format")


def _use_of_home(flow: Flow, node: ast.expr) -> Kind | None:
    if re.search(f"{UNKNOWN}/+(include|lib|targets|extras)", whole_path(flow, node)):
        return "folder" if flow.file.is_placed(node) else "home"
    return None if _is_shown(flow, node) else "home"


def _words(flow: Flow, command: ast.AST) -> Iterator[str]:
    for value in flow.values(command):
        for node in ast.walk(value):
            origins = flow.values(node) if isinstance(node, ast.Name) else [node]
            strings = (each for origin in origins for each in ast.walk(origin) if is_string(each))
            yield from filter(None, map(constant_text, strings))


def _program(call: ast.Call, words: list[str]) -> Kind | None:
    if any(map(_NVCC.search, words)):
        is_query = last_name(call) == "which" or re.search(
            r"-V\b|--version|--list", " ".join(words)
        )
        return "query" if is_query else "tool"
    if any(NVIDIA_TOOLS.match(word) for word in words):
        return "query" if "nvidia-smi" in " ".join(words) else "tool"
    return None


def answer(flow: Flow, platforms: Platforms, switch: Switch, questions: list[Question]) -> None:
    """Let ROCm's own stand in where it can, and report the rest."""
    file = flow.file
    imports: set[ast.alias] = set()
    for node, kind in questions:
        if not platforms.runs(node) or _has_fallback(flow, platforms, node):
            continue
        if kind in _REMARKS:
            severity, message = _REMARKS[kind]
            file.report(file.start(node), message, severity)
        elif kind == "folder" or not platforms.knows_rocm:
            if CUDA_VERSION in flow.dotted(node):
                other = switch.at(node)
            elif isinstance(node, ast.Attribute):
                other = f"{file.written(node.value)}.ROCM_HOME"
            else:
                other = "ROCM_HOME"
                imports.update(each for each in flow.values(node) if isinstance(each, ast.alias))
            file.insert(file.span(node).start, "(")
            file.insert(file.span(node).end, f" or {other})")
    for alias in imports:
        _import_rocm_home(flow, alias)


def _has_fallback(flow: Flow, platforms: Platforms, node: ast.expr) -> bool:
    parent = flow.file.parent(node)
    return isinstance(parent, ast.BoolOp) and platforms.on_rocm.of(parent) is True


def _import_rocm_home(flow: Flow, alias: ast.alias) -> None:
    file = flow.file
    start, end = file.span(alias)
    if not flow.assigned(flow.variable_named("ROCM_HOME", alias)):
        margin = file.text[file.line_start(start) : start]
        is_alone = not margin.strip() and re.compile(r",?\r?\n").match(file.text, end)
        file.insert(end, f",\n{margin}ROCM_HOME" if is_alone else ", ROCM_HOME")
