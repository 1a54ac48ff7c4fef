"""Writing a translation into a folder that may hold an earlier one, and hand edits of it."""

import os
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from hipify_py.findings import Finding, in_reading_order
from hipify_py.project.discovery import is_source
from hipify_py.project.edits import Carried, Choices, carry
from hipify_py.project.files import (
    LINK_MARK,
    back_up,
    backup_names,
    contents_of,
    from_here,
    holds,
    shown,
    write_file,
    writing,
)
from hipify_py.project.locks import locked
from hipify_py.project.output import FolderOutput, Put, change_as_diff
from hipify_py.project.plan import Plan
from hipify_py.project.record import DamagedError, Entry, Records, State, digest
from hipify_py.project.stale import Sweep
from hipify_py.project.tree import Runner, TreeRun

_LARGEST_TEXT = 1 << 20  # Of the files that are only copied, those up to this size can be merged.
_WIDE_MARKS = (b"\xff\xfe", b"\xfe\xff")


def translate_into(
    plan: Plan, run: Runner, choices: Choices | None = None, is_dry: bool = False
) -> TreeRun:
    """A dry run writes nothing, and shows what would change in the folder."""
    output = _RecordedOutput(plan, choices or Choices(), is_dry)
    with ExitStack() as stack:
        if len(plan.outputs) == 1 and not plan.folders:
            # Runs on one file each go side by side, and take turns only to write.
            output.before_first_write = lambda: output.open(stack)
            return run(plan, output)
        output.open(stack)
        sweep = Sweep(plan, output, output.records, choices or Choices(), is_dry)
        output.trees = sweep.remove_outputs()
        done = run(plan, output)
        sweep.remove_moved()
        sweep.remove_support_headers(done.support_headers)
    done.findings = in_reading_order([*done.findings, *sweep.findings])
    done.shown_text += sweep.shown_text
    done.removed = sweep.removed
    return done


def has_record(plan: Plan) -> bool:
    return any(os.path.lexists(record.folder) for record in _records_for(plan).all)


def _records_for(plan: Plan) -> Records:
    return Records(plan.destination, plan.targets)


class _RecordedOutput(FolderOutput):
    def __init__(self, plan: Plan, choices: Choices, is_dry: bool) -> None:
        super().__init__(plan)
        self._plan = plan
        self._is_support_header = plan.surroundings().is_support_header
        self._choices = choices
        self._is_dry = is_dry
        self.records = _records_for(plan)
        self.trees: dict[Path, int] = {}  # The number of this tree in each record.
        self.before_first_write: Callable[[], None] | None = None

    def open(self, stack: ExitStack) -> None:
        self.before_first_write = None
        top = self.records.top.root
        if not self._is_dry:
            with writing(from_here(top)):
                top.mkdir(parents=True, exist_ok=True)
            stack.enter_context(locked(top))
        for record in self.records.all:
            record.check_format()

    def put(self, origin: Path | None, target: Path, data: bytes) -> Put:
        self.check(target, data)
        if self.is_input(target):
            return Put()
        return self._update(origin, Path(os.path.abspath(target)), data, None)

    def link(self, origin: Path, target: Path, text: str) -> Put:
        self.check(target)
        if os.path.isdir(target) and not target.is_symlink():
            return Put()
        return self._update(origin, target, LINK_MARK + os.fsencode(text), text)

    def _update(self, origin: Path | None, target: Path, new: bytes, link: str | None) -> Put:
        if self.before_first_write:
            self.before_first_write()
        record, current = self.records.of(target), contents_of(target)
        if link is None and current and current.startswith(LINK_MARK) and holds(target, new):
            current = new
        try:
            known, why = record.read(target), "there is no record of what was written here"
        except DamagedError:
            known, why = None, "the record of what was written here is damaged"
        last = known and known.state_for(current)
        entry = self._entry(origin, target, new, known, is_text=link is None)
        if current is None or current == new or (last and last.digest == digest(current)):
            result = Carried(new, [], True)
        elif last and (merged := self._merged(last, current, new, origin, entry)):
            result = merged
        elif link is not None and not target.is_symlink():
            return Put()  # A build may have made what the link was waiting for.
        else:
            known, result = None, Carried(new, [self._set_aside(target, why)], True)
        state = last if last and not result.has_change else entry.state
        entry = entry._replace(state=state._replace(pending=result.pending))
        if self._is_dry:
            return Put(change_as_diff(current, result.data, from_here(target)), result.findings)

        # In this order, the record tells the truth wherever the run is stopped.
        if current is None:
            record.write(entry)
        elif known and last and result.data != current:
            record.write(entry._replace(state=last, becoming=(digest(result.data), entry.state)))
        if result.data != current:
            self._write(origin, target, result.data, link)
        if current is not None and entry != known:
            record.write(entry)
        return Put("", result.findings)

    def _entry(
        self, origin: Path | None, target: Path, new: bytes, known: Entry | None, is_text: bool
    ) -> Entry:
        is_small_text = len(new) <= _LARGEST_TEXT and (b"\0" not in new or new[:2] in _WIDE_MARKS)
        state = known.state._replace(pending=()) if known else None
        if not state or state.digest != digest(new) or (state.text and state.data is None):
            state = State.of(new, is_text and (is_small_text or is_source(target.name)))
        tree = self.trees.get(self.records.of(target).root, known.tree if known else None)
        if origin is None or self._is_support_header(shown(origin)):
            return Entry(target, state, is_support=True)
        return Entry(target, state, tree=tree)

    def _merged(
        self, last: State, current: bytes, new: bytes, origin: Path | None, entry: Entry
    ) -> Carried | None:
        """None if the base is lost."""
        base = last.data
        if base is None and last.digest == entry.state.digest:
            return Carried(current, [], True)
        if base is None and last.is_but_for_line_ends(current):
            return Carried(new, [], True)
        if base is None and last.text:
            return None
        name = shown(origin) if origin else "hipify-py's own copy"
        base = base if entry.state.text else None
        return carry(base, current, new, from_here(entry.target), name, self._choices, last.pending)

    def _set_aside(self, target: Path, why: str) -> Finding:
        where = "It would first be copied aside."
        if not self._is_dry:
            with writing(from_here(target), "copied aside"):
                copy = self._copy_aside(target)
            where = f"What it held is now in {from_here(copy)}. Carry over any edits from there."
        message = f"This file differs from the new output, and {why}. {where}"
        path = from_here(target)
        return Finding(code="output-replaced", severity="warning", path=path, message=message)

    def _copy_aside(self, target: Path) -> Path:
        reserved = self._plan.targets
        if not target.is_symlink():
            return back_up(target, reserved)
        names = (name for name in backup_names(target) if name not in reserved)
        return target.rename(next(name for name in names if not os.path.lexists(name)))

    def _write(self, origin: Path | None, target: Path, data: bytes, link: str | None) -> None:
        with writing(target):
            if target.is_symlink() or link is not None:
                target.unlink(missing_ok=True)
        if origin and link is not None:
            super().link(origin, target, link)
        else:
            write_file(target, data, like=origin)
