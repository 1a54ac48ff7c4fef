"""What git knows of a source and its mirror. A git command that fails raises `GitError`."""

import os
from collections.abc import Iterator
from functools import cached_property
from itertools import dropwhile, islice, takewhile
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.mirrors.sync.record import Store
from hipify_py.project import git
from hipify_py.project.discovery import repository_root
from hipify_py.source.encoding import decode

_MOST_COMMITS = 30
_SUFFIXES = ".cu", ".cuh", ".cpp", ".cc", ".hip"


class Version(NamedTuple):
    commit: str
    path: str
    is_first: bool  # Git has no parent of its commit.


class Sources(NamedTuple):
    """Versions of the source, oldest first, after the mirror's last commit and up to it. None is
    older than the last commit of both files: whatever differed then was meant to."""

    since: list[Version]
    until: list[Version]


class _Repository(NamedTuple):
    folder: Path
    is_shallow: bool
    prefix: str


class History:
    """Paths are relative to `root`."""

    def __init__(self, root: Path, source: str, mirror: str) -> None:
        self.root = root
        self._source = source
        self._mirror = mirror

    @cached_property
    def _repository(self) -> _Repository | None:
        if not repository_root(self.root) and "GIT_DIR" not in os.environ:
            return None
        asked = "--absolute-git-dir", "--is-shallow-repository", "--show-prefix"
        lines = os.fsdecode(git.run(self.root, "rev-parse", *asked)).split("\n")
        return _Repository(Path(lines[0]), lines[1] == "true", lines[2])

    @cached_property
    def store(self) -> Store | None:
        found = self._repository
        return Store(found.folder, found.prefix + self._mirror) if found else None

    @cached_property
    def _has_commits(self) -> bool:
        """A branch that is not born yet is no fault, and one that is damaged is."""
        if not self._repository:
            return False
        if git.output(self.root, "rev-parse", "--verify", "--quiet", "HEAD"):
            return True
        git.run(self.root, "symbolic-ref", "HEAD")
        return False

    @cached_property
    def mirror_commits(self) -> list[str]:
        """Newest first."""
        return self._log("--format=%H", "--", self._mirror).split()

    @cached_property
    def sources(self) -> Sources:
        since = list(islice(takewhile(self._is_newer, self._versions(self._source)), _MOST_COMMITS))
        until: list[Version] = []
        for version in islice(self._not_newer(), _MOST_COMMITS):
            until.append(version)
            if version.commit in self.mirror_commits:
                break
        return Sources(since[::-1], until[::-1])

    @cached_property
    def _newer_commits(self) -> set[str]:
        return set(self._log("--format=%H", f"{self.last_commit}..HEAD", "--").split())

    def _is_newer(self, version: Version) -> bool:
        return not self.last_commit or version.commit in self._newer_commits

    def _not_newer(self) -> Iterator[Version]:
        """From the mirror's last commit, whose branch a log from HEAD may pass over."""
        if self.last_commit:
            first = next(dropwhile(self._is_newer, self._versions(self._source)), None)
            yield from self._versions(first.path if first else self._source, self.last_commit)

    @property
    def last_commit(self) -> str:
        """Of the mirror; empty if it has none."""
        return "".join(self.mirror_commits[:1])

    def is_cut_off_at(self, version: Version) -> bool:
        return version.is_first and bool(self._repository and self._repository.is_shallow)

    def has_joint_commit_since(self, commit: str) -> bool:
        commits = self.mirror_commits
        newer = commits[: commits.index(commit)] if commit else commits
        return any(version.commit in newer for version in self.sources.until)

    def text(self, version: Version) -> str | None:
        return as_text(git.run(self.root, "cat-file", "blob", f"{version.commit}:./{version.path}"))

    def staged_source(self) -> str | None:
        return as_text(git.read_at(self.root, "", self._source)) if self._repository else None

    @cached_property
    def committed_mirror(self) -> str | None:
        return (
            as_text(git.read_at(self.root, "HEAD", self._mirror)) if self.mirror_commits else None
        )

    def earlier_mirrors(self) -> Iterator[str]:
        return filter(None, map(self.text, islice(self._versions(self._mirror), _MOST_COMMITS)))

    def sources_before_mirror(self) -> Iterator[str]:
        """Before its last commit, or in it."""
        return filter(None, map(self.text, islice(self._not_newer(), _MOST_COMMITS)))

    def _versions(self, path: str, start: str = "HEAD") -> Iterator[Version]:
        """From the commits that changed a file, newest first. `git log --follow` would read every
        file of each commit that moved it, however long ago, which a partial clone must fetch."""
        options = "--format=%x01%H %P", "--name-status", "--no-renames", "--root", "-z"
        while start:
            records, start = self._log(*options, start, "--", path).split("\x01")[1:], ""
            for record in records:
                commits, _, change = record.partition("\0")
                commit, *parents = commits.split()
                status = change.lstrip("\n\0")[:1]
                if status != "D":
                    yield Version(commit, path, not parents)
                if status == "A" and parents and (old := self._old_name(parents[0], commit, path)):
                    start, path = parents[0], old
                    break

    def _old_name(self, parent: str, commit: str, path: str) -> str | None:
        options = "-r", "-z", "-M", "--name-status", "--diff-filter=R", "--relative"
        kinds = {f"*{suffix}" for suffix in (*_SUFFIXES, Path(path).suffix or Path(path).name)}
        listing = git.run(
            self.root, "diff-tree", *options, parent, commit, "--", *kinds, literal_paths=False
        )
        fields = os.fsdecode(listing).split("\0")[:-1]
        return dict(zip(fields[2::3], fields[1::3], strict=True)).get(path)

    def _log(self, *arguments: str) -> str:
        if not self._has_commits:
            return ""
        return os.fsdecode(
            git.run(self.root, "-c", "log.follow=false", "log", "--no-show-signature", *arguments)
        )


def as_text(data: bytes | None) -> str | None:
    """None also for a version that was no source text."""
    try:
        return None if data is None else decode(data, "")[0]
    except HipifyError:
        return None
