"""Two declarations that are one in HIP: which can go, and what to say about the others."""

from collections.abc import Iterator, Sequence

from hipify_py.findings import Severity
from hipify_py.semantics.cuda_names import translated_name
from hipify_py.source.conditions import parse_condition
from hipify_py.source.directives import Branch
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import tokenize
from hipify_py.translate.contract import Excuse, Report, Result, Unit
from hipify_py.translate.rewriting.edits import insert
from hipify_py.translate.rules.runtime.merged_types.heads import Head
from hipify_py.translate.rules.runtime.merged_types.meanings import Meanings

CODE = "overload-clash"
_GIVES_TEXT = regex(r"(?:(?:static|inline|__host__)\s+)*(?:const\s+char|char\s+const)\s*\*\s*")
_LOOKS_UP_STATUS = regex(r"\bcu(?:da)?GetError(?:Name|String)\b")
_KEEPS_STATE = regex(r"\bstatic\s+(?!const|inline\s+const)[^;(){}]*[;={]")


def clashes(unit: Unit, meanings: Meanings, heads: Sequence[Head]) -> Iterator[Result]:
    """`heads` has those of the headers first."""
    seen: dict[tuple[object, ...], list[Head]] = {}
    for head in heads:
        meaning = meanings.of(head.words)
        earlier = seen.setdefault((head.kind, meaning.hip, head.is_definition), [])
        rivals = (
            other
            for other in earlier
            if meanings.of(other.words).cuda != meaning.cuda and not _are_alternatives(head, other)
        )
        if first := next(rivals, None):
            is_defined = any(h.is_definition and h.words == head.words for h in heads)
            if head.is_definition or head.is_member or not is_defined:
                yield from _clash(unit, meanings, first, head)
        earlier.append(head)


def _clash(unit: Unit, meanings: Meanings, first: Head, second: Head) -> Iterator[Result]:
    source = unit.source
    lead = _lead(unit, meanings, first, second)
    verdict = _if_left_out(unit, meanings, first, second)
    if second.source is not source:
        yield from _in_headers(unit, first, second, lead, is_settled=bool(verdict))
    elif not unit.is_open(second.offset):
        return
    elif verdict and second.span:
        start, end = source.line_start(second.span.start), _line_end(second)
        yield insert(start, f"#if 0  // In HIP this is the same {second.kind} as an earlier one.\n")
        yield insert(end, "\n#endif")
        yield Excuse(second.span)
        yield Report(second.offset, verdict[0], CODE, f"{lead}, so it is left out. {verdict[1]}")
    else:
        is_sure = (second.is_definition or second.is_member) and not _switches(unit, second)
        advice = "Keep one of them, or rename one."
        if not second.is_definition and not second.is_member:
            advice = f"Their definitions cannot both be linked. {advice}"
        yield Report(second.offset, "error" if is_sure else "warning", CODE, f"{lead}. {advice}")


def _in_headers(
    unit: Unit, first: Head, second: Head, lead: str, is_settled: bool
) -> Iterator[Report]:
    """A header reports its own clashes. This file may still switch one on, or bring two headers
    together."""
    source = unit.source
    meets = first.source is second.source or any(
        one.source in unit.of_header(other.source).headers
        for one, other in ((first, second), (second, first))
    )
    message = f"In {second.source.path}: {lead}. Keep one of them, or rename one."
    if not meets:
        for include in reversed(source.includes):
            header = unit.project_header(source, include)
            if header and (
                header is second.source or second.source in unit.of_header(header).headers
            ):
                severity: Severity = "error" if second.is_definition else "warning"
                yield Report(include.span.start, severity, CODE, message)
                return
    for name in _switches(unit, second) if not is_settled else ():
        for macro in source.macros_by_name.get(name, ()):
            yield Report(
                macro.directive.start, "error", CODE, f"{name} switches on a clash. {message}"
            )


def _lead(unit: Unit, meanings: Meanings, first: Head, second: Head) -> str:
    line = first.source.position(first.offset)[0]
    place = f"line {line}" if first.source is second.source else f"{first.source.path}:{line}"
    ours, theirs = (
        next((w for w in one.words if w in meanings.known and w not in other.words), "void *")
        for one, other in ((first, second), (second, first))
    )
    return (
        f"{ours} and {theirs} are one type in HIP, where this {second.kind} of {second.name} "
        f"repeats the one at {place}"
    )


def _if_left_out(
    unit: Unit, meanings: Meanings, first: Head, second: Head
) -> tuple[Severity, str] | None:
    """What to say if the first can stand in for the second; None if it cannot."""
    if not first.span or not second.span or not (second.is_definition or second.is_member):
        return None
    code = second.source.code
    is_alone = not (
        code[second.source.line_start(second.span.start) : second.span.start]
        + code[second.span.end : _line_end(second)]
    ).strip(" \t\r;")
    is_there = first.source is not second.source or first.offset < second.offset
    is_whole = "#" not in second.span.of(code)
    if not (is_alone and is_there and is_whole and second.is_definition):
        return None
    if not set(_switches(unit, first)) <= set(_switches(unit, second)):
        return None
    ours, theirs = (
        _as_hip(unit, meanings, head.source, span)
        for head, span in ((first, first.span), (second, second.span))
    )
    if ours == theirs and not _KEEPS_STATE.search(code, second.offset, second.span.end):
        return "note", "Both translate to the same code."
    if _names_a_status(first) and _names_a_status(second):
        return "warning", "Both give a status's text. Check that the first suits all callers."
    return None


def _as_hip(unit: Unit, meanings: Meanings, source: Source, span: Span) -> list[str]:
    words = meanings.of(texts(tokenize(source, span))).hip
    return [translated_name(unit.tables, word) for word in words]


def _names_a_status(head: Head) -> bool:
    assert head.span
    code = head.source.code
    return bool(
        _GIVES_TEXT.fullmatch(code, head.span.start, head.offset)
        and _LOOKS_UP_STATUS.search(code, *head.span)
        and head.words.count("(") == 1
    )


def _line_end(head: Head) -> int:
    assert head.span
    text = head.source.text
    end = head.source.code.find("\n", head.span.end)
    end = len(text) if end < 0 else end
    return end - (text[end - 1] == "\r")


def _branches_of(head: Head) -> dict[int, Branch]:
    """The conditional branches around a declaration, by their chain."""
    chains = head.source.chains if head.offset in head.source.conditional else ()
    return {c.start: b for c in chains for b in c.branches if b.body.holds(head.offset)}


def _are_alternatives(one: Head, other: Head) -> bool:
    ours, theirs = _branches_of(one), _branches_of(other)
    return one.source is other.source and any(theirs.get(at, b) != b for at, b in ours.items())


def _switches(unit: Unit, head: Head) -> list[str]:
    """The conditions that a declaration is under: the macro's name, for a test that it is defined.
    Include guards do not count, nor does a test for the runtime's header, which HIP always has."""
    source, found = head.source, []
    guard = source.include_guard
    for start, branch in _branches_of(head).items():
        test = parse_condition(source.code, branch)
        name = (
            test.text if test and test.kind == "defined" and start == branch.directive.start else ""
        )
        condition = unit.tables.conditions.get(name)
        is_guard = guard and branch.body.holds(guard.directive.start)
        if not is_guard and not (condition and "HIP_RUNTIME" in condition.amd):
            found.append(name or f"{source.path}:{branch.directive.start}")
    return found
