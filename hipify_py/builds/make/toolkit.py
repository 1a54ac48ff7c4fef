"""The CUDA toolkit's folders in a Makefile."""

import re

from hipify_py.builds.make.syntax import MakeScript
from hipify_py.builds.script import PLATFORM_MACRO, TOOLKIT_FOLDER
from hipify_py.mapping.link_libraries import rocm_library

_FIND_ROCM = "$(shell hipconfig --rocmpath)"
_USUAL_VARIABLES = ("CUDA_PATH", "CUDA_HOME", "CUDA_ROOT", "CUDA_INSTALL_PATH", "CUDA_DIR")
_SUBFOLDER = r"/+(?:targets/[^/\s]+/)?(include|lib)(?:64|\$[({]\w+[)}])?(?:/stubs)?"
_LIBRARY_FILE = r"/+lib(\w+)\.(?:a|so[.\d]*)(?!\S)"


def translate_toolkit_folders(script: MakeScript) -> None:
    """Uses move to ROCM_PATH, since the environment may well set CUDA_HOME to a real toolkit."""
    variables = _toolkit_variables(script)
    root = "|".join([TOOLKIT_FOLDER, *(rf"\$[({{]{re.escape(name)}[)}}]" for name in variables)])
    folders = re.compile(rf"(?:{root}){_SUBFOLDER}/?(?![\w/$])")
    uses = list(folders.finditer(script.code))
    for use in uses:
        script.replace(*use.span(), f"$(ROCM_PATH)/{use[1]}")
    for file in re.finditer(f"(?:{root}){_SUBFOLDER}{_LIBRARY_FILE}", script.code):
        if library := rocm_library(file[2]):
            uses.append(file)
            linking = f"-L$(ROCM_PATH)/lib -l{library.name}" if library.name else ""
            script.replace(*file.span(), linking)
    if uses and "ROCM_PATH" not in script.values:
        first = script.line_start(script.lines[0].whole.start)
        script.replace(first, first, f"ROCM_PATH ?= {_FIND_ROCM}\n")
    # HIP's headers refuse a host compiler that has not been told the platform.
    for flag in re.finditer(r"(?<![^\s=])(?:-I|-isystem)[ \t]*(\S+)", script.code):
        if any(use[1] == "include" for use in folders.finditer(_with_value(script, flag[1]))):
            script.replace(flag.start(), flag.start(), f"-D{PLATFORM_MACRO} ")
    _settle_definitions(script, variables)
    for left in re.finditer(root, script.code):
        if not script.is_replaced(left.start()):
            advice = "Point it to ROCm's folder, which `hipconfig --rocmpath` prints, or remove it."
            script.report(left.start(), f"{left[0]} is the CUDA toolkit's folder. {advice}")


def _toolkit_variables(script: MakeScript) -> list[str]:
    """Those that hold the toolkit's folder, and not a folder of the project."""
    definitions = script.definitions
    names = set(_USUAL_VARIABLES) - {"CUDA_DIR"} - {name for name, _ in definitions}
    for name, value in definitions:
        is_usual = name in _USUAL_VARIABLES and re.search(r"nvcc|NVCC|CUDA_|^/", value)
        if is_usual or re.fullmatch(rf'"?{TOOLKIT_FOLDER}/?"?', value):
            names.add(name)
    return sorted(names)


def _with_value(script: MakeScript, text: str) -> str:
    """`text`, and the values of the variable that it consists of."""
    wanted = text.strip('"$(){}')
    return " ".join([text, *(value for name, value in script.definitions if name == wanted)])


def _settle_definitions(script: MakeScript, variables: list[str]) -> None:
    """Drop one whose uses have all moved. One with none here is for a file that includes this."""
    for name in filter(script.values.__contains__, variables):
        uses = list(re.finditer(rf"(?:\$[({{]|def +){re.escape(name)}\b", script.code))
        for line in script.values[name]:
            if uses and all(script.is_replaced(use.start()) for use in uses):
                script.remove_statement(*line.whole)
            elif not uses and re.fullmatch(rf"{TOOLKIT_FOLDER}/?", script.body(line)):
                script.replace(line.start, line.end, _FIND_ROCM)
