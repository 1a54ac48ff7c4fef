"""The first syntax error of a file. Later ones are too often its echoes to be worth reporting."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from hipify_py.mirrors.results import Drift, Place, drift
from hipify_py.semantics.inventory import Inventory
from hipify_py.semantics.repair import Slip
from hipify_py.semantics.statements import view_of
from hipify_py.source.masks import without_cuda
from hipify_py.source.span import Span
from hipify_py.source.syntax import parse
from hipify_py.source.text import Source

if TYPE_CHECKING:
    from tree_sitter import Node

# A macro can stand for anything, so nothing is sure about a statement that may hold one.
_MAYBE_MACRO = re.compile(
    r"\b(?:[A-Z][A-Z\d]*_[A-Z\d_]*|[A-Z]{3,}|_\w+|asm|typeid|new|va_arg|offsetof|template|operator|requires)\b|#|\.\.\.|<<<"
)
_LOOP = "while(1)"
_LOOP_MACRO = re.compile(r"\b[A-Z][A-Z\d_]+\s*\((?:[^()]|\([^()]*\))*\)(?=\s*\{)")
_CALLED_MACRO = re.compile(r"\b[A-Z][A-Z\d_]+(?=\s*\(\s*\w+\s*\()")


def first_error(inventory: Inventory, sound: Inventory | None = None) -> Slip | None:
    """Whatever also stands in the `sound` file is taken to be right, however it parses."""
    known = _squeezed(sound.source.statements) if sound else ""
    dead = view_of(inventory.source).dead
    slips = [slip for slip in inventory.slips if slip.offset not in dead]
    if sound:
        excused = {slip.problem for slip in sound.slips}
        slips = [slip for slip in slips if slip.problem not in excused]
    if slips:
        return min(slips)
    if sound and _squeezed(inventory.source.statements) == known:
        return None
    for slip in _grammar_errors(inventory.source, known):
        if not sound or not _is_beyond_grammar(sound.source, inventory.source, slip.offset):
            return slip
    return None


def _is_beyond_grammar(sound: Source, source: Source, offset: int) -> bool:
    """Whether the function here does not parse in the sound file either, owing to its macros."""
    function = source.outline.function_at(offset)
    twins = (sound.outline.function_at(node.start_byte) for node in _error_nodes(_masked(sound)))
    return bool(function) and any(
        twin and function and twin.name == function.name for twin in twins
    )


def bracket_error(inventory: Inventory) -> Slip | None:
    """For a file with nothing to compare it with, only what no macro or `#if` could explain."""
    source = inventory.original
    macros_have_brackets = any(
        macro.code.count(a) != macro.code.count(b)
        for macro in source.macros
        for a, b in ("{}", "()")
    )
    unsure = macros_have_brackets or source.brackets.balanced != source.statements
    return None if unsure else min(inventory.slips, default=None)


def _squeezed(code: str) -> str:
    return "".join(code.split())


def _masked(source: Source) -> str:
    """The code with each loop macro's head as a `while`, which parses."""

    def mask(match: re.Match[str]) -> str:
        fits = len(match[0]) >= len(_LOOP) and _in_body(source, match.start())
        return _LOOP.ljust(len(match[0])) if fits else match[0]

    return _LOOP_MACRO.sub(mask, source.brackets.balanced)


def _grammar_errors(source: Source, known: str) -> Iterator[Slip]:
    code, view, masked = source.brackets.balanced, view_of(source), _masked(source)
    for node in _error_nodes(masked):
        at = min(node.start_byte, len(code) - 1)
        around = _statement_around(code, Span(at, node.end_byte))
        text = around.of(masked)
        is_plain = not _MAYBE_MACRO.search(_CALLED_MACRO.sub("", text)) and "#" not in around.of(
            source.code
        )
        if is_plain and _squeezed(around.of(code)) not in known and not view.hides(at):
            at = len(code[:at].rstrip()) - 1 if node.is_missing else at
            yield Slip(
                at, f"A {node.type} is missing here" if node.is_missing else "This does not parse"
            )


def _in_body(source: Source, offset: int) -> bool:
    function = source.outline.function_at(offset)
    return bool(function and function.body.holds(offset))


def _error_nodes(code: str) -> Iterator["Node"]:
    pending = [parse(without_cuda(Source(code, "").brackets.balanced))]
    while pending:
        node = pending.pop()
        inner = [child for child in node.children if child.has_error or child.is_missing]
        if node.is_missing or node.is_error:
            yield node
        else:
            pending += reversed(inner)


def _statement_around(code: str, span: Span) -> Span:
    start = max(code.rfind(mark, 0, span.start) for mark in ";{}") + 1
    end = re.compile(r"[^;{}]*.?", re.DOTALL).match(code, max(span.end - 1, span.start))
    return Span(start, end.end() if end else span.end)


def syntax_drift(inventory: Inventory, slip: Slip | None) -> list[Drift]:
    if not slip:
        return []
    source = inventory.original
    line = source.text[source.line_start(slip.offset) :].partition("\n")[0].strip()[:160]
    inside = (item for item in inventory.functions if item.span.holds(slip.offset))
    message = (
        f"{slip.problem}. Fix it; the rest of the file was checked as well as it can be.\n{line}"
    )
    symbol = next((item.name for item in inside), None)
    evidence = [
        slip.problem
        + _squeezed(_statement_around(source.code, Span(slip.offset, slip.offset)).of(source.code))
    ]
    return drift("syntax-error", Place(source, slip.offset), message, symbol, evidence=evidence)
