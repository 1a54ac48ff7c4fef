"""What the objects and libraries of a link hold."""

import mmap
import os
import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import NamedTuple

from hipify_py.toolchain.command_lines.host import Flag

_ARCHIVE, _THIN_ARCHIVE = b"!<arch>\n", b"!<thin>\n"
_MEMBER_HEADER = 60
# The name of a section that holds device code which is not linked yet.
_RELOCATABLE = re.compile(rb"__CLANG_OFFLOAD_BUNDLE__hip(?:v4)?-amdgcn-[\w-]*?-(gfx[\w:+-]+)\0")
_DEVICE_CODE = re.compile(rb"__hip_fatbin_[0-9a-f]+\0")
_NEEDS_HIPCC = (b"__hipRegisterFatBinary\0", b"libamdhip64.so")

Bytes = bytes | mmap.mmap


class Member(NamedTuple):
    data: Bytes
    start: int
    end: int


@dataclass
class Contents:
    needs_hipcc: bool = False
    marks_ranges: bool = False  # NVTX 3 needs no library, but its counterpart does.
    targets: dict[str, None] = field(default_factory=dict)
    relocatable: list[tuple[set[bytes], bytes]] = field(default_factory=list)
    linked: set[bytes] = field(default_factory=set)  # By a device link among the inputs.
    linked_for_good: set[bytes] = field(default_factory=set)  # One in an archive can go unused.

    @property
    def unlinked(self) -> list[bytes]:
        """The objects for a device link, if one is needed. Some hold only functions to call."""
        if all(symbols <= self.linked for symbols, _ in self.relocatable):
            return []
        return [data for symbols, data in self.relocatable if not symbols & self.linked_for_good]


def read_contents(flags: Sequence[Flag]) -> Contents:
    contents = Contents()
    for path in dict.fromkeys(_files(flags)):
        for data, start, end in members(path):
            contents.needs_hipcc |= any(data.find(mark, start, end) >= 0 for mark in _NEEDS_HIPCC)
            contents.marks_ranges |= data.find(b"\0roctx", start, end) >= 0
            symbols = set(_DEVICE_CODE.findall(data, start, end))
            if targets := _RELOCATABLE.findall(data, start, end):
                contents.targets |= dict.fromkeys(target.decode() for target in targets)
                contents.relocatable.append((symbols, data[start:end]))
            else:
                contents.linked |= symbols
                contents.linked_for_good |= set() if path.endswith(".a") else symbols
    return contents


def members(path: str) -> Iterator[Member]:
    """A file that cannot be read has none, and is the linker's to report."""
    with suppress(OSError, ValueError), open(path, "rb") as file:
        data = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        if data[:8] in (_ARCHIVE, _THIN_ARCHIVE):
            yield from _archive_members(data, os.path.dirname(path))
        else:
            yield Member(data, 0, len(data))


def _archive_members(data: Bytes, folder: str) -> Iterator[Member]:
    """A thin archive, which Meson makes, holds only the names of its members."""
    at, long_names = len(_ARCHIVE), b""
    while at + _MEMBER_HEADER <= len(data):
        name, size = data[at : at + 16].rstrip(), abs(int(data[at + 48 : at + 58]))
        at += _MEMBER_HEADER
        is_table = name in (b"/", b"//", b"/SYM64/")
        if name == b"//":
            long_names = data[at : at + size]
        if data[:8] == _THIN_ARCHIVE and not is_table:
            whole = long_names[int(name[1:].rstrip(b"/ ")) :].partition(b"/\n")[0]
            yield from members(os.path.join(folder, os.fsdecode(whole)))
            continue
        if not is_table:
            yield Member(data, at, at + size)
        at += size + size % 2


def _files(flags: Sequence[Flag]) -> Iterator[str]:
    folders = [flag[1] for flag in flags if flag[0] == "-L"]
    for flag in flags:
        if flag[0] == "-l":
            names = [flag[1][1:]] if flag[1][:1] == ":" else [f"lib{flag[1]}.so", f"lib{flag[1]}.a"]
            candidates = (os.path.join(folder, name) for folder in folders for name in names)
            yield from next(([path] for path in candidates if os.path.isfile(path)), [])
        else:  # As in `-Wl,--whole-archive,libkernels.a`.
            words = flag[-1].split(",")[1:] if flag[0].startswith("-Wl,") else flag[-1:]
            yield from filter(os.path.isfile, words)
