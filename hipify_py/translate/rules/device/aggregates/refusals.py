"""Reporting what clang accepts with CUDA's vectors and refuses with HIP's."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence

from hipify_py.semantics.clang.facts import Refusal
from hipify_py.semantics.cuda_types import VECTOR_NAMES, VECTORS
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Report, Unit
from hipify_py.translate.rules.device.aggregates.braces import Braces, is_large

_ANY_VECTOR = rf"(?:{'|'.join(sorted(VECTOR_NAMES))})\b"
_CONSTANT = regex(rf"constexpr\b[^;{{}}=]*?\b{_ANY_VECTOR}[\s&]*(\w+)")
_VECTOR_LIST = regex(rf"\b{_ANY_VECTOR}[\w\s=]*\{{[^{{}};]*\}}")
_MEMBER_POINTER = regex(r"::\s*(?:\*|[xyzw]\b(?!\s*\())")
_TYPE_PARAMETER = regex(r"[<,]\s*(?:class|typename)\s+(\w+)")
_BRACED = regex(r"\b(\w+)(?:\s+\w+\s*=?)?\s*\{\s*+[^{};]++\}")
_SHORT_LIST = regex(r"\{\s*+[^{};,]++(?:,[^{};,]++){0,2}\}")
_STRUCT = regex(r"(?:struct|class)\s+(?:\w+\s*\(+[^()]*\)+\s*)?(\w+)\s*(?:final\s*)?(:(?!:)|\{)")
# Zero is the one value that HIP may as well copy to all elements.
_ZERO = regex(r"[\w\s]*[({]\s*(?:0+\.?0*|\.0+)[fFuUlL]*\s*[)}]")
_BYTES = frozenset(name for name in VECTORS if name.startswith("char"))


def is_suspect(unit: Unit, is_generic: bool) -> bool:
    """Whether the text has any of the things that only a second parse of all of it can judge.
    `is_generic` says that the file's own templates may be among them."""
    source = unit.source
    if any(not source.words.isdisjoint(_constants(file)) for file in (source, *unit.headers)):
        return True
    if source.words.isdisjoint(VECTOR_NAMES):
        return False
    files = (source, *unit.headers)
    if any(_copies_one_value(file) for file in files):
        return True
    return not is_large(unit) and bool(
        is_generic
        or _MEMBER_POINTER.search(source.code)
        or (not source.words.isdisjoint(_BYTES) and source.words & {"signed", "int8_t"})
        or any(_generic_lists(file) for file in unit.headers)
        or any(not source.words.isdisjoint(_templates_with_lists(file)) for file in unit.headers)
    )


def may_fail(unit: Unit, lists: Sequence[Braces]) -> bool:
    """Lists that may not be mended: an argument, items from a macro, or braces around numbers."""
    source = unit.source
    outermost = Regions(Span(braces.span.start + 1, braces.span.end) for braces in lists)
    return not is_large(unit) and any(
        (braces.span.start not in outermost and not braces.lead)
        or any(
            unit.macros_named(code := item.of(source.code).partition("(")[0])
            or (code.startswith("{") and not braces.array)
            for item in braces.items
        )
        for braces in lists
    )


@once_per_source
def _constants(source: Source) -> list[str]:
    may_have = "constexpr" in source.words and not source.words.isdisjoint(VECTOR_NAMES)
    return _CONSTANT.findall(source.code) if may_have else []


@once_per_source
def _copies_one_value(source: Source) -> bool:
    """`T{1}` is the one form that ROCm 6.4 compiles for a vector, with another meaning."""
    return any(
        not re.search("[=,]", text) and not _ZERO.match(text) for text in _generic_lists(source)
    )


@once_per_source
def _generic_lists(source: Source) -> list[str]:
    names = set(_TYPE_PARAMETER.findall(source.code)) if "template" in source.words else set()
    return [match[0] for match in source.matches(_BRACED, names) if match[1] in names]


@once_per_source
def _templates_with_lists(source: Source) -> set[str]:
    lists = _SHORT_LIST.finditer(source.code) if "template" in source.words else ()
    functions = filter(None, (source.outline.function_at(match.start()) for match in lists))
    generic = (f for f in functions if "::" in f.name or source.code.startswith("templ", f.span[0]))
    return {name for function in generic for name in function.name.split("::")[-2:]}


def fragile_structs(unit: Unit) -> tuple[int, ...]:
    """The names of the structs that are derived, or may be packed."""
    source = unit.source
    structs = _STRUCT.finditer(source.code)
    return tuple(s.start(1) for s in structs if s[2] == ":" or "packed" in source.words)


def report_refusals(unit: Unit, refusals: Sequence[Refusal], mended: list[int]) -> Iterator[Report]:
    """One for each statement, except those that hold one of the `mended` places."""
    code, mended = unit.source.code, sorted(mended)
    files = {file.path: file for file in (unit.source, *unit.headers)}
    reported = set()
    for offset, message, path, there in refusals:
        start, end = code.rfind(";", 0, offset) + 1, code.find(";", offset)
        index = bisect_left(mended, start)
        is_mended = bool(message) and index < len(mended) and mended[index] <= end
        is_mended = is_mended or _uses_mended_macro(unit, code[start:end])
        is_zero = "deleted" in message and _ZERO.match(files[path].code, there)
        if is_mended or is_zero or "decompos" in message or start in reported:
            continue
        reported.add(start)
        if unit.is_open(offset):
            line = files[path].position(there)[0]
            yield _report(offset, message, "this" if there == offset else f"{path}:{line}")


def _uses_mended_macro(unit: Unit, statement: str) -> bool:
    """A list that follows a vector's name is mended, or reported, where the macro is defined."""
    macros = (m for word in set(re.findall(r"\w+", statement)) for m in unit.macros_named(word))
    return any(_VECTOR_LIST.search(macro.code) for macro in macros)


def _report(offset: int, message: str, place: str) -> Report:
    if not message:
        text = (
            "This struct has another layout in HIP: what holds a vector is not packed, and a "
            "derived class reuses its padding. Use `#pragma pack`, or a member for the base."
        )
        return Report(offset, "warning", "vector-type", text)
    if "constant expression" in message or "variable length" in message:
        text = (
            f"ROCm 6.4 cannot read a vector's element at compile time, as {place} does. Build "
            "with ROCm 7, or give the value a constant of its own."
        )
        return Report(offset, "warning", "vector-type", text)
    text = (
        f"HIP's vectors are classes with constructors, so {place} fails or gives other values "
        f"({message}). Name the type and write out every element, or use a struct of your own."
    )
    return Report(offset, "error", "vector-type", text)
