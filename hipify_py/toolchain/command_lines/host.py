"""A command line in the form that GCC and clang share."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple

from hipify_py.mapping.nvcc_flags import DEVICE_ONLY

GPU = "hip"
FOLDER_FLAGS = ("-iquote", "-I", "-isystem", "-idirafter")  # In the order of the search.
FILE_FLAGS = ("-include", "-imacros")

_LANGUAGES = {
    ".cu": GPU,
    ".c": "c",
    **dict.fromkeys((".cc", ".cp", ".cxx", ".cpp", ".CPP", ".c++", ".C"), "c++"),
    **dict.fromkeys((".h", ".hh", ".hpp", ".hxx", ".cuh"), "c++-header"),
    ".s": "assembler",
    ".S": "assembler-with-cpp",
    ".i": "cpp-output",
    ".ii": "c++-cpp-output",
}
_JOINED = re.compile(
    r"(-(?:[IDULlox]|M[FTQ]|isystem(?!-after)|iquote|idirafter|imacros|include(?!-pch)))=?(.*)",
    re.DOTALL,
)
_FOR_LINKER_WITH_VALUE = ("-Xlinker", "-z", "-T", "-u", "-e", "-rpath")
_WITH_VALUE = re.compile(
    r"-(X(assembler|preprocessor|clang|analyzer|arch_\w+|\w+-(linker|target|ptxas|fatbinary))|mllvm"
    r"|target|[BF]|MJ|-(param|sysroot|config|include)|include-pch|cxx-isystem|resource-dir"
    r"|i(sysroot|prefix|withprefix(before)?|multilib|vfsoverlay|system-after)|dump(base|dir)"
    r"|aux-info|working-directory|serialize-diagnostics)"
)
_FOR_LINKER = re.compile(r"-Wl,.*|--?(shared|static)(-.*)?|-(rdynamic|(no-)?pie|s|r|fuse-ld=.*)")


class Stage(IntEnum):
    """Where the compiler stops. Of several, the earliest counts."""

    DEPENDENCIES = 0
    PREPROCESS = 1
    CHECK = 2
    ASSEMBLY = 3
    DEVICE_CODE = 4
    OBJECT = 5
    LINK = 6


_STAGES = {
    "-M": Stage.DEPENDENCIES,
    "-MM": Stage.DEPENDENCIES,
    "-E": Stage.PREPROCESS,
    "-fsyntax-only": Stage.CHECK,
    "-S": Stage.ASSEMBLY,
    DEVICE_ONLY: Stage.DEVICE_CODE,
    "-c": Stage.OBJECT,
}


class Input(NamedTuple):
    path: str
    language: str  # As `-x` names it.


class Search(NamedTuple):
    flag: str  # One of `FOLDER_FLAGS` or `FILE_FLAGS`.
    path: str


Flag = tuple[str, ...]  # With its value, where that is a word of its own.


@dataclass
class Dependencies:
    wanted: bool = False
    with_system: bool = False
    with_empty_rules: bool = False
    file: str | None = None
    targets: list[tuple[str, bool]] = field(default_factory=list)  # Each with whether to escape it.


@dataclass
class CommandLine:
    stage: Stage = Stage.LINK
    output: str | None = None
    linked: list[Input | Flag] = field(default_factory=list)  # In the order that a linker needs.
    search: list[Search] = field(default_factory=list)
    flags: list[Flag] = field(default_factory=list)
    dependencies: Dependencies = field(default_factory=Dependencies)

    @property
    def sources(self) -> list[Input]:
        return [each for each in self.linked if isinstance(each, Input)]

    def has(self, flag: str) -> bool:
        return (flag,) in self.flags


def read_host_line(words: Sequence[str], c_means: str = "c") -> CommandLine:
    """`c_means` is the language of a `.c` file, which g++ reads as C++."""
    line, chosen = CommandLine(), "none"
    for flag in flags_in(words):
        name, value = flag[0], flag[-1]
        if name == "-x":
            chosen = GPU if value in ("cu", "cuda") else value
        elif name == "-" or not name.startswith("-"):
            by_name = _LANGUAGES.get(os.path.splitext(name)[1])
            # With nvcc, `-x cu` is about the sources alone.
            is_binary = re.search(r"\.(o|obj|a|so(\.\d+)*)$", name)
            language = by_name if chosen == "none" or is_binary else chosen
            language = c_means if (language, chosen) == ("c", "none") else language
            line.linked.append(Input(name, language) if language else flag)
        else:
            _add(line, flag)
    return line


def flags_in(words: Sequence[str]) -> Iterator[Flag]:
    remaining = iter(words)
    for word in remaining:
        if joined := _JOINED.fullmatch(word):
            yield joined[1], joined[2] or next(remaining, "")
        elif word in _FOR_LINKER_WITH_VALUE or takes_any_word(word):
            yield word, next(remaining, "")
        else:
            yield (word,)


def takes_any_word(word: str) -> bool:
    """What follows is its value, even if that looks like a flag."""
    return _WITH_VALUE.fullmatch(word) is not None


def spelled(flag: Flag) -> Flag:
    return ("".join(flag),) if flag[0] in ("-D", "-U") else flag


def _add(line: CommandLine, flag: Flag) -> None:
    name, value, dependencies = flag[0], flag[-1], line.dependencies
    line.stage = min(line.stage, _STAGES.get(name, Stage.LINK))
    if name in ("-M", "-MM", "-MD", "-MMD"):
        dependencies.wanted, dependencies.with_system = True, not name.startswith("-MM")
    elif name == "-MP":
        dependencies.with_empty_rules = True
    elif name == "-MF":
        dependencies.file = value
    elif name in ("-MT", "-MQ"):
        dependencies.targets.append((value, name == "-MQ"))
    elif name == "-o":
        line.output = value
    elif name in (*FOLDER_FLAGS, *FILE_FLAGS):
        line.search.append(Search(name, value))
    elif name in ("-L", "-l", *_FOR_LINKER_WITH_VALUE) or _FOR_LINKER.fullmatch(name):
        line.linked.append(flag)
    elif name not in _STAGES:
        line.flags.append(flag)
