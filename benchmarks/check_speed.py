"""How long `check` takes: on a file beside hipify-perl, and on a folder beside `translate`.

    python -m benchmarks.check_speed [SOURCE.cu | FOLDER]...

Without arguments it checks one operator of the tests' example project. The two commands take turns,
and each figure is the shortest of the runs, which a busy machine disturbs least.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path

from benchmarks.commands import as_installed, hipify_perl

ROOT = Path(__file__).parent.parent
EXAMPLE = ROOT / "fixtures" / "drift" / "project" / "src" / "cuda" / "ops" / "scale_kernels.cu"
OURS = (sys.executable, "-m", "hipify_py")


def seconds(command: Sequence[str], folder: Path, scratch: Path) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=as_installed(scratch), capture_output=True)
    elapsed = time.perf_counter() - start
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout.decode()}{done.stderr.decode()}")
    return elapsed


def one_round(path: Path, perl: Sequence[str], scratch: Path) -> tuple[float, float]:
    """The time of `check`, and that of its peer."""
    with tempfile.TemporaryDirectory(dir=scratch) as output:
        peer = [*OURS, "translate", "-o", output] if path.is_dir() else perl
        ours = seconds([*OURS, "check", path.name], path.parent, scratch)
        return ours, seconds([*peer, path.name], path.parent, scratch)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[EXAMPLE])
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        perl = hipify_perl(scratch)
        for path in map(Path.resolve, arguments.paths):
            one_round(path, perl, scratch)  # Compiles the bytecode.
            rounds = [one_round(path, perl, scratch) for _ in range(arguments.runs)]
            ours, theirs = map(min, zip(*rounds, strict=True))
            peer = "translate" if path.is_dir() else "hipify-perl"
            print(f"{path.name}: {ours:.3f} s, {ours / theirs:.1f} times {peer}'s {theirs:.3f} s")


if __name__ == "__main__":
    main()
