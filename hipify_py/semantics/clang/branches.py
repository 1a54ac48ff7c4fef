"""Choosing a platform's branches without being told the project's defines."""

from collections.abc import Iterable, Iterator, Sequence

from hipify_py.semantics.clang.facts import ARCHITECTURE, Platform
from hipify_py.source.directives import Branch, Chain
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source

_TAIL = r"(?:_(?:ENABLED?|BUILD|BACKEND|PLATFORM|SUPPORT))?_*"
_LEAD = r"(?!__|\w*(?:NO|DISABLE|WITHOUT)_)(?:\w*_)?"
_SWITCH = {
    "cuda": regex(rf"{_LEAD}(?:CUDA|NVCC|NVIDIA){_TAIL}"),
    "hip": regex(rf"{_LEAD}(?:HIP|HIPCC|ROCM|AMD){_TAIL}"),
}
_BUILT_IN = {
    "cuda": ("__CUDACC__", "__NVCC__"),
    "hip": ("__HIPCC__", "__HIP__", "__HIP_PLATFORM_AMD__", "__HIP_PLATFORM_HCC__"),
}
_API_NAME = {
    "cuda": regex(r"\b(?:cu(?:da|blas|dnn|fft|rand|sparse|solver)[A-Z]|CU[a-z]{4}|__nv_)"),
    "hip": regex(r"\b(?:(?:hip|roc)(?:blas|fft|rand|sparse|solver)?[A-Z_]|miopen[A-Z]|__hip_)"),
}
_NAME = regex(r"[A-Za-z_]\w*")
_NO_BUILD_SWITCH = regex(
    rf"_|defined$|WIN(?:32|64)$|(?:{_SWITCH['cuda'].pattern}|{_SWITCH['hip'].pattern})$"
)
_TYPE_DEFINITION = regex(r"typedef[^;]*?(\w++)\s*;|using\s+(\w+)\s*=|define\s+(\w+) +[a-z_]")


def platform_defines(sources: Iterable[Source], platform: Platform) -> tuple[str, ...]:
    """The compiler's own macros, and the switches that a build for the platform would set."""
    tested = {name for source in sources for name in _platform_switches(source, platform)}
    return (*_BUILT_IN[platform], *sorted(tested))


@once_per_source
def _platform_switches(source: Source, platform: Platform) -> list[str]:
    tested = {
        name
        for chain in source.chains
        for branch in chain.branches
        for name in _NAME.findall(source.code, *branch.directive.rest)
    }
    return list(filter(_SWITCH[platform].fullmatch, tested))


def build_switches(sources: Sequence[Source], asked: Sequence[Span]) -> tuple[str, ...]:
    """The macros that a build may define, and so change a type or compile other code that is
    asked about. The first source is the one with the questions."""
    main = sources[0]
    names = {
        name
        for source in sources
        for tested, defined in _switched_definitions(source)
        if not defined.isdisjoint(main.words)
        for name in tested
    }
    for chain in main.chains:
        if any(chain.start < span.end and span.start < chain.end for span in asked):
            names |= _tested_in(main, chain)
    return tuple(sorted(n for n in names if not any(n in s.macros_by_name for s in sources)))


@once_per_source
def _switched_definitions(source: Source) -> list[tuple[set[str], set[str]]]:
    """For each chain that a build decides, its switches and the names of types that it defines."""
    found = []
    for chain in source.chains:
        if tested := _tested_in(source, chain):
            definitions = _TYPE_DEFINITION.findall(source.code, chain.start, chain.end)
            found.append((tested, {name for names in definitions for name in names}))
    return found


def _tested_in(source: Source, chain: Chain) -> set[str]:
    tests = (_NAME.findall(source.code, *branch.directive.rest) for branch in chain.branches)
    names = {name for test in tests for name in test}
    return {n for n in names if n == ARCHITECTURE or not _NO_BUILD_SWITCH.match(n)}


def decided_branches(source: Source, platform: Platform) -> Iterator[tuple[Branch, bool]]:
    """Where one branch uses only CUDA's names and another only HIP's, the choice is plain
    whatever the switch is called. Yields each branch of such a chain, and whether it is taken."""
    for chain in source.chains:
        if len(chain.branches) > 1 and (taken := _branch_for(source, chain, platform)):
            yield from ((branch, branch is taken) for branch in chain.branches)


def _branch_for(source: Source, chain: Chain, platform: Platform) -> Branch | None:
    by_platform: dict[str, Branch] = {}
    for branch in chain.branches:
        used = [name for name, api in _API_NAME.items() if api.search(source.code, *branch.body)]
        if len(used) == 1:
            by_platform.setdefault(used[0], branch)
    return by_platform[platform] if len(by_platform) == 2 else None
