"""Putting the C++ for an asm statement beside the original."""

from collections.abc import Iterable, Iterator

from hipify_py.semantics.arguments import binds_tightly, may_have_side_effects
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.ptx.advice import MATRIX_ROUNDING
from hipify_py.translate.ptx.bindings import Binding
from hipify_py.translate.ptx.lowering import Lowering
from hipify_py.translate.ptx.refusals import Refusal
from hipify_py.translate.ptx.rewrite import Rewriter
from hipify_py.translate.ptx.statement import AsmStatement, read_statement, readings_by_branch
from hipify_py.translate.ptx.strings import quoted
from hipify_py.translate.ptx.values import split_at_markers
from hipify_py.translate.ptx.variants import Variants
from hipify_py.translate.rewriting.edits import Edit, replace

SELECTOR = "HIPIFY_PTX"
_END_OF_LINE = regex(r"[ \t]*;[ \t]*(?=\n|\Z)")
_IDENTIFIER = regex(r"(?<![\w.>])[A-Za-z_]\w*")
_INTEGER_TYPE = regex(r"\b(?:unsigned|u?int(?:\d+_t|\d)?|u?short|[us](?:16|32))\b([^;(){}]*)")
_FLOAT_PRODUCT = regex(r"ptx::mma(?!_integers)")
_WARP_HEADERS = frozenset({"ptx_warp.h", "ptx_mma.h", "ptx_matrix_moves.h"})
_LOOK_BACK = 2000
_NATIVE_WARPS = (
    "This PTX keeps its meaning for 32 lanes, while `--warp native` gives the intrinsics the "
    "whole wavefront. Replace it with an intrinsic."
)


def translate_asm_statements(unit: Unit, keywords: Iterable[Word]) -> Iterator[Result]:
    source = unit.source
    calls = (source.brackets.call_after(word.end) for word in source.find({SELECTOR}))
    lowered_before = Regions(Span(call.open, call.close) for call in calls if call)
    variants = Variants(source, unit.all_headers)
    for word in keywords:
        macro = source.macro_at(word.start)
        is_code = macro.body.holds(word.start) if macro else not source.directive_at(word.start)
        statement = read_statement(source, word) if is_code else None
        if not statement or word.start in lowered_before:
            continue
        statement, outcome = _rewrite(source, statement, variants)
        if isinstance(outcome, Refusal):
            yield Report(word.start, "error", "unsupported-ptx", outcome.message)
            if unit.is_in_copy:  # Most users of a library never reach it.
                why = quoted(outcome.message.partition(". ")[0] + ".")
                stop = Lowering((f"HIPIFY_UNAVAILABLE({why});",), frozenset({"unavailable.h"}), ())
                yield from _lowered(unit, statement, stop)
        elif outcome:
            yield from _lowered(unit, statement, outcome)


def _rewrite(
    source: Source, statement: AsmStatement, variants: Variants
) -> tuple[AsmStatement, Lowering | Refusal | None]:
    """Where an `#if` cuts across the operands, its branches must all come to the same C++."""

    def outcome(reading: AsmStatement) -> Lowering | Refusal | None:
        bindings = [_describe(source, operand.expression) for operand in reading.operands or ()]
        return Rewriter(source, reading, variants).rewrite(bindings)

    readings = readings_by_branch(source, statement) if statement.operands is None else []
    operands = {tuple(o.expression.of(source.code) for o in r.operands or ()) for r in readings}
    if len(operands) == 1 and len(outcomes := set(map(outcome, readings))) == 1:
        return readings[0], outcomes.pop()
    return statement, outcome(statement)


def _describe(source: Source, expression: Span) -> Binding:
    code = expression.of(source.code)
    names = _IDENTIFIER.findall(code)
    macro = source.macro_at(expression.start)
    from_parameter = bool(macro and set(macro.parameters or ()) & set(names))
    tight = binds_tightly(code.removeprefix("*")) and not from_parameter
    # A cast is never wrong, only ugly, so a glance for the declaration will do.
    nearby = (max(expression.start - _LOOK_BACK, 0), expression.start)
    integers = _IDENTIFIER.findall(" ".join(_INTEGER_TYPE.findall(source.code, *nearby)))
    numeric = not names or (names[0] in integers and not from_parameter)
    return Binding("", code, not may_have_side_effects(source, expression), tight, numeric)


def _lowered(unit: Unit, statement: AsmStatement, lowering: Lowering) -> Iterator[Result]:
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
    yield from (Report(start, "note", "behaviour-differs", text) for text in sorted(lowering.notes))
    if "ptx_mma.h" in headers and any(map(_FLOAT_PRODUCT.search, lowering.lines)):
        yield Report(start, "note", "behaviour-differs", MATRIX_ROUNDING)
    if unit.options.warp == "native" and headers & _WARP_HEADERS:
        yield Report(start, "warning", "behaviour-differs", _NATIVE_WARPS)


def _end_of_own_line(source: Source, statement: AsmStatement) -> int | None:
    """Where the statement's last line ends, if directives can go around it."""
    start, end = statement.span
    if source.directive_at(start) or source.text[source.line_start(start) : start].strip():
        return None
    rest = _END_OF_LINE.match(source.code, end)
    return rest and rest.end() - source.text.endswith("\r", 0, rest.end())


def _with_directives(source: Source, statement: AsmStatement, lowering: Lowering, end: int) -> Edit:
    original = Span(source.line_start(statement.span.start), end)
    indentation = source.indentation(statement.span.start)
    code = _parts(statement, "".join(f"{indentation}{line}\n" for line in lowering.lines))
    return replace(
        original, "#ifdef __HIP_PLATFORM_AMD__\n", *code, "#else\n", original, "\n#endif"
    )


def _with_selector(source: Source, statement: AsmStatement, lowering: Lowering) -> Edit:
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
    spans = [*(operand.expression for operand in statement.operands or ()), statement.template]
    return [part if isinstance(part, str) else spans[part] for part in split_at_markers(code)]
