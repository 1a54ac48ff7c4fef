"""A source as tokens, and looking around in lists of them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from hipify_py.source.span import Span
from hipify_py.source.text import Source

# `<` and `>` stay single, so that `> >` and `>>`, or spaced chevrons, read alike.
_TOKEN = re.compile(
    r"""\.?\d(?:[eEpP][+-]|[\w.]|'\w)*|[\w$]+|" *"|' *'"""
    r"|\.\.\.|::|->|\+\+|--|&&|\|\||##|[-+*/%&|^!=]=|\S"
)
OPENERS = frozenset("([{")
CLOSERS = frozenset(")]}")
_NOT_IN_TEMPLATE = CLOSERS | {";", "||"}
_TEMPLATE_REACH = 400


class Token(NamedTuple):
    text: str
    offset: int


def tokenize(source: Source, span: Span) -> list[Token]:
    text = source.text
    return [
        Token(_literal(text, match) if match[0][0] in "\"'" else match[0], match.start())
        for match in _TOKEN.finditer(source.code, *span)
    ]


def _literal(text: str, match: re.Match[str]) -> str:
    return text[match.start() : match.end()].replace("\r", "").replace("\\\n", "")


def texts(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple([token.text for token in tokens])


def text_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def is_name(text: str) -> bool:
    return text[:1].isalpha() or text[:1] in ("_", "$")


def closing(tokens: Sequence[Token], opening: int) -> int:
    """The index of the bracket that closes the one at `opening`, or else of the last token."""
    depth = 0
    for index in range(opening, len(tokens)):
        text = tokens[index].text
        depth += (text in OPENERS) - (text in CLOSERS)
        if depth == 0:
            return index
    return len(tokens) - 1


def template_closing(tokens: Sequence[Token], opening: int) -> int | None:
    depth, index = 0, opening
    while index < min(len(tokens), opening + _TEMPLATE_REACH):
        text = tokens[index].text
        if text in OPENERS:
            index = closing(tokens, index)
        elif text in _NOT_IN_TEMPLATE:
            return None
        depth += (text == "<") - (text == ">")
        if depth == 0:
            return index
        index += 1
    return None


def split(tokens: Sequence[Token], declarations: bool = False) -> list[list[Token]]:
    """The comma-separated parts. Among `declarations`, any `<…>` belongs to a template."""
    parts = []
    start = index = 0
    while index < len(tokens):
        text = tokens[index].text
        if text in OPENERS:
            index = closing(tokens, index)
        elif text == "<" and is_name(text_at(tokens, index - 1)):
            end = template_closing(tokens, index)
            if end and (declarations or text_at(tokens, end + 1) in ("(", "{", "::", ",", "")):
                index = end
        elif text == "," or (text == ";" and declarations):
            parts.append(list(tokens[start:index]))
            start = index + 1
        index += 1
    return [*parts, list(tokens[start:])] if tokens else []


def is_enclosed(tokens: Sequence[Token], start: int = 0) -> bool:
    """Whether one pair of brackets spans from `start` to the end."""
    last = len(tokens) - 1
    return text_at(tokens, start) in OPENERS and last > start and closing(tokens, start) == last


def spelled(words: Sequence[str]) -> str:
    """Tokens as a person would write them in a declaration."""
    text = " ".join(words)
    text = re.sub(
        r" (?=[,)\]>\[<]|::|\.\.\.)|(?<=[(\[<~]) |(?<=::) |(?<=[*&]) (?=[\w*&])", "", text
    )
    text = re.sub(r"(?<=[\w)]) \((?![*&])", "(", text)
    return re.sub(r"\b(const|volatile)::", r"\1 ::", text).replace("template<", "template <")
