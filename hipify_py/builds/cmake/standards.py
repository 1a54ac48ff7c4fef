"""Raising the C++ standard where a translation needs a newer one."""

import re
from itertools import pairwise

from hipify_py.builds.cmake.syntax import CMakeScript, Command
from hipify_py.builds.script import Word
from hipify_py.mapping import standards

_SETTING = re.compile(r"(CMAKE_)?(CUDA|CXX)_STANDARD")
_FOR_ALL_LANGUAGES = ("add_definitions", "add_compile_options", "target_compile_options")
_FLAG = re.compile(r"(?<=-std=)(?:c|gnu)\+\+\d\w")


def raise_standards(script: CMakeScript, command: Command) -> None:
    variable, values = command.assignment
    if _SETTING.fullmatch(variable) and values:
        _raise(script, command, variable, values[0])
    elif command.name in ("set_target_properties", "set_property"):
        for name, value in pairwise(command.arguments):
            if _SETTING.fullmatch(name.text):
                _raise(script, command, name.text, value)
    elif command.name in _FOR_ALL_LANGUAGES or variable.startswith("CMAKE_CXX_FLAGS"):
        for flag in _FLAG.finditer(script.code, command.start, command.end):
            needs = script.tree.needs
            least = needs.for_host if variable else needs.for_gpu
            if (dialect := standards.raised(flag[0], least)) != flag[0]:
                script.replace(*flag.span(), dialect)
                script.explain(flag.start(), standards.raised_note(least))


def _raise(script: CMakeScript, command: Command, name: str, value: Word) -> None:
    number = re.sub(r"^\$\{(\w+)\}$", lambda use: script.constants.get(use[1], ""), value.text)
    if standards.year_of(number) and not standards.is_older(number, standards.FOR_ROCPRIM):
        return
    needs = script.tree.needs
    least = needs.for_gpu
    if standards.year_of(number) is None:
        if least == standards.FOR_ROCPRIM and not _SETTING.search(value.text):
            why = "ROCm's Thrust and CUB need C++17"
            script.report(value.start, f"{why}. Check that {value.text} is 17 or later.")
    elif "CUDA" in name or standards.is_older(number, needs.for_host):
        if standards.is_older(number, least):
            script.replace(value.start, value.end, str(least))
            script.explain(value.start, standards.raised_note(least))
    elif standards.is_older(number, least) and not _has_own_standard(script, command):
        _set_for_hip(script, command, value, least)
        script.explain(value.start, standards.raised_note(least))


def _has_own_standard(script: CMakeScript, command: Command) -> bool:
    """Without one, GPU code follows the standard of C++."""
    own = re.compile(r"(CUDA|HIP)_STANDARD\s")
    return own.search(script.code, *(() if command.name == "set" else command.span)) is not None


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
