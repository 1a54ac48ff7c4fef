"""Looking at the tokens next to an offset, in blanked code."""

import re
import string

from hipify_py.source.code import Code
from hipify_py.source.scan import Word
from hipify_py.source.span import Span

_WORD_CHARACTERS = string.ascii_letters + string.digits + "_$"
_LONGEST_WORD = 200
_WINDOW = 2 * _LONGEST_WORD
_PAIRS = ("::", "->", "##", "&&", "||")
_NEXT = re.compile(r"\s*+([\w$]+|::|->|##|&&|\|\||[=!]=|.)")


def token_before(source: Code, offset: int, anchor: int | None = None) -> Word:
    """The token that ends before `offset`; its name is empty at the start of a file or macro.

    `anchor` is a place in the same macro or file, for an offset that is on the very edge.
    """
    code, (floor, _) = source.context(offset if anchor is None else anchor)
    while offset > floor:
        start = max(floor, offset - _WINDOW)
        window = code[start:offset].rstrip()
        end = start + len(window)
        if len(window) == offset - start or len(window) > _LONGEST_WORD or start == floor:
            length = len(window) - len(window.rstrip(_WORD_CHARACTERS))
            name = window[-(length or (2 if window.endswith(_PAIRS) else 1)) :]
            return Word(end - len(name), end, name)
        offset = end  # Mostly blank: look again from where the token ends.
    return Word(floor, floor, "")


def token_after(source: Code, offset: int) -> Word:
    """The token that starts at or after `offset`; its name is empty at the end of a file or
    macro. `offset` is the end of another token."""
    code, limits = source.context(offset - 1)
    match = _NEXT.match(code, offset, limits.end)
    return Word(*match.span(1), match[1]) if match else Word(limits.end, limits.end, "")


def trimmed(code: str, span: Span) -> Span:
    """The span without blanks and comments at its ends; an empty one sits at its start."""
    start, end = span
    inner = code[start:end].lstrip()
    first = end - len(inner) if inner else start
    return Span(first, first + len(inner.rstrip()))
