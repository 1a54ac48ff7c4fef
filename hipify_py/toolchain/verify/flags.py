"""The flags with which one unit is compiled, from a CUDA build's own."""

import os
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipify_py.toolchain.command_lines.host import FILE_FLAGS, FOLDER_FLAGS, Flag, read_host_line
from hipify_py.toolchain.command_lines.nvcc import NvccLine, read_hipcc_line, read_nvcc_line
from hipify_py.toolchain.command_lines.words import expanded
from hipify_py.toolchain.cuda_folders import is_toolkit_folder

_NOT_THEIRS_TO_CHOOSE = re.compile(
    r"-([cESoxlL]|M(M?D?|[PFTQ])|Xlinker|Wl,.*|-?shared|-?save-temps.*|-cuda-(gpu-arch|path)=.*)"
)


@dataclass(kw_only=True)
class Flags:
    plain: list[str] = field(default_factory=list)
    """Those that were meant for nvcc or GCC."""
    own: list[str] = field(default_factory=list)
    """Those that are meant for hipcc, which gets them as they are."""
    paths: list[tuple[str, Path]] = field(default_factory=list)
    """Flags that name a header or a folder of headers, each with its absolute path."""
    problems: list[str] = field(default_factory=list)

    def __add__(self, other: "Flags") -> "Flags":
        return Flags(
            plain=self.plain + other.plain,
            own=self.own + other.own,
            paths=self.paths + other.paths,
            problems=self.problems + other.problems,
        )

    @property
    def folders(self) -> tuple[Path, ...]:
        return tuple(path for flag, path in self.paths if flag not in FILE_FLAGS)

    @property
    def forced_headers(self) -> list[Path]:
        return [path for flag, path in self.paths if flag in FILE_FLAGS]

    def words(self, translated: Callable[[Path], Path]) -> list[str]:
        """The originals of the folders come last, for headers that only a macro names."""
        moved = [(flag, translated(path)) for flag, path in self.paths]
        originals = [(flag, path) for flag, path in self.paths if flag not in FILE_FLAGS]
        pairs = dict.fromkeys(moved + originals)
        return [
            *self.plain,
            *self.own,
            *(word for flag, path in pairs for word in (flag, str(path))),
        ]


def read_flags(words: Sequence[str], folder: Path, *, is_for_host: bool = False) -> Flags:
    """A CUDA build's: nvcc's, or else a host compiler's. Relative paths start in `folder`.
    Outputs, the language and linking are not the build's to choose here."""
    whole = list(expanded(words, folder))
    read = NvccLine(read_host_line(whole)) if is_for_host else read_nvcc_line(whole)
    plain, paths = _sorted_out([*read.line.flags, *read.line.search], folder)
    return Flags(plain=plain, paths=paths, problems=_problems(read))


def read_own_flags(words: Sequence[str], folder: Path) -> Flags:
    """Flags that are meant for hipcc, although some may be in nvcc's spelling."""
    read = read_hipcc_line(list(expanded(words, folder)))
    own, paths = _sorted_out(read.line.flags, folder)
    return Flags(own=own, paths=paths, problems=_problems(read))


def _sorted_out(flags: Iterable[Flag], folder: Path) -> tuple[list[str], list[tuple[str, Path]]]:
    words, paths = list[str](), list[tuple[str, Path]]()
    for flag in flags:
        name = flag[0]
        if name in (*FOLDER_FLAGS, *FILE_FLAGS):
            path = Path(os.path.abspath(folder / flag[1]))
            if name in FILE_FLAGS and not path.exists():
                words += flag  # It is to be found on the include path.
            elif name in FILE_FLAGS or not is_toolkit_folder(path):
                paths.append((name, path))
        elif not _NOT_THEIRS_TO_CHOOSE.fullmatch(name):
            words += flag
    return words, paths


def _problems(read: NvccLine) -> list[str]:
    return [f"A flag was left out: {text}" for kind, text in read.remarks if kind == "error"]
