"""Projects that already reach AMD by themselves, through switches and a porting header."""

from hipify_py.semantics.context import Context
from hipify_py.source.conditions import possible_branches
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

    def skips(self, source: Source, offset: int, depth: int = _MAX_MACRO_DEPTH) -> bool:
        if offset in source.platform_branches.nvidia_only:
            return True
        for chain in source.chains if depth and offset in source.conditional else ():
            if chain.start < offset < chain.end:
                taken = possible_branches(source.code, chain, lambda n: self._value(n, depth - 1))
                if not any(b.directive.start <= offset < b.body.end for b in taken):
                    return True
        return False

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
            self.skips(file, macro.directive.start, depth)
            for file in files
            for macro in file.macros
            if macro.name == name
        )
