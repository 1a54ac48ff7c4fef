"""Handles that are integers in CUDA and pointers in HIP, where code uses them as numbers.

Nearly all code only stores them and passes them on. So the text around each use is read first, and
libclang is asked only about those that look like more than that.
"""

from collections.abc import Iterator

from hipify_py.semantics.arguments import without_nested
from hipify_py.semantics.carriers import Carriers, carriers_of
from hipify_py.semantics.index import index_of
from hipify_py.semantics.types import ValueType, types_of
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rules.runtime.integer_handles.calls import numbers_passed_for_handles
from hipify_py.translate.rules.runtime.integer_handles.spellings import HANDLES, IS_A_NUMBER, WORD
from hipify_py.translate.rules.runtime.integer_handles.uses import at_type, at_value, is_routine

_LAST_NAME = regex(r"(?:[\w\[\]()]+(?:\.|->|::))*([A-Za-z_]\w*)[\[\]()]*")
_ELEMENT = regex(r"(?:\[\])+|\.(?:at|front|back)\(\)")
_TAKEN_FROM = regex(rf"\s*[:=]\s*(?:\w+(?:\.|->))*(\w+)(?:{_ELEMENT.pattern})?\s*(?:\)|\Z)")


def report_integer_handles(unit: Unit) -> Iterator[Result]:
    carriers = carriers_of(unit, HANDLES)
    if not carriers.types:
        return
    source = unit.source
    suspects = [s for word in unit.find(carriers.types) for s in at_type(source, word, carriers)]
    uses = (word for word in unit.find(carriers.values) if not is_routine(source, word, carriers))
    suspects += (s for word in uses for s in at_value(unit, word, carriers))
    suspects += numbers_passed_for_handles(unit, carriers)
    suspects = [each for each in suspects if not _comes_from_elsewhere(unit, each.number)]
    spans = {span for suspect in suspects for span in suspect[1:] if span}
    names = {span for span in spans if span.of(source.code).isidentifier()}
    types = types_of(unit, spans, names)
    lines = set()
    for word, handle, number in suspects:
        line = source.position(word.start)[0]
        if handle and handle.end > word.end and _is_keyed_by_handles(source, word, carriers):
            continue
        is_handle = _is_handle(types.get(handle)) if handle else True
        if (
            handle
            and not is_handle
            and _is_element(source, word, handle, types.get(handle), carriers)
        ):
            is_handle = True
        is_number = _is_number(types.get(number)) if number else True
        if is_handle is False or is_number is False or line in lines:
            continue
        if is_handle is None and not _is_plain_use(source, word, handle, carriers):
            continue
        lines.add(line)
        is_sure = is_handle and is_number
        message = (
            f"{word.name} is an integer in CUDA and a pointer in HIP, and this "
            f"{'uses' if is_sure else 'may use'} it as a number. Convert it to and from uintptr_t "
            "with C-style casts."
        )
        yield Report(word.start, "error" if is_sure else "warning", "not-rewritten", message)


def _comes_from_elsewhere(unit: Unit, value: Span | None) -> bool:
    """A member or a function of a header that is missing: nothing says that it is a number."""
    outer = without_nested(value.of(unit.source.code)) if value else ""
    last = _LAST_NAME.fullmatch(outer)
    files = (unit.source, *unit.headers)
    return bool(last) and not any(
        index_of(file).named(name) or name in file.macros_by_name
        for name in (last.groups() if last else ())
        for file in files
    )


def _is_handle(found: ValueType | None) -> bool | None:
    return found and not found.depth and not HANDLES.isdisjoint((found.name, *found.aliases))


def _is_keyed_by_handles(source: Source, word: Word, carriers: Carriers) -> bool:
    declaration = index_of(source).visible(word.name, word.start)
    _, comma, values = (declaration.type if declaration else "").partition(",")
    is_map = declaration is not None and "map" in declaration.type and bool(comma)
    return is_map and carriers.types.isdisjoint(WORD.findall(values))


def _is_element(
    source: Source, word: Word, operand: Span, found: ValueType | None, carriers: Carriers
) -> bool:
    """What comes out of a container of handles has lost the typedef's name."""
    if not found or found.depth or found.name != "unsigned long long":
        return False
    declaration = index_of(source).visible(word.name, word.start)
    if not declaration or not declaration.type.startswith("auto"):
        is_access = _ELEMENT.fullmatch(without_nested(source.code[word.end : operand.end]))
        return bool(is_access) and word.name in carriers.declared
    after = declaration.offset + len(word.name)
    taken = _TAKEN_FROM.match(
        without_nested(source.code[after : after + 200].partition(";")[0], "[")
    )
    return taken is not None and taken[1] in carriers.values


def _is_number(found: ValueType | None) -> bool | None:
    return found and not _is_handle(found) and bool(IS_A_NUMBER.fullmatch(found.name))


def _is_plain_use(source: Source, word: Word, operand: Span | None, carriers: Carriers) -> bool:
    """With no type to go by, only a name that was declared as a handle counts, and not what is
    computed from it."""
    rest = source.code[word.end : operand.end] if operand else ""
    return word.name in carriers.declared and "." not in rest and "->" not in rest
