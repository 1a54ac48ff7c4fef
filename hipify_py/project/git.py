"""Asking git about a project. Nothing here changes the work tree or the index."""

import os
import subprocess
from pathlib import Path

from hipify_py.errors import HipifyError


class GitError(HipifyError):
    """Git could not be run, or failed. The message has git's own words."""


def run(folder: Path, *arguments: str, literal_paths: bool = True) -> bytes:
    """What a git command prints."""
    try:
        done = subprocess.run(
            ["git", *["--literal-pathspecs"] * literal_paths, *arguments],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
        )
    except OSError as error:
        raise GitError(f"git cannot be run: {error.strerror}") from error
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip() or f"exit status {done.returncode}"
        raise GitError(f"git failed: {said}")
    return done.stdout


def output(folder: Path, *arguments: str, literal_paths: bool = True) -> bytes | None:
    """The same, where failing is an answer: None then."""
    try:
        return run(folder, *arguments, literal_paths=literal_paths)
    except GitError:
        return None


def is_partial_clone(root: Path) -> bool:
    settings = r"^(remote\..*\.promisor|extensions\.partialclone)$"
    return bool(output(root, "config", "--get-regexp", settings))


def _names(listing: bytes | None) -> list[str] | None:
    return None if listing is None else os.fsdecode(listing).split("\0")[:-1]


def work_tree_files(root: Path) -> list[str] | None:
    """The files that exist, and are tracked or at least not ignored."""
    kinds = ("--cached", "--others", "--deleted")
    tagged = _names(output(root, "ls-files", "-z", "-t", *kinds, "--exclude-standard"))
    if tagged is None:
        return None
    # These tags are for files that were removed, and that a sparse checkout may have left out.
    absent = {line[2:] for line in tagged if line[0] in "RS" and not (root / line[2:]).exists()}
    return [line[2:] for line in tagged if line[2:] not in absent]


def ignores(folder: Path) -> bool:
    return output(folder, "check-ignore", "--quiet", ".", literal_paths=False) is not None


def has_known(root: Path, path: str) -> bool:
    """Whether a path is in the index or in the history."""
    in_index = output(root, "ls-files", "--", path)
    return bool(in_index or output(root, "rev-list", "-1", "HEAD", "--", path))


def resolve_commit(root: Path, revision: str) -> str:
    if output(root, "rev-parse", "--git-dir") is None:
        raise HipifyError(f"{root}: is not in a git repository, so it has no revision {revision}")
    found = output(root, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}")
    if not found:
        raise HipifyError(f"git knows no commit '{revision}'. In a shallow clone, fetch it first.")
    return found.decode().strip()


def files_at(root: Path, commit: str) -> list[str]:
    """The files of a commit, relative to `root`."""
    return _names(output(root, "ls-tree", "-r", "-z", "--name-only", commit)) or []


def read_at(root: Path, commit: str, path: str) -> bytes | None:
    """A file as it was in a commit. The path is relative to `root`."""
    return output(root, "cat-file", "blob", f"{commit}:./{path}")


def changed_since(root: Path, commit: str) -> set[str]:
    """The files that differ between a commit and the work tree, untracked ones included."""
    changed = output(root, "diff-index", "-z", "--name-only", "--relative", commit, "--")
    untracked = output(root, "ls-files", "-z", "--others", "--exclude-standard")
    return {*(_names(changed) or ()), *(_names(untracked) or ())}


def unmodified_files(folder: Path) -> set[Path]:
    """The files below a folder that git could bring back as they are now."""
    tagged = _names(output(folder, "ls-files", "-vz"))
    modified = _names(output(folder, "diff", "--name-only", "--relative", "--no-ext-diff", "-z"))
    if tagged is None or modified is None:
        return set()
    # Only "H" entries are compared with the work tree; git is told to trust the others.
    tracked = {line[2:] for line in tagged if line.startswith("H ")}
    return {folder / name for name in tracked.difference(modified)}


def moved_since(root: Path, commit: str) -> dict[str, str]:
    """The old path of each tracked file that git sees as renamed, by its new path."""
    options = ("-z", "-M", "--name-status", "--diff-filter=R", "--relative")
    fields = _names(output(root, "diff-index", *options, commit, "--")) or []
    return dict(zip(fields[2::3], fields[1::3], strict=True))
