"""NVRTC's options as hipRTC's."""

from collections.abc import Iterator, Sequence

from hipify_py.mapping.nvcc_flags import Conversion, convert_flags, names_targets
from hipify_py.source.patterns import regex

_TAKEN = regex(r"(?:-D|--define-macro=)([BFTU])\b")
_ORDINARY = regex(r"(?:-D|--define-macro=)([a-z]\w*|V\b)")  # ROCm 6.4 uses V.


def for_hiprtc(words: Sequence[str], target: str | None = None) -> Iterator[Conversion]:
    """hipRTC compiles for one target, and without one for the current device."""
    for each in convert_flags(words, [target] if target else (), for_nvcc=True):
        if names_targets(words[each.index]) and each.replacement:
            message = (
                f"The kernel is now compiled for {target}. Choose another with --arch, or leave "
                "this option out, and hipRTC takes the current device."
            )
            yield Conversion(each.index, each.count, each.replacement, message)
        else:
            yield each
    for index, word in enumerate(words):
        if macro := _TAKEN.match(word):
            message = (
                f"hipRTC's built-in header uses the name {macro[1]}, and fails under this macro. "
                "Rename it, or #define it in the kernel's source."
            )
            yield Conversion(index, 1, None, message, "error")
        elif macro := _ORDINARY.match(word):
            message = (
                f"This macro also applies to hipRTC's built-in header, which may use {macro[1]}. "
                "If that fails to compile, #define it in the kernel's source."
            )
            yield Conversion(index, 1, None, message, "warning")
