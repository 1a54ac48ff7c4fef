"""Putting single functions of a translation into a mirror, and leaving the rest of it alone."""

from collections.abc import Collection, Iterator, Sequence

from hipify_py.mirrors.matching import Match, match_functions
from hipify_py.semantics.inventory import Item
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, Rewrite, insert, replace


def is_called(function_name: str, wanted: str) -> bool:
    """A function goes by its full name, or by any ending of it."""
    return f"::{function_name}".endswith(f"::{wanted.removeprefix('::')}")


def with_functions(
    mirror: Source, fresh: Source, names: Collection[str], headers: Collection[str]
) -> str:
    """The mirror with these functions as the translation has them. `headers` are includes of the
    translation that the mirror must have as well."""
    matches = match_functions(fresh, mirror)
    edits = list(_missing_includes(mirror, fresh, headers))
    for index, (new, old) in enumerate(matches):
        if new and any(is_called(new.name, name) for name in names):
            text = new.span.of(fresh.text).replace("\r\n", "\n")
            edits.append(
                replace(old.span, text) if old else _added(mirror, fresh, matches, index, text)
            )
    return Rewrite(mirror, edits).text()


def _enclosing(source: Source, item: Item) -> str:
    """The namespaces and classes whose braces are around a definition."""
    qualifier = source.code[max(item.span.start, item.name_start - 200) : item.name_start]
    written = qualifier.split()[-1].count("::") if qualifier.endswith("::") else 0
    return "::".join(item.name.split("::")[: -1 - written])


def _added(mirror: Source, fresh: Source, matches: Sequence[Match], index: int, text: str) -> Edit:
    """Next to the nearest function that both files have in the same scope."""
    new = matches[index].left
    assert new
    scope = _enclosing(fresh, new)
    indent = fresh.indentation(new.span.start)

    def neighbours(candidates: Sequence[Match]) -> Iterator[Item]:
        twins = (right for left, right in candidates if left and right)
        always_there = (item for item in twins if item.span.start not in mirror.conditional)
        return (item for item in always_there if _enclosing(mirror, item) == scope)

    after = next(neighbours(matches[:index][::-1]), None)
    before = next(neighbours(matches[index + 1 :]), None)
    if after and not (before and before.span.start < after.span.start):
        return insert(_after_its_comment(mirror, after.span.end), f"\n\n{indent}{text}")
    if before:
        return insert(_above_its_comment(mirror, before.span.start), f"{indent}{text}\n\n")
    block = f"namespace {scope} {{\n\n{text}\n\n}}  // namespace {scope}" if scope else text
    return insert(len(mirror.text), "\n" * (2 - mirror.text.endswith("\n")) + block + "\n")


def _after_its_comment(source: Source, offset: int) -> int:
    line_end = source.code.find("\n", offset)
    if line_end < 0 or source.code[offset:line_end].strip():
        return offset
    return offset + len(source.text[offset:line_end].rstrip())


def _above_its_comment(source: Source, offset: int) -> int:
    start = source.code.rfind("\n", 0, offset) + 1
    if source.code[start:offset].strip():
        return offset
    while start:
        previous = source.code.rfind("\n", 0, start - 1) + 1
        if source.code[previous:start].strip() or not source.text[previous:start].strip():
            break
        start = previous
    return start


def _missing_includes(mirror: Source, fresh: Source, headers: Collection[str]) -> Iterator[Edit]:
    present = {include.header for include in mirror.includes}
    unconditional = [i for i in mirror.includes if i.directive.start not in mirror.conditional]
    at = mirror.line_start(unconditional[0].directive.start) if unconditional else 0
    for include in fresh.includes:
        if include.header.rpartition("/")[2] in headers and include.header not in present:
            yield insert(at, f"#include {include.span.of(fresh.text)}\n")
