"""Projects that already reach AMD by themselves, through switches and a porting header."""

from collections.abc import Iterator

from hipify_py.semantics.context import Context
from hipify_py.source.conditions import possible_branches
from hipify_py.source.directives import Chain
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source

_MAX_MACRO_DEPTH = 4


def has_own_port(context: Context) -> bool:
    """Such a file's tests of versions and warp sizes were written with AMD in mind."""
    return any(
        file.platform_branches.is_porting_header for file in (context.source, *context.headers)
    )


class AmdBuild:
    """Follows feature macros, such as a `HAS_MMA` that only an NVIDIA branch defines."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._has_own_port = has_own_port(context)
        self._values: dict[tuple[str, int], int | None] = {}

    def skipped(self, source: Source) -> Iterator[Span]:
        """The parts of a file that the AMD build leaves out."""
        yield from (Span(*bounds) for bounds in self._nvidia_only(source))
        for chain in source.chains:
            yield from self._untaken(source, chain, _MAX_MACRO_DEPTH)

    def _nvidia_only(self, source: Source) -> Regions:
        if self._has_own_port:
            return source.platform_branches.cuda_sides
        return self._context.nvidia_only(source)

    def _untaken(self, source: Source, chain: Chain, depth: int) -> Iterator[Span]:
        taken = possible_branches(source.code, chain, lambda name: self._value(name, depth - 1))
        return (Span(b.directive.start, b.body.end) for b in chain.branches if b not in taken)

    def _skips(self, source: Source, offset: int, depth: int) -> bool:
        chains = source.chains if depth and offset in source.conditional else ()
        around = (chain for chain in chains if chain.start < offset < chain.end)
        return offset in self._nvidia_only(source) or any(
            span.holds(offset) for chain in around for span in self._untaken(source, chain, depth)
        )

    def _value(self, name: str, depth: int) -> int | None:
        if (name, depth) not in self._values:
            self._values[name, depth] = 0 if self._is_undefined(name, depth) else None
        return self._values[name, depth]

    def _is_undefined(self, name: str, depth: int) -> bool:
        context = self._context
        if not context.macros_named(name):
            return self._has_own_port and name in context.tables.conditions
        files = (file for file in (context.source, *context.headers) if name in file.words)
        return all(
            self._skips(file, macro.directive.start, depth)
            for file in files
            for macro in file.macros
            if macro.name == name
        )
