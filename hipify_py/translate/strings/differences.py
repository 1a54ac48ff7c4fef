"""Where a kernel and its translation differ."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from hipify_py.source.patterns import regex

FIELD = regex(r"(hipify_field_\d+_)")  # Stands for text that is filled in at run time.
_TOKEN = regex(rf"{FIELD.pattern}|(?:(?!hipify_field_)\w)+|[^\S\n]+|(?s:.)")


def differences(old: str, new: str) -> Iterator[tuple[int, int, str]]:
    """By lines, and within those by tokens, so that no field is cut and few are touched."""
    for start, end, lines in _between(old.splitlines(True), new.splitlines(True)):
        before, after = ([m[0] for m in _TOKEN.finditer(each)] for each in (old[start:end], lines))
        yield from ((start + a, start + b, text) for a, b, text in _between(before, after))


def _between(old: list[str], new: list[str]) -> Iterator[tuple[int, int, str]]:
    starts = [0, *accumulate(map(len, old))]
    for kind, a, b, c, d in SequenceMatcher(None, old, new).get_opcodes():
        if kind != "equal":
            yield starts[a], starts[b], "".join(new[c:d])
