"""Files of flags, and nvcc's lists."""

import os
import re
import shlex
from collections.abc import Iterator, Sequence
from pathlib import Path

from hipify_py.errors import HipifyError

_MAX_DEPTH = 10
_ITEM = re.compile(r"""(?:\\.|"(?:\\.|[^"\\])*"|'[^']*'|\([^()]*\)|[^,])+""", re.DOTALL)
_ESCAPE = re.compile(r"""("(?:\\.|[^"\\])*")|\\([,"])""", re.DOTALL)
_OPTIONS_FILE = ("--options-file", "-optf")


def expanded(words: Sequence[str], folder: Path, depth: int = 0) -> Iterator[str]:
    """With the contents of the files of flags, whose relative names start in `folder`."""
    remaining = iter(words)
    for word in remaining:
        flag, _, value = word.partition("=")
        if flag in _OPTIONS_FILE:
            names = (value or next(remaining, "")).split(",")
        elif word.startswith("@"):
            names = [word[1:]]
        else:
            yield word
            continue
        for path in (folder / name for name in names):
            if depth > _MAX_DEPTH:
                raise HipifyError(f"{path}: this file of flags includes itself")
            try:
                contents = shlex.split(path.read_text("utf-8-sig", "surrogateescape"))
            except (OSError, ValueError) as error:
                cause = error.strerror if isinstance(error, OSError) else error
                raise HipifyError(f"{path}: cannot be read as flags: {cause}") from error
            yield from expanded(contents, folder, depth + 1)


def list_items(value: str) -> list[str]:
    """nvcc splits at commas that are neither quoted nor escaped, and keeps the quotes."""

    def unescaped(match: re.Match[str]) -> str:
        return match[2] or match[1].replace("\\,", ",")

    return [_ESCAPE.sub(unescaped, item) for item in _ITEM.findall(value)]


def shell_words(text: str) -> list[str]:
    try:
        return shlex.split(text)
    except ValueError as error:
        raise HipifyError(f"{text}: cannot be read as flags: {error}") from error


def as_file_of_flags(words: Sequence[str]) -> bytes:
    """In the form that clang reads."""
    quoted = ('"' + re.sub(r'([\\"])', r"\\\1", word) + '"\n' for word in words)
    return os.fsencode("".join(quoted))
