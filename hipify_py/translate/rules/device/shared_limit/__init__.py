"""Shared memory beyond what the chosen AMD targets have.

CUDA gives a block more than 48 KiB only on request, so a size that is known only at run time
matters only in such a request.
"""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, NamedTuple

from hipify_py.semantics.index import index_of
from hipify_py.semantics.launches import find_launches
from hipify_py.source.bodies import body_at
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_before
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rules.device.shared_limit.estimate import Estimator

if TYPE_CHECKING:
    from hipify_py.semantics.clang import Facts

_USUAL_LIMIT = 64 << 10
_LIMITS = {"gfx950": 160 << 10}
_ATTRIBUTES = (
    "cudaFuncAttributeMaxDynamicSharedMemorySize",
    "CU_FUNC_ATTRIBUTE_MAX_DYNAMIC_SHARED_SIZE_BYTES",
)
_SETTERS = frozenset({"cudaFuncSetAttribute", "cuFuncSetAttribute"})
# The position of the size among the arguments.
_LAUNCHERS = {"cudaLaunchKernel": 4, "cudaLaunchCooperativeKernel": 4, "cuLaunchKernel": 7}
_CHANGE = regex(r"\s*(?:=(?!=)\s*([^;,]+);|[-+*/%&|^<>]*=(?!=)|\+\+|--)")
_NEXT_STEP = "Use smaller tiles on AMD, sized from the device's `sharedMemPerBlock`."


class _Request(NamedTuple):
    offset: int
    kernel: Span
    size: Span
    raises_limit: bool


def report_shared_memory(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if source.words.isdisjoint({"__shared__", *_SETTERS, *_LAUNCHERS}) and "<<<" not in source.code:
        return
    limit, target = min((_LIMITS.get(a.split(":")[0], _USUAL_LIMIT), a) for a in unit.options.arch)
    estimator = Estimator(unit)
    static = _static_estimate(unit, estimator)
    requests = [
        request
        for request in _requests(unit)
        if request.raises_limit or static + estimator.value(request.size.of(source.code)) > limit
    ]
    if static <= limit and not requests:
        return
    # libclang would make up a value for a macro whose header is missing.
    known = [r for r in requests if not estimator.needs_missing_macro(r.size.of(source.code))]
    facts = _ask_clang(unit, known, static) if known or static > limit else None
    if facts and facts.failure:
        message = (
            f"{facts.failure} on this file, so its shared memory was not measured. Check that no "
            f"block needs more than the {limit} bytes of {target}."
        )
        yield Report(0, "warning", "parser-failed", message)
    excess = f"and {target} has {limit} for a block. {_NEXT_STEP}"
    for kernel in facts.shared if facts else ():
        if kernel.known_bytes > limit and unit.is_open(kernel.offset):
            offset = max(kernel.variables, key=lambda variable: variable.size or 0).offset
            name = kernel.kernel + kernel.template_arguments
            message = f"{name} declares {kernel.known_bytes} bytes of shared memory, {excess}"
            yield Report(offset or kernel.offset, "error", "target-limit", message)
    for request in requests:
        size = _literal(unit, request.size) or (facts and facts.values.get(request.size))
        declared = _declared_bytes(unit, facts, request.kernel)
        if size and declared <= limit < size + declared:
            besides = f" besides the kernel's own {declared}" * bool(declared)
            message = f"This asks for {size} bytes of shared memory{besides}, {excess}"
            yield Report(request.offset, "error", "target-limit", message)
        elif not isinstance(size, int | float) and request.raises_limit:
            message = f"This asks for an amount of shared memory that may be too large, {excess}"
            yield Report(request.offset, "warning", "target-limit", message)


def _static_estimate(unit: Unit, estimator: Estimator) -> float:
    """The largest kernel's own variables, with all those that it might reach."""
    source = unit.source
    by_kernel: dict[int | None, float] = {None: 0}
    words = (
        word
        for word in unit.find({"__shared__"})
        if not source.directive_at(word.start) and token_before(source, word.start).name != "extern"
    )
    for found in index_of(source).declared_around(words):
        if "__shared__" in found.specifiers and "extern" not in found.specifiers:
            body = body_at(source, found.offset)
            key = body.head.start if body and "__global__" in body.head.of(source.code) else None
            by_kernel[key] = by_kernel.get(key, 0) + estimator.variable(found, source.code)
    return by_kernel.pop(None) + max(by_kernel.values(), default=0)


def _requests(unit: Unit) -> Iterator[_Request]:
    source = unit.source
    for launch in find_launches(source):
        if len(launch.config) > 2 and launch.callee and unit.is_open(launch.opening.start):
            yield _Request(
                launch.callee.start, launch.callee, _value(unit, launch.config[2]), False
            )
    for word in unit.find(_SETTERS | {*_LAUNCHERS}):
        call = source.brackets.call_after(word.end)
        arguments, position = call.arguments if call else [], _LAUNCHERS.get(word.name, 2)
        sets_size = len(arguments) == 3 and arguments[1].of(source.code).endswith(_ATTRIBUTES)
        if len(arguments) > position and (sets_size or word.name in _LAUNCHERS):
            yield _Request(word.start, arguments[0], _value(unit, arguments[position]), sets_size)


def _value(unit: Unit, size: Span) -> Span:
    """A local variable that never changes stands for its initialiser, `const` or not."""
    name = size.of(unit.source.statements)
    body = body_at(unit.source, size.start) if name.isidentifier() else None
    return (body and _only_value(unit.source, name, body.braces)) or size


@lru_cache(maxsize=16)
def _only_value(source: Source, name: str, body: Span) -> Span | None:
    code = source.statements
    initialiser = None
    for use in source.uses(name, body):
        if source.directive_at(use.start) or (initialiser and initialiser.holds(use.start)):
            continue
        if code[use.start - 1] == "&":
            return None
        if change := _CHANGE.match(code, use.end, body.end):
            before = token_before(source, use.start).name
            if initialiser or not change[1] or not before.isidentifier() or before == "else":
                return None
            initialiser = Span(*change.span(1))
    return initialiser


def _literal(unit: Unit, size: Span) -> int | None:
    code = size.of(unit.source.code)
    return int(code) if re.fullmatch(r"[1-9]\d{0,18}", code) else None


def _ask_clang(unit: Unit, requests: list[_Request], static: float) -> "Facts | None":
    sizes = [request.size for request in requests if not _literal(unit, request.size)]
    if not sizes and not static:
        return None
    from hipify_py.semantics import clang

    return clang.parse(
        unit.source, unit.headers, values=sizes, shared=bool(static), functions=False
    )


def _declared_bytes(unit: Unit, facts: "Facts | None", kernel: Span) -> int:
    """The least of the kernels that go by this name."""
    names = re.findall(r"\w+", kernel.of(unit.source.code))
    found = (k for k in facts.shared if k.kernel.rpartition("::")[2] in names) if facts else ()
    return min((kernel.known_bytes for kernel in found), default=0)
