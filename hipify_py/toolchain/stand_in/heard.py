"""Which findings a build has printed, across all of its compiles."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from hipify_py.findings import Finding
from hipify_py.project.cache import cache_folder, digest
from hipify_py.toolchain.stand_in.client import SERVER

_BUILD_TOOLS = (b"make", b"gmake", b"ninja", b"cmake", b"meson")


def builds_folder() -> Path:
    return cache_folder() / "builds"


class Heard:
    def __init__(self, variables: Mapping[str, str]) -> None:
        self._folder = builds_folder() / digest(variables.get(SERVER) or _outermost_build_tool())

    def is_new(self, finding: Finding) -> bool:
        """True for just one of the compiles that ask, even at the same moment."""
        mark = self._folder / digest(replace(finding, path=os.path.realpath(finding.path)))
        self._folder.mkdir(parents=True, exist_ok=True)
        try:
            mark.touch(exist_ok=False)
        except FileExistsError:
            return False
        return True


def _outermost_build_tool() -> tuple[int, bytes]:
    """Its process and starting time, for a build that runs without `exec`."""
    found, process = (os.getpid(), os.urandom(8)), os.getppid()
    with suppress(OSError):
        while process > 1:
            head, _, tail = Path(f"/proc/{process}/stat").read_bytes().rpartition(b")")
            fields = tail.split()
            found = (process, fields[19]) if head.partition(b"(")[2] in _BUILD_TOOLS else found
            process = int(fields[1])
    return found
