"""Names that HIP has, but not for all of CUDA's types. A support header adds the rest.

These names are everywhere, so the header is left out where the types show that it is not needed.
"""

import re
from collections.abc import Collection, Iterator, Mapping

from hipify_py.semantics.cuda_types import SIXTEEN_BIT
from hipify_py.semantics.device_code import device_function_at, is_for_nvcc
from hipify_py.semantics.index import index_of
from hipify_py.semantics.types import ValueType, types_of
from hipify_py.source.brackets import Call
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Result, Unit

_ALL_BFLOATS = frozenset(name for name in SIXTEEN_BIT if "bfloat" in name)
_BITWISE = {f"atomic{name}{scope}" for name in ("And", "Or", "Xor") for scope in ("", "_system")}
# The functions, the types for which ROCm lacks them or errs, and the header that has them.
_BY_TYPE = (
    ({"atomicAdd"}, SIXTEEN_BIT, "half_atomics.h"),
    ({"atomicAdd", "atomicAdd_system"}, {"float2", "float4"}, "atomics.h"),
    ({"atomicCAS"}, {"unsigned short"}, "atomics.h"),
    (_BITWISE, {"long long", "long"}, "atomics.h"),
    ({"__ldg", "__hfma", "__hfma2"}, _ALL_BFLOATS, "half_math.h"),
    ({"__ldg"}, {"ushort4"}, "intrinsics.h"),
    ({"sincos", "sincospi"}, {"float"}, "intrinsics.h"),
)
# The words without which a program cannot name a type.
_SPELLINGS = {
    "unsigned short": {"short", "ushort", "uint16_t"},
    "long long": {"long"},
    "long": {"int64_t"},
}
_FRACTION = regex(r"-?\d*\.\d*[fF]?")
_EXTREMES = {"min", "max"}


def supply_missing_overloads(unit: Unit) -> Iterator[Result]:
    if not is_for_nvcc(unit):
        return
    by_pointee = [
        (word, call.arguments[-1 if word.name.startswith("sincos") else 0], lacking, header)
        for names, lacking, header in _BY_TYPE
        if not unit.source.words.isdisjoint(names) and _may_have(unit, lacking)
        for word, call in _calls(unit, names)
    ]
    extremes = [(word, call) for word, call in _calls(unit, _EXTREMES) if len(call.arguments) == 2]
    # One call that needs the header settles the matter, and clang need not be asked.
    first = next((w for w, call in extremes if _is_floating_on_the_host(unit, w, call)), None)
    if first and first.start not in unit.source.conditional:
        yield from (Need(word.start, "min_max.h", support=True) for word, _ in extremes)
        extremes = []
    asked = [span for _, span, _, _ in by_pointee]
    types = types_of(unit, [*asked, *(span for _, call in extremes for span in call.arguments)])
    for word, argument, lacking, header in by_pointee:
        if argument not in types or types[argument].name in lacking:
            yield Need(word.start, header, support=True)
    for word, call in extremes:
        if not _is_same_in_hip(unit, word, call, types):
            yield Need(word.start, "min_max.h", support=True)
    yield from _for_templates_in_headers(unit)
    for word, _ in _calls(unit, {"__popc", "__popcll"}):
        if _sign_may_matter(unit, word):
            yield Need(word.start, "intrinsics.h", support=True)


def _calls(unit: Unit, names: set[str]) -> Iterator[tuple[Word, Call]]:
    source = unit.source
    for word in unit.find(names):
        before = token_before(source, word.start)
        qualified = before.name == "::" and re.match(r"[\w>]", source.code[before.start - 1])
        if qualified or before.name in (".", "->") or unit.macros_named(word.name):
            continue
        declares = index_of(source).at(word)
        if not declares and (call := source.brackets.call_after(word.end)) and call.arguments:
            yield word, call


def _may_have(unit: Unit, types: Collection[str]) -> bool:
    """Where no file in sight names a type, only an includer can bring it in."""
    spellings = {word for type_ in types for word in _SPELLINGS.get(type_, {type_})}
    files = (unit.source, *unit.headers)
    is_open_to_others = "template" in unit.source.words and not unit.source.path.endswith(".cu")
    # The includer then brings the header for a 16-bit type, which is slow to compile.
    return (is_open_to_others and SIXTEEN_BIT.isdisjoint(types)) or any(
        not file.words.isdisjoint(spellings) for file in files
    )


def _for_templates_in_headers(unit: Unit) -> Iterator[Need]:
    """A template in a header may get a 16-bit type from this file."""
    source = unit.source
    for names, types, header in _BY_TYPE if not source.words.isdisjoint(SIXTEEN_BIT) else ():
        templates = (h for h in unit.headers if "template" in h.words and h.words & names)
        if source.words & types & SIXTEEN_BIT and any(not h.words & types for h in templates):
            yield Need(source.includes[0].directive.start, header, support=True)


def _is_floating_on_the_host(unit: Unit, word: Word, call: Call) -> bool:
    is_floating = any(_FRACTION.fullmatch(unit.source.code, *span) for span in call.arguments)
    return is_floating and not device_function_at(unit, word.start)


def _is_same_in_hip(unit: Unit, word: Word, call: Call, types: Mapping[Span, ValueType]) -> bool:
    """HIP has these for two ints everywhere, and for two of any one type on the device."""
    first, second = (types[span].name if span in types else None for span in call.arguments)
    if not first or first != second:
        return False
    return first == "int" or device_function_at(unit, word.start) is not None


def _sign_may_matter(unit: Unit, word: Word) -> bool:
    code, limits = unit.source.context(word.start)
    start = max(limits.start, *(code.rfind(mark, 0, word.start) for mark in ";{}"))
    statement = code[start : limits.end].partition(word.name)
    text = statement[0] + statement[2].partition(";")[0]
    return bool(re.search(r"-(?![>-])|[<>]=? |\bauto\b|\*", text))
