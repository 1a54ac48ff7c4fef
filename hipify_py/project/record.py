"""What `translate -o` wrote into a folder: the base of the next merge.

Each output has a small file of its own, written in step with it. So a run that is killed loses
nothing, damage costs one file, and runs on parts of a tree leave the rest alone. No file names a
source: the same output has the same bytes, wherever it came from. What tells the sources of two
trees apart is the name of an empty folder, which git passes over.
"""

import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from typing import Any, NamedTuple

from hipify_py.errors import HipifyError, other_version
from hipify_py.project.files import RECORD_FOLDER, is_below, shown, write_file, writing
from hipify_py.project.journal import packed, unpacked

VERSION = 1
_FORMAT = "record.json"
_KEY_LENGTH = 24


class DamagedError(Exception):
    pass


def digest(data: bytes) -> str:
    return sha256(data).hexdigest()


class State(NamedTuple):
    """The last output whose changes a file has been given."""

    digest: str
    text: str | None = None  # Packed. None for what cannot be merged.
    pending: tuple[str, ...] = ()  # The conflicts that have been shown since.

    @classmethod
    def of(cls, data: bytes, is_text: bool) -> "State":
        return cls(digest(data), packed(data) if is_text else None)

    @property
    def data(self) -> bytes | None:
        """None also if it is damaged."""
        with suppress(ValueError):
            if self.text and digest(data := unpacked(self.text)) == self.digest:
                return data
        return None

    def is_but_for_line_ends(self, data: bytes) -> bool:
        if b"\0" in data:
            return digest(data) == self.digest
        plain = data.replace(b"\r\n", b"\n")
        return self.digest in map(digest, (data, plain, plain.replace(b"\n", b"\r\n")))


class Entry(NamedTuple):
    target: Path
    state: State
    is_support: bool = False
    tree: int | None = None  # Tells apart trees that share a folder. None for a single file.
    # While the file is being replaced: the digest of its new contents, and the state from then on.
    becoming: tuple[str, State] | None = None

    def state_for(self, contents: bytes | None) -> State:
        if self.becoming and contents is not None and digest(contents) == self.becoming[0]:
            return self.becoming[1]
        return self.state


class Record:
    """That of one folder. It names files by their paths from there."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.folder = root / RECORD_FOLDER
        self._prefix = os.path.join(root, "")
        self._is_started = False
        # In a folder such as /tmp it may be another user's, and then counts as no record.
        is_closed = os.path.isdir(self.folder) and not os.access(self.folder, os.W_OK)
        self._is_foreign = is_closed and os.access(root, os.W_OK)

    def check_format(self) -> None:
        if os.path.lexists(self.folder) and (self.folder.is_symlink() or not self.folder.is_dir()):
            raise HipifyError(
                f"{shown(self.folder)}: is in the way of the record of what is written. Remove it."
            )
        version = VERSION
        # Each entry is checked by itself, so nothing is lost if this file cannot be read.
        with suppress(OSError, ValueError, KeyError, TypeError):
            version = json.loads((self.folder / _FORMAT).read_bytes())["version"]
        if version != VERSION:
            remedy = ", or delete that folder to have every file that differs copied aside"
            raise other_version(shown(self.folder), version, VERSION, remedy)

    def _name(self, target: Path) -> str:
        return str(target).removeprefix(self._prefix).replace(os.sep, "/")

    def _path(self, target: Path) -> Path:
        return self.folder / digest(os.fsencode(self._name(target)))[:_KEY_LENGTH]

    def has_any(self, targets: Iterable[Path]) -> bool:
        return any(os.path.exists(self._path(target)) for target in targets)

    def read(self, target: Path) -> Entry | None:
        return self._load(self._path(target))

    def entries(self) -> Iterator[Entry]:
        """Those that are sound."""
        with suppress(OSError):
            for name in sorted(os.listdir(self.folder)):
                with suppress(DamagedError):
                    if len(name) == _KEY_LENGTH and (entry := self._load(self.folder / name)):
                        yield entry

    def _load(self, path: Path) -> Entry | None:
        if self._is_foreign:
            return None
        try:
            with open(path, "rb") as file:
                stored = json.loads(file.read())
            name, tree = stored["output"], stored["tree"]
            is_in_place = is_below(name) and self._path(self.root / name) == path
            if not is_in_place or not isinstance(tree, int | None):
                raise DamagedError
            becoming = stored.get("becoming")
            return Entry(
                self.root / name,
                _state(stored),
                bool(stored["support"]),
                tree,
                (str(becoming["when"]), _state(becoming)) if becoming else None,
            )
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValueError, KeyError, TypeError, RecursionError) as error:
            raise DamagedError from error

    def write(self, entry: Entry) -> None:
        if self._is_foreign:
            return
        stored = {
            "output": self._name(entry.target),
            "support": entry.is_support,
            "tree": entry.tree,
            **entry.state._asdict(),
        }
        if entry.becoming:
            stored["becoming"] = {"when": entry.becoming[0], **entry.becoming[1]._asdict()}
        if not self._is_started:
            write_file(self.folder / _FORMAT, _as_line({"version": VERSION}))
            self._is_started = True
        write_file(self._path(entry.target), _as_line(stored))

    def way_to_source(self, root: Path, destination: Path) -> str:
        """A digest, which is the same for a run on a part of the tree, and if both trees move."""
        source = Path(os.path.realpath(root))
        if self.root.is_relative_to(destination):
            source, destination = source / self.root.relative_to(destination), self.root
        while destination != self.root and source.name == destination.name:
            source, destination = source.parent, destination.parent
        with suppress(ValueError):  # There is no way to another drive.
            source = Path(os.path.relpath(source, os.path.realpath(self.root)))
        return digest(os.fsencode(f"{source}\0{destination.relative_to(self.root)}"))[:_KEY_LENGTH]

    def claims(self) -> dict[int, str]:
        """The way to each tree's source, by its number. A clone has none."""
        names = (path.name for path in self.folder.glob("tree-*"))
        matches = (re.fullmatch(r"tree-(\d+)-(\w+)", name) for name in names)
        return {int(match[1]): match[2] for match in matches if match}

    def claim(self, tree: int, way: str) -> None:
        if not self._is_foreign and (earlier := self.claims().get(tree)) != way:
            with suppress(OSError):  # Then each output fails too, and is reported.
                if earlier:
                    (self.folder / f"tree-{tree}-{earlier}").rmdir()
                (self.folder / f"tree-{tree}-{way}").mkdir(parents=True)

    def forget(self, target: Path) -> None:
        with writing(self._path(target), "removed"):
            self._path(target).unlink(missing_ok=True)


def _as_line(document: dict[str, Any]) -> bytes:
    """With no line end for git to change."""
    return json.dumps(document).encode()


def _state(stored: dict[str, Any]) -> State:
    text = stored["text"]
    return State(str(stored["digest"]), text and str(text), tuple(map(str, stored["pending"])))


class Records:
    """Which record holds a file. An output folder may lie within an earlier one, or around it."""

    def __init__(self, destination: Path, targets: Iterable[Path]) -> None:
        targets = list(targets)
        above = (Record(folder) for folder in destination.parents)
        outer = (r for r in above if os.path.isdir(r.folder) and r.has_any(targets))
        own = Record(destination)
        self.top = own if os.path.lexists(own.folder) else next(outer, own)
        self._by_folder = {self.top.root: self.top}
        self.all = list(dict.fromkeys((self.top, *map(self.of, targets))))

    def digests(self, targets: Iterable[Path]) -> Iterator[str]:
        for target in targets:
            with suppress(DamagedError):
                if entry := self.of(target).read(target):
                    yield entry.state.digest

    def of(self, target: Path) -> Record:
        folder = target.parent
        if folder not in self._by_folder:
            has_own = os.path.isdir(folder / RECORD_FOLDER) and not os.path.islink(folder)
            self._by_folder[folder] = Record(folder) if has_own else self.of(folder)
        return self._by_folder[folder]
