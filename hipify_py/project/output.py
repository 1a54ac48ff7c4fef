"""What is done with a finished file: write it to the output, rewrite it in place, or show it."""

import os
from pathlib import Path
from typing import Protocol

from hipify_py.project import git
from hipify_py.project.files import WriteError, back_up, holds, shown, write_file
from hipify_py.project.plan import Plan
from hipify_py.source.encoding import decode


class Output(Protocol):
    copies_other_files: bool
    changes_inputs: bool  # Then nothing is put until all files, and so all headers, are read.

    def put(self, origin: Path | None, target: Path, data: bytes) -> str:
        """Deal with the new contents of a file. Returns any text to show for it."""


class FolderOutput:
    copies_other_files = True
    changes_inputs = False

    def __init__(self, plan: Plan) -> None:
        self._folder = os.path.join(os.path.realpath(plan.destination), "")
        self._inputs = {os.path.abspath(path) for path in plan.outputs}
        self._checked: set[Path] = set()

    def put(self, origin: Path | None, target: Path, data: bytes) -> str:
        if target.parent not in self._checked:
            if not os.path.join(os.path.realpath(target.parent), "").startswith(self._folder):
                raise WriteError(f"{shown(target)}: a link leads out of the output folder")
            self._checked.add(target.parent)
        if os.path.abspath(target) in self._inputs and not holds(target, data):
            raise WriteError(f"{shown(target)}: is an input, and only --in-place rewrites those")
        write_file(target, data, like=origin)
        return ""


class InPlaceOutput:
    copies_other_files = False
    changes_inputs = True

    def __init__(self, plan: Plan) -> None:
        self._root = plan.root.resolve()
        self._named = plan.named
        self._safe_in_git = git.unmodified_files(self._root)

    def put(self, origin: Path | None, target: Path, data: bytes) -> str:
        if origin in (None, target) and holds(target, data):
            return ""
        old = origin or target
        real = old.resolve()
        if origin and not real.is_relative_to(self._root) and shown(origin) not in self._named:
            raise WriteError(
                f"{shown(origin)}: is a link to outside the tree, so it was left as it is"
            )
        renamed = old != target
        if old.exists() and real not in self._safe_in_git:
            back_up(old if renamed else real)
        write_file(target if renamed else real, data, like=origin)
        if renamed:
            old.unlink()
        return ""


class DiffOutput:
    copies_other_files = False
    changes_inputs = False

    def __init__(self, plan: Plan) -> None:
        self._plan = plan

    def put(self, origin: Path | None, target: Path, data: bytes) -> str:
        if origin is None:
            return ""
        new_name = self._plan.root / os.path.relpath(target, self._plan.destination)
        old, new = (decode(each, shown(origin))[0] for each in (origin.read_bytes(), data))
        return unified_diff(old, new, shown(origin), shown(new_name))


def replace_safely(path: Path, data: bytes) -> None:
    """Write a file, first backing up any other contents that git could not bring back."""
    if path.is_file() and not holds(path, data):
        real = path.resolve()
        if real not in git.unmodified_files(real.parent):
            back_up(path)
    write_file(path, data)


def unified_diff(old: str, new: str, old_name: str, new_name: str) -> str:
    import difflib

    old_lines, new_lines = (lines_of(text) for text in (old, new))
    lines = difflib.unified_diff(old_lines, new_lines, old_name, new_name)
    unended = "\n\\ No newline at end of file\n"
    return "".join(line if line.endswith("\n") else line + unended for line in lines)


def lines_of(text: str) -> list[str]:
    *whole, last = text.split("\n")
    return [line + "\n" for line in whole] + ([last] if last else [])
