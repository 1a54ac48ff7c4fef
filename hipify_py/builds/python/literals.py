"""Python's string literals: what they hold, and how to write more into them."""

import ast
import re
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Literal as OneOf

from hipify_py.builds.python.syntax import PythonFile
from hipify_py.source.span import Span
from hipify_py.translate.strings.in_place import Cell, Literal, field

Format = OneOf["", "{", "%", "$"]  # What opens a field, in a template that is filled in later.

_LITERAL = re.compile(
    r"""(?:\s|\\\r?\n|\#.*)*+(?P<prefix>[A-Za-z]*)(?P<quote>\"\"\"|'''|"|')"""
    r"""(?P<body>(?>(?:\\[\s\S]|(?!(?P=quote))[^\\])*))(?P=quote)"""
)
_CHARACTER = re.compile(
    r"\\(?:\r?\n|[0-7]{1,3}|x..|u.{4}|U.{8}|N\{.*?\}|[\\'\"abfnrtv])|\r\n|[\s\S]"
)
_RAW_CHARACTER = re.compile(r"\r\n|[\s\S]")
# A doubled mark, or else a field.
_MARKS = {
    "{": re.compile(r"(\{\{|\}\})|\{(?:[^{}]|\{[^{}]*\})*\}"),
    "%": re.compile(r"(%%)|%(?:\(\w*\))?[-#0 +]*\d*(?:\.\d+)?[a-zA-Z]"),
    "$": re.compile(r"(\$\$)|\$(?:\{\w+\}|[A-Za-z_]\w*)"),
}
_BY_POSITION = re.compile(r"\{[!:}]|%[^(]")


def cells_of(file: PythonFile, node: ast.AST, format_: Format) -> list[Cell]:
    """A string that is not understood is one field."""
    span = file.span(node)
    cells: list[Cell] = []
    at = span.start
    while match := _LITERAL.match(file.text, at, span.end):
        at = match.end()
        formats: list[Format] = ["{"] if "f" in match["prefix"].lower() else []
        cells += _cells(file, node, match, [*formats, *([format_] if format_ else [])])
    return cells if at == span.end and file.start(node) == span.start else [field(span)]


def _cells(
    file: PythonFile, node: ast.AST, match: re.Match[str], formats: list[Format]
) -> list[Cell]:
    is_raw = "r" in match["prefix"].lower()
    span = Span(match.start("prefix"), match.end())
    spell = partial(
        _spell, match["prefix"], match["quote"], _line_break(file, node, match), formats
    )
    literal = Literal(span, spell)
    characters = (_RAW_CHARACTER if is_raw else _CHARACTER).finditer(file.text, *match.span("body"))
    cells = [
        Cell(text, Span(*each.span()), literal)
        for each in characters
        if (text := _meaning(each[0]))
    ]
    for format_ in formats:
        cells = list(_with_fields(file, cells, _MARKS[format_]))
    return cells


def _meaning(written: str) -> str:
    if len(written) == 1 or written == "\r\n":
        return written[-1]
    with warnings.catch_warnings(action="ignore"):
        try:
            return str(ast.literal_eval(f'"{written}"'))
        except SyntaxError:  # Such as `\\u` among bytes.
            return "?"


def _with_fields(file: PythonFile, cells: list[Cell], marks: re.Pattern[str]) -> Iterator[Cell]:
    done = 0
    for match in marks.finditer("".join(cell.text[0] for cell in cells)):
        yield from cells[done : match.start()]
        first, done = cells[match.start()], match.end()
        span = Span(first.span.start, cells[done - 1].span.end)
        if match[1]:
            yield first._replace(span=span)
        else:
            is_named = not _BY_POSITION.match(match[0])
            yield field(span, first.literal, span.of(file.text) if is_named else None)
    yield from cells[done:]


def _line_break(file: PythonFile, node: ast.AST, match: re.Match[str]) -> str:
    """How the literal goes on behind a line feed that is added to it."""
    prefix, quote = match["prefix"], match["quote"]
    if len(quote) == 3:
        return "\n"
    whole = file.span(node).of(file.text)
    has_brackets = "\n" in whole and not re.search(r"\\\r?\n", whole)
    if has_brackets or isinstance(file.parent(node), ast.List | ast.Tuple):
        return f"\\n{quote}\n{file.indentation(match.start('prefix'))}{prefix}{quote}"
    return "\\n\\\n"


def _spell(prefix: str, quote: str, line_break: str, formats: list[Format], text: str) -> str:
    for format_ in reversed(formats):
        text = re.sub("[{}]" if format_ == "{" else re.escape(format_), r"\g<0>\g<0>", text)
    escape: Callable[[str], str] = partial(re.sub, rf"[\\{quote[0]}]", r"\\\g<0>")
    clashes = quote in text or quote[0] in (text[:1], text[-1:])
    if "r" not in prefix.lower():
        return (escape(text) if clashes else text.replace("\\", "\\\\")).replace("\n", line_break)
    if not (clashes or text.endswith("\\") or ("\n" in text and len(quote) == 1)):
        return text
    # A raw literal cannot hold it, so it is closed, and opened again behind a plain one.
    plain = re.sub("[rR]", "", prefix)
    inside = escape(text).replace("\n", "\n" if len(quote) == 3 else "\\n\\\n")
    return f"{quote} {plain}{quote}{inside}{quote} {prefix}{quote}"
