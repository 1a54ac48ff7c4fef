"""Keeping a multi-line launch or call tidy once its brackets have moved."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.launches import Launch
from hipify_py.source.brackets import Call
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.rewriting.edits import Edit, replace

_INDENT = regex(r"\n([ \t]*)(?=\S)")
_TAB_WIDTH = 8


class Layout(NamedTuple):
    before_config: str | None  # What separates the parts, where that has to change.
    before_arguments: str | None
    edits: list[Edit]


def realign(source: Source, launch: Launch, callee: Span, call: Call, macro_width: int) -> Layout:
    """Lists that were lined up under their first item are lined up under the macro's first
    argument, each starting a line. Lists with a hanging indent keep it."""
    if source.text.find("\n", callee.start, call.close) < 0:
        return Layout(None, None, [])
    before_callee = source.text[source.line_start(callee.start) : callee.start]
    indent = _blanked(before_callee) + " " * macro_width
    new_line = source.line_break(callee.start) + indent
    config = list(_shifted(source, launch.config, indent))
    arguments = list(_shifted(source, call.arguments, indent))
    config_starts_line = "\n" in source.text[callee.end : launch.config[0].start]
    arguments_start_line = bool(call.arguments) and _starts_line(source, call.arguments[0])
    return Layout(
        new_line if config or (arguments and config_starts_line) else None,
        new_line if arguments or (config and not arguments_start_line) else None,
        config + arguments,
    )


def realign_call(source: Source, name: Span, call: Call, new_name: str) -> Iterator[Edit]:
    """Arguments that were lined up after the parenthesis follow it."""
    if (
        source.text.find("\n", call.open, call.close) >= 0
        and len(new_name) != name.end - name.start
    ):
        before_name = source.text[source.line_start(name.start) : name.start]
        width = len(new_name) + call.arguments[0].start - name.end
        yield from _shifted(source, call.arguments, _blanked(before_name) + " " * width)


def _blanked(text: str) -> str:
    return re.sub(r"[^\t]", " ", text)


def _starts_line(source: Source, span: Span) -> bool:
    return not source.text[source.line_start(span.start) : span.start].strip()


def _column(source: Source, offset: int) -> int:
    return len(source.text[source.line_start(offset) : offset].expandtabs(_TAB_WIDTH))


def _shifted(source: Source, items: list[Span], indent: str) -> Iterator[Edit]:
    if len(items) < 2 or _starts_line(source, items[0]):
        return
    column = _column(source, items[0].start)
    if not any(
        _starts_line(source, item) and _column(source, item.start) == column for item in items
    ):
        return
    if 'R"' in source.code[items[0].start : items[-1].end]:
        return  # The lines of a raw string are data.
    for match in _INDENT.finditer(source.text, items[0].start, items[-1].end):
        extra = len(match[1].expandtabs(_TAB_WIDTH)) - column
        if extra >= 0 and not source.code[match.end()].isspace():
            yield replace(match.span(1), indent + " " * extra)


MACRO = "hipLaunchKernelGGL("
