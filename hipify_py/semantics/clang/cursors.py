"""Walking libclang's declarations."""

from collections.abc import Iterator

from clang.cindex import CursorKind as Kind

from hipify_py.semantics.clang.parsing import Cursor, kind_of

FUNCTIONS = frozenset(
    kind.value
    for kind in (
        Kind.FUNCTION_DECL,
        Kind.FUNCTION_TEMPLATE,
        Kind.CXX_METHOD,
        Kind.CONSTRUCTOR,
        Kind.DESTRUCTOR,
        Kind.CONVERSION_FUNCTION,
    )
)
_NAMED_SCOPES = frozenset(
    kind.value
    for kind in (
        Kind.NAMESPACE,
        Kind.STRUCT_DECL,
        Kind.CLASS_DECL,
        Kind.UNION_DECL,
        Kind.CLASS_TEMPLATE,
        Kind.CLASS_TEMPLATE_PARTIAL_SPECIALIZATION,
    )
)
_SCOPES = _NAMED_SCOPES | {
    kind.value for kind in (Kind.LINKAGE_SPEC, Kind.UNEXPOSED_DECL, Kind.FRIEND_DECL)
}


def functions_in(cursor: Cursor) -> Iterator[Cursor]:
    if kind_of(cursor) in FUNCTIONS:
        yield cursor
    elif kind_of(cursor) in _SCOPES:
        for child in cursor.get_children():
            yield from functions_in(child)


def qualified_name(cursor: Cursor) -> str:
    name = cursor.spelling
    parts = [name if name.startswith("operator") else name.partition("<")[0]]
    while (cursor := cursor.semantic_parent) is not None:
        if kind_of(cursor) in _NAMED_SCOPES and cursor.spelling.isidentifier():
            parts.append(cursor.spelling)
    return "::".join(reversed(parts))


def has_attribute(cursor: Cursor, attribute: Kind) -> bool:
    return any(kind_of(child) == attribute.value for child in cursor.get_children())
