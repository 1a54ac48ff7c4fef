"""Names of the C++ libraries: CUB, Thrust, libcu++ and CUTLASS.

The tables translate a name that is written in full. This rule covers the rest: names reached
through an alias or `using namespace`, names that the tables do not list, and the user's own
namespaces of the same name. Replacing text by itself keeps the tables away from it.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from hipify_py.mapping import Row, Tables
from hipify_py.semantics.declared import declarations
from hipify_py.semantics.index import index_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit, consequences
from hipify_py.translate.rewriting.edits import Edit, replace
from hipify_py.translate.rules.libraries.library_names.cutlass_gemm import check_cutlass_gemm
from hipify_py.translate.rules.libraries.library_names.scopes import ROOTS, Scopes, roots_of

_SEGMENT = regex(r"\s*::\s*([A-Za-z_]\w*)")
_NEXT_STEP = {
    "cub": "hipCUB lacks it. Look for it in rocPRIM, or build it from hipCUB's other parts.",
    "cuda": "ROCm has no libcu++, and nothing else is exactly the same. Use HIP's own functions, "
    "or the standard library in host code.",
    "cutlass": "The wrapper covers only the device-level Gemm and GemmBatched. Translate a tree "
    "that holds CUTLASS's headers, or rewrite this with Composable Kernel "
    "(ck::tensor_operation::device).",
    "thrust": "rocThrust's HIP system lacks it. Use Thrust's portable interface.",
}
_TUPLE_NAMES = ("cuda::std::get", "cuda::std::make_tuple", "cuda::std::tuple")
_THRUST_TUPLE = regex(r"thrust::(?:make_)?(?:tuple|pair|zip_iterator)\b")
_PLAIN_STANDARD_NAMES = "std_core.h"
_RENAMED_WHEN_EXTENDED = {"cub": "hipcub", "thrust": "thrust"}


class _Use(NamedTuple):
    """A qualified name. `path` starts at the library's namespace; its first `implied` parts are
    not written, and `ends` has the offset at which each written part ends."""

    start: int
    path: list[str]
    implied: int
    ends: list[int]
    through: str = ""  # The alias, or "using"; empty for a name that is written in full.

    def span(self, parts: int) -> Span:
        return Span(self.start, self.ends[max(parts - self.implied, 1) - 1])


@lru_cache(maxsize=8)
def _members(tables: Tables) -> dict[str, set[str]]:
    """For each namespace or class whose members the tables list, those members."""
    members: dict[str, set[str]] = {}
    for name in tables.names:
        if "::" in name and name.partition("::")[0] in ROOTS:
            path = name.split("::")
            for at in range(1, len(path)):
                members.setdefault("::".join(path[:at]), set()).add(path[at])
    return members


def translate_library_names(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if all(each.words.isdisjoint(roots_of(unit)) for each in (source, *unit.headers)):
        return
    scopes = Scopes(unit)
    yield from _extensions(unit, scopes)
    reported: set[int] = set()
    for use in _uses(unit, scopes):
        for result in _translate(unit, scopes, use):
            if isinstance(result, Report) and use.path[0] in ("cute", "cutlass"):
                # One construct of CUTLASS is spelled with many names.
                statement = max(source.code.rfind(mark, 0, use.start) for mark in ";#")
                if result.severity == "error" and statement in reported:
                    continue
                reported.update([statement] if result.severity == "error" else [])
            yield result


def _keep(source: Source, span: Span) -> Edit:
    return replace(span, span.of(source.text))


def _extensions(unit: Unit, scopes: Scopes) -> Iterator[Result]:
    source = unit.source
    for definition in scopes.defined_here():
        root, start = definition.root, definition.offset
        if not unit.is_open(start):
            continue
        span = Span(start, start + len(root))
        extends = scopes.extends_library(definition)
        opens_std = re.match(
            r"\s*(?:::|\{\s*namespace)\s*std\b", source.code[span.end : start + 99]
        )
        if extends and root in _RENAMED_WHEN_EXTENDED:
            yield replace(span, _RENAMED_WHEN_EXTENDED[root])
            continue
        yield _keep(source, span)
        if extends or (opens_std and definition.is_global_namespace):
            message = (
                f"This adds to namespace {root} of NVIDIA's library, which ROCm lacks. Move it to "
                "a namespace of your own; for CUTLASS, Composable Kernel is the counterpart."
            )
            yield Report(start, "error", "unsupported-api", message)


def _uses(unit: Unit, scopes: Scopes) -> Iterator[_Use]:
    source, members = unit.source, _members(unit.tables)
    visible = source.words & {name for path, _ in scopes.opened for name in members.get(path, ())}
    visible -= {"std", *_declared_by_project(unit, visible)}
    defined = {definition.offset for definition in scopes.defined_here()}
    for word in unit.find({*scopes.roots, *scopes.aliases, *visible}):
        directive = source.directive_at(word.start)
        if (directive and directive.keyword != "define") or word.start in defined:
            continue
        if not _is_first_part(source, word):
            continue
        parts, ends = [word.name], [word.end]
        while segment := _SEGMENT.match(source.code, ends[-1]):
            parts.append(segment[1])
            ends.append(segment.end())
        opened = [
            path.split("::")
            for path, reach in scopes.opened
            if word.name in visible
            and reach.holds(word.start)
            and word.name in members.get(path, ())
        ]
        if word.name in scopes.aliases and parts[1:]:
            target = scopes.aliases[word.name].split("::")
            yield _Use(word.start, target + parts[1:], len(target) - 1, ends, word.name)
        elif opened and "::".join(parts[:2]) not in unit.tables.names:
            yield _Use(word.start, opened[0] + parts, len(opened[0]), ends, "using")
        elif word.name in scopes.roots and (parts[1:] or _names_a_namespace(source, word)):
            yield _Use(word.start, parts, 0, ends)


def _declared_by_project(unit: Unit, names: frozenset[str]) -> Iterator[str]:
    for source in (unit.source, *unit.headers) if names else ():
        for declared in declarations(source, names & source.words):
            if source is unit.source or declared.reach != "block":
                yield declared.name
        yield from (each.name for each in index_of(source).namespaces if each.kind == "namespace")


def _is_first_part(source: Source, word: Word) -> bool:
    before = token_before(source, word.start)
    if before.name != "::":
        return before.name != "." and (before.name != "->" or word.name in ROOTS)
    return word.name in ROOTS and not re.match(r"[\w>]", source.code[max(before.start - 1, 0)])


def _names_a_namespace(source: Source, word: Word) -> bool:
    head = source.code[max(word.start - 200, 0) : word.start]
    return token_after(source, word.end).name == ";" and bool(
        re.search(r"\bnamespace\s+(?:\w+\s*=\s*)?(?:::\s*)?\Z", head)
    )


def _longest_row(tables: Tables, path: list[str]) -> Row | None:
    rows = (tables.row("::".join(path[:parts])) for parts in range(len(path), 0, -1))
    return next(filter(None, rows), None)


def _translate(unit: Unit, scopes: Scopes, use: _Use) -> Iterator[Result]:
    source, root = unit.source, use.path[0]
    row = _longest_row(unit.tables, use.path)
    matched = row.name.count("::") + 1 if row else 0
    unlisted = matched < len(use.path) and (not row or row.name in _members(unit.tables))
    if not use.through and (
        scopes.is_users(use.path) or (unlisted and _may_be_anyones(scopes, root, matched))
    ):
        if row:
            yield _keep(source, use.span(1))
    elif use.path == ["cuda"]:
        yield from _whole_cuda_namespace(unit, use)
    elif row and row.target.unsupported:
        yield from _refuse(source, use, row)
    elif unlisted and (row or root != "thrust") and not scopes.is_added(use.path):
        name = "::".join(use.path[: max(matched, 1) + 1])
        yield _keep(source, use.span(1))
        message = f"{name} cannot be translated. {_NEXT_STEP[root]}"
        yield Report(use.start, "error", "unsupported-api", message)
    elif row:
        yield from check_cutlass_gemm(unit, row.name, use.span(matched))
        yield from _check_thrust_tuple(source, use, row)
        # hipCUB has CUB's names, but for the warp classes, which have a rule of their own.
        if use.through and matched > use.implied and root != "cub":
            yield from _translate_indirect(unit, use, row, matched)


def _check_thrust_tuple(source: Source, use: _Use, row: Row) -> Iterator[Report]:
    if row.name in _TUPLE_NAMES and "thrust" in source.words and _THRUST_TUPLE.search(source.code):
        message = (
            f"{row.name}: Thrust's tuples are libcu++'s on NVIDIA, and a type of their own in "
            "rocThrust. Use thrust::get and thrust::tuple for them, as in zip iterators."
        )
        yield Report(use.start, "warning", "behaviour-differs", message)


def _may_be_anyones(scopes: Scopes, root: str, matched: int) -> bool:
    """An unknown `cuda::x` may be OpenCV's or PyTorch's, from a header that is out of sight."""
    return root == "cuda" and matched < 2 and not scopes.is_included(root)


def _whole_cuda_namespace(unit: Unit, use: _Use) -> Iterator[Result]:
    """Each use through it is rewritten in full, so any namespace that exists will do."""
    row = unit.tables.row("cuda::thread_scope")
    if row:
        yield replace(use.span(1), "hipify")
        yield from consequences(row.target, "cuda", use.start, row.library)


def _refuse(source: Source, use: _Use, row: Row) -> Iterator[Result]:
    following = token_after(source, use.ends[0]).name
    if (
        use.through == "using"
        and following not in ("::", "<", "(")
        and not following.isidentifier()
    ):
        return
    yield _keep(source, use.span(1))
    yield from consequences(row.target, "::".join(use.path), use.start, row.library)


def _translate_indirect(unit: Unit, use: _Use, row: Row, matched: int) -> Iterator[Result]:
    """The name stays as written if the translated alias or `using` still leads to it."""
    target = row.target
    reached = use.implied + (use.through != "using")
    outer = _longest_row(unit.tables, use.path[:reached])
    outer_parts = outer.name.count("::") + 1 if outer else 0
    lead = [outer.target.to or outer.name] if outer else []
    as_written = "::".join(lead + use.path[outer_parts:matched])
    if use.through == "using" and target.support == _PLAIN_STANDARD_NAMES and outer:
        return
    if target.to and target.to != as_written:
        yield replace(use.span(matched), target.to)
    yield from consequences(target, row.name, use.start, row.library)
