"""Looking at the tokens next to an offset, in blanked code."""

import re
from typing import TYPE_CHECKING

from hipify_py.source.scan import Word
from hipify_py.source.span import Span

if TYPE_CHECKING:
    from hipify_py.source.text import Source

_PAIRS = ("::", "->", "##", "&&", "||")
_NEXT = re.compile(r"\s*+([\w$]+|::|->|##|&&|\|\||[=!]=|.)")


def token_before(source: "Source", offset: int, anchor: int | None = None) -> Word:
    """The token that ends before `offset`; its name is empty at the start of a file or macro.

    `anchor` is a place in the same macro or file, for an offset that is on the very edge.
    """
    code, limits = source.context(offset if anchor is None else anchor)
    end = offset
    while end > limits.start and code[end - 1].isspace():
        end -= 1
    if end <= limits.start:
        return Word(limits.start, limits.start, "")
    start = end
    while start > limits.start and (code[start - 1].isalnum() or code[start - 1] in "_$"):
        start -= 1
    if start == end:
        start -= 2 if end - 2 >= limits.start and code[end - 2 : end] in _PAIRS else 1
    return Word(start, end, code[start:end])


def token_after(source: "Source", offset: int) -> Word:
    """The token that starts at or after `offset`; its name is empty at the end of a file or
    macro. `offset` is the end of another token."""
    code, limits = source.context(offset - 1)
    match = _NEXT.match(code, offset, limits.end)
    return Word(*match.span(1), match[1]) if match else Word(limits.end, limits.end, "")


def trimmed(code: str, span: Span) -> Span:
    """The span without blanks and comments at its ends; an empty one sits at its start."""
    inner = span.of(code)
    start = span.end - len(inner.lstrip())
    return (
        Span(start, start + len(inner.strip())) if inner.strip() else Span(span.start, span.start)
    )
