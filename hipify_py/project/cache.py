"""The one cache, in the user's cache folder. Losing it costs only time."""

import hashlib
import os
import shutil
import time
from contextlib import suppress
from functools import cache
from pathlib import Path

from hipify_py.mapping.loading import INDEX, shipped_folder

_DAY = 24 * 3600
_KEPT_FOR = 30 * _DAY


def cache_folder() -> Path:
    base = os.environ.get("XDG_CACHE_HOME", "")
    return (Path(base) if os.path.isabs(base) else Path.home() / ".cache") / "hipify-py"


def digest(*parts: object) -> str:
    state = hashlib.blake2b(digest_size=16)
    for part in parts:
        data = part if isinstance(part, bytes) else ascii(part).encode()
        state.update(b"%d:%b" % (len(data), data))
    return state.hexdigest()


@cache
def own_version() -> str:
    """The version number would not tell two installations from one checkout apart."""
    files: list[tuple[str, int, int]] = []
    for top in (Path(__file__).parent.parent, shipped_folder()):
        for folder, folders, names in os.walk(top):
            folders[:] = (name for name in folders if name != "__pycache__")
            written = (name for name in names if not name.startswith(INDEX))
            statuses = ((name, os.stat(os.path.join(folder, name))) for name in written)
            files += ((name, status.st_size, status.st_mtime_ns) for name, status in statuses)
    return digest(sorted(files))


def prune(folder: Path) -> None:
    """Remove the entries that nothing has touched for a month. Looks once a day."""
    stamp, now = folder / "pruned", time.time()
    with suppress(OSError):
        if stamp.exists() and now - stamp.stat().st_mtime < _DAY:
            return
        stamp.touch()
        for entry in os.scandir(folder):
            if entry.is_dir() and now - entry.stat().st_mtime > _KEPT_FOR:
                shutil.rmtree(entry, ignore_errors=True)
