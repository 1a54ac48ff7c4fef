"""Compiler flags, architectures and separable compilation in CMake."""

import re
from collections.abc import Iterator
from itertools import pairwise

from hipify_py.builds.cmake.syntax import CMakeScript, Command
from hipify_py.builds.script import Word
from hipify_py.mapping.nvcc_flags import (
    DEVICE_ONLY,
    RELOCATABLE,
    is_nvcc,
    takes_value,
    targets_note,
)

_FLAG_COMMANDS = re.compile(
    r"set|list|string|add_definitions|(add|target)_(compile|link)_options|set_\w*propert(y|ies)"
    r"|target_link_libraries|link_libraries|add_custom_(command|target)|execute_process|cuda_add_\w+"
)
_FOR_NVCC = re.compile(r"(?i:nvcc)|CUDA\w*_(FLAGS|OPTIONS|COMPILER)|(LANGUAGE|_ID):CUDA")
_OPENING = re.compile(r"(?:\$<(?:\$<[^\s;]*?>+|\w+):|SHELL:)+")
_ONLY_HIP = "$<$<COMPILE_LANGUAGE:HIP>:{}>"
_RELOCATABLE_LINK = f'"$<$<LINK_LANGUAGE:HIP>:{RELOCATABLE};--hip-link>"'
_DOES_NOTHING = re.compile(
    r"""set\s*\(\s*(\w+)\s+"?\$\{\1\}\s*"?\s*\)
      | (?:list|string)\s*\(\s*APPEND\s+\w+\s*(?:"\s*")?\s*\)
      | (?:add_compile_options\s*\(|target_compile_options\s*\(\s*\S+\s+[A-Z]+)
        (?:\s*"?\$<\$<COMPILE_LANGUAGE:\w+>:\s*>"?)*\s*\)""",
    re.VERBOSE | re.IGNORECASE,
)
_EMPTY_CONDITION = re.compile(r"\$<\$<\S*>:(SHELL:)?\s*>")
_FALSE = re.compile(r"0|OFF|NO|FALSE|N|", re.IGNORECASE)


def translate_flags(script: CMakeScript, command: Command) -> None:
    variable, values = command.assignment
    if variable == "CMAKE_CUDA_ARCHITECTURES":
        _replace_architectures(script, values)
    elif re.fullmatch(r"(CMAKE_)?CUDA_SEPARABLE_COMPILATION", variable) and values:
        compiling = f"add_compile_options({_ONLY_HIP.format(RELOCATABLE)})"
        lines = [compiling, f"add_link_options({_RELOCATABLE_LINK})"]
        script.replace_command(command, *_if_true(values[0].text, lines))
    elif _FLAG_COMMANDS.fullmatch(command.name):
        _translate_properties(script, command)
        _convert(script, command)
        if variable.startswith("CUDA_NVCC_FLAGS"):
            _replace_legacy_flags(script, command, variable)


def only_for_hip(flags: str) -> str:
    return f'"{_ONLY_HIP.format(flags)}"'


def default_targets(script: CMakeScript, enabling: Command) -> list[str]:
    """What must come before the HIP language is enabled, or CMake picks a target by itself."""
    options, variable = script.tree.options, "CMAKE_CUDA_ARCHITECTURES"
    earlier = (each for each in script.commands if each.start < enabling.start)
    if any(_sets_targets(script, each) for each in earlier):
        return []
    # Once the language is enabled the variable is defined, so a default there never applies.
    comes_too_late = re.compile(rf"NOT\s+(DEFINED\s+)?{variable}").search(script.code, enabling.end)
    if not options.has_arch_set and not comes_too_late:
        return []
    return [f'set(CMAKE_HIP_ARCHITECTURES "{";".join(options.arch)}" CACHE STRING "AMD targets")']


def _sets_targets(script: CMakeScript, command: Command) -> bool:
    variable, values = command.assignment
    if variable != "CMAKE_CUDA_ARCHITECTURES" or not _names_targets(values):
        return False
    above = script.code[: command.start].rstrip().rpartition("\n")[2]
    return (
        not command.nested or re.search(rf"NOT\s+(DEFINED\s+)?{variable}\s*\)", above) is not None
    )


def _names_targets(values: list[Word]) -> bool:
    return not all(re.fullmatch(r"\$\{CMAKE_CUDA_ARCHITECTURES\}|OFF", v.text) for v in values)


def _convert(script: CMakeScript, command: Command) -> None:
    original = script.text[command.start : command.end]
    if "-" not in original or not command.arguments:
        return
    searches = command.name == "string" and not command.assignment[0]
    runs_nvcc = any(map(is_nvcc, command.values))
    for_nvcc = not searches and (runs_nvcc or _FOR_NVCC.search(original) is not None)
    is_string = re.fullmatch(r"CMAKE_\w+_FLAGS\w*", command.assignment[0]) is not None
    separators = dict.fromkeys(_flag_words(command.arguments[0]), " ")
    for previous, argument in pairwise(command.arguments):
        if takes_value(previous.text):
            separators[argument] = " "
            continue
        one_argument = script.is_quoted(argument) or "$<" in argument.text
        spaced = is_string or not one_argument or re.search(r"\s|SHELL:", argument.text)
        separators |= dict.fromkeys(_flag_words(argument), " " if spaced else ";")
    words = list(separators)
    if "COMPILE_LANGUAGE" in original:
        words = [word for word in words if not _is_for_another_language(script, command, word)]
    script.convert_flags(words, for_nvcc=for_nvcc, separator=separators.__getitem__)
    if not for_nvcc and command.name.endswith("_compile_options") and script.tree.units:
        script.report_host_math(words)
    for argument in command.arguments:
        may_be_empty = argument.text.startswith("$<$<") and "-" in argument.text
        if may_be_empty and _EMPTY_CONDITION.fullmatch(script.edited(argument.start, argument.end)):
            script.replace_arguments([argument], "")
    converted = script.edited(command.start, command.end)
    if converted != original and _DOES_NOTHING.fullmatch(converted):
        script.replace_command(command)
    elif RELOCATABLE in converted and RELOCATABLE not in original:
        _link_relocatable(script, command)
    if DEVICE_ONLY in converted and "${CMAKE_CUDA_COMPILER}" in command.values:
        compiler = script.outer(command.arguments[command.values.index("${CMAKE_CUDA_COMPILER}")])
        script.replace(compiler.end, compiler.end, " -x hip")


def _is_for_another_language(script: CMakeScript, command: Command, word: Word) -> bool:
    before = script.text[command.start : word.start]
    return re.search(r"COMPILE_LANGUAGE:(?![\w,]*CUDA)[\w,]+>:[^>]*$", before) is not None


def _flag_words(argument: Word) -> Iterator[Word]:
    for piece in re.finditer(r'(?:\\"[^"]*\\"|"[^"]*"|\\;|[^\s;])+', argument.text):
        opening = _OPENING.match(piece[0])
        text = piece[0][opening.end() if opening else 0 :]
        start = argument.start + piece.end() - len(text)
        while text.endswith(">") and text.count(">") > text.count("$<"):
            text = text[:-1]
        if text:
            yield Word(start, start + len(text), text)


def _link_relocatable(script: CMakeScript, command: Command) -> None:
    """Unlike nvcc, the HIP compiler must be told again when it links."""
    if command.name == "target_compile_options":
        script.add_after(command, _relocatable_target(command.value(0))[1])
    else:
        script.add_after(command, f"add_link_options({_RELOCATABLE_LINK})")


def _relocatable_target(target: str) -> list[str]:
    return [
        f"target_compile_options({target} PRIVATE {_ONLY_HIP.format(RELOCATABLE)})",
        f"target_link_options({target} PUBLIC {_RELOCATABLE_LINK})",
    ]


def _if_true(value: str, lines: list[str]) -> list[str]:
    if "$" in value:
        return [f"if({value})", *(f"  {line}" for line in lines), "endif()"]
    return [] if _FALSE.fullmatch(value) else lines


def _replace_architectures(script: CMakeScript, values: list[Word]) -> None:
    is_off = [value.text for value in values] == ["OFF"]
    if _names_targets(values) or (is_off and script.tree.options.has_arch_set):
        archs = script.tree.options.arch
        script.replace_arguments(values, archs[0] if len(archs) == 1 else f'"{";".join(archs)}"')
        script.explain(values[0].start, targets_note(archs))


def _translate_properties(script: CMakeScript, command: Command) -> None:
    values = command.values
    if command.name == "set_target_properties" and "PROPERTIES" in values:
        first = values.index("PROPERTIES") + 1
        properties = [command.arguments[i : i + 2] for i in range(first, len(values) - 1, 2)]
        targets = values[: first - 1]
    elif command.name == "set_property" and command.value(0) == "TARGET" and "PROPERTY" in values:
        first = values.index("PROPERTY") + 1
        properties = [command.arguments[first:]] if len(values) > first + 1 else []
        targets = [value for value in values[1 : first - 1] if not value.startswith("APPEND")]
    else:
        return
    added, removed = [], []
    for name, *settings in properties:
        if name.text == "CUDA_ARCHITECTURES":
            _replace_architectures(script, settings)
        elif name.text == "CUDA_SEPARABLE_COMPILATION":
            lines = [line for target in targets for line in _relocatable_target(target)]
            added += _if_true(settings[0].text, lines)
            removed.append([name, *settings])
        elif name.text in ("CUDA_RESOLVE_DEVICE_SYMBOLS", "CUDA_RUNTIME_LIBRARY"):
            removed.append([name, *settings])
    if removed and len(removed) == len(properties):
        script.replace_command(command, *added)
        return
    for arguments in removed:
        script.replace_arguments(arguments, "")
    if added:
        script.add_after(command, *added)


def _replace_legacy_flags(script: CMakeScript, command: Command, variable: str) -> None:
    """FindCUDA keeps flags in a list, and the HIP language in a string."""
    flags = script.edited(command.start, command.end).partition(variable)[2][:-1]
    flags = re.split(r"\s(?:CACHE|PARENT_SCOPE)\b", flags)[0]
    flags = re.sub(r"#.*", "", flags).replace(f"${{{variable}}}", "")
    flags = " ".join(re.sub(r'(?<!\\)"|;', " ", flags).split())
    target = variable.replace("CUDA_NVCC", "CMAKE_HIP")
    lines = [f'string(APPEND {target} " {flags}")'] * bool(flags)
    if "${" in flags:
        lines.append(f'string(REPLACE ";" " " {target} "${{{target}}}")')
    script.replace_command(command, *lines)
