"""Build the recorded programs with nvcc, run them on this machine's GPU, and store their output."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from devtools.recording.programs import Program, Recording, all_programs

_TIME_LIMIT_SECONDS = 120


def _output_of(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, timeout=_TIME_LIMIT_SECONDS)
    if done.returncode:
        detail = (done.stderr or done.stdout)[-2000:]
        raise OSError(f"{Path(command[0]).name} exited with {done.returncode}\n{detail}")
    return done.stdout


def _record(program: Program, out: Path | None, card: str, compiler: str) -> bool:
    target = out / f"{program.name}.txt" if out else program.recording_path
    try:
        with tempfile.TemporaryDirectory() as folder:
            built = Path(folder, program.path.stem)
            _output_of("nvcc", "-std=c++17", "-arch=native", "-w", program.path, "-o", built)
            output = _output_of(built)
            if _output_of(built) != output:
                raise OSError("two runs printed different values")
    except (OSError, subprocess.TimeoutExpired) as error:
        print(f"{program.name}: {error}", file=sys.stderr)
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    target.write_text(Recording(card, compiler, program.digest(), output).dump())
    print(f"{program.name}: {len(output)} bytes")
    return True


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m devtools.recording", description=__doc__)
    parser.add_argument("names", nargs="*", help="AREA or AREA/NAME; all programs by default")
    parser.add_argument("--out", type=Path, help="write under this folder, not beside the programs")
    arguments = parser.parse_args()
    programs = [] if arguments.names else all_programs()
    for name in arguments.names:
        named = [p for p in all_programs() if name in (p.name, p.path.parent.name)]
        if not named:
            parser.error(f"no program under fixtures/recorded is called {name}")
        programs += named
    try:
        card = _output_of("nvidia-smi", "--query-gpu=name", "--format=csv,noheader").splitlines()[0]
        compiler = "nvcc " + _output_of("nvcc", "--version").partition(", V")[2].split()[0]
    except OSError as error:
        parser.exit(2, f"recording needs nvcc and an NVIDIA GPU: {error}\n")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        recorded = list(pool.map(lambda p: _record(p, arguments.out, card, compiler), programs))
    return 0 if all(recorded) else 1


if __name__ == "__main__":
    sys.exit(main())
