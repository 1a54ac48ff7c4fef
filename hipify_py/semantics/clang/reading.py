"""Reading the answer to a question out of libclang's tree."""

import re
from collections.abc import Iterator
from typing import Any

from clang.cindex import CursorKind as Kind
from clang.cindex import TypeKind, conf

from hipify_py.semantics.clang.cursors import functions_in, has_attribute, qualified_name
from hipify_py.semantics.clang.facts import (
    Facts,
    Function,
    Parameter,
    Question,
    SharedMemory,
    Type,
    ValueType,
)
from hipify_py.semantics.clang.parsing import (
    Cursor,
    Parse,
    evaluate,
    is_invalid,
    kind_of,
    parse_with_stubs,
)
from hipify_py.semantics.clang.shared_memory import shared_memory

_BODY = re.compile(r"[^;{}]*\{")
_ALIASES = (Kind.TYPEDEF_DECL.value, Kind.TYPE_ALIAS_DECL.value)
_POINTERS = {
    t.value for t in (TypeKind.POINTER, TypeKind.LVALUEREFERENCE, TypeKind.RVALUEREFERENCE)
}
_ARRAYS = {kind.value for kind in (TypeKind.CONSTANTARRAY, TypeKind.INCOMPLETEARRAY)}
_LAST_DECLARATION_KIND = Kind.CXX_ACCESS_SPEC_DECL.value


def answer(question: Question) -> Facts:
    parse, stubs = parse_with_stubs(question)
    facts = _measurements(parse)
    if stubs and (facts.values or facts.types or facts.shared):
        facts = _agreed(facts, _measurements(Parse(question, stubs, variant=1)))
    cursors = _functions(parse) if question.functions else ()
    functions = tuple(_function(parse, cursor) for cursor in cursors)
    return facts._replace(functions=functions, declared=dict(_declared(parse)))


def _functions(parse: Parse) -> Iterator[Cursor]:
    question = parse.question
    wanted = {i for i, file in enumerate(question.files) if file.path in question.header_functions}
    for top in parse.unit.cursor.get_children():
        if parse.locate(top.location)[0] in (0, *wanted):
            for cursor in functions_in(top):
                if parse.locate(cursor.location)[0] in (0, *wanted):
                    yield cursor


def _function(parse: Parse, cursor: Cursor) -> Function:
    index, offset = parse.locate(cursor.location)
    file = parse.question.files[index or 0]
    children = list(cursor.get_children())
    declared = [child for child in children if kind_of(child) == Kind.PARM_DECL.value]
    # Only the function's own type has arrays decayed and top-level qualifiers dropped.
    whole = cursor.type.get_canonical()
    count = max(conf.lib.clang_getNumArgTypes(whole), 0)
    parameters = tuple(
        Parameter(
            each.spelling,
            None if is_invalid(each) else _type(each.type, conf.lib.clang_getArgType(whole, i)),
            parse.locate(each.location)[1],
        )
        for i, each in enumerate(declared[len(declared) - count :])
    )
    result = _type(cursor.result_type)
    end = parse.locate(cursor.extent.end)[1]
    return Function(
        qualified_name(cursor),
        file.path,
        offset,
        # A skipped body is not part of the declaration, but follows it.
        cursor.is_definition() or bool(_BODY.match(file.text, end)),
        has_attribute(cursor, Kind.CUDAGLOBAL_ATTR),
        None if is_invalid(cursor) and result and "int" in result.canonical else result,
        parameters,
    )


def _is_guessed(type_: Any) -> bool:
    """A typedef whose own type could not be read stands for `int`."""
    while True:
        declaration = type_.get_declaration()
        if kind_of(declaration) in _ALIASES:
            if is_invalid(declaration):
                return True
            type_ = declaration.underlying_typedef_type
        elif kind_of(type_) in _POINTERS:
            type_ = type_.get_pointee()
        elif kind_of(type_) in _ARRAYS:
            type_ = type_.get_array_element_type()
        else:
            return False


def _type(written: Any, meant: Any = None) -> Type | None:
    if _is_guessed(written):
        return None
    canonical = (written if meant is None else meant).get_canonical().spelling
    return (
        Type(written.spelling, canonical) if canonical and "<dependent" not in canonical else None
    )


def _value_type(type_: Any) -> ValueType | None:
    if not _type(type_):
        return None
    depth, aliases = 0, []
    while True:
        declaration = type_.get_declaration()
        if kind_of(declaration) in _ALIASES:
            aliases.append(declaration.spelling)
            type_ = declaration.underlying_typedef_type
        elif kind_of(type_) in _POINTERS:
            depth += kind_of(type_) == TypeKind.POINTER.value
            type_ = type_.get_pointee()
        elif kind_of(type_) in _ARRAYS:
            depth, type_ = depth + 1, type_.get_array_element_type()
        elif type_ != type_.get_canonical():
            type_ = type_.get_canonical()
        else:
            name = re.sub(r"^(?:(?:const|volatile) )+", "", type_.spelling)
            name = "unsigned" if name == "unsigned int" else name
            return None if "type-parameter" in name else ValueType(name, depth, tuple(aliases))


def _declared(parse: Parse) -> Iterator[tuple[int, str]]:
    names, text = parse.question.names, parse.question.files[0].text
    for word in re.finditer(r"[\w$]+", text) if names else ():
        if word[0] in names:
            cursor = parse.cursor_at(word.start())
            declares = kind_of(cursor) <= _LAST_DECLARATION_KIND and cursor.spelling == word[0]
            # Once its type is misread, a use can look like an invalid declaration.
            valid = declares and not is_invalid(cursor)
            if valid and parse.locate(cursor.location) == (0, word.start()):
                yield word.start(), word[0]


def _measurements(parse: Parse) -> Facts:
    question = parse.question
    values = {
        span: value
        for span in question.values
        if (cursor := parse.expression(span)) is not None
        and _type(cursor.type)
        and (value := evaluate(cursor)) is not None
    }
    types = {
        span: found
        for span in question.types
        if (cursor := parse.expression(span)) is not None and (found := _value_type(cursor.type))
    }
    for span in question.named:
        cursor = parse.cursor_at(span.start)
        if (
            parse.locate(cursor.location) == (0, span.start)
            and not is_invalid(cursor)
            and (found := _value_type(cursor.type))
        ):
            types[span] = found
    shared = tuple(shared_memory(parse, _functions(parse))) if question.shared else ()
    return Facts((), {}, values, types, shared)


def _agreed(first: Facts, second: Facts) -> Facts:
    """What holds whatever the sizes and types behind the unknown names are."""
    return first._replace(
        values={span: v for span, v in first.values.items() if second.values.get(span) == v},
        types={span: t for span, t in first.types.items() if second.types.get(span) == t},
        shared=tuple(_agreed_sizes(kernel, second.shared) for kernel in first.shared),
    )


def _agreed_sizes(kernel: SharedMemory, others: tuple[SharedMemory, ...]) -> SharedMemory:
    same = {v for other in others if other[:3] == kernel[:3] for v in other.variables}
    variables = (v if v in same else v._replace(size=None) for v in kernel.variables)
    return kernel._replace(variables=tuple(variables))
