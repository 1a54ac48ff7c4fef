"""The flags with which ROCm's clang compiles a file as the CUDA build's compilers did."""

import re
from collections.abc import Sequence

from hipify_py.mapping import gcc_flags, standards
from hipify_py.toolchain.command_lines.host import GPU, Flag

HOST_ONLY = "--cuda-host-only"

# GCC takes these with a warning at most, and hipError_t alone is marked as not to be ignored.
_LENIENT = (gcc_flags.ANY_WARNING_NAME, "-Wno-unused-command-line-argument", "-Wno-unused-value")
_LENIENT_CPP = ("-Wno-c++11-narrowing", "-Wno-register", "-Wno-dynamic-exception-spec")
_LENIENT_C = (
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
)
# Objects of the two compilers are linked together, and each optimises only its own at link time.
_NEVER = re.compile(r"-[DU]|-flto(=.*)?|-pedantic-errors|--cuda-(gpu-arch|path)=.*")
_FOR_GPU = re.compile(r"-f(no-)?(gpu|hip)-.*|--offload-.*|-Rpass-analysis=kernel.*")


def compile_flags(flags: Sequence[Flag], language: str, least_standard: int) -> list[str]:
    """Macros are left out. Like nvcc, this optimises device code whatever `-O` says."""
    is_cpp = language == GPU or "++" in language
    words = [*_LENIENT, *(_LENIENT_CPP if is_cpp else _LENIENT_C)]
    level = "-O0"
    for flag in flags:
        name = "-std=c++98" if flag[0] == "-ansi" and is_cpp else flag[0]
        if _NEVER.fullmatch(name) or (language != GPU and _FOR_GPU.fullmatch(name)):
            continue
        if standard := re.fullmatch(r"--?std=(.+)", name):
            if ("++" in name) == is_cpp:  # Each compiler passes over the other language's.
                words.append(f"-std={standards.raised(standard[1], least_standard)}")
        elif re.fullmatch(r"-O\w*", name):
            level = name
        else:
            words += gcc_flags.for_clang(name) if len(flag) == 1 else flag
    levels = ["-O3", "-ffast-math"] if level == "-Ofast" else [level]
    if language != GPU:
        return [word for word in (*levels, *words) if word != "-Xarch_host"]
    return ["-O3", *(word for each in levels for word in ("-Xarch_host", each)), *words]
