"""Check each workload's results, then time its contenders in turns."""

import ctypes
import math
import random
import statistics
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from operator import truediv
from typing import Any

import torch

from benchmarks.kernels.report import Row
from benchmarks.kernels.workloads import Workload, workloads
from devtools.kernel_harness.build import VERSIONS, Build
from devtools.kernel_harness.library import Library

CACHES_OF_DATA = 4
"""Calls rotate over sets of tensors that together fill the L2 cache this many times."""
COPY_UNIT = 4096
TOLERANCES = {"float32": 1e-5, "float16": 1e-3, "bfloat16": 8e-3}
SAME_WORK = ("cuda", "hip", "cuda_again")

Call = Callable[[], object]


@dataclass(frozen=True)
class Pace:
    rounds: int
    seconds_a_turn: float
    seconds_of_rest: float = 0


USUAL = Pace(15, 0.005)
CLOSE = Pace(60, 0.0005)
PACES = {"": USUAL, ", in bursts": Pace(7, 0.001, 0.1), ", sustained": Pace(5, 0.15)}
"""At the card's power limit, a turn's clock depends on what ran before, so the pace matters."""


def describe_machine() -> str:
    return f"{torch.cuda.get_device_name()}, PyTorch {torch.__version__}"


def measure(build: Build) -> Iterator[Row]:
    torch.manual_seed(0)
    torch.backends.cuda.matmul.allow_tf32 = False
    libraries = {version: Library(build.library(version)) for version in VERSIONS}
    for make in workloads():
        work = make()
        sets = [work, *(make() for _ in range(1, _count_sets(work)))]
        contenders: dict[str, list[Call]] = {"peer": [each.peer for each in sets]}
        for version, library in libraries.items():
            contenders[version] = [library.prepare(each.launcher, **each.fields) for each in sets]
            _check(work, version, contenders[version][0])
        # The original a second time shows how far apart two timings of the same code fall.
        contenders["cuda_again"] = contenders["cuda"]
        if work.bytes_moved:
            contenders["copy"] = [_copy(work.bytes_moved) for _ in sets]
        against_cuda = _compare_closely({name: contenders[name] for name in SAME_WORK})
        for suffix, pace in PACES.items() if work.power_limited else [("", USUAL)]:
            seconds = _time_in_turns(contenders, pace)
            yield Row(work.name + suffix, work.flops, work.bytes_moved, seconds, against_cuda)


def mma_peak(build: Build, dtype: str) -> float:
    """Floating-point operations a second of `mma.sync` alone, in bursts on random operands."""
    launch = ctypes.CDLL(str(build.mma_peak())).launch_mma_peak
    launch.argtypes = [ctypes.c_bool, ctypes.c_int, *[ctypes.c_void_p] * 3]
    launch.restype = ctypes.c_double
    blocks = torch.cuda.get_device_properties().multi_processor_count
    operands = torch.randn(2**14, device="cuda", dtype=getattr(torch, dtype))
    sink = torch.empty(blocks, 256, device="cuda")

    def call() -> float:
        pointers = operands.data_ptr(), sink.data_ptr(), torch.cuda.current_stream().cuda_stream
        return float(launch(dtype == "bfloat16", blocks, *pointers))

    if not (flops := call()):
        raise SystemExit("the kernel that measures mma.sync did not start")
    return flops / _time_in_turns({"peer": [call]}, PACES[", in bursts"])["peer"]


def _count_sets(work: Workload) -> int:
    size = sum(value.nbytes for value in work.fields.values() if torch.is_tensor(value))
    cache: int = torch.cuda.get_device_properties().L2_cache_size
    return math.ceil(CACHES_OF_DATA * cache / int(size))


def _check(work: Workload, version: str, launch: Call) -> None:
    for name in work.outputs:
        work.fields[name].fill_(float("nan"))
    launch()
    for name, theirs in zip(work.outputs, work.peer(), strict=True):
        error = (work.fields[name].float() - theirs.float()).norm() / theirs.float().norm()
        if not error < TOLERANCES[work.launcher.rpartition("_")[2]]:
            raise SystemExit(f"{work.name}: {name} of the {version} version is off by {error:.1e}")


def _copy(bytes_moved: int) -> Call:
    # A copy that is not whole units can run a fifth slower, which would flatter the kernels.
    source = torch.randn(bytes_moved // 2 // COPY_UNIT * COPY_UNIT // 4, device="cuda")
    destination = torch.empty_like(source)
    return lambda: destination.copy_(source)


def _time_in_turns(contenders: Mapping[str, Sequence[Call]], pace: Pace) -> dict[str, float]:
    """The median seconds of one call. Shuffled turns spread clock drift over all contenders."""
    names, order = list(contenders), random.Random(0)
    laps = max(1, round(pace.seconds_a_turn / _seconds(_graph(contenders["peer"], 1))))
    graphs = {name: _graph(calls, laps) for name, calls in contenders.items()}
    samples: dict[str, list[float]] = {name: [] for name in names}
    for _ in range(pace.rounds):
        order.shuffle(names)
        for name in names:
            time.sleep(pace.seconds_of_rest)
            samples[name].append(_seconds(graphs[name]) / laps / len(contenders[name]))
    return {name: statistics.median(times) for name, times in samples.items()}


def _compare_closely(contenders: Mapping[str, Sequence[Call]]) -> dict[str, float]:
    """Each one's speed as a multiple of the original's: the median over many short rounds.

    The turns are queued with no gap, so those of one round run at nearly the same clock.
    """
    names, order = list(contenders), random.Random(0)
    laps = max(1, round(CLOSE.seconds_a_turn / _seconds(_graph(contenders["cuda"], 1))))
    graphs = {name: _graph(calls, laps) for name, calls in contenders.items()}
    turns = [name for _ in range(CLOSE.rounds) for name in order.sample(names, len(names))]
    events = [torch.cuda.Event(enable_timing=True) for _ in range(len(turns) + 1)]
    events[0].record()
    for name, end in zip(turns, events[1:], strict=True):
        graphs[name].replay()
        end.record()
    events[-1].synchronize()
    times: dict[str, list[float]] = {name: [] for name in names}
    for name, (start, end) in zip(turns, pairwise(events), strict=True):
        times[name].append(start.elapsed_time(end))
    return {name: statistics.median(map(truediv, times["cuda"], times[name])) for name in names}


def _graph(calls: Sequence[Call], laps: int) -> Any:
    """In a graph, the host's speed has no part in the time of a short kernel."""
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph):
        for _ in range(laps):
            # Results live through a lap, or PyTorch would write each to the same cached memory.
            results = [call() for call in calls]
            results.clear()
    return graph


def _seconds(graph: Any) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    graph.replay()  # Warms up, and keeps the GPU busy while the timed calls are queued.
    start.record()
    graph.replay()
    stop.record()
    stop.synchronize()
    return float(start.elapsed_time(stop)) / 1000
