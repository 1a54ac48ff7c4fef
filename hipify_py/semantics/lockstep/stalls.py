"""Waits at a counting barrier for a thread of the same wavefront that is held meanwhile."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from hipify_py.semantics.lockstep.events import Event, Fork, Meeting, Signal
from hipify_py.semantics.lockstep.values import (
    THREADS,
    WARP,
    WAVEFRONT,
    Keys,
    may_be_equal,
    members,
    neighbours,
)

_WARP_LEADERS = sum(1 << thread for thread in range(0, THREADS, WARP))


class Stalls:
    def __init__(self, events: Sequence[Event], shared: set[str]) -> None:
        """`shared` names the variables in shared memory, no two of which overlap."""
        signals = [each for each in events if isinstance(each, Signal)]
        self._waits = [each for each in signals if each.waits]
        self._arrivals = [each for each in signals if each.arrives]
        self._barriers = [e.at for e in events if isinstance(e, Meeting) and e.lanes is None]
        self._shared = shared

    def of_waits(self) -> Iterator[tuple[Signal, Signal]]:
        """Each wait that may not end, with the arrival that it lacks."""
        for wait in self._waits:
            lacking = [each for each in self._arrivals if self._holds_up(wait, each)]
            if lacking:
                first = _first(wait.at.threads)
                same = (
                    e for e in lacking if self._may_be_one(wait, first, e, _first(e.at.threads))
                )
                yield wait, next(same, lacking[0])

    def of_split_warps(self) -> Iterator[tuple[Signal, Signal]]:
        """A numbered barrier counts warps, so one that arrives in two parts counts twice."""
        numbered = [each for each in self._arrivals if each.is_numbered and not each.waits]
        for index, first in enumerate(numbered):
            for second in numbered[index + 1 :]:
                fork = first.at.fork_from(second.at)
                if fork and any(
                    _parts([fork], a, b) and self._may_be_one(first, a, second, b)
                    for a, b in neighbours(first.at.threads, second.at.threads, WARP)
                ):
                    yield first, second

    def _holds_up(self, wait: Signal, arrival: Signal) -> bool:
        if self._block_meets_between(wait, arrival):
            return False
        to_wait, to_arrival = _own_forks(wait, arrival), _own_forks(arrival, wait)
        deciding = [*(fork.condition for fork in (*to_wait, *to_arrival)), wait.barrier]
        keys = tuple(each.keys for each in (*deciding, arrival.barrier) if len(each.keys) > 1)
        is_earlier = arrival.at.time < wait.at.time
        for waiter, other in _unlike_neighbours(wait.at.threads, arrival.at.threads, keys):
            if wait.at.threads >> other & 1 and not _parts(to_wait, waiter, other):
                if self._is_chain(wait, waiter, arrival, other):
                    return True
                continue
            came_along = arrival.at.threads >> waiter & 1 and not _parts(to_arrival, waiter, other)
            if not (is_earlier and came_along) and (
                self._may_be_one(wait, waiter, arrival, other)
                or self._is_passed_on(arrival, other, waiter)
            ):
                return True
        return False

    def _block_meets_between(self, first: Signal, second: Signal) -> bool:
        start, end = sorted((first.at.time, second.at.time))
        return not first.at.fork_from(second.at) and any(
            start < each.time < end and set(each.sides) <= {*first.at.sides, *second.at.sides}
            for each in self._barriers
        )

    def _is_chain(self, wait: Signal, waiter: int, arrival: Signal, other: int) -> bool:
        """Two threads wait at their own barriers, and one only then arrives at the other's."""
        return (
            arrival.at.time > wait.at.time
            and wait.barrier.key(waiter) != wait.barrier.key(other)
            and wait.barrier.place == arrival.barrier.place
            and self._may_be_one(wait, waiter, arrival, other)
            and may_be_equal(wait.barrier, waiter, arrival.barrier, other)
            and not any(
                each.at.time < wait.at.time and each.barrier[:2] == arrival.barrier[:2]
                for each in self._arrivals
                if each.at.threads >> other & 1
            )
        )

    def _may_be_one(self, first: Signal, thread: int, second: Signal, other: int) -> bool:
        """Whether the two threads may mean the same barrier."""
        a, b = first.barrier, second.barrier
        if first.is_numbered != second.is_numbered:
            return False
        if a.place != b.place and {a.place, b.place} <= self._shared:
            return False
        is_plain = a.base == b.base == ("" if first.is_numbered else a.place)
        is_same_expression = a[:2] == b[:2] and a.place == b.place
        return a.key(thread) == b.key(other) or not (is_plain or is_same_expression)

    def _is_passed_on(self, arrival: Signal, sender: int, waiter: int) -> bool:
        """Whether other threads wait for this arrival, and then arrive somewhere else."""
        return any(
            self._may_be_one(arrival, sender, wait, relay)
            for wait in self._waits
            if not wait.at.threads >> waiter & 1
            for onward in self._arrivals
            if onward.barrier[:2] != wait.barrier[:2] and not onward.at.fork_from(wait.at)
            if onward.at.time > wait.at.time or set(onward.loops) & set(wait.loops)
            for relay in _some(wait.at.threads & onward.at.threads)
            if relay // WAVEFRONT != waiter // WAVEFRONT
        )


def _own_forks(signal: Signal, other: Signal) -> list[Fork]:
    """The tests that decide who comes to one and not to the other. A test that changes from round
    to round does so even if both stand under it."""
    forks = [
        fork
        for fork, side in signal.at.sides
        if (fork, side) not in other.at.sides or not fork.condition.origins.isdisjoint(signal.loops)
    ]
    return forks + [loop for loop in signal.loops if loop not in other.loops]


def _parts(forks: list[Fork], thread: int, other: int) -> bool:
    return any(fork.condition.key(thread) != fork.condition.key(other) for fork in forks)


def _first(threads: int) -> int:
    return next(members(threads), 0)


def _some(threads: int) -> Iterator[int]:
    return members(threads & _WARP_LEADERS or threads)


@lru_cache(maxsize=256)
def _unlike_neighbours(first: int, second: int, keys: tuple[Keys, ...]) -> list[tuple[int, int]]:
    """A pair for each two kinds of thread, from the first two wavefronts that have such pairs."""
    found = []
    for start in range(0, THREADS, WAVEFRONT):
        wavefront = (1 << WAVEFRONT) - 1 << start
        kinds = {
            (first >> thread & 1, second >> thread & 1, *(each[thread] for each in keys)): thread
            for thread in members((first | second) & wavefront)
        }.values()
        pairs = [(a, b) for a in kinds for b in kinds if a != b and first >> a & second >> b & 1]
        found += [pairs] if pairs else []
        if len(found) == 2:
            break
    return [pair for pairs in found for pair in pairs]
