"""The waits that cannot end in lockstep, and the meetings that cannot take place."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import takewhile
from typing import Literal, NamedTuple

from hipify_py.semantics.constants import spelled_out
from hipify_py.semantics.context import Context
from hipify_py.semantics.device_regions import device_regions
from hipify_py.semantics.launches import find_launches
from hipify_py.semantics.lockstep import values
from hipify_py.semantics.lockstep.events import Event, Meeting, Moment, Signal, Wait, Write
from hipify_py.semantics.lockstep.program import Program
from hipify_py.semantics.lockstep.stalls import Stalls
from hipify_py.semantics.lockstep.suspects import Suspects
from hipify_py.semantics.lockstep.values import WARP, WAVEFRONT, may_be_equal, neighbours
from hipify_py.semantics.lockstep.walk import Walk
from hipify_py.source.outline import Function
from hipify_py.source.scan import words_in
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

Kind = Literal[
    "lock",  # It is released after the loop that takes it.
    "turn",  # The loop holds the write that lets the next thread through.
    "flag",
    "barrier",
    "warp meeting",
    "arrival",  # A wait at a barrier that counts threads.
    "split arrival",
    "unseen callers",
    "too large",  # The rest of the function was not followed.
]
_HEADERS = (".h", ".hh", ".hpp", ".hxx", ".cuh", ".inl", ".inc")
_MOST_MEETINGS = 200
_NARROW_ROW = 8


class Hazard(NamedTuple):
    kind: Kind
    event: Wait | Meeting | Signal
    other: Moment | None  # The write that is waited for, or the other meeting.
    is_alone: bool = True  # No other wait or meeting lies between the two.
    depends_on_callers: bool = False  # It is in a header's function, as called by every thread.


def hazards(context: Context, suspects: Suspects) -> Iterator[Hazard]:
    source, program = context.source, Program(context)
    is_header = source.path.endswith(_HEADERS)
    called = set()
    for function, body in _entries(context, suspects):
        routine = program.routine(source, function and function.parameters, body)
        if routine in called and not is_header:
            continue
        is_kernel = bool(function and function.is_kernel)
        threads = _launched_threads(source, function) if function and is_kernel else None
        follow = partial(Walk, program, routine, suspects.involved)
        walk = follow(threads or values.THREADS, 0).run()
        has_rows = walk.reads_row and not threads
        if has_rows:  # Each is taken to be a warp.
            walk = follow(values.THREADS, WARP).run()
        called |= walk.called
        found = [*_of_waits(walk.events), *_of_meetings(walk.events)]
        if signals := [each for each in walk.events if isinstance(each, Signal)]:
            rows = _launched_rows(source, function) if has_rows else {WARP}
            for row in sorted(rows, key=lambda row: (row != WARP, row)):
                again = walk if row == WARP else follow(values.THREADS, row).run()
                if stalls := list(_of_signals(again)):
                    found += stalls
                    break
            if function and not is_kernel and not is_header and _is_exported(source, function):
                found += [Hazard("unseen callers", e, None) for e in signals if e.waits][:1]
        for hazard in found:
            yield hazard._replace(depends_on_callers=is_header and not is_kernel)
        if walk.given_up_at:
            yield Hazard("too large", Meeting(walk.given_up_at, "", None), None)


def _entries(context: Context, suspects: Suspects) -> list[tuple[Function | None, Span]]:
    """Kernels, and then the other device code from the bottom up, so callers mostly come first."""
    source, found = context.source, []
    for whole, body in reversed(device_regions(context).functions):
        if not suspects.waiting.isdisjoint(words_in(whole.of(source.code))):
            function = source.outline.function_at(body.start)
            is_own = function and function.body.end == body.end
            found.append((function, function.body) if function and is_own else (None, body))
    return sorted(found, key=lambda entry: not (entry[0] and entry[0].is_kernel))


def _launched_blocks(source: Source, kernel: Function) -> list[str]:
    """The blocks that the file launches the kernel with, unless it does more with its name."""
    name = kernel.name.rpartition("::")[2]
    blocks = _blocks_by_callee(source).get(name, [])
    is_only_launched = len(source.find({name})) == len(blocks) + 1
    return [spelled_out(source, block) for block in blocks] if is_only_launched else []


@once_per_source
def _blocks_by_callee(source: Source) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for launch in find_launches(source):
        if launch.callee and len(launch.config) > 1:
            for name in words_in(launch.callee.of(source.code)):
                found.setdefault(name, []).append(launch.config[1].of(source.code))
    return found


@once_per_source
def _changes_a_width(source: Source) -> bool:
    shapes = set(re.findall(r"\bdim3\s+(\w+)", source.code))
    return not shapes.isdisjoint(re.findall(r"\b(\w++)\.x\s*[-+*/]?=(?!=)", source.code))


def _launched_threads(source: Source, kernel: Function) -> int | None:
    """The most in a block, if the file launches the kernel, and always with a plain number."""
    sizes = _launched_blocks(source, kernel)
    is_known = sizes and all(re.fullmatch(r"[1-9]\d{0,3}", size) for size in sizes)
    return min(max(map(int, sizes)), values.THREADS) if is_known else None


def _launched_rows(source: Source, kernel: Function | None) -> set[int]:
    """The widths to try. Where a launch does not show one, a warp and a part of a warp."""
    is_changed = _changes_a_width(source)
    widths: set[int] = set()
    for block in (_launched_blocks(source, kernel) if kernel and not is_changed else []) or [""]:
        first = re.match(r"(?:dim3)?[({]([^,]+),", block)
        width = spelled_out(source, first[1]) if first else ""
        widths |= {int(width)} if re.fullmatch(r"[1-9]\d{0,3}", width) else {WARP, _NARROW_ROW}
    return widths


def _is_exported(source: Source, function: Function) -> bool:
    """Whether it is there for other files: this one does not call it, and they can."""
    head = words_in(source.code[function.span.start : function.name_start])
    is_local = not head.isdisjoint({"static", "inline", "__forceinline__", "template"})
    return not is_local and len(source.find({function.name.rpartition("::")[2]})) == 1


def _of_signals(walk: Walk) -> Iterator[Hazard]:
    signals = [each for each in walk.events if isinstance(each, Signal)]
    if len(signals) > _MOST_MEETINGS:
        yield Hazard("too large", signals[0], None)
        return
    stalls = Stalls(walk.events, set(walk.shared))
    yield from (Hazard("arrival", wait, other.at) for wait, other in stalls.of_waits())
    yield from (Hazard("split arrival", one, other.at) for one, other in stalls.of_split_warps())


def _of_waits(events: Sequence[Event]) -> Iterator[Hazard]:
    writes: dict[str, list[Write]] = {}
    for write in (each for each in events if isinstance(each, Write)):
        writes.setdefault(write.address.place, []).append(write)
    stops = [each for each in events if not isinstance(each, Write)]
    for wait in (each for each in stops if isinstance(each, Wait)):
        later = [
            each for each in stops if each.at.time > wait.end and not each.at.fork_from(wait.at)
        ]
        barriers = (e.at.time for e in later if isinstance(e, Meeting) and e.lanes is None)
        related = writes.get(wait.poll.address.place, [])
        again = (
            e.at.time
            for e in later
            if isinstance(e, Wait)
            and e.poll.kind == wait.poll.kind == "take"
            and e.poll.address.place == wait.poll.address.place
        )
        if hazard := _of_wait(wait, related, min((*barriers, *again), default=None)):
            end = hazard.other.time if hazard.other else wait.end
            between = (each for each in stops if wait.at.time < each.at.time < end)
            is_held = any(
                _holds_lock(each, wait, writes) for each in stops if isinstance(each, Wait)
            )
            yield hazard._replace(is_alone=not any(between) and not is_held)


def _holds_lock(outer: Wait, wait: Wait, writes: dict[str, list[Write]]) -> bool:
    """Whether the lock of an earlier wait is still held at a later one."""
    if outer.poll.kind != "take" or outer.end >= wait.at.time or outer.at.fork_from(wait.at):
        return False
    related = writes.get(outer.poll.address.place, [])
    releases = (each for each in related if outer.at.time < each.at.time < wait.at.time)
    return all(each.poll is outer.poll for each in releases)


def _of_wait(wait: Wait, writes: list[Write], round_end: int | None) -> Hazard | None:
    poll, waiters = wait.poll, wait.at.threads
    inside = [
        each
        for each in writes
        if wait.at.time < each.at.time <= wait.end
        and each.poll is not poll
        and (poll in each.at.control or poll.kind == "count")
    ]
    after = [each for each in writes if each.at.time > wait.end or each.at.fork_from(wait.at)]
    # A write behind the next barrier, or the next taking of the lock, is for another round.
    awaited = list(takewhile(lambda each: not round_end or each.at.time < round_end, after))
    if poll.kind == "read":
        for write in (*awaited, *inside):
            is_inside = wait.at.time < write.at.time <= wait.end
            if _is_awaited(wait, write) and (not is_inside or _is_turn(wait, write)):
                return Hazard("turn" if is_inside else "flag", wait, write.at)
        return None
    pairs = neighbours(waiters, waiters, WAVEFRONT)
    is_contended = any(may_be_equal(poll.address, a, poll.address, b) for a, b in pairs)
    releases = [
        each for each in awaited if not each.at.fork_from(wait.at) and _may_release(wait, each)
    ]
    if poll.kind == "take" and is_contended and inside:
        return Hazard("turn", wait, inside[0].at)
    if is_contended and (poll.kind == "take" or (releases and (poll.kind == "retry" or inside))):
        return Hazard("lock", wait, releases[-1].at if releases else None)
    others = (each for each in awaited if each.at.threads != waiters and _is_awaited(wait, each))
    write_ = next(others, None) if poll.kind == "take" else None
    return Hazard("flag", wait, write_.at) if write_ else None


def _may_release(wait: Wait, write: Write) -> bool:
    is_same = write.address[:2] == wait.poll.address[:2]
    if wait.poll.kind == "take":
        return is_same
    return (
        is_same
        and write.at.threads == wait.at.threads
        and (write.poll.kind != "retry" if write.poll else write.address.is_volatile)
    )


def _is_turn(wait: Wait, write: Write) -> bool:
    """Whether threads take turns, as opposed to all working until one of them calls it a day."""
    return any(wait.poll in fork.condition.origins for fork, _ in write.at.sides)


def _is_awaited(wait: Wait, write: Write) -> bool:
    """Whether a thread may wait for this write by another thread of its wavefront. Two threads
    that wait for the same thing leave together."""
    fork = write.at.fork_from(wait.at)
    test = fork.condition if fork else wait.test
    return any(
        may_be_equal(wait.poll.address, waiter, write.address, writer)
        for waiter, writer in neighbours(wait.at.threads, write.at.threads, WAVEFRONT)
        if test.key(waiter) != test.key(writer) or not (fork or wait.at.threads >> writer & 1)
    )


def _of_meetings(events: Sequence[Event]) -> Iterator[Hazard]:
    meetings = [each for each in events if isinstance(each, Meeting)]
    for index, first in enumerate(meetings):
        for second in meetings[index + 1 : index + _MOST_MEETINGS] if first.at.sides else ():
            if (
                first.lanes is None
                and second.lanes is None
                and _miss_each_other(first, second, WAVEFRONT)
            ):
                yield Hazard("barrier", first, second.at)
                break
            if first.lanes and first.name == second.name and _miss_each_other(first, second, WARP):
                yield Hazard("warp meeting", first, second.at)
                break


def _miss_each_other(first: Meeting, second: Meeting, width: int) -> bool:
    fork = first.at.fork_from(second.at)
    if fork and len(fork.condition.keys) == 1:
        return False
    absent = second.at.threads if fork else second.at.threads & ~first.at.threads
    if not fork and first.at.threads & second.at.threads:
        return False
    return any(
        (not fork or fork.condition.key(a) != fork.condition.key(b))
        and _invites(first, a, b)
        and _invites(second, b, a)
        for a, b in neighbours(first.at.threads, absent, width)
    )


def _invites(meeting: Meeting, thread: int, other: int) -> bool:
    """A mask that is worked out may well name only the lanes of its own branch."""
    lanes = meeting.lanes
    if lanes is None or lanes.base != "":
        return lanes is None or bool(
            re.fullmatch(r"[A-Z_]+|(?i:\w*(?:full|all)\w*)", lanes.base or "")
        )
    return bool(lanes.key(thread) >> other % WARP & 1)
