"""Running one function over many items on all cores."""

import gc
import os
import signal
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from hipify_py.errors import HipifyError

Item = TypeVar("Item")
Value = TypeVar("Value")

# Below this many items, starting processes costs more than it saves.
_WORTH_A_POOL = 12
_LARGEST_BATCH = 16

_worker: dict[str, Callable[[Any], Any]] = {}  # Set only in worker processes.


def available_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def map_in_parallel(
    make_function: Callable[[], Callable[[Item], Value]], items: Sequence[Item], jobs: int | None
) -> Iterator[Value]:
    """Results in the order of the items. Each process calls `make_function` once, so that what
    it caches serves all of its items."""
    jobs = min(jobs or available_cores(), len(items))
    if jobs <= 1 or len(items) < _WORTH_A_POOL:
        yield from map(make_function(), items)
        return
    from concurrent.futures import BrokenExecutor, ProcessPoolExecutor

    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(make_function,))
    try:
        for values in pool.map(_call, _batches(items, jobs)):
            yield from values
    except BrokenExecutor as error:
        raise HipifyError(
            "a worker process was killed, perhaps for lack of memory. Run again with fewer --jobs."
        ) from error
    finally:
        pool.shutdown(cancel_futures=True)


def _batches(items: Sequence[Item], jobs: int) -> Iterator[Sequence[Item]]:
    """They shrink towards the end, so that the workers finish together."""
    start = 0
    while start < len(items):
        size = max(1, min(_LARGEST_BATCH, (len(items) - start) // (jobs * 3)))
        yield items[start : start + size]
        start += size


def _start_worker(make_function: Callable[[], Callable[[Any], Any]]) -> None:
    import multiprocessing
    import threading

    # On Ctrl-C the parent stops handing out work, and each worker finishes the files it has.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # The parent's handler raises, which the pool would take for the failure of one batch.
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # Looking for garbage among the parent's objects would copy their pages.
    _worker["function"] = make_function()
    if parent := multiprocessing.parent_process():
        threading.Thread(target=_stop_after, args=(parent.join,), daemon=True).start()


def _stop_after(wait_for_parent: Callable[[], None]) -> None:
    wait_for_parent()
    # The pool would catch an exception and wait for more work, and keep the parent's locks.
    os._exit(1)


def _call(batch: Sequence[Any]) -> list[Any]:
    return list(map(_worker["function"], batch))
