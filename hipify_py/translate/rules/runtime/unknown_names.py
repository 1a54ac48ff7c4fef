"""Findings for the CUDA that stays in the output although no table row objects to it."""

import re
from collections.abc import Iterator

from hipify_py.semantics.declared import might_declare
from hipify_py.source.scan import Word
from hipify_py.source.text import Source
from hipify_py.source.tokens import token_after, token_before
from hipify_py.translate.contract import Report, Result, Unit

# Only the shapes that users seldom give their own names: CUDA_CHECK, say, is not among them.
_LOOKS_LIKE_CUDA = re.compile(
    r"(?:cuda|cublas|cudnn|cufft|curand|cusolver|cusparse|nccl|nvrtc)[A-Z]\w*"
    r"|CU(?:BLAS|DNN|FFT|RAND|SOLVER|SPARSE)_(?!CHECK|CALL|ASSERT|SAFE|TRY|ERR)[A-Z]+_\w+"
)
_LOOKS_LIKE_A_WRAPPER = re.compile(r"Check|Assert|Safe|Try|Errchk|ErrChk")
_LOADERS = frozenset({"dlopen", "dlsym", "GetProcAddress", "LoadLibrary", "LoadLibraryA"})
_NVIDIA_LIBRARY = re.compile(r"\b(?:lib)?(?:nv)?cu(?:da|dart|blas|dnn|fft|rand)[\d_]*\.(?:so|dll)")


def report_kept_branches(unit: Unit) -> Iterator[Result]:
    source = unit.source
    branches = source.platform_branches
    if not (branches.nvidia_only or branches.amd_only):
        return
    for word in source.find(unit.table_names):
        row = unit.tables.row(word.name)
        if not row or not _is_cuda_name(word.name) or word.start in source.markers.switched_off:
            continue
        if word.start in branches.nvidia_only:
            message = (
                f"{word.name} stays, because the file's own test for HIP keeps this branch for "
                "NVIDIA. Nothing needs doing, as long as the AMD build takes the other branch."
            )
            yield Report(word.start, "note", "cuda-branch-kept", message)
        elif word.start in branches.amd_only and _is_undeclared(unit, word):
            advice = f"Write {row.target.to} instead." if row.target.to else "Replace it."
            message = f"{word.name} is CUDA's, but stands in a HIP branch, which is kept. {advice}"
            yield Report(word.start, "warning", "cuda-in-hip-branch", message)


def _is_cuda_name(name: str) -> bool:
    return name.startswith(("cu", "CU", "nv", "__nv")) and len(name) > len("cuda")


def _is_undeclared(unit: Unit, word: Word) -> bool:
    source = unit.source
    directive = source.directive_at(word.start)
    in_code = not directive or directive.keyword == "define"
    if not in_code or unit.macros_named(word.name):
        return False
    ports = (header for header in unit.headers if header.platform_branches.is_porting_header)
    return not any(_is_declared_in(file, word.name) for file in (source, *ports))


def _is_declared_in(source: Source, name: str) -> bool:
    for word in source.find({name}):
        macro = source.macro_at(word.start)
        if might_declare(source, word) or (macro and name in (macro.parameters or ())):
            return True
        before, after = token_before(source, word.start).name, token_after(source, word.end).name
        if before in ("using", "struct", "class", "enum", "namespace"):
            return True
        if (before in (",", "{") and after in ("=", ";", "[")) or before == "*":
            return True
    return False


def report_unknown_names(unit: Unit) -> Iterator[Result]:
    """A name of a newer or older CUDA than the tables know must not pass in silence."""
    source, tables = unit.source, unit.tables
    suspects = {
        name
        for name in source.words
        if name.startswith(("cu", "CU", "nccl", "nvrtc"))
        and name not in tables.names
        and name not in tables.conditions
        and _LOOKS_LIKE_CUDA.fullmatch(name)
        and not _LOOKS_LIKE_A_WRAPPER.search(name)
        and not any(name in header.words for header in unit.headers)
        and not unit.macros_named(name)
        and not unit.macros_named(name)
        and not _is_declared_in(source, name)
    }
    for word in unit.find(suspects):
        directive = source.directive_at(word.start)
        neighbours = {token_before(source, word.start).name, token_after(source, word.end).name}
        if (not directive or directive.keyword == "define") and not neighbours & {
            ".",
            "->",
            "::",
            "##",
        }:
            message = (
                f"{word.name} looks like a CUDA name, but is neither in the tables nor declared in "
                "the headers that were found. If it is CUDA's, add a mapping for it."
            )
            yield Report(word.start, "warning", "unknown-name", message)


def report_names_in_lookups(unit: Unit) -> Iterator[Result]:
    """Strings are never translated, so a function or library loaded by name stays NVIDIA's."""
    source = unit.source
    for word in unit.find(_LOADERS):
        call = source.brackets.call_after(word.end)
        for argument in call.arguments if call else ():
            literal = re.fullmatch(r'L?"(.*)"', argument.of(source.text))
            if literal and (literal[1] in unit.tables.names or _NVIDIA_LIBRARY.search(literal[1])):
                message = (
                    f"{word.name} asks for {literal[0]} at run time, which ROCm does not have. "
                    "Change the string to ROCm's name."
                )
                yield Report(argument.start, "warning", "name-in-string", message)
