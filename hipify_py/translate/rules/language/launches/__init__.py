"""Kernel launches become `hipLaunchKernelGGL`, wherever that macro means the same."""

import re
from collections.abc import Iterator

from hipify_py.semantics.arguments import expanded_count, without_nested
from hipify_py.semantics.launches import Launch, find_launches
from hipify_py.source.brackets import Call
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, insert, replace
from hipify_py.translate.rewriting.layout import MACRO, realign
from hipify_py.translate.rules.language.launches.kernel_lookup import missing_qualifier

_CONFIG_LENGTH = 4
_BEFORE_STATEMENT = frozenset({"", ";", "{", "}", "]", "else", "do"})


def translate_launches(unit: Unit) -> Iterator[Result]:
    for launch in find_launches(unit.source):
        start = launch.opening.start
        if not unit.is_open(start):
            continue
        if not launch.closing:
            message = "This launch has no closing >>>, so it is left as it is. Close it."
            yield Report(start, "error", "malformed-launch", message)
        elif unit.options.launch == "chevrons":
            yield from _tidy_chevrons(unit.source, launch, launch.closing)
        elif obstacle := _obstacle(unit, launch):
            yield from _tidy_chevrons(unit.source, launch, launch.closing)
            message = (
                f"This launch keeps <<<>>> because {obstacle}. hipcc compiles it as it is, so "
                "nothing needs doing."
            )
            yield Report(start, "note", "launch-kept", message)
        elif launch.callee and launch.call:
            yield from _as_macro(unit, launch, launch.callee, launch.closing, launch.call)
        if launch.callee and (qualifier := missing_qualifier(unit, launch.callee)):
            yield insert(launch.callee.start, qualifier)


def _obstacle(unit: Unit, launch: Launch) -> str | None:
    """Why the macro cannot stand here, if it cannot."""
    source = unit.source
    if not launch.callee or not launch.call:
        return "its kernel or its arguments are supplied elsewhere"
    whole = Span(launch.callee.start, launch.call.close + 1)
    if whole.of(source.code) != whole.of(source.context(whole.start)[0]):
        return "a preprocessor directive cannot stand among a macro's arguments"
    if not _is_statement(source, whole):
        return "it is used as an expression, and hipLaunchKernelGGL is a statement"
    if _config_length(unit, launch) not in (2, 3, 4):
        return "the number of its configuration values depends on a macro"
    return None


def _config_length(unit: Unit, launch: Launch) -> int | None:
    counts = [expanded_count(unit, span.of(unit.source.code)) for span in launch.config]
    return None if None in counts else sum(count or 0 for count in counts)


def _is_statement(source: Source, span: Span, seen: frozenset[str] = frozenset()) -> bool:
    after = token_after(source, span.end).name
    if after not in (";", "") or not _starts_statement(source, span.start):
        return False
    macro = source.macro_at(span.start)
    if not macro or macro.name in seen or span.of(source.code) != macro.code.rstrip("; "):
        return True
    # The launch is all of a macro, so it is an expression wherever that macro is one.
    for use in source.find({macro.name}):
        directive = source.directive_at(use.start)
        user = source.macro_at(use.start)
        if not directive or (user and user.body.holds(use.start)):
            call = source.brackets.call_after(use.end) if macro.parameters is not None else None
            invocation = Span(use.start, call.close + 1 if call else use.end)
            if after != ";" and not _is_statement(source, invocation, seen | {macro.name}):
                return False
            if not _starts_statement(source, use.start):
                return False
    return True


def _starts_statement(source: Source, offset: int) -> bool:
    before = token_before(source, offset)
    if before.name == ")":
        opening = source.brackets.partner(before.start)
        return opening is not None and source.code[opening + 1 : before.start].strip() != "void"
    if before.name == ":":
        code, limits = source.context(offset)
        floor = max(limits.start, offset - 2000)
        start = max(floor, *(code.rfind(mark, floor, offset) for mark in ";{}"))
        return "?" not in code[start:offset]
    return before.name in _BEFORE_STATEMENT or before.name.isupper()


def _tidy_chevrons(source: Source, launch: Launch, closing: Span) -> Iterator[Edit]:
    """hipcc rejects spaced chevrons and a bare braced list, both of which nvcc accepts."""
    for span, tight in ((launch.opening, "<<<"), (closing, ">>>")):
        if span.of(source.text) != tight:
            yield replace(span, tight)
    for span in launch.config[:2]:
        if source.code[span.start : span.end].startswith("{"):
            yield _as_dim3(span)


def _as_dim3(braces: Span) -> Edit:
    return replace(braces, "dim3(", Span(braces.start + 1, braces.end - 1), ")")


def _as_macro(
    unit: Unit, launch: Launch, callee: Span, closing: Span, call: Call
) -> Iterator[Edit]:
    source = unit.source
    wrap = _may_hold_commas(source, callee)
    yield insert(callee.start, MACRO + "HIP_KERNEL_NAME(" * wrap)
    for index, span in enumerate(launch.config):
        code = span.of(source.code)
        if code.startswith("{") and index < 2:
            yield _as_dim3(span)
        elif "," in without_nested(code, "("):
            yield replace(span, "(", span, ")")
    zeros = ", 0" * (_CONFIG_LENGTH - (_config_length(unit, launch) or 0))
    first = call.arguments[0].start if call.arguments else call.close
    layout = realign(source, launch, callee, call, len(MACRO))
    to_config = Span(callee.end, launch.config[0].start)
    to_arguments = Span(launch.config[-1].end, first)
    yield _joint(source, to_config, [launch.opening], ")" * wrap + ",", layout.before_config)
    punctuation = [closing, Span(call.open, call.open + 1)]
    lead = zeros + "," * bool(call.arguments)
    yield _joint(source, to_arguments, punctuation, lead, layout.before_arguments)
    yield from layout.edits


def _may_hold_commas(source: Source, callee: Span) -> bool:
    code = without_nested(callee.of(source.code), "(")
    macro = source.macro_at(callee.start)
    parameters = {*(macro.parameters or ()), "__VA_ARGS__"} if macro else set()
    return bool(re.search(r"[<,]", code)) or code in parameters


def _joint(
    source: Source, gap: Span, punctuation: list[Span], lead: str, space: str | None
) -> Edit:
    """Replace the launch's punctuation between two parts. Comments there stay; without any, the
    gap becomes `space`, or if that is None keeps its line break."""
    starts = [gap.start, *(span.end for span in punctuation)]
    ends = [*(span.start for span in punctuation), gap.end]
    blanks = [Span(start, end) for start, end in zip(starts, ends, strict=True)]
    # A comment that follows an expression on its line describes it, so it stays before the comma.
    trailing = blanks[0].of(source.text)
    own = [blanks.pop(0)] if "/*" in trailing and "\n" not in trailing else []
    comments = [blank for blank in blanks if "/" in blank.of(source.text)]
    breaks = [blank for blank in blanks if "\n" in blank.of(source.text)]
    if comments:
        padding = "" if source.text[comments[0].start].isspace() else " "
        return replace(gap, *own, lead + padding, *comments)
    if not lead.endswith(","):
        return replace(gap, *own, lead)
    return replace(gap, *own, lead, space or (breaks[-1] if breaks else " "))
