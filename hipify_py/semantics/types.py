"""The types of expressions and names, as libclang works them out.

What has no answer is unknown: it depends on a template's parameter or a missing header, or stands
in a macro's definition or a branch that is not compiled. A rule must then write a form that is
right for every type, or report.
"""

from collections.abc import Collection

from hipify_py.semantics import clang
from hipify_py.semantics.clang import ValueType
from hipify_py.semantics.context import Context
from hipify_py.semantics.index import index_of
from hipify_py.source.bodies import body_at
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span

__all__ = ["ValueType", "types_of"]

_OPERAND = r"\(*(?:[A-Za-z_]\w*|\d{1,9})\b\)*"
_ARITHMETIC = regex(rf"{_OPERAND}(?:\s*[-+*/%]\s*{_OPERAND})*")


def types_of(
    context: Context, expressions: Collection[Span] = (), names: Collection[Span] = ()
) -> dict[Span, ValueType]:
    """`names` are single words: a name where it is declared, or a type's name where it is used.
    Each call is a parse of some milliseconds, so ask only what matters, and all at once."""
    plain = {span for span in expressions if _is_plainly_an_int(context, span)}
    found = dict.fromkeys(plain, ValueType("int"))
    if len(plain) < len(expressions) or names:
        rest = [span for span in expressions if span not in plain]
        found |= clang.types(context.source, context.headers, rest, names).types
    return found


def _is_plainly_an_int(context: Context, expression: Span) -> bool:
    """Arithmetic on small numbers and on locals that are declared `int` needs no parse."""
    source = context.source
    code = expression.of(source.code)
    body = _ARITHMETIC.fullmatch(code) and body_at(source, expression.start)
    if not body or source.directive_at(expression.start):
        return False
    for name in sorted(word for word in words_in(code) if not word.isdigit()):
        uses = source.uses(name, Span(body.head.start, body.span.end))
        declared = list(filter(None, map(index_of(source).at, uses)))
        if {(each.kind != "function", each.type, each.indirection) for each in declared} != {
            (True, "int", "")
        }:
            return False
        if context.macros_named(name) or not any(d.scope.holds(expression.start) for d in declared):
            return False
    return True
