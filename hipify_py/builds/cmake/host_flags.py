"""The host compiler's flags in CMake, which HIP's compiler does not get as nvcc got them."""

import re

from hipify_py.builds.cmake.flags import only_for_hip
from hipify_py.builds.cmake.syntax import CMakeScript, Command
from hipify_py.builds.script import WERROR
from hipify_py.mapping import gcc_flags

_HOST_FLAGS = re.compile(r"CMAKE_CXX_FLAGS(?:_(\w+))?")
_FOR_ALL_LANGUAGES = ("add_definitions", "add_compile_options", "target_compile_options")
_OPENMP_TARGET = "OpenMP::OpenMP_CUDA"
_OPENMP = re.compile(r"\$\{OpenMP_(C|CXX)_FLAGS\}|-fopenmp(=\w+)?")
_FOR_LINKING = re.compile(r"-fopenmp|-pthread|-pg|--coverage|-fprofile-arcs|-l(?!cu|nv)\w+|-Wl,.+")
# Those that decide what a source means, or whether it compiles and links.
_FOR_COMPILING = re.compile(
    r"-[DUI](?!NDEBUG$).+|-m(arch=.+|avx.*|s?sse.*|fma|f16c|bmi2?|popcnt)"
    r"|-f(openmp|PIC|pic|no-strict-aliasing|wrapv|(un)?signed-char)"
)
_FINDS_LEGACY = re.compile(r"(?i:find_package)\s*\(\s*CUDA[\s)]|(?i:include)\s*\(\s*FindCUDA\s*\)")
_KEEPS_FLAGS_APART = re.compile(r"CUDA_PROPAGATE_HOST_FLAGS\s+\"?(?i:OFF|FALSE|NO|0)\b")


def adapt_host_flags(script: CMakeScript, command: Command) -> None:
    if not script.tree.units:
        return
    if host_flags := _HOST_FLAGS.fullmatch(command.assignment[0]):
        _share(script, command, configuration=host_flags[1])
        _forgive_warnings(script, command, reaches_gpu=False)
    elif command.name in _FOR_ALL_LANGUAGES:
        _forgive_warnings(script, command, reaches_gpu=True)
    elif command.name == "target_link_libraries" and _OPENMP_TARGET in command.values:
        # CMake has no such target for HIP.
        script.replace_arguments(
            [command.arguments[command.values.index(_OPENMP_TARGET)]], "-fopenmp"
        )
        _add_options(script, command, "compile", [only_for_hip("-fopenmp")])


def _share(script: CMakeScript, command: Command, configuration: str | None) -> None:
    """The C++ compiler did the linking, and FindCUDA also gave its flags to nvcc."""
    words = " ".join(value.text for value in command.assignment[1]).split()
    flags = ["-fopenmp" if _OPENMP.fullmatch(word) else word for word in words]
    flags = [flag for flag in dict.fromkeys(flags) if not re.search(r'["\\>]', flag)]
    linking = [flag for flag in flags if _FOR_LINKING.fullmatch(flag)]
    compiling = [flag for flag in flags if _FOR_COMPILING.fullmatch(flag)]
    if compiling and not _gave_flags_to_nvcc(script):
        compiling = []
    for step, chosen in (("compile", compiling), ("link", linking)):
        condition = f"$<{step.upper()}_LANGUAGE:HIP>"
        if configuration:
            condition = f"$<AND:{condition},$<CONFIG:{configuration}>>"
        if chosen:
            _add_options(script, command, step, [f'"$<{condition}:{";".join(chosen)}>"'])


def _gave_flags_to_nvcc(script: CMakeScript) -> bool:
    texts = (script.code, *script.tree.scripts.values())
    return (
        any(map(_FINDS_LEGACY.search, texts))
        and any(re.search(r"(?i)cuda_add_(lib|exe)", text) for text in texts)
        and not any(map(_KEEPS_FLAGS_APART.search, texts))
    )


def _forgive_warnings(script: CMakeScript, command: Command, *, reaches_gpu: bool) -> None:
    """`-Werror` would stop at each status that is ignored, and at clang's other warnings."""
    values = command.values if reaches_gpu else [each.text for each in command.assignment[1]]
    own = (value.replace(f"${{{command.assignment[0]}}}", "") for value in values)
    strict = [
        value
        for value in own
        if WERROR.search(script.expanded(value))
        and not re.search(r"Xcompiler|:(CUDA|HIP)\b", value)
    ]
    if not strict or "-Xcompiler" in command.values:
        return
    options = []
    if script.tree.has_host_code:
        options.append(f'"$<$<COMPILE_LANGUAGE:CXX>:{";".join(gcc_flags.IGNORED_STATUSES)}>"')
    if reaches_gpu and not all("COMPILE_LANG" in value for value in strict):
        options.append(only_for_hip(";".join(gcc_flags.NO_NEW_ERRORS)))
    if options and _add_options(script, command, "compile", options):
        script.explain(command.start, gcc_flags.STATUSES_NOTE)


def _add_options(script: CMakeScript, command: Command, step: str, options: list[str]) -> bool:
    """For what `command` is about. False if an earlier translation did that."""
    head = f"add_{step}_options("
    if command.name.startswith("target_"):
        scope = next((v for v in command.values if v in ("PUBLIC", "INTERFACE")), "PRIVATE")
        head = f"target_{step}_options({command.value(0)} {scope} "
    lines = [line for option in options if (line := f"{head}{option})") not in script.code]
    if lines:
        script.add_after(command, *lines)
    return bool(lines)
