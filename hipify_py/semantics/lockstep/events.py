"""What the threads of a kernel do that other threads can notice."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from tree_sitter import Node

from hipify_py.semantics.lockstep.program import Routine
from hipify_py.semantics.lockstep.values import Value

# How a poll uses memory: it only reads, tries to take a lock, takes one of a count, or retries an
# update from the value that it last saw.
PollKind = Literal["read", "take", "count", "retry"]


class Step(NamedTuple):
    routine: Routine
    node: Node


@dataclass(eq=False)
class Fork:
    condition: Value


class Moment(NamedTuple):
    time: int
    threads: int  # Those that may be there.
    trail: tuple[Step, ...]  # The calls that lead there, and the place itself.
    sides: tuple[tuple[Fork, bool], ...]  # The branches that it is in.
    control: frozenset[object]  # The origins of their conditions.

    def fork_from(self, other: "Moment") -> Fork | None:
        """The `if` that has the two in different branches."""
        theirs = dict(other.sides)
        return next((fork for fork, side in self.sides if theirs.get(fork, side) != side), None)


@dataclass(eq=False)
class Poll:
    kind: PollKind
    address: Value
    time: int
    is_awaited: bool = False  # By an inner loop, so not by those around it.


class Write(NamedTuple):
    at: Moment
    address: Value
    poll: Poll | None  # If it is atomic.


class Meeting(NamedTuple):
    at: Moment
    name: str
    lanes: Value | None  # The mask of a warp's meeting; None for the block's barrier.


class Wait(NamedTuple):
    """A loop that only ends once a poll sees the right value."""

    at: Moment
    end: int
    poll: Poll
    test: Value  # Differs between threads that may leave in different rounds.
    has_jumps: bool  # Whether anything other than its condition ends it.


class Signal(NamedTuple):
    """An arrival or a wait at a barrier that counts threads: a numbered one, or one in memory."""

    at: Moment
    name: str
    barrier: Value  # Its number or its address.
    is_numbered: bool
    arrives: bool
    waits: bool
    loops: tuple[Fork, ...]  # Those around it, each with what decides when a thread leaves.


Event = Write | Meeting | Wait | Signal
