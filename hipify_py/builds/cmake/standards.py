"""Raising the C++ standard where a translation needs a newer one."""

import re
from itertools import pairwise

from hipify_py.builds.cmake.syntax import CMakeScript, Command
from hipify_py.builds.script import Word
from hipify_py.mapping import standards

_SETTING = re.compile(r"(CMAKE_)?(CUDA|CXX)_STANDARD")
_OWN_SETTING = re.compile(r"\bCMAKE_(CUDA|HIP)_STANDARD\b")
_FOR_ALL_LANGUAGES = re.compile(r"add_definitions|(add|target)_compile_options")
_PROPERTY_FLAGS = ("COMPILE_FLAGS", "COMPILE_OPTIONS")
_FROM_VARIABLE = re.compile(r"-std[= ](?:c|gnu)\+\+(\$\{(\w+)\})")
_HOST_CONDITION = re.compile(r"COMPILE_LANG\w+:(?![\w,]*CUDA)")


def raise_standards(script: CMakeScript, command: Command) -> None:
    """This comes after nvcc's own flags are converted."""
    variable, values = command.assignment
    for flag in _FROM_VARIABLE.finditer(script.code, *command.span):
        _check_variable(script, flag)
    if _SETTING.fullmatch(variable) and values:
        _raise(script, command, variable, values[0])
    elif variable.startswith("CMAKE_CXX_FLAGS"):
        script.raise_standard_flags(*command.span, for_gpu=False)
    elif variable and "-std=" in script.code[command.start : command.end]:
        script.raise_standard_flags(*command.span, for_gpu=variable in _gpu_variables(script))
    elif _FOR_ALL_LANGUAGES.fullmatch(command.name):
        for argument in command.arguments:
            for_gpu = not _HOST_CONDITION.search(argument.text)
            script.raise_standard_flags(argument.start, argument.end, for_gpu=for_gpu)
    elif re.fullmatch(r"set_\w*propert(y|ies)", command.name):
        for name, value in pairwise(command.arguments):
            if _SETTING.fullmatch(name.text):
                _raise(script, command, name.text, value)
            elif name.text in _PROPERTY_FLAGS:
                script.raise_standard_flags(value.start, value.end, for_gpu=True)


def _check_variable(script: CMakeScript, flag: re.Match[str]) -> None:
    number = script.constants.get(flag[2], "")
    may_be_old = standards.year_of(number) is None or standards.is_older(
        number, standards.FOR_ROCPRIM
    )
    if may_be_old and script.tree.gpu_standard == standards.FOR_ROCPRIM:
        advice = f"If this flag reaches GPU code, check that {flag[1]} is 17 or later."
        script.report(flag.start(), f"ROCm's Thrust and CUB need C++17. {advice}")


def _gpu_variables(script: CMakeScript) -> set[str]:
    uses = (
        script.code[each.start : each.end]
        for each in script.commands
        if _FOR_ALL_LANGUAGES.fullmatch(each.name) or re.search("CUDA|NVCC", each.assignment[0])
    )
    return set(re.findall(r"\$\{(\w+)\}", script.expanded(" ".join(uses))))


def _raise(script: CMakeScript, command: Command, name: str, value: Word) -> None:
    number = re.sub(r"^\$\{(\w+)\}$", lambda use: script.constants.get(use[1], ""), value.text)
    is_known = standards.year_of(number) is not None
    if is_known and not standards.is_older(number, standards.FOR_ROCPRIM):
        return
    least = max(script.tree.gpu_standard, script.tree.host_standard)
    if not is_known:
        if least == standards.FOR_ROCPRIM and not _SETTING.search(value.text):
            why = "ROCm's Thrust and CUB need C++17"
            script.report(value.start, f"{why}. Check that {value.text} is 17 or later.")
    elif "CUDA" in name or standards.is_older(number, script.tree.host_standard):
        if standards.is_older(number, least):
            script.replace(value.start, value.end, str(least))
            script.explain(value.start, standards.raised_note(least))
    elif standards.is_older(number, least) and not _has_own_standard(script, command):
        _set_for_hip(script, command, value, least)
        script.explain(value.start, standards.raised_note(least))


def _has_own_standard(script: CMakeScript, command: Command) -> bool:
    """Without one, GPU code follows the standard of C++."""
    if re.search(r"\b(CUDA|HIP)_STANDARD\s", script.code[command.start : command.end]):
        return True
    others = (text for path, text in script.tree.scripts.items() if _is_above(path, script))
    own = (each for each in script.commands if _OWN_SETTING.fullmatch(each.assignment[0]))
    return any(_OWN_SETTING.search(text) for text in others) or any(
        not each.nested or each.start < command.start or "HIP" in each.value(0) for each in own
    )


def _is_above(path: str, script: CMakeScript) -> bool:
    folder = path.removesuffix("CMakeLists.txt")
    return path != script.path and folder != path and script.path.startswith(folder)


def _set_for_hip(script: CMakeScript, command: Command, value: Word, least: int) -> None:
    if command.name == "set":
        script.add_after(command, f"set(CMAKE_HIP_STANDARD {least})")
    elif command.name == "set_target_properties":
        end = script.outer(value).end
        script.replace(end, end, f" HIP_STANDARD {least}")
    else:
        scope = " ".join(command.values[: command.values.index("CXX_STANDARD")])
        line = f"set_property({scope} HIP_STANDARD {least})"
        if line not in script.code:
            script.add_after(command, line)
