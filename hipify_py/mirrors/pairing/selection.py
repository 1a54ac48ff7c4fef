"""From the paths that a user or a hook names, to the sets of files that they belong to."""

import os
import posixpath
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.mirrors.pairing.file_names import is_named_for_hip, neutral_name, platform_base
from hipify_py.mirrors.pairing.headers import candidate_names, own_headers
from hipify_py.mirrors.pairing.pairs import MIRROR_SUFFIXES
from hipify_py.mirrors.pairing.workspace import Workspace, project_root
from hipify_py.project import git
from hipify_py.project.discovery import is_source
from hipify_py.project.files import RECORD_FOLDER, dangles, shown
from hipify_py.project.settings import Settings
from hipify_py.project.templates import Template, fields_of


class FileSet(NamedTuple):
    """A source and its mirror, by their paths from the root. An orphan has no source."""

    source: str | None
    mirror: str | None
    mirror_was_named: bool = False  # The mirror is missing, and was among the paths given.

    @property
    def key(self) -> str:
        return self.source or self.mirror or ""


class Selection(NamedTuple):
    workspace: Workspace
    sets: list[FileSet]
    names: list[str]  # What was asked for, from the root.


def select(
    paths: Sequence[Path],
    settings_for: Callable[[Path], Settings],
    exclude: Sequence[str] = (),
    own_mirrors_only: bool = False,
) -> list[Selection]:
    """One selection for each project, and each settings file, that the paths touch. With
    `own_mirrors_only`, a translation that lies beside the paths is not taken for their mirrors."""
    projects: dict[tuple[Path, Path | None], tuple[Workspace, list[str]]] = {}
    by_folder: dict[Path, tuple[Workspace, list[str]]] = {}
    for path in paths:
        folder = path if path.is_dir() else path.parent
        if folder not in by_folder:
            settings = settings_for(folder)
            root = project_root(folder, settings)
            key = root, settings.folder if settings.is_from_file else None
            if key not in projects:
                projects[key] = Workspace(root, settings, exclude), []
            by_folder[folder] = projects[key]
        workspace, names = by_folder[folder]
        names.append(workspace.name_of(path))
    for workspace, names in projects.values() if own_mirrors_only else ():
        workspace.hides = partial(_is_in_translation, workspace.root, workspace.templates, names)
    return [Selection(space, _sets(space, names), names) for space, names in projects.values()]


def _is_in_translation(
    root: Path, templates: Sequence[Template], names: Sequence[str], file: str
) -> bool:
    """Whether a file is outside what was named, and in a folder that `translate` wrote or that is
    named like `X-hip`. A mirror that the settings pair never is."""
    if any(t.mirror and fields_of(t.mirror, file) is not None for t in templates):
        return False
    inside = [Path(name) for name in names]
    if any(Path(file).is_relative_to(name) for name in inside):
        return False
    aside = (f for f in Path(file).parents if not any(n.is_relative_to(f) for n in inside))
    return any(
        (is_named_for_hip(f"{folder.name}/") and not platform_base(f"./{folder.name}/"))
        or os.path.isdir(root / folder / RECORD_FOLDER)
        for folder in aside
    )


def _sets(workspace: Workspace, names: Sequence[str]) -> list[FileSet]:
    files: set[str] = set()
    gone = []
    for name in names:
        path = workspace.root / name
        if path.is_dir():
            files.update(workspace.files_in(name))
        elif not os.path.lexists(path):
            gone.append(name)
        elif is_source(name) and not dangles(path):
            files.add(name)
    found = {each.key: each for each in _sets_of_files(workspace, files)} if files else {}
    for name in gone:
        left_behind = list(_sets_of_deleted(workspace, name))
        if not left_behind and not git.has_known(workspace.root, name):
            raise HipifyError(f"{shown(workspace.shown(name))}: no such file or folder")
        found.update((each.key, each) for each in left_behind)
    wanted = set(
        workspace.not_excluded(name for each in found.values() for name in each[:2] if name)
    )
    return [each for _, each in sorted(found.items()) if wanted.issuperset(filter(None, each[:2]))]


def _sets_of_files(workspace: Workspace, files: set[str]) -> Iterator[FileSet]:
    pairing = workspace.pairing
    sources = set(filter(pairing.is_source, files))
    others = files - sources
    if not sources.issuperset(pairing.sources):
        sources.update(filter(None, map(pairing.source_of, others)))
        headers = {name for name in files if not name.endswith(MIRROR_SUFFIXES)}
        if headers:
            rest = (source for source in pairing.sources if source not in sources)
            sources.update([source for source in rest if _may_use(workspace, source, headers)])
    yield from (FileSet(source, pairing.mirror_of(source)) for source in sources)
    yield from (FileSet(None, mirror) for mirror in pairing.orphans(others))


def _may_use(workspace: Workspace, source: str, headers: set[str]) -> bool:
    """Whether one of these is the source's header, rather than just something it includes."""
    is_named_alike = not headers.isdisjoint(candidate_names(workspace, source))
    if not is_named_alike and not workspace.mentions_any(source, map(posixpath.basename, headers)):
        return False
    cuda = workspace.read_if_possible(source)
    own = own_headers(workspace, cuda) if cuda else []
    return any(workspace.name_of(header.path) in headers for header in own)


def _sets_of_deleted(workspace: Workspace, name: str) -> Iterator[FileSet]:
    """The sets that a deleted file was part of, going by its name."""
    if not is_source(name):
        return
    pairing = workspace.pairing_with(name)
    if pairing.is_source(name):
        if mirror := pairing.mirror_of(name):
            yield FileSet(workspace.pairing.source_of(mirror), mirror)
    elif name.endswith(MIRROR_SUFFIXES):
        if source := pairing.source_of(name):
            yield FileSet(source, workspace.pairing.mirror_of(source), mirror_was_named=True)
    else:
        namesakes = filter(pairing.is_source, pairing.named(neutral_name(name)))
        yield from (FileSet(source, pairing.mirror_of(source)) for source in namesakes)
