"""hipify-perl's command line, read as Perl's Getopt::Long reads it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hipify_py.errors import HipifyError, did_you_mean


class _Flag(NamedTuple):
    help: str
    value: str = ""  # What the help calls its value, if it takes one.


_FLAGS = {
    "cuda-kernel-execution-syntax": _Flag("Keep launches as <<<>>>. This is the default."),
    "examine": _Flag("The same as -no-output -print-stats."),
    "exclude-dirs": _Flag("Skip the files that lie directly in these folders.", "A,B"),
    "exclude-files": _Flag("Skip these files.", "A,B"),
    "experimental": _Flag("Accepted. Every name that ROCm has is translated."),
    "help": _Flag("Show this text."),
    "hip-kernel-execution-syntax": _Flag("Write launches as hipLaunchKernelGGL."),
    "inplace": _Flag("Keep the CUDA in FILE.prehip, and translate that to FILE."),
    "miopen": _Flag("Accepted. cuDNN always becomes MIOpen."),
    "no-output": _Flag("Write nothing."),
    "o": _Flag("Write to this file, not to standard output.", "FILE"),
    "print-stats": _Flag("Print what was converted."),
    "quiet-warnings": _Flag("Print no warnings about the code."),
    "roc": _Flag("Refused. Libraries become hipBLAS and the like."),
    "version": _Flag("Show the version."),
    "whitelist": _Flag("Print no warnings about these names.", "A,B"),
}
_FLAG = re.compile(r"(?:--|[-+])(.[^=]*)(?:=(.*))?", re.DOTALL)


@dataclass(frozen=True)
class Flags:
    files: list[str]
    given: dict[str, str]  # By full name. A flag that takes no value has an empty one.

    def __contains__(self, name: str) -> bool:
        implied = name in ("no-output", "print-stats") and "examine" in self.given
        return implied or name in self.given

    def items(self, name: str) -> list[str]:
        return [item for item in self.given.get(name, "").split(",") if item]

    @property
    def output(self) -> str | None:
        return None if "inplace" in self else self.given.get("o") or None


def usage() -> str:
    heads = {f"-{name}={flag.value}".rstrip("="): flag.help for name, flag in _FLAGS.items()}
    rows = "".join(f"  {head:<31}{text}\n" for head, text in heads.items())
    return (
        "Usage: hipify-py perl [OPTIONS] FILE...\n\n"
        f"  Translate with the flags and the defaults of hipify-perl.\n\nOptions:\n{rows}"
    )


def read_flags(arguments: Sequence[str]) -> Flags:
    flags = Flags([], {})
    rest = iter(arguments)
    for argument in rest:
        if argument == "--":
            flags.files.extend(rest)
        elif match := _FLAG.fullmatch(argument):
            name = _full_name(match[1])
            flags.given[name] = _value(name, match[2], rest)
        else:
            flags.files.append(argument)
    if "roc" in flags:
        raise HipifyError(
            "-roc cannot be honoured: hipify-py translates to hipBLAS, hipSPARSE and the like, "
            "which call the roc libraries on AMD. Leave the flag out."
        )
    return flags


def _full_name(spelled: str) -> str:
    start = spelled.lower()
    names = [start] if start in _FLAGS else [name for name in _FLAGS if name.startswith(start)]
    if not names:
        hint = did_you_mean(f"-{start}", (f"-{name}" for name in _FLAGS))
        raise HipifyError(f"-{spelled} is not a flag of hipify-perl.{hint}")
    if len(names) > 1:
        raise HipifyError(f"-{spelled} is ambiguous: it could be -{' or -'.join(names)}.")
    return names[0]


def _value(name: str, attached: str | None, rest: Iterator[str]) -> str:
    if not _FLAGS[name].value:
        if attached is not None:
            raise HipifyError(f"-{name} takes no value.")
        return ""
    value = next(rest, None) if attached is None else attached or None
    if value is None:
        raise HipifyError(f"-{name} needs a value.")
    return value
