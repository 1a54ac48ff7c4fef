"""The flags with which one unit is compiled, from a CUDA build's own."""

import os
import re
import shlex
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.mapping.nvcc_flags import convert_flags

_PATH_FLAG = re.compile(r"(-I|-isystem|-iquote|-idirafter|-include|-imacros)=?(.*)", re.DOTALL)
_NAMES_A_FILE = ("-include", "-imacros")
# Outputs, the language and linking are not the build's to choose here.
_DROPPED_WITH_VALUE = ("-o", "-x", "-MF", "-MT", "-MQ", "-Xlinker", "-L", "-l")
_DROPPED = re.compile(
    r"-(c|E|S|MM?D?|MP|M[FTQ].+|x.+|[lL].+|Wl,.*|-?shared|save-temps.*|-cuda-(gpu-arch|path)=.*)"
)
_TAKES_ANY_WORD = ("-D", "-U", "-Xclang", "-mllvm", "-target", "-isysroot", "--param")
_MAX_RESPONSE_DEPTH = 10


@dataclass
class Flags:
    plain: list[str] = field(default_factory=list)
    paths: list[tuple[str, Path]] = field(default_factory=list)
    """Flags that name a header or a folder of headers, each with its absolute path."""
    problems: list[str] = field(default_factory=list)

    def __add__(self, other: "Flags") -> "Flags":
        return Flags(
            self.plain + other.plain, self.paths + other.paths, self.problems + other.problems
        )

    @property
    def folders(self) -> tuple[Path, ...]:
        return tuple(path for flag, path in self.paths if flag not in _NAMES_A_FILE)

    @property
    def forced_headers(self) -> list[Path]:
        return [path for flag, path in self.paths if flag in _NAMES_A_FILE]

    def words(self, translated: Callable[[Path], Path]) -> list[str]:
        """The originals of the folders come last, for headers that only a macro names."""
        moved = [(flag, translated(path)) for flag, path in self.paths]
        originals = [(flag, path) for flag, path in self.paths if flag not in _NAMES_A_FILE]
        pairs = dict.fromkeys(moved + originals)
        return [*self.plain, *(word for flag, path in pairs for word in (flag, str(path)))]


def read_flags(words: Sequence[str], folder: Path) -> Flags:
    """From nvcc's flags or hipcc's. Relative paths start in `folder`."""
    flags = Flags()
    remaining = iter(_converted(list(_expanded(words, folder)), flags.problems))
    for word in remaining:
        if match := _PATH_FLAG.fullmatch(word):
            name = match[2] or next(remaining, "")
            path = Path(os.path.abspath(folder / name))
            if match[1] in _NAMES_A_FILE and not path.exists():
                flags.plain += (match[1], name)  # It is to be found on the include path.
            elif not _is_cuda_toolkit(path):
                flags.paths.append((match[1], path))
        elif word in _DROPPED_WITH_VALUE:
            next(remaining, "")
        elif word in _TAKES_ANY_WORD:
            flags.plain += (word, next(remaining, ""))
        elif not _DROPPED.fullmatch(word):
            flags.plain.append(word)
    return flags


def _converted(words: list[str], problems: list[str]) -> list[str]:
    for change in reversed(list(convert_flags(words, (), for_nvcc=True))):
        if change.replacement is not None:
            words[change.index : change.index + change.count] = change.replacement
        elif change.severity == "error" and not words[change.index].startswith("-l"):
            problems.append(f"The flag {words[change.index]} was left out: {change.message}")
            del words[change.index : change.index + change.count]
    return words


def _expanded(words: Sequence[str], folder: Path, depth: int = 0) -> Iterator[str]:
    """With the contents of response files, in which CMake passes include folders to nvcc."""
    remaining = iter(words)
    for word in remaining:
        flag, _, value = word.partition("=")
        if flag in ("--options-file", "-optf"):
            names = (value or next(remaining, "")).split(",")
        elif word.startswith("@"):
            names = [word[1:]]
        else:
            yield word
            continue
        for path in (folder / name for name in names):
            if depth > _MAX_RESPONSE_DEPTH:
                raise HipifyError(f"{path}: this file of flags includes itself")
            try:
                contents = shlex.split(os.fsdecode(path.read_bytes()))
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise HipifyError(f"{path}: cannot be read as flags: {cause}") from error
            yield from _expanded(contents, folder, depth + 1)


def _is_cuda_toolkit(folder: Path) -> bool:
    """With NVIDIA's headers in reach, an include that was left untranslated would not show."""
    holders = (folder, folder.parent) if folder.name == "cccl" else (folder,)
    return any(
        all(os.path.exists(holder / name) for name in ("cuda_runtime.h", "driver_types.h"))
        for holder in holders
    )
