"""Lines of their own around a declaration."""

from hipify_py.source.patterns import regex
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, insert

_REST_OF_LINE = regex(r"[ \t]*;?[ \t]*(?://.*?)?(?=\r?\n|\Z)")


def line_above(source: Source, start: int, text: str) -> Edit:
    line = source.line_start(start)
    shares_line = source.text[line:start].strip()
    return insert(start, f"\n{text}\n") if shares_line else insert(line, f"{text}\n")


def line_below(source: Source, end: int, text: str) -> Edit:
    rest = _REST_OF_LINE.match(source.text, end)
    return insert(rest.end(), f"\n{text}") if rest else insert(end, f"\n{text}\n")
