"""Finding a project's own headers on disk, without its include flags."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.project.discovery import is_source
from hipify_py.project.files import may_hold, read_source, shown
from hipify_py.source.directives import Include
from hipify_py.source.text import Source

_INCLUDE_FOLDERS = ("", "include", "inc", "src")
_LEVELS_WITHOUT_REPOSITORY = 3
# Left out of the search, or the result would depend on the machine.
_SYSTEM_FOLDERS = ("/", "/usr", "/usr/local")
_CACHED_HEADERS = 1024  # One file that uses CUTLASS reaches hundreds.


class NoFiles:
    """The surroundings of text that is not in a project."""

    def header(self, includer: Source, include: Include) -> Source | None:
        return None

    def output_name(self, source: Source) -> str:
        return posixpath.basename(source.path)

    def is_translated(self, header: Source) -> bool:
        return True

    def mentions(self, text: str) -> bool:
        return False

    def folders_with(self, header: str) -> Sequence[str]:
        return ()

    def support_include(self, includer: Source, header: str) -> str:
        return f"{support.DEFAULT_FOLDER}/{header}"


class ProjectFiles:
    """Looks beside the includer, then among `known` files, then in the usual folders above it.

    `outputs` says where files go, in the same terms as `support_dir`; a file that is not in it
    stays in its folder. Without `support_dir`, support headers lie beside each output.
    `translates` says which headers are translated too, if not all are.
    """

    def __init__(
        self,
        suffix: str,
        support_dir: Path | None = None,
        known: Iterable[Path | str] = (),
        outputs: Mapping[str, Path] | None = None,
        translates: Callable[[Source], bool] | None = None,
    ) -> None:
        self._translates = translates
        self._suffix = suffix
        self._support_dir = support_dir
        self._outputs = outputs or {}
        self._by_name: dict[str, list[str]] = {}
        for path in map(shown, known):
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
        self._locate = cache(self._locate_uncached)
        self._search_folders = cache(self._search_folders_uncached)
        self._mentions = cache(self._mentions_uncached)
        self._entries = cache(_entries)
        self._is_repository = cache(_is_repository)
        self._include_folders = cache(self._include_folders_uncached)
        self._folder_of = cache(posixpath.dirname)
        self._relative = cache(_relative)
        self._read = lru_cache(_CACHED_HEADERS)(_read_if_possible)

    def header(self, includer: Source, include: Include) -> Source | None:
        path = self._locate(self._folder_of(includer.path), include.header, include.quoted)
        return self._read(path) if path else None

    def output_name(self, source: Source) -> str:
        if source.path in self._outputs:
            return self._outputs[source.path].name
        name = posixpath.basename(source.path)
        return name.removesuffix(".cu") + self._suffix if name.endswith(".cu") else name

    def is_translated(self, header: Source) -> bool:
        return not self._translates or self._translates(header)

    def mentions(self, text: str) -> bool:
        return self._mentions(text)

    def _mentions_uncached(self, text: str) -> bool:
        paths = (path for each in self._by_name.values() for path in each if is_source(path))
        return any(may_hold(path, text) and text in self._code_of(path) for path in paths)

    def folders_with(self, header: str) -> Sequence[str]:
        paths = self._by_name.get(posixpath.basename(header), ())
        found = (p for p in paths if p in self._outputs and f"/{p}".endswith(f"/{header}"))
        return [path.removesuffix(header) for path in found]

    def _code_of(self, path: str) -> str:
        source = None if self.is_support_header(path) else self._read(path)
        return source.code if source else ""

    def support_include(self, includer: Source, header: str) -> str:
        if not self._support_dir:
            return f"{support.DEFAULT_FOLDER}/{header}"
        folder = os.path.dirname(self._outputs.get(includer.path, includer.path))
        return shown(f"{self._relative(self._support_dir, folder)}/{header}")

    def is_support_header(self, path: str) -> bool:
        return is_support_header(path, self._support_dir)

    def _locate_uncached(self, folder: str, header: str, quoted: bool) -> str | None:
        header = header.replace("\\", "/")
        if "." not in header or os.path.isabs(header):
            return None
        path = next(filter(os.path.isfile, self._candidates(folder, header, quoted)), None)
        return None if path is None or self.is_support_header(shown(path)) else shown(path)

    def _candidates(self, folder: str, header: str, quoted: bool) -> Iterator[str]:
        if quoted:
            yield posixpath.join(folder, header)
        namesakes = self._by_name.get(posixpath.basename(header), ())
        matches = [path for path in namesakes if f"/{path}".endswith(f"/{header}")]
        yield from sorted(matches, key=lambda p: (-len(os.path.commonprefix([p, folder + "/"])), p))
        first = header.partition("/")[0]
        for base in self._search_folders(folder):
            if first in self._entries(base):
                yield posixpath.join(base, header)

    def _search_folders_uncached(self, folder: str) -> list[str]:
        above = [os.path.abspath(folder)]
        while not self._is_repository(above[-1]):
            if (parent := os.path.dirname(above[-1])) == above[-1]:
                del above[_LEVELS_WITHOUT_REPOSITORY + 1 :]
                break
            above.append(parent)
        levels = (level for level, path in enumerate(above) if path not in _SYSTEM_FOLDERS)
        bases = (shown(posixpath.join(folder, "../" * level)) for level in levels)
        return [found for base in bases for found in self._include_folders(base)]

    def _include_folders_uncached(self, base: str) -> list[str]:
        names = (name for name in _INCLUDE_FOLDERS if not name or name in self._entries(base))
        return [shown(posixpath.join(base, name)) for name in names]


def is_support_header(path: str, support_dir: Path | None = None) -> bool:
    folder, name = posixpath.split(path)
    names = (support.DEFAULT_FOLDER, support_dir and support_dir.name)
    return posixpath.basename(folder) in names and name in support.header_names()


def _is_repository(folder: str) -> bool:
    return os.path.exists(os.path.join(folder, ".git"))


def _relative(path: Path, folder: str) -> str:
    return os.path.relpath(path, folder or os.curdir)


def _entries(folder: str) -> frozenset[str]:
    try:
        return frozenset(os.listdir(folder))
    except OSError:
        return frozenset()


def _read_if_possible(path: str) -> Source | None:
    """A header that cannot be read is reported when its own turn comes."""
    try:
        return read_source(path)
    except HipifyError:
        return None
