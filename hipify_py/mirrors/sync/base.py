"""Which earlier version of a CUDA file its mirror was last brought in step with."""

import contextlib
import hashlib
import os
from collections.abc import Iterator
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.project import git
from hipify_py.project.files import write_file

_MOST_COMMITS = 30


class Bases:
    """Paths are relative to `root`."""

    def __init__(self, root: Path, source: str, mirror: str) -> None:
        self._root = root
        self._source = source
        self._mirror = mirror

    def candidates(self) -> list[bytes]:
        """Versions of the source, the likeliest first. The caller takes the one whose
        translation is nearest to the mirror.

        None is older than the last commit of both files: whatever differed then was meant to.
        None is newer than the mirror's last commit, unless the mirror has changed since.
        """
        history = self._history()
        mirror_commits = self._log("--format=%H", "--", self._mirror).split()
        found: list[bytes | None] = []
        newer = history
        if mirror_commits:
            since = set(self._log("--format=%H", f"{mirror_commits[0]}..HEAD").split())
            newer = [entry for entry in history if entry[0] in since]
            for commit, path in history[len(newer) :][:_MOST_COMMITS]:
                found.append(self._read(f"{commit}:{path}"))
                if commit in mirror_commits:
                    break
        if not mirror_commits or git.output(self._root, "diff", "HEAD", "--", self._mirror):
            found += (self._read(f"{commit}:{path}") for commit, path in newer[:_MOST_COMMITS])
            found = [self._remembered(), *found, self._read(f":./{self._source}")]
        return list(dict.fromkeys(data for data in found if data is not None))

    def remember(self, source: bytes) -> None:
        """Keep the version just synced in git's own folder, for a second sync before a commit."""
        if note := self._note():
            with contextlib.suppress(HipifyError):
                write_file(note, source)

    def _remembered(self) -> bytes | None:
        note = self._note()
        return note.read_bytes() if note and note.is_file() else None

    def _note(self) -> Path | None:
        folder = git.output(self._root, "rev-parse", "--absolute-git-dir", "--show-prefix")
        if folder is None:
            return None
        git_folder, _, prefix = os.fsdecode(folder).rstrip("\n").partition("\n")
        name = hashlib.sha256(os.fsencode(prefix + self._mirror)).hexdigest()
        return Path(git_folder, "hipify-py", "synced", name)

    def _history(self) -> list[tuple[str, str]]:
        """The commits that changed the source, newest first, with its path in each."""
        log = self._log("--follow", "--format=%x01%H", "--name-only", "-z", "--", self._source)
        return list(_entries(log))

    def _log(self, *arguments: str) -> str:
        return os.fsdecode(git.output(self._root, "log", "--no-show-signature", *arguments) or b"")

    def _read(self, name: str) -> bytes | None:
        return git.output(self._root, "cat-file", "blob", name)


def _entries(log: str) -> Iterator[tuple[str, str]]:
    for record in log.split("\x01")[1:]:
        commit, _, rest = record.partition("\0")
        if path := rest.strip("\n\0"):
            yield commit, path
