"""Overloads that clash because two CUDA types become one HIP type."""

import re
from collections import Counter
from collections.abc import Iterator

from hipify_py.mapping import Tables
from hipify_py.semantics.cuda_names import translated_name
from hipify_py.source.conditions import parse_condition
from hipify_py.source.directives import Branch
from hipify_py.source.outline import Function
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Report, Result, Unit

_TYPE_KEYWORDS = frozenset({"char", "const", "double", "float", "int", "long", "short", "unsigned"})


def report_merged_overloads(unit: Unit) -> Iterator[Result]:
    sources = [*unit.headers, unit.source]
    types = set(filter(_is_type, unit.table_names)).union(
        *(_types_in(header, unit.tables) for header in unit.headers)
    )
    targets = Counter(translated_name(unit.tables, name) for name in types)
    merged = {name for name in types if targets[translated_name(unit.tables, name)] > 1}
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
            key = (function.name, *(translated_name(unit.tables, token) for token in types_here))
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
        f"{types[0]} and {types[1]} are both {translated_name(unit.tables, types[0])} in HIP, so "
        f"this overload and the one at {place} define the same function"
        f"{' wherever both are compiled' * conditional}. Keep one of them, or rename one."
    )
    return Report(
        function.name_start, "warning" if conditional else "error", "overload-clash", message
    )
