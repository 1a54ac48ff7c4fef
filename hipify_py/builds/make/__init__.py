"""Translate a Makefile: the compiler, its flags, the libraries and the toolkit's folders."""

import re
from collections.abc import Iterator
from itertools import groupby

from hipify_py.builds.context import BuildContext
from hipify_py.builds.make.commands import Recipes
from hipify_py.builds.make.sources import translate_sources
from hipify_py.builds.make.syntax import MAX_NESTING, Line, MakeScript
from hipify_py.builds.make.toolkit import translate_toolkit_folders
from hipify_py.builds.script import Word
from hipify_py.findings import Finding
from hipify_py.mapping.link_libraries import is_nvidia_only, no_counterpart, rocm_library
from hipify_py.mapping.nvcc_flags import is_nvcc, targets_note

_ADDS_LIBRARY_FLAG = re.compile(r"^..(addprefix -l,|patsubst %,-l%,|foreach .*,\s*-l\$)")
_NAMES_NVCC = re.compile(r"^(?!.*(?:dir|--version|-V))(?:.*[\s/,\"])?nvcc\b(?![.-])")


def translate_makefile(text: str, path: str, context: BuildContext) -> tuple[str, list[Finding]]:
    script = MakeScript(text, path, context)
    if script.too_deep is not None:
        message = f"This is nested over {MAX_NESTING} deep, so the file was not translated."
        script.report(script.too_deep, f"{message} Simplify it.", "error")
        return script.finish()
    translate_sources(script)
    commands = [(line, words) for line in script.lines for words in _commands(script, line)]
    compilers = _compiler_variables(script)
    runs = [(line, run) for line, words in commands if (run := _from_nvcc_on(words, compilers))]
    flag_variables = script.reachable(" ".join(word.text for _, run in runs for word in run))
    _keep_architecture_variables(script)
    recipes = Recipes(script)
    for line, run in runs:
        if line.kind == "recipe":
            recipes.adapt(line, run)
    recipes.add_rule_for_c()
    for line, words in commands:
        is_assignment = line.kind == "assignment"
        holds_flags = is_assignment and (line.name in flag_variables or "NVCC" in line.name)
        for_nvcc = bool(_from_nvcc_on(words, compilers)) or (holds_flags and _is_value(line, words))
        script.convert_flags(words, for_nvcc=for_nvcc)
        for word in words:
            _translate_program(script, word)
    _drop_host_compiler_prefixes(script)
    _translate_bare_libraries(script)
    translate_toolkit_folders(script)
    return script.finish()


def _is_value(line: Line, words: list[Word]) -> bool:
    return words[0].start == line.start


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
        script.replace(word.end - len(program), word.end, "hipcc")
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
            script.replace(*call.whole, call.arguments[-1].of(script.text).strip())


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
