"""Finding and running the user's HIP compiler."""

import os
import shlex
import shutil
import subprocess
from collections.abc import Sequence

from hipify_py.errors import HipifyError

_HOW_TO_GET_ONE = (
    "Install ROCm's HIP compiler (the package hipcc on Debian and Ubuntu, or see "
    "https://rocm.docs.amd.com); no AMD GPU is needed. If you have one, name it with "
    "--hipcc COMMAND."
)


def find_hipcc(command: str | None, needed_by: str = "verify") -> list[str]:
    if command is None:
        names = ["hipcc", *(os.path.join(root, "bin", "hipcc") for root in _rocm_roots())]
        if found := next(filter(None, map(shutil.which, names)), None):
            return [found]
        raise HipifyError(f"{needed_by} needs hipcc, and found none. {_HOW_TO_GET_ONE}")
    try:
        words = [command] if shutil.which(command) else shlex.split(command)
    except ValueError as error:
        raise HipifyError(f"--hipcc {command}: {error}") from error
    if not words or not shutil.which(words[0]):
        raise HipifyError(f"--hipcc {command}: no such program. {_HOW_TO_GET_ONE}")
    return words


def host_flags(hipcc: Sequence[str], language: str) -> list[str]:
    """For a file with no device code, hipcc neither names the platform nor finds HIP's headers."""
    root = rocm_root(hipcc)
    folder = ["-idirafter", f"{root}/include"] if root else []
    return ["-x", language, "-D__HIP_PLATFORM_AMD__", *folder]


def rocm_root(hipcc: Sequence[str]) -> str | None:
    """None for a hipcc that runs in a container of its own."""
    beside = os.path.dirname(os.path.dirname(os.path.realpath(shutil.which(hipcc[0]) or "")))
    return next((r for r in (beside, *_rocm_roots()) if os.path.isdir(f"{r}/include/hip")), None)


def _rocm_roots() -> list[str]:
    return [*filter(None, map(os.environ.get, ("ROCM_PATH", "HIP_PATH"))), "/opt/rocm"]


def run_hipcc(hipcc: Sequence[str], arguments: Sequence[str]) -> tuple[int, str]:
    """The exit status, and all that the compiler printed."""
    try:
        done = subprocess.run(
            [*hipcc, *arguments],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            # hipcc picks the NVIDIA platform when it sees nvcc, which a CUDA developer has.
            env={**os.environ, "HIP_PLATFORM": "amd"},
        )
    except OSError as error:
        raise HipifyError(f"{hipcc[0]}: cannot be run: {error.strerror}") from error
    return done.returncode, os.fsdecode(done.stdout)
