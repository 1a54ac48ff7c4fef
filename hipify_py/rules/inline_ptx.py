"""Inline PTX becomes C++ for AMD, and stays as it is for NVIDIA."""

import re
from collections.abc import Iterator
from functools import partial
from typing import TYPE_CHECKING

from hipify_py.edits import Edit, replace
from hipify_py.ptx.statement import KEYWORDS, AsmOperand, AsmStatement, read_statement
from hipify_py.rules.arguments import binds_tightly, may_have_side_effects
from hipify_py.rules.contract import Need, Report, Result, Unit
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source

if TYPE_CHECKING:
    from hipify_py.ptx.bindings import Binding
    from hipify_py.ptx.lowering import Lowering

SELECTOR = "HIPIFY_PTX"
_ALIAS = re.compile(r"(?:asm|__asm|__asm__)(?:\s+\w+)?")
_END_OF_LINE = re.compile(r"[ \t]*;[ \t]*(?=\n|\Z)")
_IDENTIFIER = re.compile(r"(?<![\w.>])[A-Za-z_]\w*")
_INTEGER_TYPE = r"\b(?:unsigned|u?int(?:\d+_t|\d)?|u?short|[us](?:16|32))\b"
_LOOK_BACK = 3000
_SAVED_CARRY = (
    "This PTX takes its carry from an earlier asm statement, so on AMD the flag passes through "
    "1 KiB of shared memory. Join the chain into one asm statement to avoid that."
)
_NATIVE_WARPS = (
    "This PTX keeps its meaning for 32 lanes, while `--warp native` gives the intrinsics the "
    "whole wavefront. Replace it with an intrinsic."
)


def translate_inline_ptx(unit: Unit) -> Iterator[Result]:
    source = unit.source
    words = unit.find(KEYWORDS | _aliases(unit))
    if not words:
        return
    # The instruction table takes time to load, and few files need it.
    from hipify_py.ptx.rewrite import Refusal, rewrite
    from hipify_py.ptx.variants import Variants

    calls = (source.brackets.call_after(word.end) for word in source.find({SELECTOR}))
    lowered_before = Regions(Span(call.open, call.close) for call in calls if call)
    variants = Variants(source, unit.headers)
    for word in words:
        macro = source.macro_at(word.start)
        is_code = macro.body.holds(word.start) if macro else not source.directive_at(word.start)
        if not is_code or word.start in lowered_before:
            continue
        statement = read_statement(source, word)
        outcome = statement and rewrite(source, statement, variants, partial(_describe, source))
        if isinstance(outcome, Refusal):
            yield Report(word.start, "error", "unsupported-ptx", outcome.message)
        elif statement and outcome:
            yield from _lowered(unit, statement, outcome)


def _aliases(unit: Unit) -> set[str]:
    """Macros such as `#define PTX asm volatile`."""
    source = unit.source
    if source.words.isdisjoint(KEYWORDS) and ';"' not in source.text:
        return set()
    files = (file for file in (source, *unit.headers) if not file.words.isdisjoint(KEYWORDS))
    macros = (macro for file in files for macro in file.macros if macro.parameters is None)
    return {macro.name for macro in macros if _ALIAS.fullmatch(macro.code)}


def _describe(source: Source, operand: AsmOperand) -> "Binding":
    from hipify_py.ptx.bindings import Binding

    code = operand.expression.of(source.code)
    names = _IDENTIFIER.findall(code)
    macro = source.macro_at(operand.expression.start)
    from_parameter = bool(macro and set(macro.parameters or ()) & set(names))
    tight = binds_tightly(code.removeprefix("*")) and not from_parameter
    earlier = source.code[max(operand.expression.start - _LOOK_BACK, 0) : operand.expression.start]
    declared = bool(names) and re.search(rf"{_INTEGER_TYPE}[^;(){{}}]*\b{names[0]}\b", earlier)
    numeric = not names or (bool(declared) and not from_parameter)
    pure = not may_have_side_effects(source, operand.expression)
    return Binding("", frozenset(names), pure, tight, numeric)


def _lowered(unit: Unit, statement: AsmStatement, lowering: "Lowering") -> Iterator[Result]:
    start = statement.span.start
    line_end = _end_of_own_line(unit.source, statement)
    headers = set(lowering.headers)
    if line_end is None:
        yield _with_selector(unit.source, statement, lowering)
        headers |= set() if any(name.startswith("ptx") for name in headers) else {"ptx.h"}
    else:
        yield _with_directives(unit.source, statement, lowering, line_end)
    yield from (Need(start, header, support=True) for header in sorted(headers))
    if not headers:
        yield Need(start, "hip/hip_runtime.h")
    yield from (Report(start, "warning", "behaviour-differs", text) for text in lowering.caveats)
    if lowering.reads_saved_carry:
        yield Report(start, "note", "behaviour-differs", _SAVED_CARRY)
    if unit.options.warp == "native" and "ptx_warp.h" in headers:
        yield Report(start, "warning", "behaviour-differs", _NATIVE_WARPS)


def _end_of_own_line(source: Source, statement: AsmStatement) -> int | None:
    """Where the statement's last line ends, if directives can go around it."""
    start, end = statement.span
    if source.directive_at(start) or source.text[source.line_start(start) : start].strip():
        return None
    rest = _END_OF_LINE.match(source.code, end)
    return rest and rest.end() - source.text.endswith("\r", 0, rest.end())


def _with_directives(
    source: Source, statement: AsmStatement, lowering: "Lowering", end: int
) -> Edit:
    original = Span(source.line_start(statement.span.start), end)
    indentation = source.indentation(statement.span.start)
    code = _parts(statement, "".join(f"{indentation}{line}\n" for line in lowering.lines))
    return replace(
        original, "#ifdef __HIP_PLATFORM_AMD__\n", *code, "#else\n", original, "\n#endif"
    )


def _with_selector(source: Source, statement: AsmStatement, lowering: "Lowering") -> Edit:
    start = statement.span.start
    lines = lowering.lines
    if len(lines) == 1:
        opening, closing = f"{SELECTOR}(({lines[0]}", "), "
    else:
        # The selector brings braces of its own.
        new_line = source.line_break(start) + source.indentation(start)
        opening = f"{SELECTOR}((" + "".join(new_line + line for line in lines[1:-1])
        closing = f"{new_line}), "
    return replace(statement.span, *_parts(statement, opening + closing), statement.span, ")")


def _parts(statement: AsmStatement, code: str) -> list[str | Span]:
    from hipify_py.ptx.values import split_at_markers

    spans = [*(operand.expression for operand in statement.operands or ()), statement.template]
    return [part if isinstance(part, str) else spans[part] for part in split_at_markers(code)]
