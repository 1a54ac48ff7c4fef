"""What is known about one file: its headers, its macros and what it declares."""

import re
from collections.abc import Collection, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from hipify_py.mapping import Tables
from hipify_py.options import Options
from hipify_py.semantics.carried import carried_copy
from hipify_py.semantics.declared import OwnName, declarations, given_to_macros
from hipify_py.source.directives import Include, Macro
from hipify_py.source.platforms import is_set_by
from hipify_py.source.scan import Word
from hipify_py.source.span import Regions
from hipify_py.source.text import Source

if TYPE_CHECKING:
    from hipify_py.semantics.clang import Facts

KERNELS_SUFFIX = "_kernels.cu"


class Surroundings(Protocol):
    """The files around the one being translated. The core reads them only through this."""

    def header(self, includer: Source, include: Include) -> Source | None:
        """The project's own file that an include names."""

    def output_name(self, source: Source) -> str:
        """The file name, without folders, that a file of the project gets."""

    def is_translated(self, header: Source) -> bool:
        """False for a header that the output includes as it is."""

    def mentions(self, text: str) -> bool:
        """Whether any source that is translated along with this one holds the text."""

    def folders_with(self, header: str) -> Sequence[str]:
        """The include folders in which this header is translated along with the file."""

    def support_include(self, includer: Source, header: str) -> str:
        """How the output of `includer` spells the path to a support header."""


class Context:
    """One file, with the tables and the project around it."""

    def __init__(
        self, source: Source, tables: Tables, options: Options, surroundings: Surroundings
    ) -> None:
        self.source = source
        self.copy = carried_copy(tables.base, surroundings.folders_with)
        self.is_in_copy = bool(self.copy and self.copy.holds(source.path))
        self.tables = tables.base.with_copy(self.copy.of, self.is_in_copy) if self.copy else tables
        self.options = options
        self.surroundings = surroundings
        branches = source.platform_branches
        chosen = (branches.cuda_sides, branches.conditions) if self.has_switch_set else ()
        self.protected = Regions(source.markers.switched_off, branches.kept, *chosen)
        self._closed = self.protected
        self.argument_counts: dict[str, int | None] = {}  # Of macros, as they are worked out.
        self._macros: dict[str, list[Macro]] = {}

    @cached_property
    def has_switch_set(self) -> bool:
        """Whether the headers set the file's switches for AMD, or hold a port that needs them."""
        switches = self.source.platform_branches.switches
        return bool(switches) and (
            any(header.platform_branches.is_porting_header for header in self.headers)
            or all(any(is_set_by(header, name) for header in self.headers) for name in switches)
        )

    def nvidia_only(self, source: Source) -> Regions:
        """What the AMD build leaves out of the file, or of one of its headers."""
        branches = source.platform_branches
        context = self if source is self.source or not branches.switches else self.of_header(source)
        return branches.cuda_sides if context.has_switch_set else branches.nvidia_only

    def is_open(self, offset: int) -> bool:
        """False where a marker or a platform branch protects the text, or an earlier phase has
        replaced it."""
        return offset not in self._closed

    def find(self, names: Collection[str]) -> list[Word]:
        """The uses of these identifiers that are still open to translation."""
        if self.source.words.isdisjoint(names):
            return []
        return [word for word in self.source.find(names) if word.start not in self._closed]

    @cached_property
    def headers(self) -> list[Source]:
        """The project's own headers that this file includes, directly or not. Those of a carried
        library are left out, like an installed one's: there are hundreds, read for each file."""
        copy, headers = self.copy, self.all_headers
        return [header for header in headers if not copy.holds(header.path)] if copy else headers

    @cached_property
    def all_headers(self) -> list[Source]:
        """With a carried library's, for questions that take only a look at each."""
        seen = {self.source.path: self.source}
        pending = [self.source]
        while pending:
            includer = pending.pop()
            for include in includer.includes:
                header = self.project_header(includer, include)
                if header and header.path not in seen:
                    seen[header.path] = header
                    pending.append(header)
        return list(seen.values())[1:]

    def of_header(self, header: Source) -> "Context":
        """A header as its own translation sees it."""
        return Context(header, self.tables, self.options, self.surroundings)

    def project_header(self, includer: Source, include: Include) -> Source | None:
        """As for a compiler, `<cuda.h>` is CUDA's even if the project has a file of that name,
        and `"cuda.h"` is the project's only if that file is in the includer's folder."""
        header = self.surroundings.header(includer, include)
        if header and self.tables.header(include.header):
            beside = header.path.removesuffix(include.header) == re.sub(
                r"[^/]*$", "", includer.path
            )
            return header if include.quoted and beside and header.path != includer.path else None
        return header

    @cached_property
    def table_names(self) -> frozenset[str]:
        """The file's words that have a row."""
        return frozenset(filter(self.tables.names.__contains__, self.source.words))

    @cached_property
    def facts(self) -> "Facts | None":
        """libclang's walk of a kernels file. It sees through the file's macros, as no scan can."""
        if not self.source.path.endswith(KERNELS_SUFFIX):
            return None
        if not (names := given_to_macros(self.source, self.table_names)):
            return None
        from hipify_py.semantics import clang

        return clang.parse(self.source, names=names, functions=False)

    @cached_property
    def declarations(self) -> list[OwnName]:
        """Where the file itself declares names that have a row."""
        confirmed = self.facts.declared if self.facts else ()
        return declarations(self.source, self.table_names, confirmed)

    def macros_named(self, name: str) -> list[Macro]:
        """Every definition of a macro, in this file and in its headers."""
        if name not in self._macros:
            files = (file for file in (self.source, *self.all_headers) if name in file.words)
            self._macros[name] = [m for file in files for m in file.macros_by_name.get(name, ())]
        return self._macros[name]
