"""Where floating-point values become integers, in every expansion of a macro and every instance of
a template. No cursor reaches all of those, so this reads clang's warnings."""

import re
from collections.abc import Iterator
from typing import Any

from hipify_py.semantics.clang.facts import CastSeen, Conversion
from hipify_py.semantics.clang.parsing import CAST_PROBE, Parse
from hipify_py.source.span import Span

_INTEGER = r"(?:(?:un)?signed )?(?:char|short|int|long|long long)"
_PROBED = re.compile(rf"'{CAST_PROBE}<(\d+), (.*)>' is deprecated")
_FLOAT_TO_INTEGER = re.compile(
    rf"(?:const |volatile )*{_INTEGER}, (?:float|double|(__half|__nv_bfloat16))"
)
_IMPLICIT = re.compile(
    r"implicit conversion (?:turns floating-point number into integer:|of out of range value from)"
    r" .* to '(?:const |volatile )*([^']*)'(?: \(aka '(?:const |volatile )*([^']*)'\))?"
)


def casts_seen(parse: Parse) -> Iterator[CastSeen]:
    for warning in parse.warnings():
        if (probe := _PROBED.match(warning.spelling)) and not parse.stubs.stands_in_for(probe[2]):
            file, offset = parse.locate(warning.location)
            found = _FLOAT_TO_INTEGER.fullmatch(probe[2])
            in_instance = _instantiated_at(parse, warning) is not None
            yield CastSeen(
                int(probe[1]),
                bool(found),
                bool(found and found[1]),
                offset if file == 0 else None,
                in_instance,
            )


def implicit_conversions(parse: Parse) -> Iterator[Conversion]:
    for warning in parse.warnings():
        found = _IMPLICIT.match(warning.spelling)
        if not found or not re.fullmatch(_INTEGER, canonical := found[2] or found[1]):
            continue
        value, *cause = warning.ranges
        (file, start), (_, end) = parse.locate(value.start), parse.locate(value.end)
        if file is not None:
            yield Conversion(
                parse.question.files[file].path,
                Span(start, end),
                parse.locate(cause[0].start)[1] if cause else start,
                found[1],
                canonical,
                _instantiated_at(parse, warning),
            )


def _instantiated_at(parse: Parse, warning: Any) -> int | None:
    """The innermost place in the main file that asks for the instance; 0 if there is none."""
    notes = [note for note in warning.children if note.spelling.startswith("in instantiation")]
    places = (parse.locate(note.location) for note in notes)
    return next((offset for file, offset in places if file == 0), 0) if notes else None
