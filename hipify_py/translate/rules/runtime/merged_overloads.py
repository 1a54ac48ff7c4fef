"""Clashes that arise because two CUDA names become one HIP name, or a value has none."""

import re
from collections import Counter
from collections.abc import Iterator

from hipify_py.mapping import Tables
from hipify_py.source.conditions import parse_condition
from hipify_py.source.directives import Branch
from hipify_py.source.outline import Function
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Report, Result, Unit
from hipify_py.translate.rewriting.edits import replace

_CASE = re.compile(r"case\s+(\w+)\s*:(?!:)")
_TYPE_KEYWORDS = frozenset({"char", "const", "double", "float", "int", "long", "short", "unsigned"})


def _translated(tables: Tables, name: str) -> str:
    row = tables.row(name)
    return (row and row.target.to) or name


def disable_impossible_cases(unit: Unit) -> Iterator[Result]:
    """A label for a value that ROCm lacks never matches, and a repeated one does not compile.
    Commenting out the label alone leaves every other path through the switch as it was."""
    source = unit.source
    for word in unit.find({"switch"}):
        subject = source.brackets.call_after(word.end)
        opening = subject and re.compile(r"\s*\{").match(source.code, subject.close + 1)
        end = opening and source.brackets.partner(opening.end() - 1)
        if opening and end:
            yield from _check_labels(unit, list(_own_labels(source, opening.end(), end)))


def _own_labels(source: Source, start: int, end: int) -> Iterator[re.Match[str]]:
    while match := re.compile(r"\{|\bcase\b").search(source.code, start, end):
        start = match.end()
        if match[0] == "{":
            start = max(start, source.brackets.partner(match.start()) or start)
        elif label := _CASE.match(source.code, match.start()):
            yield label


def _check_labels(unit: Unit, labels: list[re.Match[str]]) -> Iterator[Result]:
    source = unit.source
    first_for: dict[str, re.Match[str]] = {}
    for index, label in enumerate(labels):
        name, span = label[1], Span(*label.span())
        row = unit.tables.row(name)
        if not row or not unit.is_open(span.start) or "/" in span.of(source.text):
            continue
        first = first_for.setdefault(_translated(unit.tables, name), label)
        if row.target.unsupported:
            message = f"{name} has no counterpart in ROCm, so this label is commented out."
            yield Report(
                span.start, "warning", "case-removed", f"{message} Check the other labels."
            )
        elif first[1] != name:
            previous = labels[index - 1]
            shares_code = first is previous and not source.code[first.end() : span.start].strip()
            message = (
                f"{name} and {first[1]} are both {row.target.to} in HIP, so this label is "
                "commented out. Check that the first one's code suits both."
            )
            yield Report(span.start, "note" if shares_code else "warning", "case-removed", message)
        else:
            continue
        yield replace(span, f"/* {span.of(source.text)} */".replace("\r", ""))


def report_merged_overloads(unit: Unit) -> Iterator[Result]:
    sources = [*unit.headers, unit.source]
    types = set(filter(_is_type, unit.table_names)).union(
        *(_types_in(header, unit.tables) for header in unit.headers)
    )
    targets = Counter(_translated(unit.tables, name) for name in types)
    merged = {name for name in types if targets[_translated(unit.tables, name)] > 1}
    switches = {macro.name: macro for macro in unit.source.macros}
    if merged.isdisjoint(unit.table_names) and all(
        s.words.isdisjoint(switches) for s in unit.headers
    ):
        return
    seen: dict[tuple[str, ...], tuple[Source, Function, list[str]]] = {}
    for source in sources:
        for function in source.outline.functions if not merged.isdisjoint(source.words) else ():
            types_here = _parameter_types(source, function)
            if merged.isdisjoint(types_here):
                continue
            key = (function.name, *(_translated(unit.tables, token) for token in types_here))
            other_source, other, other_types = seen.setdefault(key, (source, function, types_here))
            pairs = [(a, b) for a, b in zip(other_types, types_here, strict=True) if a != b]
            differs = [pair for pair in pairs if not _are_aliases(*pair)]
            if not differs or _are_alternatives(source, function, other_source, other):
                continue
            clash = _overload_clash(unit, source, function, other_source, other, differs[0])
            if source is unit.source and unit.is_open(function.name_start):
                yield clash
            elif switch := switches.get(_switch_for(source, function)):
                message = f"{switch.name} switches on a clash in {source.path}. {clash.message}"
                yield Report(switch.directive.start, "error", clash.code, message)


@once_per_source
def _types_in(header: Source, tables: Tables) -> frozenset[str]:
    return frozenset(name for name in header.words if name in tables.names and _is_type(name))


def _branches_of(source: Source, function: Function) -> dict[int, Branch]:
    """The conditional branches around a function, by their chain."""
    return {
        chain.start: branch
        for chain in source.chains
        for branch in chain.branches
        if branch.body.holds(function.name_start)
    }


def _are_alternatives(source: Source, one: Function, other_source: Source, other: Function) -> bool:
    ours, theirs = _branches_of(source, one), _branches_of(other_source, other)
    return source is other_source and any(theirs.get(at, b) != b for at, b in ours.items())


def _switch_for(source: Source, function: Function) -> str:
    """The macro whose being defined selects the function, if one does."""
    tests = (parse_condition(source.code, b) for b in _branches_of(source, function).values())
    return next((test.text for test in tests if test and test.kind == "defined"), "")


def _is_type(name: str) -> bool:
    return name.endswith("_t") or bool(re.match(r"CU[a-z]", name))


def _are_aliases(first: str, second: str) -> bool:
    return first.removesuffix("_t") == second.removesuffix("_t")


def _parameter_types(source: Source, function: Function) -> list[str]:
    """The tokens of the template arguments and parameters, without names and defaults."""
    parameters = function.parameters
    tokens = re.findall(r"\w+|\S", source.code[function.name_start : parameters.start])
    for span in source.brackets.split(Span(parameters.start + 1, parameters.end - 1)):
        words = re.findall(r"\w+|\S", span.of(source.code).partition("=")[0])
        has_name = len([word for word in words if word != "const"]) > 1 and words[-1].isidentifier()
        tokens += [*(words[:-1] if has_name and words[-1] not in _TYPE_KEYWORDS else words), ","]
    return tokens


def _overload_clash(
    unit: Unit,
    source: Source,
    function: Function,
    other_source: Source,
    other: Function,
    types: tuple[str, str],
) -> Report:
    line = other_source.position(other.name_start)[0]
    place = f"line {line}" if other_source is source else f"{other_source.path}:{line}"
    conditional = function.name_start in source.conditional
    message = (
        f"{types[0]} and {types[1]} are both {_translated(unit.tables, types[0])} in HIP, so this "
        f"overload and the one at {place} define the same function"
        f"{' wherever both are compiled' * conditional}. Keep one of them, or rename one."
    )
    return Report(
        function.name_start, "warning" if conditional else "error", "overload-clash", message
    )
