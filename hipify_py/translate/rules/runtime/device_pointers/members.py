"""Members that are a `CUdeviceptr` in the driver's structs, and a pointer in HIP's."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.carriers import carriers_of
from hipify_py.semantics.operands import assigned_value, postfix_end, postfix_start
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace
from hipify_py.translate.rules.runtime.device_pointers.casts import HEADER, INTEGER, POINTER, cast


class Member(NamedTuple):
    hip_type: str
    structs: frozenset[str]  # Those that have it, or hold a struct that has it.


def _member(hip_type: str, structs: str) -> Member:
    tails = ("", "_st", "_union", "_v1", "_v2", "_v1_st", "_v2_st")
    return Member(hip_type, frozenset(name + tail for name in structs.split() for tail in tails))


_COPIES = _member(POINTER, "CUDA_MEMCPY2D CUDA_MEMCPY3D CUDA_MEMCPY_NODE_PARAMS CUgraphNodeParams")
_OPERATIONS = _member(POINTER, "CUstreamBatchMemOpParams CUDA_BATCH_MEM_OP_NODE_PARAMS")
MEMBERS = {
    "srcDevice": _COPIES,
    "dstDevice": _COPIES,
    "address": _OPERATIONS,
    "alias": _OPERATIONS,
    "devPtr": _member(POINTER, "CUDA_RESOURCE_DESC"),
    "dst": _member(POINTER, "CUDA_MEMSET_NODE_PARAMS CUgraphNodeParams"),
    "dptr": _member(
        "void*", "CUDA_MEM_ALLOC_NODE_PARAMS CUDA_MEM_FREE_NODE_PARAMS CUgraphNodeParams"
    ),
}
_STRUCTS = frozenset().union(*(member.structs for member in MEMBERS.values()))
_VIEW = "HIPIFY_DEVICEPTR"
_NAME = regex(r"[A-Za-z_]\w*")
_BY_POSITION = regex(r"(?:\s+\w+)?\s*(?:=\s*)?\{(?!\s*\.[A-Za-z_])[^{};]*,\s*[^\s}]")


def convert_members(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if all(file.words.isdisjoint(_STRUCTS) for file in (source, *unit.headers)):
        return
    yield from _positional_initialisers(unit)
    present = {name for file in (source, *unit.headers) for name in _STRUCTS & file.words}
    accesses = {
        word: Span(postfix_start(source, word.start), word.end)
        for word in unit.find({n for n, member in MEMBERS.items() if member.structs & present})
        if token_before(source, word.start).name in (".", "->")
        and token_after(source, word.end).name not in ("(", ".", "->", "[")
    }
    for word, is_drivers in _owners(unit, accesses):
        if is_drivers:
            yield from _convert(source, accesses[word], MEMBERS[word.name].hip_type)
        elif is_drivers is None:
            message = (
                f"The type of this {word.name}'s owner is not known. If it is a struct of CUDA's "
                f"driver, the member is a pointer in HIP: write {_VIEW}(…) around the access."
            )
            yield Report(word.start, "warning", "not-rewritten", message)
            yield Need(word.start, HEADER, support=True)


def _owners(unit: Unit, accesses: dict[Word, Span]) -> Iterator[tuple[Word, bool | None]]:
    """Whether each member belongs to one of the driver's structs; None if that is not known."""
    source = unit.source
    steps = {word: _steps(source, access, word) for word, access in accesses.items()}
    types = types_of(unit, [step for each in steps.values() for step in each])
    for word, each in steps.items():
        structs = MEMBERS[word.name].structs
        known = [types.get(step) for step in each]
        names = [{*_NAME.findall(t.name), *t.aliases} for t in known if t]
        if any(not structs.isdisjoint(name) for name in names):
            yield word, not (known[-1] and _is_projects(unit, known[-1].name, structs))
        elif known and known[-1]:
            yield word, False
        elif not _has_namesake(unit, word.name):
            yield word, True
        else:
            written = _NAME.findall(_head(source, accesses[word]))
            carriers = carriers_of(unit, structs)
            is_related = not (carriers.types | carriers.values).isdisjoint(written)
            yield word, True if is_related else False if names else None


def _is_projects(unit: Unit, name: str, structs: frozenset[str]) -> bool:
    return structs.isdisjoint(_NAME.findall(name)) and name not in unit.tables.names


def _steps(source: Source, access: Span, member: Word) -> list[Span]:
    """For `a.b[i].c`: `a` and `a.b[i]`. A designator has none."""
    joints = re.compile(r"\s*(?:\.|->)").finditer(source.code, access.start + 1, member.start)
    spans = (Span(access.start, joint.start()) for joint in joints)
    return [span for span in spans if _is_balanced(span.of(source.code))]


def _is_balanced(code: str) -> bool:
    return code.count("(") + code.count("[") == code.count(")") + code.count("]")


def _head(source: Source, access: Span) -> str:
    """The access itself, or for a designator the declaration that it initialises."""
    start = access.start
    if source.code[start] == ".":
        start = source.code.rfind(";", 0, start) + 1
    return source.code[start : access.end]


def _has_namesake(unit: Unit, member: str) -> bool:
    """Whether the project, or the runtime's interface, may have another member of that name."""
    return member not in ("srcDevice", "dstDevice") or any(
        token_before(file, word.start).name not in (".", "->")
        and token_after(file, word.end).name in (";", ",")
        and not file.outline.function_at(word.start)
        for file in (unit.source, *unit.headers)
        for word in file.find({member})
    )


def _convert(source: Source, access: Span, hip_type: str) -> Iterator[Result]:
    before = token_before(source, access.start)
    if before.name == "(" and token_before(source, before.start).name == _VIEW:
        return
    value = assigned_value(source, access.end)
    is_designator = source.code[access.start] == "."
    if value and (is_designator or before.name in ("", ";", "{", "}", ")", ":", "else")):
        yield from cast(source, value, hip_type)
        return
    yield Need(access.start, HEADER, support=True)
    first = token_after(source, access.start)
    is_temporary = token_after(source, first.end).name == "(" and "->" not in access.of(source.code)
    if is_temporary and not value and postfix_end(source, first.end) == access.end:
        yield from cast(source, access, INTEGER)
    else:
        yield replace(access, f"{_VIEW}(", access, ")")


def _positional_initialisers(unit: Unit) -> Iterator[Report]:
    for word in unit.find(_STRUCTS):
        if _BY_POSITION.match(unit.source.code, word.end):
            message = (
                f"{word.name} holds addresses as integers in CUDA and as pointers in HIP, and "
                "this gives them by position. Initialise it with {}, and set each member by name."
            )
            yield Report(word.start, "error", "not-rewritten", message)
