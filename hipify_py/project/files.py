"""Reading and writing single files, so that a failure is clear and loses nothing."""

import contextlib
import errno
import itertools
import os
import stat
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.source.text import MAX_BYTES, Source

BACKUP_SUFFIX = ".prehip"
RECORD_FOLDER = ".hipify-py"  # In an output folder: what was written there.


class WriteError(HipifyError):
    pass


def shown(path: Path | str) -> str:
    """A path as findings show it."""
    return os.path.normpath(path).replace(os.sep, "/")


def dangles(path: Path | str) -> bool:
    """Whether this is a link that leads to nothing, as opposed to something unreadable."""
    try:
        os.stat(path)
    except OSError as error:
        return error.errno in (errno.ENOENT, errno.ENOTDIR, errno.ELOOP) and os.path.islink(path)
    return False


def is_gone(path: Path | str) -> bool:
    """Whether nothing has this name, as opposed to its being in a folder that is closed to us."""
    try:
        os.lstat(path)
    except OSError as error:
        return error.errno in (errno.ENOENT, errno.ENOTDIR)
    return False


def read_source(path: Path | str) -> Source:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise HipifyError(f"{shown(path)}: is not a regular file")
        with open(path, "rb") as file:
            # Reading up to a limit sets aside that much memory first.
            data = file.read() if 0 < status.st_size <= MAX_BYTES else file.read(MAX_BYTES + 1)
    except OSError as error:
        raise HipifyError(f"{shown(path)}: cannot be read: {error.strerror}") from error
    return Source.from_bytes(data, shown(path))


def may_hold(path: Path | str, *words: str) -> bool:
    """A quick test for any of the words, without decoding or scanning."""
    try:
        if not os.path.isfile(path):
            return False
        with open(path, "rb") as file:
            data = file.read(min(os.path.getsize(path), MAX_BYTES)).replace(b"\0", b"")
    except OSError:
        return False
    return any(os.fsencode(word) in data for word in words)


def failure(path: Path | str, error: HipifyError) -> Finding:
    """The finding for a file that could not be processed."""
    code = "unwritable-file" if isinstance(error, WriteError) else "unreadable-file"
    message = str(error).removeprefix(f"{shown(path)}: ")
    subject = "This file " if message != str(error) else ""
    return Finding(code=code, severity="error", path=shown(path), message=f"{subject}{message}.")


def holds(path: Path, data: bytes) -> bool:
    try:
        return path.stat().st_size == len(data) and path.read_bytes() == data
    except OSError:
        return False


def write_file(path: Path, data: bytes, like: Path | None = None) -> bool:
    """Write all of the data or none of it, with the permissions of the file that is there, or
    else of `like`. A file that already holds the data is not touched, and gives False."""
    exists = os.path.exists(path)
    if exists and holds(path, data):
        return False
    folder = os.path.dirname(path) or os.curdir
    draft = os.path.join(folder, f".hipify-{os.getpid()}.tmp")
    try:
        if not os.path.isdir(folder):
            os.makedirs(folder, exist_ok=True)
        if os.path.lexists(draft):
            os.unlink(draft)
        with open(draft, "xb") as file:
            file.write(data)
        if exists:
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        elif like:
            os.chmod(draft, stat.S_IMODE(os.stat(like).st_mode) | stat.S_IWUSR)
        os.replace(draft, path)
    except BaseException as error:
        with contextlib.suppress(OSError):
            os.unlink(draft)
        if isinstance(error, OSError):
            raise WriteError(f"{shown(path)}: cannot be written: {error.strerror}") from error
        raise
    return True


def back_up(path: Path) -> Path:
    """Copy a file to `NAME.prehip`, or to `NAME.prehip.N` beside an older, different backup."""
    data = path.read_bytes()
    names = (f"{path.name}{BACKUP_SUFFIX}{f'.{n}' if n else ''}" for n in itertools.count())
    candidates = (path.with_name(name) for name in names)
    backup = next(copy for copy in candidates if not os.path.lexists(copy) or holds(copy, data))
    write_file(backup, data, like=path)
    return backup
