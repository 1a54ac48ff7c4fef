"""Translate a Makefile: the compiler, its flags, the libraries and the toolkit's folders."""

import posixpath
import re
from collections.abc import Iterator
from itertools import groupby

from hipify_py.builds.context import MAKEFILE, BuildContext
from hipify_py.builds.make.commands import Recipes
from hipify_py.builds.make.sources import translate_sources
from hipify_py.builds.make.syntax import MAKEFILE_NAMES, MAX_NESTING, Line, MakeScript, exports
from hipify_py.builds.make.toolkit import translate_toolkit_folders
from hipify_py.builds.script import WERROR, Word
from hipify_py.findings import Finding
from hipify_py.mapping import gcc_flags
from hipify_py.mapping.link_libraries import is_nvidia_only, no_counterpart, rocm_library
from hipify_py.mapping.nvcc_flags import is_nvcc, targets_note

_ADDS_LIBRARY_FLAG = re.compile(r"^..(addprefix -l,|patsubst %,-l%,|foreach .*,\s*-l\$)")
_BUILT_IN_FLAGS = {"CC": "$(CFLAGS) $(CPPFLAGS) $(LDFLAGS)", "CXX": "$(CXXFLAGS) $(CPPFLAGS)"}
_TESTS_FILE = re.compile(r"(?:\$[({](?:wildcard|realpath)|(?:test|\[)(?: !)? +-[efx])\s+$")
_FIND_HIPCC = "$(shell command -v hipcc)"
_NAMES_NVCC = re.compile(r"^(?!.*(?:dir|--version|-V))(?:.*[\s/,\"])?nvcc\b(?![.-])")


def translate_makefile(text: str, path: str, context: BuildContext) -> tuple[str, list[Finding]]:
    script = MakeScript(text, path, context)
    if script.too_deep is not None:
        message = f"This is nested over {MAX_NESTING} deep, so the file was not translated."
        script.report(script.too_deep, f"{message} Simplify it.", "error")
        return script.finish()
    translate_sources(script)
    commands = _all_commands(script)
    compilers = _compiler_variables(script)
    flag_variables = _flag_variables(script, commands, compilers) | _flags_for_others(script)
    _keep_architecture_variables(script)
    recipes = Recipes(script)
    archiving = set()
    for line, words in commands:
        if (run := _from_nvcc_on(words, compilers)) and _is_command(script, line, run):
            if recipes.archive(line, run):
                archiving.add(words[0])
            else:
                recipes.adapt(line, run)
    recipes.adapt_built_in_rules(compilers)
    for line, words in (each for each in commands if each[1][0] not in archiving):
        is_assignment = line.kind == "assignment"
        holds_flags = is_assignment and (line.name in flag_variables or "NVCC" in line.name)
        for_nvcc = bool(_from_nvcc_on(words, compilers)) or (holds_flags and _is_value(line, words))
        script.convert_flags(words, for_nvcc=for_nvcc)
        for word in words:
            _translate_program(script, word)
    _adapt_host_flags(script)
    _drop_host_compiler_prefixes(script)
    _translate_bare_libraries(script)
    translate_toolkit_folders(script)
    return script.finish()


def _is_value(line: Line, words: list[Word]) -> bool:
    return words[0].start == line.start


def _is_command(script: MakeScript, line: Line, words: list[Word]) -> bool:
    """In a recipe, or on a line of a `define`, which is a recipe to be."""
    if line.kind != "other":
        return line.kind == "recipe"
    return len(words) > 1 and not script.code[line.start : words[0].start].strip()


def _all_commands(script: MakeScript) -> list[tuple[Line, list[Word]]]:
    return [(line, words) for line in script.lines for words in _commands(script, line)]


def _flag_variables(
    script: MakeScript, commands: list[tuple[Line, list[Word]]], compilers: set[str]
) -> set[str]:
    """Those whose values reach nvcc, by a recipe or by one of make's own rules."""
    used = [word.text for _, words in commands for word in _from_nvcc_on(words, compilers)]
    used += (flags for compiler, flags in _BUILT_IN_FLAGS.items() if compiler in compilers)
    return set(re.findall(r"\$[({]([\w.-]+)[:)}]", script.expanded(" ".join(used))))


def _flags_for_others(script: MakeScript) -> set[str]:
    """The same, in the Makefiles that include this one or that it exports to."""
    name, found = posixpath.basename(script.path), set[str]()
    exported = set(exports(script.code))
    if name in MAKEFILE_NAMES and not exported:
        return found
    for path, text in script.tree.scripts.items():
        is_heir = bool(exported) and path.startswith(script.folder)
        is_other = path != script.path and MAKEFILE.fullmatch(posixpath.basename(path))
        if is_other and (is_heir or name in text):
            other = MakeScript(text, path, script.tree)
            if other.too_deep is None:
                used = _flag_variables(other, _all_commands(other), _compiler_variables(other))
                found |= used if script.path in other.included_paths else used & exported
    return found


def _adapt_host_flags(script: MakeScript) -> None:
    """For host files, which now read HIP's headers. In a function call, a flag may be a pattern."""
    is_strict = script.tree.has_host_code and script.mentions_cuda
    is_strict = is_strict and gcc_flags.IGNORED_STATUSES[0] not in script.code
    lines = (line for line in script.lines if line.kind in ("assignment", "recipe"))
    for word in (word for line in lines for word in script.split_words(line.start, line.end)):
        if word.text.startswith(("-std=", "--std=")):
            script.raise_standard_flags(word.start, word.end, for_gpu=False)
        elif (
            is_strict
            and WERROR.match(script.code, word.start)
            and not script.is_replaced(word.start)
        ):
            script.replace(word.end, word.end, f" {' '.join(gcc_flags.IGNORED_STATUSES)}")
            script.explain(word.start, gcc_flags.STATUSES_NOTE)


def _commands(script: MakeScript, line: Line) -> Iterator[list[Word]]:
    """The runs of words in a line and in its function calls, but for those that print."""
    spans = [(line.start, line.end)] if line.kind != "rule" else []
    calls = script.calls(*line.whole)
    spans += [span for call in calls if call.name != "addprefix" for span in call.arguments]
    for span in spans:
        for is_break, run in groupby(script.split_words(*span), lambda word: word.text in ";|&`"):
            words = list(run)
            if not is_break and words[0].text.lstrip("@-") not in ("echo", "printf"):
                yield words


def _program(word: Word) -> str:
    """Without the marks that may start a recipe."""
    return re.sub(r"^[@+-]+(?=nvcc$|[$/])", "", word.text)


def _compiler_variables(script: MakeScript) -> set[str]:
    definitions = script.definitions
    direct = {"NVCC"} | {name for name, value in definitions if _NAMES_NVCC.search(value)}
    return direct | {
        n for n, value in definitions if value.partition(" ")[0].strip("$(){}") in direct
    }


def _from_nvcc_on(words: list[Word], compilers: set[str]) -> list[Word]:
    for index, word in enumerate(words):
        variable = re.search(r"\$[({]([\w.-]+)[)}]\"?$", word.text)
        if is_nvcc(_program(word)) or (variable and variable[1] in compilers):
            return words[index:]
    return []


def _translate_program(script: MakeScript, word: Word) -> None:
    program = _program(word)
    if is_nvcc(program):
        is_file = _TESTS_FILE.search(script.code, max(word.start - 20, 0), word.start)
        script.replace(word.end - len(program), word.end, _FIND_HIPCC if is_file else "hipcc")
    elif "(" not in word.text.replace("$(", "", 1) and " " not in word.text:
        script.report_tools(word.start, word.end)
    if word.text == "--version" and "release" in script.code[word.end :].partition("\n")[0]:
        advice = "hipcc prints its version in another form: adjust the test."
        script.report(word.start, f"This reads the version of nvcc. {advice}")


def _keep_architecture_variables(script: MakeScript) -> None:
    """`-arch=$(ARCH)` stays adjustable from the command line."""
    archs = script.tree.options.arch
    for use in re.finditer(r"--?(?:arch|gpu-architecture)[= ](\$[({](\w+)[)}])(?!\S)", script.code):
        lines = script.values.get(use[2], [])
        if lines and all(re.fullmatch(r"sm_\w+|native", script.body(line)) for line in lines):
            script.replace(*use.span(), f"--offload-arch={use[1]}")
            for line in lines:
                script.replace(line.start, line.end, ",".join(archs))
                script.explain(line.start, targets_note(archs))


def _drop_host_compiler_prefixes(script: MakeScript) -> None:
    for call in script.calls(0, len(script.code)):
        prefix = call.arguments[0].of(script.code).strip()
        if call.name == "addprefix" and prefix.rstrip("=") in ("-Xcompiler", "--compiler-options"):
            flags = call.arguments[-1].of(script.text).strip()
            script.replace(*call.whole, " ".join(script.from_gcc([flags], call.whole.start)))


def _translate_bare_libraries(script: MakeScript) -> None:
    """Names that get their `-l` from a function."""
    spans = [
        call.arguments[1 if call.name == "foreach" else -1]
        for call in script.calls(0, len(script.code))
        if len(call.arguments) > 1 and _ADDS_LIBRARY_FLAG.search(call.whole.of(script.code))
    ]
    variables = script.reachable(" ".join(span.of(script.code) for span in spans))
    lines = (line for name in sorted(variables) for line in script.values.get(name, ()))
    for start, end in (*spans, *((line.start, line.end) for line in lines)):
        for word in script.split_words(start, end):
            if library := rocm_library(word.text):
                script.replace_words(word, word, library.name)
            elif is_nvidia_only(word.text):
                script.report(word.start, no_counterpart(word.text), "error")
