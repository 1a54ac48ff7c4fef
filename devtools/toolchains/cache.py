"""The per-user cache that toolchains are fetched into, and the installers that fill it."""

import fcntl
import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

Argument = str | Path


class ToolchainUnavailable(OSError):
    """A toolchain is neither installed nor fetchable here. The message says why."""


def cache_home() -> Path:
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


def cache_folder(name: str) -> Path:
    return cache_home() / "hipify-py-dev" / name


@contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other processes from working on `path` at the same time."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.with_name(path.name + ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        yield


def fetch_once(folder: Path, fill: Callable[[Path], None]) -> Path:
    """Have `fill` create `folder`, unless an earlier call finished doing so."""
    marker = folder / ".complete"
    if marker.exists():
        return folder
    with locked(folder):
        if not marker.exists():
            print(f"Fetching {folder} ...", file=sys.stderr, flush=True)
            shutil.rmtree(folder, ignore_errors=True)
            fill(folder)
            marker.touch()
    return folder


def run_installer(*command: Argument) -> None:
    try:
        done = subprocess.run(
            command, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
        )
    except OSError as error:
        raise ToolchainUnavailable(f"cannot run {command[0]}: {error.strerror}") from error
    if done.returncode:
        tail = "\n".join((done.stdout + done.stderr).splitlines()[-15:])
        raise ToolchainUnavailable(f"{command[0]} exited with {done.returncode}:\n{tail}")


def require_debian_program(program: str, package: str) -> None:
    if shutil.which(program):
        return
    if os.geteuid() != 0 or not shutil.which("apt-get"):
        raise ToolchainUnavailable(f"{program} is missing: install the Debian package {package}")
    with locked(cache_folder("apt")):
        if not shutil.which(program):  # Another fetch may have installed it meanwhile.
            run_installer("apt-get", "update", "-q")
            run_installer("apt-get", "install", "-qy", package)


def conda_environment(name: str, *packages: str) -> Path:
    def create(folder: Path) -> None:
        client = next(filter(None, map(shutil.which, ("micromamba", "mamba", "conda"))), None)
        if client is None:
            wanted = " ".join(packages)
            raise ToolchainUnavailable(f"install micromamba, mamba or conda to fetch {wanted}")
        channel = ("--override-channels", "-c", "conda-forge")
        with locked(cache_folder("conda")):  # Its package cache is shared.
            run_installer(client, "create", "-qy", "-p", folder, *channel, *packages)

    return fetch_once(cache_folder(name), create)
