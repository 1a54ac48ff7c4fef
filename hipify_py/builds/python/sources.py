"""The `.cu` files that a Python file builds or reads, and their names after translation."""

import ast
import re
from collections.abc import Iterator, Sequence

from hipify_py.builds.context import UNKNOWN
from hipify_py.builds.python.calls import Call
from hipify_py.builds.python.flow import Any, Flow, Part
from hipify_py.builds.python.spelling import spelling, whole_path
from hipify_py.builds.python.syntax import constant_text, is_string

_DEEPEST = 3


def kernel_files(flow: Flow, calls: Sequence[Call]) -> set[str]:
    """It errs towards too many, since a file that keeps `.cu` builds wherever it is used."""
    tree, folder = flow.file.tree, flow.file.folder
    patterns = [pattern for _, pattern in _names(flow)]
    if any(_has_unknown_sources(flow, call) for call in calls):
        patterns.append("**/*.cu")
    found = (
        tree.find(pattern, folder) or tree.find(pattern.rpartition("/")[2], folder)
        for pattern in patterns
    )
    return {path for paths in found for path in paths if path.endswith(".cu")}


def _names(flow: Flow) -> Iterator[tuple[ast.AST, str]]:
    """Each string that ends in `.cu`, with the path or glob that it ends."""
    file = flow.file
    for node in file.nodes:
        is_whole = is_string(node) and not isinstance(file.parent(node), ast.JoinedStr)
        ending = constant_text(
            node.values[-1] if isinstance(node, ast.JoinedStr) and node.values else node
        )
        if is_whole and ending.endswith(".cu") and not re.search(r"\s", ending):
            pattern = re.sub(r"\{[^{}]*\}|%[sd]", UNKNOWN, whole_path(flow, node))
            is_suffix = pattern.startswith((".cu", "_")) or not pattern.endswith(".cu")
            yield node, f"**/*{re.sub('.*[/{}%*]', '', ending)}" if is_suffix else pattern


def _has_unknown_sources(flow: Flow, call: Call) -> bool:
    """Whether a source may be any file, such as one that a folder's listing gave."""
    given = call.argument(flow, "sources")
    parts = (part for each in given for part in flow.follow(each, Any.ITEM))
    return not all(_has_suffix(flow, part, 0) for part in parts) if given else call.takes_files


def _has_suffix(flow: Flow, part: Part, depth: int) -> bool:
    node, rest = part
    is_glob = rest and isinstance(node, ast.Call) and node.args
    last = spelling(flow, node.args[0] if is_glob else node, paths=True)[-1]  # type: ignore[attr-defined]
    if isinstance(last, str):
        return re.search(r"\.\w+$", last) is not None
    origins = flow.follow(last) if depth < _DEEPEST else [part]
    return part not in origins and all(_has_suffix(flow, each, depth + 1) for each in origins)


def rename_sources(flow: Flow, calls: Sequence[Call]) -> None:
    file = flow.file
    renamed = {
        path: new
        for path in kernel_files(flow, calls)
        if (new := file.tree.output_path(path)) != path
    }
    if not renamed and (file.tree.units or not file.tree.options.has_suffix_set):
        return
    if (suffix := file.tree.options.suffix) == ".cu":
        return
    for node, pattern in _names(flow):
        start, end = file.span(node)
        if (at := file.text.rfind(".cu", start, end)) >= 0:
            file.rename_unit(at, pattern)
    for call in calls:
        if suffix == ".cpp" and call.takes_files:
            message = (
                "PyTorch gives .cpp files to the host compiler, which cannot build kernels. "
                "Translate with no suffix set, or with `--suffix .hip`."
            )
            file.report(file.start(call.node), message, "error")
        elif _has_unknown_sources(flow, call):
            message = f"Not all sources could be followed. Check that they find the {suffix} files."
            file.report(file.start(call.node), message)
