"""Agreeing on a version with the project's headers.

A file follows its headers. A header follows only its own, so its output is the same whoever
includes it, and where that leaves two files at odds, the one that brings them together says so.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from hipify_py.mapping import Tables
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.token_lists import texts
from hipify_py.source.tokens import tokenize
from hipify_py.translate.contract import Report, Unit
from hipify_py.translate.rules.language.guards.chain import Choice, GuardChain
from hipify_py.translate.rules.language.guards.choosing import (
    FileGuards,
    Key,
    Limit,
    limits_for,
    lowest,
)


@once_per_source
def _versions_tested(source: Source, tables: Tables) -> frozenset[str]:
    versions = {
        n for n in source.words.intersection(tables.conditions) if tables.conditions[n].newest
    }
    branches = (
        branch for chain in (source.chains if versions else ()) for branch in chain.branches
    )
    return frozenset(
        word
        for b in branches
        for word in texts(tokenize(source, b.directive.rest))
        if word in versions
    )


@once_per_source
def _guards_of(header: Source, unit: Unit) -> FileGuards:
    return FileGuards(unit)


class HeaderGuards:
    """Reads only the headers that test a version which another of the files tests too."""

    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        tested = {
            file: _versions_tested(file, unit.tables) for file in (unit.source, *unit.headers)
        }
        counts = Counter(name for names in tested.values() for name in names)
        shared = {name for name, count in counts.items() if count > 1}
        self._units = {
            header: unit.header_so_far(header)
            for header in sorted(unit.headers, key=lambda header: header.path)
            if not shared.isdisjoint(tested[header])
        }
        self._guards = {header: _guards_of(header, each) for header, each in self._units.items()}

    def limits_with(self, own: FileGuards) -> dict[Key, Limit]:
        return lowest(
            item for file in (own, *self._guards.values()) for item in file.limits.items()
        )

    def disagreements(self, own: FileGuards, choices: Sequence[Choice]) -> Iterator[Report]:
        source, limits = self._unit.source, self.limits_with(own)
        if not limits or not self._guards:
            return
        for guard, name, limit in _beyond(own, choices, limits):
            if limit.source is not source:
                yield _report(guard.chain.start, source, guard, name, limit)
        for header, guards in self._guards.items():
            seen = {header.path, *(each.path for each in self._units[header].headers)}
            known = {source: own, **self._guards}  # Headers may include each other.
            files = (each for file, each in known.items() if file.path in seen)
            chosen = guards.agreed(lowest(item for file in files for item in file.limits.items()))
            for guard, name, limit in _beyond(guards, chosen, limits):
                offset = (
                    limit.offset if limit.source is source else self._meeting(header, limit.source)
                )
                if offset is not None:
                    yield _report(offset, header, guard, name, limit)
                    break

    def _meeting(self, one: Source, other: Source) -> int | None:
        """The include that brings in `one`, unless a single header has both and reports them."""
        unit, offset = self._unit, None
        for include in reversed(unit.source.includes):
            if header := unit.project_header(unit.source, include):
                reached = {each.path for each in (header, *unit.of_header(header).headers)}
                if {one.path, other.path} <= reached:
                    return None
                offset = include.span.start if one.path in reached else offset
        return offset


def _beyond(
    file: FileGuards, choices: Sequence[Choice], limits: Mapping[Key, Limit]
) -> Iterator[tuple[GuardChain, str, Limit]]:
    """The chains that take another branch than they would at a limit."""
    for guard, choice in zip(file.guards, choices, strict=True):
        for name, limit in limits_for(guard, limits):
            is_newer = choice.get(name, limit.value + 1) > limit.value
            if is_newer and guard.selected({**choice, name: limit.value}) != guard.selected(choice):
                yield guard, name, limit
                break


def _report(offset: int, source: Source, guard: GuardChain, name: str, limit: Limit) -> Report:
    older = f"{limit.source.path}:{limit.source.position(limit.offset)[0]}"
    newer = f"{source.path}:{source.position(guard.chain.start)[0]}"
    message = (
        f"On AMD, {older} falls back to the branch for {name} {limit.value}, while {newer} takes a "
        "newer one. If one depends on the other, give both the same test for __HIP_PLATFORM_AMD__."
    )
    return Report(offset, "warning", "guard-choice", message)
