"""Writing out a conversion that an assignment, an initialiser, a call or a `return` makes."""

import re

from hipify_py.semantics.arguments import binds_tightly, may_have_side_effects
from hipify_py.semantics.clang import Conversion
from hipify_py.semantics.context import Context
from hipify_py.semantics.index import index_of
from hipify_py.semantics.operands import postfix_before
from hipify_py.source.patterns import regex
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import TOKEN, token_after, token_before, trimmed
from hipify_py.translate.rewriting.edits import Edit, replace

CONVERT = "hipify::convert"
_UPDATES = frozenset({"+=", "-=", "*=", "/="})
_STANDARD_NAME = regex(r"(?:std::)?(?:u?int\d+_t|size_t)")


def made_explicit(context: Context, conversion: Conversion) -> Edit | None:
    """None where a macro makes the conversion, or the type differs between a template's instances
    and has no name here."""
    source, value = context.source, conversion.value
    token = TOKEN.match(source.code, conversion.cause)
    if not token or value.start >= value.end or not _is_whole(source, value):
        return None
    cause = Word(*token.span(), token[0])
    if value.holds(cause.start):
        return _update(source, conversion, cause) if cause.name in _UPDATES else None
    if any(macro.parameters is not None for macro in context.macros_named(cause.name)):
        return None
    call = _call_for(source, conversion, cause)
    return replace(value, f"{call}(", value, ")") if call else None


def _is_whole(source: Source, value: Span) -> bool:
    """A value that starts in one argument of a macro and ends in another is not."""
    code = value.of(source.code)
    is_balanced = code.count("(") == code.count(")") and "#" not in code
    return is_balanced and len(source.brackets.split(value)) == 1


def _update(source: Source, conversion: Conversion, symbol: Word) -> Edit | None:
    """`n += x` converts the sum."""
    place = trimmed(source.code, Span(conversion.value.start, symbol.start))
    step = trimmed(source.code, Span(symbol.end, conversion.value.end))
    if may_have_side_effects(source, place):
        return None
    call = _fixed_call(conversion) or f"{CONVERT}_for<decltype({_on_one_line(source, place)})>"
    operand = (step,) if binds_tightly(step.of(source.code)) else ("(", step, ")")
    return replace(
        conversion.value, place, f" = {call}(", place, f" {symbol.name[0]} ", *operand, ")"
    )


def _call_for(source: Source, conversion: Conversion, cause: Word) -> str | None:
    if call := _fixed_call(conversion):
        return call
    if cause.name == "=":
        place = postfix_before(source, cause.start)
        while place and (star := token_before(source, place.start)).name == "*":
            place = Span(star.start, place.end)
        if not place and (step := token_before(source, cause.start)).name in ("++", "--"):
            pointer = postfix_before(source, step.start)
            place = pointer and Span(token_before(source, pointer.start).start, step.end)
        return f"{CONVERT}_for<decltype({_on_one_line(source, place)})>" if place else None
    if cause.name == "return" and (function := source.outline.function_at(cause.start)):
        in_lambda = re.search(
            r"\]\s*(?:__device__\s*)?[({]", source.code[function.body.start : cause.start]
        )
        name = token_after(source, token_before(source, function.name_start).end)
        declared = None if in_lambda else index_of(source).at(name)
    else:
        declared = index_of(source).at(cause)
    if declared and declared.type not in ("", "auto") and declared.indirection in ("", "()"):
        return f"{CONVERT}<{declared.type}>"
    return None if conversion.instantiated_at is not None else f"{CONVERT}<{conversion.canonical}>"


def _fixed_call(conversion: Conversion) -> str | None:
    """The call, if the type is the same in every build and instance."""
    target = conversion.target
    is_fixed = target == conversion.canonical or _STANDARD_NAME.fullmatch(target)
    if not is_fixed or conversion.instantiated_at is not None:
        return None
    return f"{CONVERT}<{target.replace('unsigned int', 'unsigned') if ' ' in target else target}>"


def _on_one_line(source: Source, span: Span) -> str:
    """For `decltype`, which evaluates nothing."""
    return " ".join(span.of(source.code).split())
