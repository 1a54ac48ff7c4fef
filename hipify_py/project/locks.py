"""Taking turns with other runs. A lock ends with its process, so a kill leaves none behind."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path


def lock(descriptor: int) -> bool:
    """Wait until the open file is ours alone. False where the file system has no locks."""
    with suppress(ImportError, OSError):
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX)
        return True
    return False


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    with ExitStack() as stack:
        with suppress(OSError):  # What is wrong with the folder shows when it is written to.
            descriptor = os.open(folder, os.O_RDONLY)
            stack.callback(os.close, descriptor)
            lock(descriptor)
        yield
