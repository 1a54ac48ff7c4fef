"""Reading and writing single files, so that a failure is clear and loses nothing."""

import contextlib
import errno
import itertools
import os
import stat
import zlib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import BinaryIO

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding
from hipify_py.project.locks import lock
from hipify_py.source.text import MAX_BYTES, Source

BACKUP_SUFFIX = ".prehip"
RECORD_FOLDER = ".hipify-py"  # In an output folder: what was written there.
JOURNAL = ".hipify-py-unfinished"  # In a tree that is being rewritten in place.
LINK_MARK = b"\0link\0"


class WriteError(HipifyError):
    pass


def shown(path: Path | str) -> str:
    """A path as findings show it."""
    return os.path.normpath(path).replace(os.sep, "/")


def from_here(path: Path) -> str:
    """An absolute path as findings show it: from the working folder, if it is below that."""
    return shown(str(path).removeprefix(os.path.join(os.getcwd(), "")))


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


def contents_of(path: Path) -> bytes | None:
    """What is at a place that is to be written; for a link, a mark and its text."""
    with writing(path):
        try:
            mode = os.lstat(path).st_mode
        except (FileNotFoundError, NotADirectoryError):
            return None
        if stat.S_ISLNK(mode):
            return LINK_MARK + os.fsencode(os.readlink(path))
        if not stat.S_ISREG(mode):
            raise WriteError(f"{shown(path)}: is in the way, and is not a regular file")
        return path.read_bytes()


def is_backup(name: str) -> bool:
    return name.rstrip("0123456789").removesuffix(".").endswith(BACKUP_SUFFIX)


def is_bookkeeping(name: str) -> bool:
    """Whether a name in a folder is that of a record, a journal or a draft."""
    is_draft = name.startswith(".hipify-") and name.endswith(".tmp")
    return is_draft or name in (RECORD_FOLDER, JOURNAL)


def is_below(name: object) -> bool:
    """Whether a stored path stays within its folder, and out of what is not the project's."""
    if not isinstance(name, str) or "\0" in name or os.path.isabs(name):
        return False
    return {"", ".", "..", ".git", RECORD_FOLDER}.isdisjoint(name.replace(os.sep, "/").split("/"))


@contextlib.contextmanager
def writing(path: Path | str, verb: str = "written") -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise WriteError(f"{shown(path)}: cannot be {verb}: {error.strerror}") from error


def write_file(path: Path, data: bytes, like: Path | None = None) -> bool:
    """Write all of the data or none of it, with the permissions of the file that is there, or
    else of `like`. A file that already holds the data is not touched, and gives False."""
    exists = os.path.exists(path)
    if exists and holds(path, data):
        return False
    with writing(path), _draft_for(path) as (draft, file):
        with file:
            file.write(data)
        if exists:
            os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
        elif like:
            os.chmod(draft, stat.S_IMODE(os.stat(like).st_mode) | stat.S_IWUSR)
        os.replace(draft, path)
    return True


@contextlib.contextmanager
def _draft_for(path: Path) -> Iterator[tuple[str, BinaryIO]]:
    """A new file beside the path. Its name is always the same, so the next write clears away one
    that a kill left behind. A lock tells those from one that another run is still writing."""
    folder, name = os.path.split(path)
    draft = os.path.join(folder, f".hipify-{zlib.crc32(os.fsencode(name)):08x}.tmp")
    if folder and not os.path.isdir(folder):
        os.makedirs(folder, exist_ok=True)
    while True:
        with contextlib.ExitStack() as stack:
            try:
                file = stack.enter_context(open(draft, "xb"))
            except FileExistsError:
                _clear_away(draft)
                continue
            status = os.fstat(file.fileno())
            try:
                if lock(file.fileno()):  # It is to outlast the file's closing.
                    stack.callback(os.close, os.dup(file.fileno()))
                if _is_at(draft, status):
                    yield draft, file
                    return
            except BaseException:
                with contextlib.suppress(OSError):
                    if _is_at(draft, status):
                        os.unlink(draft)
                raise


def _clear_away(draft: str) -> None:
    with contextlib.suppress(FileNotFoundError):
        if not stat.S_ISREG(os.lstat(draft).st_mode):
            os.unlink(draft)
            return
        with open(draft, "rb") as file:
            lock(file.fileno())
            if _is_at(draft, os.fstat(file.fileno())):
                os.unlink(draft)


def _is_at(path: str, status: os.stat_result) -> bool:
    try:
        return os.path.samestat(os.lstat(path), status)
    except FileNotFoundError:
        return False


def backup_names(path: Path) -> Iterator[Path]:
    for n in itertools.count():
        yield path.with_name(f"{path.name}{BACKUP_SUFFIX}{f'.{n}' if n else ''}")


def back_up(path: Path, reserved: Container[Path] = ()) -> Path:
    """Copy a file to `NAME.prehip`, or to `NAME.prehip.N` beside an older, different backup."""
    data = path.read_bytes()
    free = (copy for copy in backup_names(path) if copy not in reserved)
    backup = next(copy for copy in free if not os.path.lexists(copy) or holds(copy, data))
    write_file(backup, data, like=path)
    return backup
