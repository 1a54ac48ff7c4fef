"""Replacing a cast by a call."""

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, replace


def as_call(source: Source, whole: Span, template: str, target: str | Span, operand: Span) -> Edit:
    gap = " " * source.code[whole.start - 1].isalnum()  # As in `return(int)x`.
    return replace(whole, f"{gap}{template}<", target, ">(", operand, ")")
