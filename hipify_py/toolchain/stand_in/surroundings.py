"""What the engine may know of the files around one compile."""

import os
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.project.discovery import Patterns, is_excluded, list_tree, repository_root
from hipify_py.project.settings import Settings
from hipify_py.project.surroundings import ProjectFiles, is_support_header
from hipify_py.semantics.context import Context
from hipify_py.source.directives import Include
from hipify_py.source.text import Source
from hipify_py.toolchain.command_lines.host import GPU, Input
from hipify_py.toolchain.stand_in.reach import Named, Reach, content_digest, current_source

SUPPORT_FOLDER = (
    "hipify_exec"  # Not the usual name, which a project may have from an older release.
)
_BUILD_FILES = ("CMakeLists.txt", "Makefile", "makefile", "GNUmakefile", "meson.build", "configure")
_LEVELS_WITHOUT_REPOSITORY = 4

Question = tuple[str, str]  # A method and its argument.


class CompileFiles:
    def __init__(self, reach: Reach, source: Input, settings: Settings) -> None:
        self.asked: dict[Question, object] = {}  # Of the tree beyond the includes, with answers.
        self.has_changed = False  # A file was saved again since its includes were followed.
        self._reach = reach
        self._source = os.path.realpath(source.path)
        self._is_gpu_code = source.language == GPU
        self._exclude = [Patterns(settings.folder, settings.exclude)]
        self._folder = settings.folder
        self.read = cache(self._read)
        self.is_wanted = cache(self._is_wanted)
        self._folders_with = cache(self._folders_with_uncached)

    def known_as(self, path: str) -> str:
        """The rules tell by its suffix whether nvcc compiles a file, which `-x cu` overrules."""
        is_disguised = path == self._source and self._is_gpu_code and not path.endswith(".cu")
        return f"{path}.cu" if is_disguised else path

    def header(self, includer: Source, include: Include) -> Source | None:
        file = self._reach.files.get(self._real(includer))
        named = Named(include.header, include.quoted, include.directive.keyword == "include_next")
        path = file and file.headers.get(named)
        try:
            return self.read(path) if path and not is_support_header(path) else None
        except HipifyError:  # Reported when its own turn comes.
            return None

    def output_name(self, source: Source) -> str:
        file = self._reach.files.get(self._real(source))  # Not there for the text of a string.
        return os.path.basename(file.spelled if file else source.path)

    def is_translated(self, header: Source) -> bool:
        return self.is_wanted(self._real(header))

    def mentions(self, text: str) -> bool:
        self.asked["mentions", text] = answer = _project(_root(self._source)).mentions(text)
        return answer

    def folders_with(self, header: str) -> Sequence[str]:
        self.asked["folders_with", header] = answer = self._folders_with(header)
        return answer

    def support_include(self, includer: Source, header: str) -> str:
        return f"{SUPPORT_FOLDER}/{header}"

    def answer(self, question: Question) -> object:
        method = {"mentions": self.mentions, "folders_with": self.folders_with}[question[0]]
        return method(question[1])

    def _read(self, path: str) -> Source:
        source = current_source(path)
        if self.known_as(path) != path:
            source = Source(source.text, self.known_as(path), source.encoding)
        # What earlier compiles worked out for their own surroundings would only take up room.
        for key in [key for key in source.answers if any(map(_is_of_a_compile, key))]:
            del source.answers[key]
        self.has_changed |= content_digest(source) != self._reach.files[path].summary.digest
        return source

    def _real(self, source: Source) -> str:
        return self._source if source.path == self.known_as(self._source) else source.path

    def _is_wanted(self, path: str) -> bool:
        names = map(Path, self._reach.files[path].names if path in self._reach.files else ())
        inside = [name for name in names if name.is_relative_to(self._folder)]
        is_left_out = any(is_excluded(name, self._exclude) for name in inside)
        return not is_left_out and not is_support_header(path)

    def _folders_with_uncached(self, header: str) -> list[str]:
        searched = (os.path.realpath(os.path.join(each, header)) for each in self._reach.folders)
        paths = dict.fromkeys([*filter(os.path.isfile, searched), *self._reach.files])
        return [path.removesuffix(header) for path in paths if path.endswith(f"/{header}")]


def _is_of_a_compile(argument: object) -> bool:
    return isinstance(argument, CompileFiles | Context)


@cache
def _root(source: str) -> Path:
    """The repository, or else the highest folder nearby that has a build file."""
    folder = Path(source).parent
    near = [folder, *folder.parents][:_LEVELS_WITHOUT_REPOSITORY]
    built = [each for each in near if any((each / name).is_file() for name in _BUILD_FILES)]
    return repository_root(folder) or (built or [folder])[-1]


@cache
def _project(root: Path) -> ProjectFiles:
    return ProjectFiles(".cu", known=[root / name for name in list_tree(root).files])
