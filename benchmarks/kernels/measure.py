"""Check each workload's results, then time its contenders in turns."""

import random
import statistics
from collections.abc import Callable, Iterator, Mapping

import torch

from benchmarks.kernels.report import Row
from benchmarks.kernels.workloads import Workload, workloads
from devtools.kernel_harness.build import VERSIONS, Build
from devtools.kernel_harness.library import Library

ROUNDS = 21
SECONDS_A_TURN = 0.01


def describe_machine() -> str:
    return f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"


def measure(build: Build) -> Iterator[Row]:
    torch.manual_seed(0)
    torch.backends.cuda.matmul.allow_tf32 = False
    libraries = {version: Library(build.library(version)) for version in VERSIONS}
    for work in workloads():
        contenders: dict[str, Callable[[], object]] = {"peer": work.peer}
        for version, library in libraries.items():
            contenders[version] = library.prepare(work.launcher, **work.fields)
            _check(work, version, contenders[version])
        # The original a second time shows how far apart two timings of the same code fall.
        contenders["cuda_again"] = contenders["cuda"]
        if work.bytes_moved:
            contenders["copy"] = _copy(work.bytes_moved)
        yield Row(work.name, work.target, work.flops, work.bytes_moved, _time_in_turns(contenders))


def _check(work: Workload, version: str, launch: Callable[[], object]) -> None:
    for name in work.outputs:
        work.fields[name].fill_(float("nan"))
    launch()
    for name, theirs in zip(work.outputs, work.peer(), strict=True):
        error = (work.fields[name].float() - theirs.float()).norm() / theirs.float().norm()
        if not error < (1e-3 if theirs.dtype == torch.float16 else 1e-5):
            raise SystemExit(f"{work.name}: {name} of the {version} version is off by {error:.1e}")


def _copy(bytes_moved: int) -> Callable[[], object]:
    source = torch.randn(bytes_moved // 8, device="cuda")
    destination = torch.empty_like(source)
    return lambda: destination.copy_(source)


def _time_in_turns(contenders: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """The median seconds of one call. Shuffled turns spread clock drift over all contenders."""
    names, order = list(contenders), random.Random(0)
    repeats = max(1, round(SECONDS_A_TURN / _seconds(contenders["peer"], 2)))
    samples: dict[str, list[float]] = {name: [] for name in names}
    for _ in range(ROUNDS):
        order.shuffle(names)
        for name in names:
            samples[name].append(_seconds(contenders[name], repeats))
    return {name: statistics.median(times) for name, times in samples.items()}


def _seconds(call: Callable[[], object], repeats: int) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    call()  # Warms up, and keeps the GPU busy while the timed calls are queued.
    start.record()
    for _ in range(repeats):
        call()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1000 / repeats
