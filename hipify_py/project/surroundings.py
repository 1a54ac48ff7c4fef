"""Finding a project's own headers on disk, without its include flags."""

import os
import posixpath
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from pathlib import Path

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.project.discovery import repository_root
from hipify_py.project.files import read_source, shown
from hipify_py.source.directives import Include
from hipify_py.source.text import Source

_INCLUDE_FOLDERS = ("", "include", "inc", "src")
_LEVELS_WITHOUT_REPOSITORY = 3
_CACHED_HEADERS = 256


class NoFiles:
    """The surroundings of text that is not in a project."""

    def header(self, includer: Source, include: Include) -> Source | None:
        return None

    def output_name(self, source: Source) -> str:
        return posixpath.basename(source.path)

    def support_include(self, includer: Source, header: str) -> str:
        return f"{support.DEFAULT_FOLDER}/{header}"


class ProjectFiles:
    """Looks beside the includer, then among `known` files, then in the usual folders above it.

    `outputs` says where files go, in the same terms as `support_dir`; a file that is not in it
    stays in its folder. Without `support_dir`, support headers lie beside each output.
    """

    def __init__(
        self,
        suffix: str,
        support_dir: Path | None = None,
        known: Iterable[Path | str] = (),
        outputs: Mapping[str, Path] | None = None,
    ) -> None:
        self._suffix = suffix
        self._support_dir = support_dir
        self._outputs = outputs or {}
        self._by_name: dict[str, list[str]] = {}
        for path in map(shown, known):
            self._by_name.setdefault(posixpath.basename(path), []).append(path)
        self._locate = cache(self._locate_uncached)
        self._search_folders = cache(self._search_folders_uncached)
        self._entries = cache(_entries)
        self._read = lru_cache(_CACHED_HEADERS)(_read_if_possible)

    def header(self, includer: Source, include: Include) -> Source | None:
        path = self._locate(posixpath.dirname(includer.path), include.header, include.quoted)
        return self._read(path) if path else None

    def output_name(self, source: Source) -> str:
        if source.path in self._outputs:
            return self._outputs[source.path].name
        name = posixpath.basename(source.path)
        return name.removesuffix(".cu") + self._suffix if name.endswith(".cu") else name

    def support_include(self, includer: Source, header: str) -> str:
        if not self._support_dir:
            return f"{support.DEFAULT_FOLDER}/{header}"
        output = self._outputs.get(includer.path, Path(includer.path))
        return shown(os.path.relpath(self._support_dir / header, output.parent))

    def is_support_header(self, path: str) -> bool:
        folder, name = posixpath.split(path)
        names = (support.DEFAULT_FOLDER, self._support_dir and self._support_dir.name)
        return posixpath.basename(folder) in names and name in support.header_names()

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
        absolute = Path(os.path.abspath(folder))
        top = repository_root(absolute)
        levels = len(absolute.relative_to(top).parts) if top else _LEVELS_WITHOUT_REPOSITORY
        # `/usr` and `/usr/local` are left out, or the result would depend on the machine.
        system = (Path("/"), Path("/usr"), Path("/usr/local"))
        above = [absolute, *absolute.parents][: levels + 1]
        bases = [
            posixpath.join(folder, *[".."] * n) for n, p in enumerate(above) if p not in system
        ]
        return [
            shown(posixpath.join(base, name))
            for base in bases
            for name in _INCLUDE_FOLDERS
            if not name or name in self._entries(shown(base))
        ]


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
