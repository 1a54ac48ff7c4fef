"""nvcc finds a launched kernel through its arguments' namespaces, and hipcc does not."""

from hipify_py.semantics.index import index_of
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Unit


def missing_qualifier(unit: Unit, callee: Span) -> str:
    """What must go before the kernel's name, such as `ops::`, for ordinary lookup to find it."""
    source = unit.source
    name = callee.of(source.code).partition("<")[0].strip()
    files = [each for each in (source, *unit.headers) if name in each.words]
    if not any(map(_opens_a_namespace, files)):
        return ""
    homes = {home for each in files for home in _homes(each, name)}
    caller = source.outline.function_at(callee.start)
    if len(homes) != 1 or not (home := homes.pop()) or not caller or caller.name.startswith(home):
        return ""
    inner = home.split("::")[-2]
    return "" if any(_opens(each, inner) for each in (source, *unit.headers)) else home


@once_per_source
def _opens_a_namespace(source: Source) -> bool:
    pieces = source.outline.file.pieces if "namespace" in source.words else ()
    return any(piece.braces and piece.namespace_head for piece in pieces)


@once_per_source
def _opens(source: Source, namespace: str) -> bool:
    return any(
        each.kind == "using namespace" or "inline" in each.specifiers
        for each in index_of(source).named(namespace)
    )


@once_per_source
def _homes(source: Source, name: str) -> set[str]:
    """The qualifier of each definition of a kernel. It is empty for a prototype, a
    using-declaration and anything else that may well make the name visible."""
    return {
        "".join(f"{part}::" for part in (each.owner, each.qualifier) if part)
        if each.body and "__global__" in each.specifiers
        else ""
        for each in index_of(source).named(name)
        if each.body is None or "__global__" in each.specifiers
    }
