"""Listing the files of a tree, as `.gitignore` and the exclude patterns allow."""

import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from hipify_py.findings import Finding
from hipify_py.project.files import dangles, is_bookkeeping, shown

_SOURCE_NAME = re.compile(r"\.(?:cuh?|[ch](?:pp|xx|\+\+)?|cc|hh|in[lc]|[it]pp|tcc|hip)(?:\.in)?\Z")
_NOT_THE_PROJECTS = frozenset({".git", ".hg", ".svn", "CMakeFiles"})


class Patterns(NamedTuple):
    """Patterns in the syntax of `.gitignore`, and the folder to which they are relative."""

    folder: Path
    lines: Sequence[str]


class _Filter(NamedTuple):
    prefix: str  # From the patterns' folder down to the root.
    strip: int  # The length of the path from the root down to the patterns' folder.
    spec: Any

    def verdict(self, relative: str) -> bool | None:
        ignored: bool | None = self.spec.check_file(self.prefix + relative[self.strip :]).include
        return ignored


@dataclass
class Listing:
    """Paths are relative to the root, with forward slashes."""

    files: list[str] = field(default_factory=list)
    folder_links: dict[str, str] = field(default_factory=dict)  # To a folder within the tree.
    dangling_links: list[str] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)


def is_source(name: str) -> bool:
    return bool(_SOURCE_NAME.search(name.lower()))


def repository_root(path: Path) -> Path | None:
    folder = Path(os.path.abspath(path))
    return next((each for each in (folder, *folder.parents) if (each / ".git").exists()), None)


def list_tree(root: Path, exclude: Sequence[Patterns] = (), skip: Path | None = None) -> Listing:
    """`skip` is a folder to stay out of, such as the output. A link to a folder outside the tree
    is followed once."""
    listing = Listing()
    real_root = root.resolve()
    excluded = list(_from_above(root, exclude))
    visited = {real_root, *real_root.parents, *([skip.resolve()] if skip else [])}
    pending = [("", real_root, _inherited_ignores(root))]
    while pending:
        prefix, real, ignores = pending.pop()
        try:
            entries = sorted(os.scandir(root / prefix), key=lambda entry: entry.name)
        except OSError as error:
            listing.findings.append(unlisted(root / prefix, error))
            continue
        if any(entry.name == ".gitignore" for entry in entries):
            ignores = [*ignores, _Filter("", len(prefix), _compile(_ignore_lines(root / prefix)))]
        for entry in entries:
            relative = prefix + entry.name
            is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()
            tested = relative + "/" * is_folder
            if (
                entry.name in _NOT_THE_PROJECTS
                or is_bookkeeping(entry.name)
                or _hides(ignores, tested)
                or _hides(excluded, tested)
            ):
                continue
            if not is_folder:
                is_dangling = entry.is_symlink() and dangles(entry.path)
                (listing.dangling_links if is_dangling else listing.files).append(relative)
                continue
            target = Path(entry.path).resolve() if entry.is_symlink() else real / entry.name
            if entry.is_symlink() and target.is_relative_to(real_root):
                listing.folder_links[relative] = target.relative_to(real_root).as_posix()
            elif target not in visited:
                visited.add(target)
                pending.append((tested, target, ignores))
    listing.files.sort()
    return listing


def unlisted(folder: Path, error: OSError) -> Finding:
    message = f"This folder cannot be listed: {error.strerror}."
    return Finding(code="unreadable-file", severity="error", path=shown(folder), message=message)


def is_excluded(path: Path, exclude: Sequence[Patterns]) -> bool:
    return _hides(list(_from_above(path.parent, exclude)), path.name)


def _hides(filters: Sequence[_Filter], relative: str) -> bool:
    verdicts = (each.verdict(relative) for each in reversed(filters))
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _from_above(root: Path, groups: Sequence[Patterns]) -> Iterator[_Filter]:
    absolute = Path(os.path.abspath(root))
    for folder, lines in groups:
        base = Path(os.path.abspath(folder))
        if lines:
            down = absolute.relative_to(base).parts if absolute.is_relative_to(base) else ()
            yield _Filter("".join(f"{part}/" for part in down), 0, _compile(lines))


def _inherited_ignores(root: Path) -> list[_Filter]:
    """The `.gitignore` files above the root, unless they hide the very folder that was named."""
    top = repository_root(root)
    above = [p for p in Path(os.path.abspath(root)).parents if top and p.is_relative_to(top)]
    groups = [Patterns(folder, _ignore_lines(folder)) for folder in reversed(above)]
    filters = list(_from_above(root, groups))
    return [] if _hides(filters, "") else filters


def _ignore_lines(folder: Path) -> list[str]:
    try:
        return (folder / ".gitignore").read_text("utf-8-sig", "surrogateescape").splitlines()
    except OSError:
        return []


def _compile(lines: Sequence[str]) -> Any:
    from pathspec import GitIgnoreSpec

    def is_valid(line: str) -> bool:
        try:
            GitIgnoreSpec.from_lines([line])
        except ValueError:
            return False
        return True

    try:
        return GitIgnoreSpec.from_lines(lines)
    except ValueError:  # git passes over a malformed pattern too.
        return GitIgnoreSpec.from_lines(filter(is_valid, lines))
