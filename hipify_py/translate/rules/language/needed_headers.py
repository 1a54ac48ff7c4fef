"""Including the headers that other rules asked for, each once and in a safe place."""

import re
import sys
from collections.abc import Container, Iterator

from hipify_py.semantics.includes import RUNTIME, header_row
from hipify_py.source.directives import Directive
from hipify_py.source.patterns import regex
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Result, Unit
from hipify_py.translate.rewriting.edits import insert
from hipify_py.translate.rewriting.header_names import new_spelling, spell

# Lines that must stay ahead of every header: they configure it, or a compiler demands it.
_PREAMBLE = regex(
    r"#\s*(?:pragma\s+once"
    r"|define\s+(?:_\w+|NOMINMAX|WIN32_LEAN_AND_MEAN|NDEBUG|HIP_(?:ENABLE|DISABLE|API)\w+"
    r"|(?:CUDA|HIP)_API_PER_THREAD_DEFAULT_STREAM)\b(?!\()"
    r'|include\s*[<"](?:.*/)?(?:stdafx|pch)\.h[>"])',
    re.IGNORECASE,
)
_HALF_HEADER = regex(r"half_|hip/hip_(?:fp16|bf16)")
_HALF_SWITCHES = frozenset(
    f"__CUDA_NO_{type_}_{part}__"
    for type_ in ("HALF", "HALF2", "BFLOAT16", "BFLOAT162")
    for part in ("OPERATORS", "CONVERSIONS")
)
_OPENS_NAMESPACE = regex(r"(?=.*(?:BEGIN|OPEN|START)).*(?:NAMESPACE|NS_|_NS)")
_ALWAYS_THERE = frozenset({"", "device", "runtime"})


def include_needed_headers(unit: Unit) -> Iterator[Result]:
    wanted: dict[str, list[Need]] = {}
    for need in (*unit.earlier, *_of_nested_includes(unit)):
        if isinstance(need, Need) and need.included:
            wanted.setdefault(spell(unit, need.header, need.support), []).append(need)
    if not wanted:
        return
    present = _present(unit, wanted)
    lines: dict[int, list[str]] = {}
    for spelling, needs in wanted.items():
        reaches = present.get(spelling, [])
        for offset in () if reaches else _behind_their_lines(unit, needs):
            lines.setdefault(offset, []).append(spelling)
            around = _branches_around(unit.source, offset - 1)
            reaches = [*reaches, Span(offset - 1, around[-1].end if around else sys.maxsize)]
        unmet = [
            need
            for need in needs
            if not any(span.holds(need.offset) for span in reaches)
            and not (need.behind_line and reaches)
        ]
        if unmet:
            lines.setdefault(_place(unit, unmet), []).append(spelling)
    for offset, spellings in lines.items():
        spellings.sort(key=lambda name: (name != f"<{RUNTIME}>", name.startswith('"'), name))
        text = "".join(f"#include {spelling}\n" for spelling in spellings)
        yield insert(offset, text + _gap_after(unit.source, offset))


def _of_nested_includes(unit: Unit) -> Iterator[Need]:
    """A file that is included within braces would read its headers there, so they go first."""
    source = unit.source
    for include in source.includes:
        start = include.directive.start
        header = unit.project_header(source, include)
        if header and not source.outline.at_file_scope(start) and unit.is_open(start):
            inner = unit.header_so_far(header)
            for file in (header, *inner.headers):
                needs = (r for r in unit.header_so_far(file).earlier if isinstance(r, Need))
                yield from (Need(start, n.header, n.support) for n in needs if n.included)


def _behind_their_lines(unit: Unit, needs: list[Need]) -> list[int]:
    source = unit.source
    starts = {need.offset for need in needs if need.behind_line}
    return [
        line.end + 1
        for line in (include.directive for include in source.includes)
        if line.start in starts
        and line.end < len(source.text)
        and _can_include_at(source, line.start)
    ]


def _present(unit: Unit, wanted: Container[str]) -> dict[str, list[Span]]:
    """For each header that the output already includes, the stretches of code that it serves."""
    source = unit.source
    present: dict[str, list[Span]] = {}
    for include in source.includes:
        start = include.directive.start
        translated = None if start in unit.protected else new_spelling(unit, include)
        spelling = translated or include.span.of(source.text)
        if spelling == f'"{RUNTIME}"':
            spelling = f"<{RUNTIME}>"
        if spelling not in wanted:
            continue
        branches = _branches_around(source, start)
        platforms = source.platform_branches
        for_amd = start in platforms.amd_only and (
            unit.has_switch_set or start not in platforms.switched
        )
        end = branches[-1].end if branches and not for_amd else len(source.code) + 1
        present.setdefault(spelling, []).append(Span(0 if for_amd else start, end))
    return present


def _branches_around(source: Source, offset: int) -> list[Span]:
    """From the outermost to the innermost."""
    if offset not in source.conditional:
        return []
    bodies = (branch.body for chain in source.chains for branch in chain.branches)
    return [body for body in bodies if body.holds(offset)]


def _place(unit: Unit, needs: list[Need]) -> int:
    """Beside the library's own include if there is one, else at the top of the innermost branch
    that holds every use: a build without that branch may well lack the header."""
    source = unit.source
    if needs[0].header == RUNTIME:
        return _top(source)
    first, last = min(need.offset for need in needs), max(need.offset for need in needs)
    if _HALF_HEADER.match(needs[0].header) and (after := _behind_half_switches(unit, first)):
        return after
    libraries = {need.library for need in needs}
    for include in reversed(source.includes) if libraries.isdisjoint(_ALWAYS_THERE) else ():
        row, directive = header_row(unit, source, include), include.directive
        if row and libraries == {row.library} and directive.start <= first:
            after = directive.end + 1
            if after <= len(source.text) and _can_include_at(source, directive.start):
                return after
    for body in reversed(_branches_around(source, first)):
        is_outside = _can_include_at(source, body.start + 1) and not _in_macro_scope(unit, body)
        if body.holds(last) and is_outside:
            return body.start + 1
    top = _top(source)
    opening = next((i for i in source.includes if i.directive.start == top), None)
    is_runtime = opening and f"<{RUNTIME}>" in (
        new_spelling(unit, opening),
        opening.span.of(source.text),
    )
    return (
        opening.directive.end + 1
        if opening and is_runtime and opening.directive.end < first
        else top
    )


def _behind_half_switches(unit: Unit, use: int) -> int | None:
    """On top, a header for halves would be read before the project has set its switches."""
    source = unit.source
    if all(file.words.isdisjoint(_HALF_SWITCHES) for file in (source, *unit.headers)):
        return None
    lines = (include.directive for include in reversed(source.includes))
    lasting = (line for line in lines if line.end < use and line.start not in source.conditional)
    return next((line.end + 1 for line in lasting if _can_include_at(source, line.start)), None)


def _in_macro_scope(unit: Unit, branch: Span) -> bool:
    """Whether a macro ahead of the branch may have opened a namespace."""
    source = unit.source
    return any(
        _OPENS_NAMESPACE.match(name)
        or any(macro.code.count("{") > macro.code.count("}") for macro in unit.macros_named(name))
        for name in words_in(source.statements[: branch.start])
        if name.isupper()
    )


def _can_include_at(source: Source, offset: int) -> bool:
    before = source.statements[:offset].rstrip()
    return (
        before[-1:] in ("", ";", "}")
        and source.outline.at_file_scope(offset)
        and offset not in source.platform_branches.kept
        and offset not in source.markers.switched_off
    )


def _top(source: Source) -> int:
    """Where nvcc has the runtime: ahead of all code and of the user's macros, which could
    otherwise reach into the header. The opening comment and the include guard stay first."""
    first_code = len(source.code) - len(source.statements.lstrip())
    guard = source.include_guard
    floor = 0
    for directive in source.directives:
        if directive.start > first_code:
            break
        if guard and directive.start <= guard.directive.start:
            floor = directive.end + 1
        elif end := _preamble_end(source, directive):
            floor = max(floor, end + 1)
        elif directive.start >= floor:
            is_include = directive.keyword == "include"
            return _above_comments(source, directive.start, floor, skip_attached=not is_include)
    return _above_comments(source, first_code, min(floor, len(source.text)), skip_attached=True)


def _preamble_end(source: Source, directive: Directive) -> int | None:
    """The end of the line or the conditional that starts here, if it holds only preamble."""
    if _PREAMBLE.match(source.text, directive.start):
        return directive.end
    chain = next((chain for chain in source.chains if chain.start == directive.start), None)
    if not chain or source.statements[chain.start : chain.end].strip():
        return None
    inside = [
        line
        for line in source.directives
        if chain.start < line.start < chain.end and not line.keyword.startswith(("if", "el", "end"))
    ]
    only_preamble = inside and all(_PREAMBLE.match(source.text, line.start) for line in inside)
    return chain.end if only_preamble else None


def _above_comments(source: Source, offset: int, floor: int, skip_attached: bool) -> int:
    """The start of the line of `offset`, or of the comment that sits directly on top of it. A
    comment that opens the file is taken for its heading, and stays on top."""
    code, text = source.code, source.text
    start = at = code.rfind("\n", 0, offset) + 1
    while skip_attached and at > floor:
        previous = code.rfind("\n", 0, at - 1) + 1
        if not text[previous:at].strip():
            break
        at = previous
    is_marker = "hipify-py:" in text[at:start]
    return max(floor, at if text[:at].strip() or is_marker else start)


def _gap_after(source: Source, offset: int) -> str:
    following = source.code[offset : offset + 200].split("\n")[0]
    is_blank = not source.text[offset : offset + len(following)].strip()
    follows_include = any(include.directive.end + 1 == offset for include in source.includes)
    return (
        ""
        if is_blank or follows_include or re.match(r"\s*#\s*(?:include|el|endif)", following)
        else "\n"
    )
