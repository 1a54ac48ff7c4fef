"""The flags with which ROCm's clang compiles a file as the CUDA build's compilers did."""

import re
from collections.abc import Sequence

from hipify_py.mapping import gcc_flags, standards
from hipify_py.mapping.switches import HIP_MACROS, PER_THREAD
from hipify_py.options import Options
from hipify_py.toolchain.command_lines.host import GPU, Flag, flags_in, spelled

HOST_ONLY = "--cuda-host-only"
_FOR_HOST = "-Xarch_host"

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
_NEVER = re.compile(r"-flto(=.*)?|-pedantic-errors|--cuda-(gpu-arch|path)=.*")
_FOR_GPU = re.compile(r"-f(no-)?(gpu|hip)-.*|--offload-.*|-Rpass-analysis=kernel.*")


def lenient_flags(language: str) -> list[str]:
    return [*_LENIENT, *(_LENIENT_CPP if _is_cpp(language) else _LENIENT_C)]


def _is_cpp(language: str) -> bool:
    return language == GPU or "++" in language


def compile_flags(flags: Sequence[Flag], language: str, least_standard: int) -> list[str]:
    """Like nvcc, this optimises device code whatever `-O` says."""
    words: list[str] = []
    level = "-O0"
    for flag in flags:
        name = "-std=c++98" if flag[0] == "-ansi" and _is_cpp(language) else flag[0]
        if re.fullmatch(r"-O\w*", name):
            level = name
        elif not _NEVER.fullmatch(name):
            words += gcc_flags.for_clang(name) if len(flag) == 1 else flag
    levels = ["-O3", "-ffast-math"] if level == "-Ofast" else [level]
    if language == GPU:
        levels = ["-O3", *(word for each in levels for word in (_FOR_HOST, each))]
    return for_language([*levels, *words], language, least_standard)


def for_language(words: Sequence[str], language: str, least_standard: int) -> list[str]:
    """Those of clang's own flags that a file of this language takes."""
    kept: list[str] = []
    for flag in flags_in(words):
        name = flag[0]
        if standard := re.fullmatch(r"--?std=(.+)", name):
            if ("++" in name) == _is_cpp(language):  # Each compiler passes over the other's.
                kept.append(f"-std={standards.raised(standard[1], least_standard)}")
        elif language != GPU and name == "-fgpu-default-stream=per-thread":
            kept.append(f"-D{HIP_MACROS[PER_THREAD]}")
        elif language != GPU and name == _FOR_HOST:
            kept.append(flag[1])
        elif language == GPU or not _FOR_GPU.fullmatch(name):
            kept += spelled(flag)
    return kept


def with_targets(flags: Sequence[str], options: Options) -> tuple[list[str], list[str]]:
    """The other flags, and those for the targets. A setting wins over the build's own."""
    named = [flag for flag in flags if flag.startswith("--offload-arch=")]
    chosen = [f"--offload-arch={arch}" for arch in options.arch]
    others = [flag for flag in flags if flag not in named]
    return others, chosen if options.has_arch_set or not named else named
