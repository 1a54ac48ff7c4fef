"""Reading `compile_commands.json`."""

import json
import os
import re
import shlex
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import Any

from hipify_py.errors import HipifyError
from hipify_py.mapping.nvcc_flags import is_nvcc
from hipify_py.project.discovery import repository_root
from hipify_py.toolchain.verify.flags import Flags, read_flags, read_own_flags

FILE_NAME = "compile_commands.json"


@dataclass(frozen=True)
class Entry:
    folder: Path
    file: Path
    words: list[str]

    @property
    def is_for_host(self) -> bool:
        """nvcc too leaves a C or C++ file to the host compiler, unless told otherwise."""
        is_gpu_code = re.search(r"\bhipcc\b| --?x[ =]?(cu|hip)", " ".join(self.words))
        return not is_gpu_code and self.file.suffix not in (".cu", ".hip")

    def flags(self) -> Flags:
        # The compiler may follow a launcher, such as ccache.
        arguments = list(dropwhile(lambda word: not word.startswith(("-", "@")), self.words))
        if any(map(is_nvcc, self.words)):
            return read_flags(arguments, self.folder)
        if re.search(r"\bhipcc\b| -x ?hip", " ".join(self.words)):
            others = [word for word in arguments if not self._is_file(word)]
            return read_own_flags(others, self.folder)
        return read_flags(arguments, self.folder, is_for_host=self.is_for_host)

    def _is_file(self, word: str) -> bool:
        return not word.startswith("-") and _real(self.folder / word) == self.file


def find_database(path: Path) -> Path | None:
    """The nearest one at or above `path`, or in a `build` folder there, within its repository."""
    start = Path(os.path.abspath(path if path.is_dir() else path.parent))
    top = repository_root(start) or start
    folders = [folder for folder in (start, *start.parents) if folder.is_relative_to(top)]
    candidates = (folder / sub / FILE_NAME for folder in folders for sub in ("", "build"))
    return next(filter(Path.is_file, candidates), None)


def read_items(path: Path) -> list[Any]:
    try:
        document = json.loads(path.read_bytes())
    except OSError as error:
        raise HipifyError(f"{path}: cannot be read: {error.strerror}") from error
    except (ValueError, RecursionError) as error:
        raise HipifyError(f"{path}: is not valid JSON: {error}") from error
    if not isinstance(document, list):
        raise HipifyError(f"{path}: must hold a list of compile commands")
    return document


def read_database(path: Path) -> dict[Path, Entry]:
    """The first command for each file, by the file's real path."""
    path = path / FILE_NAME if path.is_dir() else path
    entries: dict[Path, Entry] = {}
    for number, item in enumerate(read_items(path), 1):
        try:
            entry = _entry(item, path.parent)
        except (KeyError, TypeError, AttributeError, ValueError) as error:
            needs = 'needs "file", and a list "arguments" or a well-quoted "command"'
            raise HipifyError(f"{path}: entry {number} {needs}") from error
        entries.setdefault(entry.file, entry)
    return entries


def _entry(item: Any, base: Path) -> Entry:
    folder = Path(os.path.abspath(base / item.get("directory", ".")))
    words = item["arguments"] if "arguments" in item else shlex.split(item["command"] + "")
    if not isinstance(words, list) or not all(isinstance(word, str) for word in words):
        raise TypeError("arguments")
    return Entry(folder, _real(folder / item["file"]), words)


def _real(path: Path) -> Path:
    return Path(os.path.realpath(path))
