"""What becomes of one asm statement: C++ for AMD, a reason why not, or nothing if it is no PTX."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.ptx.bindings import Binding, is_ptx_constraint
from hipify_py.translate.ptx.dialect import instruction_names, is_ptx, without_comments
from hipify_py.translate.ptx.lowering import Lowering, braced, lower
from hipify_py.translate.ptx.refusals import Refusal, refusal
from hipify_py.translate.ptx.splices import lower_each_way, spliced_operands
from hipify_py.translate.ptx.statement import AsmStatement
from hipify_py.translate.ptx.strings import Token, is_literal, literal_text, quoted, tokenise
from hipify_py.translate.ptx.syntax import PtxError
from hipify_py.translate.ptx.values import marker
from hipify_py.translate.ptx.variants import Variant, Variants

_DEVICE = regex(r"\b(?:__(?:device|global)__|[A-Z_]*DEVICE[A-Z_]*)\b")
_HOST = regex(r"__host__|HOST")
_UNKNOWN_TEXT = '"hipify-py did not lower this text of the asm statement: translate it again"'
_OTHER_FILES = (
    "This PTX is lowered for the arguments that this file gives `{}`. Any others stop the build "
    "for AMD at a static_assert, so use the macro with each of them here."
)
_EVALUATED_TWICE = (
    'nvcc evaluates the "+" operand `{}` twice, and the C++ for AMD once. Move the side effect '
    "out of the asm statement."
)


class Rewriter:
    """In the result, the marker after the last operand's stands for the statement's template."""

    def __init__(self, source: Source, statement: AsmStatement, variants: Variants) -> None:
        self._source, self._statement, self._variants = source, statement, variants
        start = statement.span.start
        self._macro = source.macro_at(start)
        self._parameters = (self._macro and self._macro.parameters) or ()
        # Without the directives, and with blank literals.
        self._template = tokenise(statement.template.of(source.context(start)[0]))
        function = source.outline.function_at(start)
        head = source.code[function.span.start : function.name_start] if function else ""
        self._on_device = bool(_DEVICE.search(head)) and not _HOST.search(head)
        self._in_cuda_file = source.path.endswith((".cu", ".cuh")) or "__device__" in source.words

    def rewrite(self, bindings: Sequence[Binding]) -> Lowering | Refusal | None:
        statement = self._statement
        try:
            if statement.operands is None:
                raise PtxError("a macro or a directive hides its operands", "Spell them out.")
            found = self._variants.of(statement.template, statement.operands)
        except PtxError as error:
            return self._without_whole_text(error, bindings)
        if not any(map(self._needs_lowering, found)):
            return None
        try:
            lowered = [(variant.text, self._lower(variant, bindings)) for variant in found]
            whole = lowered[0][1]
            if any(other != whole for _, other in lowered) or not all(
                map(is_literal, self._template)
            ):
                whole = _chosen_by_text(lowered, marker(len(bindings)))
            self._check_parameters(whole)
        except PtxError as error:
            return refusal(error, [variant.text for variant in found])
        return whole._replace(caveats=(*whole.caveats, *self._caveats(found[0], bindings)))

    def _without_whole_text(
        self, error: PtxError, bindings: Sequence[Binding]
    ) -> Lowering | Refusal | None:
        tokens = tokenise(self._statement.template.of(self._source.text))
        pieces = [literal_text(tokens)]
        with_gaps_filled = literal_text([t if is_literal(t) else Token('"x"') for t in tokens])
        uses = list(self._variants.uses(self._macro)) if self._macro else []
        pieces += (literal_text(call) for _, call in uses)
        maybe_on_device = self._on_device or (self._macro and self._in_cuda_file)
        unknown = maybe_on_device and not any(map(instruction_names, pieces))
        if not unknown and not any(
            is_ptx(piece, self._on_device) for piece in (*pieces, with_gaps_filled)
        ):
            return None
        if self._statement.operands is not None and not uses:
            with suppress(PtxError):
                return self._with_stringified_constants(bindings)
        return refusal(error, pieces)

    def _with_stringified_constants(self, bindings: Sequence[Binding]) -> Lowering:
        """In `"shl.b32 %0, %0, " #n ";"`, whatever other files pass for `n` is a number."""
        names = [name for name in self._parameters if name in {t.text for t in self._template}]
        numbers = {name: len(bindings) + index for index, name in enumerate(names)}
        arguments = {name: [Token(f"%{number}")] for name, number in numbers.items()}
        found = self._variants.of(
            self._statement.template, self._statement.operands or (), arguments
        )
        if len(found) > 1:
            raise PtxError("its text varies")
        variant = Variant(found[0].text, found[0].constraints + ("n",) * len(names))
        lowering = self._lower(variant, [*bindings, *(Binding("n", tight=False) for _ in names)])
        self._check_parameters(lowering)
        text = "\n".join(lowering.lines)
        for name, number in numbers.items():
            text = text.replace(marker(number), name)
        return lowering._replace(lines=tuple(text.split("\n")))

    def _needs_lowering(self, variant: Variant) -> bool:
        if "C" in variant.constraints and self._in_cuda_file:
            return True
        if without_comments(variant.text).strip():
            return is_ptx(variant.text, self._on_device)
        # Empty text only holds the optimiser back, but AMD's compiler lacks PTX's constraints.
        constraints = variant.constraints
        only_in_ptx = any(constraint[-1:] in ("h", "l", "f") for constraint in constraints)
        for_gpu = self._on_device or (only_in_ptx and self._in_cuda_file)
        return for_gpu and bool(constraints) and all(map(is_ptx_constraint, constraints))

    def _lower(self, variant: Variant, bindings: Sequence[Binding]) -> Lowering:
        pairs = zip(bindings, variant.constraints, strict=True)
        operands = [binding._replace(constraint=constraint) for binding, constraint in pairs]
        lowered = partial(lower, clobbers_memory=self._statement.clobbers_memory)
        if spliced_operands(variant.text, operands):
            return lower_each_way(variant.text, operands, self._variants.files, lowered)
        return lowered(variant.text, operands)

    def _check_parameters(self, lowering: Lowering) -> None:
        used = {token.text for token in tokenise("\n".join(lowering.lines))}
        for name in self._parameters:
            if name in used:
                raise PtxError(
                    f"the macro's parameter `{name}` would replace a name in the C++ for it",
                    "Rename the parameter.",
                )

    def _caveats(self, variant: Variant, bindings: Sequence[Binding]) -> Iterator[str]:
        from_arguments = any(token.text in self._parameters for token in self._template)
        if self._macro and from_arguments and not self._source.path.endswith((".cu", ".cpp")):
            yield _OTHER_FILES.format(self._macro.name)
        for constraint, binding in zip(variant.constraints, bindings, strict=True):
            if constraint.startswith("+") and re.search(r"\+\+|--", binding.expression):
                yield _EVALUATED_TWICE.format(binding.expression[:60])


def _chosen_by_text(lowered: Sequence[tuple[str, Lowering]], template: str) -> Lowering:
    """Macros can be defined anew, so the compiler picks the code by the text that it gets."""
    texts: dict[Lowering, list[str]] = {}
    seen: dict[str, Lowering] = {}
    for text, lowering in lowered:
        if seen.setdefault("".join(text.split()), lowering) != lowering:
            raise PtxError("macros give it different constraints", "Spell the constraints out.")
        texts.setdefault(lowering, []).append(re.sub(r"[ \t\n]+", " ", text).strip())
    lines = [f"constexpr const char* ptx_text = {template};"]
    names = [f"ptx_is{number}" for number in range(len(texts))]
    for name, spellings in zip(names, texts.values(), strict=True):
        tests = (f"hipify::ptx::same_text(ptx_text, {quoted(text)})" for text in spellings)
        lines.append(f"constexpr bool {name} = {' || '.join(tests)};")
    lines.append(f"static_assert({' || '.join(names)}, {_UNKNOWN_TEXT});")
    for name, (first, *rest) in zip(names, (lowering.lines for lowering in texts), strict=True):
        lines += [f"if ({name}) {first}" if len(texts) > 1 else first, *rest]
    return Lowering.of_choice(braced(lines), list(texts))
