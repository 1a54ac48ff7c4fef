"""The project's files that one compile can include, found with its real include folders."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.mapping import Tables
from hipify_py.project.cache import digest
from hipify_py.project.files import read_source
from hipify_py.source.text import Source, once_per_source
from hipify_py.toolchain.command_lines.host import FILE_FLAGS, FOLDER_FLAGS, Search
from hipify_py.toolchain.cuda_folders import is_installed

_CUDA_WORD = re.compile(r"cuda[A-Z]\w+|CU[a-z]+_st|__global__")
_REMEMBERED_FILES = 20_000
_REMEMBERED_SOURCES = 128  # These are large, and a build may have many workers.


class Named(NamedTuple):
    header: str
    quoted: bool
    continues: bool = False  # `#include_next`


class Summary(NamedTuple):
    digest: str
    includes: tuple[Named, ...] = ()
    has_computed_include: bool = False
    has_cuda_word: bool = False


@dataclass
class File:
    path: str  # The real one.
    spelled: str  # As the compiler will show it.
    summary: Summary
    names: set[str] = field(default_factory=set)  # Each absolute name by which it is reached.
    headers: dict[Named, str] = field(default_factory=dict)  # The real path behind each include.


class Reach:
    """Follows includes in every branch, since a translation depends on all of them."""

    def __init__(self, source: str, search: Sequence[Search], tables: Tables) -> None:
        self.files: dict[str, File] = {}
        self._tables = tables
        self._carried = {copy.library for copy in tables.own_copies}
        ordered = (each for flag in FOLDER_FLAGS for each in search if each.flag == flag)
        self._search = [each for each in ordered if not is_installed(each.path)]
        self._found: dict[str, bool] = {}
        self.add([source])
        self.add_headers(each.path for each in search if each.flag in FILE_FLAGS)

    @property
    def folders(self) -> list[str]:
        return [each.path for each in self._search]

    def includes_any(self, prefixes: tuple[str, ...]) -> bool:
        return any(name.startswith(prefixes) for name in self._header_names())

    def speaks_cuda(self) -> bool:
        has_word = any(file.summary.has_cuda_word for file in self.files.values())
        return has_word or any(map(self._tables.header, self._header_names()))

    def has_computed_include(self) -> bool:
        return any(file.summary.has_computed_include for file in self.files.values())

    def add_headers(self, names: Iterable[str]) -> None:
        """Those that the command line names."""
        self.add(path for name in names for path in self._resolve("", Named(name, True)))

    def add(self, spellings: Iterable[str]) -> bool:
        """Whether any was new."""
        pending, is_new = list(spellings)[::-1], False
        while pending:
            spelled = pending.pop()
            path, name = os.path.realpath(spelled), os.path.abspath(spelled)
            if path not in self.files:
                self.files[path] = File(path, spelled, _summary(path, _state(path)))
            file = self.files[path]
            if name not in file.names:
                file.names.add(name)
                is_new = True
                for include in file.summary.includes:
                    for found in self._resolve(spelled, include):
                        file.headers.setdefault(include, os.path.realpath(found))
                        pending.append(found)
        return is_new

    def _header_names(self) -> set[str]:
        return {each.header for file in self.files.values() for each in file.summary.includes}

    def _resolve(self, includer: str, include: Named) -> Iterator[str]:
        """One file at most, except that `#include_next` may mean any."""
        beside = [os.path.dirname(includer)] * include.quoted
        # The translation names another header, unless this one lies beside its includer.
        searches = not self._is_replaced(include.header)
        flagged = (
            e.path for e in self._search if searches and (include.quoted or e.flag != "-iquote")
        )
        for folder in (*beside, *flagged):
            path = os.path.join(folder, include.header)
            if path not in self._found:
                self._found[path] = os.path.isfile(path)
            if self._found[path] and not (os.path.isabs(include.header) and is_installed(path)):
                yield path
                if not include.continues:
                    return

    def _is_replaced(self, header: str) -> bool:
        row = self._tables.header(header)
        if row is None or row.library in self._carried:
            return False
        return row.target.to != header and bool(row.target.to or row.target.support)


@once_per_source
def content_digest(source: Source) -> str:
    return digest(source.encoding, source.text.encode(errors="surrogateescape"))


def current_source(path: str) -> Source:
    """Most compiles of a build share their headers, and so what is worked out about each."""
    return _source(path, _state(path))


def _state(path: str) -> tuple[int, ...]:
    try:
        status = os.stat(path)
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_ctime_ns


@lru_cache(_REMEMBERED_SOURCES)
def _source(path: str, _state: tuple[int, ...]) -> Source:
    return read_source(path)


@lru_cache(_REMEMBERED_FILES)
def _summary(path: str, state: tuple[int, ...]) -> Summary:
    try:
        source = _source(path, state)
    except HipifyError as error:  # Reported when the file is translated.
        return Summary(digest(str(error)))
    includes = [
        Named(each.header, each.quoted, each.directive.keyword == "include_next")
        for each in source.includes
    ]
    written = sum(each.keyword in ("include", "include_next") for each in source.directives)
    return Summary(
        content_digest(source),
        tuple(dict.fromkeys(includes)),
        written > len(includes),
        any(map(_CUDA_WORD.fullmatch, source.words)),
    )
