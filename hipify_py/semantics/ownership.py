"""Telling CUDA's names from the user's names that are spelled the same."""

import re
from typing import NamedTuple

from hipify_py.mapping import Tables
from hipify_py.semantics.context import Context
from hipify_py.semantics.declared import OwnName, declarations
from hipify_py.semantics.index import index_of
from hipify_py.source.scan import Word
from hipify_py.source.span import Regions, Span
from hipify_py.source.text import Source, once_per_source
from hipify_py.source.tokens import token_after, token_before

_BEFORE_GLOBAL_SCOPE = frozenset({"case", "const", "else", "return", "typedef", "using", "inline"})
_HEART_OF_THE_RUNTIME = frozenset({"cudaError_t", "cudaMalloc", "cudaSuccess"})
_BEFORE_TRAILING_RETURN = frozenset({")", "]", "const", "mutable", "noexcept"})


@once_per_source
def _header_declarations(header: Source, tables: Tables) -> list[OwnName]:
    return declarations(header, frozenset(filter(tables.names.__contains__, header.words)))


def _stands_in_for_cuda(context: Context, header: Source, declared: list[OwnName]) -> bool:
    """A header that defines the runtime's own names cannot be compiled together with CUDA. In a
    file that uses the real one, it serves another build: for the CPU, or for another vendor."""
    return any(
        found.name in _HEART_OF_THE_RUNTIME
        and found.reach == "file"
        and not found.conditional
        and found.offset not in header.platform_branches.amd_only
        for found in declared
    ) and any(
        include.header in ("cuda_runtime.h", "cuda_runtime_api.h")
        and not context.project_header(file, include)
        for file in (context.source, *context.headers)
        for include in file.includes
    )


class _Standing(NamedTuple):
    """How far the project's declarations of one name reach, outside their own braces."""

    is_global: bool
    is_opened: bool  # By a using-declaration or a using-directive.
    owners: set[str]


class Ownership:
    def __init__(self, context: Context) -> None:
        self._source = context.source
        self._tables = tables = context.tables
        self._here: dict[str, list[OwnName]] = {}
        self._elsewhere: dict[str, list[OwnName]] = {}
        self._standings: dict[str, _Standing] = {}
        scopes: dict[str, list[Span]] = {}
        for found in context.declarations:
            if found.reach != "file":
                scopes.setdefault(found.name, []).append(found.scope)
            if found.reach != "block":
                self._here.setdefault(found.name, []).append(found)
        self._scopes = {name: Regions(spans) for name, spans in scopes.items()}
        self._offsets = {found.offset for found in context.declarations}
        for header in context.headers:
            declared = _header_declarations(header, tables)
            for found in () if _stands_in_for_cuda(context, header, declared) else declared:
                if found.reach != "block":
                    self._elsewhere.setdefault(found.name, []).append(found)

    def is_users(self, word: Word) -> bool:
        source = self._source
        macro = source.macro_at(word.start)
        if macro and word.name in (macro.parameters or ()):
            return True
        here, elsewhere = self._here.get(word.name, []), self._elsewhere.get(word.name, [])
        last = source.code[max(word.start - 100, 0) : word.start].rstrip()[-1:]
        if not (here or elsewhere or word.name in self._scopes) and last not in ".>:":
            return False
        before = token_before(source, word.start)
        if before.name in (".", "->"):
            return bool(here or elsewhere) or not self._is_trailing_return(before, word)
        if before.name == "::":
            qualifier = token_before(source, before.start).name
            if re.fullmatch(r"\w+|>", qualifier) and qualifier not in _BEFORE_GLOBAL_SCOPE:
                return not self._is_cudas_scope(qualifier, before)
            return self._standing(word.name).is_global
        if before.name in ("struct", "enum") and not (here or elsewhere):
            return word.start in self._offsets  # A variable does not hide a tag.
        if word.start in self._scopes.get(word.name, ()):
            return True
        standing = self._standing(word.name)
        if standing.is_global or standing.is_opened:
            return True
        # A name in a class or namespace is also in reach of members defined outside its braces.
        function = source.outline.function_at(word.start) if standing.owners else None
        return bool(function and function.name.rpartition("::")[0] in standing.owners)

    def _is_trailing_return(self, arrow: Word, word: Word) -> bool:
        return (
            arrow.name == "->"
            and token_before(self._source, arrow.start).name in _BEFORE_TRAILING_RETURN
            and token_after(self._source, word.end).name not in ("(", ".", "->", "[")
        )

    def _is_cudas_scope(self, qualifier: str, colons: Word) -> bool:
        """True for CUDA's enumerations, also under an alias, and for `Type ::name`."""
        if row := self._tables.row(qualifier):
            return not row.namespace
        code = self._source.code
        if code[colons.start - 1].isspace() and not code[colons.end].isspace():
            return True
        aliases = index_of(self._source).aliases(qualifier)
        rows = (self._tables.row(alias.type) for alias in aliases)
        return any(row and not row.namespace for row in rows)

    def _overrides(self, declaration: OwnName) -> bool:
        """A stand-in under `#if` is renamed with its uses, unless HIP has nothing to offer."""
        row = self._tables.row(declaration.name)
        return not declaration.conditional or bool(row and row.target.unsupported)

    def _standing(self, name: str) -> _Standing:
        if name not in self._standings:
            found = (*self._here.get(name, ()), *self._elsewhere.get(name, ()))
            spaces = {each.owner for each in found if each.reach == "namespace"}
            self._standings[name] = _Standing(
                any(each.reach == "file" and self._overrides(each) for each in found),
                bool(spaces) and self._is_opened(name, spaces),
                {each.owner for each in found if each.reach != "file" and each.owner},
            )
        return self._standings[name]

    def _is_opened(self, name: str, namespaces: set[str]) -> bool:
        index = index_of(self._source)
        return any(
            each.kind == "using" and each.qualifier for each in index.named(name, "using")
        ) or any(
            each.kind == "using namespace" and each.type.removeprefix("::") in namespaces
            for each in index.namespaces
        )
