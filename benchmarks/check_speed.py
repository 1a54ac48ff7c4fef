"""How long `check` takes on one operator, as a ratio to hipify-perl on one small file.

    python -m benchmarks.check_speed [SOURCE.cu ...]

Without arguments it checks the example project of the tests. The two commands take turns, and
each figure is the shortest of the runs, which a busy machine disturbs least. The goal is 4.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

from benchmarks.commands import as_installed, hipify_perl

ROOT = Path(__file__).parent.parent
SMALL_FILE = ROOT / "examples" / "saxpy.cu"
EXAMPLE = ROOT / "fixtures" / "drift" / "project" / "src" / "cuda" / "ops" / "scale_kernels.cu"
GOAL = 4.0


def seconds(command: Sequence[str], folder: Path, environment: Mapping[str, str]) -> float:
    start = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True)
    elapsed = time.perf_counter() - start
    if done.returncode not in (0, 1):
        sys.exit(f"{' '.join(command)} failed:\n{done.stdout.decode()}{done.stderr.decode()}")
    return elapsed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sources", nargs="*", type=Path, default=[EXAMPLE])
    parser.add_argument("--runs", type=int, default=10)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        perl = [*hipify_perl(Path(scratch)), str(SMALL_FILE)]
        environment = as_installed(Path(scratch))
        worst = 0.0
        for source in arguments.sources:
            check = [sys.executable, "-m", "hipify_py", "check", source.name]
            timings = [
                [seconds(command, source.parent, environment) for command in (perl, check)]
                for _ in range(arguments.runs)
            ]
            theirs, ours = map(min, zip(*timings, strict=True))
            worst = max(worst, ours / theirs)
            print(f"{source.name}: {ours:.3f} s / {theirs:.3f} s = {ours / theirs:.1f}")
    return int(worst > GOAL)


if __name__ == "__main__":
    sys.exit(main())
