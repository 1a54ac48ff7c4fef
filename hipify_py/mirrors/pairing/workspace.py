"""One project's files as drift checking sees them: on disk, or as they were in a commit."""

import os
import posixpath
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING

from hipify_py import support
from hipify_py.errors import HipifyError
from hipify_py.mirrors.pairing.pairs import Pairing, mirror_path
from hipify_py.project import git
from hipify_py.project.discovery import Patterns, is_excluded, is_source, list_tree, repository_root
from hipify_py.project.files import dangles, may_hold, read_source, shown
from hipify_py.project.settings import Settings
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.semantics.context import Context, Surroundings
from hipify_py.source.directives import Include
from hipify_py.source.text import Source

if TYPE_CHECKING:
    from hipify_py.translate.engine import Outcome

_LAYOUT_FOLDERS = frozenset({"cuda", "hip", "src", "include"})
_MARKS_OF_GENERATED = frozenset({"CMakeCache.txt", "pyvenv.cfg"})
_LEVELS = 4
_CACHED_FILES = 256


def project_root(path: Path, settings: Settings) -> Path:
    """The repository; without one, the folder that holds `cuda/` and `hip/`, or `src/`."""
    absolute = Path(os.path.abspath(path))
    start = absolute if absolute.is_dir() else absolute.parent
    repository = repository_root(start)
    if repository and (repository == start or not git.ignores(start)):
        return repository
    roots = [start]
    for folder in (start, *start.parents)[:_LEVELS]:
        beside = {name for name in _LAYOUT_FOLDERS if (folder.parent / name).is_dir()}
        if folder.name in ("cuda", "hip") or (folder.name in _LAYOUT_FOLDERS and len(beside) > 1):
            roots.append(folder.parent)
    if not path.is_absolute() and start.is_relative_to(Path.cwd()):
        roots.append(Path.cwd())
    if settings.is_from_file and start.is_relative_to(settings.folder):
        roots.append(settings.folder)
    return min(roots, key=lambda root: len(root.parts))


class Workspace:
    """Files go by their path from the root; a `Source` carries the path that findings show."""

    def __init__(self, root: Path, settings: Settings, exclude: Sequence[str] = ()) -> None:
        self.root = root
        self.settings = settings
        self.options = settings.options
        self.tables = settings.tables()
        self.questions = 0  # How often a translation has asked what the other files mention.
        self.exclude = [Patterns(settings.folder, settings.exclude), Patterns(Path(), exclude)]
        folder = shown(os.path.relpath(settings.folder, root))
        self.templates = [template.under(folder) for template in settings.pairs]
        self._cwd = Path.cwd()
        self.hides: Callable[[str], bool] | None = None  # Files that count as absent.
        self._start_caches()

    def _start_caches(self) -> None:
        self.read = lru_cache(_CACHED_FILES)(self._read)
        self.headers = lru_cache(_CACHED_FILES)(self._headers)

    def __getstate__(self) -> dict[str, object]:
        return {
            k: v
            for k, v in vars(self).items()
            if k not in ("read", "headers", "pairing", "surroundings", "_mentioning")
        }

    def __setstate__(self, state: dict[str, object]) -> None:
        vars(self).update(state)
        self._start_caches()

    def shown(self, name: str) -> str:
        path = self.root / name
        near = self.root.is_relative_to(self._cwd) or self._cwd.is_relative_to(self.root)
        return shown(os.path.relpath(path, self._cwd) if near else path)

    def name_of(self, path: Path | str) -> str:
        return shown(os.path.relpath(path, self.root))

    @cached_property
    def files(self) -> list[str]:
        """The source files of every kind, excluded ones too."""
        names = {name for name in self._list() if is_source(name)}
        names -= {name for name in names if self.hides(name)} if self.hides else set()
        return sorted(name for name in names if not dangles(os.path.join(self.root, name)))

    def _list(self) -> Iterable[str]:
        in_git = None
        with suppress(PermissionError):  # A tracked file in a closed folder, which `check` reports.
            in_git = git.work_tree_files(self.root) if (self.root / ".git").exists() else None
        return walk(self.root) if in_git is None else in_git

    def has(self, name: str) -> bool:
        return name in self.files_named(_stem(name))

    def files_in(self, folder: str) -> list[str]:
        prefix = "" if folder == "." else f"{folder}/"
        inside = [name for name in self.files if name.startswith(prefix)]
        if (self.root / ".git").exists() or not (self.root / ".gitignore").is_file():
            return inside
        # Without git, matching `.gitignore` is slow, so it is left to where a folder is asked for.
        listed = {prefix + name for name in list_tree(self.root / folder).files}
        return [name for name in inside if name in listed]

    def not_excluded(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if not is_excluded(self.root / name, self.exclude)]

    def _read(self, name: str) -> Source:
        return read_source(self.shown(name))

    def read_if_possible(self, name: str) -> Source | None:
        try:
            return self.read(name)
        except HipifyError:
            return None

    def mentions_any(self, name: str, words: Iterable[str]) -> bool:
        return may_hold(os.path.join(self.root, name), *words)

    def files_named(self, stem: str) -> list[str]:
        return self._by_stem.get(stem, [])

    @cached_property
    def _by_stem(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for name in self.files:
            found.setdefault(_stem(name), []).append(name)
        return found

    def files_mentioning(self, word: str, near: str) -> Iterator[str]:
        """Lazily, and first those that are named like `near`, since one is often enough."""
        namesakes = self.files_named(_stem(near))
        for name in (*namesakes, *(name for name in self.files if name not in namesakes)):
            if self.mentions_any(name, [word]):
                yield name

    @cached_property
    def pairing(self) -> Pairing:
        return Pairing(self.files, self.read_if_possible, self.templates)

    def pairing_with(self, deleted: str) -> Pairing:
        return Pairing([*self.files, deleted], self.read_if_possible, self.templates)

    def new_mirror(self, source: str) -> str:
        """Where the mirror of a source that has none belongs."""
        return mirror_path(source, self.templates, self.options.suffix)

    @cached_property
    def surroundings(self) -> "Surroundings":
        return _PresentFiles(self, False)

    @cached_property
    def _mentioning(self) -> "Surroundings":
        return _PresentFiles(self, True)

    def _headers(self, source: Source) -> list[Source]:
        """The project's headers that a file includes, directly or not."""
        reached = [source]
        paths = {source.path}
        for includer in reached:
            for include in includer.includes:
                is_cudas = not include.quoted and self.tables.header(include.header)
                header = None if is_cudas else self.surroundings.header(includer, include)
                if header and header.path not in paths:
                    paths.add(header.path)
                    reached.append(header)
        return reached[1:]

    def context(self, source: Source) -> Context:
        return Context(source, self.tables, self.options, self.surroundings)

    def translate(self, source: Source, plain: bool = False, mentioned: bool = False) -> "Outcome":
        """To compare with. `mentioned` answers every question of what the other files mention."""
        # The rules load late, so that libclang is at work while they do.
        from hipify_py.translate.engine import translate_source
        from hipify_py.translate.phases import PHASES, PLAIN

        phases = PLAIN if plain else PHASES
        files = self._mentioning if mentioned else self.surroundings
        return translate_source(
            source, self.tables, self.options, files, phases, wants_includes=False
        )


class _PresentFiles(ProjectFiles):
    def __init__(self, workspace: Workspace, mentioned: bool) -> None:
        prefix = workspace.shown(".") + "/"
        known = (prefix + n for n in workspace.files if not n.endswith((".cpp", ".cc", ".c")))
        super().__init__(workspace.options.suffix, workspace.settings.support_dir, known)
        self._workspace, self._mentioned = workspace, mentioned

    def mentions(self, text: str) -> bool:
        self._workspace.questions += 1
        return self._mentioned

    def output_name(self, source: Source) -> str:
        """Its mirror's, whatever suffix the settings give: some repairs depend on it."""
        name = self._workspace.name_of(source.path)
        mirror = self._workspace.pairing.mirror_of(name) if name.endswith(".cu") else None
        return posixpath.basename(mirror) if mirror else super().output_name(source)


def walk(root: Path, on_error: Callable[[OSError], None] | None = None) -> Iterator[str]:
    """The files below a folder, without those in hidden and generated folders."""
    for folder, subfolders, names in os.walk(root, onerror=on_error):
        is_generated = folder != str(root) and not _MARKS_OF_GENERATED.isdisjoint(names)
        subfolders[:] = [] if is_generated else [s for s in subfolders if not s.startswith(".")]
        prefix = folder[len(str(root)) :].replace(os.sep, "/").lstrip("/")
        yield from () if is_generated else (f"{prefix}/{name}".lstrip("/") for name in names)


def _stem(name: str) -> str:
    return name.rpartition("/")[2].rpartition(".")[0]


class PastWorkspace(Workspace):
    """The project as it was in a commit, read from git alone."""

    def __init__(self, present: Workspace, commit: str) -> None:
        super().__init__(present.root, present.settings)
        self._commit = commit
        self._changed = git.changed_since(self.root, commit)

    def has_changed(self, name: str) -> bool:
        return name in self._changed

    def moves(self) -> dict[str, str]:
        """The old name of each moved file. Git sees only moves that were staged."""
        moves = git.moved_since(self.root, self._commit)
        gone = [n for n in self._changed - {*moves.values()} if not (self.root / n).exists()]
        by_name = {posixpath.basename(name): name for name in sorted(gone) if self.has(name)}
        for name in sorted(self._changed - moves.keys()):
            if not self.has(name) and posixpath.basename(name) in by_name:
                moves[name] = by_name.pop(posixpath.basename(name))
        return moves

    def _list(self) -> Iterable[str]:
        return git.files_at(self.root, self._commit)

    def _read(self, name: str) -> Source:
        if not self.has_changed(name):
            return super()._read(name)
        data = git.read_at(self.root, self._commit, name)
        if data is None:
            raise HipifyError(f"{self.shown(name)}: cannot be read from {self._commit[:12]}")
        return Source.from_bytes(data, self.shown(name))

    @cached_property
    def surroundings(self) -> "Surroundings":
        return _PastFiles(self)


class _PastFiles:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._by_name: dict[str, list[str]] = {}
        for name in workspace.files:
            self._by_name.setdefault(posixpath.basename(name), []).append(name)

    def header(self, includer: Source, include: Include) -> Source | None:
        here = self._workspace.name_of(includer.path)
        beside = posixpath.normpath(posixpath.join(posixpath.dirname(here), include.header))
        namesakes = self._by_name.get(posixpath.basename(include.header), ())
        fitting = (n for n in namesakes if n == beside or f"/{n}".endswith(f"/{include.header}"))
        name = max(
            fitting, key=lambda n: (n == beside, len(os.path.commonprefix([n, here]))), default=None
        )
        return self._workspace.read_if_possible(name) if name else None

    def output_name(self, source: Source) -> str:
        return posixpath.basename(source.path)

    def is_translated(self, header: Source) -> bool:
        return True

    def mentions(self, text: str) -> bool:
        return False  # This decides only a repair, and a mirror is in step without those.

    def folders_with(self, header: str) -> list[str]:
        return []  # A library's copy has no mirror.

    def support_include(self, includer: Source, header: str) -> str:
        return f"{support.DEFAULT_FOLDER}/{header}"
