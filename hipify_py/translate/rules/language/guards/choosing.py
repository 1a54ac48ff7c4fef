"""Which version of CUDA each of a file's chains should see on AMD."""

from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from hipify_py.source.span import Span
from hipify_py.source.text import Source
from hipify_py.translate.contract import Excuse, Report, Unit
from hipify_py.translate.rules.language.guards.chain import Choice, GuardChain, cuda_macros_in

# Device code is parsed in the host pass too, where a missing name is still an error.
_FAIL_IN_HOST_PASS = frozenset({"unsupported-api", "unsupported-header", "call-not-rewritten"})


Key = tuple[str, int | None]  # A macro and a threshold; None is for all its thresholds.


class Limit(NamedTuple):
    """The newest version that a chain can see, since newer ones select code with errors."""

    value: int
    source: Source
    offset: int


class FileGuards:
    """Chains that test the same threshold may depend on each other, and all depend on those
    among the declarations. So these see one version, as they would on a real GPU."""

    def __init__(self, unit: Unit) -> None:
        self.guards = [
            GuardChain(unit, chain)
            for chain in unit.source.chains
            if unit.is_open(chain.start) and any(cuda_macros_in(unit, b) for b in chain.branches)
        ]
        self._errors = errors = Errors(unit)
        self.limits: dict[Key, Limit] = {}
        if unit.is_in_copy:  # Its files all see the same versions, and none falls back.
            self._own: list[Choice] = [{} for _ in self.guards]
            return
        self._own = _choose_each(self.guards, Errors(unit))
        self.limits = lowest(
            (key, Limit(choice[key[0]], unit.source, guard.chain.start))
            for guard, choice in zip(self.guards, self._own, strict=True)
            if any(errors.within(branch.body) for branch in guard.selected({}))
            for key in (
                guard.thresholds if guard.holds_device_work else [(n, None) for n in choice]
            )
            if key[0] in choice
        )

    def agreed(self, limits: Mapping[Key, Limit]) -> list[Choice]:
        """A choice for each chain: within the limits, if it has a branch to fall back to."""
        choices = []
        for guard, own in zip(self.guards, self._own, strict=True):
            choice = dict(own)
            for name, limit in limits_for(guard, limits):
                choice[name] = min(limit.value, choice.get(name, limit.value))
            can = choice == own or _can_fall_back(guard, choice, self._errors)
            choices.append(choice if can else own)
        return choices


def lowest(limits: Iterable[tuple[Key, Limit]]) -> dict[Key, Limit]:
    found: dict[Key, Limit] = {}
    for key, limit in limits:
        if key not in found or limit.value < found[key].value:
            found[key] = limit
    return found


def limits_for(guard: GuardChain, limits: Mapping[Key, Limit]) -> list[tuple[str, Limit]]:
    keys = {*guard.thresholds, *((name, None) for name in guard.macros)}
    return [(key[0], limit) for key, limit in limits.items() if key in keys]


class Errors:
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
        has_alternative = has_alternative or guard.skips_a_part(choice)
        legacy = guard.selected(guard.everywhere(1))
        host = guard.selected({**choice, **guard.everywhere(0, device_only=True)})
        for branch in guard.chain.branches:
            if branch not in selected and (has_alternative or branch in legacy):
                errors = self.within(branch.body)
                fatal = _FAIL_IN_HOST_PASS if branch in host else frozenset()
                self.excused.update(error for error in errors if error.code not in fatal)
                excuses.append(Excuse(branch.body, spared=fatal))
        return excuses


def _choose_each(guards: list[GuardChain], errors: Errors) -> list[Choice]:
    """Inner chains first, since one that has a fallback clears the branch around it."""
    chosen = []
    for guard in reversed(guards):
        choice = next((c for c in guard.choices() if _is_sound(guard, c, errors)), None)
        # With no sound choice, take one that has code: its errors then stop the build.
        working = (c for c in guard.choices() if any(map(guard.does_work, guard.selected(c))))
        chosen.append(choice if choice is not None else next(working, {}))
        errors.excuse(guard, chosen[-1])
    return chosen[::-1]


def _is_sound(guard: GuardChain, choice: Choice, errors: Errors) -> bool:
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
    if guard.has_fixed_architecture:
        return True
    legacy = guard.selected(guard.everywhere(1))
    return not (guard.device_only and guard.holds_device_work) or set(skipped) <= set(legacy)


def _can_fall_back(guard: GuardChain, choice: Choice, errors: Errors) -> bool:
    selected = guard.selected(choice)
    if any(map(guard.does_work, selected)):
        return not any(errors.within(branch.body) for branch in selected)
    hides_errors = guard.holds_device_work and errors.within(
        Span(guard.chain.start, guard.chain.end)
    )
    return not (guard.is_a_whole_body or hides_errors or any(map(guard.refuses, selected)))
