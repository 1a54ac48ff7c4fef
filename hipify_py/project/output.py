"""What is done with a finished file: write it to the output, or show it."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project import git
from hipify_py.project.files import WriteError, back_up, holds, shown, write_file, writing
from hipify_py.project.plan import Plan
from hipify_py.source.encoding import decode


class Put(NamedTuple):
    """What there is to tell of one file."""

    text: str = ""
    findings: Sequence[Finding] = ()


class Output:
    copies_other_files = False
    changes_inputs = False  # Then nothing is put until all files, and so all headers, are read.

    def put(self, origin: Path | None, target: Path, data: bytes) -> Put:
        """Deal with the new contents of a file. A support header has no origin."""
        raise NotImplementedError

    def link(self, origin: Path, target: Path, text: str) -> Put:
        """Only for an output that copies other files."""
        raise NotImplementedError


class FolderOutput(Output):
    """Replaces what is there, so it is for a folder that nobody edits."""

    copies_other_files = True

    def __init__(self, plan: Plan) -> None:
        self._folder = os.path.join(os.path.realpath(plan.destination), "")
        self._inputs = {os.path.abspath(path) for path in plan.outputs}
        self._checked: set[Path] = set()

    def is_inside(self, target: Path) -> bool:
        folder = target.parent
        if folder not in self._checked:
            if not os.path.join(os.path.realpath(folder), "").startswith(self._folder):
                return False
            self._checked.add(folder)
        return True

    def is_input(self, target: Path) -> bool:
        return os.path.abspath(target) in self._inputs

    def check(self, target: Path, data: bytes | None = None) -> None:
        if not self.is_inside(target):
            raise WriteError(f"{shown(target)}: a link leads out of the output folder")
        if data is not None and self.is_input(target) and not holds(target, data):
            raise WriteError(f"{shown(target)}: is an input, and only --in-place rewrites those")

    def put(self, origin: Path | None, target: Path, data: bytes) -> Put:
        self.check(target, data)
        write_file(target, data, like=origin)
        return Put()

    def link(self, origin: Path, target: Path, text: str) -> Put:
        self.check(target)
        with writing(target, "linked"):
            if target.is_symlink() and os.readlink(target) != text:
                target.unlink()
            if not os.path.lexists(target):
                target.parent.mkdir(parents=True, exist_ok=True)
                target.symlink_to(text, os.path.isdir(origin))
        return Put()


class DiffOutput(Output):
    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def put(self, origin: Path | None, target: Path, data: bytes) -> Put:
        if origin is None:
            return Put()
        new_name = self._plan.root / os.path.relpath(target, self._plan.destination)
        old, new = (decode(each, shown(origin))[0] for each in (origin.read_bytes(), data))
        return Put(unified_diff(old, new, shown(origin), shown(new_name)))


def replace_safely(path: Path, data: bytes) -> None:
    """Write a file, first backing up any other contents that git could not bring back."""
    if path.is_file() and not holds(path, data):
        real = path.resolve()
        if real not in git.unmodified_files(real.parent):
            with writing(path):
                back_up(path)
    write_file(path, data)


def change_as_diff(old: bytes | None, new: bytes | None, name: str) -> str:
    """None stands for no file."""
    if old == new:
        return ""
    old_name, new_name = ("/dev/null" if data is None else name for data in (old, new))
    try:
        before, after = (decode(data or b"", name)[0] for data in (old, new))
    except HipifyError:
        return f"Binary files {old_name} and {new_name} differ\n"
    return unified_diff(before, after, old_name, new_name)


def unified_diff(old: str, new: str, old_name: str, new_name: str) -> str:
    import difflib

    old_lines, new_lines = (lines_of(text) for text in (old, new))
    lines = difflib.unified_diff(old_lines, new_lines, old_name, new_name)
    unended = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + unended for line in lines)


def lines_of(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
