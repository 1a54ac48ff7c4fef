"""What a build file needs to know about the tree around it."""

import posixpath
import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from hipify_py.mapping import standards
from hipify_py.options import Options
from hipify_py.translate.contract import Translator

UNKNOWN = "\0"
"""Stands in a path for a variable whose value cannot be told without running the build."""
MAKEFILE = re.compile(r"(GNUm|[Mm])akefile([._-].*)?|.*\.(mk|make|mak)|[Mm]ake\.(inc|config|def)")
_HOST_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++", ".C")


class Intruders(NamedTuple):
    tails: list[str]
    """Each file by as few of its last components as tell it from the files that are meant."""
    exact: list[str]
    """Those that no tail tells apart, relative to the build file."""


@dataclass(frozen=True)
class BuildContext:
    """Paths are relative to the tree's root, with forward slashes."""

    options: Options = field(default_factory=Options)
    files: Collection[str] = ()
    """Every file of the input."""
    units: Mapping[str, str] = field(default_factory=dict)
    """Each translated `.cu` file, with the path of its translation."""
    scripts: Mapping[str, str] = field(default_factory=dict)
    """The text of every build file."""
    translator: Translator | None = None
    """For the kernels in a Python file's strings."""
    destination: str = ""
    """The absolute path of the output's root, if there is one."""
    includers: Callable[[tuple[str, ...]], Collection[str]] = lambda _: ()
    """Finds the files that reach a header whose name starts so, which takes a look at each."""

    @cached_property
    def gpu_standard(self) -> int:
        """The oldest C++ that the translated GPU sources compile in."""
        if self._on_rocprim:
            return standards.FOR_ROCPRIM
        return standards.FOR_SUPPORT_HEADERS if self.units else 0

    @cached_property
    def host_standard(self) -> int:
        # With no `.cu` file left, a `.cpp` file is more likely a translation than host code.
        if self.units and _has_host_file(self._on_rocprim):
            return standards.FOR_ROCPRIM
        is_supported = _has_host_file(self.includers(standards.WITH_NEWER_SUPPORT))
        return standards.FOR_SUPPORT_HEADERS if is_supported else 0

    @cached_property
    def _on_rocprim(self) -> Collection[str]:
        return self.includers(standards.NEEDS_ROCPRIM)

    @cached_property
    def has_host_code(self) -> bool:
        """Whether there is C++ beside the `.cu` files."""
        return bool(self.units) and _has_host_file(self.files)

    @cached_property
    def has_werror(self) -> bool:
        """For flags that reach the compiler through a variable."""
        flags = re.findall(r"(?<![\w-])-W[\w=+-]+", "\n".join(self.scripts.values()))
        return "-Werror" in flags

    @cached_property
    def sources(self) -> list[str]:
        """The files that a change of suffix can confuse with each other."""
        return sorted(path for path in self.files if path.endswith((".cu", self.options.suffix)))

    @cached_property
    def _sources_by_name(self) -> dict[str, list[str]]:
        by_name: dict[str, list[str]] = {}
        for path in self.sources:
            by_name.setdefault(posixpath.basename(path), []).append(path)
        return by_name

    @cached_property
    def cmake_names(self) -> set[str]:
        """The targets and variables that the project defines itself, outside its Find modules."""
        own = (text for path, text in self.scripts.items() if not re.search(r"\bFind\w+\.", path))
        definition = r"\n[ \t]*(?i:add_library|find_library|set)\s*\(\s*([\w:]+)\s"
        return set(re.findall(definition, "\n".join(("", *own))))

    def output_path(self, path: str) -> str:
        return self.units.get(path, path)

    def find(self, pattern: str, folder: str) -> list[str]:
        """The sources that a name or glob in `folder` means. Where it matches nothing there, the
        build must add a directory to it, so it is looked for further down, then anywhere."""
        name = posixpath.basename(pattern)
        is_plain = not re.search(r"[*?\[\0]", name)
        namesakes = self._sources_by_name.get(name, [])
        if (here := _anchored(pattern, folder)[1:]) in namesakes:
            return [here]
        nearby = f"./{pattern}" if pattern.startswith(UNKNOWN) else pattern
        for place in (nearby, f"**/{pattern}", f"{UNKNOWN}/{pattern}"):
            candidates = namesakes if is_plain else self._near([place], folder)
            if found := _select(candidates, [place], folder):
                return found
        return []

    def new_suffix(self, pattern: str, folder: str) -> str | None:
        """What `.cu` becomes in this name; None if it means files that disagree."""
        if "*" in posixpath.basename(pattern):
            return self.options.suffix
        endings = {
            self.output_path(path)[len(path) - len(".cu") :] for path in self.find(pattern, folder)
        }
        if len(endings) > 1:
            return None
        return endings.pop() if endings else self.options.suffix

    def sources_from(self, prefix: str) -> list[str]:
        first = bisect_left(self.sources, prefix)
        return self.sources[first : bisect_left(self.sources, prefix + "\U0010ffff", first)]

    def matching(self, globs: Sequence[str], folder: str) -> list[str]:
        return _select(self._near(globs, folder), globs, folder)

    def intruders(self, globs: Sequence[str], folder: str) -> Intruders:
        """Output files that the renamed globs match, although the originals did not."""
        meant = {self.output_path(path) for path in self.matching(globs, folder)}
        renamed = [re.sub(r"\.cu$", self.options.suffix, glob) for glob in globs]
        outputs = map(self.output_path, self._near(globs, folder))
        paths = [path for path in _select(outputs, renamed, folder) if path not in meant]
        if any(glob.startswith(UNKNOWN) for glob in globs):
            # The glob is presumably for a folder in which it finds something.
            folders = {posixpath.dirname(path) for path in meant}
            paths = [path for path in paths if posixpath.dirname(path) in folders]
        taken = {tail for path in meant for tail in _tails(path)}
        intruders = Intruders([], [])
        for path in (relative_to(path, folder) for path in paths):
            tail = next((tail for tail in _tails(path) if tail not in taken), None)
            (intruders.tails if tail else intruders.exact).append(tail or path)
        return Intruders(sorted(set(intruders.tails)), intruders.exact)

    def _near(self, globs: Sequence[str], folder: str) -> list[str]:
        """The sources below the folder that all of the globs start in."""
        if any(glob.startswith(UNKNOWN) for glob in globs):
            return self.sources
        fixed = (posixpath.dirname(re.split(r"[*?\[\0]", glob)[0]) for glob in globs)
        return self.sources_from(posixpath.commonpath([_anchored(f, folder) for f in fixed])[1:])


def _has_host_file(paths: Iterable[str]) -> bool:
    return any(path.endswith(_HOST_SUFFIXES) for path in paths)


def _tails(path: str) -> list[str]:
    parts = [part for part in path.split("/") if part != ".."]
    return ["/".join(parts[-count:]) for count in range(1, len(parts) + 1)]


def _select(paths: Iterable[str], globs: Sequence[str], folder: str) -> list[str]:
    pattern = re.compile("|".join(_glob_expression(glob, folder) for glob in globs))
    return [path for path in paths if pattern.fullmatch(f"/{path}")]


def relative_to(path: str, folder: str) -> str:
    return posixpath.relpath(f"/{path}", f"/{folder}")


def _glob_expression(glob: str, folder: str) -> str:
    if UNKNOWN in glob:
        # Only what follows the last unknown is certain; an unknown may also be a plain name.
        head, _, tail = glob.rpartition(UNKNOWN)
        known = head.partition(UNKNOWN)[0].rpartition("/")[0]
        start = "" if glob.startswith(UNKNOWN) else _anchored(known, folder).rstrip("/")
        glob = start + UNKNOWN + re.sub(r"^(/\.\.?)+(?=/)", "", tail)
    else:
        glob = _anchored(glob, folder)
    wildcards = {UNKNOWN: ".*", "**/": "(?:.*/)?", "*": "[^/]*", "?": "[^/]"}
    pieces = re.split(r"(\0|\*\*/|[*?]|\[\w+\])", glob)
    return "".join(
        wildcards.get(piece, piece) if index % 2 else re.escape(piece)
        for index, piece in enumerate(pieces)
    )


def _anchored(path: str, folder: str) -> str:
    return posixpath.normpath("/" + posixpath.join(folder, path).lstrip("/"))
