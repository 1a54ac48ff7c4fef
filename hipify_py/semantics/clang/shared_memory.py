"""The `__shared__` variables of each kernel, and of each instantiation that the file makes."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from clang.cindex import CursorKind as Kind

from hipify_py.semantics.clang.cursors import FUNCTIONS, has_attribute, qualified_name
from hipify_py.semantics.clang.facts import SharedMemory, SharedVariable
from hipify_py.semantics.clang.parsing import Cursor, Parse, is_invalid, kind_of

_REFERENCES = (Kind.DECL_REF_EXPR.value, Kind.MEMBER_REF_EXPR.value)


class _Uses(NamedTuple):
    function: Cursor
    variables: dict[int, SharedVariable]  # Both by the hash of the cursor.
    callees: dict[int, Cursor]


def shared_memory(parse: Parse, functions: Iterable[Cursor]) -> Iterator[SharedMemory]:
    graph: dict[int, _Uses] = {}
    pending = [function for function in functions if function.is_definition()][::-1]
    while pending:
        function = pending.pop()
        if function.hash not in graph:
            graph[function.hash] = uses = _uses(parse, function)
            pending += uses.callees.values()
    for key, (function, _, _) in graph.items():
        file, offset = parse.locate(function.location)
        if file == 0 and has_attribute(function, Kind.CUDAGLOBAL_ATTR):
            variables = tuple(_reachable(graph, key).values())
            yield SharedMemory(qualified_name(function), offset, _arguments(function), variables)


def _uses(parse: Parse, function: Cursor) -> _Uses:
    uses = _Uses(function, {}, {})
    pending = [function]
    while pending:
        cursor = pending.pop()
        pending += reversed(list(cursor.get_children()))
        if kind_of(cursor) in _REFERENCES and (cursor := cursor.referenced) is None:
            continue
        if kind_of(cursor) == Kind.VAR_DECL.value:
            if has_attribute(cursor, Kind.CUDASHARED_ATTR):
                uses.variables[cursor.hash] = _variable(parse, cursor)
        elif kind_of(cursor) in FUNCTIONS and (callee := cursor.get_definition()) is not None:
            uses.callees[callee.hash] = callee
    return uses


def _variable(parse: Parse, cursor: Cursor) -> SharedVariable:
    file, offset = parse.locate(cursor.location)
    size = -1 if is_invalid(cursor) else cursor.type.get_size()
    return SharedVariable(
        cursor.spelling, offset if file == 0 else None, size if size > 0 else None
    )


def _reachable(graph: dict[int, _Uses], kernel: int) -> dict[int, SharedVariable]:
    variables: dict[int, SharedVariable] = {}
    order = [kernel]
    for key in order:
        variables |= graph[key].variables
        # A kernel launched from this one has shared memory of its own.
        order += (
            callee
            for callee, cursor in graph[key].callees.items()
            if callee not in order and not has_attribute(cursor, Kind.CUDAGLOBAL_ATTR)
        )
    return variables


def _arguments(function: Cursor) -> str:
    arguments = [
        function.get_template_argument_type(index).spelling
        or str(function.get_template_argument_value(index))
        for index in range(function.get_num_template_arguments())
    ]
    return f"<{', '.join(arguments)}>" if arguments else ""
