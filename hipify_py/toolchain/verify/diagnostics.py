"""The errors in clang's output, each with the places that led to it."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

_COLOUR = re.compile(r"\x1b\[[0-9;]*[mK]")
_LOCATED = re.compile(r"(\S.*?):(\d+):(?:(\d+):)? (?:fatal )?(error|warning|note|remark): (.*)")
_UNLOCATED = re.compile(r"(?:[\w+./-]+: )?(?:fatal )?error: (.*)")
_INCLUDED_FROM = re.compile(r"In file included from (.*?):(\d+):")
_FOLLOW_UP = re.compile(r"too many errors emitted|[\w-]+ command failed")


class Place(NamedTuple):
    path: str
    line: int
    column: int


@dataclass
class CompileError:
    message: str
    places: list[Place] = field(default_factory=list)
    """Where it is, then its notes, then the includes that led there from the inside out."""


def read_errors(output: str) -> list[CompileError]:
    errors: list[CompileError] = []
    includes: list[Place] = []
    pending: list[Place] = []
    notes_at = None
    for line in _COLOUR.sub("", output).splitlines():
        if included := _INCLUDED_FROM.match(line):
            pending.insert(0, Place(included[1], int(included[2]), 1))
        elif located := _LOCATED.match(line):
            place = Place(located[1], int(located[2]), int(located[3] or 1))
            # clang prints the includes only when they differ from the last diagnostic's.
            includes, pending = pending or includes, []
            if located[4] == "error":
                errors.append(CompileError(located[5], [place, *includes]))
                notes_at = 1
            elif located[4] != "note":
                notes_at = None
            elif notes_at:
                errors[-1].places.insert(notes_at, place)
                notes_at += 1
        elif (unlocated := _UNLOCATED.match(line)) and not _FOLLOW_UP.match(unlocated[1]):
            errors.append(CompileError(unlocated[1]))
            notes_at = None
    return errors
