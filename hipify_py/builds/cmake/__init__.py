"""Translate a CMake file: languages, packages, variables and library targets."""

import re

from hipify_py.builds.cmake.flags import default_targets, only_for_hip, translate_flags
from hipify_py.builds.cmake.host_flags import adapt_host_flags
from hipify_py.builds.cmake.sources import translate_sources
from hipify_py.builds.cmake.standards import raise_standards
from hipify_py.builds.cmake.syntax import CMakeScript, Command
from hipify_py.builds.context import BuildContext
from hipify_py.builds.script import PLATFORM_MACRO, TOOLKIT_FOLDER, Word
from hipify_py.findings import Finding
from hipify_py.mapping.link_libraries import (
    HEADERS,
    Library,
    is_nvidia_only,
    no_counterpart,
    rocm_library,
)
from hipify_py.mapping.nvcc_flags import is_nvcc

_ROCM_ROOT = "${CMAKE_HIP_COMPILER_ROCM_ROOT}"
_INCLUDE_VARIABLES = r"CUDAToolkit_INCLUDE_DIRS?|CUDA_INCLUDE_DIRS|CUDA_TOOLKIT_INCLUDE"
_ROOT_VARIABLES = r"CUDAToolkit_(?:ROOT|LIBRARY_ROOT|TARGET_DIR)|CUDA_TOOLKIT_ROOT_DIR"
_TOOLKIT = rf"(?:{TOOLKIT_FOLDER}|\$\{{(?:{_ROOT_VARIABLES})\}}|\$ENV\{{CUDA_(?:HOME|PATH)\}})"
_LANGUAGE_SETTINGS = r"STANDARD(?:_REQUIRED)?|EXTENSIONS|ARCHITECTURES|VISIBILITY_PRESET"
_RENAMES = [
    (re.compile(pattern), template)
    for pattern, template in {
        rf"\bCMAKE_CUDA_({_LANGUAGE_SETTINGS}|FLAGS\w*|COMPILER(?:_LAUNCHER|_LOADED)?"
        r"|IMPLICIT_\w+)\b": r"CMAKE_HIP_\1",
        r"\bOpenMP_CUDA_(FLAGS|FOUND|LIBRARIES)\b": r"OpenMP_CXX_\1",
        r"\bCUDA_NVCC_FLAGS": "CMAKE_HIP_FLAGS",
        r"\bCUDA_NVCC_EXECUTABLE\b": "hip_HIPCC_EXECUTABLE",
        r"\bcuda_std_(\d+)\b": r"hip_std_\1",
        r"((?:COMPILE|LINK)_LANGUAGE:(?:\w+,)*)CUDA\b": r"\1HIP",
        r"((?:COMPILE|LINK)_LANG_AND_ID:)CUDA,NVIDIA\b": r"\1HIP,Clang",
        r"\b(?:CUDAToolkit|CUDA)_FOUND\b": "hip_FOUND",
        rf"\b(?:{_INCLUDE_VARIABLES})\b": "hip_INCLUDE_DIRS",
        r"\bCUDAToolkit_LIBRARY_DIR\b": "hip_LIB_INSTALL_DIR",
        r"\$\{CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES\}": f"{_ROCM_ROOT}/include",
        rf"{_TOOLKIT}/include(?![\w/])": f"{_ROCM_ROOT}/include",
        rf"{_TOOLKIT}/lib(?:64)?(?:/stubs)?(?![\w/])": f"{_ROCM_ROOT}/lib",
    }.items()
]
_NAMES_TOOLKIT_HEADERS = re.compile(
    rf"{_INCLUDE_VARIABLES}|CMAKE_CUDA_TOOLKIT_INCLUDE_DIRECTORIES|{_TOOLKIT}/include"
)
_LIBRARY_REFERENCE = re.compile(
    r"""\bCUDA::(\w+) | \b(?i:cudnn|nccl)::((?i:cudnn|nccl))\b
      | \$\{CUDA_(\w+?)_LIBRAR(?:Y|IES)\} | \$\{(CUDA)_LIBRARIES\}""",
    re.VERBOSE,
)
_LIBRARY_FILE = re.compile(r"(?:[^;\s]*(?i:cuda)[^;\s]*/)?lib(\w+)\.(?:a|so[.\d]*)")
_LINKING_COMMANDS = ("target_link_libraries", "link_libraries", "find_library")
_PACKAGES = {
    "cudatoolkit": "hip",
    "cuda": "hip",
    "cudnn": "miopen",
    "nccl": "rccl",
    "thrust": "rocthrust",
    "cub": "hipcub",
}
_LEFT_OVER = re.compile(
    r"\b(?:CMAKE_CUDA_\w+|CUDAToolkit_\w+|CUDA_(?:VERSION\w*|TOOLKIT_\w+|SDK_ROOT_DIR|COMPILER_ID"
    r"|COMPILER_VERSION|HOST_COMPILER|(?:PTX|CUBIN|FATBIN|OPTIX)_COMPILATION)|CCCL::\w+|CUB::CUB"
    rf"|Thrust::\w+|DEVICE_LINK)\b|{TOOLKIT_FOLDER}|\$ENV\{{CUDA_(?:HOME|PATH)\}}"
)
_LEGACY_UNSUPPORTED = re.compile(
    r"cuda_(compile(_ptx|_cubin|_fatbin)?|wrap_srcs|select_nvcc_arch_flags|build_clean_target"
    r"|link_separable_compilation_objects)|thrust_create_target"
)
_MAY_MATTER = re.compile(
    r"(?i)cu(?!rrent|table)|nv|nccl|npp|thrust|cccl|_standard|project|enable_language|(?<!\w)-"
)
_NEEDS_PACKAGE = re.compile(r"(?i)(find_package\s*\(\s*|link_libraries\s*\([^)]*\b)(cu|nccl|nv)")
_UNOPTIMISED = (
    "Unlike nvcc, the HIP compiler leaves device code unoptimised by default. "
    "Configure with -DCMAKE_BUILD_TYPE=Release."
)
_LANGUAGE_COMMANDS = ("project", "enable_language", "check_language")
_PROPERTY_COMMANDS = re.compile(r"[gs]et_\w*propert(y|ies)")


def translate_cmake(text: str, path: str, context: BuildContext) -> tuple[str, list[Finding]]:
    script = CMakeScript(text, path, context)
    if script.unclosed is not None:
        message = "This command is never closed, so the file was not translated. Close it."
        script.report(script.unclosed, message, "error")
        return script.finish()
    translate_sources(script)
    found: set[str] = set()
    for command in script.commands:
        adapt_host_flags(script, command)
        if not _MAY_MATTER.search(text, command.start, command.end):
            continue
        translate_flags(script, command)
        raise_standards(script, command)
        _translate_languages(script, command)
        _translate_legacy_command(script, command)
        _translate_find_package(script, command, found)
        _translate_libraries(script, command, found)
        _rename_variables(script, command)
        _define_platform(script, command)
        _report_left_overs(script, command)
    return script.finish()


def _translate_languages(script: CMakeScript, command: Command) -> None:
    is_property = _PROPERTY_COMMANDS.fullmatch(command.name)
    for index, argument in enumerate(command.arguments):
        previous = command.value(index - 1) if index else ""
        names_language = command.name in _LANGUAGE_COMMANDS and (index or command.name != "project")
        if argument.text == "CUDA" and names_language:
            script.replace_arguments([argument], _hip_languages(script, command))
            if command.name != "check_language" and "CMAKE_BUILD_TYPE" not in script.code:
                script.explain(argument.start, _UNOPTIMISED)
        elif argument.text == "CUDA" and previous in ("LANGUAGE", "LINKER_LANGUAGE"):
            script.replace(argument.start, argument.end, "HIP")
        elif is_property and re.fullmatch(rf"CUDA_({_LANGUAGE_SETTINGS})", argument.text):
            script.replace(argument.start, argument.start + len("CUDA"), "HIP")
    if _enables_cuda(script, command) and (lines := default_targets(script, command)):
        script.add_before(command, *lines)
    variable, values = command.assignment
    if variable == "CMAKE_CUDA_COMPILER" and any("nvcc" in v.text.lower() for v in values):
        script.replace_command(command)
        message = "The path of nvcc was dropped. CMake finds ROCm's clang, or takes it from HIPCXX."
        script.explain(command.start, message)
    elif "CUDA" in command.values and _holds_languages(script, variable):
        for value in values:
            if value.text == "CUDA":
                script.replace(value.start, value.end, "HIP")


def _enables_cuda(script: CMakeScript, command: Command) -> bool:
    if command.name not in ("project", "enable_language"):
        return False
    given = command.values[command.name == "project" :]
    return any("CUDA" in (each, *script.values_of(each[2:-1])) for each in given)


def _holds_languages(script: CMakeScript, variable: str) -> bool:
    return "language" in variable.lower() or any(
        each.name in _LANGUAGE_COMMANDS
        and f"${{{variable}}}" in each.values[each.name == "project" :]
        for each in script.commands
    )


def _hip_languages(script: CMakeScript, command: Command) -> str:
    """Unlike FindCUDAToolkit, the hip package cannot be found without C or C++."""
    if "HIP" in command.values[command.name == "project" :]:
        return ""
    lacks_host = command.name == "project" and not {"C", "CXX"} & set(command.values)
    scripts = (script.code, *script.tree.scripts.values())
    return "CXX HIP" if lacks_host and any(map(_NEEDS_PACKAGE.search, scripts)) else "HIP"


def _translate_find_package(script: CMakeScript, command: Command, found: set[str]) -> None:
    is_legacy_include = command.name == "include" and command.value(0) == "FindCUDA"
    if command.name != "find_package" and not is_legacy_include:
        return
    name = command.value(0).removeprefix("Find")
    package = _PACKAGES.get(name.lower())
    if package is None:
        if name in ("CCCL", "libcudacxx"):
            advice = "Find rocthrust and hipcub in its place."
            script.report(command.start, f"ROCm has no {name} package. {advice}", "error")
        return
    options = [value for value in command.values if value in ("REQUIRED", "QUIET")]
    lines = [f"find_package({' '.join([package, *options])})"]
    if name == "CUDA" and "REQUIRED" in options:
        lines += [*default_targets(script, command), "enable_language(HIP)"]
    elif name == "CUDA":
        lines += [
            *default_targets(script, command),
            "if(hip_FOUND)",
            "  enable_language(HIP)",
            "endif()",
        ]
    script.replace_command(command, *lines)
    found.add(package)


def _translate_legacy_command(script: CMakeScript, command: Command) -> None:
    """The commands of the FindCUDA module."""
    name, target = command.name, command.value(0)
    keyword = " PRIVATE" * ("CUDA_LINK_LIBRARIES_KEYWORD" in script.code)
    if name in ("cuda_add_executable", "cuda_add_library", "cuda_include_directories"):
        script.replace(command.start, command.start + len("cuda_"), "")
    if name in ("cuda_add_executable", "cuda_add_library"):
        script.add_after(command, f"target_link_libraries({target}{keyword} hip::host)")
        if "OPTIONS" in command.values[:-1]:
            options = command.arguments[command.values.index("OPTIONS") :]
            flags = script.edited(options[0].end, command.end - 1).replace('"', " ").split()
            script.replace_arguments(options, "")
            if flags:
                hip_flags = only_for_hip(";".join(flags))
                script.add_after(command, f"target_compile_options({target} PRIVATE {hip_flags})")
    elif (adds := re.fullmatch(r"cuda_add_(\w+)_to_target", name)) and (
        library := rocm_library(adds[1])
    ):
        linking = f"target_link_libraries({target}{keyword} {library.target})"
        script.replace_command(command, f"find_package({library.package} REQUIRED)", linking)
    elif _LEGACY_UNSUPPORTED.fullmatch(name):
        advice = "Add the sources to an ordinary target, with LANGUAGE HIP."
        script.report(command.start, f"{name}() has no HIP counterpart. {advice}", "error")


def _translate_libraries(script: CMakeScript, command: Command, found: set[str]) -> None:
    packages: list[str] = []
    previous_end = 0
    for reference, name in _library_references(script, command):
        library = rocm_library("cudart" if name == "toolkit" else name)
        is_adjacent = not script.code[previous_end : reference.start].strip()
        previous_end = reference.end
        if library is None:
            script.report(reference.start, no_counterpart(reference.text), "error")
        elif command.name == "find_library":
            script.replace(reference.start, reference.end, library.name or reference.text)
        elif is_adjacent and packages[-1:] == ["hip"] == [library.package]:
            _replace_library(script, command, reference, Library(""))
        else:
            _replace_library(script, command, reference, library)
            packages.append(library.package)
    for package in dict.fromkeys(packages):
        if package and package not in found and command.name not in ("if", "elseif"):
            script.add_before(command, f"find_package({package} REQUIRED)")
            if not command.nested:
                found.add(package)


def _replace_library(
    script: CMakeScript, command: Command, reference: Word, library: Library
) -> None:
    if not library.target and reference in command.arguments:
        script.replace_arguments([reference], "")
    else:
        script.replace(reference.start, reference.end, library.target)


def _library_references(script: CMakeScript, command: Command) -> list[tuple[Word, str]]:
    if command.name in ("message", "add_library"):
        return []
    references = [
        (Word(*match.span(), match[0]), name)
        for match in _LIBRARY_REFERENCE.finditer(script.code, command.start, command.end)
        for name in filter(None, match.groups())
        if "::" in match[0] or rocm_library(name) or is_nvidia_only(name)
        if match[0].strip("${}") not in script.tree.cmake_names
    ]
    if command.name in _LINKING_COMMANDS:
        references += [
            (argument, argument.text)
            for argument in command.arguments[command.name != "link_libraries" :]
            if rocm_library(argument.text) or is_nvidia_only(argument.text)
            if command.name == "find_library" or argument.text not in script.tree.cmake_names
        ]
    if command.name in _LINKING_COMMANDS or command.assignment[0]:
        files = ((each, _LIBRARY_FILE.fullmatch(each.text)) for each in command.arguments)
        references += [(each, file[1]) for each, file in files if file and rocm_library(file[1])]
    return references


def _rename_variables(script: CMakeScript, command: Command) -> None:
    mentions_cuda = "cuda" in script.code[command.start : command.end].lower()
    for pattern, template in _RENAMES if mentions_cuda else ():
        for match in pattern.finditer(script.code, command.start, command.end):
            script.replace(*match.span(), match.expand(template))
    for match in re.finditer(
        r"\b(CUDNN|NCCL)_(FOUND|INCLUDE_DIR|LIBRAR)(?:S|Y|IES)?\b",
        script.code[command.start : command.end],
    ):
        if _finds_package(script, match[1]):
            ending = {"FOUND": "FOUND", "INCLUDE_DIR": "INCLUDE_DIRS"}.get(match[2], "LIBRARIES")
            start, end = command.start + match.start(), command.start + match.end()
            script.replace(start, end, f"{_PACKAGES[match[1].lower()]}_{ending}")
    for argument in command.arguments:
        if is_nvcc(argument.text) and "EXISTS" in command.values:
            advice = "Look for hipcc with find_program, or use check_language(HIP)."
            script.report(argument.start, f"This looks for nvcc's file. {advice}")
        elif is_nvcc(argument.text) and command.name != "message":
            script.replace(argument.start, argument.end, "hipcc")
        elif argument.text in HEADERS and command.name == "find_path":
            script.replace(argument.start, argument.end, HEADERS[argument.text])


def _define_platform(script: CMakeScript, command: Command) -> None:
    """HIP's headers refuse a host compiler that has not been told the platform."""
    if _NAMES_TOOLKIT_HEADERS.search(script.code, command.start, command.end):
        if command.name == "target_include_directories":
            scope = next((v for v in command.values if v in ("PUBLIC", "INTERFACE")), "PRIVATE")
            arguments = f"{command.value(0)} {scope} {PLATFORM_MACRO}"
            script.add_after(command, f"target_compile_definitions({arguments})")
        elif command.name.endswith("include_directories") or command.assignment[0]:
            script.add_after(command, f"add_compile_definitions({PLATFORM_MACRO})")


def _finds_package(script: CMakeScript, name: str) -> bool:
    finding = re.compile(rf"(?i)find_package\s*\(\s*{name}\b")
    return any(map(finding.search, (script.code, *script.tree.scripts.values())))


def _report_left_overs(script: CMakeScript, command: Command) -> None:
    if command.name in ("add_custom_command", "add_custom_target", "execute_process", "add_test"):
        script.report_tools(command.start, command.end)
    for match in _LEFT_OVER.finditer(script.code, command.start, command.end):
        if script.is_replaced(match.start()):
            continue
        if "VERSION" in match[0]:
            advice = "It is empty in a HIP build: decide which branch ROCm should take."
        else:
            advice = "Remove it, or replace it by hand."
        script.report(match.start(), f"{match[0]} has no HIP counterpart. {advice}")
