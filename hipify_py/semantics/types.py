"""The types of expressions and names, as libclang works them out.

What has no answer is unknown: it depends on a template's parameter or a missing header, or stands
in a macro's definition or a branch that is not compiled. A rule must then write a form that is
right for every type, or report.
"""

from collections.abc import Collection

from hipify_py.semantics import clang
from hipify_py.semantics.clang import ValueType
from hipify_py.semantics.context import Context
from hipify_py.source.span import Span

__all__ = ["ValueType", "types_of"]


def types_of(
    context: Context, expressions: Collection[Span] = (), names: Collection[Span] = ()
) -> dict[Span, ValueType]:
    """`names` are single words: a name where it is declared, or a type's name where it is used.
    Each call is a parse of some milliseconds, so ask only what matters, and all at once."""
    if not expressions and not names:
        return {}
    return dict(clang.types(context.source, context.headers, expressions, names).types)
