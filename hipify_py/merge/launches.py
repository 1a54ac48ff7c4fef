"""Merging a kernel launch, whichever way each version writes it."""

from itertools import pairwise
from typing import NamedTuple

from hipify_py.merge.expressions import Clash, Run, merge_list, merge_run, with_lead
from hipify_py.merge.splitting import in_one_spelling
from hipify_py.merge.units import Lexeme, Words, words_of
from hipify_py.source.token_lists import (
    OPENERS,
    closing,
    is_name,
    separators,
    template_opening,
    text_at,
)
from hipify_py.source.tokens import Token

_CONFIGURATION = 4
_MACRO = "hipLaunchKernelGGL"
_COMMA = Lexeme("", ",")


class _Launch(NamedTuple):
    run: Run
    start: int
    parts: list[slice]  # The kernel, and as much of the configuration as is written.
    arguments: slice
    is_macro: bool

    def part(self, index: int) -> Run:
        return self.run[self.parts[index]] if index < len(self.parts) else [Lexeme(" ", "0")]


def merge_code(old: Run, own: Run, new: Run) -> Run:
    merged: Run = []
    while old != own and (a := _find(old)) and (b := _find(own)) and (c := _find(new)):
        merged += merge_run(old[: a.start], own[: b.start], new[: c.start])
        merged += _merge_launch(a, b, c)
        old, own, new = (each.run[each.arguments.stop :] for each in (a, b, c))
    return merged + merge_run(old, own, new)


def as_tokens(run: Run) -> list[Token]:
    """In place of an offset, each has twice its index."""
    return [Token(text, 2 * at) for at, (_, text) in enumerate(run)]


def _find(run: Run) -> _Launch | None:
    words = words_of(run)
    for at, word in enumerate(words):
        if word == _MACRO and words[at + 1 : at + 2] == ("(",):
            tokens = as_tokens(run)
            end = closing(tokens, at + 1)
            parts = _listed(tokens, at + 2, end)
            if len(parts) <= _CONFIGURATION:
                return None
            first = min(parts[_CONFIGURATION].stop + 1, end)
            return _Launch(run, at, parts[: _CONFIGURATION + 1], slice(first, end), True)
        if word == "<" and at and words[at : at + 3] == ("<",) * 3:
            return _with_chevrons(run, at)
    return None


def _with_chevrons(run: Run, opening: int) -> _Launch | None:
    tokens, words = as_tokens(run), words_of(run)
    end = opening + 3
    while words[end : end + 4] != (">", ">", ">", "("):
        if end >= len(words):
            return None
        end = (closing(tokens, end) if words[end] in OPENERS else end) + 1
    start = opening - 1
    if words[start] == ">":
        start = (template_opening(tokens, start) or 0) - 1
    if not is_name(text_at(tokens, start)):
        return None
    while text_at(tokens, start - 1) in ("::", "##") and is_name(text_at(tokens, start - 2)):
        start -= 2
    parts = [slice(start, opening), *_listed(tokens, opening + 3, end)]
    return _Launch(run, start, parts, slice(end + 4, closing(tokens, end + 3)), False)


def _listed(tokens: list[Token], start: int, end: int) -> list[slice]:
    commas = (start + at for at in separators(tokens[start:end]))
    return [slice(before + 1, after) for before, after in pairwise((start - 1, *commas, end))]


def _merge_launch(old: _Launch, own: _Launch, new: _Launch) -> Run:
    """Up to its last bracket, in the edited copy's style."""
    parts = [
        _merge_part(old.part(at), own.part(at), new.part(at), at)
        for at in range(_CONFIGURATION + 1)
    ]
    if own.is_macro and "," in words_of(parts[0]) and parts[0][-1].text != ")":
        name = [Lexeme(parts[0][0].lead, "HIP_KERNEL_NAME"), Lexeme("", "(")]
        parts[0] = [*name, *with_lead(parts[0], ""), Lexeme("", ")")]
    while len(parts) > len(own.parts) and words_of(parts[-1]) == ("0",):
        parts.pop()
    merged: Run = []
    done = own.start
    for at, part in enumerate(parts):
        if at < len(own.parts):
            merged += (*own.run[done : own.parts[at].start], *part)
            done = own.parts[at].stop
        else:
            merged += (_COMMA, *part)
    present = own.run[own.arguments]
    lead = present[0].lead if present else " " * own.is_macro
    before, after = (with_lead(each.run[each.arguments], lead) for each in (old, new))
    arguments = merge_list(before, present, after)
    if not own.is_macro:
        merged += own.run[done : own.arguments.start]
    elif arguments:
        merged += own.run[done : own.arguments.start] or [_COMMA]
    return merged + arguments


def _merge_part(old: Run, own: Run, new: Run, at: int) -> Run:
    before, ours, theirs = (_meaning(words_of(run), at) for run in (old, own, new))
    if theirs in (before, ours):
        return own
    if not (old and own and new):
        raise Clash
    (_, base, _), (opening, core, end), (_, wanted, _) = (_peeled(r, at) for r in (old, own, new))
    base, wanted = (with_lead(run, core[0].lead) for run in (base, wanted))
    if before == ours and words_of(base) != words_of(core):
        merged = wanted
    else:
        merged = merge_run(base, core, wanted)
    if at and merged[0].text in ("dim3", "{"):
        return with_lead(merged, own[0].lead)
    return [*opening, *merged, *end]


def _meaning(part: Words, at: int) -> Words:
    parts = [part if index == at else ("0",) for index in range(_CONFIGURATION + 1)]
    listed = [word for each in parts for word in (*each, ",")]
    return in_one_spelling((_MACRO, "(", *listed[:-1], ")"))


def _peeled(run: Run, at: int) -> tuple[Run, Run, Run]:
    """What is inside a wrapper that changes nothing, such as `dim3(n)`, with what is around it."""
    length = 1 + (run[0].text == ("dim3" if at else "HIP_KERNEL_NAME"))
    tokens = as_tokens(run)
    is_wrapped = text_at(tokens, length - 1) == "(" and closing(tokens, length - 1) == len(run) - 1
    if is_wrapped and len(run) > length + 1 and not (at and any(separators(tokens[length:-1]))):
        return run[:length], run[length:-1], run[-1:]
    return [], run, []
