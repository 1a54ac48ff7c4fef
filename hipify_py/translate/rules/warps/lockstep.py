"""Code that needs lanes to advance on their own, which those of an AMD wavefront never do."""

import re
from collections.abc import Iterator

from hipify_py.semantics.warps import MODERN
from hipify_py.source.scan import Word
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Unit

_MEETINGS = (MODERN - {"__activemask"}) | {"__syncthreads"}
_LOCKS = frozenset({"atomicCAS", "atomicExch", "atomicCAS_block", "atomicExch_block"})
_THREAD = r"(?:threadIdx\s*\.\s*x|\btid|\btx)\b"
_SPLITS_A_WARP = re.compile(
    rf"(?i:\blane_?(?:id|idx|index)?\b)|{_THREAD}\s*(?:%\s*(?:2|4|8|16|32)|[&<]\s*(?:[12]?\d|31))\b"
)
_SPLITS_A_WAVEFRONT = re.compile(
    rf"(?i:\b(?:warp_?(?:id|idx|index)?|wid)\b)|{_THREAD}\s*(?:(?:<|>=|/)\s*(?:32|warpSize)|>>\s*5)\b"
)
_ONE_THREAD = re.compile(rf"\bif\s*\(\s*(?:!\s*{_THREAD}|{_THREAD}\s*==\s*0\b)")
_IDLE_BODY = re.compile(
    r"\s*(?:;|\{?(?:\s*(?:__nanosleep|__threadfence\w*)\s*\([^;]*;)+|\{[\s;]*\})"
)


def report_lockstep_hazards(unit: Unit) -> Iterator[Report]:
    source = unit.source
    meetings = unit.find(_MEETINGS) if "else" in source.words else []
    if len(meetings) > 1:
        for keyword in source.find({"if"}):
            yield from _meeting_across_branches(source, keyword, meetings)
    if locks := unit.find(_LOCKS):
        for keyword in unit.find({"while"}):
            yield from _spin_lock(source, keyword, locks)


def _meeting_across_branches(
    source: Source, keyword: Word, meetings: list[Word]
) -> Iterator[Report]:
    call = None if source.directive_at(keyword.start) else source.brackets.call_after(keyword.end)
    if not call:
        return
    condition = source.code[call.open : call.close]
    lanes, warps = _SPLITS_A_WARP.search(condition), _SPLITS_A_WAVEFRONT.search(condition)
    if not lanes and not warps:
        return
    first = _statement(source, call.close + 1)
    otherwise = token_after(source, first.end)
    if otherwise.name != "else":
        return
    second = _statement(source, otherwise.end)
    in_second = {_with_mask(source, word) for word in meetings if second.holds(word.start)}
    for word in meetings:
        if not first.holds(word.start) or (key := _with_mask(source, word)) not in in_second:
            continue
        if word.name == "__syncthreads" or (lanes and _is_constant_mask(key[1])):
            yield Report(
                word.start,
                "warning",
                "behaviour-differs",
                f"{word.name} stands in both branches of a condition that splits a wavefront. On "
                "AMD the branches run one after the other, so the two calls never meet. Move the "
                "call out of the `if`.",
            )
            return


def _statement(source: Source, start: int) -> Span:
    token = token_after(source, start)
    end = (
        source.brackets.partner(token.start) if token.name == "{" else source.code.find(";", start)
    )
    return Span(start, max(end or 0, start) + 1)


def _with_mask(source: Source, word: Word) -> tuple[str, str]:
    call = source.brackets.call_after(word.end)
    return word.name, call.arguments[0].of(source.code) if call and call.arguments else ""


def _is_constant_mask(mask: str) -> bool:
    """A variable may well name only the lanes of its own branch."""
    return bool(re.fullmatch(r"|[-~]?\d\w*|[A-Z_]+|(?i:\w*(?:full|all|every)\w*)", mask))


def _spin_lock(source: Source, keyword: Word, locks: list[Word]) -> Iterator[Report]:
    call = source.brackets.call_after(keyword.end)
    if not call or not any(call.open < word.start < call.close for word in locks):
        return
    if not _IDLE_BODY.match(source.code, call.close + 1) or _ends_working_loop(source, keyword):
        return
    function = source.outline.function_at(keyword.start)
    if not (function and _ONE_THREAD.search(source.code, function.body.start, keyword.start)):
        yield Report(
            keyword.start,
            "warning",
            "behaviour-differs",
            "This loop waits for a lock. On AMD it never ends if another lane of the same "
            "wavefront holds the lock. Let one thread of the block take it, or do the locked "
            "work and the release inside the loop.",
        )


def _ends_working_loop(source: Source, keyword: Word) -> bool:
    """True for `do { work } while (...)`, the usual form of a retry that cannot hang."""
    closing = token_before(source, keyword.start)
    opening = source.brackets.partner(closing.start) if closing.name == "}" else None
    if opening is None or token_before(source, opening).name != "do":
        return False
    return bool(source.code[opening + 1 : closing.start].strip())
