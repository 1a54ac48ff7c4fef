"""What a set of headers declares, read with libclang."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any, Literal

from clang.cindex import CursorKind, Index, TranslationUnit, TypeKind

from devtools.tablegen.c_types import CType

_SCOPES = (CursorKind.LINKAGE_SPEC, CursorKind.UNEXPOSED_DECL)
_RECORDS = (CursorKind.STRUCT_DECL, CursorKind.UNION_DECL, CursorKind.CLASS_DECL)
_POINTERS = (TypeKind.POINTER, TypeKind.INCOMPLETEARRAY, TypeKind.CONSTANTARRAY)
_DEFAULT = re.compile(rb"[\w\s*&:<>]*?(?:=([^,)]+)|__d(?:v|parm)\(([^)]*)\))")
_ANONYMOUS = (["struct"], ["union"], ["enum"], ["__device_builtin__"])
_ALIAS = re.compile(r"(?:__CUDA\w*_API_PT\w+\()?([A-Za-z_]\w*)\)?")


@dataclass(frozen=True)
class Parameter:
    name: str
    type: CType
    default: str | None = None


@dataclass(frozen=True)
class Signature:
    result: CType
    parameters: tuple[Parameter, ...]

    @property
    def arities(self) -> range:
        return range(sum(p.default is None for p in self.parameters), len(self.parameters) + 1)


@dataclass
class Declaration:
    name: str
    kind: Literal["function", "type", "constant"]
    header: str
    comment: str = ""
    signatures: list[Signature] = field(default_factory=list)
    type: CType | None = None  # a type's meaning, or an enumerator's enum
    is_tag: bool = False
    members: tuple[Parameter, ...] = ()
    value: int | None = None
    macro: str | None = None  # the body, if the name is a macro


Declarations = dict[str, Declaration]


def read_declarations(
    source: str, flags: Sequence[str], header_of: Callable[[str], str | None]
) -> Declarations:
    """Global names that `source` sees, from the files to which `header_of` gives a name."""
    options = (
        TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD
        | TranslationUnit.PARSE_SKIP_FUNCTION_BODIES
    )
    unit = Index.create().parse("all.cpp", list(flags), [("all.cpp", source)], options)
    for diagnostic in unit.diagnostics:
        if diagnostic.severity >= diagnostic.Fatal:
            raise OSError(f"{diagnostic.location.file}: {diagnostic.spelling}")
    reader = _Reader(cache(header_of))
    reader.visit(unit.cursor)
    return reader.finish()


class _Reader:
    def __init__(self, header_of: Callable[[str], str | None]) -> None:
        self._header_of = header_of
        self._found: Declarations = {}
        self._macros: Declarations = {}
        self._types: dict[str, CType] = {}
        self._bytes = cache(lambda path: Path(path).read_bytes())

    def visit(self, scope: Any) -> None:
        for cursor in scope.get_children():
            kind = _kind(cursor)
            if kind in (None, CursorKind.MACRO_INSTANTIATION, CursorKind.INCLUSION_DIRECTIVE):
                continue
            file = cursor.location.file
            header = self._header_of(file.name) if file else None
            if kind in _SCOPES or (kind == CursorKind.NAMESPACE and not cursor.spelling):
                self.visit(cursor)
            elif header:
                self._add(cursor, kind, header)

    def _add(self, cursor: Any, kind: Any, header: str) -> None:
        name = cursor.spelling
        if kind == CursorKind.MACRO_DEFINITION:
            body = self._text(cursor)[len(name) :]
            self._macros[name] = Declaration(name, "constant", header, macro=body.strip())
        elif kind in (CursorKind.FUNCTION_DECL, CursorKind.FUNCTION_TEMPLATE):
            self._add_function(cursor, header)
        elif kind in (CursorKind.TYPEDEF_DECL, CursorKind.TYPE_ALIAS_DECL):
            meaning = self._type(cursor.underlying_typedef_type)
            alias = CType("typedef", name, parts=(meaning,))
            self._found.setdefault(name, Declaration(name, "type", header, type=alias))
        elif kind == CursorKind.ENUM_DECL or kind in _RECORDS:
            self._add_tag(cursor, header)
        elif kind == CursorKind.CLASS_TEMPLATE:
            self._found[name] = Declaration(name, "type", header, type=CType("record", name))
        elif kind == CursorKind.VAR_DECL:
            self._found[name] = Declaration(name, "constant", header)

    def _add_function(self, cursor: Any, header: str) -> None:
        name = cursor.spelling
        entry = self._found.setdefault(name, Declaration(name, "function", header))
        parameters = tuple(
            Parameter(child.spelling, self._type(child.type), self._default(child))
            for child in cursor.get_children()
            if _kind(child) == CursorKind.PARM_DECL
        )
        types = [p.type for p in parameters]
        if all(types != [p.type for p in known.parameters] for known in entry.signatures):
            entry.signatures.append(Signature(self._type(cursor.result_type), parameters))
        entry.comment = entry.comment or _comment(cursor)

    def _default(self, parameter: Any) -> str | None:
        """Both runtimes spell some defaults `__dv(value)` or `__dparm(value)`."""
        start = parameter.extent.start
        match = start.file and _DEFAULT.match(self._bytes(start.file.name), start.offset)
        return (match[1] or match[2]).decode().strip() if match else None

    def _add_tag(self, cursor: Any, header: str) -> None:
        name, meaning = cursor.spelling, self._type(cursor.type)
        if cursor.kind == CursorKind.ENUM_DECL:
            for child in cursor.get_children():
                if _kind(child) == CursorKind.ENUM_CONSTANT_DECL:
                    entry = Declaration(child.spelling, "constant", header, _comment(child))
                    entry.type, entry.value = meaning, child.enum_value
                    self._found[entry.name] = entry
        if name.isidentifier() and (cursor.is_definition() or name not in self._found):
            entry = self._found[name] = Declaration(name, "type", header, type=meaning)
            entry.is_tag = self._text(cursor).partition("{")[0].split()[-1:] not in _ANONYMOUS
            entry.members = tuple(self._members(cursor))

    def _members(self, record: Any) -> Iterator[Parameter]:
        for child in record.get_children():
            if _kind(child) == CursorKind.FIELD_DECL:
                yield Parameter(child.spelling, self._type(child.type))
            elif _kind(child) in _RECORDS and self._text(child).endswith("}"):
                yield from self._members(child)

    def _text(self, cursor: Any) -> str:
        start, end = cursor.extent.start, cursor.extent.end
        if start.file is None:
            return ""
        return str(self._bytes(start.file.name)[start.offset : end.offset].decode("latin-1"))

    def _type(self, given: Any) -> CType:
        spelling = given.spelling
        if spelling not in self._types:
            self._types[spelling] = self._convert(given, given.is_const_qualified())
        return self._types[spelling]

    def _convert(self, given: Any, const: bool) -> CType:
        kind = _kind(given)
        if kind == TypeKind.ELABORATED:
            return self._convert(given.get_named_type(), const)
        if kind == TypeKind.TYPEDEF:
            typedef = given.get_declaration()
            meaning = self._type(typedef.underlying_typedef_type)
            return CType("typedef", typedef.spelling, const, (meaning,))
        if kind == TypeKind.POINTER:
            return CType("pointer", "", const, (self._type(given.get_pointee()),))
        if kind in _POINTERS:
            return CType("pointer", "", False, (self._type(given.element_type),))
        if kind in (TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE):
            return CType("reference", "", False, (self._type(given.get_pointee()),))
        if kind == TypeKind.FUNCTIONPROTO:
            parts = [
                self._type(t).unqualified() for t in (given.get_result(), *given.argument_types())
            ]
            return CType("function", parts=tuple(parts))
        if kind in (TypeKind.RECORD, TypeKind.ENUM):
            name = given.get_declaration().displayname
            name = "(unnamed)" if "(" in name or not name else name
            return CType("enum" if kind == TypeKind.ENUM else "record", name, const)
        canonical = given.get_canonical()
        if "type-parameter" in canonical.spelling:
            return CType("generic", "T", const)
        if _kind(canonical) != kind:
            return self._convert(canonical, const)
        name = canonical.spelling.removeprefix("const ").removeprefix("volatile ")
        return CType("builtin", name, const, size=max(canonical.get_size(), 0))

    def finish(self) -> Declarations:
        """Let a macro that only stands for another name be what that name is."""
        found = dict(self._found)
        for name, macro in self._macros.items():
            target = self._aliased(macro)
            if target is None:
                found.setdefault(name, macro)
            else:
                found[name] = Declaration(
                    **vars(target) | {"name": name, "macro": macro.macro, "header": macro.header}
                )
        return found

    def _aliased(self, macro: Declaration) -> Declaration | None:
        match = _ALIAS.fullmatch(macro.macro or "")
        if not match:
            return None
        if match[1] in self._macros and match[1] != macro.name:
            return self._aliased(self._macros[match[1]]) or self._found.get(match[1])
        return self._found.get(match[1])


def _kind(node: Any) -> Any:
    try:
        return node.kind
    except ValueError:  # The Python binding does not know every kind that libclang has.
        return None


def _comment(cursor: Any) -> str:
    try:
        return str(cursor.raw_comment or "")
    except UnicodeDecodeError:
        return ""
