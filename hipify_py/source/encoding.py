"""Bytes to text and back, so that untouched text keeps its bytes."""

import codecs
import contextlib
import re
from collections.abc import Iterator
from dataclasses import dataclass

from hipify_py.errors import HipifyError

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
)
# The second byte of a Shift-JIS or GBK character can look like a backslash, so these must be
# decoded properly. For every other 8-bit encoding, Latin-1 keeps the bytes and the syntax.
_UNMARKED = ("utf-8", "shift_jis", "cp932", "gbk", "latin-1")
_UNMARKED_WIDE = (
    (re.compile(rb"(?:[\t-~]\0){4}"), "utf-16-le"),
    (re.compile(rb"(?:\0[\t-~]){4}"), "utf-16-be"),
)


@dataclass(frozen=True)
class Encoding:
    codec: str = "utf-8"
    mark: bytes = b""
    bare_carriage_returns: bool = False

    def encode(self, text: str) -> bytes:
        if self.bare_carriage_returns:
            text = text.replace("\n", "\r")
        return self.mark + text.encode(self.codec, "surrogateescape")


def decode(data: bytes, path: str) -> tuple[str, Encoding]:
    """The text of a source file, without its byte-order mark, and how to write it back."""
    mark, candidates = _candidates(data)
    readings = _readings(data[len(mark) :], candidates, "surrogateescape" if mark else "strict")
    first = next(readings, None)
    if first is None:
        raise HipifyError(f"{path}: starts as {candidates[0].upper()}, but is cut off or damaged")
    # The same bytes are often valid in several encodings. The wrong one leaves stray backslashes.
    others = () if first[1] == "utf-8" else readings
    text, codec = min((first, *others), key=lambda reading: reading[0].count("\\"))
    if "\0" in text:
        raise HipifyError(f"{path}: holds binary data (a NUL byte), not source text")
    bare = "\r" in text and "\n" not in text
    return text.replace("\r", "\n") if bare else text, Encoding(codec, mark, bare)


def _readings(body: bytes, candidates: tuple[str, ...], errors: str) -> Iterator[tuple[str, str]]:
    for codec in candidates:
        with contextlib.suppress(UnicodeError):
            text = body.decode(codec, errors)
            if codec == "utf-8" or text.encode(codec) == body:
                yield text, codec


def _candidates(data: bytes) -> tuple[bytes, tuple[str, ...]]:
    for mark, codec in _MARKS:
        if data.startswith(mark):
            return mark, (codec,)
    for pattern, codec in _UNMARKED_WIDE:
        if pattern.match(data):
            return b"", (codec,)
    return b"", _UNMARKED
