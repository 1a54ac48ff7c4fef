"""Reading the answer to a question out of libclang's tree."""

import re
from collections.abc import Iterator
from typing import Any

from clang.cindex import CursorKind as Kind
from clang.cindex import conf

from hipify_py.semantics.clang.cursors import functions_in, has_attribute, qualified_name
from hipify_py.semantics.clang.diagnostics import complaints
from hipify_py.semantics.clang.facts import (
    Facts,
    Function,
    Parameter,
    Question,
    SharedMemory,
    Type,
)
from hipify_py.semantics.clang.float_conversions import casts_seen, implicit_conversions
from hipify_py.semantics.clang.parsing import (
    Cursor,
    Parse,
    evaluate,
    is_invalid,
    kind_of,
    parse_with_stubs,
)
from hipify_py.semantics.clang.shared_memory import shared_memory
from hipify_py.semantics.clang.value_types import is_guessed, value_types
from hipify_py.semantics.clang.vector_uses import vector_facts

_BODY = re.compile(r"[^;{}]*\{")
_LAST_DECLARATION_KIND = Kind.CXX_ACCESS_SPEC_DECL.value


def answer(question: Question) -> Facts:
    if question.complaints:
        return Facts(complaints=complaints(question))
    if question.vectors:
        return Facts(vectors=vector_facts(question, question.vectors))
    if question.is_about_types:
        return _about_types(question)
    parse = parse_with_stubs(question)
    facts = _measurements(parse)._replace(declared=dict(_declared(parse)))
    if question.functions:
        facts = facts._replace(functions=tuple(_function(parse, c) for c in _functions(parse)))
    if parse.stubs and (facts.values or facts.shared):
        facts = _agreed(facts, _measurements(Parse(question, parse.stubs, variant=True)))
    return facts


def _about_types(question: Question) -> Facts:
    """With a build's switches off, and then on. A type on which the two disagree is not known."""
    first = _types_and_conversions(question, variant=False)
    if not question.switches:
        return first
    second = _types_and_conversions(question, variant=True)
    types = {**first.types, **second.types}
    return Facts(
        types={span: t for span, t in types.items() if first.types.get(span, t)[:2] == t[:2]},
        casts=first.casts | second.casts,
        conversions=first.conversions | second.conversions,
    )


def _types_and_conversions(question: Question, variant: bool) -> Facts:
    if question.casts is not None:
        parse = parse_with_stubs(question, lambda each: bool(each.stubs), variant)
        casts, conversions = casts_seen(parse), implicit_conversions(parse)
        return Facts(casts=frozenset(casts), conversions=frozenset(conversions))
    asked = len({*question.types, *question.named})
    parse = parse_with_stubs(question, lambda each: len(value_types(each)) == asked, variant)
    return Facts(types=value_types(parse))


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


def _type(written: Any, meant: Any = None) -> Type | None:
    if is_guessed(written):
        return None
    canonical = (written if meant is None else meant).get_canonical().spelling
    return (
        Type(written.spelling, canonical) if canonical and "<dependent" not in canonical else None
    )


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
    shared = tuple(shared_memory(parse, _functions(parse))) if question.shared else ()
    return Facts(values=values, shared=shared)


def _agreed(first: Facts, second: Facts) -> Facts:
    """What holds whatever the sizes and types behind the unknown names are."""
    return first._replace(
        values={span: v for span, v in first.values.items() if second.values.get(span) == v},
        shared=tuple(_agreed_sizes(kernel, second.shared) for kernel in first.shared),
    )


def _agreed_sizes(kernel: SharedMemory, others: tuple[SharedMemory, ...]) -> SharedMemory:
    same = {v for other in others if other[:3] == kernel[:3] for v in other.variables}
    variables = (v if v in same else v._replace(size=None) for v in kernel.variables)
    return kernel._replace(variables=tuple(variables))
