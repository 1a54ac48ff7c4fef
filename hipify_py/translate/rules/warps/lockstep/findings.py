"""A repair or a finding for each hazard."""

from collections.abc import Iterator

from hipify_py.semantics.lockstep.events import Moment, Wait
from hipify_py.semantics.lockstep.hazards import Hazard, Kind, hazards
from hipify_py.semantics.lockstep.suspects import Suspects
from hipify_py.source.text import Source
from hipify_py.translate.contract import Need, Report, Result, Unit
from hipify_py.translate.rules.warps.lockstep.repairs import is_repaired, repair

_MESSAGES: dict[Kind, str] = {
    "lock": "{loop} waits for a lock. On AMD it never ends if another lane of the same wavefront "
    "holds the lock. Let one thread of the block take it, or take it, work and release it within "
    "one round of a `while (!done)` loop, and translate again.",
    "turn": "{loop} waits for a write that it makes itself{other}. For AMD, clang may move that "
    "write behind the loop, which then never ends. Leave the loop only by its condition, as in "
    "`while (!done)`, and translate again.",
    "flag": "{loop} waits for a write{other} that another thread of the same wavefront may make. "
    "On AMD that thread can be held until the loop ends, so it may never end. Put a barrier "
    "between the write and the read, or keep the two threads in different groups of 64.",
    "barrier": "{name} is reached by a part of a wavefront, and the rest goes to another "
    "barrier{other}. On AMD the branches run one after the other, so the two never meet. Move the "
    "barrier out of the `if`.",
    "warp meeting": "{name} is reached by a part of the lanes in its mask, and the rest makes "
    "another call{other}. On AMD the branches run one after the other, so the two calls never "
    "meet. Move the call out of the `if`.",
    "arrival": "{name} may wait for another thread of the same wavefront to arrive{other}. On AMD "
    "that thread can be held until the wait ends, so the kernel may hang, above all on GPUs with "
    "64 lanes. Give each role whole groups of 64 threads, or let all 64 make the same calls.",
    "split arrival": "{name} may be reached by a part of a warp, while the rest arrives in another "
    "branch{other}. On AMD the warp then counts twice. Move the arrival out of the `if`.",
    "unseen callers": "{name} waits for other threads, in a function that only other files call, "
    "so their roles were not checked. On AMD it may hang if it waits for a thread that is in "
    "another branch of the same wavefront. Give each role whole groups of 64 threads.",
    "too large": "This function may hold a lock, a wait or a barrier in a branch, and is too large "
    "to follow. On AMD, lanes of one wavefront cannot wait for each other: check that none do.",
}
_REPAIRED = (
    "On AMD a thread that leaves this loop is held until the rest of its wavefront has left too, "
    "so the work that the others wait for now stays inside the loop. Nothing needs doing."
)


def results(unit: Unit, suspects: Suspects) -> Iterator[Result]:
    by_place: dict[int, list[Hazard]] = {}
    for hazard in hazards(unit, suspects):
        if not is_repaired(hazard) and not _is_left_to_header(unit, hazard):
            by_place.setdefault(_offset(unit.source, hazard.event.at), []).append(hazard)
    for offset, found in sorted(by_place.items()):
        if not unit.is_open(offset):
            continue
        repairs = [repair(hazard) for hazard in found]
        is_own = found[0].event.at.trail[-1].routine.source is unit.source
        edits = repairs[0] if is_own and all(each == repairs[0] for each in repairs) else []
        if edits and all(unit.is_open(edit.start) for edit in edits):
            yield from edits
            yield Need(offset, "lockstep.h", support=True)
            yield Report(offset, "note", "behaviour-differs", _REPAIRED)
        else:
            yield _report(unit.source, offset, min(found, key=lambda each: each.depends_on_callers))


def _is_left_to_header(unit: Unit, hazard: Hazard) -> bool:
    """The header's own translation repairs it."""
    home = hazard.event.at.trail[-1].routine.source
    return (
        home is not unit.source and unit.surroundings.is_translated(home) and bool(repair(hazard))
    )


def _offset(source: Source, moment: Moment) -> int:
    """The place itself, or else the last call of this file on the way there."""
    routine, node = next(step for step in reversed(moment.trail) if step.routine.source is source)
    return routine.span_of(node).start


def _report(source: Source, offset: int, hazard: Hazard) -> Report:
    event, other = hazard.event, hazard.other
    routine, node = event.at.trail[-1]
    line = routine.source.position(routine.span_of(node).start)[0]
    elsewhere = f" at {routine.source.path.rpartition('/')[2]}:{line}"
    elsewhere = "" if routine.source is source else elsewhere
    message = _MESSAGES[hazard.kind].format(
        loop=f"The loop{elsewhere}" if elsewhere else "This loop",
        name=event.name + elsewhere if not isinstance(event, Wait) else "",
        other=f" on line {source.position(_offset(source, other))[0]}" if other else "",
    )
    if hazard.depends_on_callers and hazard.kind == "lock":
        return Report(offset, "note", "behaviour-differs", f"{message} Its callers are checked.")
    return Report(offset, "warning", "behaviour-differs", message)
