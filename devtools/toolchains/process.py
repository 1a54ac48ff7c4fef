"""Running a compiler or a compiled program."""

import shlex
import subprocess
from collections.abc import Sequence
from pathlib import Path

from devtools.toolchains.cache import Argument

Completed = subprocess.CompletedProcess[str]


class CommandFailed(Exception):
    """A command exited with an error. The message holds its output."""


def run(command: Sequence[Argument], *, cwd: Path | None = None, check: bool = True) -> Completed:
    words = [str(word) for word in command]
    done = subprocess.run(
        words, cwd=cwd, stdin=subprocess.DEVNULL, capture_output=True, text=True, errors="replace"
    )
    if check and done.returncode:
        output = (done.stderr + done.stdout)[:8000]
        raise CommandFailed(f"{shlex.join(words)} exited with {done.returncode}:\n{output}")
    return done
