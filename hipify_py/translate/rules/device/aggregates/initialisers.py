"""Braced initialisers of vectors and `dim3`, written so that HIP reads them as CUDA does."""

import re
from collections.abc import Generator, Iterator, Sequence

from hipify_py.semantics.clang.facts import BracedList, Elision, VectorFacts
from hipify_py.semantics.cuda_types import VECTORS, WIDE
from hipify_py.semantics.types import types_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, insert, replace
from hipify_py.translate.rules.device.aggregates.braces import Braces, is_unsigned

_NUMBER = regex(r"[-+]?\s*(?:\.?\d[\w.+-]*|INFINITY|NAN|(?:FLT|DBL|INT)_M(?:AX|IN))")
_ZERO = regex(r"(?:0+\.?0*|\.0+)[fFuUlL]*")
_DESIGNATOR = regex(r"\.\s*([xyzw])\s*=\s*")
_BEFORE_A_COPY = frozenset({"=", "(", ",", "{", "return"})


def fix_lists(unit: Unit, lists: Sequence[Braces], facts: VectorFacts) -> Iterator[Result]:
    shapes = []
    refused = {refusal.offset for refusal in facts.refusals}
    for braces in lists:
        known = facts.lists.get(braces.span.start)
        type_ = known.type if known else "" if braces.array else braces.type
        if "#" in braces.span.of(unit.source.code):
            continue
        if type_ == "dim3":
            shapes.append(braces)
        elif type_ in VECTORS:
            yield from _vector(unit, braces, type_, known)
        elif braces.type in VECTORS and braces.array and _is_zero(unit, braces):
            yield _emptied(braces)
        elif known:
            yield from _restore_braces(unit, braces, known)
        elif braces.type in VECTORS:
            yield from _unknown_array(unit, braces)
        elif _is_zero(unit, braces) and _is_refused_copy(braces, refused):
            yield _emptied(braces)
    yield from _narrowing(unit, shapes)


def _codes(unit: Unit, braces: Braces) -> list[str]:
    return [item.of(unit.source.code) for item in braces.items]


def _is_zero(unit: Unit, braces: Braces) -> bool:
    return "[]" not in braces.array and all(map(_ZERO.fullmatch, _codes(unit, braces)))


def _is_refused_copy(braces: Braces, refused: set[int]) -> bool:
    """`T sum = {0}`, in a template that this file uses for a vector."""
    lead = braces.lead
    return bool(lead and lead["equals"] and refused & {*range(lead.start(), braces.span.end)})


def _emptied(braces: Braces) -> Edit:
    return replace((braces.span.start + 1, braces.span.end - 1), "")


def _vector(unit: Unit, braces: Braces, type_: str, known: BracedList | None) -> Iterator[Result]:
    """CUDA fills up with zeros. HIP wants every element, or copies a single one to all."""
    codes, length = _codes(unit, braces), VECTORS[type_].length
    count = known.length if known else len(codes)
    if all(map(_DESIGNATOR.match, codes)):
        count = yield from _without_designators(unit, braces)
    elif not known and _may_be_several(unit, codes):
        if count == 1:
            message = (
                f"If this list has one element, HIP copies it to all of the {type_}, where CUDA "
                "fills up with zeros. Write out every element."
            )
            yield Report(braces.span.start, "warning", "vector-type", message)
        return
    elif not known and count == 1 and not _NUMBER.fullmatch(codes[0]):
        if not codes[0].startswith(("hipify::", "make_")) and type_ not in WIDE:
            yield replace(braces.items[0], f"hipify::braced<{type_}>(", braces.items[0], ")")
            yield Need(braces.span.start, "vectors.h", support=True)
        return
    if count < length:
        yield insert(braces.items[-1].end, ", 0" * (length - count))
    elif length == 1 and token_before(unit.source, braces.span.start).name in _BEFORE_A_COPY:
        yield insert(braces.span.start, type_)  # HIP's constructor from one value is explicit.


def _without_designators(unit: Unit, braces: Braces) -> Generator[Edit, None, int]:
    count = 0
    for item in braces.items:
        designator = _DESIGNATOR.match(unit.source.code, item.start)
        assert designator
        position = "xyzw".index(designator[1])
        yield replace(designator.span(), "0, " * (position - count))
        count = position + 1
    return count


def _may_be_several(unit: Unit, codes: list[str]) -> bool:
    return any(
        name in ("...", "__VA_ARGS__") or any("," in m.code for m in unit.macros_named(name))
        for name in re.findall(r"\w+|\.\.\.", " ".join(codes))
    )


def _restore_braces(unit: Unit, braces: Braces, known: BracedList) -> Iterator[Edit]:
    if known.length != len(braces.items) or any(
        re.match(r"\.[^\d]|\[", code) for code in _codes(unit, braces)
    ):
        return
    for vector, first, count, is_direct in known.elisions:
        length = VECTORS[vector].length
        if vector not in WIDE:
            items = Span(braces.items[first].start, braces.items[first + count - 1].end)
            # Bare braces would go to the outermost member whose own are left out.
            name = "" if is_direct and length > 1 else vector
            yield replace(items, f"{name}{{", items, ", 0" * (length - count) + "}")


def _unknown_array(unit: Unit, braces: Braces) -> Iterator[Edit]:
    count, length = len(braces.items), VECTORS[braces.type].length
    if all(map(_NUMBER.fullmatch, _codes(unit, braces))):
        elisions = (
            Elision(braces.type, first, min(length, count - first), braces.array.count("[") == 1)
            for first in range(0, count, length)
        )
        yield from _restore_braces(unit, braces, BracedList("", count, tuple(elisions)))


def _narrowing(unit: Unit, shapes: Sequence[Braces]) -> Iterator[Edit]:
    """nvcc lets braces narrow an int to unsigned, and clang does not."""
    code = unit.source.code
    asked = [item for braces in shapes for item in braces.items if not is_unsigned(item.of(code))]
    types = types_of(unit, asked)
    signed = {
        item
        for item in asked
        if not (item in types and types[item].name in ("unsigned", "dim3", "uint3"))
        and not re.fullmatch(r"[A-Z_\d]+|unsigned\(.*\)|\{.*|.*\.\.\.", item.of(code), re.DOTALL)
    }
    for braces in shapes:
        items = [item for item in braces.items if item in signed]
        if items and braces.type and braces.lead and braces.lead["name"] != "return":
            yield _as_call(braces, braces.lead)
        elif len(braces.items) > 1 or all(item in types for item in items):
            yield from (replace(item, "unsigned(", item, ")") for item in items)


def _as_call(braces: Braces, before: re.Match[str]) -> Edit:
    lead = "dim3(" if before["equals"] else "("
    if before["type"] not in (None, "else", "return", "new") and not before["equals"]:
        lead = " " * (not before[0][-1].isspace()) + "= dim3("
    return replace(braces.span, lead, Span(braces.span.start + 1, braces.items[-1].end), ")")
