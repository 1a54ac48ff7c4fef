"""What becomes of one asm statement: C++ for AMD, a reason why not, or nothing if it is no PTX."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from hipify_py.ptx.advice import BY_HAND, advice_for
from hipify_py.ptx.bindings import Binding, is_ptx_constraint
from hipify_py.ptx.dialect import instruction_names, is_ptx, without_comments
from hipify_py.ptx.lowering import InstructionError, Lowering, braced, lower
from hipify_py.ptx.statement import AsmOperand, AsmStatement
from hipify_py.ptx.strings import literal_text, quoted, tokenise
from hipify_py.ptx.syntax import PtxError
from hipify_py.ptx.table import matches
from hipify_py.ptx.values import marker
from hipify_py.ptx.variants import Variant, Variants, is_spelled_out
from hipify_py.source.text import Source

_UNKNOWN_TEXT = '"hipify-py did not lower this text of the asm statement: translate it again"'
_MAX_NAMED = 3


class Refusal(NamedTuple):
    message: str


def rewrite(
    source: Source,
    statement: AsmStatement,
    variants: Variants,
    describe: Callable[[AsmOperand], Binding],
) -> Lowering | Refusal | None:
    """In the result, the marker after the last operand's stands for the statement's template."""
    on_device = _in_device_code(source, statement.span.start)
    try:
        if statement.operands is None:
            raise PtxError("a macro or a directive hides its operands", "Spell the operands out.")
        found = variants.of(statement.template, statement.operands)
    except PtxError as error:
        pieces = list(_known_text(source, statement, variants))
        unknown = not any(piece.strip() for piece in pieces) and _could_be_for_a_gpu(
            source, statement
        )
        if unknown or any(is_ptx(piece, on_device) for piece in pieces):
            return _refusal(error, pieces)
        return None
    if not any(_needs_lowering(variant, on_device) for variant in found):
        return None
    bindings = [describe(operand) for operand in statement.operands]
    try:
        lowered = [(v.text, _lower(v, statement.operands, bindings)) for v in found]
        whole = lowered[0][1]
        template = tokenise(statement.template.of(source.context(statement.span.start)[0]))
        varies = len({lowering for _, lowering in lowered}) > 1
        if varies or not is_spelled_out(template):
            whole = _chosen_by_text(lowered, marker(len(bindings)))
        _check_macro_parameters(source, statement, whole)
    except PtxError as error:
        return _refusal(error, [variant.text for variant in found])
    return whole


def _in_device_code(source: Source, offset: int) -> bool:
    function = source.outline.function_at(offset)
    head = source.code[function.span.start : function.name_start] if function else ""
    return bool(re.search(r"\b__(?:device|global)__\b", head)) and "__host__" not in head


def _could_be_for_a_gpu(source: Source, statement: AsmStatement) -> bool:
    """For a statement of whose text nothing is known."""
    if source.macro_at(statement.span.start):
        return source.path.endswith((".cu", ".cuh")) or "__device__" in source.words
    return _in_device_code(source, statement.span.start)


def _known_text(source: Source, statement: AsmStatement, variants: Variants) -> Iterator[str]:
    """The literal parts of the text, and of the arguments of the macro that it stands in."""
    yield literal_text(tokenise(statement.template.of(source.text)))
    if macro := source.macro_at(statement.span.start):
        yield from (literal_text(call) for _, call in variants.uses(macro))


def _needs_lowering(variant: Variant, on_device: bool) -> bool:
    if without_comments(variant.text).strip():
        return is_ptx(variant.text, on_device)
    # Empty text only holds the optimiser back, but AMD's compiler lacks PTX's constraints.
    constraints = variant.constraints
    only_in_ptx = any(constraint[-1:] in ("h", "l", "f") for constraint in constraints)
    return (
        bool(constraints)
        and all(map(is_ptx_constraint, constraints))
        and (on_device or only_in_ptx)
    )


def _lower(
    variant: Variant, operands: Sequence[AsmOperand], bindings: Sequence[Binding]
) -> Lowering:
    text = variant.text
    for number, operand in enumerate(operands):
        text = text.replace(f"%[{operand.name}]", f"%{number}")
    pairs = zip(bindings, variant.constraints, strict=True)
    return lower(text, [binding._replace(constraint=constraint) for binding, constraint in pairs])


def _chosen_by_text(lowered: Sequence[tuple[str, Lowering]], template: str) -> Lowering:
    """Macros can be defined anew, so the compiler picks the code by the text that it really gets."""
    texts: dict[Lowering, list[str]] = {}
    seen: dict[str, Lowering] = {}
    for text, lowering in lowered:
        if seen.setdefault("".join(text.split()), lowering) != lowering:
            raise PtxError("macros give it different constraints", "Spell the constraints out.")
        texts.setdefault(lowering, []).append(re.sub(r"[ \t\n]+", " ", text).strip())
    lines = [f"constexpr const char* ptx_text = {template};"]
    for number, spellings in enumerate(texts.values()):
        tests = (f"hipify::ptx::same_text(ptx_text, {quoted(text)})" for text in spellings)
        lines.append(f"constexpr bool ptx_is{number} = {' || '.join(tests)};")
    names = [f"ptx_is{number}" for number in range(len(texts))]
    lines.append(f"static_assert({' || '.join(names)}, {_UNKNOWN_TEXT});")
    for name, (first, *rest) in zip(names, (lowering.lines for lowering in texts), strict=True):
        lines += [f"if ({name}) {first}" if len(texts) > 1 else first, *rest]
    return Lowering(
        tuple(braced(lines)),
        frozenset().union(*(lowering.headers for lowering in texts), {"ptx.h"}),
        tuple(dict.fromkeys(caveat for lowering in texts for caveat in lowering.caveats)),
        any(lowering.reads_saved_carry for lowering in texts),
    )


def _check_macro_parameters(source: Source, statement: AsmStatement, lowering: Lowering) -> None:
    macro = source.macro_at(statement.span.start)
    used = {token.text for token in tokenise("\n".join(lowering.lines))}
    for name in (macro and macro.parameters) or ():
        if name in used:
            raise PtxError(
                f"the macro's parameter `{name}` would replace a name in the C++ for it",
                "Rename the parameter.",
            )


def _refusal(error: PtxError, texts: Sequence[str]) -> Refusal:
    """An instruction that AMD lacks is the reason to give, whatever went wrong first."""
    names = list(dict.fromkeys(name for text in texts for name in instruction_names(text)))
    lacking = [name for name in names if advice_for(name) and not _is_in_table(name)]
    if lacking:
        listed = ", ".join(f"`{name[:100]}`" for name in lacking[:_MAX_NAMED])
        return Refusal(f"PTX {listed} cannot be translated. {advice_for(lacking[0])}")
    name = error.instruction if isinstance(error, InstructionError) else next(iter(names), "")
    subject = f"PTX `{name[:100]}`" if name else "This asm statement"
    return Refusal(f"{subject} cannot be translated: {error.reason}. {error.advice or BY_HAND}")


def _is_in_table(name: str) -> bool:
    opcode, *modifiers = name.split(".")
    return bool(matches(opcode, tuple(modifiers)))
