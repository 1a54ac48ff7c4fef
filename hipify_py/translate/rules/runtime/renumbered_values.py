"""Enumerations whose members have other values in ROCm, used as the numbers that they were."""

import re
from collections.abc import Iterator

from hipify_py.semantics.arguments import cast_operand
from hipify_py.source.scan import Word
from hipify_py.source.tokens import token_after
from hipify_py.translate.contract import Report, Unit

# Success is 0 on both platforms, and a status that has been through an int comes back the same.
_STATUS = re.compile(r"error|status|result", re.IGNORECASE)
_COMPARED_WITH_NUMBER = re.compile(r"[=!]= *[1-9]")
_NEARBY = 4000  # How far past its declaration a variable is followed.
_AS_NUMBER = r"{0}(?<![\w.>]{0})\s*[=!]=\s*{1}|\[\s*{0}\s*\]"
_AS_TRUTH = (
    r"(?:\bif\s*\(|&&|\|\|)\s*{0}\s*(?=\)|&&|\|\|)|!\s*{0}\b"
    r"|(?:[(,]|(?<![=!])=|\breturn)\s*{0}\s*\?"
)


def report_renumbered_values(unit: Unit) -> Iterator[Report]:
    source = unit.source
    for word in unit.find(unit.tables.renumbered):
        is_status = bool(_STATUS.search(word.name))
        operand = cast_operand(source, word)
        if operand is None:
            yield from _uses_as_number(unit, word, is_status)
        elif (operand[0] in "123456789") if is_status else (operand not in unit.tables.names):
            yield _warning(
                unit, word, word.start, f"A number cast to {word.name} means something else"
            )


def _uses_as_number(unit: Unit, word: Word, is_status: bool) -> Iterator[Report]:
    source = unit.source
    name = token_after(source, word.end).name
    if not name.isidentifier() or (
        is_status and not _COMPARED_WITH_NUMBER.search(source.code, word.end, word.end + _NEARBY)
    ):
        return
    function = source.outline.function_at(word.start)
    if not function:
        return
    pattern = _AS_NUMBER.format(name, "[1-9]" if is_status else r"\d")
    if not is_status:
        pattern += "|" + _AS_TRUTH.format(name)
    end = min(function.span.end, word.end + _NEARBY)
    for use in re.compile(pattern).finditer(source.statements, word.end, end):
        lead = f"{name} is a {word.name} used as a number or a truth value"
        yield _warning(unit, word, use.start() + use[0].rindex(name), lead)


def _warning(unit: Unit, word: Word, offset: int, lead: str) -> Report:
    row = unit.tables.row(word.name)
    counterpart = (row and row.target.to) or word.name
    message = f"{lead}: {counterpart} numbers its members differently. Use the enumerators."
    return Report(offset, "warning", "behaviour-differs", message)
