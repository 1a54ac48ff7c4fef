"""Where leaving out the code for newer GPUs leaves a function that cannot do its work."""

from collections.abc import Iterator
from typing import NamedTuple

from hipify_py.semantics.device_code import specifiers
from hipify_py.semantics.idle_branches import does_work, only_prepares
from hipify_py.semantics.left_out import Choice, LeftOut
from hipify_py.source.bodies import Body, body_at
from hipify_py.source.directives import Branch
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Unit

_TRAP = regex(
    r"\b(?:\w*(?:assert|ASSERT)\s*\(\s*(?:0|false|!\s*\")|asm\b|abort\b|\w*(?:_trap|_brkpt)\b"
    r"|\w*(?:UNSUPPORTED|NOT_?IMPLEMENTED|NO_DEVICE_CODE|INVALID_CONTROL_PATH|RUNTIME_ASSERT))"
)
_COMPLAINT = regex(r"(?:std::)?\b(?:cout|cerr|fprintf|puts|throw|exit|\w*(?:CHECK|ERROR))\b[^;]*;")
_GIVES_UP = regex(r"\breturn\s*;")
_GIVES_A_VALUE = regex(r"\breturn\b\s*[^\s;]")
# Instructions that only tune or order what older GPUs lack, so that a function may well be empty.
_HINT = regex(r'"\s*(?:griddepcontrol|setmaxnreg|prefetch|fence\.)')


class Gap(NamedTuple):
    offset: int  # The start of a line that the AMD build compiles in the gap's place.
    on_device: bool
    in_kernel: bool


def needs_a_newer_gpu(source: Source, build: LeftOut, choice: Choice) -> list[Branch]:
    """The branches with work in them that only newer GPUs or toolkits compile."""
    skipped = [b for b in choice.chain.branches if b not in choice.on_device]
    newer = build.on_newer_gpus(choice.chain) if skipped else ()
    taken = {branch for branches in newer for branch in branches}
    return [branch for branch in skipped if branch in taken and does_work(source, branch)]


def gaps(unit: Unit, build: LeftOut) -> Iterator[Gap]:
    source = unit.source
    for choice in build.choices:
        body = body_at(source, choice.chain.start)
        if body and body.span.holds(choice.chain.start):
            offset = _refusal(source, build, choice) or _emptiness(unit, build, choice, body)
            if offset:
                words = specifiers(unit, body.head)
                in_lambda = "__device__" in source.code[body.span.start : offset]
                in_kernel = "__global__" in words
                yield Gap(offset, in_kernel or in_lambda or "__device__" in words, in_kernel)


def skipped_parts(source: Source, newer: list[Choice], found: list[Gap]) -> Iterator[int]:
    """Chains in functions that go on without them."""
    told = {source.outline.function_at(gap.offset) for gap in found} | {None}
    for chain, on_device, _ in newer:
        others = (_COMPLAINT.sub("", branch.body.of(source.statements)) for branch in on_device)
        has_alternative = not all(map(only_prepares, others))
        if not has_alternative and source.outline.function_at(chain.start) not in told:
            yield chain.start


def _refusal(source: Source, build: LeftOut, choice: Choice) -> int | None:
    """A branch that traps or gives up, and that some newer GPU does not take."""
    for branch in choice.on_device:
        if does_work(source, branch):
            continue
        code = branch.body.of(source.statements)
        complains = "printf" in code and needs_a_newer_gpu(source, build, choice)
        refuses = _TRAP.search(code) or _GIVES_UP.search(code) or complains
        if refuses and any(branch not in taken for taken in build.on_newer_gpus(choice.chain)):
            return branch.body.start + 1
    return None


def _emptiness(unit: Unit, build: LeftOut, choice: Choice, body: Body) -> int | None:
    """A function whose whole work is left out."""
    source = unit.source
    if any(does_work(source, branch) for branch in choice.on_device):
        return None
    newer = needs_a_newer_gpu(source, build, choice)
    if not newer or not build.empties(body.span):
        return None
    kept = [branch.body for branch in choice.on_device] + [Span(choice.chain.end, body.span.end)]
    has_fallback = any(_GIVES_A_VALUE.search(source.statements, *span) for span in kept)
    if (has_fallback and unit.is_in_copy) or all(_HINT.search(source.text, *b.body) for b in newer):
        return None
    return source.line_start(choice.chain.start)
