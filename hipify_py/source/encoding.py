"""Bytes to text and back, so that untouched text keeps its bytes."""

import codecs
import contextlib
import math
import re
from dataclasses import dataclass

from hipify_py.errors import HipifyError

_MARK = "\ufeff"
# The second byte of a character in one of these can look like a backslash.
DOUBLE_BYTE = ("shift_jis", "cp932", "gbk")
# For every other 8-bit encoding, Latin-1 keeps the bytes and the syntax.
_NARROW = (*DOUBLE_BYTE, "latin_1")
_WIDE = ("utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be")
_WIDE_MARKS = (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)
_START_OF_SOURCE = re.compile(rf"{_MARK}|[\t-~]{{4}}")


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
    # Nearly all input is UTF-8, and importing the detector takes longer than translating a file.
    codec = "utf-8" if _is_utf8(data) else _detect(data, path)
    text = data.decode(codec, "surrogateescape")
    mark = _MARK.encode(codec) if text.startswith(_MARK) else b""
    text = text.removeprefix(_MARK)
    bare = "\r" in text and "\n" not in text
    return text.replace("\r", "\n") if bare else text, Encoding(codec, mark, bare)


def _is_utf8(data: bytes) -> bool:
    with contextlib.suppress(UnicodeError):
        errors = "surrogateescape" if data.startswith(codecs.BOM_UTF8) else "strict"
        return "\0" not in data.decode("utf-8", errors)
    return False


def _detect(data: bytes, path: str) -> str:
    from charset_normalizer import from_bytes

    if allowed := [codec for codec in (*_NARROW, *_WIDE) if _is_faithful(data, codec)]:
        # Code is no prose: judged by its language and its oddness, a file with a few Chinese words
        # passes for Latin-1, and gains backslashes. Without those measures, the reading that pairs
        # the most bytes comes first.
        matches = from_bytes(
            data,
            cp_isolation=allowed,
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            language_threshold=math.inf,
            preemptive_behaviour=False,
        )
        if best := matches.best():
            return best.encoding
    if data.startswith(_WIDE_MARKS):
        raise HipifyError(f"{path}: starts as UTF-16 or UTF-32, but is cut off or damaged")
    raise HipifyError(f"{path}: holds binary data (a NUL byte), not source text")


def _is_faithful(data: bytes, codec: str) -> bool:
    """Whether this reading can be source text, and gives back the same bytes."""
    try:
        text = data.decode(codec)
        if "\0" in text or text.encode(codec) != data:
            return False
    except UnicodeError:
        return False
    if codec in _WIDE:
        return bool(_START_OF_SOURCE.match(text))
    return not data.startswith(_WIDE_MARKS)
