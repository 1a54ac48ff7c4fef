"""The ways in which hipcc reads a recipe's command differently from nvcc."""

import re
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from hipify_py.builds.make.syntax import Line, MakeScript
from hipify_py.builds.script import PLATFORM_MACRO, Word
from hipify_py.mapping import standards
from hipify_py.mapping.nvcc_flags import RELOCATABLE, takes_value

_STOPS_BEFORE_LINKING = re.compile(
    r"(?<![^\s=])--?(c|dc|dw|E|M|MM|ptx|cubin|fatbin|compile|dlink|version)(?!\S)"
)
_RELOCATABLE = re.compile(
    r"(?<![^\s=])--?(dc|device-c|(rdc|relocatable-device-code)[= ]true)(?!\S)"
)
_NAMES_TARGETS = re.compile(
    r"(?<![\w-])--?(arch|gencode|gpu-architecture|generate-code|offload-arch)\b"
)
_STANDARD = re.compile(r"(?<![\w-])--?std[= ](?:c|gnu)\+\+(\S+)")
_C_SOURCE = re.compile(r"\.c(?![\w.+])")
_DERIVED = re.compile(
    r"\$[({](?:[\w.-]+:[^=]*=|(?:patsubst|subst) [^,]*,)[^,)}]*\.(?:o|obj)[,)}].*"
)
_ANY_SOURCE = re.compile(r"\.(cu|c|cc|cpp|cxx)(?![\w.])")
_GPU_SOURCE = re.compile(r"\.(cu|cpp)(?![\w.])")


class Recipes:
    def __init__(self, script: MakeScript) -> None:
        self._script = script
        self._whole = f"{script.code}\n{script.included}"
        self._targets = [f"--offload-arch={arch}" for arch in script.tree.options.arch]
        self._is_relocatable = _RELOCATABLE.search(self._whole) is not None

    def adapt(self, line: Line, words: list[Word]) -> None:
        """`words` start with the compiler. This comes before their flags are converted."""
        script = self._script
        command = script.expanded(" ".join(word.text for word in words))
        if "hipcc" in command or "-version" in command:
            return
        inputs = self._inputs(line, words)
        has_c = "-x cu" not in command and any(_has_c(script, text) for _, text in inputs)
        is_all_c = has_c and not any(_kinds(script, text)[0] for _, text in inputs)
        links = not _STOPS_BEFORE_LINKING.search(command)
        added = [f"-D{PLATFORM_MACRO}"] * has_c
        if links and self._is_relocatable and not _RELOCATABLE.search(command):
            added.append(RELOCATABLE)
        if (links or not is_all_c) and self._lacks_targets(command, links):
            added += self._targets
        if has_c:
            self._drop_standard(words, is_all_c)
        script.replace(words[0].end, words[0].end, "".join(f" {flag}" for flag in added))
        if not has_c:
            self._raise_standard(words, command)
        if links and "-x none" not in command:
            self._separate_objects(inputs, has_c)

    def archive(self, line: Line, words: list[Word]) -> bool:
        """`nvcc -lib` becomes `ar`, if it has nothing to compile and all its words are known."""
        script = self._script
        texts = [word.text for word in words]
        if not {"-lib", "--lib"}.intersection(texts) or "-o" not in texts[:-1]:
            return False
        objects = []
        for word, text in self._inputs(line, words):
            has_source, has_object = _kinds(script, text, source=_ANY_SOURCE)
            if has_object and not has_source:
                objects.append(word)
            elif has_source or not self._is_for_flags(words[words.index(word) - 1], word):
                return False
        if objects:
            output = words[texts.index("-o") + 1]
            names = " ".join(script.edited(word.start, word.end) for word in (output, *objects))
            start = words[0].end - len(texts[0].lstrip("@+-"))
            script.replace(start, words[-1].end, f"$(AR) rcs {names}")
        return bool(objects)

    def _is_for_flags(self, previous: Word, word: Word) -> bool:
        variable = re.fullmatch(r"\$[({]([\w.-]+)[)}]", word.text)
        values = self._script.values_of(variable[1]) if variable else []
        is_flags = bool(values) and all(value[:1] in ("", "-") for value in values)
        return is_flags or takes_value(previous.text) or bool(variable and "FLAGS" in word.text)

    def adapt_built_in_rules(self, compilers: set[str]) -> None:
        """With `CC = nvcc` or `CXX = nvcc`, make's own rules run it."""
        script = self._script
        added = ""
        if "CC" in compilers and self._lacks_rule("c"):
            added += self._rule_for_c()
        if "CXX" in compilers and self._lacks_rule("cpp"):
            command = script.expanded("$(CXX) $(CXXFLAGS) $(CPPFLAGS)")
            if "hipcc" not in command and self._lacks_targets(command, links=False):
                added += f"\nCXXFLAGS += {' '.join(self._targets)}\n"
        script.replace(len(script.text), len(script.text), added)

    def _lacks_rule(self, suffix: str) -> bool:
        script, ending = self._script, f".{suffix}"
        has_rule = re.search(rf"%\{ending}(?![\w.+])|(?m:^\{ending}\.o:)", self._whole)
        below = (path for path in script.tree.files if path.startswith(script.folder))
        return not has_rule and any(path.endswith(ending) for path in below)

    def _rule_for_c(self) -> str:
        """The built-in one would hand a C++ standard to each C file."""
        command = self._script.expanded("$(CC) $(CFLAGS) $(CPPFLAGS)")
        recipe = f"{_without_standard(command)}$(COMPILE.c)) -D{PLATFORM_MACRO} $< -o $@"
        return f"\n%.o: %.c\n\t{recipe}\n" if _STANDARD.search(command) else ""

    def _inputs(self, line: Line, words: Sequence[Word]) -> list[tuple[Word, str]]:
        """Each with what it stands for."""
        prerequisites = self._script.body(line.rule) if line.rule else ""
        if line.rule and (old_style := re.fullmatch(r"(\.\w+)\.\w+", line.rule.name)):
            prerequisites = f"%{old_style[1]}"
        prerequisites = prerequisites.rpartition(" : ")[2].partition("|")[0].strip()
        first = re.sub(r"^\S+:\s*", "", prerequisites).split(" ")[0]
        automatic = {"$^": prerequisites, "$+": prerequisites, "$?": prerequisites, "$<": first}
        return [
            (word, automatic.get(word.text, word.text))
            for previous, word in pairwise(words)
            if previous.text != "-o" and not word.text.startswith("-")
        ]

    def _lacks_targets(self, command: str, links: bool) -> bool:
        """hipcc would choose by itself. A link of device code has to match its objects."""
        has_arch_set = self._script.tree.options.has_arch_set
        if links and not self._may_make_device_code(command):
            return False
        if _NAMES_TARGETS.search(command):
            return has_arch_set and not _NAMES_TARGETS.search(self._without_conditional(command))
        must_match = links and self._is_relocatable and _NAMES_TARGETS.search(self._whole)
        return has_arch_set or bool(must_match)

    def _without_conditional(self, command: str) -> str:
        for value in self._conditional_targets:
            command = command.replace(value, "")
        return command

    @cached_property
    def _conditional_targets(self) -> list[str]:
        """Values that name targets under a condition, and so may never be used."""
        script = self._script
        lines = (line for line in script.lines if line.kind == "assignment")
        naming = [line for line in lines if _NAMES_TARGETS.search(script.body(line))]
        certain = {line.name for line in naming if not script.is_conditional(line.start)}
        values = {script.body(line) for line in naming if line.name not in certain}
        return sorted(values, key=len, reverse=True)

    def _may_make_device_code(self, command: str) -> bool:
        return self._is_relocatable or re.search(r"\$[<^+?]|\.cu\b", command) is not None

    def _drop_standard(self, words: Sequence[Word], is_all_c: bool) -> None:
        """nvcc keeps a C++ standard from C files, and clang stops at it."""
        script = self._script
        for word, following in pairwise([*words, Word(0, 0, "")]):
            is_split = word.text in ("-std", "--std")
            flags = script.expanded(word.text + f" {following.text}" * is_split)
            standard = _STANDARD.search(flags)
            if standard and (variable := re.match(r"[@+-]*(?=\$)", word.text)):
                start = word.start + variable.end()
                script.replace(start, start, _without_standard(flags))
                script.replace(word.end, word.end, ")")
            elif standard:
                script.remove_words(word.start, following.end if is_split else word.end)
            if standard and not is_all_c and not standards.is_older(standard[1], 18):
                advice = "If the other files need it, compile the C files in a step of their own."
                message = f"C++{standard[1]} is no longer asked for here, as C is compiled too."
                script.explain(word.start, f"{message} {advice}", "warning")

    def _raise_standard(self, words: Sequence[Word], command: str) -> None:
        """Where the flag is in another file, or built from a variable. The last one counts."""
        script = self._script
        here = script.with_variables(" ".join(word.text for word in words))
        named = [each for each in _STANDARD.findall(command) if "$" in each or each not in here]
        numbers = [
            number for each in named for number in re.findall(r"\b\d\d\b", script.expanded(each))
        ]
        are_old = all(standards.is_older(each, standards.FOR_ROCPRIM) for each in numbers)
        if numbers and are_old and not _STANDARD.fullmatch(words[-1].text):
            least = script.tree.gpu_standard
            if any(standards.is_older(number, least) for number in numbers):
                script.replace(words[-1].end, words[-1].end, f" -std=c++{least}")
                script.explain(words[0].start, standards.raised_note(least))

    def _separate_objects(self, given: Sequence[tuple[Word, str]], has_c: bool) -> None:
        """hipcc reads every file after a source as that kind of source, unless told otherwise."""
        script = self._script
        inputs = [
            (word, has_gpu, has_c and _has_c(script, text), has_object)
            for word, text in given
            for has_gpu, has_object in [_kinds(script, text)]
        ]
        first = next((i for i, (_, gpu, c, _) in enumerate(inputs) if gpu or c), None)
        if first is None or not any(has_object for *_, has_object in inputs[first:]):
            return
        suffix: str = script.tree.options.suffix
        for word, gpu, c, has_object in inputs:
            languages: dict[str, str] = dict.fromkeys([suffix, ".cpp"] if gpu else [], "hip")
            languages |= {".c": "c"} if c else {}
            if gpu + c + has_object > 1:
                parts = (
                    f"$(patsubst %{end},-x {x} %{end} -x none," for end, x in languages.items()
                )
                script.replace(word.start, word.start, "".join(parts))
                script.replace(word.end, word.end, ")" * len(languages))
            elif languages:
                script.replace(word.start, word.start, "-x hip " if gpu else "-x c ")
                script.replace(word.end, word.end, " -x none")


def _without_standard(flags: str) -> str:
    """The start of a call that leaves C++ standards out, and those of C in."""
    kinds = dict.fromkeys(["c", *re.findall(r"std=(gnu)\+\+", flags)])
    return f"$(filter-out {' '.join(f'-std={kind}++%' for kind in kinds)},"


def _has_c(script: MakeScript, text: str) -> bool:
    return _kinds(script, text, source=_C_SOURCE)[0]


def _kinds(
    script: MakeScript, text: str, depth: int = 0, source: re.Pattern[str] = _GPU_SOURCE
) -> tuple[bool, bool]:
    """Whether these words hold sources, and whether they hold objects or archives."""
    text, objects = _DERIVED.subn("", text)
    kinds = [(bool(source.search(text)), bool(objects))]
    kinds.append((False, bool(re.search(r"\.(o|obj|a|so)(?![\w.])", text))))
    if depth < 4:
        for name in set(re.findall(r"\$[({]([\w.-]+)[)}]", text)):
            values = map(script.body, script.values.get(name, ()))
            kinds += [_kinds(script, value, depth + 1, source) for value in values]
    return any(has_source for has_source, _ in kinds), any(object_ for _, object_ in kinds)
