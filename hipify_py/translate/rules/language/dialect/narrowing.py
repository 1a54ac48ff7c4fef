"""Values in braces that may not fit their type. nvcc converts them, with a warning at most."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hipify_py.semantics.clang import Complaint
from hipify_py.semantics.cuda_types import VECTOR_NAMES
from hipify_py.semantics.device_regions import device_regions
from hipify_py.source.bodies import bodies_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace

# Braces without a statement in them.
_LIST = regex(r"\{(?:[^{};]++|\{(?:[^{};]++|\{[^{};]*+\})*+\})++\}")
_FITS_ANY_TYPE = regex(
    r"""(?:[\s,{}]++|"[^"]*"|'[^']*'|(?:\d\d?|true|false|nullptr|NULL)\b(?!\.)"""
    r"|(?:\(\s*void\s*\*\s*\)\s*|&)[^,{}]++)*+"
)
_NUMBERS = regex(r"(?:[\s,{}+*/()-]++|\.?\d[\w.']*+)*+")
_FRACTIONS = regex(r"(?:[\s,{}]++|-?(?:\d*\.\d*+(?:[eE][+-]?\d+)?f?|\d\d?\b))*+")
_NUMBER = regex(r"0[xX][\da-fA-F]+|\d+")
_BUILT_IN = (
    r"(?:(?:unsigned|signed|char|short|int|long|float|double)\s+)*"
    r"(?:unsigned|char|short|int|long|float|double)|(?:std::)?(?:u?int\d+_t|size_t)"
)
_DECLARATION = regex(
    rf"(?<![\w:])(?:(?P<built_in>{_BUILT_IN})|(?P<other>[\w:]++))(?:\s+const)?"
    r"(?P<stars>[\s*]++)(?:const\s+)?\w++\s*+(?:\[[^\]]*\]\s*)*+=?\s*\Z"
)
_NO_LIST = regex(r"\b(?:enum|namespace)\b[^;{}()]*\Z|(?:\)|\belse|\bdo|\bconst)\s*\Z")
_NARROWED = "cannot be narrowed"
_FROM_FLOAT = regex(r"^type '")
_SATURATE = "hipify::convert"  # As for any conversion to an integer in device code.
_HEADER = "narrowing.h"
_HEAD = 120  # How far back the declaration of a list is looked for.


class Doubt(NamedTuple):
    span: Span
    element: str  # The built-in type of every value, if the declaration spells it out.


def doubtful_lists(unit: Unit) -> list[Doubt]:
    """One in a macro is seen where the macro is used."""
    source = unit.source
    lists = [each for each in _lists(source) if each.span.start not in unit.protected]
    macros = {m.name for each in lists if (m := source.macro_at(each.span.start))}
    return lists + [Doubt(Span(*word[:2]), "") for word in source.find(macros)]


@once_per_source
def lists_in_templates(header: Source) -> list[Span]:
    """Whether these narrow may depend on the includer's types."""
    if "template" not in header.words or not (lists := _lists(header)):
        return []
    templates = Regions(body.span for body in bodies_of(header) if body.template)
    return [each.span for each in lists if each.span.start in templates]


@once_per_source
def _lists(source: Source) -> list[Doubt]:
    code, found = source.code, []
    for match in _LIST.finditer(code):
        start, end = match.span()
        if _FITS_ANY_TYPE.fullmatch(code, start, end):
            continue
        floor = max(start - _HEAD, 0)
        floor = max(code.rfind(";", floor, start) + 1, floor)
        if _NO_LIST.search(code, floor, start):
            continue
        declared = _DECLARATION.search(code, floor, start)
        element = " ".join((declared["built_in"] or "").split()) if declared else ""
        if declared and ("*" in declared["stars"] or _is_vector(declared["other"])):
            continue
        if not _are_fitting_numbers(match[0], element):
            found.append(Doubt(Span(start, end), element))
    return found


def _is_vector(type_: str | None) -> bool:
    """Another rule rewrites their lists."""
    return type_ == "dim3" or type_ in VECTOR_NAMES


def _are_fitting_numbers(values: str, element: str) -> bool:
    if not element:
        return bool(_FRACTIONS.fullmatch(values)) and not re.search(r"-\d+\b(?!\.)", values)
    if not _NUMBERS.fullmatch(values):
        return False
    if element in ("float", "double"):
        return not re.search(r"(?<![.\d])\d{8,}(?![.\d])|0[xX]", values)
    is_unsigned = bool(re.search(r"unsigned|uint|size_t", element))
    if re.search(r"[.*+]|-" if is_unsigned else r"[.*+]", values):
        return False
    sizes = (("char|int8", 8), ("short|int16", 16), ("long|int64|size_t", 64))
    bits = next((bits for names, bits in sizes if re.search(names, element)), 32)
    numbers = (int(n, 16 if "x" in n.lower() else 10) for n in set(_NUMBER.findall(values)))
    return max(numbers, default=0) < 1 << (bits - (not is_unsigned))


def allow(unit: Unit, lists: Sequence[Doubt], complaints: Sequence[Complaint]) -> Iterator[Result]:
    """A cast where the text names the type. Any other may differ between builds and instances."""
    if any(include.header.endswith(f"support/{_HEADER}") for include in unit.source.includes):
        return
    casts: set[Edit] = set()
    for complaint in (each for each in complaints if _NARROWED in each.message):
        at = complaint.offset
        if complaint.path != unit.source.path:
            if not any(note.startswith("in instantiation") for note in complaint.notes):
                continue  # The header's own translation sees it.
            at = 0
        elif at in unit.protected or _is_rewritten(unit, lists, at):
            continue
        elif cast := _cast(unit, lists, complaint):
            casts.add(cast)
            if str(cast.parts[0]).startswith(_SATURATE):
                yield Need(at, "convert.h", support=True)
            continue
        yield Need(at, _HEADER, support=True)
    yield from sorted(casts)


def _is_rewritten(unit: Unit, lists: Sequence[Doubt], offset: int) -> bool:
    """By the rule for vectors, which casts a value or turns the list into a call."""
    around = next((each.span for each in lists if each.span.holds(offset)), None)
    return not around or any(
        isinstance(edit, Edit)
        and edit.start <= offset < edit.end
        and any(isinstance(part, str) and part.endswith("(") for part in edit.parts)
        and (edit.start == offset or any(s.holds(around.start) for s in edit.dropped()))
        for edit in unit.earlier
    )


def _cast(unit: Unit, lists: Sequence[Doubt], complaint: Complaint) -> Edit | None:
    source = unit.source
    doubt = next(each for each in lists if each.span.holds(complaint.offset))
    if not doubt.element or "#" in doubt.span.of(source.code):
        return None
    item = doubt.span
    while source.code[item.start] == "{":
        items = source.brackets.split(Span(item.start + 1, item.end - 1))
        if not (inner := next((each for each in items if each.holds(complaint.offset)), None)):
            return None
        item = inner
    macros = (
        m for name in re.findall(r"\w+", item.of(source.code)) for m in unit.macros_named(name)
    )
    if any("," in macro.code or "{" in macro.code for macro in macros) or "..." in item.of(
        source.code
    ):
        return None  # It stands for several values.
    saturates = _FROM_FLOAT.match(complaint.message) and any(
        body.holds(item.start) for body in device_regions(unit).bodies
    )
    return replace(
        item, f"{_SATURATE if saturates else 'static_cast'}<{doubt.element}>(", item, ")"
    )
