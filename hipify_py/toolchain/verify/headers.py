"""Finding the project's headers that a unit includes, since those need translating too."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.mapping.standards import NEEDS_ROCPRIM
from hipify_py.project.discovery import list_tree
from hipify_py.project.files import read_source, shown
from hipify_py.project.surroundings import ProjectFiles
from hipify_py.semantics.pytorch import is_pytorchs
from hipify_py.source.directives import Include
from hipify_py.source.text import Source
from hipify_py.toolchain.cuda_folders import is_installed


@dataclass
class Reach:
    files: set[Path] = field(default_factory=set)
    """Absolute paths, the unit's own among them."""
    guessed_folders: dict[Path, None] = field(default_factory=dict)
    """Include folders that the flags lack, in the order in which they were needed."""
    needs_pytorch: bool = False
    needs_rocprim: bool = False


class HeaderFinder:
    def __init__(self, known: Iterable[Path], repository: Path | None) -> None:
        self._known = list(known)
        self._repository = repository
        self._includes = cache(_includes)
        self._is_file = cache(os.path.isfile)

    def reach(self, starts: Sequence[Path], folders: Sequence[Path], *, guess: bool) -> Reach:
        """Follows includes in every branch, as the compiler would with these folders."""
        folders = [folder for folder in folders if not is_installed(folder)]
        reach = Reach(set(starts))
        pending = list(starts)
        while pending:
            includer = pending.pop()
            for include in self._includes(includer):
                places = [*[includer.parent] * include.quoted, *folders, *reach.guessed_folders]
                candidates = (os.path.join(place, include.header) for place in places)
                found = next(filter(self._is_file, candidates), None)
                if found is None and guess and not is_pytorchs(include):
                    found = self._guess(includer, include, reach)
                reach.needs_rocprim |= include.header.startswith(NEEDS_ROCPRIM)
                reach.needs_pytorch |= found is None and is_pytorchs(include)
                if found and (header := Path(os.path.abspath(found))) not in reach.files:
                    reach.files.add(header)
                    pending.append(header)
        return reach

    @cached_property
    def _project(self) -> ProjectFiles:
        top = self._repository
        others = (top / name for name in list_tree(top).files) if top else ()
        return ProjectFiles(".cu", known=dict.fromkeys([*self._known, *others]))

    def _guess(self, includer: Path, include: Include, reach: Reach) -> str | None:
        header = self._project.header(Source("", shown(includer)), include)
        if header is None or not header.path.endswith(f"/{include.header}"):
            return None
        reach.guessed_folders[Path(header.path.removesuffix(include.header))] = None
        return header.path


def _includes(path: Path) -> list[Include]:
    try:
        return [each for each in read_source(path).includes if not os.path.isabs(each.header)]
    except HipifyError:  # Reported when the file is translated.
        return []
