"""Conditions on CUDA's macros keep selecting the code that the author meant.

Where a version decides, AMD stands in for the newest one whose code translates in full. That is
known only once the other rules have reported, so this one runs after them.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator

from hipify_py.semantics.own_port import has_own_port
from hipify_py.source.conditions import Node
from hipify_py.source.directives import Branch
from hipify_py.source.span import Span
from hipify_py.translate.contract import Excuse, Report, Result, Unit
from hipify_py.translate.rewriting.edits import Edit, replace
from hipify_py.translate.rules.language.guards.chain import Choice, GuardChain

# Device code is parsed in the host pass too, where a missing name is still an error.
_FAIL_IN_HOST_PASS = frozenset({"unsupported-api", "unsupported-header", "call-not-rewritten"})


def translate_guards(unit: Unit) -> Iterator[Result]:
    if unit.source.words.isdisjoint(unit.tables.conditions) or has_own_port(unit):
        return
    open_chains = (chain for chain in unit.source.chains if unit.is_open(chain.start))
    guards = [
        GuardChain(unit, chain)
        for chain in open_chains
        if any(_cuda_macros_in(unit, branch) for branch in chain.branches)
    ]
    errors = _Errors(unit)
    choices = _agree(guards, _choose_each(guards, _Errors(unit)), errors)
    for guard, choice in zip(guards, choices, strict=True):
        yield from errors.excuse(guard, choice)
        yield from _rewrite(unit, guard, choice)
        yield from _explain(guard, choice)


class _Errors:
    """The errors so far, less those in code that AMD will not compile."""

    def __init__(self, unit: Unit) -> None:
        self._all = sorted(report for report in unit.reports() if report.severity == "error")
        self.excused: set[Report] = set()

    def within(self, span: Span) -> list[Report]:
        first, last = (bisect_left(self._all, at, key=lambda r: r.offset) for at in span)
        return [report for report in self._all[first:last] if report not in self.excused]

    def excuse(self, guard: GuardChain, choice: Choice) -> list[Excuse]:
        if not self.within(Span(guard.chain.start, guard.chain.end)):
            return []
        excuses = []
        selected = guard.selected(choice)
        has_alternative = any(map(guard.does_work, selected)) or not guard.holds_device_work
        legacy = guard.selected(guard.everywhere(1))
        host = guard.selected({**choice, **guard.everywhere(0, device_only=True)})
        for branch in guard.chain.branches:
            if branch not in selected and (has_alternative or branch in legacy):
                errors = self.within(branch.body)
                fatal = _FAIL_IN_HOST_PASS if branch in host else frozenset()
                self.excused.update(error for error in errors if error.code not in fatal)
                excuses.append(Excuse(branch.body, spared=fatal))
        return excuses


def _choose_each(guards: list[GuardChain], errors: _Errors) -> list[Choice]:
    """Inner chains first, since one that has a fallback clears the branch around it."""
    chosen = []
    for guard in reversed(guards):
        choice = next((c for c in guard.choices() if _is_sound(guard, c, errors)), None)
        # With no sound choice, take one that has code: its errors then stop the build.
        working = (c for c in guard.choices() if any(map(guard.does_work, guard.selected(c))))
        chosen.append(choice if choice is not None else next(working, {}))
        errors.excuse(guard, chosen[-1])
    return chosen[::-1]


def _is_sound(guard: GuardChain, choice: Choice, errors: _Errors) -> bool:
    selected = guard.selected(choice)
    if any(errors.within(branch.body) for branch in selected):
        return False
    if any(map(guard.does_work, selected)):
        return True
    # Nothing runs. That is right only if, at the newest version, all that is skipped is a
    # workaround for old ones.
    skipped = [branch for branch in guard.chain.branches if guard.does_work(branch)]
    if choice and not guard.device_only and skipped and all(map(guard.only_includes, skipped)):
        return True  # A header that only newer toolkits have; its uses are judged on their own.
    if choice or (skipped and (guard.is_a_whole_body or any(map(guard.refuses, selected)))):
        return False
    legacy = guard.selected(guard.everywhere(1))
    return not (guard.device_only and guard.holds_device_work) or set(skipped) <= set(legacy)


def _agree(guards: list[GuardChain], choices: list[Choice], errors: _Errors) -> list[Choice]:
    """Chains that test the same threshold may depend on each other, and all depend on those
    among the declarations. So these see one version, as they would on a real GPU."""
    limits: dict[tuple[str, int | None], int] = {}  # By macro and threshold; None is for all.
    for guard, choice in zip(guards, choices, strict=True):
        if any(errors.within(branch.body) for branch in guard.selected({})):
            keys: Iterable[tuple[str, int | None]]
            keys = guard.thresholds if guard.holds_device_work else [(n, None) for n in choice]
            for key in (key for key in keys if key[0] in choice):
                limits[key] = min(choice[key[0]], limits.get(key, choice[key[0]]))
    agreed = []
    for guard, own in zip(guards, choices, strict=True):
        choice = dict(own)
        for key in limits.keys() & {*guard.thresholds, *((name, None) for name in guard.macros)}:
            choice[key[0]] = min(limits[key], choice.get(key[0], limits[key]))
        agreed.append(choice if choice == own or _can_fall_back(guard, choice, errors) else own)
    return agreed


def _can_fall_back(guard: GuardChain, choice: Choice, errors: _Errors) -> bool:
    selected = guard.selected(choice)
    if any(map(guard.does_work, selected)):
        return not any(errors.within(branch.body) for branch in selected)
    hides_errors = guard.holds_device_work and errors.within(
        Span(guard.chain.start, guard.chain.end)
    )
    return not (guard.is_a_whole_body or hides_errors or any(map(guard.refuses, selected)))


def _explain(guard: GuardChain, choice: Choice) -> Iterator[Report]:
    """Say which version AMD stands in for, unless that is simply the newest GPU."""
    versions = {
        name: c.newest for name, c in guard.macros.items() if c.newest and not c.device_only
    }
    if versions or guard.selected(choice) != guard.selected({}):
        values = " and ".join(
            f"{name} is {value}" for name, value in {**versions, **choice}.items()
        )
        message = (
            f"AMD takes the branch that CUDA takes where {values}, the newest that suits. "
            "Nothing needs doing, unless another file must make the same choice."
        )
        yield Report(guard.chain.start, "note", "guard-choice", message)


def _rewrite(unit: Unit, guard: GuardChain, choice: Choice) -> Iterator[Result]:
    for branch, test in guard.tests.items():
        if test is None and (words := _cuda_macros_in(unit, branch)):
            message = (
                f"This condition cannot be read, and {words[0]} is undefined on AMD. Add a test "
                "for __HIP_PLATFORM_AMD__ by hand."
            )
            yield Report(branch.directive.start, "error", "not-rewritten", message)
        for atom, parent in guard.atoms(test):
            wanted = guard.holds(atom, choice)
            # A test that differs from the newest version's is marked too, so that the choice is
            # plain to a reader and final for a second run.
            if {guard.holds(atom, guard.everywhere(0)), guard.holds(atom, {})} != {wanted}:
                amd = max((c.amd for c in guard.conditions_in(atom)), key=len)
                if amd not in branch.directive.rest.of(unit.source.code):  # As after a first run.
                    yield _with_amd(branch, atom, parent, amd, wanted)


def _cuda_macros_in(unit: Unit, branch: Branch) -> list[str]:
    words = re.findall(r"\w+", branch.directive.rest.of(unit.source.code))
    return [word for word in words if word in unit.tables.conditions]


def _with_amd(branch: Branch, atom: Node, parent: str, amd: str, wanted: bool) -> Edit:
    directive = branch.directive
    if atom.kind == "defined" and wanted and atom.text == "__CUDA_ARCH__":
        amd = amd.rpartition("&& ")[2]  # Any device pass will do, on either platform.
    operand = f"({amd})" if " " in amd else amd
    addition = f" || {operand}" if wanted else f" && !{operand}"
    if directive.keyword.endswith("def"):
        test = f"defined({atom.text}){addition}"
        keyword = "elif" if directive.keyword.startswith("el") else "if"
        span = Span(directive.rest.start - len(directive.keyword), atom.span.end)
        return replace(span, f"{keyword} !({test})" if parent == "!" else f"{keyword} {test}")
    if atom.kind == "?":
        return replace(atom.span, "((", atom.span, f"){addition})")
    if parent in ("", "()", "||" if wanted else "&&"):
        return replace(atom.span, atom.span, addition)
    return replace(atom.span, "(", atom.span, f"{addition})")
