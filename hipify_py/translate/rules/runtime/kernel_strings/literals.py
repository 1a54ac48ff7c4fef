"""C++ string literals: what they hold, and how to write more into them."""

import re
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.strings.in_place import Cell, Literal

_LITERAL = regex(r'" *"')
_BETWEEN = regex(r"\s*(?:u8)?R?")
_CHARACTER = regex(
    r"\\(?:(?P<splice>\r?\n)|(?P<octal>[0-7]{1,3})|x(?P<hex>[0-9a-fA-F]{1,2})|(?P<other>[^uU]))|.",
    re.DOTALL,
)
_RAW_CHARACTER = regex(r"\r\n|.", re.DOTALL)
_CONTROL = {"n": "\n", "t": "\t", "r": "\r", "f": "\f", "v": "\v", "a": "\a", "b": "\b"}


class String(NamedTuple):
    """Adjacent literals, which the compiler joins."""

    span: Span  # With any prefix.
    literals: tuple[Span, ...]  # From quote to quote.


def strings_in(source: Source) -> list[String]:
    code = source.code
    groups: list[list[Span]] = []
    for match in _LITERAL.finditer(code):
        is_adjacent = groups and _BETWEEN.fullmatch(code, groups[-1][-1].end, match.start())
        if is_adjacent and source.directive_at(match.start()) == source.directive_at(
            groups[-1][0].start
        ):
            groups[-1].append(Span(*match.span()))
        else:
            groups.append([Span(*match.span())])
    return [String(Span(_with_prefix(code, g[0].start), g[-1].end), tuple(g)) for g in groups]


def _with_prefix(code: str, quote: int) -> int:
    return quote - next(len(p) for p in ("u8R", "u8", "R", "") if code.endswith(p, 0, quote))


def cells_of(source: Source, string: String) -> list[Cell]:
    return [cell for span in string.literals for cell in _cells(source, span)]


def _cells(source: Source, span: Span) -> Iterator[Cell]:
    text = source.text
    if text.endswith("R", 0, span.start) and (opening := text.find("(", *span)) >= 0:
        delimiter = text[span.start + 1 : opening]
        literal = Literal(span, partial(_spell_raw, delimiter))
        for match in _RAW_CHARACTER.finditer(text, opening + 1, span.end - len(delimiter) - 2):
            yield Cell(match[0][-1], Span(*match.span()), literal)
        return
    starts_line = not text[source.line_start(span.start) : span.start].strip()
    margin = source.indentation(span.start) + ("" if starts_line else "    ")
    is_spliced = "\n" in span.of(text)
    line_break = "\\\n" if is_spliced else f'"{source.line_break(span.start)}{margin}"'
    literal = Literal(span, partial(_spell, line_break))
    for match in _CHARACTER.finditer(text, span.start + 1, span.end - 1):
        if not match["splice"]:
            yield Cell(_meaning(match), Span(*match.span()), literal)


def _meaning(match: re.Match[str]) -> str:
    if match["octal"] or match["hex"]:
        return chr(int(match["octal"], 8) if match["octal"] else int(match["hex"], 16))
    return _CONTROL.get(match["other"], match["other"]) if match["other"] else match[0]


def _spell(line_break: str, text: str) -> str:
    return re.sub(r'["\\]', r"\\\g<0>", text).replace("\n", f"\\n{line_break}")


def _spell_raw(delimiter: str, text: str) -> str:
    ending = f'){delimiter}"'
    return text.replace(ending, f'){ending} R"{delimiter}({ending[1:]}')
