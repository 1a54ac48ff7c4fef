"""The types of the expressions and names that a question asks about."""

import re
from typing import Any

from clang.cindex import CursorKind as Kind
from clang.cindex import TypeKind

from hipify_py.semantics.clang.facts import ValueType
from hipify_py.semantics.clang.parsing import Parse, is_invalid, kind_of
from hipify_py.source.span import Span

_ALIASES = (Kind.TYPEDEF_DECL.value, Kind.TYPE_ALIAS_DECL.value)
_REFERENCES = (TypeKind.LVALUEREFERENCE.value, TypeKind.RVALUEREFERENCE.value)
_ARRAYS = (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY, TypeKind.VARIABLEARRAY)
_ARRAY_KINDS = {kind.value for kind in (*_ARRAYS, TypeKind.DEPENDENTSIZEDARRAY)}
_QUALIFIERS = re.compile(r"^(?:(?:const|volatile) )+")
_NO_TYPE = re.compile(r"^(?:<|auto$|decltype|typename |$)|type-parameter-")


def value_types(parse: Parse) -> dict[Span, ValueType]:
    question = parse.question
    cursors = {span: parse.expression(span) for span in question.types}
    for span in question.named:
        cursor = parse.cursor_at(span.start)
        if parse.locate(cursor.location) == (0, span.start) and not is_invalid(cursor):
            cursors[span] = cursor
    found = {span: value_type(each.type) for span, each in cursors.items() if each is not None}
    return {
        span: type_
        for span, type_ in found.items()
        if type_ and not parse.stubs.stands_in_for(type_.name)
    }


def value_type(type_: Any) -> ValueType | None:
    """None if it depends on a template's parameter, or on a typedef that could not be read: clang
    takes such a one for `int`."""
    depth, aliases = 0, []
    while True:
        kind, declaration = kind_of(type_), type_.get_declaration()
        if kind_of(declaration) in _ALIASES:
            if is_invalid(declaration):
                return None
            aliases.append(declaration.spelling)
            type_ = declaration.underlying_typedef_type
        elif kind == TypeKind.POINTER.value or kind in _REFERENCES:
            depth, type_ = depth + (kind not in _REFERENCES), type_.get_pointee()
        elif kind in _ARRAY_KINDS:
            depth, type_ = depth + 1, type_.get_array_element_type()
        elif type_ != (canonical := type_.get_canonical()):
            type_ = canonical
        else:
            name = _QUALIFIERS.sub("", type_.spelling)
            if _NO_TYPE.search(name):
                return None
            return ValueType("unsigned" if name == "unsigned int" else name, depth, tuple(aliases))


def is_guessed(type_: Any) -> bool:
    """Whether it rests on a typedef that could not be read."""
    while True:
        kind, declaration = kind_of(type_), type_.get_declaration()
        if kind_of(declaration) in _ALIASES:
            if is_invalid(declaration):
                return True
            type_ = declaration.underlying_typedef_type
        elif kind == TypeKind.POINTER.value or kind in _REFERENCES:
            type_ = type_.get_pointee()
        elif kind in _ARRAY_KINDS:
            type_ = type_.get_array_element_type()
        else:
            return False
