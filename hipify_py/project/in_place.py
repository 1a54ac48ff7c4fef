"""Rewriting files where they stand, so that a run that is stopped can be finished by the next."""

import os
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path

from hipify_py.errors import HipifyError
from hipify_py.findings import Finding, in_reading_order
from hipify_py.project import git
from hipify_py.project.edits import Choices, carry
from hipify_py.project.files import (
    JOURNAL,
    WriteError,
    back_up,
    failure,
    holds,
    is_backup,
    shown,
    write_file,
    writing,
)
from hipify_py.project.journal import Journal, Step, read_journal
from hipify_py.project.locks import locked
from hipify_py.project.output import Output, Put
from hipify_py.project.plan import Plan, common_folder
from hipify_py.project.tree import FileResult, Runner, TreeRun


def translate_in_place(
    paths: Sequence[Path], make_plan: Callable[[Sequence[Path]], Plan], run: Runner
) -> TreeRun:
    # A shell's `*` also gives the copies of an earlier run.
    paths = [path for path in paths if not is_backup(path.name)] or paths
    root = common_folder(paths)
    with ExitStack() as stack:
        # Runs on one file each go side by side, and take turns only to write.
        is_locked = len(paths) > 1 or paths[0].is_dir() or _unfinished(root) is not None
        if is_locked:
            stack.enter_context(locked(root))
        earlier = TreeRun([], [], [])
        if journal := _unfinished(root):
            if not os.path.samefile(journal.root, root):
                stack.enter_context(locked(journal.root))
            earlier, paths = _resume(journal, paths, make_plan)
            if not paths:
                return earlier
        plan = make_plan(paths)
        queue = _Queue(plan)
        done = run(plan, queue)
        if not is_locked:
            stack.enter_context(locked(root))
        _commit(plan, queue, done)
    findings = in_reading_order([*earlier.findings, *done.findings])
    return TreeRun([*earlier.files, *done.files], findings, done.support_headers)


class _Rewriter:
    def __init__(self, root: Path, named: Sequence[str]) -> None:
        self._root = root.resolve()
        self._named = set(named)
        self._safe_in_git = git.unmodified_files(self._root)

    def check(self, origin: Path) -> None:
        if not origin.resolve().is_relative_to(self._root) and shown(origin) not in self._named:
            raise WriteError(
                f"{shown(origin)}: is a link to outside the tree, so it was left as it is"
            )

    def write(self, origin: Path, target: Path, data: bytes) -> None:
        """Doing this again, from any point within it, gives the same files."""
        real, renamed = origin.resolve(), origin != target
        if not renamed and holds(target, data):
            return
        with writing(target):
            if origin.exists() and real not in self._safe_in_git:
                back_up(origin if renamed else real)
            if renamed and target.exists() and not holds(target, data):
                back_up(target)
            write_file(target if renamed else real, data, like=origin if origin.exists() else None)
            if renamed:
                origin.unlink()


class _Queue(Output):
    """Writes the support headers, which change nothing that is there, and keeps the rest."""

    changes_inputs = True

    def __init__(self, plan: Plan) -> None:
        self.rewriter = _Rewriter(plan.root, list(plan.named))
        self.steps: list[Step] = []
        self.lacks_headers = False

    def put(self, origin: Path | None, target: Path, data: bytes) -> Put:
        if origin is None:
            try:
                self.rewriter.write(target, target, data)
            except HipifyError:
                self.lacks_headers = True
                raise
        elif (old := origin.read_bytes()) != data or origin != target:
            self.rewriter.check(origin)
            self.steps.append(Step(origin, target, old, data))
        return Put()


def _commit(plan: Plan, queue: _Queue, done: TreeRun) -> None:
    if queue.lacks_headers:  # Once the sources are HIP, no later run would write them.
        _mark_unwritten(done, queue.steps)
    elif queue.steps:
        # A link is dealt with while the file that it names is still there.
        steps = sorted(queue.steps, key=lambda step: not step.origin.is_symlink())
        journal = Journal(plan.root, steps, set(), done.findings)
        journal.covered.update(
            map(journal.name_of, (*plan.outputs.values(), *done.support_headers))
        )
        journal.save()
        _carry_out(journal, queue.rewriter, done)


def _carry_out(journal: Journal, rewriter: _Rewriter, done: TreeRun) -> bool:
    """Whether all went as the journal says: no write failed, and no file had been edited."""
    failed, is_as_planned = [], True
    for step in journal.steps:
        origin, target, old, new = step
        try:
            if not os.path.lexists(origin):
                continue
            rewriter.check(origin)
            if origin.exists() and not holds(origin, old) and not holds(origin, new):
                with writing(origin):
                    edited = origin.read_bytes()
                new, found, *_ = carry(
                    old, edited, new, shown(target), shown(origin), Choices("mark")
                )
                done.findings = [*done.findings, *found]
                is_as_planned = False
            rewriter.write(origin, target, new)
        except HipifyError as error:
            problem = failure(origin, error)
            advice = f"Run again to finish, or delete {shown(journal.path)} to give up on it."
            done.findings = [
                *done.findings,
                replace(problem, message=f"{problem.message} {advice}"),
            ]
            failed.append(step)
    _mark_unwritten(done, failed)
    if not failed:
        journal.path.unlink(missing_ok=True)
    return is_as_planned and not failed


def _mark_unwritten(done: TreeRun, steps: Sequence[Step]) -> None:
    paths = {shown(step.origin) for step in steps}
    for file in done.files:
        file.output = None if file.path in paths else file.output


def _unfinished(root: Path) -> Journal | None:
    """That of a run over this folder, which may have started from one above it."""
    absolute = Path(os.path.abspath(root))
    for level, folder in enumerate((absolute, *absolute.parents)):
        if os.path.exists(folder / JOURNAL):
            journal = read_journal(Path(shown(root / ("../" * level))))
            inside = (journal.root / name for name in journal.covered)
            if not level or any(Path(os.path.abspath(p)).is_relative_to(absolute) for p in inside):
                return journal
    return None


def _resume(
    journal: Journal, paths: Sequence[Path], make_plan: Callable[[Sequence[Path]], Plan]
) -> tuple[TreeRun, Sequence[Path]]:
    """What was finished, and the paths if anything is left to do for them."""
    steps = journal.steps
    if not any(holds(step.target, step.new) for step in steps):
        # It had not begun, or has been undone. This run may well have other settings.
        journal.path.unlink(missing_ok=True)
        return TreeRun([], [], []), paths
    message = "An earlier run in place was stopped here. This one took up its work."
    note = Finding(code="run-resumed", severity="note", path=shown(journal.root), message=message)
    files = [FileResult(shown(s.origin), s.target, True, s.old != s.new) for s in steps]
    done = TreeRun(files, [*journal.findings, note], [])
    is_as_planned = _carry_out(journal, _Rewriter(journal.root, list(map(shown, paths))), done)
    done.findings = in_reading_order(done.findings)
    if os.path.exists(journal.path):
        return done, []
    new_names = {journal.name_of(step.origin): step.target for step in steps}
    paths = [new_names.get(journal.name_of(path), path) for path in paths]
    is_done = is_as_planned and all(
        is_backup(path) or (path == shown(output) and journal.name_of(path) in journal.covered)
        for path, output in make_plan(paths).outputs.items()
    )
    return done, [] if is_done else paths
