"""Shifts by the type's width or more give 0 on NVIDIA, and use the count's low bits on AMD.

Masks depend on that, as in `(1u << lanes) - 1`. A count that may be so large is wrapped, and C++
picks the shift for the types.
"""

import re
from collections.abc import Iterator

from hipify_py.semantics.context import Context
from hipify_py.semantics.device_regions import device_regions
from hipify_py.semantics.operands import sum_after
from hipify_py.source.directives import Macro
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import ARITHMETIC_TOKEN, token_after, token_before
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace
from hipify_py.translate.rules.device.wide_shifts.bounds import Bounds

_WRAPPER = "hipify::clamped"
_SHIFT = regex(r"(?:<<(?<!<<<)(?!\s*<)|>>(?<!>>>)(?!\s*>))=?")
_STREAM = regex(r'"|\b(?:w?c(?:out|err|log|in)|endl)\b')
_LITERAL = regex(r"\d\w*")
_WIDE_VALUE = regex(
    r"(?:\d\w*[lL][uU]?|(?:64_t|long|size_t)\s*[)>]?\s*\(?\s*~?\w+\s*\)?)\s*\)?\s*\Z"
)
_LOOK_AROUND = 400


def clamp_shift_counts(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not any("<<" in file.code or ">>" in file.code for file in (source, *unit.headers)):
        return
    device = device_regions(unit)
    for body in device.bodies:
        yield from _wrapped(unit, body)
    for file, macro in device.macros:
        if file is source and not _is_tested(unit, macro):
            yield from _wrapped(unit, macro.body)
        elif macro.parameters and "<<" in macro.code:
            yield from _report_uses(unit, file, macro)


def _wrapped(unit: Unit, region: Span) -> Iterator[Result]:
    for count in _doubtful_counts(unit, unit.source, region):
        if unit.is_open(count.start):
            code = count.of(unit.source.code)
            is_enclosed = (
                code[0] == "(" and unit.source.brackets.partner(count.start) == count.end - 1
            )
            if is_enclosed and "," not in code:
                yield replace(count, _WRAPPER, count)
            else:
                yield replace(count, f"{_WRAPPER}(", count, ")")
            yield Need(count.start, "shifts.h", support=True)


def _doubtful_counts(context: Context, source: Source, region: Span) -> Iterator[Span]:
    for symbol in _SHIFT.finditer(source.code, *region):
        directive = source.directive_at(symbol.start())
        if (directive and directive.keyword != "define") or not _is_shift(source, symbol):
            continue
        count = sum_after(source, symbol.end())
        if not count or source.code.startswith(_WRAPPER, count.start):
            continue
        left = source.code[max(symbol.start() - 60, 0) : symbol.start()]
        bound = Bounds(context, source, count.start).of(count.of(source.code))
        # Nobody shifts a variable by a constant that its type cannot take.
        is_variable = not _LITERAL.fullmatch(token_before(source, symbol.start()).name)
        is_wide = _WIDE_VALUE.search(left) or (bound and bound.is_exact and is_variable)
        if not bound or bound.most >= (64 if is_wide else 32):
            yield count


def _is_shift(source: Source, symbol: re.Match[str]) -> bool:
    """And not the end of two templates, a launch, an operator's name or a stream's."""
    start, end = symbol.span()
    if token_before(source, start).name in ("operator", "<", ">") and source.code[start - 1] != ")":
        return token_before(source, start).name == ">" and symbol[0][0] == "<"
    if symbol[0][0] == ">" and source.brackets.template_start(start + 1) is not None:
        return False
    code, limits = source.context(start)
    before = re.split(r"[;{}(,]", code[max(start - _LOOK_AROUND, limits.start) : start])[-1]
    after = re.split(r"[;{}),]", code[end : min(end + _LOOK_AROUND, limits.end)])[0]
    return not _STREAM.search(before + after) and token_after(source, end).name != ""


def _is_tested(context: Context, macro: Macro) -> bool:
    """An `#if` cannot call a function, nor use a macro that does."""
    names, pending = {macro.name}, [macro.name]
    while pending:
        name = pending.pop()
        for word in context.source.find({name}):
            directive, user = (
                context.source.directive_at(word.start),
                context.source.macro_at(word.start),
            )
            if directive and directive.keyword in ("if", "elif"):
                return True
            if user and user.name not in names:
                names.add(user.name)
                pending.append(user.name)
    return False


def _report_uses(unit: Unit, file: Source, macro: Macro) -> Iterator[Report]:
    """A macro that is left as it is, since other code than this file's may need it so."""
    counts = [span.of(file.code) for span in _doubtful_counts(unit, file, macro.body)]
    if not counts or (file is not unit.source and _is_wrapped_at_home(unit, file, macro)):
        return
    source = unit.source
    for region in device_regions(unit).with_own_macros(source):
        for word in source.uses(macro.name, region):
            call = source.brackets.call_after(word.end)
            given = (f"({span.of(source.code)})" for span in call.arguments) if call else ()
            values = dict(zip(macro.parameters or (), given, strict=False))
            bounds = Bounds(unit, source, word.start)
            filled = (
                " ".join(values.get(t, t) for t in ARITHMETIC_TOKEN.findall(c)) for c in counts
            )
            if unit.is_open(word.start) and not all(bounds.is_below(code, 32) for code in filled):
                message = (
                    f"{macro.name} shifts by a count that may be the type's width or more. That "
                    "gives 0 on NVIDIA, and on AMD the count wraps around. If it can be so large, "
                    f"write {_WRAPPER}(count) in the macro and include hipify_support/shifts.h."
                )
                yield Report(word.start, "warning", "behaviour-differs", message)


def _is_wrapped_at_home(unit: Unit, header: Source, macro: Macro) -> bool:
    home = unit.of_header(header)
    return (header, macro) in device_regions(home).macros and not _is_tested(home, macro)
