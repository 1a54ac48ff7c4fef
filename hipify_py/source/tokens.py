"""What a C++ token is, and finding the tokens of blanked code."""

import re
import string
from typing import NamedTuple

from hipify_py.source.code import Code
from hipify_py.source.scan import Word, scan
from hipify_py.source.span import Span

_WORD_CHARACTERS = string.ascii_letters + string.digits + "_$"
_LONGEST_WORD = 200
_WINDOW = 2 * _LONGEST_WORD
# `<` and `>` stay single, so that `> >` and `>>`, or spaced chevrons, read alike. Baselines store
# hashes of tokens, so what is one token must stay one.
_PUNCTUATORS = ("...", "::", "->", "++", "--", "&&", "||", "##", *(f"{c}=" for c in "-+*/%&|^!="))
TOKEN = re.compile(
    r"""\.?\d(?:[eEpP][+-]|[\w.]|'\w)*|[\w$]+|" *"|' *'|"""
    + "".join(f"{re.escape(text)}|" for text in _PUNCTUATORS)
    + r"\S"
)
# Where `<` and `>` are never brackets, as in the condition of an `#if`.
ARITHMETIC_TOKEN = re.compile(f"<<|>>|[<>]=|{TOKEN.pattern}")
_NEXT = re.compile(rf"\s*+({TOKEN.pattern})")


class Token(NamedTuple):
    text: str
    offset: int

    @property
    def end(self) -> int:
        return self.offset + len(self.text)


def tokenize(source: Code, span: Span) -> list[Token]:
    return _tokens(source.text, source.code, span)


def tokenize_text(text: str) -> list[Token]:
    """The tokens of a piece of C++ that is no part of a file."""
    return _tokens(text, scan(text).code, Span(0, len(text)))


def _tokens(text: str, code: str, span: Span) -> list[Token]:
    return [
        Token(_literal(text, match) if match[0][0] in "\"'" else match[0], match.start())
        for match in TOKEN.finditer(code, *span)
    ]


def _literal(text: str, match: re.Match[str]) -> str:
    return text[match.start() : match.end()].replace("\r", "").replace("\\\n", "")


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
            name = window[-(length or _punctuator_length(window)) :]
            return Word(end - len(name), end, name)
        offset = end  # Mostly blank: look again from where the token ends.
    return Word(floor, floor, "")


def _punctuator_length(code: str) -> int:
    """Of the one that ends the code."""
    return 1 if not code.endswith(_PUNCTUATORS) else 3 if code.endswith("...") else 2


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
