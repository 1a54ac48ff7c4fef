"""Telling device code from host code, by the text."""

from functools import lru_cache

from hipify_py.semantics.context import Context
from hipify_py.source.bodies import Body, body_at
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span

_DEVICE = frozenset({"__device__", "__global__"})
_WORD = regex(r"[A-Za-z_]\w*")


def is_for_nvcc(context: Context) -> bool:
    """Whether nvcc compiles this file, as far as the file itself shows."""
    source = context.source
    return source.path.endswith((".cu", ".cuh")) or not source.words.isdisjoint(_DEVICE)


def specifiers(context: Context, head: Span) -> set[str]:
    """The words at the start of a declaration, with those that its macros stand for."""
    found: set[str] = set()
    pending = _WORD.findall(context.source.code, *head)
    while pending:
        if (word := pending.pop()) not in found:
            found.add(word)
            for macro in () if word.startswith("__") else context.macros_named(word):
                pending += _WORD.findall(macro.code)
    return found


def device_function_at(context: Context, offset: int) -> Body | None:
    """The function around this place, if it runs only on the device."""
    function = body_at(context.source, offset)
    if not function or not _runs_on_the_device(context, function.head):
        return None
    return None if context.source.directive_at(offset) else function


@lru_cache(maxsize=1)  # Places are asked about in order, so mostly of the same function.
def _runs_on_the_device(context: Context, head: Span) -> bool:
    words = specifiers(context, head)
    return bool(words & _DEVICE) and "__host__" not in words


COORDINATES = {
    "1D": 1,
    "2D": 2,
    "3D": 3,
    "1DLayered": 2,
    "2DLayered": 3,
    "Cubemap": 3,
    "CubemapLayered": 3,
}
