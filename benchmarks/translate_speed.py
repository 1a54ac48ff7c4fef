"""How fast `translate` is beside its peers, how it scales, and how much memory it takes.

    python -m benchmarks.translate_speed TREE [--hipify-torch CHECKOUT] [--scaling]

Every tool gets a fresh copy of the tree's `.cu` and `.cuh` files on every run. The tools take
turns, and each figure is the median. A peer that is not found is left out.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path

from benchmarks.commands import as_installed, hipify_perl

Command = Callable[[Path, Path], list[str]]  # From the input and output folders.
MILLION = 1_000_000
_SHAPES = (("many files", False), ("one file", True))


def ours(tree: Path, output: Path) -> list[str]:
    return [sys.executable, "-m", "hipify_py", "translate", str(tree), "-o", str(output)]


def find_peers(scratch: Path, torch_checkout: Path | None) -> dict[str, Command]:
    peers: dict[str, Command] = {}
    try:
        perl = hipify_perl(scratch)
        peers["hipify-perl"] = lambda tree, _: [*perl, "-inplace", *map(str, cuda_files(tree))]
    except OSError as error:
        print(f"hipify-perl is left out: {error}", file=sys.stderr)
    if torch_checkout:
        script = [sys.executable, str(torch_checkout.resolve() / "hipify_cli.py")]
        peers["hipify_torch"] = lambda tree, _: [*script, "--project-directory", str(tree)]
    return peers


def cuda_files(tree: Path) -> list[Path]:
    return sorted(path for path in tree.rglob("*.cu*") if path.suffix in (".cu", ".cuh"))


def seconds(command: Command, tree: Path, scratch: Path) -> float:
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        words = command(shutil.copytree(tree, Path(folder, "in")), Path(folder, "out"))
        start = time.perf_counter()
        done = subprocess.run(words, cwd=folder, env=as_installed(scratch), capture_output=True)
        elapsed = time.perf_counter() - start
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        sys.exit(f"{' '.join(words[:5])} failed:\n{done.stderr.decode()[-2000:]}")
    return elapsed


def medians(jobs: Sequence[tuple[Command, Path]], scratch: Path, runs: int) -> list[float]:
    rounds = [[seconds(command, tree, scratch) for command, tree in jobs] for _ in range(runs)]
    return [statistics.median(column) for column in zip(*rounds, strict=True)]


def replicate(tree: Path, copies: int, target: Path, as_one_file: bool) -> Path:
    if as_one_file:
        target.mkdir()
        text = b"\n".join(path.read_bytes() for path in cuda_files(tree))
        (target / "all.cu").write_bytes(text * copies)
    else:
        for copy in range(copies):
            shutil.copytree(tree, target / str(copy))
    return target


def peak_megabytes(words: list[str], scratch: Path) -> float:
    """The most memory that the command and its child processes hold together, sampled."""
    quiet = subprocess.DEVNULL
    environment = as_installed(scratch)
    process = subprocess.Popen(words, cwd=scratch, env=environment, stdout=quiet, stderr=quiet)
    peak = 0
    while process.poll() is None:
        peak = max(peak, _resident_kilobytes(process.pid))
        time.sleep(0.02)
    return peak / 1000


def _resident_kilobytes(pid: int) -> int:
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        lists = Path(f"/proc/{pid}/task").glob("*/children")
        children = [int(word) for path in lists for word in path.read_text().split()]
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") // 1000 + sum(map(_resident_kilobytes, children))


def report_scaling(tree: Path, scratch: Path, runs: int) -> None:
    for label, as_one_file in _SHAPES:
        sizes = [replicate(tree, n, scratch / f"{label} {n}", as_one_file) for n in (1, 10)]
        small, large = medians([(ours, size) for size in sizes], scratch, runs)
        print(f"ten times the input, as {label}: {large / small:.1f} times as long")
    lines = sum(path.read_bytes().count(b"\n") for path in cuda_files(tree))
    copies = -(-MILLION // lines)
    for label, as_one_file in _SHAPES:
        big = replicate(tree, copies, scratch / f"million, {label}", as_one_file)
        peak = peak_megabytes(ours(big, scratch / f"million, {label}, out"), scratch)
        print(f"{copies * lines:,} lines, as {label}: {peak:.0f} MB at most")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--hipify-torch", type=Path, metavar="CHECKOUT")
    parser.add_argument("--scaling", action="store_true", help="also measure scaling and memory")
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    files = cuda_files(arguments.tree)
    if not files:
        sys.exit(f"{arguments.tree}: holds no .cu or .cuh file")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        tree = scratch / "tree"
        for path in files:
            copy = tree / path.relative_to(arguments.tree)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, copy)
        tools = {"hipify-py": ours, **find_peers(scratch, arguments.hipify_torch)}
        for name in tools.keys() - {"hipify-perl"}:
            seconds(tools[name], tree, scratch)  # Compiles the bytecode.
        times = medians([(tool, tree) for tool in tools.values()], scratch, arguments.runs)
        print(f"{len(files)} files, {os.cpu_count()} cores")
        for name, elapsed in zip(tools, times, strict=True):
            print(f"{name:13} {elapsed:6.2f} s  {elapsed / times[0]:5.1f} times hipify-py's time")
        if arguments.scaling:
            report_scaling(tree, scratch, arguments.runs)


if __name__ == "__main__":
    main()
