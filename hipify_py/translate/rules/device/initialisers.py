"""Braced initialisers of vectors and `dim3`, which HIP reads in another way."""

import re
from collections.abc import Iterator

from hipify_py.semantics.cuda_types import COMPLEX, SCALARS, VECTORS
from hipify_py.semantics.device_code import is_for_nvcc
from hipify_py.semantics.plain_types import meanings, variable
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Unit
from hipify_py.translate.rewriting.edits import Edit, insert, replace

_LIST = re.compile(r"\{[^{};]*[^{};\s]\s*\}")
_BEFORE_LIST = re.compile(
    r"(?:\b(?P<type>\w+)\s+|,\s*)?\b(?P<name>\w+)\s*(?P<array>(?:\[[^\]]*\]\s*)*)(?P<equals>=\s*)?\Z"
)
_NUMBER = re.compile(r"[-+]?\s*\.?\d[\w.+-]*")
_ZERO = re.compile(r"(?:0+\.?0*|\.0+)[fFuUlL]*")
_ELEMENT = re.compile(r"-?(?:[\w\[\]]+\.[xyzw]|INFINITY|NAN|(?:FLT|DBL|INT)_M(?:AX|IN))")
_UNSIGNED = re.compile(r"\d+[uU]?|[A-Z_\d]+|\w+\.[xyz]|(?:\(|\w+_cast<)?(?:unsigned|uint)\w*\b.*")
_NAMES = frozenset({*VECTORS, *COMPLEX, "dim3"})
_LOOK_BACK = 80


def fix_initialisers(unit: Unit) -> Iterator[Edit]:
    source = unit.source
    for match in _LIST.finditer(source.code) if is_for_nvcc(unit) else ():
        start, end = match.span()
        before = _BEFORE_LIST.search(source.code, max(start - _LOOK_BACK, 0), start)
        type_ = _initialised_type(unit, before) if before and unit.is_open(start) else None
        if not before or not type_ or "#" in match[0]:
            continue
        inside = Span(start + 1, end - 1)
        items = [span for span in source.brackets.split(inside) if span.start < span.end]
        codes = [span.of(source.code) for span in items]
        if not items or any(re.match(r"\.[xyzw]\b", code) for code in codes):
            continue
        if type_ == "dim3":
            narrows = not all(_is_unsigned(unit, code, start) for code in codes)
            if narrows and not before["array"] and not _is_member_initialiser(unit, start):
                yield _as_call(before, Span(start, items[-1].end), end)
        elif before["array"]:
            if "[]" not in before["array"] and all(map(_ZERO.fullmatch, codes)):
                yield replace(inside, "")
        elif len(items) < VECTORS[type_].length and _are_elements(unit, codes, start):
            # CUDA fills up with zeros. HIP wants every element, or copies a single one to all.
            yield insert(items[-1].end, ", 0" * (VECTORS[type_].length - len(items)))


def _initialised_type(unit: Unit, before: re.Match[str]) -> str | None:
    """For a declaration, an assignment to a variable, or a temporary."""
    name, type_ = before["name"], before["type"]
    if name in _NAMES:
        type_ = name
    elif not type_ or type_ == "else":
        is_member = token_before(unit.source, before.start("name")).name in (".", "->")
        if is_member or (before["array"] and not before[0].startswith(",")):
            return None
        declared = variable(unit.source, name, before.end())
        type_ = declared.type if declared else name
    found = meanings(unit, type_)
    return found.pop() if len(found) == 1 and found <= _NAMES else None


def _is_member_initialiser(unit: Unit, offset: int) -> bool:
    function = unit.source.outline.function_at(offset)
    return function is not None and function.parameters.end <= offset < function.body.start


def _is_unsigned(unit: Unit, code: str, offset: int) -> bool:
    declared = variable(unit.source, code, offset) if code.isidentifier() else None
    return bool(_UNSIGNED.fullmatch(code) or (declared and declared.type in ("unsigned", "uint")))


def _as_call(before: re.Match[str], items: Span, end: int) -> Edit:
    """nvcc lets braces narrow an int to unsigned, and clang does not."""
    lead = "(" if before["name"] == "dim3" else "dim3("
    if before["name"] != "dim3" and not before["equals"]:
        lead = " " * (not before[0][-1].isspace()) + f"= {lead}"
    return replace((items.start, end), lead, Span(items.start + 1, items.end), ")")


def _are_elements(unit: Unit, codes: list[str], offset: int) -> bool:
    """False where one item may be a whole vector, or stand for several."""
    for name in re.findall(r"\w+|\.\.\.", " ".join(codes)):
        if name in ("...", "__VA_ARGS__") or any("," in m.code for m in unit.macros_named(name)):
            return False
    if len(codes) > 1 or _NUMBER.fullmatch(codes[0]) or _ELEMENT.fullmatch(codes[0]):
        return True
    named = re.fullmatch(r"-?(\w+)(?:\[[^\]]*\])*", codes[0])
    declared = variable(unit.source, named[1], offset) if named else None
    return declared is not None and meanings(unit, declared.type) <= SCALARS
