"""The macros and the C++ standard with which a Python file builds its extensions on ROCm."""

import ast
import re
from collections.abc import Iterator

from hipify_py.builds.context import BuildContext
from hipify_py.builds.python.calls import Call, find_calls
from hipify_py.builds.python.flow import Any, Flow
from hipify_py.builds.python.platforms import Platforms
from hipify_py.builds.python.syntax import PARSE_ERRORS, PythonFile

_WANTED = re.compile(r"-[DU]\w+(?:=\S*)?|--?std=\S+")
_UNUSUAL = re.compile(r"(?i)^(?!.*(?:!=|\bnot\b)).*(?:\bwin|darwin|'nt'|debug)")


def macro_flags(text: str, path: str, *, for_host: bool) -> list[str] | None:
    """Only those that are spelled out. None if the file builds no extension."""
    try:
        flow = Flow(PythonFile(text, path, BuildContext()))
        calls = [call for call in find_calls(flow) if call.takes_files]
        platforms = Platforms(flow)
        given = (each for call in calls for each in _given(flow, call, for_host))
        flags = [flag for node, flag in given if platforms.runs(node) and _is_usual(flow, node)]
    except PARSE_ERRORS:
        return None
    return list(dict.fromkeys(filter(_WANTED.fullmatch, flags))) if calls else None


def _given(flow: Flow, call: Call, for_host: bool) -> Iterator[tuple[ast.AST, str]]:
    key, parameter = ("cxx", "extra_cflags") if for_host else ("nvcc", "extra_cuda_cflags")
    places = [
        ("define_macros",),
        ("extra_compile_args",),
        ("extra_compile_args", key),
        (parameter,),
    ]
    for name, *keys in places:
        for argument in call.argument(flow, name):
            for node, _ in flow.follow(argument, *keys, Any.ITEM):
                match node:
                    case ast.Constant(str(flag)):
                        yield node, flag
                    case ast.Tuple(
                        [ast.Constant(str(macro)), ast.Constant(str() | int() | None as value)]
                    ):
                        yield node, f"-D{macro}" if value is None else f"-D{macro}={value}"


def _is_usual(flow: Flow, node: ast.AST) -> bool:
    """False for what only Windows, macOS or a debug build gets."""
    while node is not flow.file.module:
        parent = flow.file.parent(node)
        if isinstance(parent, ast.If | ast.IfExp):
            body = parent.body if isinstance(parent, ast.If) else [parent.body]
            if node in body and _UNUSUAL.match(ast.unparse(parent.test)):
                return False
        node = parent
    return True
