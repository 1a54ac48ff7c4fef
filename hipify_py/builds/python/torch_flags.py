"""What PyTorch's ROCm build does with flags, on top of what hipcc does."""

import re
from collections.abc import Iterator, Sequence

from hipify_py.mapping.link_libraries import is_nvidia_only, no_counterpart, rocm_library
from hipify_py.mapping.nvcc_flags import RELOCATABLE, Conversion, convert_flags, names_targets

# PyTorch defines HIP's switches in place of CUDA's. HIP has none for `__half2` or for bfloat16.
_HALF_SWITCH = re.compile(r"-U__CUDA_NO_HALF2?_(OPERATORS|CONVERSIONS)__")
_RENAMED_MACRO = re.compile(r"(-[DU])((?!_*CUDA_(?:NO|HAS)_)\w*CUDA\w*(?:=.*)?)")
_TARGETS = (
    "NVIDIA's targets are left out on ROCm. There PyTorch builds for the GPUs that it sees, or "
    "for those in PYTORCH_ROCM_ARCH."
)
NO_DEVICE_LINK = (
    "On ROCm, PyTorch links with the host compiler, which cannot link device code across files. "
    "Move the device functions that files share into headers, and drop this."
)


def for_hipcc(words: Sequence[str], *, is_sure: bool = True) -> Iterator[Conversion]:
    """Without `is_sure`, the words may be meant for another program."""
    for each in convert_flags(words, (), for_nvcc=is_sure):
        if RELOCATABLE in (each.replacement or ()):
            yield Conversion(each.index, each.count, None, NO_DEVICE_LINK, "error")
        elif names_targets(words[each.index]):
            yield Conversion(each.index, each.count, (), _TARGETS)
        else:
            yield each
    for index, word in enumerate(words):
        if switch := _HALF_SWITCH.fullmatch(word):
            yield Conversion(index, 1, (f"-U__HIP_NO_HALF_{switch[1]}__",))


def for_build_extension(words: Sequence[str]) -> Iterator[Conversion]:
    """`BuildExtension` turns `-DWITH_CUDA` into `-DWITH_HIP`, but leaves the sources' `#ifdef`."""
    yield from for_hipcc(words)
    for index, word in enumerate(words):
        if macro := _RENAMED_MACRO.fullmatch(word):
            message = f"{word} is two words on ROCm, or PyTorch would change its CUDA to HIP."
            yield Conversion(index, 1, macro.groups(), message)


def for_linker(words: Sequence[str]) -> Iterator[Conversion]:
    every = convert_flags(words, (), for_nvcc=False)
    return (each for each in every if words[each.index].startswith("-l"))


def for_libraries(names: Sequence[str]) -> Iterator[Conversion]:
    for index, name in enumerate(names):
        if is_nvidia_only(name):
            yield Conversion(index, 1, None, no_counterpart(name), "error")
        elif library := rocm_library(name):
            yield Conversion(index, 1, tuple(library.name.split()))
