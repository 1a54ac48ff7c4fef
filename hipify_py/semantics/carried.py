"""A library such as CUTLASS, where the tree carries its own copy."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from hipify_py.mapping import OwnCopy, Tables


class Copy(NamedTuple):
    of: OwnCopy
    folders: tuple[str, ...]  # Each ends in a slash.

    def holds(self, path: str) -> bool:
        """Parts of it, such as its utilities, may have an `include` folder of their own."""
        for folder in self.of.folders:
            if f"/include/{folder}/" in f"/{path}":
                return True
        return path.startswith(self.folders)


def carried_copy(tables: Tables, folders_with: Callable[[str], Sequence[str]]) -> Copy | None:
    for library in tables.own_copies:
        if bases := folders_with(library.known_by):
            return Copy(library, tuple(f"{b}{name}/" for b in bases for name in library.folders))
    return None
