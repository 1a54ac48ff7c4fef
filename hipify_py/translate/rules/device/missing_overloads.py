"""Names that HIP has, but not for all of CUDA's types. A support header adds the rest.

These names are everywhere, so the header is left out where the text shows that it is not needed.
"""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import SCALARS, SIXTEEN_BIT, VECTORS
from hipify_py.semantics.declared import might_declare
from hipify_py.semantics.device_code import device_function_at, is_for_nvcc
from hipify_py.semantics.plain_types import meanings, variable
from hipify_py.source.brackets import Call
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
    (_BITWISE, {"long long"}, "atomics.h"),
    ({"__ldg", "__hfma", "__hfma2"}, _ALL_BFLOATS, "half_math.h"),
    ({"__ldg"}, {"ushort4"}, "intrinsics.h"),
    ({"sincos", "sincospi"}, {"float"}, "intrinsics.h"),
)
_SPELLINGS = {"unsigned short": {"short", "ushort", "uint16_t"}, "long long": {"long"}}
_KNOWN = SCALARS | VECTORS.keys() | SIXTEEN_BIT
_CAST = re.compile(r"\s*(?:\w+_cast\s*<|\()\s*(?:const\s+|volatile\s+)*([\w\s]+?)\s*\*\s*[>)]")
_BASE = re.compile(r"[&(\s]*(\w+)\s*(?:\[.*\]\s*\)?\s*|[-+](?!>).*)?", re.DOTALL)
_SUBSCRIPT = re.compile(r"\[[^\[\]]*\]")
_TERM = re.compile(
    r"(?P<index>\b(?:threadIdx|blockIdx|blockDim|gridDim)\s*\.\s*[xyz])"
    r"|(?P<number>\.?\d(?:[\w.']|(?<=[eE])[-+])*)|(?P<name>\w+)(?P<unclear>\s*(?:[.(:]|->))?"
)
_MAX_MACRO_DEPTH = 4


def supply_missing_overloads(unit: Unit) -> Iterator[Result]:
    if not is_for_nvcc(unit):
        return
    for names, types, header in _BY_TYPE:
        if (offset := _first_use(unit, names, set(types))) is not None:
            yield Need(offset, header, support=True)
    for word, call in _calls(unit, {"min", "max"}):
        if len(call.arguments) == 2 and not _is_same_in_hip(unit, word, call):
            yield Need(word.start, "min_max.h", support=True)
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
        declares = before.name.isidentifier() and might_declare(source, word)
        if not declares and (call := source.brackets.call_after(word.end)) and call.arguments:
            yield word, call


def _first_use(unit: Unit, names: set[str], types: set[str]) -> int | None:
    """The first place that may need these overloads. A template in a header may get its type
    from this file, and one in this file from a header."""
    source, files = unit.source, (unit.source, *unit.headers)
    spellings = {word for type_ in types for word in _SPELLINGS.get(type_, {type_})}
    mentioned = any(not file.words.isdisjoint(spellings) for file in files)
    for word, call in _calls(unit, names):
        telling = call.arguments[-1 if word.name.startswith("sincos") else 0]
        pointees = _pointee(unit, telling)
        if pointees & types or (mentioned and not pointees and types.isdisjoint(_SPELLINGS)):
            return word.start
    templates = (h for h in unit.headers if "template" in h.words and h.words & names)
    if source.words & types & SIXTEEN_BIT and any(not h.words & types for h in templates):
        return source.includes[0].directive.start
    return None


def _pointee(unit: Unit, argument: Span) -> set[str]:
    """What a pointer may point to; nothing if that is not plain to see."""
    code = argument.of(unit.source.code)
    if cast := _CAST.match(code):
        found = meanings(unit, " ".join(w for w in cast[1].split() if w != "int") or "int")
    elif (base := _BASE.fullmatch(code)) and (
        declared := variable(unit.source, base[1], argument.start)
    ):
        found = meanings(unit, declared.type)
    else:
        return set()
    return found if found <= _KNOWN else set()


def _is_same_in_hip(unit: Unit, word: Word, call: Call) -> bool:
    """HIP has these for two ints everywhere, and for two of any one type on the device."""
    first, second = (_type_of(unit, s.of(unit.source.code), word.start) for s in call.arguments)
    if not first or first != second:
        return False
    return first == "int" or device_function_at(unit, word.start) is not None


def _type_of(unit: Unit, code: str, offset: int, depth: int = _MAX_MACRO_DEPTH) -> str | None:
    """The type of arithmetic on literals and plainly declared variables."""
    code = _SUBSCRIPT.sub("", _SUBSCRIPT.sub("", code))
    types = {_term_type(unit, term, offset, depth) for term in _TERM.finditer(code)}
    if len(types) == 2 and not re.search(r"[<>=?]", code):
        types.discard("int")
    return types.pop() if len(types) == 1 else None


def _term_type(unit: Unit, term: re.Match[str], offset: int, depth: int) -> str | None:
    if term["index"]:
        return "unsigned"
    if number := term["number"]:
        if re.fullmatch(r"\d{1,9}u?", number, re.IGNORECASE):
            return "int" if number.isdigit() else "unsigned"
        return ("float" if number[-1] in "fF" else "double") if "." in number else None
    if term["unclear"] or not depth or unit.source.directive_at(offset):
        return None
    if macros := unit.macros_named(term["name"]):
        types = {_type_of(unit, macro.code, offset, depth - 1) for macro in macros}
    else:
        declared = variable(unit.source, term["name"], offset)
        types = {*meanings(unit, declared.type)} if declared and declared.type != "auto" else set()
    return types.pop() if len(types) == 1 else None


def _sign_may_matter(unit: Unit, word: Word) -> bool:
    code, limits = unit.source.context(word.start)
    start = max(limits.start, *(code.rfind(mark, 0, word.start) for mark in ";{}"))
    statement = code[start : limits.end].partition(word.name)
    text = statement[0] + statement[2].partition(";")[0]
    return bool(re.search(r"-(?![>-])|[<>]=? |\bauto\b|\*", text))
