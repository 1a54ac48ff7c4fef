"""Looking around in lists of tokens: brackets, templates' arguments and commas."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal

from hipify_py.source.tokens import Token

OPENERS = frozenset("([{")
CLOSERS = frozenset(")]}")
_TEMPLATE_REACH = 1500
_MAX_TEMPLATE_DEPTH = 32
_AFTER_TEMPLATE = frozenset({"(", "{", "::", ",", ""})

# What a list holds decides which commas separate. For the preprocessor, all outside parentheses.
# Among declarations and types every `<` after a name opens a template, and `;` separates too.
# Among expressions a `<` may compare, so it opens a template only if it looks like one.
Listed = Literal["macro arguments", "expressions", "declarations"]


def texts(tokens: Sequence[Token]) -> tuple[str, ...]:
    return tuple([token.text for token in tokens])


def text_at(tokens: Sequence[Token], index: int) -> str:
    return tokens[index].text if 0 <= index < len(tokens) else ""


def is_name(text: str) -> bool:
    return text[:1].isalpha() or text[:1] in ("_", "$")


def closing(tokens: Sequence[Token], opening: int) -> int:
    """The index of the bracket that closes the one at `opening`, or else of the last token."""
    return _partner(tokens, opening, 1)


def _partner(tokens: Sequence[Token], bracket: int, step: int) -> int:
    depth, edge = 0, len(tokens) - 1 if step > 0 else 0
    for index in range(bracket, edge + step, step):
        text = tokens[index].text
        depth += (text in OPENERS) - (text in CLOSERS)
        if depth == 0:
            return index
    return edge


def template_closing(tokens: Sequence[Token], opening: int) -> int | None:
    """The index of the `>` for the `<` at `opening`, if it reads as a template's."""
    return _angle_partner(tokens, opening, 1)


def template_opening(tokens: Sequence[Token], end: int) -> int | None:
    return _angle_partner(tokens, end, -1)


def _angle_partner(
    tokens: Sequence[Token], angle: int, step: int, may_compare: bool = False
) -> int | None:
    inwards, outwards = (OPENERS, CLOSERS)[::step]
    depth, index = 0, angle
    while 0 <= index < len(tokens) and abs(index - angle) < _TEMPLATE_REACH:
        text = tokens[index].text
        if text in inwards:
            index = _partner(tokens, index, step)
        elif text in outwards or text == ";" or (may_compare and _joins_tests(tokens, index)):
            return None
        elif text in ("<", ">") and not _is_in_operator(tokens, index):
            depth += step if text == "<" else -step
            if depth in (0, _MAX_TEMPLATE_DEPTH):
                return None if depth else index
        index += step
    return None


def _joins_tests(tokens: Sequence[Token], index: int) -> bool:
    text = tokens[index].text
    return text in ("?", "||") or (text == "&&" and text_at(tokens, index + 1) not in (",", ">"))


def _is_in_operator(tokens: Sequence[Token], angle: int) -> bool:
    """Whether the `<` or `>` is part of `<<`, `<=` or `>=`. A launch's `<<<` nests."""
    text, offset = tokens[angle]
    touching = {
        index - angle: tokens[index].text
        for index in range(max(angle - 2, 0), min(angle + 3, len(tokens)))
        if tokens[index].offset - offset == index - angle
    }
    if touching.get(1) == "=":
        return True
    beside = [side for side in (-1, 1) if touching.get(side) == text == "<"]
    return len(beside) == 1 and touching.get(2 * beside[0]) != "<"


def separators(tokens: Sequence[Token], listed: Listed = "expressions") -> Iterator[int]:
    """The indices of the commas that separate the items of a list."""
    index = depth = 0
    while index < len(tokens):
        text = tokens[index].text
        if (text == "," and not depth) or (text == ";" and listed == "declarations"):
            yield index
        elif listed == "macro arguments":
            depth += (text == "(") - (text == ")")
        elif text in OPENERS:
            index = closing(tokens, index)
        elif text == "<" and _may_open_template(tokens, index):
            may_compare = listed == "expressions"
            end = _angle_partner(tokens, index, 1, may_compare)
            if end and (not may_compare or text_at(tokens, end + 1) in _AFTER_TEMPLATE):
                index = end
        index += 1


def _may_open_template(tokens: Sequence[Token], angle: int) -> bool:
    return is_name(text_at(tokens, angle - 1)) and not _is_in_operator(tokens, angle)


def split(tokens: Sequence[Token], listed: Listed = "expressions") -> list[list[Token]]:
    """The items of a list."""
    bounds = (-1, *separators(tokens, listed), len(tokens)) if tokens else ()
    return [list(tokens[before + 1 : after]) for before, after in pairwise(bounds)]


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
