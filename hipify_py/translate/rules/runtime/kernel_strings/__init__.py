"""Kernels that NVRTC compiles from strings are translated where they stand."""

from bisect import bisect_left
from collections.abc import Iterator

from hipify_py.source.span import Span
from hipify_py.translate.contract import Result, Unit

_CALLS = ("nvrtcCreateProgram", "nvrtcCompileProgram")


def translate_kernel_strings(unit: Unit) -> Iterator[Result]:
    source = unit.source
    if not source.words.isdisjoint(_CALLS) or _quotes_kernel(unit):
        # Imported here, because few files have any.
        from hipify_py.translate.rules.runtime.kernel_strings.programs import translate_programs

        yield from translate_programs(unit)


def _is_comment(comments: list[Span], offset: int) -> bool:
    index = bisect_left(comments, (offset,))
    return index > 0 and comments[index - 1].holds(offset)


def _quotes_kernel(unit: Unit) -> bool:
    source = unit.source
    at = source.text.find("__global__")
    while at >= 0:
        if source.code[at] == " " and not _is_comment(source.comments, at):
            return True
        at = source.text.find("__global__", at + 1)
    return False
