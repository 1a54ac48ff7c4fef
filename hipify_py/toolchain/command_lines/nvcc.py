"""nvcc's command line, read into the form that clang takes."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from hipify_py.findings import Severity
from hipify_py.mapping import gcc_flags
from hipify_py.mapping.nvcc_flags import (
    COMMA_LISTS,
    convert_flags,
    is_listed,
    names_targets,
    takes_value,
)
from hipify_py.toolchain.command_lines.host import (
    CommandLine,
    flags_in,
    read_host_line,
    takes_any_word,
)
from hipify_py.toolchain.command_lines.words import list_items, shell_words

# What a driver does by itself, and no flag of hipcc can stand for. By each of nvcc's spellings.
_OWN_SWITCHES = {
    **dict.fromkeys(("dlink", "device-link"), "dlink"),
    **dict.fromkeys(("v", "verbose"), "verbose"),
    **dict.fromkeys(("V", "version"), "version"),
    **dict.fromkeys(("h", "help"), "help"),
    **dict.fromkeys(("arch-ls", "list-gpu-arch"), "architectures"),
    **dict.fromkeys(("code-ls", "list-gpu-code"), "codes"),
    **{name: name for name in ("lib", "run", "dryrun")},
}
_OWN_VALUES = {
    **dict.fromkeys(("odir", "output-directory"), "folder"),
    **dict.fromkeys(("ccbin", "compiler-bindir"), "host compiler"),
    "run-args": "run arguments",
}
_NOTED = {"G": "device debug", "device-debug": "device debug"} | dict.fromkeys(
    ("ptx", "cubin", "fatbin"), "module"
)
_SHORT_LISTS = re.compile(r"(-[IDULl]|-isystem|-include)(?:(?<![a-z]{2})=?|=|\Z)(.*)", re.DOTALL)
_PLAIN_VALUE = ("-o", "-MF", "-MT", "-O", "-m")
_PATH_FLAGS = ("-I", "-L", "-isystem", "-include")
# Both compilers take these, and nvcc reads them otherwise, or as steps of its own.
_HIPCCS_TOO = re.compile(
    r"-([DU].*|O[\dsgz]?|Ofast|[hv]|m32|time|frandom-seed=.*|-(verbose|version|help))", re.DOTALL
)


@dataclass
class NvccLine:
    line: CommandLine = field(default_factory=CommandLine)
    own: dict[str, str] = field(default_factory=dict)  # By the names in the tables above.
    remarks: list[tuple[Severity, str]] = field(
        default_factory=list
    )  # An error's flag is left out.
    unknown: list[str] = field(default_factory=list)  # These stay.


def read_nvcc_line(words: Sequence[str]) -> NvccLine:
    """Files of flags are already expanded."""
    read, converted, languages = NvccLine(), list[str](), list[str]()
    index = 0
    while index < len(words):
        count, new = _next_flag(words[index : index + 2], read)
        index += count
        # Wherever it stands, `-x` holds for all files.
        (languages if new[:1] == ["-x"] else converted).extend(new)
    read.line = read_host_line([*languages, *converted])
    return read


def read_hipcc_line(words: Sequence[str]) -> NvccLine:
    """Flags for hipcc, among which may be nvcc's. Only those are converted, and all that they give
    is in `line.flags`, in its order."""
    read, converted = NvccLine(), list[str]()
    index = 0
    while index < len(words):
        word, *following = pair = words[index : index + 2]
        is_level = word == "-O" and "".join(following).isdigit()
        if word in ("-D", "-U", "-I"):
            count, new = 2, list(pair)
        elif _HIPCCS_TOO.fullmatch(word) and not is_level:
            count, new = 1, [word]
        else:
            count, new = _next_flag(pair, read)
        if COMMA_LISTS.get(word.lstrip("-").partition("=")[0]) == "{}":
            new = [each for flag in new for each in gcc_flags.for_clang(flag, keeps_errors=True)]
        converted += new
        index += count
    read.line.flags += flags_in(converted)
    return read


def _next_flag(pair: Sequence[str], read: NvccLine) -> tuple[int, list[str]]:
    """How many of the words it takes, and what they become."""
    word, following = pair[0], "".join(pair[1:])
    if not word.startswith("-"):
        return 1, [word]
    if takes_any_word(word):
        return 2, list(pair)
    name, equals, value = word.lstrip("-").partition("=")
    count, value = (1, value) if equals else (2, following)
    if name in _OWN_SWITCHES or name in _NOTED:
        read.own[(_OWN_SWITCHES | _NOTED)[name]] = name
    if name in _OWN_SWITCHES:
        return 1, []
    if name in _OWN_VALUES:
        read.own[_OWN_VALUES[name]] = value
        return count, []
    if names_targets(word):  # As in `make ARCH=gfx90a`, it may name one of AMD's.
        return count, [f"--offload-arch={value}"] * value.startswith("gfx")
    if name in COMMA_LISTS:
        return count, list(_spread(COMMA_LISTS[name], value))
    if f"-{name}" in _PLAIN_VALUE:
        return count, [f"-{name}{value}"]
    if not is_listed(name) and (short := _SHORT_LISTS.fullmatch(word)):
        return 2 - bool(short[2]), list(_spread(short[1] + " {}", short[2] or following))
    change = next(convert_flags(pair, (), for_nvcc=True), None)
    if change is None or change.index:
        return (count, list(pair[:count])) if takes_value(f"-{name}") else (1, [word])
    if change.replacement is None and change.severity != "error":
        read.unknown.append(word)
        return 1, [word]
    if change.message:
        read.remarks.append((change.severity, change.message))
    return change.count, list(change.replacement or ())


def _spread(template: str, value: str) -> Iterator[str]:
    flag = template.removesuffix("{}").strip()
    whole = not flag and value.startswith("-Wl,")
    for item in [value] if whole else list_items(value):
        if flag in ("", "-Xlinker"):  # nvcc hands these to a shell.
            yield from (each for word in shell_words(item) for each in (flag, word) if each)
        else:
            yield from (flag, item.strip('"') if flag in _PATH_FLAGS else item)
