"""What the names `cub`, `cuda`, `cutlass`, `cute` and `thrust` mean in one file."""

from functools import cached_property
from typing import NamedTuple

from hipify_py.semantics.includes import header_row
from hipify_py.semantics.index import Declaration, index_of
from hipify_py.source.patterns import regex
from hipify_py.source.span import Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.translate.contract import Unit

# Each namespace, with the libraries whose headers bring it.
ROOTS = {
    "cub": {"cub", "thrust"},
    "cuda": {"libcudacxx"},
    "cute": {"cutlass"},
    "cutlass": {"cutlass"},
    "thrust": {"cub", "thrust"},
}
_KEYWORDS = ("namespace", "struct", "class", "enum", "union", "using", "typedef", "typename")
_CAN_QUALIFY = ("namespace", "class", "enum", "alias", "template parameter")
_UNQUALIFIED_NAME = regex(r"(?<![\w:.])[A-Za-z_]\w*")


class Definition(NamedTuple):
    """A namespace or class of the project that has a library's name."""

    root: str
    offset: int
    names: frozenset[str]  # Every name that it may declare.
    is_global_namespace: bool


class _Facts(NamedTuple):
    aliases: list[tuple[str, str]]
    opened: list[tuple[str, Span]]
    definitions: list[Definition]


@once_per_source
def _facts(source: Source) -> _Facts:
    index = index_of(source)
    found = [each for each in index.namespaces if not source.directive_at(each.offset)]
    return _Facts(
        [(e.name, e.type.removeprefix("::")) for e in found if e.kind == "namespace alias"],
        [
            (each.type.removeprefix("::"), _reach(source, each))
            for each in found
            if each.kind == "using namespace"
        ],
        [
            _definition(source, each)
            for root in ROOTS
            for each in index.named(root, *_KEYWORDS)
            if each.kind in _CAN_QUALIFY and not source.directive_at(each.offset)
        ],
    )


def _definition(source: Source, found: Declaration) -> Definition:
    inside = Span(found.offset + len(found.name), found.body.end if found.body else 0)
    names = frozenset(_UNQUALIFIED_NAME.findall(source.statements, *inside))
    is_outermost = not found.qualifier and source.outline.at_file_scope(found.offset)
    return Definition(found.name, found.offset, names, found.kind == "namespace" and is_outermost)


def _reach(source: Source, directive: Declaration) -> Span:
    """A namespace can be opened again, so outside functions it lasts for the rest of the file."""
    end = directive.scope.end if directive.reach == "block" else len(source.code)
    return Span(directive.span.end, end)


def roots_of(unit: Unit) -> set[str]:
    """A library that the tree carries is its own code."""
    carried = unit.copy and unit.copy.of.library
    return {root for root, libraries in ROOTS.items() if carried not in libraries}


class Scopes:
    def __init__(self, unit: Unit) -> None:
        self._unit = unit
        self.roots = roots_of(unit)
        self.definitions: list[Definition] = []
        self.aliases: dict[str, str] = {}
        self.opened: list[tuple[str, Span]] = []
        self._hidden: set[str] = set()
        whole = Span(0, len(unit.source.code))
        for source in (*reversed(unit.headers), unit.source):
            if source.words.isdisjoint(self.roots) and source.words.isdisjoint(self.aliases):
                continue
            facts = _facts(source)
            self.definitions += facts.definitions
            for alias, path in facts.aliases:
                if (target := self._library_path(path)) and alias not in ROOTS:
                    self.aliases[alias] = target
                elif alias in ROOTS:
                    self._hidden.add(alias)
            for path, reach in facts.opened:
                in_header = source is not unit.source
                if (target := self._library_path(path)) and not (
                    in_header and reach.end < len(source.code)
                ):
                    self.opened.append((target, whole if in_header else reach))

    def _library_path(self, path: str) -> str | None:
        first, *rest = path.split("::")
        if first in self.aliases:
            return "::".join((self.aliases[first], *rest))
        return path if first in self.roots and not self.is_users([first, *rest]) else None

    @cached_property
    def _libraries(self) -> set[str]:
        unit = self._unit
        files = (unit.source, *unit.headers)
        rows = (header_row(unit, file, include) for file in files for include in file.includes)
        return {row.library for row in rows if row}

    def is_included(self, root: str) -> bool:
        return not self._libraries.isdisjoint(ROOTS[root])

    def extends_library(self, definition: Definition) -> bool:
        """`namespace cub { ... }` beside CUB's header adds to CUB. `cuda` is too common a name
        for that, unless it is `cuda::std` that is opened."""
        return (
            definition.is_global_namespace
            and self.is_included(definition.root)
            and definition.root != "cuda"
        )

    def is_added(self, path: list[str]) -> bool:
        """Whether the project itself may have put this name into the library's namespace."""
        return any(d.root == path[0] and path[-1] in d.names for d in self.definitions)

    def is_users(self, path: list[str]) -> bool:
        root, member = path[0], "".join(path[1:2])
        if (root, member) == ("cuda", "std"):
            return False
        own = [d for d in self.definitions if d.root == root and not self.extends_library(d)]
        if not own and root not in self._hidden:
            return False
        if not self.is_included(root) or any(member in definition.names for definition in own):
            return True
        return f"{root}::{member}" not in self._unit.tables.names

    def defined_here(self) -> list[Definition]:
        return [each for each in _facts(self._unit.source).definitions if each.root in self.roots]
