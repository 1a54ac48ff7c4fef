"""CUDA's headers become ROCm's, and includes follow the files that are renamed."""

import re
from collections.abc import Iterator

from hipify_py.semantics.includes import header_row
from hipify_py.semantics.pytorch import is_left_to_pytorch
from hipify_py.source.directives import Include, Macro, read_header_name
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import trimmed
from hipify_py.translate.contract import Need, Result, Unit, consequences
from hipify_py.translate.rewriting.edits import replace
from hipify_py.translate.rewriting.header_names import new_spelling

_MACRO_CALL = regex(r"\s*(\w+)\s*\(([^()]*)\)")


def translate_includes(unit: Unit) -> Iterator[Result]:
    source = unit.source
    included: set[str] = set()
    for include in source.includes:
        start = include.directive.start
        if not unit.is_open(start) and not is_left_to_pytorch(unit, start):
            continue
        spelling = new_spelling(unit, include)
        row = header_row(unit, source, include)
        if spelling and spelling != include.span.of(source.text):
            line = _line_if_bare(source, include)
            repeated = row and line and spelling in included
            yield replace(line) if repeated and line else replace(include.span, spelling)
        if row:
            yield from consequences(row.target, f"<{include.header}>", start, row.library)
        if row and row.target.unsupported and unit.is_in_copy:  # Few of its users need it.
            end = include.directive.end
            line = Span(start, end - source.text.endswith("\r", 0, end))
            yield replace(line, "#ifndef __HIP_PLATFORM_AMD__\n", line, "\n#endif")
        if start not in source.conditional:
            included.add(spelling or include.span.of(source.text))
    yield from _translate_probes(unit)
    yield from _translate_computed(unit)
    yield from _translate_built(unit)


def _line_if_bare(source: Source, include: Include) -> Span | None:
    """The include's whole line, unless a comment shares it."""
    start, end = source.line_start(include.directive.start), include.directive.end
    around = source.text[start : include.directive.start] + source.text[include.span.end : end]
    return None if around.strip() or end == len(source.text) else Span(start, end + 1)


def _translate_computed(unit: Unit) -> Iterator[Result]:
    """`#define HEADER <cuda.h>`, where `#include HEADER` follows."""
    source = unit.source
    named = {d.rest.of(source.code).strip() for d in source.directives if d.keyword == "include"}
    for macro in source.macros:
        if macro.name in named and unit.is_open(macro.body.start):
            start = trimmed(source.code, macro.body).start
            include = read_header_name(source.text, macro.directive, start)
            if include and (spelling := new_spelling(unit, include)):
                yield replace(include.span, spelling)
            if include and (row := header_row(unit, source, include)):
                yield from consequences(row.target, f"<{include.header}>", start, row.library)


def _translate_built(unit: Unit) -> Iterator[Result]:
    """`#include STD(tuple)`, where `#define STD(name) <cuda/std/name>`. One definition serves
    headers that go to different places, so each include is written out."""
    source = unit.source
    for directive in source.directives:
        use = directive.keyword == "include" and _MACRO_CALL.match(source.code, *directive.rest)
        if not use or not unit.is_open(directive.start):
            continue
        span = Span(use.start(1), use.end())
        built = (_built_name(macro, use[2].split(",")) for macro in unit.macros_named(use[1]))
        includes = (Include(directive, name, False, span) for name in built if name)
        for include in includes:
            if row := header_row(unit, source, include):
                if spelling := new_spelling(unit, include):
                    yield replace(span, spelling)
                subject = f"<{include.header}>"
                yield from consequences(row.target, subject, directive.start, row.library)
                break


def _built_name(macro: Macro, arguments: list[str]) -> str | None:
    given = dict(zip(macro.parameters or (), map(str.strip, arguments), strict=False))
    name = re.sub(r"\w+", lambda word: given.get(word[0], word[0]), macro.code)
    name = re.sub(r"\s+|##", "", name)
    return name[1:-1] if name.startswith("<") and name.endswith(">") else None


def _translate_probes(unit: Unit) -> Iterator[Result]:
    """`__has_include(<x>)` asks about the header that the output includes."""
    source = unit.source
    for word in unit.find({"__has_include"}):
        directive = source.directive_at(word.start)
        call = source.brackets.call_after(word.end)
        if not directive or not call:
            continue
        inside = source.code[call.open + 1 : call.close]
        probe = read_header_name(source.text, directive, call.close - len(inside.lstrip()))
        if probe and (spelling := new_spelling(unit, probe)):
            yield replace(probe.span, spelling)
            row = header_row(unit, source, probe)
            if row and row.target.support and not row.target.to:
                yield Need(word.start, row.target.support, True, included=False)
