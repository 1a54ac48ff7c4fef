"""What a run in place is about to do, kept on disk until it is done.

A tree that is half rewritten cannot be translated: its build files and headers no longer say what
they did. So the next run finishes these steps instead.
"""

import base64
import json
import os
import zlib
from dataclasses import asdict
from pathlib import Path
from typing import NamedTuple

from hipify_py.errors import HipifyError, other_version
from hipify_py.findings import Finding
from hipify_py.project.files import JOURNAL, is_below, shown, write_file

VERSION = 1


class Step(NamedTuple):
    origin: Path
    target: Path
    old: bytes
    new: bytes


class Journal(NamedTuple):
    root: Path
    steps: list[Step]
    covered: set[str]  # Every file of the run, changed or not, from the root and by its new name.
    findings: list[Finding]

    @property
    def path(self) -> Path:
        return self.root / JOURNAL

    def name_of(self, path: Path | str) -> str:
        return shown(os.path.relpath(path, self.root))

    def save(self) -> None:
        document = {
            "version": VERSION,
            "steps": [
                [*map(self.name_of, step[:2]), *map(packed, step[2:])] for step in self.steps
            ],
            "covered": sorted(self.covered),
            "findings": [{**asdict(f), "path": self.name_of(f.path)} for f in self.findings],
        }
        write_file(self.path, json.dumps(document).encode())


def packed(data: bytes) -> str:
    """As one word, which neither a change of line ends nor a search and replace will touch."""
    return base64.b64encode(zlib.compress(data, 1)).decode()


def unpacked(text: str) -> bytes:
    """Raises ValueError if it is damaged."""
    try:
        return zlib.decompress(base64.b64decode(text))
    except zlib.error as error:
        raise ValueError(error) from error


def read_journal(root: Path) -> Journal:
    path = root / JOURNAL
    try:
        document = json.loads(path.read_bytes())
        if document["version"] != VERSION:
            raise other_version(shown(path), document["version"], VERSION)
        if not all(is_below(name) for step in document["steps"] for name in step[:2]):
            raise ValueError("a path leads out of the tree")
        steps = [
            Step(root / origin, root / target, unpacked(old), unpacked(new))
            for origin, target, old, new in document["steps"]
        ]
        findings = [
            Finding(**{**each, "path": shown(root / each["path"])}) for each in document["findings"]
        ]
        return Journal(root, steps, set(document["covered"]), findings)
    except OSError as error:
        raise HipifyError(f"{shown(path)}: cannot be read: {error.strerror}") from error
    except (ValueError, KeyError, TypeError) as error:
        raise HipifyError(
            f"{shown(path)}: is damaged, and tells of a run in place that did not finish. Restore "
            "the sources from git or their .prehip copies, delete this file, and run again."
        ) from error
