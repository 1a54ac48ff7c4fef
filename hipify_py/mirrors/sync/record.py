"""What `sync` last did to a mirror, kept in git's own folder. Losing it loses no work."""

import contextlib
import hashlib
import json
import os
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError
from hipify_py.project.files import write_file

VERSION = 1


class Record(NamedTuple):
    source: str  # The version that the next merge starts from.
    before: str  # The mirror as the last sync that changed it found it,
    after: str  # and as the last sync left it.
    commit: str  # The mirror's last commit at that time, if any.
    pending: list[str]  # See `merge.Merged`.

    def was_undone(self, mirror: str, earlier: str) -> bool:
        """Whether the mirror has nothing left of what came between `earlier` and the last sync."""
        if mirror == earlier != self.after:
            return True
        step = distance(earlier, self.after)
        return bool(step) and distance(mirror, self.after) == distance(mirror, earlier) + step


def distance(first: str, second: str) -> int:
    """How many lines only one of the two has, whatever their spacing and order."""
    ours, theirs = (
        Counter(filter(None, ("".join(line.split()) for line in text.split("\n"))))
        for text in (first, second)
    )
    return (ours - theirs).total() + (theirs - ours).total()


class Store:
    def __init__(self, git_folder: Path, mirror: str) -> None:
        """Each work tree has its own `git_folder`. `mirror` is a path from the top of it."""
        name = hashlib.sha256(os.fsencode(mirror)).hexdigest()
        self._path = git_folder / "hipify-py" / "mirrors" / f"{name}.json"
        self._first_release = git_folder / "hipify-py" / "synced" / name

    def read(self) -> Record | None:
        """None for one that is missing, damaged or of another version."""
        with contextlib.suppress(OSError, ValueError, KeyError, TypeError):
            fields = json.loads(self._path.read_bytes())
            record = Record(*(fields[name] for name in Record._fields))
            texts = (*record[:-1], *record.pending)
            if fields["version"] == VERSION and all(isinstance(text, str) for text in texts):
                return record
        return None

    def source_noted_by_first_release(self) -> bytes | None:
        with contextlib.suppress(OSError):
            return self._first_release.read_bytes()
        return None

    def write(self, record: Record) -> None:
        with contextlib.suppress(HipifyError, OSError):
            write_file(self._path, json.dumps({"version": VERSION, **record._asdict()}).encode())
            self._first_release.unlink(missing_ok=True)
