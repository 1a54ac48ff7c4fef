"""Source names in CMake: follow the renaming, and keep those files compiled for the GPU.

CMake picks a language by suffix, so a `.cu` file that is now a `.cpp` file needs `LANGUAGE HIP`.
That property holds for one directory. Where a command gives the file straight to a target, it is
set beside the command. A name that travels through variables, globs or functions could end up in
any directory, so the project's own CMakeLists.txt sets it for all of them.
"""

import posixpath
import re
from collections.abc import Iterator
from itertools import pairwise

from hipify_py.builds.cmake.syntax import CMakeScript, Command, format_command, quoted
from hipify_py.builds.context import UNKNOWN, relative_to
from hipify_py.builds.script import Word

_TARGET_COMMANDS = re.compile(r"(cuda_)?add_(executable|library)|target_sources")
_NO_COMPILING = re.compile(
    r"if|elseif|install|string|source_group|add_custom_target|add_test|set_source_files_properties"
)
_LANGUAGE = "PROPERTIES LANGUAGE HIP"
_MARKER = "hipify_compile_as_hip"
_MARKER_DEFINITION = f"""function({_MARKER} directory)
  set_source_files_properties(${{ARGN}} DIRECTORY "${{directory}}" {_LANGUAGE})
  get_property(children DIRECTORY "${{directory}}" PROPERTY SUBDIRECTORIES)
  foreach(child IN LISTS children)
    {_MARKER}("${{child}}" ${{ARGN}})
  endforeach()
endfunction()"""


def translate_sources(script: CMakeScript) -> None:
    earlier = _already_marked(script)
    for command in script.commands:
        if command.name != "message" and "cu" in script.code[command.start : command.end]:
            _rename(script, command, earlier)
        _keep_glob_exact(script, command)
    if script.tree.units:
        _mark_travelling_names(script)


def _unit_names(script: CMakeScript, command: Command) -> Iterator[Word]:
    for argument in command.arguments:
        whole = script.is_quoted(argument) and not re.search(r'[;<="]|\.cu\s|\s-', argument.text)
        if whole and argument.text.endswith(".cu"):
            yield argument
        elif ".cu" in argument.text:
            for name in re.finditer(r'[^\s;:>"=]+', argument.text):
                if name[0].endswith(".cu"):
                    yield Word(argument.start + name.start(), argument.start + name.end(), name[0])


def _as_pattern(script: CMakeScript, name: str) -> str:
    """A name as a glob, with the variables filled in whose value is plain to see."""
    if "$" in name:
        root = posixpath.dirname(_root_of(script.path, script))
        known = script.constants | {"PROJECT_SOURCE_DIR": f"/{root}"}
        if not root:
            known["CMAKE_SOURCE_DIR"] = "/"
        for _ in range(3):
            name = re.sub(r"\$\{(\w+)\}", lambda use: known.get(use[1], use[0]), name)[:1000]
    name = re.sub(r"^\$\{CMAKE_CURRENT_(SOURCE|LIST)_DIR\}", ".", name)
    name = re.sub(r"^\.cu$", "*.cu", name)
    return re.sub(r"\$\w*\{.*\}", UNKNOWN, name)


def _rename(script: CMakeScript, command: Command, earlier: set[str]) -> None:
    for previous, argument in pairwise(command.arguments):
        if argument.text == "cu" and previous.text != "-x" and _globs_by_variable(script):
            script.report_bare_suffix(argument.start)
    direct = _TARGET_COMMANDS.fullmatch(command.name)
    marked = []
    for name in _unit_names(script, command):
        if command.name in ("if", "elseif", "string", "list") and _is_suffix_test(command, name):
            advice = f"They now end in {script.tree.options.suffix}: adjust the test."
            if script.tree.options.suffix != ".cu":
                script.report(name.start, f"This tells CUDA sources by their suffix. {advice}")
            continue
        pattern = _as_pattern(script, name.text)
        suffix = script.rename_unit(name.end - len(".cu"), pattern)
        generated = command.name == "set" and not script.tree.find(pattern, script.folder)
        if suffix != ".hip" and (direct or (generated and "*" not in pattern)):
            marked.append(name.text.removesuffix(".cu") + suffix)
    marked = [f'"{name}"' if " " in name else name for name in marked]
    if marked := [name for name in marked if name not in earlier]:
        scope = [f"TARGET_DIRECTORY {command.value(0)}"] * (command.name == "target_sources")
        arguments = [*marked, *scope, _LANGUAGE]
        script.add_after(command, format_command("set_source_files_properties", arguments))
    if command.name in ("if", "elseif", "list", "string"):
        _report_suffix_expressions(script, command)


def _globs_by_variable(script: CMakeScript) -> bool:
    return any("*.${" in text for text in (script.code, *script.tree.scripts.values()))


def _is_suffix_test(command: Command, name: Word) -> bool:
    is_expression = "MATCHES" in command.values or "REGEX" in command.values
    is_bare = name.text == ".cu" and "REPLACE" not in command.values
    return is_bare or (is_expression and not re.search(r"\w[\\]*\.cu$", name.text))


def _report_suffix_expressions(script: CMakeScript, command: Command) -> None:
    for argument in command.arguments:
        if script.tree.options.suffix != ".cu" and re.search(r"\.cu\$$|[(|]cu[|)]", argument.text):
            advice = f"They now end in {script.tree.options.suffix}: adjust the expression."
            script.report(argument.start, f"This tells CUDA sources by their suffix. {advice}")


def _already_marked(script: CMakeScript) -> set[str]:
    marks = (
        c for c in script.commands if c.name == _MARKER or c.values[-2:] == ["LANGUAGE", "HIP"]
    )
    return {script.outer(argument).text for mark in marks for argument in mark.arguments}


def _globs(script: CMakeScript, command: Command) -> tuple[str, list[str]]:
    """The variable that a command fills from the file system, and the patterns."""
    if command.name == "aux_source_directory":
        return command.value(1), [_as_pattern(script, f"{command.value(0)}/*.c*")]
    if command.name != "file" or not command.value(0).startswith("GLOB"):
        return "", []
    globs = [
        _as_pattern(script, value) for value in command.values[2:] if re.search(r"[*?\[]", value)
    ]
    if command.value(0) == "GLOB_RECURSE":
        globs = [posixpath.join(head, "**", tail) for head, tail in map(posixpath.split, globs)]
    return command.value(1), globs


def _keep_glob_exact(script: CMakeScript, command: Command) -> None:
    """`*.cu` as `*.cpp` would take host files in, and `*.cpp` the former `.cu` files."""
    variable, globs = _globs(script, command)
    if not globs:
        return
    tails, exact = script.tree.intruders(globs, script.folder)
    if tails:
        names = "|".join(re.sub(r"[^\w/ -]", _match_one, tail) for tail in tails)
        script.add_after(command, f'list(FILTER {variable} EXCLUDE REGEX "(^|/)({names})$")')
    for path in exact:
        absolute = '"${CMAKE_CURRENT_SOURCE_DIR}/' + quoted(path).strip('"') + '"'
        script.add_after(command, f"list(REMOVE_ITEM {variable} {absolute} {quoted(path)})")


def _match_one(character: re.Match[str]) -> str:
    """Without backslashes, which CMake would read twice."""
    return f"[{character[0]}]" if character[0] in ".+*?()|" else "."


def _travelling_units(script: CMakeScript) -> Iterator[str]:
    tree = script.tree
    for command in script.commands:
        if globs := _globs(script, command)[1]:
            yield from tree.matching(globs, script.folder)
        elif not (
            _TARGET_COMMANDS.fullmatch(command.name) or _NO_COMPILING.fullmatch(command.name)
        ):
            copies = command.name in ("add_custom_command", "file", "message")
            for name in () if copies else _unit_names(script, command):
                yield from tree.find(_as_pattern(script, name.text), script.folder)


def _mark_travelling_names(script: CMakeScript) -> None:
    tree = script.tree
    if not script.path.endswith("CMakeLists.txt") or _root_of(script.path, script) != script.path:
        return
    others = [
        CMakeScript(text, path, tree)
        for path, text in tree.scripts.items()
        if path.startswith(script.folder) and path != script.path
        if path.endswith(("CMakeLists.txt", ".cmake")) and _root_of(path, script) == script.path
    ]
    units = {unit for part in (script, *others) for unit in _travelling_units(part)}
    outputs = sorted(tree.units[unit] for unit in units if unit in tree.units)
    names = [quoted(relative_to(path, script.folder)) for path in outputs]
    marked = _already_marked(script)
    names = [name for name in names if name not in marked and not name.rstrip('"').endswith(".hip")]
    if not names:
        return
    if any(c.name == "add_subdirectory" for part in (script, *others) for c in part.commands):
        call = format_command(_MARKER, ['"${CMAKE_CURRENT_SOURCE_DIR}"', *names])
        statement = f"{_MARKER_DEFINITION}\n{call}"
    else:
        statement = format_command("set_source_files_properties", [*names, _LANGUAGE])
    gap = "\n" if script.text.endswith("\n") else "\n\n"
    end = len(script.text)
    script.replace(end, end, f"{gap}# These sources hold GPU code.\n{statement}\n")


def _root_of(path: str, script: CMakeScript) -> str:
    """The nearest CMakeLists.txt above `path` that starts a project, or else the outermost."""
    root, folder = path, path
    while folder:
        folder = posixpath.dirname(folder).rstrip("/")
        candidate = posixpath.join(folder, "CMakeLists.txt")
        text = script.text if candidate == script.path else script.tree.scripts.get(candidate)
        if text is not None:
            root = candidate
            if re.search(r"(?im)^[ \t]*project[ \t]*\(", text):
                break
    return root
