"""The flags with which one unit is compiled, from a CUDA build's own."""

import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from hipify_py.toolchain.command_lines.host import FILE_FLAGS, Flag, read_host_line
from hipify_py.toolchain.command_lines.nvcc import NvccLine, read_nvcc_line
from hipify_py.toolchain.command_lines.words import expanded
from hipify_py.toolchain.cuda_folders import is_toolkit_folder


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
        return tuple(path for flag, path in self.paths if flag not in FILE_FLAGS)

    @property
    def forced_headers(self) -> list[Path]:
        return [path for flag, path in self.paths if flag in FILE_FLAGS]

    def words(self, translated: Callable[[Path], Path]) -> list[str]:
        """The originals of the folders come last, for headers that only a macro names."""
        moved = [(flag, translated(path)) for flag, path in self.paths]
        originals = [(flag, path) for flag, path in self.paths if flag not in FILE_FLAGS]
        pairs = dict.fromkeys(moved + originals)
        return [*self.plain, *(word for flag, path in pairs for word in (flag, str(path)))]


def read_flags(words: Sequence[str], folder: Path, *, is_for_host: bool = False) -> Flags:
    """From nvcc's flags or hipcc's, or else a host compiler's. Relative paths start in `folder`.
    Outputs, the language and linking are not the build's to choose here."""
    whole = list(expanded(words, folder))
    read = NvccLine(read_host_line(whole)) if is_for_host else read_nvcc_line(whole)
    plain = (flag for flag in read.line.flags if not flag[0].startswith("-save-temps"))
    flags = Flags([word for flag in plain for word in _spelled(flag)])
    flags.problems += (
        f"A flag was left out: {text}" for kind, text in read.remarks if kind == "error"
    )
    for flag, name in read.line.search:
        path = Path(os.path.abspath(folder / name))
        if flag in FILE_FLAGS and not path.exists():
            flags.plain += (flag, name)  # It is to be found on the include path.
        elif flag in FILE_FLAGS or not is_toolkit_folder(path):
            flags.paths.append((flag, path))
    return flags


def _spelled(flag: Flag) -> Flag:
    return ("".join(flag),) if flag[0] in ("-D", "-U") else flag
